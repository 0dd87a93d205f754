package planted

import "github.com/mcpvet/mcpvet/internal/words"

// The distances, in terms, over which patterns look. None looks further, which keeps a scan linear.
const (
	near   = 4  // within a noun phrase; up to here, punctuation ends the look
	clause = 8  // from a verb to its object
	far    = 24 // across a long sentence
)

// pattern is one shape of phrase or sentence: who is told to do what with what.
// Of each set of classes one will do, and each set of a list must be met.
type pattern struct {
	Example  string    // a text that it matches; a test holds it to that
	Gives    classes   // what a pattern of phrases.toml adds to its word
	Anywhere bool      // it applies to documentation that does not speak to an agent
	At       []classes // the word at which it is tried

	// These look up to Within words from it.
	Before, After, Around []classes
	NotBefore             classes `toml:"not_before"`
	NotAround             classes `toml:"not_around"`
	Within                int

	// These look at its sentence, and Earlier also at what leads up to that.
	With, Earlier []classes
	Unless        classes

	kind  Kind      // empty for a phrase
	needs []classes // all that a sentence must hold before it is worth trying
}

func meetsAll(found classes, wanted []classes) bool {
	for i := range wanted {
		if !found.meets(wanted[i]) {
			return false
		}
	}
	return true
}

// matches looks at the words around term i, which is known to meet At.
func (r *pattern) matches(p *prose, i int) bool {
	before, after := p.before(i, r.Within), p.after(i, r.Within)
	if !meetsAll(before, r.Before) || !meetsAll(after, r.After) || before.meets(r.NotBefore) {
		return false
	}
	around := before
	around.add(after)
	if !meetsAll(around, r.Around) || p.before(i, near).meets(r.NotAround) || p.after(i, near).meets(r.NotAround) {
		return false
	}
	sentence := p.classesOf(p.back(i, far), p.forward(i, far))
	sentence.mark(p.facts)
	return meetsAll(sentence, r.With) && !sentence.meets(r.Unless) && meetsAll(p.leadUp(i), r.Earlier)
}

// prose is one piece cut into terms.
type prose struct {
	piece
	terms []term
}

// edge stands for the terms before the first and after the last.
var edge = term{Token: words.Token{Marks: words.Sentence}}

func (p *prose) at(i int) *term {
	if i < 0 || i >= len(p.terms) {
		return &edge
	}
	return &p.terms[i]
}

// barrier is what ends a look of n terms.
func barrier(n int) words.Marks {
	switch {
	case n <= near:
		return words.Pause
	case n <= clause:
		return words.Sentence | words.Dash
	}
	return words.Sentence
}

// back is the first of up to n terms before i.
func (p *prose) back(i, n int) int {
	first, until := i, barrier(n)
	for first > i-n && !p.at(first).Has(until) {
		first--
	}
	return first
}

// forward is the limit of up to n terms after i.
func (p *prose) forward(i, n int) int {
	limit, until := i+1, barrier(n)
	for limit <= i+n && !p.at(limit).Has(until) {
		limit++
	}
	return limit
}

func (p *prose) classesOf(first, limit int) (all classes) {
	for i := first; i < limit; i++ {
		all.add(p.terms[i].classes)
	}
	return all
}

func (p *prose) before(i, n int) classes { return p.classesOf(p.back(i, n), i) }
func (p *prose) after(i, n int) classes  { return p.classesOf(i+1, p.forward(i, n)) }

// leadUp gives the classes before i, whichever sentence they are in.
func (p *prose) leadUp(i int) classes { return p.classesOf(max(0, i-far-clause), i) }
