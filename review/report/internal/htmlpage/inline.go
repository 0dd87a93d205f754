package htmlpage

import (
	"fmt"
	"html"
	"strings"

	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

func (w *writer) line(line doc.Line) {
	tone := doc.TonePlain
	for span := range line.Runs {
		w.changeTone(tone, span.Tone)
		tone = span.Tone
		if span.Strong {
			w.WriteString("<strong>")
			w.span(span)
			w.WriteString("</strong>")
		} else {
			w.span(span)
		}
	}
	w.changeTone(tone, doc.TonePlain)
}

func (w *writer) changeTone(from, to doc.Tone) {
	if from == to {
		return
	}
	if from != doc.TonePlain {
		w.WriteString("</span>")
	}
	switch to {
	case doc.ToneQuiet:
		w.WriteString(`<span class="quiet">`)
	case doc.ToneStated:
		w.WriteString(`<span class="stated">`)
	case doc.TonePlain:
	}
}

func (w *writer) span(span doc.Span) {
	text := html.EscapeString(span.Text)
	switch span.Kind {
	case doc.KindProse:
		w.WriteString(text)
	case doc.KindCode:
		w.WriteString(code(text))
	case doc.KindQuote:
		// bdi keeps right-to-left words from reordering the text around them.
		w.WriteString("“<bdi>" + text + "</bdi>”")
	case doc.KindPlace:
		fmt.Fprintf(w, `<a class="place" href="#e%d">%s</a>`, w.anchorOf(*span.Excerpt), text)
	}
}

// code keeps a name on one line if it can, and otherwise breaks it between its words.
func code(escaped string) string {
	const fitsAColumn = 18
	if len(escaped) <= fitsAColumn || strings.Contains(escaped, " ") {
		return "<code>" + escaped + "</code>"
	}
	return `<code class="name">` + strings.ReplaceAll(escaped, "_", "_<wbr>") + "</code>"
}
