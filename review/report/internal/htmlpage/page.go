// Package htmlpage writes a document as one HTML file that loads nothing and runs nothing.
package htmlpage

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html"
	"strings"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

//go:embed style.css
var stylesheet string

// Write returns the document as a page. Its policy admits its own stylesheet and nothing else.
func Write(d *doc.Document) []byte {
	w := writer{anchors: map[inventory.Citation]int{}}
	// A checkout may have changed the line endings, and browsers hash the normalised text.
	style := "\n" + strings.ReplaceAll(stylesheet, "\r\n", "\n")
	digest := sha256.Sum256([]byte(style))
	fmt.Fprintf(&w, `<!DOCTYPE html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<title>%s</title>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-%s'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="format-detection" content="telephone=no, email=no, address=no">
<style>%s</style>
</head>
<body>
<header>
`, html.EscapeString(d.Title.String()), base64.StdEncoding.EncodeToString(digest[:]), style)
	w.element("h1", d.Title)
	w.blocks(d.Head)
	w.WriteString("</header>\n")
	w.contents(d.Body)
	w.WriteString("<main>\n")
	w.blocks(d.Body)
	w.WriteString("</main>\n")
	w.excerptIndex()
	w.WriteString("</body>\n</html>\n")
	return w.Bytes()
}

type writer struct {
	bytes.Buffer
	sections int
	// excerpts are in the order of their first citation, and anchors holds the position of each.
	excerpts []doc.Excerpt
	anchors  map[inventory.Citation]int
}

func (w *writer) contents(body []doc.Block) {
	w.WriteString(`<nav aria-label="Sections">`)
	section := 0
	for _, block := range body {
		if h, ok := block.(doc.Heading); ok && h.Level == 2 {
			section++
			fmt.Fprintf(w, "\n<a href=\"#s%d\">%s</a>", section, html.EscapeString(h.Text.String()))
		}
	}
	w.WriteString("\n</nav>\n")
}

func (w *writer) blocks(blocks []doc.Block) {
	for _, block := range blocks {
		switch b := block.(type) {
		case doc.Heading:
			w.heading(b)
		case doc.Paragraph:
			w.element("p", b.Text)
		case doc.List:
			w.list(b)
		case doc.Table:
			w.table(b)
		case doc.Verbatim:
			// A parser drops the first line break in a pre.
			w.WriteString("<pre>\n" + html.EscapeString(b.Text) + "</pre>\n")
		case doc.Drawing:
			w.drawing(b)
		case doc.Panel:
			w.panel(b)
		}
	}
}

func (w *writer) heading(h doc.Heading) {
	if h.Level != 2 {
		w.element("h3", h.Text)
		return
	}
	w.sections++
	fmt.Fprintf(w, `<h2 id="s%d">`, w.sections)
	w.line(h.Text)
	w.WriteString("</h2>\n")
}

func (w *writer) list(list doc.List) {
	tag := "ul"
	if list.Numbered {
		tag = "ol"
	}
	w.WriteString("<" + tag + ">\n")
	for _, item := range list.Items {
		w.WriteString("<li>")
		w.line(item.Text)
		if len(item.Points) > 0 {
			w.WriteString("\n<ul>\n")
			for _, point := range item.Points {
				w.element("li", point)
			}
			w.WriteString("</ul>")
		}
		w.WriteString("</li>\n")
	}
	w.WriteString("</" + tag + ">\n")
}

func (w *writer) table(table doc.Table) {
	w.WriteString("<div class=\"scroll\"><table>\n<thead><tr>")
	for _, column := range table.Columns {
		// The policy forbids style attributes.
		fmt.Fprintf(w, `<th scope="col" width="%d%%">%s</th>`, column.Percent, html.EscapeString(column.Title))
	}
	w.WriteString("</tr></thead>\n<tbody>\n")
	for _, row := range table.Rows {
		w.WriteString("<tr>")
		for _, cell := range row {
			w.WriteString("<td>")
			for _, line := range cell {
				w.element("p", line)
			}
			w.WriteString("</td>")
		}
		w.WriteString("</tr>\n")
	}
	w.WriteString("</tbody>\n</table></div>\n")
}

func (w *writer) panel(panel doc.Panel) {
	w.WriteString("<div class=\"decision\">\n")
	for _, line := range panel.Lines {
		w.element("p", line)
	}
	if len(panel.Blanks) > 0 {
		w.WriteString(`<p class="blanks">`)
		for _, label := range panel.Blanks {
			w.WriteString("<span>" + html.EscapeString(label) + "</span> ")
		}
		w.WriteString("</p>\n")
	}
	w.WriteString("</div>\n")
}

func (w *writer) element(tag string, line doc.Line) {
	w.WriteString("<" + tag + ">")
	w.line(line)
	w.WriteString("</" + tag + ">\n")
}
