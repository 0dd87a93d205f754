// Package keyword finds many ASCII keywords in one pass, ignoring case.
package keyword

import (
	"iter"
	"strings"
)

// Finder indexes keywords by their first two bytes. Unlike an automaton it takes
// microseconds to build, which matters in a process that lives for milliseconds.
type Finder struct {
	bucketOf [1 << 14]uint16
	buckets  [][]string
}

// New indexes distinct lower-case keywords of two bytes or more.
func New(keywords []string) *Finder {
	f := &Finder{buckets: make([][]string, 1)}
	for _, word := range keywords {
		slot := &f.bucketOf[pair(word[0], word[1])]
		if *slot == 0 {
			*slot = uint16(len(f.buckets))
			f.buckets = append(f.buckets, nil)
		}
		f.buckets[*slot] = append(f.buckets[*slot], word)
	}
	return f
}

// pair folds case, and a few other bytes with it; [Finder.All] compares exactly.
func pair(a, b byte) int { return int(a&0x7f|0x20)<<7 | int(b&0x7f|0x20) }

// All yields the offset and keyword of every occurrence, from left to right.
func (f *Finder) All(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for i := 0; i+1 < len(text); i++ {
			bucket := f.bucketOf[pair(text[i], text[i+1])]
			if bucket == 0 {
				continue
			}
			for _, word := range f.buckets[bucket] {
				end := i + len(word)
				if end > len(text) || text[end-1]|0x20 != word[len(word)-1]|0x20 {
					continue
				}
				if strings.EqualFold(text[i:end], word) && !yield(i, word) {
					return
				}
			}
		}
	}
}
