package htmlpage

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

// anchorOf returns the number of an excerpt's anchor, and keeps the excerpt for the index.
func (w *writer) anchorOf(e doc.Excerpt) int {
	number, known := w.anchors[e.Citation]
	if !known {
		w.excerpts = append(w.excerpts, e)
		number = len(w.excerpts)
		w.anchors[e.Citation] = number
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
			w.WriteString("<h3><code>" + shown(e.File) + "</code></h3>\n")
		}
		before, after, found := strings.Cut(e.Context, e.Quote)
		if !found || e.Quote == "" {
			before, after = "", ""
		}
		fmt.Fprintf(w, "<p class=\"excerpt\" id=\"e%d\"><span>line %d</span> <bdi>%s<mark>%s</mark>%s</bdi></p>\n",
			w.anchors[e.Citation], e.Line, shown(before), shown(e.Quote), shown(after))
	}
	w.WriteString("</aside>\n")
}

func shown(supplied string) string { return html.EscapeString(doc.Visible(supplied)) }
