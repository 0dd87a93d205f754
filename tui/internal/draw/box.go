package draw

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/mcpvet/mcpvet/internal/lists"
)

// Size is an area in cells.
type Size struct{ Width, Height int }

// Inner is the room inside a [Box] of this size.
func (s Size) Inner() Size { return Size{max(s.Width-4, 1), max(s.Height-2, 1)} }

// Box is a frame with a title in its top edge and a note in its bottom edge.
type Box struct {
	Title, Note Line
	Focused     bool
}

// Around frames the lines, filling exactly size.
func (b Box) Around(lines []Line, size Size) []Line {
	frame := Frame
	if b.Focused {
		frame = Accent
	}
	inner := size.Inner()
	title, titleRule := label(b.Title, inner.Width)
	note, noteRule := label(b.Note, inner.Width)

	framed := []Line{Join(frame.Of("╭─"), title, frame.Of(titleRule+"─╮"))}
	left, right := frame.Of("│ "), frame.Of(" │")
	for _, line := range Exactly(lines, inner.Height) {
		framed = append(framed, Join(left, line.Fit(inner.Width), right))
	}
	return append(framed, Join(frame.Of("╰─"+noteRule), note, frame.Of("─╯")))
}

// Exactly cuts or pads a block to a height.
func Exactly(lines []Line, height int) []Line {
	return append(lists.First(lines, height), make([]Line, height)...)[:height]
}

// label fits text into an edge of width cells, and returns the rule that fills the rest.
func label(text Line, width int) (Line, string) {
	if used := text.Width(); used > 0 {
		text = Join(blank(1), text.Fit(min(used, width-2)), blank(1))
	}
	return text, strings.Repeat("─", max(width-text.Width(), 0))
}

// Beside sets two blocks of equal height side by side.
func Beside(left, right []Line) []Line {
	lines := make([]Line, len(left))
	for i := range left {
		lines[i] = Join(left[i], right[i])
	}
	return lines
}

// Over fades the backdrop and centres a smaller block on it.
func Over(backdrop, block []Line, width int) []Line {
	top := max(len(backdrop)-len(block), 0) / 2
	lines := make([]Line, len(backdrop))
	for i, line := range backdrop {
		lines[i] = line.Faded()
		if i < top || i >= top+len(block) {
			continue
		}
		front := block[i-top]
		left := (width - front.Width()) / 2
		rest := width - left - front.Width()
		// A wide character that the block's edge would halve gives way to a space.
		right := Frame.Of(ansi.TruncateLeft(lines[i].String(), width-rest, ""))
		if right.Width() > rest {
			right = Frame.Of(ansi.TruncateLeft(right.String(), 2, " "))
		}
		lines[i] = Join(lines[i].head(left).pad(left), front, right)
	}
	return lines
}
