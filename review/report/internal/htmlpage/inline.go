package htmlpage

import (
	"fmt"
	"html"
	"strings"

	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

func (w *writer) line(line doc.Line) {
	stated := false
	for span := range line.Runs {
		if span.Stated != stated {
			stated = span.Stated
			w.toggle(stated, `<span class="stated">`, "</span>")
		}
		if span.Strong {
			w.WriteString("<strong>")
			w.span(span)
			w.WriteString("</strong>")
		} else {
			w.span(span)
		}
	}
	if stated {
		w.WriteString("</span>")
	}
}

func (w *writer) toggle(on bool, open, end string) {
	if on {
		w.WriteString(open)
	} else {
		w.WriteString(end)
	}
}

func (w *writer) span(span doc.Span) {
	text := html.EscapeString(span.Text)
	switch span.Kind {
	case doc.KindProse:
		w.WriteString(text)
	case doc.KindCode:
		w.WriteString("<code>" + breakable(text) + "</code>")
	case doc.KindQuote:
		// bdi keeps right-to-left words from reordering the text around them.
		w.WriteString("“<bdi>" + text + "</bdi>”")
	case doc.KindPlace:
		fmt.Fprintf(w, `<a class="place" href="#e%d">%s</a>`, w.anchorOf(*span.Excerpt), text)
	}
}

// breakable lets a long name wrap between its words rather than inside one.
func breakable(name string) string {
	const fitsAColumn = 18
	if len(name) <= fitsAColumn {
		return name
	}
	return strings.ReplaceAll(name, "_", "_<wbr>")
}
