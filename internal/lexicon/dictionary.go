package lexicon

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
)

// Dictionary holds what a grammar knows of words and of fixed phrases.
type Dictionary[T any] map[string]*Entry[T]

// Entry is a word or a fixed phrase.
type Entry[T any] struct {
	Known   T
	Text    string
	Rest    []string    // the words after the first
	Phrases []*Entry[T] // that begin with this word
}

// Add returns the entry of a word or a phrase, which it makes if there is none.
func (d Dictionary[T]) Add(text string) *Entry[T] {
	e := d[text]
	if e == nil {
		e = &Entry[T]{Text: text}
		d[text] = e
		if first, rest, isPhrase := strings.Cut(text, " "); isPhrase {
			e.Rest = strings.Fields(rest)
			opener := d.Add(first)
			opener.Phrases = append(opener.Phrases, e)
		}
	}
	return e
}

// ContinuesIn reports whether the rest of the phrase opens the tokens, with none of the marks inside it.
func (e *Entry[T]) ContinuesIn(next []words.Token, breaks words.Marks) bool {
	return slices.EqualFunc(e.Rest, lists.First(next, len(e.Rest)), func(word string, t words.Token) bool {
		return (t.Lower == word || t.Lemma == word) && !t.Has(breaks)
	})
}
