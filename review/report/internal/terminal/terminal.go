// Package terminal shows a document on a screen. glamour styles each line, and the
// package lays the lines out itself, because glamour does not indent the rest of a
// list item, does not break a long word, and cuts the headers of a table short.
package terminal

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/charmbracelet/glamour"
	glamouransi "github.com/charmbracelet/glamour/ansi"
	"github.com/charmbracelet/x/ansi"

	"github.com/mcpvet/mcpvet/review/report/internal/doc"
	"github.com/mcpvet/mcpvet/review/report/internal/markdown"
)

const (
	narrowest   = 20
	widestProse = 120
	// narrowestTable is the least width at which six columns read well.
	narrowestTable = 140
	gutter         = "│ "
)

// Write returns the document in lines of at most width cells.
func Write(d *doc.Document, width int, style glamouransi.StyleConfig) (string, error) {
	renderer, err := glamour.NewTermRenderer(glamour.WithStyles(style), glamour.WithWordWrap(0))
	w := writer{width: max(width, narrowest), renderer: renderer, rendered: map[string]string{}, err: err}
	for i, block := range d.Blocks() {
		if i > 0 {
			w.out.WriteByte('\n')
		}
		w.block(block)
	}
	if w.err != nil {
		return "", fmt.Errorf("rendering the report for the terminal: %w", w.err)
	}
	return w.out.String(), nil
}

type writer struct {
	out      strings.Builder
	width    int
	renderer *glamour.TermRenderer
	// rendered saves glamour's time on the lines that many rows share.
	rendered map[string]string
	err      error
}

func (w *writer) block(block doc.Block) {
	switch b := block.(type) {
	case doc.Heading, doc.Paragraph:
		w.hang("", w.render(b))
	case doc.List:
		w.list(b, "  - ")
	case doc.Table:
		if w.width < narrowestTable {
			w.list(b.Records(), "    ")
		} else {
			w.table(b)
		}
	case doc.Verbatim:
		// With a gutter, no line of the block can pass for one of the report's own.
		text := ansi.Hardwrap(strings.ReplaceAll(b.Text, "\t", "    "), w.width-ansi.StringWidth(gutter), true)
		w.out.WriteString(gutter + strings.ReplaceAll(text, "\n", "\n"+gutter) + "\n")
	case doc.Drawing:
		w.block(b.Verbatim())
	case doc.Panel:
		for _, line := range b.Lines {
			w.hang("", w.styled(line))
		}
	}
}

func (w *writer) list(list doc.List, pointMarker string) {
	for i, item := range list.Items {
		marker := "• "
		if list.Numbered {
			marker = strconv.Itoa(i+1) + ". "
		}
		w.hang(marker, w.styled(item.Text))
		for _, point := range item.Points {
			w.hang(pointMarker, w.styled(point))
		}
	}
}

// hang wraps text so that it continues beneath its first word, past the marker.
func (w *writer) hang(marker, text string) {
	indent := ansi.StringWidth(marker)
	for _, line := range wrap(text, min(w.width, widestProse)-indent) {
		w.out.WriteString(marker + line + "\n")
		marker = strings.Repeat(" ", indent)
	}
}

func (w *writer) styled(line doc.Line) string { return w.render(doc.Paragraph{Text: line}) }

// render returns glamour's form of a block that has one line.
func (w *writer) render(block doc.Block) string {
	source := markdown.Blocks(block)
	text, known := w.rendered[string(source)]
	if !known && w.err == nil {
		var styled []byte
		// glamour decodes entities even in code spans, so &#27; would become an escape.
		styled, w.err = w.renderer.RenderBytes(bytes.ReplaceAll(source, []byte("&"), []byte("&amp;")))
		text = strings.Trim(string(styled), "\n")
		w.rendered[string(source)] = text
	}
	return text
}
