// Package terminal shows a document through glamour. It wraps the lines itself,
// because glamour neither indents the continuation of a list item nor breaks a long word.
package terminal

import (
	"bytes"
	"fmt"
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
	narrowestTable = 160
	// mostTableRows bounds the time spent on laying out a table; a longer one is a list.
	mostTableRows = 60
	gutter        = "│ "
)

// Write returns the document in lines of at most width cells.
func Write(d *doc.Document, width int, style glamouransi.StyleConfig) (string, error) {
	w := writer{width: max(width, narrowest), style: style}
	for i, block := range d.Blocks() {
		if i > 0 {
			w.out.WriteByte('\n')
		}
		if err := w.block(block); err != nil {
			return "", fmt.Errorf("rendering the report for the terminal: %w", err)
		}
	}
	return w.out.String(), nil
}

type writer struct {
	out   strings.Builder
	width int
	style glamouransi.StyleConfig
}

func (w *writer) block(block doc.Block) error {
	switch b := block.(type) {
	case doc.Verbatim:
		w.verbatim(b)
		return nil
	case doc.Drawing:
		w.verbatim(b.Verbatim())
		return nil
	case doc.Table:
		if w.width < narrowestTable || len(b.Rows) > mostTableRows {
			return w.block(b.Records())
		}
		table, err := w.render(b, w.width)
		for line := range strings.SplitSeq(table, "\n") {
			if line = strings.TrimRight(line, " "); line != "" {
				w.out.WriteString(line + "\n")
			}
		}
		return err
	}
	text, err := w.render(block, 0)
	for line := range strings.SplitSeq(text, "\n") {
		w.hang(line)
	}
	return err
}

// render returns glamour's form of a block. A width of 0 leaves its lines whole.
func (w *writer) render(block doc.Block, width int) (string, error) {
	renderer, err := glamour.NewTermRenderer(glamour.WithStyles(w.style), glamour.WithWordWrap(width))
	if err != nil {
		return "", err
	}
	// glamour decodes entities even in code spans, so &#27; would become an escape.
	text, err := renderer.RenderBytes(bytes.ReplaceAll(markdown.Blocks(block), []byte("&"), []byte("&amp;")))
	return strings.Trim(string(text), "\n"), err
}

// hang wraps a line so that it continues beneath its first word, past any list marker.
func (w *writer) hang(line string) {
	text := strings.TrimLeft(line, " ")
	if marker, rest, found := strings.Cut(text, " "); found && isMarker(marker) {
		text = rest
	}
	first := line[:len(line)-len(text)]
	indent := ansi.StringWidth(first)
	w.lines(first, strings.Repeat(" ", indent), wrap(text, min(w.width, widestProse)-indent))
}

func isMarker(word string) bool {
	return word == bullet || len(word) > 1 && strings.TrimLeft(word, "0123456789") == "."
}

// verbatim puts a gutter before each line, so that none can pass for the report's own.
func (w *writer) verbatim(v doc.Verbatim) {
	text := strings.ReplaceAll(v.Text, "\t", "    ")
	w.lines(gutter, gutter, strings.Split(ansi.Hardwrap(text, w.width-ansi.StringWidth(gutter), true), "\n"))
}

// lines writes the first line after one prefix, and the rest after another.
func (w *writer) lines(first, rest string, lines []string) {
	for _, line := range lines {
		w.out.WriteString(first + line + "\n")
		first = rest
	}
}
