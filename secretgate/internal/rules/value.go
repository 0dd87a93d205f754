package rules

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/secretgate/internal/shape"
)

const (
	// longestValue bounds a quoted value. It is enough for the largest tokens in use.
	longestValue = 8 << 10
	// longestWord bounds a bare value until it is found live, since many names can lie inside one.
	longestWord = 260
)

var (
	blanks     = shape.Only(" \t")
	whitespace = shape.Only(" \t\r\n")
	quotes     = shape.Only("\"'`")
	bareEnd    = shape.Only(" \t\r\n\"'`\\")
	operators  = shape.Only(":=")
	itemEnd    = shape.Only(",;\r\n")
	lineEnds   = shape.Only("\r\n")
	newline    = shape.Only("\n")
	queryMarks = shape.Only("?&")
	joints     = shape.Only("&;,<")

	blockForm = lexicon.Pattern(`^[|>+\d-]+\s*(\n[ \t]+)\S`)
	// nextFieldForm accepts "&user=", ";User Id=", the "&amp;" of an escaped query, and a tag.
	nextFieldForm = lexicon.Pattern(`^([&;,]([\w.-]{2,}=|amp;)|;[\w.-]+ [a-zA-Z]*=|</|<br)`)
)

// value is a stretch of the text that may be a secret.
type value struct {
	start, end int
	text       string
	quoted     bool
	goesOn     bool // past longestWord
}

// cut is the value between two offsets of text.
func cut(text string, start, end int) value {
	return value{start: start, end: end, text: text[start:end]}
}

// isString tells quotes from the backticks of documentation. The value was read at start.
func (s *scanner) isString(v value, start int) bool { return v.quoted && s.text[start] != '`' }

// afterField is the offset after the ":" or "=" that follows a field's name.
func (s *scanner) afterField(nameEnd int) (int, bool) {
	text := s.ahead(nameEnd)
	at := blanks.Skip(text, quotes.Skip(text, nameEnd))
	return at + 1, operators.At(text, at)
}

// nesting is 1 for a bracket that opens, and -1 for one that closes.
var nesting = [256]int{'{': 1, '[': 1, '}': -1, ']': -1}

// valueAt reads the quoted string, YAML block or bare word that starts at an offset.
func (s *scanner) valueAt(at int) value {
	text := s.farAhead(at)
	switch {
	case at >= len(text):
		return cut(s.text, len(s.text), len(s.text))
	case quotes[text[at]]:
		return quotedValue(text, at)
	case text[at] == '|' || text[at] == '>':
		if margin, ok := s.match(blockForm, at); ok {
			return blockValue(text, margin)
		}
	}
	return bareValue(text, at)
}

// quotedValue stops at the end of the line if the quote is never closed, and at
// the end of a JSON string that the quote stood in.
func quotedValue(text string, at int) value {
	quote, start := text[at], at+1
	if triple := strings.Repeat(text[at:start], 3); strings.HasPrefix(text[at:], triple) {
		start = whitespace.Skip(text, at+len(triple))
	}
	for i := start; i < len(text) && !lineEnds[text[i]]; i++ {
		switch c := text[i]; {
		case c == quote:
			return value{start: start, end: i, text: text[start:i], quoted: true}
		case c == '\\' && quote == '"' && !lineEnds.At(text, i+1):
			i++
		case closesString(text, i):
			return bareValue(text, start)
		}
	}
	return bareValue(text, start)
}

// WithinString ends a span where the JSON string around it ends. Once escapes are
// decoded, a value can seem to run on past that quote. A key may fill several strings.
func WithinString(text string, span Span) Span {
	for i := span.Start; i < span.End && span.Kind != kindPrivateKey; i++ {
		switch {
		case text[i] == '\\':
			i++
		case closesString(text, i):
			span.End = i
		}
	}
	return span
}

func closesString(text string, at int) bool {
	return text[at] == '"' && (at+1 == len(text) || strings.IndexByte(",:}]\r\n", text[at+1]) >= 0)
}

// blockValue reads the lines of a YAML block scalar, whose first starts after the margin.
func blockValue(text string, margin value) value {
	end := lineEnd(text, margin.end)
	for strings.HasPrefix(text[end:], margin.text) {
		end = lineEnd(text, end+len(margin.text))
	}
	block := cut(text, margin.end, max(margin.end, whitespace.SkipBack(text, end)))
	block.quoted = true
	return block
}

func bareValue(text string, start int) value {
	limit := min(len(text), start+longestWord)
	end := bareValueEnd(text[:limit], start)
	return value{start: start, end: end, text: text[start:end], goesOn: limit < len(text) && bareEnd.Seek(text[:limit], end) == limit && limit-end < 8}
}

// bareValueEnd ends a word at white space, or where the next field or tag begins.
func bareValueEnd(text string, start int) int {
	end := start
	for ; end < len(text) && !bareEnd[text[end]]; end++ {
		isSymbol := text[end] >= 0xE2 && end > start && !strings.HasPrefix(text[end:], "…")
		startsField := joints[text[end]] && nextFieldForm().MatchString(text[end:min(len(text), end+longestName)])
		if isSymbol || startsField {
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

func lineEnd(text string, at int) int { return newline.Seek(text, at) }

// endsField reports whether nothing but a comment or another field follows an offset on its line.
func (s *scanner) endsField(at int) bool {
	at = blanks.Skip(s.ahead(at), at)
	return at == len(s.text) || strings.IndexByte("\r\n#,;}", s.text[at]) >= 0
}
