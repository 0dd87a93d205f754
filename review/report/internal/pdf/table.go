package pdf

import (
	"math"
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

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
	table.Columns = p.fitted(table)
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

// fitted widens the last column, where answers stand, at the cost of the widest other, as far as that evens out the rows.
func (p *pages) fitted(table doc.Table) (best []doc.Column) {
	const step, narrowest, mostRows = 3, 15, 40
	trial, last, least := slices.Clone(table.Columns), len(table.Columns)-1, math.Inf(1)
	for {
		cost := 0.0
		for _, cells := range lists.First(table.Rows, mostRows) {
			cost += math.Pow(p.layOut(trial, cells).height(), 2)
		}
		if cost < least {
			best, least = slices.Clone(trial), cost
		}
		widest := slices.MaxFunc(trial[:last], func(a, b doc.Column) int { return a.Percent - b.Percent })
		if widest.Percent-step < narrowest {
			return best
		}
		trial[slices.Index(trial, widest)].Percent -= step
		trial[last].Percent += step
	}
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
