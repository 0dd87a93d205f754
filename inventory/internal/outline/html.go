package outline

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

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

// isComponent is true of a line that only opens an MDX component, whose content is Markdown.
func isComponent(line string) bool {
	return len(line) > 2 && line[0] == '<' && line[1] >= 'A' && line[1] <= 'Z' && line[2] >= 'a' && strings.Index(line, ">") == len(line)-1
}

// tag is a start tag, or an end tag if its name starts with a slash.
type tag struct {
	span.Span
	name string
}

func tagsIn(text span.Span) (tags []tag) {
	tokens := html.NewTokenizer(strings.NewReader(text.Text))
	for at, kind := 0, tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		written := text.Slice(at, at+len(tokens.Raw()))
		at += len(written.Text)
		switch name, _ := tokens.TagName(); kind {
		case html.StartTagToken, html.SelfClosingTagToken:
			tokens.NextIsNotRawText() // a placeholder such as <title> must not swallow what follows
			tags = append(tags, tag{written, string(name)})
		case html.EndTagToken:
			tags = append(tags, tag{written, "/" + string(name)})
		}
	}
	return tags
}

// element is what tags[0] opens in text, and how many tags that holds. It runs to its
// end tag or, without one, to the first of the tags that imply its end.
func element(text span.Span, tags []tag, impliedBy ...string) (whole, inner span.Span, count int) {
	open := tags[0]
	upTo := func(end int) span.Span { return text.Slice(open.At-text.At, end-text.At) }
	for i, t := range tags[1:] {
		if t.name == "/"+open.name {
			return upTo(t.End()), upTo(t.At).From(len(open.Text)), i + 2
		}
		if slices.Contains(impliedBy, t.name) {
			return upTo(t.At), upTo(t.At).From(len(open.Text)), i + 1
		}
	}
	return upTo(text.End()), upTo(text.End()).From(len(open.Text)), len(tags)
}

// addHTML adds HTML, with the headings, summaries and table rows in it as blocks of those kinds.
func (b *builder) addHTML(rest span.Span) {
	for tags := tagsIn(rest); len(tags) > 0; {
		name, count := tags[0].name, 1
		switch level := headingLevel(name); {
		case name == "/details":
			b.closeDetails()
		case name == "table":
			b.inTable = false
		case name == "tr" || level > 0:
			var whole, inner span.Span
			whole, inner, count = element(rest, tags, "tr", "/table")
			b.add(Block{Kind: HTML, Span: rest.Slice(0, whole.At-rest.At).Trim("")})
			if rest = rest.From(whole.End() - rest.At); level > 0 {
				b.addHeading(Block{Span: whole, Parts: []span.Span{withoutOuterTags(inner, tags[1:count])}}, level)
			} else {
				b.add(Block{Kind: Row, Span: whole, Parts: htmlCells(inner, tags[1:count]), IsHeader: !b.inTable})
				b.inTable = true
			}
		}
		tags = tags[count:]
	}
	b.add(Block{Kind: HTML, Span: rest.Trim("")})
}

func headingLevel(tag string) int {
	if tag == "summary" {
		return SummaryLevel
	}
	return slices.Index([]string{"h1", "h2", "h3", "h4", "h5", "h6"}, tag) + 1
}

func htmlCells(row span.Span, tags []tag) (found []span.Span) {
	for i, t := range tags {
		if t.name == "td" || t.name == "th" {
			_, inner, _ := element(row, tags[i:], "td", "th")
			found = append(found, inner.Trim(""))
		}
	}
	return found
}

// withoutOuterTags strips pictures and emphasis from the ends of a title, but keeps its <code>.
func withoutOuterTags(title span.Span, tags []tag) span.Span {
	title = title.Trim("")
	for _, t := range tags {
		if t.At == title.At && !title.IsEmpty() && t.name != "code" {
			title = title.From(len(t.Text)).Trim("")
		}
	}
	for _, t := range slices.Backward(tags) {
		if t.End() == title.End() && t.At >= title.At && t.name != "/code" {
			title = title.Slice(0, t.At-title.At).Trim("")
		}
	}
	return title
}
