package effect

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/review/internal/words"
)

// role is a set of the parts that a word can play. The vocabulary files explain each.
type role uint64

const (
	determiner role = 1 << iota
	pronoun
	preposition
	goal
	conjunction
	subordinator
	negator
	auxiliary
	obligation
	addition
	adverb
	self
	person
	enabler
	umbrella
	verbOnly
	argumentsHeading
	resultsHeading
	asideHeading
	behaviourHeading
	pathWord
	otherPath
	byValue
	urlWord
	contacted
	stored
	tenantWord
	hostedTenant
	hosting
	record
	suffix
	outputWord
	codeWord
	statementWord
	selectorWord
	filterWord
	collective
	location
	urlHint
	keeping
	switchLead
	lasting
	oftenNoun
	enumerator
	eventWord

	// functional words end a noun phrase.
	functional = preposition | conjunction | subordinator | auxiliary
)

// roleNames are the roles' names in the vocabulary, in the order of the constants.
const roleNames = `determiner pronoun preposition goal conjunction subordinator negator auxiliary obligation
	addition adverb self person enabler umbrella verb_only arguments_heading results_heading aside_heading
	behaviour_heading path_word other_path by_value url_word contacted stored tenant_word hosted_tenant hosting
	record suffix output_word code_word statement_word selector_word filter_word collective location url_hint
	keeping switch_lead lasting often_noun enumerator event_word`

func roleNamed(name string) role {
	if i := slices.Index(strings.Fields(roleNames), name); i >= 0 {
		return 1 << i
	}
	return 0
}

// term is a word or a fixed phrase, with what the vocabulary knows of it.
type term struct {
	words.Token
	roles role
	*entry
}

// unknownWord is the entry of every word that the vocabulary lacks.
var unknownWord = &entry{}

func (t *term) is(roles role) bool { return t.roles&roles != 0 }
func (t *term) isVerb() bool       { return len(t.actions) > 0 }

// terms is a run of terms in one text.
type terms []term

// has reports whether any term plays one of the roles.
func (ts terms) has(roles role) bool { return ts.index(roles) >= 0 }

func (ts terms) index(roles role) int {
	for i := range ts {
		if ts[i].is(roles) {
			return i
		}
	}
	return -1
}

// nothing stands beyond both ends of a run.
var nothing = &term{Token: words.Token{Marks: words.Sentence}, entry: unknownWord}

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

func (t *term) isArticle() bool { return t.Lower == "a" || t.Lower == "an" || t.Lower == "the" }

func (t *term) isReadingNoun() bool { return t.noun != nil && t.noun.effects == reads }

// first returns at most n terms.
func (ts terms) first(n int) terms { return ts[:min(n, len(ts))] }

func (ts terms) last() *term { return ts.at(len(ts) - 1) }

func (ts terms) mentions(lemma string) bool {
	for i := range ts {
		if ts[i].Lemma == lemma {
			return true
		}
	}
	return false
}

func (ts terms) roles() (all role) {
	for i := range ts {
		all |= ts[i].roles
	}
	return all
}

// appendTerms looks the tokens up, and joins those that form a fixed phrase.
func (v *vocabulary) appendTerms(ts terms, tokens []words.Token) terms {
	for i := 0; i < len(tokens); i++ {
		t := v.lookUp(tokens[i])
		if p, ok := v.phraseAt(t, tokens[i+1:]); ok {
			i += len(p.rest)
			t.End, t.Lemma, t.Lower = tokens[i].End, p.whole, p.whole
			t.entry = v.entries[p.whole]
			t.roles = t.entry.roles
			if t.Form == words.Base && !t.isVerb() {
				t.Form = tokens[i].Form
			}
		}
		ts = append(ts, t)
	}
	return ts
}

func (v *vocabulary) lookUp(token words.Token) term {
	t := term{Token: token, entry: unknownWord}
	if e := v.entries[token.Lemma]; e != nil {
		t.entry, t.roles = e, e.roles
	} else if e := v.derived(token.Lemma); e != nil {
		t.entry, t.roles = e, verbOnly
	}
	if token.Lower != token.Lemma {
		if e := v.entries[token.Lower]; e != nil {
			t.roles |= e.roles
			if t.entry == unknownWord {
				t.entry = e
			}
		}
	}
	if len(token.Lower) > 4 && strings.HasSuffix(token.Lower, "ly") && !t.isVerb() {
		t.roles |= adverb
	}
	return t
}

// derived reads "unpin" and "reassign" as the changes that "pin" and "assign" are.
func (v *vocabulary) derived(lemma string) *entry {
	if len(lemma) < 5 || lemma[:2] != "un" && lemma[:2] != "re" {
		return nil
	}
	if e := v.entries[lemma[2:]]; e != nil && len(e.actions) > 0 && e.actions[len(e.actions)-1].effects == writes {
		return v.entries[plainChange]
	}
	return nil
}

// plainChange is a verb that means a change whatever its object.
const plainChange = "change"

// phraseAt finds the longest phrase that begins with t and goes on in next.
func (v *vocabulary) phraseAt(t term, next []words.Token) (longest phrase, found bool) {
	for _, p := range t.phrases {
		if len(p.rest) > len(longest.rest) && len(p.rest) <= len(next) && slices.EqualFunc(p.rest, next[:len(p.rest)], spells) {
			longest, found = p, true
		}
	}
	return longest, found
}

func spells(word string, token words.Token) bool {
	return (token.Lower == word || token.Lemma == word) && !token.Has(words.Pause|words.Slash)
}
