package htmlpage

import (
	"fmt"
	"html"
	"strings"

	"github.com/mcpvet/mcpvet/review/report/internal/doc"
	"github.com/mcpvet/mcpvet/review/report/internal/figure"
)

func (w *writer) drawing(d doc.Drawing) {
	f := figure.Layout(d)
	fmt.Fprintf(w, "<div class=\"scroll\"><svg viewBox=\"0 0 %g %g\" font-size=\"%g\" role=\"img\" aria-label=\"Data flow\">\n<desc>%s</desc>\n",
		figure.Width, f.Height, figure.FontSize, html.EscapeString(d.Verbatim().Text))
	for _, b := range f.Boxes {
		fmt.Fprintf(w, "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" rx=\"4\"%s%s/>\n",
			b.X, b.Y, b.Width, b.Height, attribute(b.Dashed, dashes), attribute(b.Subject, `class="subject"`))
	}
	for _, p := range f.Paths {
		fmt.Fprintf(w, "<polyline points=\"%s\"%s/>\n", points(p.Points), attribute(p.Dashed, dashes))
	}
	for _, head := range f.Heads {
		fmt.Fprintf(w, "<polygon points=\"%s\"/>\n", points(head))
	}
	for _, l := range f.Labels {
		fmt.Fprintf(w, "<text x=\"%g\" y=\"%g\"%s>%s</text>\n", l.X, l.Y, attribute(l.Strong, `font-weight="600"`), html.EscapeString(l.Text))
	}
	w.WriteString("</svg></div>\n")
}

const dashes = `stroke-dasharray="4 3"`

func attribute(present bool, text string) string {
	if present {
		return " " + text
	}
	return ""
}

func points(all []figure.Point) string {
	pairs := make([]string, len(all))
	for i, p := range all {
		pairs[i] = fmt.Sprintf("%g,%g", p.X, p.Y)
	}
	return strings.Join(pairs, " ")
}
