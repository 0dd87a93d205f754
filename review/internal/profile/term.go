package profile

import (
	"slices"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/words"
)

// term is a word or a fixed phrase, with what the vocabulary knows of it.
type term struct {
	words.Token
	roles role
	*meaning
}

// unknownWord is the entry of every word that the vocabulary lacks.
var unknownWord = &lexicon.Entry[meaning]{}

func (t *term) is(roles role) bool { return t.roles&roles != 0 }
func (t *term) isVerb() bool       { return len(t.actions) > 0 }

// terms is a run of terms in one text.
type terms []term

// has reports whether any term plays one of the roles.
func (ts terms) has(roles role) bool { return ts.index(roles) >= 0 }

func (ts terms) index(roles role) int {
	return slices.IndexFunc(ts, func(t term) bool { return t.is(roles) })
}

// nothing stands beyond both ends of a run.
var nothing = &term{Token: words.Token{Marks: words.Sentence}, meaning: &unknownWord.Known}

// at is safe for any index.
func (ts terms) at(i int) *term {
	if i < 0 || i >= len(ts) {
		return nothing
	}
	return &ts[i]
}

// nounPhrase returns the terms before the first pause or function word.
func (ts terms) nounPhrase() terms {
	const longest = 8
	for i := range ts {
		if i == longest || ts.endsNounPhrase(i) {
			return ts[:i]
		}
	}
	return ts
}

func (ts terms) endsNounPhrase(i int) bool {
	t, before, next := &ts[i], ts.at(i-1), ts.at(i+1)
	switch {
	case t.is(functional):
		return !t.Has(words.Hyphen) && !next.Has(words.Hyphen)
	case i == 0:
		return false
	case t.Has(words.Open) && t.Has(words.Upper) && next.Has(words.Close) && !next.is(functional),
		before.Has(words.Open) && before.Has(words.Upper) && i > 1:
		return false // an abbreviation in brackets
	}
	return t.Has(words.Pause) || t.isArticle() && !before.is(determiner)
}

func (t *term) isArticle() bool     { return t.Says("a", "an", "the") }
func (t *term) isNumeral() bool     { return t.Lower != "" && t.Lower[0] <= '9' }
func (t *term) isMeans() bool       { return t.Says("with", "using", "via") }
func (t *term) isReadingNoun() bool { return t.noun != nil && t.noun.effects == reads }

// endsPhrase reports whether a noun phrase stops before the term.
func (t *term) endsPhrase() bool { return t.Has(words.Pause|words.Slash) || t.is(functional) }

// anyPhraseAfter reports whether a noun phrase meets a test, and follows a term that opens it.
func (ts terms) anyPhraseAfter(opens func(*term) bool, meets func(terms) bool) bool {
	for i := range ts {
		if opens(&ts[i]) && meets(ts[i+1:].nounPhrase()) {
			return true
		}
	}
	return false
}

// until returns the terms before the first one, other than the very first, that has one of the marks.
func (ts terms) until(marks words.Marks) terms {
	for i := 1; i < len(ts); i++ {
		if ts[i].Has(marks) {
			return ts[:i]
		}
	}
	return ts
}

// first returns at most n terms.
func (ts terms) first(n int) terms { return ts[:min(n, len(ts))] }

func (ts terms) last() *term { return ts.at(len(ts) - 1) }

// tail is the last term as a run.
func (ts terms) tail() terms { return ts[max(len(ts)-1, 0):] }

func (ts terms) withoutLast() terms { return ts[:max(len(ts)-1, 0)] }

func (ts terms) firstSentence() terms {
	const longest = 50
	return ts.first(longest).until(words.Sentence)
}

// indexAt returns the index of the term that holds a byte of the text.
func (ts terms) indexAt(offset int) int {
	i, _ := slices.BinarySearchFunc(ts, offset, func(t term, offset int) int { return t.End - 1 - offset })
	return i
}

func (ts terms) hasWord(class lexicon.Set) bool {
	return slices.ContainsFunc(ts, func(t term) bool { return class.Has(t.Lemma) })
}

func (ts terms) mentions(lemmas ...string) bool { return ts.find(lemmas...) >= 0 }

func (ts terms) find(lemmas ...string) int {
	return slices.IndexFunc(ts, func(t term) bool { return t.Means(lemmas...) })
}

func (ts terms) roles() (all role) {
	for i := range ts {
		all |= ts[i].roles
	}
	return all
}
