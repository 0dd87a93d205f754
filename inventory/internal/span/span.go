// Package span cuts text up without losing where each piece came from.
package span

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// Span is a piece of a larger text. The zero value is empty.
type Span struct {
	Text string
	At   int // the offset of Text in the whole
}

// Of is the whole of a text.
func Of(text string) Span { return Span{Text: text} }

// End is the offset just past the piece.
func (s Span) End() int { return s.At + len(s.Text) }

// IsEmpty reports whether the piece has no text.
func (s Span) IsEmpty() bool { return s.Text == "" }

// Slice is Text[start:end].
func (s Span) Slice(start, end int) Span { return Span{s.Text[start:end], s.At + start} }

// From is Text[start:].
func (s Span) From(start int) Span { return s.Slice(start, len(s.Text)) }

// Through is the part of s from the start of first to the end of last.
func (s Span) Through(first, last Span) Span { return s.Slice(first.At-s.At, last.End()-s.At) }

// Skip removes each of the prefixes in turn, if the piece then starts with it.
func (s Span) Skip(prefixes ...string) Span {
	for _, prefix := range prefixes {
		s = s.From(len(s.Text) - len(strings.TrimPrefix(s.Text, prefix)))
	}
	return s
}

// SkipWhile removes the characters at the start that meet a condition.
func (s Span) SkipWhile(meets func(rune) bool) Span {
	return s.From(len(s.Text) - len(strings.TrimLeftFunc(s.Text, meets)))
}

// TrimLeft removes white space, and any of the characters in also, from the start.
func (s Span) TrimLeft(also string) Span { return s.SkipWhile(blankOr(also)) }

// Trim removes white space, and any of the characters in also, from both ends.
func (s Span) Trim(also string) Span {
	s = s.TrimLeft(also)
	return s.Slice(0, len(strings.TrimRightFunc(s.Text, blankOr(also))))
}

func blankOr(also string) func(rune) bool {
	return func(r rune) bool {
		return r == ' ' || r == '\n' || r == '\t' || r == '\u00a0' || strings.ContainsRune(also, r)
	}
}

// Cut is [strings.Cut].
func (s Span) Cut(separator string) (before, after Span, found bool) {
	at := strings.Index(s.Text, separator)
	if at < 0 {
		return s, s.From(len(s.Text)), false
	}
	return s.Slice(0, at), s.From(at + len(separator)), true
}

// Lines yields each line without its newline.
func (s Span) Lines() iter.Seq[Span] { return s.Pieces("\n") }

// Pieces yields what stands between one separator and the next.
func (s Span) Pieces(separator string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for rest := s; !rest.IsEmpty(); {
			var piece Span
			if piece, rest, _ = rest.Cut(separator); !yield(piece) {
				return
			}
		}
	}
}

// Split cuts at each of the separators that no bracket encloses, and drops blank pieces.
func (s Span) Split(separators string) (pieces []Span) {
	depth, start := 0, 0
	for at, r := range s.Text {
		switch {
		case r == '(' || r == '[' || r == '{' || r == '<':
			depth++
		case r == ')' || r == ']' || r == '}' || r == '>':
			depth = max(0, depth-1)
		case depth == 0 && strings.ContainsRune(separators, r):
			pieces = append(pieces, s.Slice(start, at).Trim(""))
			start = at + utf8.RuneLen(r)
		}
	}
	return slices.DeleteFunc(append(pieces, s.From(start).Trim("")), Span.IsEmpty)
}

// Bracketed splits "(inside) rest" at the bracket that closes the first. ok is false if none does.
func (s Span) Bracketed() (inside, rest Span, ok bool) { return s.enclosed('(', ')') }

// Braced is what the first pair of braces holds, or nothing.
func (s Span) Braced() Span {
	inside, _, _ := s.From(max(0, strings.IndexByte(s.Text, '{'))).enclosed('{', '}')
	return inside
}

func (s Span) enclosed(opener, closer byte) (inside, rest Span, ok bool) {
	depth := 0
	for at := 0; at < len(s.Text) && s.Text[0] == opener; at++ {
		switch s.Text[at] {
		case opener:
			depth++
		case closer:
			if depth--; depth == 0 {
				return s.Slice(1, at), s.From(at + 1), true
			}
		}
	}
	return Span{}, s, false
}

// CodeSpans lists what stands between each pair of backticks.
func (s Span) CodeSpans() (spans []Span) {
	for {
		_, opened, _ := s.Cut("`")
		code, after, closed := opened.TrimLeft("`").Cut("`")
		if !closed {
			return spans
		}
		spans, s = append(spans, code), after.TrimLeft("`")
	}
}
