package rules

import (
	"strings"

	"github.com/mcpvet/mcpvet/secretgate/internal/shape"
)

// neighbour finds the value of an entry that the name only labels, as in
// {"name": "API_KEY", "value": "…"} or "apiKey": {"default": "…"}.
func (s *scanner) neighbour(n name) bool {
	if operator, ok := s.afterField(n.end); ok {
		inside := whitespace.Skip(s.ahead(operator), operator)
		if strings.HasPrefix(s.text[inside:], "{") {
			return s.valueFields(n, inside+1, s.entryEnd(inside+1, 0))
		}
		isIndented := strings.Contains(s.text[operator:inside], "\n") && s.columnOf(inside) > s.columnOf(n.start)
		return isIndented && s.valueFields(n, inside, s.entryEnd(inside, s.columnOf(inside)))
	}
	before := strings.TrimRight(s.behind(n.start), " \t\"'")
	if !operators.At(before, len(before)-1) {
		return false
	}
	field := strings.TrimRight(before[:len(before)-1], " \"'")
	start := nameChars.SkipBack(field, len(field))
	return vocabulary().Fields.Label.Has(strings.ToLower(field[start:])) && s.siblings(n, n.start-s.columnOf(n.start)+start)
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
	return closing(text, at, func(at int) bool { return strings.HasPrefix(text[at:], "/>") || breaksEntry(text, at, margin) })
}

// closing is the first bracket that closes one opened before at, or else the first offset that isEnd accepts.
func closing(text string, at int, isEnd func(at int) bool) int {
	for depth := 0; at < len(text); at++ {
		if depth += nesting[text[at]]; depth < 0 || isEnd(at) {
			break
		}
	}
	return at
}

// entryStart mirrors [scanner.entryEnd]. The line with a list's dash is the entry's first.
func (s *scanner) entryStart(at, margin int) int {
	start := at
	for depth := 0; start > max(0, at-Reach); start-- {
		before := start - 1
		opensTag := s.text[before] == '<' && margin == 0 && !strings.Contains(s.text[start:at], ">")
		if depth += nesting[s.text[before]]; depth > 0 || opensTag || breaksEntry(s.text[:at], before, margin) {
			break
		}
	}
	return start
}

// breaksEntry accepts a line break before a blank line, a table's heading or a line indented by less than margin.
func breaksEntry(text string, at, margin int) bool {
	if text[at] != '\n' {
		return false
	}
	next := blanks.Skip(text, at+1)
	return next-at-1 < margin || whitespace.At(text, next) || strings.HasPrefix(text[at+1:], "[")
}

// valueFields judges each field of an entry that gives a value.
func (s *scanner) valueFields(n name, from, to int) (found bool) {
	isCollection := n.class == key && strings.HasSuffix(n.text, "s") // "apiKeys": {"north": "…"}
	for start, end := range nameChars.Runs(s.text[from:to], 3) {
		field := strings.ToLower(s.text[from+start : from+end])
		isValue := vocabulary().Fields.Value.Has(field)
		if !isValue && !isCollection {
			continue
		}
		operator, ok := s.afterField(from + end)
		if !ok {
			continue
		}
		v := s.valueAt(listGap.Skip(s.ahead(operator), operator))
		if !isValue {
			isSecret := !vocabulary().After.Harmless.HasAny(shape.Words(s.text[from+start:from+end])) && weakKey.holds(v.text, true)
			found = s.reportIf(isSecret, v, kindKey) || found
			continue
		}
		found = s.judge(n, v, !strings.HasPrefix(field, "example") && (v.quoted || s.endsField(v.end))) || found
	}
	return found
}
