package outline

import (
	"strings"

	"github.com/mcpvet/mcpvet/inventory/internal/span"
)

// addParagraph adds running text, and the table that may follow it without a blank line.
// goldmark's table extension drops a table whose rows are uneven, as typed ones often are.
func (b *builder) addParagraph(lines []span.Span) {
	header := 0
	for header < len(lines) && !startsTable(lines[header:]) {
		header++
	}
	b.addText(Paragraph, b.extent(lines[:header]))
	for i, line := range lines[header:] {
		if line = line.Trim(""); isRule(line.Text) {
			continue
		}
		b.add(Block{Kind: Row, Span: line, Parts: cells(line), IsHeader: i == 0})
		for _, comment, rest := cutComment(line); !comment.IsEmpty(); _, comment, rest = cutComment(rest) {
			b.add(Block{Kind: Comment, Span: comment})
		}
	}
}

// startsTable recognises Markdown's header and rule, and Jira's ||header||.
func startsTable(lines []span.Span) bool {
	isRuledOff := len(lines) > 1 && strings.Contains(lines[0].Text, "|") && isRule(lines[1].Text)
	return isRuledOff || strings.HasPrefix(lines[0].Text, "||")
}

func isRule(line string) bool {
	return strings.Trim(line, "|-: \t\n") == "" && strings.Contains(line, "-")
}

func cells(row span.Span) []span.Span {
	bar := "|"
	if strings.HasPrefix(row.Text, "||") && strings.HasSuffix(row.Text, "||") {
		bar = "||"
	}
	row = row.Skip(bar)
	var found []span.Span
	start := 0
	for at := 0; at < len(row.Text); at++ {
		if row.Text[at] == '\\' {
			at++
		} else if at >= start && strings.HasPrefix(row.Text[at:], bar) {
			found, start = append(found, row.Slice(start, at).Trim("")), at+len(bar)
		}
	}
	if start < len(row.Text) {
		found = append(found, row.From(start).Trim(""))
	}
	return found
}
