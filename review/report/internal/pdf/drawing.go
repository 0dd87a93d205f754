package pdf

import (
	"slices"

	"codeberg.org/go-pdf/fpdf"

	"github.com/mcpvet/mcpvet/review/report/internal/doc"
	"github.com/mcpvet/mcpvet/review/report/internal/figure"
)

// figure lays a drawing out, and returns the scale at which it fits a page.
func (p *pages) figure(d doc.Drawing) (figure.Figure, float64) {
	// Escapes take room, so they are made before the labels are wrapped.
	printable := p.regular.printable
	d.Link, d.Server, d.Returns, d.Edges = printable(d.Link), printable(d.Server), printable(d.Returns), slices.Clone(d.Edges)
	for i, e := range d.Edges {
		d.Edges[i].To, d.Edges[i].Carries = printable(e.To), printable(e.Carries)
	}
	f := figure.Layout(d)
	return f, min(textWidth/figure.Width, (bottom-2*margin)/f.Height)
}

func (p *pages) drawing(d doc.Drawing) {
	f, scale := p.figure(d)
	top := p.advance(f.Height*scale + paragraphGap)
	onPage := func(points ...figure.Point) []fpdf.PointType {
		placed := make([]fpdf.PointType, len(points))
		for i, point := range points {
			placed[i] = fpdf.PointType{X: margin + point.X*scale, Y: top + point.Y*scale}
		}
		return placed
	}
	for _, b := range f.Boxes {
		edge, inside, corner := quiet, paper, onPage(b.Point)[0]
		if b.Subject {
			edge, inside = accent, wash
		}
		p.pen(edge, b.Dashed)
		p.pdf.SetFillColor(inside.r, inside.g, inside.b)
		p.pdf.Rect(corner.X, corner.Y, b.Width*scale, b.Height*scale, "FD")
	}
	for _, path := range f.Paths {
		p.pen(quiet, path.Dashed)
		points := onPage(path.Points...)
		for i, to := range points[1:] {
			p.pdf.Line(points[i].X, points[i].Y, to.X, to.Y)
		}
	}
	p.pen(quiet, false)
	p.pdf.SetFillColor(quiet.r, quiet.g, quiet.b)
	for _, head := range f.Heads {
		p.pdf.Polygon(onPage(head...), "F")
	}
	for _, label := range f.Labels {
		line, at, size := doc.Text(label.Text), onPage(label.Point)[0], figure.FontSize*scale
		if label.Strong {
			line = line.Strong()
		}
		r := p.shape(line, size, ink)
		p.paint(r, at.X-r.width()/2, at.Y-size, size)
	}
}

func (p *pages) pen(c colour, dashed bool) {
	p.stroke(c, 0.7)
	var pattern []float64
	if dashed {
		pattern = []float64{3, 2}
	}
	p.pdf.SetDashPattern(pattern, 0)
}
