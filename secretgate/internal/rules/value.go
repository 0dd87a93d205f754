package rules

import (
	"strings"

	"github.com/mcpvet/mcpvet/secretgate/internal/shape"
)

// longestValue bounds an assigned value. It is enough for the largest tokens in use.
const longestValue = 8 << 10

var (
	blanks     = shape.Only(" \t")
	whitespace = shape.Only(" \t\r\n")
	quotes     = shape.Only("\"'`")
	bareEnd    = shape.Only(" \t\r\n\"'`\\")
	blockStyle = shape.Only("|>+-0123456789")
	itemEnd    = shape.Only(",;\r\n")
)

// value is a stretch of the text that may be a secret.
type value struct {
	start, end int
	quoted     bool
}

func (s *scanner) textOf(v value) string { return s.text[v.start:v.end] }

// valueAt reads the quoted string, YAML block or bare word that starts at an offset.
func (s *scanner) valueAt(at int) value {
	text := s.text[:min(len(s.text), at+longestValue)]
	switch {
	case at >= len(text):
		return value{start: len(s.text), end: len(s.text)}
	case quotes[text[at]]:
		return quotedValue(text, at)
	case text[at] == '|' || text[at] == '>':
		if block, ok := s.blockValue(text, at); ok {
			return block
		}
	}
	return value{start: at, end: bareValueEnd(text, at)}
}

// quotedValue stops at the end of the line if the quote is never closed, and at
// the end of a JSON string that the quote stood in.
func quotedValue(text string, at int) value {
	quote, start := text[at], at+1
	if triple := strings.Repeat(text[at:start], 3); strings.HasPrefix(text[at:], triple) {
		start = whitespace.Skip(text, at+len(triple))
	}
	for i := start; i < len(text); i++ {
		switch c := text[i]; {
		case c == quote:
			return value{start, i, true}
		case c == '\\' && quote == '"' && i+1 < len(text) && text[i+1] != '\n' && text[i+1] != '\r':
			i++
		case c == '\n' || c == '\r' || c == '"' && (i+1 == len(text) || strings.IndexByte(",}]\r\n", text[i+1]) >= 0):
			return value{start: start, end: bareValueEnd(text, start)}
		}
	}
	return value{start: start, end: bareValueEnd(text, start)}
}

// blockValue reads the lines of a YAML block scalar.
func (s *scanner) blockValue(text string, at int) (value, bool) {
	header := blanks.Skip(text, blockStyle.Skip(text, at))
	start := whitespace.Skip(text, header)
	margin := text[header:start]
	newline := strings.LastIndexByte(margin, '\n')
	if newline < 0 || newline == len(margin)-1 {
		return value{}, false
	}
	margin = margin[newline:]
	for end := start; ; end += len(margin) {
		end = lineEnd(text, end)
		if !strings.HasPrefix(text[end:], margin) {
			return value{start, start + len(strings.TrimRight(text[start:end], " \t\r")), true}, true
		}
	}
}

// bareValueEnd ends a word at white space, or where the next field or tag begins.
func bareValueEnd(text string, start int) int {
	end := start
	for ; end < len(text) && !bareEnd[text[end]]; end++ {
		c := text[end]
		startsField := (c == '&' || c == ';' || c == ',') && isFieldAt(text, end+1)
		if startsField || c >= 0xE2 && !strings.HasPrefix(text[end:], "…") && end > start || strings.HasPrefix(text[end:], "</") || strings.HasPrefix(text[end:], "<br") {
			break
		}
	}
	word := text[start:end]
	if strings.HasSuffix(word, "...") {
		return end
	}
	return start + len(strings.TrimRight(word, closers(word)))
}

// closers is the punctuation after a word that belongs to the text around it.
func closers(word string) string {
	if strings.ContainsAny(word, "({[<") {
		return ".,;:"
	}
	if strings.HasSuffix(strings.TrimRight(word, ".,;:"), "**") && !strings.Contains(word, "***") {
		return ".,;:*"
	}
	return ".,;:)}]>|"
}

