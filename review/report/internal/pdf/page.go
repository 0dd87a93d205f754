package pdf

import (
	"strings"

	"codeberg.org/go-pdf/fpdf"
)

// Lengths are in points, on A4.
const (
	pageWidth, pageHeight = 595.28, 841.89
	margin                = 42.0
	textWidth             = pageWidth - 2*margin
	bottom                = pageHeight - margin - 10
	leading               = 1.36
	bandPadding           = 9.0
)

type colour struct{ r, g, b int }

var (
	ink    = colour{0x1c, 0x21, 0x28}
	quiet  = colour{0x57, 0x60, 0x6a}
	rule   = colour{0xc4, 0xcb, 0xd2}
	wash   = colour{0xf2, 0xf4, 0xf7}
	accent = colour{0x1f, 0x4e, 0x79}
	stated = colour{0xfd, 0xf3, 0xd8}
	paper  = colour{0xff, 0xff, 0xff}
)

// pages puts rows on paper from the top down.
type pages struct {
	regular, bold, mono *face
	pdf                 *fpdf.Fpdf
	y                   float64
	// bar, if set, shades everything that is written and marks its left edge in this colour.
	bar *colour
}

// keep starts a new page unless the height fits on this one, or would fit on none.
func (p *pages) keep(height float64) {
	if p.y+height > bottom && height <= bottom-margin {
		p.newPage()
	}
}

func (p *pages) newPage() {
	p.pdf.AddPage()
	p.y = margin
}

// advance moves down, and returns the top of the strip that it passed.
func (p *pages) advance(height float64) float64 {
	p.keep(height)
	top := p.y
	if p.bar != nil {
		const overlap, barWidth = 0.4, 2.5 // without the overlap, viewers show seams
		p.fill(wash, margin, top, textWidth, height+overlap)
		p.fill(*p.bar, margin, top, barWidth, height+overlap)
	}
	p.y += height
	return top
}

// space leaves a gap, except at the top or foot of a page.
func (p *pages) space(height float64) {
	if (p.y > margin || p.bar != nil) && p.y+height <= bottom {
		p.advance(height)
	}
}

// banded shades whatever write puts on the page.
func (p *pages) banded(bar colour, write func()) {
	p.bar = &bar
	p.space(bandPadding / 2)
	write()
	p.space(bandPadding / 2)
	p.bar = nil
}

// measure returns where text starts and how wide it may be.
func (p *pages) measure() (left, width float64) {
	if p.bar != nil {
		return margin + bandPadding, textWidth - 2*bandPadding
	}
	return margin, textWidth
}

func (p *pages) fill(c colour, x, y, width, height float64) {
	p.pdf.SetFillColor(c.r, c.g, c.b)
	p.pdf.Rect(x, y, width, height, "F")
}

func (p *pages) pen(c colour, width float64, dashed bool) {
	var pattern []float64
	if dashed {
		pattern = []float64{3, 2}
	}
	p.pdf.SetDrawColor(c.r, c.g, c.b)
	p.pdf.SetLineWidth(width)
	p.pdf.SetDashPattern(pattern, 0)
}

func (p *pages) ruleAt(y float64) {
	p.pen(rule, 0.5, false)
	p.pdf.Line(margin, y, margin+textWidth, y)
}

// paint writes a row of the given size into the strip that starts at top.
func (p *pages) paint(r row, x, top, size float64) {
	for len(r) > 0 {
		var text strings.Builder
		s, end := r[0].style, 0
		for ; end < len(r) && r[end].style == s; end++ {
			text.WriteRune(r[end].char)
		}
		width := r[:end].width()
		if s.stated {
			p.fill(stated, x, top, width, size*leading)
		}
		p.pdf.SetFont(s.face.name, "", s.size)
		p.pdf.SetTextColor(s.colour.r, s.colour.g, s.colour.b)
		p.pdf.Text(x, top+size, text.String())
		x, r = x+width, r[end:]
	}
}
