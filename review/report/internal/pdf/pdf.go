// Package pdf writes a document as a PDF with embedded fonts and no links, scripts or clock time.
package pdf

import (
	"bytes"
	"fmt"
	"strings"
	"time"

	"codeberg.org/go-pdf/fpdf"

	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

// Sizes of type, in points.
const (
	titleSize    = 15.0
	sectionSize  = 12.0
	bodySize     = 9.0
	smallSize    = 7.6
	paragraphGap = 4.5
	indent       = 15.0
)

// Write returns the document as a PDF.
func Write(d *doc.Document) ([]byte, error) {
	p := &pages{pdf: fpdf.New("P", "pt", "A4", "")}
	if err := p.loadFaces(); err != nil {
		return nil, fmt.Errorf("loading the PDF's fonts: %w", err)
	}
	p.start(d.Title.String())
	p.banded(accent, func() {
		p.text(d.Title.Strong(), titleSize, ink)
		p.space(paragraphGap)
		p.blocks(d.Head)
	})
	p.space(paragraphGap)
	p.blocks(d.Body)
	p.footers(d.Title)

	var out bytes.Buffer
	if err := p.pdf.Output(&out); err != nil {
		return nil, fmt.Errorf("writing the PDF: %w", err)
	}
	return out.Bytes(), nil
}

func (p *pages) start(title string) {
	// Left alone, fpdf stamps the time and writes its fonts in map order.
	p.pdf.SetCreationDate(time.Unix(0, 0).UTC())
	p.pdf.SetModificationDate(time.Unix(0, 0).UTC())
	p.pdf.SetCatalogSort(true)
	p.pdf.SetAutoPageBreak(false, 0)
	p.pdf.SetProducer("mcpvet", false)
	p.pdf.SetTitle(p.regular.printable(title), true)
	p.pdf.SetLang("en-GB")
	p.newPage()
}

func (p *pages) blocks(blocks []doc.Block) {
	for i, block := range blocks {
		switch b := block.(type) {
		case doc.Heading:
			p.keep(p.opening(blocks[i:]))
			p.heading(b)
		case doc.Line:
			p.keep(p.opening(blocks[i:]))
			p.text(b, bodySize, ink)
		case doc.List:
			p.list(b)
		case doc.Table:
			p.table(b)
		case doc.Verbatim:
			p.verbatim(b)
		case doc.Drawing:
			p.drawing(b)
		case doc.Panel:
			p.panel(b)
		}
		p.space(paragraphGap)
	}
}

// opening is about the height that keeps a heading or a lead-in with the start of what it introduces.
func (p *pages) opening(blocks []doc.Block) float64 {
	const line = bodySize * leading
	if len(blocks) == 0 {
		return 0
	}
	switch b := blocks[0].(type) {
	case doc.Heading:
		return 3*line + p.opening(blocks[1:])
	case doc.Line:
		if strings.HasSuffix(b.String(), ":") {
			return 2*line + p.opening(blocks[1:])
		}
	case doc.Drawing:
		f, scale := p.figure(b)
		return f.Height * scale
	case doc.Table:
		return 8 * line
	}
	return 3 * line
}

func (p *pages) heading(h doc.Heading) {
	if h.Level > 2 {
		p.space(paragraphGap / 2)
		p.text(h.Text.Strong(), bodySize+1, ink)
		return
	}
	p.space(2 * paragraphGap)
	p.pdf.Bookmark(h.Text.String(), 0, p.y)
	p.text(h.Text.Strong(), sectionSize, accent)
	p.ruleAt(p.y + 1)
	p.space(paragraphGap / 2)
}

func (p *pages) text(line doc.Line, size float64, c colour) {
	left, width := p.measure()
	for _, r := range p.shape(line, size, c).wrap(width) {
		p.paint(r, left, p.advance(size*leading), size)
	}
}

func (p *pages) list(list doc.List) {
	for i, item := range list.Items {
		if len(item.Points) > 0 {
			p.keep(4 * bodySize * leading)
		}
		p.item(doc.Marker(list.Number(i), "•"), item.Text, indent)
		for _, point := range item.Points {
			p.item("– ", point, 2*indent)
		}
	}
}

func (p *pages) item(marker string, line doc.Line, inset float64) {
	left, width := p.measure()
	rows := p.shape(line, bodySize, ink).wrap(width - inset)
	p.keep(float64(min(len(rows), 3)) * bodySize * leading)
	for i, r := range rows {
		top := p.advance(bodySize * leading)
		if i == 0 {
			mark := p.shape(doc.Text(marker), bodySize, quiet)
			p.paint(mark, left+inset-mark.width()-1, top, bodySize)
		}
		p.paint(r, left+inset, top, bodySize)
	}
	p.space(paragraphGap / 3)
}

func (p *pages) verbatim(v doc.Verbatim) {
	p.banded(rule, func() {
		for line := range strings.SplitSeq(strings.ReplaceAll(string(v), "\t", "    "), "\n") {
			p.text(doc.Code(line), bodySize, ink)
		}
	})
}

func (p *pages) panel(panel doc.Panel) {
	const writingRoom = 30.0
	p.space(paragraphGap)
	p.keep(float64(2*len(panel.Lines))*bodySize*leading + 2*writingRoom)
	p.banded(accent, func() {
		for _, line := range panel.Lines {
			p.text(line, bodySize, ink)
			p.space(paragraphGap / 2)
		}
		if len(panel.Blanks) == 0 {
			return
		}
		left, width := p.measure()
		width = (width + indent) / float64(len(panel.Blanks))
		top := p.advance(writingRoom+smallSize*leading) + writingRoom
		for i, label := range panel.Blanks {
			x := left + float64(i)*width
			p.pen(quiet, 0.5, false)
			p.pdf.Line(x, top, x+width-indent, top)
			p.paint(p.shape(doc.Text(label), smallSize, quiet), x, top, smallSize)
		}
	})
}

// footers are written last, when the number of pages is known. fpdf's own
// placeholder for that number would also replace supplied text that looks like it.
func (p *pages) footers(title doc.Line) {
	const top = pageHeight - margin + 4
	total := p.pdf.PageCount()
	for page := 1; page <= total; page++ {
		p.pdf.SetPage(page)
		number := p.shape(doc.Text(fmt.Sprintf("Page %d of %d", page, total)), smallSize, quiet)
		// fpdf assumes that the page ends in the last colour that it set on any page.
		p.pdf.SetFillColor(ink.r, ink.g, ink.b)
		p.paint(p.shape(title, smallSize, quiet).wrap(textWidth - 2*number.width())[0], margin, top, smallSize)
		p.paint(number, margin+textWidth-number.width(), top, smallSize)
	}
}
