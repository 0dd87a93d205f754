package draw

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Range is the bytes of a text from Start up to End.
type Range struct{ Start, End int }

// Shifted is the same range in a text that starts so many bytes earlier.
func (r Range) Shifted(by int) Range { return Range{r.Start + by, r.End + by} }

// Rows divides one line of clean text into rows of at most width cells, after a
// space where it can. No byte is dropped, so offsets into the text stay true.
func Rows(text string, width int) []Range {
	var rows []Range
	start, used := 0, 0
	afterSpace, usedAtSpace := 0, 0
	for at := 0; at < len(text); {
		cluster, cells := ansi.FirstGraphemeCluster(text[at:], ansi.GraphemeWidth)
		for used+cells > width && at > start {
			end, spent := at, used
			if afterSpace > start && usedAtSpace > width/3 {
				end, spent = afterSpace, usedAtSpace
			}
			rows = append(rows, Range{start, end})
			start, used = end, used-spent
		}
		at, used = at+len(cluster), used+cells
		if cluster == " " {
			afterSpace, usedAtSpace = at, used
		}
	}
	return append(rows, Range{start, len(text)})
}

// Wrap divides the line into rows of at most width cells.
func (l Line) Wrap(width int) []Line { return Hang(nil, l, width) }

// Hang wraps body beside a label, and indents the rows after the first to match.
func Hang(label, body Line, width int) []Line {
	indent := label.Width()
	text := body.String()
	var lines []Line
	for i, row := range Rows(text, width-indent) {
		if i > 0 {
			label = blank(indent)
			row.Start = row.End - len(strings.TrimLeft(text[row.Start:row.End], " "))
		}
		lines = append(lines, Join(label, body.slice(row.Start, row.End)))
	}
	return lines
}

// Paragraphs wraps text that may have several lines.
func (s Style) Paragraphs(text string, width int) []Line {
	var lines []Line
	for paragraph := range strings.SplitSeq(Clean(strings.TrimSpace(text)), "\n") {
		lines = append(lines, s.Of(paragraph).Wrap(width)...)
	}
	return lines
}