// isFieldAt accepts "user=", "User Id=" and the "amp;" of an escaped query.
func isFieldAt(text string, at int) bool {
	end := nameChars.Skip(text[:min(len(text), at+longestName)], at)
	if strings.HasPrefix(text[end:], " ") && text[at-1] == ';' {
		end = shape.Letters.Skip(text[:min(len(text), end+longestName)], end+1)
	}
	return end > at+1 && strings.HasPrefix(text[end:], "=") || strings.HasPrefix(text[at:], "amp;")
}

func lineEnd(text string, at int) int {
	if n := strings.IndexByte(text[at:], '\n'); n >= 0 {
		return at + n
	}
	return len(text)
}

// endsField reports whether nothing but a comment or another field follows an offset on its line.
func (s *scanner) endsField(at int) bool {
	at = blanks.Skip(s.ahead(at), at)
	return at == len(s.text) || strings.IndexByte("\r\n#,;}", s.text[at]) >= 0
}

// judge reports the value if it is live under the name.
func (s *scanner) judge(n name, v value, certain bool) bool {
	if n.class == cookie {
		return s.cookies(v)
	}
	if after, ok := s.afterScheme(v); ok {
		return s.reportIf(key.holds(s.textOf(after), true) || shape.IsBasicCredential(s.textOf(after)), after, kindHeader)
	}
	text := s.textOf(v)
	if n.class == password && s.repeatsContext(n, text) {
		return false
	}
	if n.class == weakKey && isUUID(text) && s.isInQuery(n) && strings.EqualFold(n.text, "key") {
		n.class = key
	}
	// A list, a cell or a wrapped line is judged by its first item.
	if cut := strings.IndexAny(text, ",;&\r\n"); cut > 0 && !v.quoted && n.class.holds(text[:cut], certain) && !s.startsLine(n) {
		return s.reportIf(true, value{start: v.start, end: v.start + cut}, n.class.kind())
	}
	first := text[:itemEnd.Seek(text, 0)]
	return s.reportIf(n.class.holds(text, certain) || first != text && shape.IsToken(first, 14), v, n.class.kind())
}

func (s *scanner) reportIf(live bool, v value, kind string) bool {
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
	start := whitespace.Skip(text, end)
	return value{start: start, end: bareValueEnd(s.text[:min(len(s.text), start+longestValue)], start)}, true
}

// repeatsContext accepts a stock password that is the product's name, as in ACME_PASSWORD=acme.
func (s *scanner) repeatsContext(n name, text string) bool {
	return len(text) < len(n.text) && strings.Contains(strings.ToLower(n.text), strings.ToLower(text))
}

func (s *scanner) isInQuery(n name) bool {
	return n.start > 0 && (s.text[n.start-1] == '?' || s.text[n.start-1] == '&')
}

// startsLine reports whether a name is the first thing on its line, as in a settings file.
func (s *scanner) startsLine(n name) bool {
	before := strings.TrimLeft(s.behind(n.start), " \t-#")
	return before == "" || before == "export " || before == "set " || before == "ENV "
}

// cookies reports each random value in "a=1; b=2".
func (s *scanner) cookies(v value) (found bool) {
	text := s.text[:min(len(s.text), v.start+longestValue)]
	for at := v.start; at < len(text); {
		end := cookieChars.Skip(text, at)
		start := at + strings.IndexByte(strings.TrimRight(text[at:end], "="), '=') + 1
		found = s.reportIf(shape.IsToken(text[start:end], 10), value{start: start, end: end}, kindCookie) || found
		if end == at || !strings.HasPrefix(text[end:], ";") {
			break
		}
		at = blanks.Skip(text, end+1)
		s.nameTo = max(s.nameTo, end)
	}
	return found
}

var cookieChars = shape.Alnum("_-.+/=~:|%@!*$#")
