package doc

import (
	"strconv"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
)

// Syntax is a format that is a run of lines: it has no nesting but that of its markers.
type Syntax interface {
	Heading(Heading) string
	Line(marker string, text Line) string
	// Markers are those of a list's item and of the points beneath it. number is 0 for a bullet.
	Markers(number int) (item, point string)
	Table(Table) string
	Verbatim(Verbatim) string
}

// Write returns the blocks with an empty line between them.
func Write(s Syntax, blocks ...Block) string {
	written := make([]string, len(blocks))
	for i, block := range blocks {
		switch b := block.(type) {
		case Heading:
			written[i] = s.Heading(b)
		case Line:
			written[i] = s.Line("", b)
		case List:
			written[i] = writeList(s, b)
		case Table:
			written[i] = s.Table(b)
		case Verbatim:
			written[i] = s.Verbatim(b)
		case Drawing:
			written[i] = s.Verbatim(b.Verbatim())
		case Panel:
			written[i] = Write(s, lists.Map(b.Lines, func(line Line) Block { return line })...)
		}
	}
	return strings.Join(written, "\n")
}

func writeList(s Syntax, list List) string {
	var out strings.Builder
	for i, item := range list.Items {
		marker, pointMarker := s.Markers(list.Number(i))
		out.WriteString(s.Line(marker, item.Text))
		for _, point := range item.Points {
			out.WriteString(s.Line(pointMarker, point))
		}
	}
	return out.String()
}

// Number is that of the item at an index, or 0 for a bullet.
func (l List) Number(index int) int {
	if l.Numbered {
		return index + 1
	}
	return 0
}

// Marker is the number of an item, or else the bullet, with its space.
func Marker(number int, bullet string) string {
	if number == 0 {
		return bullet + " "
	}
	return strconv.Itoa(number) + ". "
}
