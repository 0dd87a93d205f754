// Package markdown writes a document as GitHub-flavoured Markdown in which no
// text can become markup, a link, a mention or a reference.
package markdown

import (
	"strings"

	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

// Write returns the blocks as Markdown.
func Write(blocks ...doc.Block) string { return doc.Write(syntax{}, blocks...) }

type syntax struct{}

func (s syntax) Heading(h doc.Heading) string {
	return s.Line(strings.Repeat("#", h.Level)+" ", h.Text)
}

func (syntax) Line(marker string, line doc.Line) string { return marker + inline(line, false) + "\n" }

func (syntax) Verbatim(v doc.Verbatim) string {
	fence := strings.Repeat("`", max(3, longestBacktickRun(string(v))+1))
	return fence + "text\n" + string(v) + "\n" + fence + "\n"
}

func (syntax) Markers(number int) (item, point string) {
	item = doc.Marker(number, "-")
	return item, strings.Repeat(" ", len(item)) + "- "
}

func (syntax) Table(table doc.Table) string {
	header := "| " + strings.Join(table.Titles(), " | ") + " |\n" + strings.Repeat("|---", len(table.Columns)) + "|\n"
	return header + table.Piped(func(cell doc.Line) string {
		if len(cell) == 0 {
			return ""
		}
		return inline(cell, true) + " "
	})
}
