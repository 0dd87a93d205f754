package planted

import "math/bits"

// Every sentence is set against all patterns at once, a bit for each, so that
// only the few whose needs it meets are tried word by word.
const (
	patternWords = 4 // room for 256 patterns
	indexedNeeds = 4 // of each pattern; trying it checks the rest
)

// candidates holds, for each of a pattern's first needs, the patterns for which a sentence meets it.
type candidates [indexedNeeds][patternWords]uint64

// index holds the needs that each class meets.
type index struct {
	byClass [64 * len(classes{})]candidates
	// unasked marks the needs that a short pattern does not have.
	unasked candidates
}

func newIndex(patterns []pattern) *index {
	x := &index{}
	for n := range patterns {
		word, bit := n/64, uint64(1)<<(n%64)
		for k := range indexedNeeds {
			if k >= len(patterns[n].needs) {
				x.unasked[k][word] |= bit
				continue
			}
			patterns[n].needs[k].each(func(c int) { x.byClass[c][k][word] |= bit })
		}
	}
	return x
}

func (c classes) each(visit func(bit int)) {
	for i, word := range c {
		for ; word != 0; word &= word - 1 {
			visit(i*64 + bits.TrailingZeros64(word))
		}
	}
}

// shortlist is the patterns worth trying on one sentence.
type shortlist struct {
	index *index
	met   candidates
}

func (x *index) start(present classes) shortlist {
	s := shortlist{x, x.unasked}
	s.add(present)
	return s
}

// add takes in more classes of the sentence.
func (s *shortlist) add(present classes) {
	present.each(func(c int) {
		meets := &s.index.byClass[c]
		for k := range s.met {
			for w := range s.met[k] {
				s.met[k][w] |= meets[k][w]
			}
		}
	})
}

// next is the first pattern from n on whose needs are met, or a number past the last.
func (s *shortlist) next(n int) int {
	for ; n < 64*patternWords; n = (n/64 + 1) * 64 {
		all := ^uint64(0) << (n % 64)
		for k := range s.met {
			all &= s.met[k][n/64]
		}
		if all != 0 {
			return n/64*64 + bits.TrailingZeros64(all)
		}
	}
	return n
}
