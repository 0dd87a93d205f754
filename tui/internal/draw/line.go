// Package draw lays out styled text in terminal cells. Start with [Style.Of].
// Text enters a [Line] only with its control characters made visible, and a
// [Theme] adds the only escape sequences, so supplied text cannot act on the terminal.
package draw

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
)

const ellipsis = "…"

// Line is one row of styled text.
type Line []span

type span struct {
	text     string
	style    Style
	selected bool
}

// narrowed drops the selector that styles an emoji, on whose width terminals disagree.
var narrowed = strings.NewReplacer("\t", "  ", "\uFE0F", "")

// Clean makes every character of the text visible, and keeps its newlines.
func Clean(text string) string {
	text = strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\r\n", "\n")
	return narrowed.Replace(inventory.Visible(text))
}

// Of returns the text as a line in this style.
func (s Style) Of(text string) Line {
	return Line{{text: strings.ReplaceAll(Clean(text), "\n", " "), style: s}}
}

// Sentence returns one of mcpvet's sentences with its literals picked out.
func (s Style) Sentence(text string) Line {
	var line Line
	for i, part := range strings.Split(text, "`") {
		if i%2 == 0 {
			line = line.Add(s, part)
		} else {
			line = line.Add(Literal, part)
		}
	}
	return line
}

// Prerendered returns the lines of text that a trusted renderer has already styled.
func Prerendered(text string) []Line {
	return lists.Map(strings.Split(strings.Trim(text, "\n"), "\n"), func(row string) Line { return Line{{text: narrowed.Replace(row)}} })
}

// Join sets lines end to end.
func Join(lines ...Line) Line { return slices.Concat(lines...) }

// Add returns the line followed by more text.
func (l Line) Add(style Style, text string) Line { return Join(l, style.Of(text)) }

// Selected returns the line as the row under the cursor.
func (l Line) Selected() Line {
	l = slices.Clone(l)
	for i := range l {
		l[i].selected = true
	}
	return l
}

// Faded returns the line as the backdrop of a dialog.
func (l Line) Faded() Line { return Line{{text: ansi.Strip(l.String()), style: Frame}} }

// String is the line's text without its styles.
func (l Line) String() string {
	var text strings.Builder
	for _, s := range l {
		text.WriteString(s.text)
	}
	return text.String()
}

// Width is the number of cells that the line fills.
func (l Line) Width() int {
	width := 0
	for _, s := range l {
		width += ansi.StringWidth(s.text)
	}
	return width
}

// Fit pads or shortens the line to exactly width cells.
func (l Line) Fit(width int) Line {
	if width <= 0 {
		return nil
	}
	if l.Width() > width {
		l = l.head(width-1).Add(Faint, ellipsis)
	}
	return l.pad(width)
}

// KeepEnds shortens a name in its middle, since names that start alike differ at the end.
func KeepEnds(name string, width int) string {
	name = Plain.Of(name).String()
	excess := ansi.StringWidth(name) - width
	if excess <= 0 || width < 3 {
		return name
	}
	head := ansi.Truncate(name, width/3, "")
	tail := ansi.TruncateLeft(name, excess+width/3+1, "")
	if ansi.StringWidth(head+tail) >= width { // the cut fell inside a wide character
		tail = ansi.TruncateLeft(tail, 2, "")
	}
	return head + ellipsis + tail
}

// Spread sets left and right at the two ends of a line, shortening left if need be.
func Spread(left, right Line, width int) Line {
	return Join(left.Fit(width-right.Width()), right).Fit(width)
}

func (l Line) pad(width int) Line { return Join(l, blank(width-l.Width())) }

func blank(width int) Line { return Line{{text: strings.Repeat(" ", max(width, 0))}} }

// head is as much of the line's start as fits in width cells.
func (l Line) head(width int) Line {
	var head Line
	for _, s := range l {
		used := ansi.StringWidth(s.text)
		if used > width {
			s.text = ansi.Truncate(s.text, width, "")
			return append(head, s)
		}
		head, width = append(head, s), width-used
	}
	return head
}

// slice is the part of the line between two byte offsets of its text.
func (l Line) slice(start, end int) Line {
	var part Line
	for _, s := range l {
		length := len(s.text)
		if from, to := max(start, 0), min(end, length); from < to {
			s.text = s.text[from:to]
			part = append(part, s)
		}
		start, end = start-length, end-length
	}
	return part
}
