package tui

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/secretgate/source"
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

// sources holds the lines of each supplied file, by its name.
type sources map[string][]string

func newSources(bundle source.Bundle) sources {
	lines := sources{}
	for _, file := range bundle.Files {
		lines[file.Name()] = strings.Split(file.String(), "\n")
	}
	return lines
}

// excerpt is part of a source line, and the quotes that lie in it.
type excerpt struct {
	place, text string
	quotes      []string
}

// excerpts shows each quote in its line. Quotes that lie close together share an excerpt.
func (s sources) excerpts(evidence []inventory.Citation) []excerpt {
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

func (s sources) inContext(c inventory.Citation) string {
	lines := s[c.File]
	if c.Line < 1 || c.Line > len(lines) || len(lines[c.Line-1]) > longestContext {
		return c.Quote
	}
	before, after, found := strings.Cut(strings.TrimSpace(lines[c.Line-1]), c.Quote)
	if !found {
		return c.Quote // the file spells it with escapes
	}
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
	for _, e := range a.session.sources.excerpts(evidence[:min(len(evidence), mostCited)]) {
		line := draw.Faint.Of(e.text)
		text := line.String()
		var marks []draw.Range
		for _, quote := range e.quotes {
			quote = draw.Plain.Of(quote).String()
			at := max(strings.Index(text, quote), 0)
			line = line.Restyle(draw.Range{Start: at, End: at + len(quote)}, draw.Plain)
			for _, word := range draw.FindWords(quote, words) {
				marks = append(marks, draw.Range{Start: at + word.Start, End: at + word.End})
			}
		}
		line = a.theme.Mark(line, marks)
		if where := draw.Literal.Of(e.place + " "); where.Width() <= p.width/4 {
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
