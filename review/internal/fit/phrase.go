package fit

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
)

//go:embed words.toml
var wordsFile string

var vocabulary = lexicon.Load[struct {
	Grammar, Prepositions lexicon.Set
	Acts                  struct{ Delete, Moving, Away, Code, Job, Send, Change, Read lexicon.Set }
	Plain                 struct{ Delete, Run, Send, Sending lexicon.Set }
	Bans                  struct {
		Headings, Asides, Complaints, Present, Needs, Modals, Endings, Reminders, Exceptions, Conditions, Credentials, Everything lexicon.Set

		HeadingPhrases lexicon.List `toml:"heading_phrases"`
	}
	Rulings struct{ Verbs, Denials, Permits, Forbids, Pointers, Fillers, Relatives lexicon.Set }
	Scope   struct{ Writing, Stores lexicon.Set }
	Lookups struct{ Identifiers, Listing lexicon.Set }
}](wordsFile)

// phrase is a few words of a task or of a description.
type phrase []words.Token

func isIn(class lexicon.Set, t words.Token) bool { return class.Has(t.Lemma) || class.Has(t.Lower) }

// has reports whether any word is in any of the classes.
func (p phrase) has(classes ...lexicon.Set) bool {
	return slices.ContainsFunc(p, func(t words.Token) bool {
		return slices.ContainsFunc(classes, func(class lexicon.Set) bool { return isIn(class, t) })
	})
}

func (p phrase) hasPhrase(phrases lexicon.List) bool {
	lemmas := " " + strings.Join(lists.Map(p, func(t words.Token) string { return t.Lemma }), " ") + " "
	return slices.ContainsFunc(phrases, func(words string) bool { return strings.Contains(lemmas, " "+words+" ") })
}

func (p phrase) says(lemma string) bool {
	return slices.ContainsFunc(p, func(t words.Token) bool { return t.Lemma == lemma })
}

// lower is the word at a place, or nothing beyond either end.
func (p phrase) lower(at int) string {
	if at < 0 || at >= len(p) {
		return ""
	}
	return p[at].Lower
}

func (p phrase) is(at int, lower ...string) bool { return slices.Contains(lower, p.lower(at)) }

func (p phrase) where(keep func(at int) bool) phrase {
	var kept phrase
	for i, t := range p {
		if keep(i) {
			kept = append(kept, t)
		}
	}
	return kept
}

// content leaves out grammar and negations.
func (p phrase) content() phrase {
	return p.where(func(at int) bool { return !isIn(vocabulary().Grammar, p[at]) && !words.IsNegation(p, at) })
}

// sharedWith returns each content word that the other phrase has too, once.
func (p phrase) sharedWith(other phrase) phrase {
	content := p.content()
	return content.where(func(at int) bool { return other.says(content[at].Lemma) && !content[:at].says(content[at].Lemma) })
}

// opensClause reports whether a word could be the first of a clause or of a listed item.
func (p phrase) opensClause(at int) bool {
	return at == 0 || p[at].Has(words.Pause|words.Line|words.Slash) || p.is(at-1, "and", "or", "nor", "but", "then", "please")
}

// asking returns the words that can ask for an act. After a verb of reading, the
// rest names what is read: "find deleted books" asks for no deletion.
func (p phrase) asking() phrase {
	if len(p) == 0 || !isIn(vocabulary().Acts.Read, p[0]) {
		return p
	}
	return p.where(func(at int) bool {
		canBeVerb := p.opensClause(at) || p.is(at-1, "to")
		return at == 0 || canBeVerb && p[at].Form == words.Base
	})
}
