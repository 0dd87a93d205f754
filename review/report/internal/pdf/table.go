package pdf

import "github.com/mcpvet/mcpvet/review/report/internal/doc"

const (
	cellPadding = 3.0
	cellLine    = smallSize * leading
)

// tableRow holds the wrapped lines of each cell.
type tableRow [][]row

func (t tableRow) lines() (most int) {
	for _, cell := range t {
		most = max(most, len(cell))
	}
	return most
}

func (t tableRow) height() float64 { return float64(t.lines())*cellLine + 2*cellPadding }

// table repeats its header on each page, and splits a row only if no page could hold it.
func (p *pages) table(table doc.Table) {
	header := p.layOut(table.Columns, table.Header())
	writeHeader := func() {
		p.fill(wash, margin, p.y, textWidth, header.height())
		p.ruleAt(p.y)
		p.tableLines(table.Columns, header, 0, header.lines())
	}
	for i, cells := range table.Rows {
		r := p.layOut(table.Columns, cells)
		if i == 0 {
			p.keep(header.height() + min(r.height(), 4*cellLine))
			p.keep(header.height() + r.height())
			writeHeader()
		}
		divisible := header.height()+r.height() > bottom-margin
		for done := 0; done < r.lines(); {
			room := int((bottom - p.y - 2*cellPadding) / cellLine)
			fitsNextPage := room < r.lines() && !divisible && p.y > margin+header.height()+1
			if room < 1 || fitsNextPage {
				p.newPage()
				writeHeader()
				continue
			}
			next := min(r.lines(), done+room)
			p.tableLines(table.Columns, r, done, next)
			done = next
		}
	}
	p.space(paragraphGap / 2)
}

func (p *pages) layOut(columns []doc.Column, cells []doc.Cell) tableRow {
	r := make(tableRow, len(cells))
	for i, cell := range cells {
		for _, line := range cell {
			r[i] = append(r[i], p.shape(line, smallSize, ink).wrap(columnWidth(columns[i])-2*cellPadding)...)
		}
	}
	return r
}

// tableLines writes some lines of a row, and a rule beneath them.
func (p *pages) tableLines(columns []doc.Column, r tableRow, from, to int) {
	x := margin
	for i, cell := range r {
		for line := from; line < min(to, len(cell)); line++ {
			p.paint(cell[line], x+cellPadding, p.y+cellPadding+float64(line-from)*cellLine, smallSize)
		}
		x += columnWidth(columns[i])
	}
	p.y += float64(to-from)*cellLine + 2*cellPadding
	p.ruleAt(p.y)
}

func columnWidth(column doc.Column) float64 { return textWidth * float64(column.Percent) / 100 }
