package tui

import (
	"strings"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/secretgate/source"
	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

const (
	// contextBytes is how much of its line shows on each side of a quote.
	contextBytes = 60
	// longestContext is the longest line in which a quote is looked for. In a
	// minified file the first match could belong to another tool.
	longestContext = 4000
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

// around returns what stands before and after a quote on its line.
func (s sources) around(c inventory.Citation) (before, after string) {
	lines := s[c.File]
	if c.Line < 1 || c.Line > len(lines) || len(lines[c.Line-1]) > longestContext {
		return "", ""
	}
	before, after, found := strings.Cut(strings.TrimSpace(lines[c.Line-1]), c.Quote)
	if !found {
		return "", "" // the file spells it with escapes
	}
	if len(before) > contextBytes {
		before = "…" + strings.ToValidUTF8(before[len(before)-contextBytes:], "")
	}
	if len(after) > contextBytes {
		after = start(after, contextBytes) + "…"
	}
	return before, after
}

// cite shows each quote in its source line, with the deciding words marked.
func (a *app) cite(p *page, evidence []inventory.Citation, words []string) {
	for _, c := range evidence {
		before, after := a.session.sources.around(c)
		quote := draw.Plain.Of(c.Quote)
		quote = a.theme.Mark(quote, draw.FindWords(quote.String(), words))
		where := draw.Literal.Of(place(c.File, c.Line) + " ")
		line := draw.Join(draw.Faint.Of(before), quote, draw.Faint.Of(after))
		if where.Width() <= p.width/4 {
			p.hang(where, line)
			continue
		}
		p.add(where)
		p.hang(draw.Frame.Of("│ "), line)
	}
}
