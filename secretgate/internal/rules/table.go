package rules

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/words"
)

// nextCell finds a value later in the row of a table, or in the next argument of a call.
func (s *scanner) nextCell(n name, at int) bool {
	text := s.ahead(at)
	text = text[:lineEnd(text, at)]
	if text[at] != '\t' {
		at = blanks.Skip(text, at)
	}
	separator, first := text[at], at
	cells := 1
	isVariable := n.text == strings.ToUpper(n.text)
	headsRow := n.class >= key && strings.Trim(s.behind(n.start), " |`*") == ""
	switch {
	case separator == '|' && (isVariable || headsRow):
		cells = 4
	case !isVariable && n.class == password && quotes.At(text, n.end):
		n.class = key // in a list of names, "address2" after "password" is the next name
	}
	for ; cells > 0 && at < len(text); cells-- {
		end := len(text)
		if next := strings.IndexByte(text[at+1:], separator); next >= 0 {
			end = at + 1 + next
		}
		start := blanks.Skip(text, at+1)
		v := s.valueAt(start)
		if !v.quoted && end < len(text) {
			v = bareValue(s.text[:max(start, end)], start)
		}
		isField := strings.HasPrefix(strings.TrimLeft(s.ahead(v.end)[v.end:], "\"' "), ":")
		isChecksum := !isVariable && separator == '|' && at > first && len(v.text) == 64 && digestForm().MatchString(v.text) // in a list of files
		if start < end && !isField && !isChecksum && s.fillsCell(v, end) && s.judge(n, v, false) {
			return true
		}
		at = end
	}
	return false
}

func (s *scanner) fillsCell(v value, end int) bool {
	_, isHeader := s.afterScheme(v)
	return isHeader || v.end >= end || v.quoted || strings.Trim(s.text[v.end:end], " \r\"')];") == ""
}

// column judges the cells under a name that heads a column of a table.
func (s *scanner) column(n name) {
	before, text := s.behind(n.start), s.ahead(n.end)
	after := text[n.end:lineEnd(text, n.end)]
	separator := strings.TrimLeft(after, " \"`*\r") + tail(strings.TrimRight(before, nameOrSpace), 1)
	if n.start < s.tableTo || !words.HasAnyPrefix(separator, ",", ";", "|", "\t") || !isHeading(before+after, separator[:1]) {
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
		s.judge(n, value{start: start, end: start + len(cell), text: cell, quoted: true}, false)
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

// isHeading accepts a line of short names.
func isHeading(line, separator string) bool {
	for cell := range strings.SplitSeq(line, separator) {
		if len(strings.Fields(cell)) > 3 || strings.Trim(cell, nameOrSpace+"\r") != "" {
			return false
		}
	}
	return true
}
