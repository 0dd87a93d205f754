package outline

import (
	"strings"

	"github.com/mcpvet/mcpvet/inventory/internal/span"
)

// addText adds a paragraph or HTML, with each comment in it as a block of its own.
func (b *builder) addText(kind Kind, rest span.Span) {
	for !rest.IsEmpty() {
		var shown, comment span.Span
		shown, comment, rest = cutComment(rest)
		if kind == HTML {
			b.addHTML(shown)
		} else {
			b.add(Block{Kind: kind, Span: shown.Trim("")})
			if strings.HasSuffix(shown.Text, "</details>") {
				b.closeDetails()
			}
		}
		b.add(Block{Kind: Comment, Span: comment})
	}
}

// cutComment splits text around its first HTML comment outside a code span.
func cutComment(text span.Span) (before, comment, after span.Span) {
	for at := 0; ; at += len("<!--") {
		next := strings.Index(text.Text[at:], "<!--")
		if next < 0 {
			return text, span.Span{}, span.Span{}
		}
		if at += next; at > 0 && text.Text[at-1] == '`' {
			continue
		}
		_, after, _ = text.From(at).Cut("-->")
		return text.Slice(0, at), text.Slice(at, after.At-text.At), after
	}
}

// addHTML adds HTML, with the headings, summaries and table rows in it as blocks of those kinds.
func (b *builder) addHTML(html span.Span) {
	start := 0
	flush := func(end int) { b.add(Block{Kind: HTML, Span: html.Slice(start, end).Trim("")}) }
	for at := 0; at < len(html.Text); at++ {
		name := tagAt(html.Text[at:])
		level := headingLevel(name)
		switch {
		case name == "/details":
			b.closeDetails()
		case name == "table":
			b.inTable = false
		case name == "tr" || level > 0:
			flush(at)
			whole, inner := element(html.From(at), name)
			if level > 0 {
				b.addHeading(Block{Span: whole, Parts: []span.Span{withoutOuterTags(inner)}}, level)
			} else {
				b.add(Block{Kind: Row, Span: whole, Parts: htmlCells(inner), IsHeader: !b.inTable})
				b.inTable = true
			}
			start = at + len(whole.Text)
			at = start - 1
		}
	}
	flush(len(html.Text))
}

// tagAt is the name of the short tag that text starts with, or "".
func tagAt(text string) string {
	if text[0] != '<' {
		return ""
	}
	return text[1:max(1, strings.IndexAny(text[:min(len(text), 10)], " \n>"))]
}

func headingLevel(tag string) int {
	if tag == "summary" {
		return SummaryLevel
	}
	if len(tag) == 2 && tag[0] == 'h' && '1' <= tag[1] && tag[1] <= '6' {
		return int(tag[1] - '0')
	}
	return 0
}

// element is the element that html starts with; one that is not closed runs to the end.
func element(html span.Span, name string) (whole, inner span.Span) {
	opened, after, _ := html.Cut("</" + name + ">")
	_, inner, _ = opened.Cut(">")
	return html.Slice(0, after.At-html.At), inner
}

func htmlCells(row span.Span) []span.Span {
	var found []span.Span
	for at := 0; at < len(row.Text); at++ {
		if name := tagAt(row.Text[at:]); name == "td" || name == "th" {
			whole, inner := element(row.From(at), name)
			found, at = append(found, inner.Trim("")), at+len(whole.Text)-1
		}
	}
	return found
}

// withoutOuterTags strips pictures and emphasis from the ends of a title, but keeps its <code>.
func withoutOuterTags(title span.Span) span.Span {
	title = title.Trim("")
	for strings.HasPrefix(title.Text, "<") && !strings.HasPrefix(title.Text, "<code>") {
		_, after, _ := title.Cut(">")
		title = after.TrimLeft("")
	}
	for strings.HasSuffix(title.Text, ">") && !strings.HasSuffix(title.Text, "</code>") && strings.Contains(title.Text, "<") {
		title = title.Slice(0, strings.LastIndexByte(title.Text, '<')).Trim("")
	}
	return title
}
