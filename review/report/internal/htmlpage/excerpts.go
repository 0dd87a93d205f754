package htmlpage

import (
	"cmp"
	"fmt"
	"html"
	"slices"

	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

// anchor identifies an excerpt.
type anchor struct {
	file  string
	line  int
	quote string
}

func anchorFor(e doc.Excerpt) anchor { return anchor{e.File, e.Line, e.Quote} }

// anchorOf returns the number of an excerpt's anchor, and keeps the excerpt for the index.
func (w *writer) anchorOf(e doc.Excerpt) int {
	number, known := w.anchors[anchorFor(e)]
	if !known {
		w.excerpts = append(w.excerpts, e)
		number = len(w.excerpts)
		w.anchors[anchorFor(e)] = number
	}
	return number
}

// excerptIndex lists what the citations link to, by file and line.
func (w *writer) excerptIndex() {
	if len(w.excerpts) == 0 {
		return
	}
	slices.SortStableFunc(w.excerpts, func(a, b doc.Excerpt) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	w.WriteString("<aside>\n<h2>Cited excerpts</h2>\n<p>Supplied text, with the cited words marked.</p>\n")
	for i, e := range w.excerpts {
		if i == 0 || e.File != w.excerpts[i-1].File {
			w.WriteString("<h3><code>" + html.EscapeString(e.File) + "</code></h3>\n")
		}
		fmt.Fprintf(w, "<p class=\"excerpt\" id=\"e%d\"><span>line %d</span> <bdi>%s<mark>%s</mark>%s</bdi></p>\n",
			w.anchors[anchorFor(e)], e.Line, html.EscapeString(e.Before), html.EscapeString(e.Quote), html.EscapeString(e.After))
	}
	w.WriteString("</aside>\n")
}
