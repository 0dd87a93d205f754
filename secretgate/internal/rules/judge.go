package rules

import (
	"strings"

	"github.com/mcpvet/mcpvet/secretgate/internal/shape"
)

// judge reports the value if it is live under the name.
func (s *scanner) judge(n name, v value, certain bool) bool {
	if n.class == cookie {
		return s.cookies(v)
	}
	v = s.unwrapped(v)
	if after, ok := s.afterScheme(v); ok {
		return s.reportIf(key.holds(after.text, true) || shape.IsBasicCredential(after.text), after, kindHeader)
	}
	if n.class == password && n.repeatedBy(v.text) {
		return false
	}
	if strings.HasSuffix(n.text, "pass") && shape.Letters.All(v.text) { // more often a stage or a result
		certain = false
	}
	isKeyArgument := n.text == "--key" || strings.EqualFold(n.text, "key") && queryMarks.At(s.text, n.start-1)
	if n.class == weakKey && isKeyArgument && isUUID(v.text) {
		n.class = key
	}
	// A list, a cell or a wrapped line is judged by its first item.
	if end := strings.IndexAny(v.text, ",;&\r\n"); end > 0 && !v.quoted && n.class.holds(v.text[:end], certain) && !s.startsLine(n) {
		return s.reportIf(true, cut(s.text, v.start, v.start+end), n.class.kind())
	}
	first := v.text[:itemEnd.Seek(v.text, 0)]
	return s.reportIf(n.class.holds(v.text, certain) || first != v.text && shape.IsToken(first, 14), v, n.class.kind())
}

func (s *scanner) reportIf(live bool, v value, kind string) bool {
	if live && v.goesOn && v.start >= s.wordTo {
		s.wordTo = bareValueEnd(s.text, v.start)
		v.end = s.wordTo
	}
	if live {
		s.report(v.start, v.end, kind)
	}
	return live
}

// afterScheme returns the credential of a value such as "Bearer …".
func (s *scanner) afterScheme(v value) (value, bool) {
	text := s.ahead(v.start)
	end := nameChars.Skip(text, v.start)
	if !whitespace.At(text, end) || !vocabulary().Schemes.Has(strings.ToLower(text[v.start:end])) {
		return value{}, false
	}
	return s.unwrapped(bareValue(s.text, whitespace.Skip(text, end))), true
}

// repeatedBy accepts a stock password that is the product's name, as in ACME_PASSWORD=acme.
func (n name) repeatedBy(text string) bool {
	product := strings.TrimRight(text, "0123456789")
	return len(text)-len(product) <= 2 && len(product) >= 3 && len(product) < len(n.text) &&
		strings.Contains(strings.ToLower(n.text), strings.ToLower(product))
}

// startsLine reports whether a name is the first thing on its line, as in a settings file.
func (s *scanner) startsLine(n name) bool {
	before := strings.TrimLeft(s.behind(n.start), " \t-#")
	return before == "" || before == "export " || before == "set " || before == "ENV "
}

// cookies reports each random value in "a=1; b=2".
func (s *scanner) cookies(v value) (found bool) {
	text := s.farAhead(v.start)
	for at := v.start; at < len(text); {
		end := cookieChars.Skip(text, at)
		start := at + strings.IndexByte(strings.TrimRight(text[at:end], "="), '=') + 1
		found = s.reportIf(shape.IsToken(text[start:end], 10), cut(text, start, end), kindCookie) || found
		if end-at > longestWord {
			s.nameTo = max(s.nameTo, end)
		}
		if end == at || !strings.HasPrefix(text[end:], ";") {
			break
		}
		at = blanks.Skip(text, end+1)
		s.nameTo = max(s.nameTo, end)
	}
	return found
}

var cookieChars = shape.Alnum("_-.+/=~:|%@!*$#")
