// Package lexicon loads the vocabularies that packages embed as TOML, and looks
// up phrases in tokens. Start with [Load] for lists of words, and [Phrases] for cues.
package lexicon

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
)

// Decode reads a TOML file into a value. A key that the value lacks is an error.
func Decode(file string, into any) error {
	return toml.NewDecoder(strings.NewReader(file)).DisallowUnknownFields().Decode(into)
}

// Load returns a function that decodes an embedded file on first use.
func Load[T any](file string) func() *T {
	return Once(func() (*T, error) {
		value := new(T)
		return value, Decode(file, value)
	})
}

// Pattern returns a function that compiles a regular expression on first use.
func Pattern(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}

// Once returns a function that builds a vocabulary on first use. It panics on an
// error: the files are embedded, so any test meets that first.
func Once[T any](build func() (T, error)) func() T {
	return sync.OnceValue(func() T {
		value, err := build()
		if err != nil {
			panic(err)
		}
		return value
	})
}

// List is words and fixed phrases. In a file it is one string, split at commas.
type List []string

// UnmarshalText implements [encoding.TextUnmarshaler].
func (l *List) UnmarshalText(text []byte) error {
	for item := range strings.SplitSeq(string(text), ",") {
		if item = strings.Join(strings.Fields(item), " "); item != "" {
			*l = append(*l, item)
		}
	}
	return nil
}

// Set is a class of single words. In a file it is one string, split at white space.
type Set struct {
	list  []string
	index map[string]bool
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *Set) UnmarshalText(text []byte) error {
	s.list = strings.Fields(string(text))
	s.index = lists.Set(s.list)
	return nil
}

// List returns the words in the order of the file.
func (s Set) List() []string { return s.list }

// Has reports whether word is in the set.
func (s Set) Has(word string) bool { return s.index[word] }

// HasAny reports whether one of words is in the set.
func (s Set) HasAny(words []string) bool { return slices.ContainsFunc(words, s.Has) }

// Within reports whether a word of the set occurs anywhere in text.
func (s Set) Within(text string) bool { return words.HasAny(text, s.list...) }
