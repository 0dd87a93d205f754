package doc

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
)

// Kind says what a span is.
type Kind uint8

// The kinds of span.
const (
	KindProse Kind = iota
	KindCode       // a name, a command or other literal text
	KindQuote      // someone's words; the writer adds the quotation marks
	KindPlace      // the file and line of a citation
)

// Tone sets text apart in the formats that have colour. The words never depend on it.
type Tone uint8

// The tones.
const (
	TonePlain  Tone = iota
	ToneQuiet       // detail that supports a point
	ToneStated      // what a person added to the review
)

// Span is a run of text without line breaks or hidden characters.
type Span struct {
	Text string
	// Excerpt is what a place points to.
	Excerpt *Excerpt
	Kind    Kind
	Strong  bool
	Tone    Tone
}

// Excerpt is cited text as it was supplied, so a writer must pass it through [Visible].
type Excerpt struct {
	inventory.Citation
	// Context is text that may hold the quote.
	Context string
}

// Line is a sentence or a few. The functions that make one never alter their arguments.
type Line []Span

// Text is prose in which no character has a meaning.
func Text(text string) Line { return span(KindProse, text) }

// Code is literal text.
func Code(text string) Line { return span(KindCode, text) }

// Quote is someone's words.
func Quote(text string) Line { return span(KindQuote, text) }

// Label is strong prose.
func Label(text string) Line { return Text(text).Strong() }

// Place names where an excerpt stands.
func Place(place string, e Excerpt) Line {
	return Line{{Kind: KindPlace, Text: inline(place), Excerpt: &e}}
}

// Sentence is one of mcpvet's own sentences, in which backticks enclose literal text.
func Sentence(text string) Line {
	var line Line
	for {
		before, rest, opened := strings.Cut(text, "`")
		literal, after, closed := strings.Cut(rest, "`")
		if !opened || !closed {
			return append(line, Text(text)...)
		}
		line, text = append(append(line, Text(before)...), Code(literal)...), after
	}
}

func span(kind Kind, text string) Line {
	if text == "" {
		return nil
	}
	return Line{{Kind: kind, Text: inline(text)}}
}

// Visible makes every character of the text printable, except newlines and tabs.
func Visible(text string) string {
	return inventory.Visible(strings.ToValidUTF8(strings.ReplaceAll(text, "\r\n", "\n"), "\uFFFD"))
}

func inline(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(Visible(text), "\n", " "), "\t", " ")
}

// Join runs lines together.
func Join(lines ...Line) Line { return slices.Concat(lines...) }

// Spaced runs lines together with a space between those that are not empty.
func Spaced(lines ...Line) Line { return Separated(" ", lines...) }

// Separated runs lines together with a separator between those that are not empty.
func Separated(separator string, lines ...Line) Line {
	size := 0
	for _, line := range lines {
		size += len(line) + min(len(line), 1)
	}
	joined := make(Line, 0, size)
	for _, line := range lines {
		if len(line) > 0 && len(joined) > 0 {
			joined = append(joined, Span{Text: separator})
		}
		joined = append(joined, line...)
	}
	return joined
}

// Series lists lines as "a, b and c".
func Series(lines []Line) Line {
	last := max(0, len(lines)-1)
	return Separated(" and ", Separated(", ", lines[:last]...), Join(lines[last:]...))
}

// Between puts prose around the line. An empty line stays empty, and so takes the prose with it.
func (l Line) Between(before, after string) Line {
	if len(l) == 0 {
		return nil
	}
	return Join(Text(before), l, Text(after))
}

// Strong returns the line with emphasis.
func (l Line) Strong() Line { return l.with(func(s *Span) { s.Strong = true }) }

// Stated returns the line marked as a person's.
func (l Line) Stated() Line { return l.with(func(s *Span) { s.Tone = ToneStated }) }

// Quiet returns the line as supporting detail, except where it is a person's.
func (l Line) Quiet() Line { return l.with(func(s *Span) { s.Tone = max(s.Tone, ToneQuiet) }) }

func (l Line) with(change func(*Span)) Line {
	changed := Join(l)
	for i := range changed {
		change(&changed[i])
	}
	return changed
}

// Capitalised returns the line with a capital first letter, unless it opens with supplied words.
func (l Line) Capitalised() Line {
	line := Join(l)
	if len(line) > 0 && line[0].Kind == KindProse {
		line[0].Text = text.Capitalise(line[0].Text)
	}
	return line
}

// Closed reports whether the line ends a sentence.
func (l Line) Closed() bool {
	if len(l) == 0 {
		return true
	}
	last := l[len(l)-1]
	return last.Kind == KindProse && strings.IndexByte(".?!", last.Text[len(last.Text)-1]) >= 0
}

// Runs returns the spans with neighbouring prose of one style merged, so that a
// writer sees whole words and no markup can form across a seam.
func (l Line) Runs() Line {
	runs := make(Line, 0, len(l))
	for i, s := range l {
		if i > 0 && s.continues(l[i-1]) {
			runs[len(runs)-1].Text += s.Text
		} else {
			runs = append(runs, s)
		}
	}
	return runs
}

func (s Span) continues(previous Span) bool {
	return s.Kind == KindProse && previous.Kind == KindProse && s.Strong == previous.Strong && s.Tone == previous.Tone
}

// String is the line as plain text.
func (l Line) String() string { return strings.Join(lists.Map(l, Span.String), "") }

// String is the span as plain text.
func (s Span) String() string {
	if s.Kind == KindQuote {
		return "“" + s.Text + "”"
	}
	return s.Text
}

// Literal reports whether the span is set in a fixed-width face.
func (s Span) Literal() bool { return s.Kind == KindCode || s.Kind == KindPlace }
