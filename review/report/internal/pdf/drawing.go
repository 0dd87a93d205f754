package pdf

import (
	"slices"

	"codeberg.org/go-pdf/fpdf"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
	"github.com/mcpvet/mcpvet/review/report/internal/figure"
)

// figure lays a drawing out, and returns the scale at which it fits a page.
func (p *pages) figure(d doc.Drawing) (figure.Figure, float64) {
	// Escapes take room, so they are made before the labels are wrapped.
	printable := p.regular.printable
	d.Link, d.Server, d.Returns, d.Edges = printable(d.Link), printable(d.Server), printable(d.Returns), slices.Clone(d.Edges)
	for i, e := range d.Edges {
		d.Edges[i].To, d.Edges[i].Caption = printable(e.To), printable(e.Caption)
	}
	f := figure.Layout(d)
	return f, min(textWidth/figure.Width, (bottom-2*margin)/f.Height)
}

func (p *pages) drawing(d doc.Drawing) {
	const pathWidth = 0.7
	f, scale := p.figure(d)
	top := p.advance(f.Height*scale + paragraphGap)
	onPage := func(points ...figure.Point) []fpdf.PointType {
		return lists.Map(points, func(at figure.Point) fpdf.PointType {
			return fpdf.PointType{X: margin + at.X*scale, Y: top + at.Y*scale}
		})
	}
	for _, b := range f.Boxes {
		edge, inside, corner := quiet, paper, onPage(b.Point)[0]
		if b.Subject {
			edge, inside = accent, wash
		}
		p.pen(edge, pathWidth, b.Dashed)
		p.pdf.SetFillColor(inside.r, inside.g, inside.b)
		p.pdf.Rect(corner.X, corner.Y, b.Width*scale, b.Height*scale, "FD")
	}
	for _, path := range f.Paths {
		p.pen(quiet, pathWidth, path.Dashed)
		points := onPage(path.Points...)
		for i, to := range points[1:] {
			p.pdf.Line(points[i].X, points[i].Y, to.X, to.Y)
		}
	}
	p.pdf.SetFillColor(quiet.r, quiet.g, quiet.b)
	for _, head := range f.Heads {
		p.pdf.Polygon(onPage(head...), "F")
	}
	for _, label := range f.Labels {
		at, size := onPage(label.Point)[0], figure.FontSize*scale
		r := p.shape(doc.Line{{Text: label.Text, Strong: label.Strong}}, size, ink)
		p.paint(r, at.X-r.width()/2, at.Y-size, size)
	}
}
