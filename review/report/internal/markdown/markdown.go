// Package markdown writes a document as GitHub-flavoured Markdown in which no
// text can become markup, a link, a mention or a reference.
package markdown

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

// Write returns the document as Markdown.
func Write(d *doc.Document) []byte { return Blocks(d.Blocks()...) }

// Blocks returns a part of a document as Markdown.
func Blocks(blocks ...doc.Block) []byte {
	var w writer
	for i, block := range blocks {
		if i > 0 {
			w.WriteByte('\n')
		}
		w.block(block)
	}
	return w.Bytes()
}

type writer struct {
	bytes.Buffer
	// literal is the code span being gathered, since two that touched would misparse.
	literal []byte
	inTable bool
}

func (w *writer) block(block doc.Block) {
	switch b := block.(type) {
	case doc.Heading:
		w.prefixed(strings.Repeat("#", b.Level)+" ", b.Text)
	case doc.Paragraph:
		w.prefixed("", b.Text)
	case doc.List:
		w.list(b)
	case doc.Table:
		w.table(b)
	case doc.Verbatim:
		fence := strings.Repeat("`", max(3, longestBacktickRun(b.Text)+1))
		w.WriteString(fence + "text\n" + b.Text + "\n" + fence + "\n")
	case doc.Drawing:
		w.block(b.Verbatim())
	case doc.Panel:
		for i, line := range b.Lines {
			if i > 0 {
				w.WriteByte('\n')
			}
			w.prefixed("", line)
		}
	}
}

func (w *writer) prefixed(prefix string, line doc.Line) {
	w.WriteString(prefix)
	w.line(line)
	w.WriteByte('\n')
}

func (w *writer) list(list doc.List) {
	for i, item := range list.Items {
		marker := "- "
		if list.Numbered {
			marker = strconv.Itoa(i+1) + ". "
		}
		w.prefixed(marker, item.Text)
		for _, point := range item.Points {
			w.prefixed(strings.Repeat(" ", len(marker))+"- ", point)
		}
	}
}

func (w *writer) table(table doc.Table) {
	for _, column := range table.Columns {
		w.WriteString("| " + column.Title + " ")
	}
	w.WriteString("|\n" + strings.Repeat("|---", len(table.Columns)) + "|\n")
	w.inTable = true
	for _, row := range table.Rows {
		for _, cell := range row {
			w.WriteString("| ")
			if line := cell.Line(); len(line) > 0 {
				w.line(line)
				w.WriteByte(' ')
			}
		}
		w.WriteString("|\n")
	}
	w.inTable = false
}
