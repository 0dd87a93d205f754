package tui

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

const (
	// contextBytes is how much of its line shows on each side of a quote.
	contextBytes = 48
	// longestContext is the longest line in which a quote is looked for. In a
	// minified file the first match could belong to another tool.
	longestContext = 8000
	mostCited      = 30
)

// documentOf is the place of a citation's file among the documents, or -1.
func (s *session) documentOf(c inventory.Citation) int {
	return slices.IndexFunc(s.documents, func(d *document) bool { return d.name == c.File })
}

// padding lines up the cells of a table.
var padding = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\s{2,}`) })

// excerpt is part of a source line, and the quotes that lie in it.
type excerpt struct {
	place, text string
	quotes      []string
}

// excerpts shows each quote in its line. Quotes that lie close together share an excerpt.
func (s *session) excerpts(evidence []inventory.Citation) []excerpt {
	var list []excerpt
	for _, c := range evidence {
		where := place(c.File, c.Line)
		if i := slices.IndexFunc(list, func(e excerpt) bool { return e.place == where && strings.Contains(e.text, c.Quote) }); i >= 0 {
			list[i].quotes = append(list[i].quotes, c.Quote)
		} else {
			list = append(list, excerpt{where, s.inContext(c), []string{c.Quote}})
		}
	}
	return list
}

func (s *session) inContext(c inventory.Citation) string {
	var lines []string
	if file := s.documentOf(c); file >= 0 {
		lines = s.documents[file].lines
	}
	if c.Line < 1 || c.Line > len(lines) || len(lines[c.Line-1]) > longestContext {
		return c.Quote
	}
	before, after, found := strings.Cut(strings.TrimSpace(lines[c.Line-1]), c.Quote)
	if !found {
		return c.Quote // the file spells it with escapes
	}
	before, after = padding().ReplaceAllString(before, " "), padding().ReplaceAllString(after, " ")
	// In packed JSON, the neighbouring members are noise.
	through := before + prefix(c.Quote, 1)
	before = before[max(strings.LastIndex(through, `,"`), strings.LastIndex(through, `{"`))+1:]
	if member, _, packed := strings.Cut(after, `,"`); packed {
		after = strings.TrimRight(member, "}")
	}
	if len(before) > contextBytes {
		before = "…" + strings.ToValidUTF8(before[len(before)-contextBytes:], "")
	}
	if len(after) > contextBytes {
		after = prefix(after, contextBytes) + "…"
	}
	return before + c.Quote + after
}

// cite shows the evidence in its source lines, with the deciding words marked.
func (a *app) cite(p *page, evidence []inventory.Citation, words []string) {
	for _, e := range a.session.excerpts(lists.First(evidence, mostCited)) {
		line := draw.Faint.Of(e.text)
		text := line.String()
		var marks []draw.Range
		for _, quote := range e.quotes {
			quote = draw.Plain.Of(quote).String()
			at := max(strings.Index(text, quote), 0)
			line = line.Restyle(draw.Range{Start: at, End: at + len(quote)}, draw.Plain)
			for _, word := range draw.FindWords(quote, words) {
				marks = append(marks, word.Shifted(at))
			}
		}
		line = a.theme.Mark(line, marks)
		if where := draw.Literal.Of(e.place + " "); where.Width() <= p.Width/4 {
			p.hang(where, line)
		} else {
			p.add(where)
			p.hang(draw.Plain.Of("  "), line)
		}
	}
	if more := len(evidence) - mostCited; more > 0 {
		p.add(draw.Faint.Of("and " + count(more, "more quote", "more quotes")))
	}
}
