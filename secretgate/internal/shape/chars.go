// Package shape judges a value by its looks alone: is it random, a password that
// a person chose, or a placeholder such as documentation uses?
package shape

import (
	"iter"
	"strings"
)

// Chars is a set of bytes.
type Chars [256]bool

// Only is the set of the given bytes.
func Only(members string) *Chars {
	var set Chars
	for i := range len(members) {
		set[members[i]] = true
	}
	return &set
}

// Alnum is the set of ASCII letters, digits and the given characters.
func Alnum(others string) *Chars {
	return Only("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789" + others)
}

// At reports whether text has a member at offset i, which may be out of range.
func (c *Chars) At(text string, i int) bool { return i >= 0 && i < len(text) && c[text[i]] }

// Skip returns the offset of the first non-member at or after i.
func (c *Chars) Skip(text string, i int) int {
	for i < len(text) && c[text[i]] {
		i++
	}
	return i
}

// Seek returns the offset of the first member at or after i, or the length of text.
func (c *Chars) Seek(text string, i int) int {
	for i < len(text) && !c[text[i]] {
		i++
	}
	return i
}

// SkipBack returns the offset at which the members that end at i begin.
func (c *Chars) SkipBack(text string, i int) int {
	for i > 0 && c[text[i-1]] {
		i--
	}
	return i
}

// SeekBack returns the offset just after the last member before i, or 0.
func (c *Chars) SeekBack(text string, i int) int {
	for i > 0 && !c[text[i-1]] {
		i--
	}
	return i
}

// All reports whether text consists of members only.
func (c *Chars) All(text string) bool { return c.Skip(text, 0) == len(text) }

// Runs yields the start and end of each stretch of at least n members.
func (c *Chars) Runs(text string, n int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for end := 0; end < len(text); {
			start := c.Seek(text, end)
			end = c.Skip(text, start)
			if end-start >= n && !yield(start, end) {
				return
			}
		}
	}
}

// Sets that several rules need.
var (
	Digits        = Only("0123456789")
	Hex           = Only("0123456789abcdefABCDEF")
	Lower         = Only("abcdefghijklmnopqrstuvwxyz")
	Upper         = Only("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	Letters       = Only("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
	Alphanumerics = Alnum("")
)

func (c *Chars) in(text string) bool { return c.Seek(text, 0) < len(text) }

// IsCapitalised reports whether word is a capital letter and then small ones.
func IsCapitalised(word string) bool { return Upper.At(word, 0) && Lower.All(word[1:]) }

// wordSpans yields the stretches of letters in text, cut where camel case starts a word.
func wordSpans(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for start := Letters.Seek(text, 0); start < len(text); {
			end := Upper.Skip(text, start)
			if end-start > 1 && Lower.At(text, end) {
				end--
			} else {
				end = Lower.Skip(text, end)
			}
			if !yield(start, end) {
				return
			}
			start = Letters.Seek(text, end)
		}
	}
}

// Words splits a name such as "xAPIKey_prod" into "x", "api", "key" and "prod".
func Words(name string) []string {
	words := make([]string, 0, 4)
	for start, end := range wordSpans(name) {
		words = append(words, strings.ToLower(name[start:end]))
	}
	return words
}
