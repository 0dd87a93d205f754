// Package figure lays the data-flow drawing out as shapes, which the HTML page
// and the PDF both paint. Units are pixels, from the top left.
package figure

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

// Width is the width of every figure, and FontSize the size of its text.
const (
	Width    = 720.0
	FontSize = 11.0
)

const (
	lineHeight = 14.0
	cellWidth  = 6.2 // generous for one character of a proportional face
	padding    = 8.0
	gap        = 8.0
	headLength = 7.0
)

// column is a horizontal range of the figure.
type column struct{ left, right float64 }

func (c column) middle() float64 { return (c.left + c.right) / 2 }

var (
	userColumn        = column{1, 55}
	clientColumn      = column{87, 163}
	linkColumn        = column{167, 281}
	serverColumn      = column{285, 425}
	destinationColumn = column{475, Width - 1}
)

// Figure is the shapes of a drawing, in the order in which to paint them.
type Figure struct {
	Height float64
	Boxes  []Box
	Paths  []Path
	Heads  [][]Point // the triangles of the arrows
	Labels []Label
}

// Point is a position.
type Point struct{ X, Y float64 }

// Box is a party to the flow. Subject marks the server under review.
type Box struct {
	Point
	Width, Height   float64
	Dashed, Subject bool
}

// Path is a line through points.
type Path struct {
	Points []Point
	Dashed bool
}

// Label is one line of text, centred on X with its baseline at Y.
type Label struct {
	Point
	Text   string
	Strong bool
}

// Layout places the user, the client and the server in a row, and the server's destinations in a column beside it.
func Layout(d doc.Drawing) Figure {
	server := wrap(serverColumn, doc.ServerLabel, d.Server)
	link := wrap(linkColumn, "", d.Link)
	destinations, stack := make([]text, len(d.Edges)), -gap
	for i, e := range d.Edges {
		destinations[i] = wrap(destinationColumn, e.To, e.Caption)
		stack += destinations[i].boxHeight() + gap
	}
	client := wrap(clientColumn, doc.ClientLabel, "")
	f := Figure{Height: max(stack, server.boxHeight(), client.boxHeight(), 2*link.height()+gap) + 2}
	axis := f.Height / 2

	f.box(wrap(userColumn, doc.UserLabel, ""), axis, Box{})
	f.box(client, axis, Box{})
	f.box(server, axis, Box{Subject: true})
	f.exchange(userColumn, clientColumn, axis)
	f.exchange(clientColumn, serverColumn, axis)
	f.write(link, axis-link.height()-gap/2)

	top, trunk := axis-stack/2, (serverColumn.right+destinationColumn.left)/2
	for i, destination := range destinations {
		y, dashed := top+destination.boxHeight()/2, d.Edges[i].Excluded
		f.box(destination, y, Box{Dashed: dashed})
		f.arrow(dashed, Point{serverColumn.right, axis}, Point{trunk, axis}, Point{trunk, y}, Point{destinationColumn.left, y})
		top += destination.boxHeight() + gap
	}
	if d.Returns != "" {
		f.returns(d.Returns, axis+server.boxHeight()/2, axis+client.boxHeight()/2)
	}
	return f
}

// returns draws the way back from the server to the client, beneath both.
func (f *Figure) returns(what string, serverBottom, clientBottom float64) {
	y := max(serverBottom, clientBottom) + 2*gap
	from, to := serverColumn.middle(), clientColumn.middle()
	f.arrow(false, Point{from, serverBottom}, Point{from, y}, Point{to, y}, Point{to, clientBottom})
	caption := wrap(column{userColumn.right, serverColumn.right}, doc.ReturnsLabel, what)
	f.write(caption, y+gap/2)
	f.Height = max(f.Height, y+gap+caption.height())
}

func (f *Figure) box(t text, middle float64, style Box) {
	style.Point = Point{t.left, middle - t.boxHeight()/2}
	style.Width, style.Height = t.right-t.left, t.boxHeight()
	f.Boxes = append(f.Boxes, style)
	f.write(t, style.Y+padding)
}

func (f *Figure) write(t text, top float64) {
	for i, line := range t.lines {
		f.Labels = append(f.Labels, Label{Point{t.middle(), top + float64(i)*lineHeight + FontSize}, line, i < t.titleLines})
	}
}

func (f *Figure) exchange(left, right column, y float64) {
	from, to := Point{left.right, y}, Point{right.left, y}
	f.arrow(false, from, to)
	f.head(to, from)
}

func (f *Figure) arrow(dashed bool, points ...Point) {
	f.Paths = append(f.Paths, Path{points, dashed})
	f.head(points[len(points)-2], points[len(points)-1])
}

// head ends a horizontal or vertical line with a triangle.
func (f *Figure) head(from, tip Point) {
	dx, dy := max(-headLength, min(headLength, from.X-tip.X)), max(-headLength, min(headLength, from.Y-tip.Y))
	f.Heads = append(f.Heads, []Point{tip, {tip.X + dx + dy/2, tip.Y + dy + dx/2}, {tip.X + dx - dy/2, tip.Y + dy - dx/2}})
}

// text is a title and its detail, wrapped to a column.
type text struct {
	column
	lines      []string
	titleLines int
}

func wrap(c column, title, detail string) text {
	cells := int((c.right - c.left - padding) / cellWidth)
	split := func(s string) []string {
		if s == "" {
			return nil
		}
		return strings.Split(ansi.Wrap(s, cells, "/"), "\n")
	}
	titleLines := split(title)
	return text{c, append(titleLines, split(detail)...), len(titleLines)}
}

func (t text) height() float64    { return float64(len(t.lines)) * lineHeight }
func (t text) boxHeight() float64 { return t.height() + 2*padding }
