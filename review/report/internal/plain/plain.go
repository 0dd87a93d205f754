// Package plain writes a document as plain text for a ServiceNow field or an
// e-mail. It leaves the wrapping of lines to whatever shows them.
package plain

import (
	"strconv"
	"strings"

	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

// Write returns the document as plain text.
func Write(d *doc.Document) []byte {
	var w writer
	for i, block := range d.Blocks() {
		if i > 0 {
			w.WriteByte('\n')
		}
		w.block(block)
	}
	return defang(w.String())
}

type writer struct{ strings.Builder }

func (w *writer) block(block doc.Block) {
	switch b := block.(type) {
	case doc.Heading:
		w.heading(b)
	case doc.Paragraph:
		w.prefixed("", b.Text)
	case doc.List:
		w.list(b)
	case doc.Table:
		w.list(b.Records())
	case doc.Verbatim:
		// With a gutter, no line of the block can pass for one of the report's own.
		w.WriteString("| " + strings.ReplaceAll(b.Text, "\n", "\n| ") + "\n")
	case doc.Drawing:
		w.WriteString(b.Verbatim().Text + "\n")
	case doc.Panel:
		for _, line := range b.Lines {
			w.prefixed("", line)
		}
	}
}

func (w *writer) heading(h doc.Heading) {
	switch h.Level {
	case 1:
		w.prefixed("", h.Text)
	case 2:
		w.WriteString("== " + h.Text.String() + " ==\n")
	default:
		w.WriteString("-- " + h.Text.String() + " --\n")
	}
}

func (w *writer) list(list doc.List) {
	for i, item := range list.Items {
		marker := "- "
		if list.Numbered {
			marker = strconv.Itoa(i+1) + ". "
		}
		w.prefixed(marker, item.Text)
		for _, point := range item.Points {
			w.prefixed(strings.Repeat(" ", len(marker)), point)
		}
	}
}

func (w *writer) prefixed(prefix string, line doc.Line) { w.WriteString(prefix + line.String() + "\n") }
