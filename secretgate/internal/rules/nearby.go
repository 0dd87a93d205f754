package rules

import (
	"strings"
)

// neighbour finds the value of an entry that the name only labels, as in
// {"name": "API_KEY", "value": "…"} or "apiKey": {"default": "…"}.
func (s *scanner) neighbour(n name) bool {
	text := s.ahead(n.end)
	after := blanks.Skip(text, nameClosers.Skip(text, n.end))
	if strings.HasPrefix(text[after:], ":") || strings.HasPrefix(text[after:], "=") {
		inside := whitespace.Skip(text, after+1)
		switch {
		case strings.HasPrefix(text[inside:], "{"):
			return s.valueFields(n, inside+1, s.entryEnd(inside+1, 0))
		case strings.Contains(text[after:inside], "\n") && s.columnOf(inside) > s.columnOf(n.start):
			return s.valueFields(n, inside, s.entryEnd(inside, s.columnOf(inside)))
		}
		return false
	}
	before := strings.TrimRight(s.behind(n.start), " \t\"'")
	field, isLabel := strings.CutSuffix(before, ":")
	if !isLabel {
		field, isLabel = strings.CutSuffix(before, "=")
	}
	field = strings.TrimRight(field, " \"'")
	fieldStart := nameChars.SkipBack(field, len(field))
	if !isLabel || !vocabulary().LabelFields.Has(strings.ToLower(field[fieldStart:])) {
		return false
	}
	return s.siblings(n, n.start-len(s.behind(n.start))+fieldStart)
}

// markedSecret finds the value of an entry that says "isSecret": true, whatever its name.
func (s *scanner) markedSecret(n name) {
	if strings.HasPrefix(strings.TrimLeft(s.ahead(n.end)[n.end:], "\"': ="), "true") {
		n.class = key
		s.siblings(n, n.start)
	}
}

// siblings looks through the entry that has a field at an offset.
func (s *scanner) siblings(n name, field int) bool {
	margin := s.columnOf(field)
	if quotes.At(s.text, field-1) || strings.Trim(s.behind(field), " \t-") != "" {
		margin = 0 // brackets bound the entry, not indentation
	}
	return s.valueFields(n, s.entryStart(field, margin), s.entryEnd(n.end, margin))
}

func (s *scanner) columnOf(at int) int { return len(s.behind(at)) }

// entryEnd is the first closing bracket, blank line or line indented by less than margin.
func (s *scanner) entryEnd(at, margin int) int {
	text := s.ahead(at)
	depth := 0
	for i := at; i < len(text); i++ {
		switch text[i] {
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth < 0 {
				return i
			}
		case '/':
			if strings.HasPrefix(text[i:], "/>") {
				return i
			}
		case '\n':
			if next := blanks.Skip(text, i+1); next-i-1 < margin || whitespace.At(text, next) || strings.HasPrefix(text[i+1:], "[") {
				return i
			}
		}
	}
	return len(text)
}

// entryStart mirrors [scanner.entryEnd]. The line with a list's dash is the entry's first.
func (s *scanner) entryStart(at, margin int) int {
	depth := 0
	for i := at - 1; i >= max(0, at-Reach); i-- {
		switch s.text[i] {
		case '}', ']':
			depth++
		case '{', '[':
			if depth--; depth < 0 {
				return i + 1
			}
		case '<':
			if margin == 0 && !strings.Contains(s.text[i:at], ">") {
				return i
			}
		case '\n':
			if next := blanks.Skip(s.text[:at], i+1); next-i-1 < margin || whitespace.At(s.text[:at], next) || s.text[i+1] == '[' {
				return i + 1
			}
		}
	}
	return max(0, at-Reach)
}

// valueFields judges each field of an entry that gives a value.
func (s *scanner) valueFields(n name, from, to int) (found bool) {
	for start, end := range nameChars.Runs(s.text[from:to], 3) {
		field := strings.ToLower(s.text[from+start : from+end])
		if !vocabulary().ValueFields.Has(field) {
			continue
		}
		text := s.ahead(from + end)
		operator := blanks.Skip(text, quotes.Skip(text, from+end))
		if operator == len(text) || text[operator] != ':' && text[operator] != '=' {
			continue
		}
		v := s.valueAt(listGap.Skip(text, operator+1))
		found = s.judge(n, v, !strings.HasPrefix(field, "example") && (v.quoted || s.endsField(v.end))) || found
	}
	return found
}

// column judges the cells under a name that heads a column of a table.
func (s *scanner) column(n name) {
	before, text := s.behind(n.start), s.ahead(n.end)
	after := text[n.end:lineEnd(text, n.end)]
	separator := strings.TrimLeft(after, " \"`*\r") + lastByte(strings.TrimRight(before, nameOrSpace))
	if n.start < s.tableTo || separator == "" || strings.IndexByte(",;|\t", separator[0]) < 0 || !isHeading(before+after, separator[:1]) {
		return
	}
	separator = separator[:1]
	index, width := strings.Count(before, separator), strings.Count(before+after, separator)
	at := n.end + len(after) + 1
	for at < len(s.text) {
		row := s.text[at:lineEnd(s.ahead(at), at)]
		if strings.Count(row, separator) != width {
			break
		}
		cells := strings.SplitAfter(row, separator)
		cell := strings.Trim(cells[index], " \r\"`"+separator)
		start := at + len(strings.Join(cells[:index], "")) + strings.Index(cells[index], cell)
		s.judge(n, value{start, start + len(cell), true}, false)
		at += len(row) + 1
	}
	// Further names in this heading have their own columns, but no row is a heading.
	if s.columns++; s.columns > mostColumns {
		s.tableTo, s.columns = at, 0
	}
}

const (
	nameOrSpace = " \"`*_-abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	mostColumns = 8
)

func lastByte(text string) string { return text[max(0, len(text)-1):] }

// isHeading accepts a line of short names.
func isHeading(line, separator string) bool {
	for cell := range strings.SplitSeq(line, separator) {
		if len(strings.Fields(cell)) > 3 || strings.Trim(cell, nameOrSpace+"\r") != "" {
			return false
		}
	}
	return true
}
