// Package terminal shows a document on a screen. glamour styles each line, and the
// package lays the lines out itself, because glamour does not indent the rest of a
// list item, does not break a long word, and cuts the headers of a table short.
package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/glamour"
	glamouransi "github.com/charmbracelet/glamour/ansi"
	"github.com/charmbracelet/x/ansi"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
	"github.com/mcpvet/mcpvet/review/report/internal/markdown"
)

const (
	narrowest   = 20
	widestProse = 120
	widestTable = 200
	// narrowestTable is the least width at which six columns read well.
	narrowestTable = 140
	gutter         = "│ "
)

// Colours are two of the 256-colour palette; prose keeps the terminal's own. The zero value writes no escape sequence.
type Colours struct{ Heading, Literal string }

// Write returns the document in lines of at most width cells.
func Write(d *doc.Document, width int, colours Colours) (string, error) {
	var style glamouransi.StyleConfig
	style.H1.Prefix, style.H2.Prefix, style.H3.Prefix = "# ", "## ", "### "
	if colours != (Colours{}) {
		style.Heading.Color, style.Code.Color = &colours.Heading, &colours.Literal
		style.Heading.Bold, style.Strong.Bold = new(true), new(true)
	}
	renderer, err := glamour.NewTermRenderer(glamour.WithStyles(style), glamour.WithWordWrap(0))
	w := writer{width: max(width, narrowest), renderer: renderer, rendered: map[string]string{}, err: err}
	text := doc.Write(&w, d.Blocks()...)
	if w.err != nil {
		return "", fmt.Errorf("rendering the report for the terminal: %w", w.err)
	}
	return text, nil
}

type writer struct {
	width    int
	renderer *glamour.TermRenderer
	// rendered saves glamour's time on the lines that many rows share.
	rendered map[string]string
	err      error
}

func (w *writer) Heading(h doc.Heading) string { return w.hang("", w.render(h)) }

func (w *writer) Line(marker string, line doc.Line) string { return w.hang(marker, w.render(line)) }

func (w *writer) Markers(number int) (item, point string) { return doc.Marker(number, "•"), "  - " }

// Verbatim has a gutter, so that no line of the block can pass for one of the report's own.
func (w *writer) Verbatim(v doc.Verbatim) string {
	text := ansi.Hardwrap(strings.ReplaceAll(string(v), "\t", "    "), w.width-ansi.StringWidth(gutter), true)
	return gutter + strings.ReplaceAll(text, "\n", "\n"+gutter) + "\n"
}

// hang wraps text so that it continues beneath its first word, past the marker.
func (w *writer) hang(marker, text string) string {
	indent := ansi.StringWidth(marker)
	return marker + strings.Join(wrap(text, min(w.width, widestProse)-indent), "\n"+strings.Repeat(" ", indent)) + "\n"
}

func (w *writer) Table(table doc.Table) string {
	if w.width < narrowestTable {
		return doc.Write(w, table.Records())
	}
	room := min(w.width, widestTable) - len(" | ")*(len(table.Columns)-1)
	widths := lists.Map(table.Columns, func(column doc.Column) int { return room * column.Percent / 100 })
	rules := lists.Map(widths, func(width int) string { return strings.Repeat("─", width) })
	rows := lists.Map(slices.Concat([][]doc.Cell{table.Header()}, table.Rows), func(cells []doc.Cell) string { return w.row(cells, widths) })
	return strings.Join(rows, strings.Join(rules, "─┼─")+"\n")
}

func (w *writer) row(cells []doc.Cell, widths []int) string {
	wrapped, height := make([][]string, len(cells)), 0
	for i, cell := range cells {
		for _, line := range cell {
			wrapped[i] = append(wrapped[i], wrap(w.render(line), widths[i])...)
		}
		height = max(height, len(wrapped[i]))
	}
	var out strings.Builder
	for n := range height {
		texts := make([]string, len(cells))
		for i, lines := range wrapped {
			if n < len(lines) {
				texts[i] = lines[n]
			}
			texts[i] += strings.Repeat(" ", max(0, widths[i]-ansi.StringWidth(texts[i])))
		}
		out.WriteString(strings.TrimRight(strings.Join(texts, " │ "), " ") + "\n")
	}
	return out.String()
}

// render returns glamour's form of a block that has one line.
func (w *writer) render(block doc.Block) string {
	source := markdown.Write(block)
	if _, known := w.rendered[source]; !known && w.err == nil {
		// glamour decodes entities even in code spans, so &#27; would become an escape.
		w.rendered[source], w.err = w.renderer.Render(strings.ReplaceAll(source, "&", "&amp;"))
	}
	return strings.Trim(w.rendered[source], "\n")
}
