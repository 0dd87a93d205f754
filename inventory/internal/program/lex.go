package program

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

type tokenKind uint8

const (
	symbol tokenKind = iota
	word
	number
	literal // one line of a string
	opener  // a bracket, "`" for a string of several parts, or Python's indent
	closer
)

type token struct {
	kind         tokenKind
	startsLine   bool
	line, offset int32
	end          int32 // for an opener, the index of its closer
	text         string
}

func (t *token) is(texts ...string) bool { return t.kind != literal && slices.Contains(texts, t.text) }

func (t *token) isString() bool { return t.kind == literal || t.is("`") }

const indent = "\t"

// lexer cuts JavaScript, TypeScript or Python into tokens whose brackets always pair up.
type lexer struct {
	file       *File
	src        string
	isPython   bool
	at         int
	line       int32
	startsLine bool
	tokens     []token
	open       []int // the openers that await a closer
	indents    []int
}

func (l *lexer) emit(kind tokenKind, offset int, text string) {
	if kind == opener {
		l.open = append(l.open, len(l.tokens))
	}
	l.tokens = append(l.tokens, token{kind: kind, startsLine: l.startsLine, line: l.line, offset: int32(offset), text: text})
	l.startsLine = false
}

// closeTo closes brackets until depth are left.
func (l *lexer) closeTo(depth int) {
	for ; len(l.open) > depth; l.open = l.open[:len(l.open)-1] {
		l.tokens[l.open[len(l.open)-1]].end = int32(len(l.tokens))
		l.emit(closer, l.at, "")
	}
}

// code reads to the end of the file or, inside a string, to the brace that ends the expression.
func (l *lexer) code(inString bool) {
	floor := len(l.open)
	defer l.closeTo(floor)
	for l.at < len(l.src) {
		if len(l.open) > maxNesting || len(l.tokens) > maxTokens {
			l.file.cut(l.at)
			l.at = len(l.src)
			return
		}
		start, rest := l.at, l.src[l.at:]
		switch c := rest[0]; {
		case c == '\n':
			l.newLine()
		case c <= ' ':
			l.at++
		case c == '\\':
			l.skipPast("\n")
		case l.isLineComment(rest, inString):
			l.at += lineLength(rest)
		case !l.isPython && strings.HasPrefix(rest, "/*"):
			l.skipPast("*/")
		case strings.HasPrefix(rest, "++"), strings.HasPrefix(rest, "--"):
			l.at += 2
		case isWordByte(c), c == '#': // as in a private field
			l.word()
		case c == '"' || c == '\'' || c == '`':
			l.quoted("")
		case c == '(' || c == '[' || c == '{':
			l.at++
			l.emit(opener, start, rest[:1])
		case c == ')' || c == ']' || c == '}':
			l.at++
			if inString && len(l.open) == floor {
				return
			}
			l.closeTo(max(len(l.open)-1, floor, len(l.indents)))
		case c == '/' && !l.isPython && l.expectsValue() && l.pattern():
		default:
			l.at += symbolLength(rest)
			l.emit(symbol, start, l.src[start:l.at])
		}
	}
}

func (l *lexer) isLineComment(rest string, inString bool) bool {
	if l.isPython {
		return rest[0] == '#' && !inString
	}
	return strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "#!")
}

func lineLength(s string) int {
	if end := strings.IndexByte(s, '\n'); end >= 0 {
		return end
	}
	return len(s)
}

func (l *lexer) skipPast(end string) {
	skipped, _, _ := strings.Cut(l.src[l.at+1:], end)
	next := min(l.at+1+len(skipped)+len(end), len(l.src))
	l.line += int32(strings.Count(l.src[l.at:next], "\n"))
	l.at = next
}

// newLine turns Python's line ends and indentation into semicolons and brackets.
func (l *lexer) newLine() {
	l.at++
	l.line++
	l.startsLine = true
	if !l.isPython || len(l.open) > len(l.indents) {
		return
	}
	rest := strings.TrimLeft(l.src[l.at:], " \t")
	width := len(l.src) - l.at - len(rest)
	if l.at += width; rest == "" || strings.IndexByte("\r\n#", rest[0]) >= 0 {
		return
	}
	for len(l.indents) > 0 && width < l.indents[len(l.indents)-1] {
		l.indents = l.indents[:len(l.indents)-1]
		l.closeTo(len(l.indents))
	}
	if width > 0 && (len(l.indents) == 0 || width > l.indents[len(l.indents)-1]) {
		l.indents = append(l.indents, width)
		l.emit(opener, l.at, indent)
	} else {
		l.emit(symbol, l.at, ";")
	}
}

func isWordByte(c byte) bool {
	isLetter := c|0x20 >= 'a' && c|0x20 <= 'z' || c >= utf8.RuneSelf
	return isLetter || isDigit(c) || c == '_' || c == '$'
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func (l *lexer) word() {
	start, isNumber := l.at, isDigit(l.src[l.at])
	continues := func(c byte) bool { return isWordByte(c) || isNumber && c == '.' }
	for l.at++; l.at < len(l.src) && continues(l.src[l.at]); {
		l.at++
	}
	text := l.src[start:l.at]
	isQuoted := l.at < len(l.src) && (l.src[l.at] == '"' || l.src[l.at] == '\'')
	switch {
	case isNumber:
		l.emit(number, start, text)
	case l.isPython && isQuoted && len(text) <= 2 && strings.Trim(text, "rRbBfFuU") == "":
		l.quoted(strings.ToLower(text))
	default:
		l.emit(word, start, text)
	}
}

var longSymbols = strings.Fields("... === !== ??= ||= => == != <= && || ?? ?. ** -> := += -= *= /= |=")

func symbolLength(s string) int {
	if len(s) > 1 && strings.Contains("=.&|?*>", s[1:2]) {
		if i := slices.IndexFunc(longSymbols, func(symbol string) bool { return strings.HasPrefix(s, symbol) }); i >= 0 {
			return len(longSymbols[i])
		}
	}
	return 1
}

// expectsValue tells a regular expression from a division by the token before it.
func (l *lexer) expectsValue() bool {
	last := l.tokens[len(l.tokens)-1]
	isOperator := last.kind == symbol && last.text != "<"
	return last.kind == opener || isOperator || last.is("return", "case")
}

// pattern reads a regular expression, which is kept as an opaque number.
func (l *lexer) pattern() bool {
	const longest = 2000
	inClass := false
	for i := l.at + 1; i < min(len(l.src), l.at+longest) && l.src[i] != '\n'; i++ {
		switch c := l.src[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			for i++; i < len(l.src) && isWordByte(l.src[i]); {
				i++
			}
			l.emit(number, l.at, l.src[l.at:i])
			l.at = i
			return true
		}
	}
	return false
}

// quoted reads a string as a group of one literal for each line, and its expressions in brackets.
func (l *lexer) quoted(prefix string) {
	quote := l.src[l.at : l.at+1]
	if l.isPython && strings.HasPrefix(l.src[l.at:], quote+quote+quote) {
		quote = l.src[l.at : l.at+3]
	}
	isRaw, isFormat, isLong := strings.Contains(prefix, "r"), strings.Contains(prefix, "f"), quote == "`" || len(quote) == 3
	depth, group := len(l.open), len(l.tokens)
	l.emit(opener, l.at, "`")
	l.at += len(quote)
	start := l.at
	// flush ends a literal at l.at, and passes over what follows it.
	flush := func(skip int) {
		text := strings.Replace(l.src[start:l.at], "\r\n", "\n", 1)
		if !isRaw {
			text = unescape(text)
		}
		l.emit(literal, start, text)
		l.at = min(l.at+skip, len(l.src))
		start = l.at
	}
	for l.at < len(l.src) && len(l.tokens) <= maxTokens {
		c, rest := l.src[l.at], l.src[l.at:]
		if isQuote := c == quote[0] && strings.HasPrefix(rest, quote); isQuote || c == '\n' && !isLong {
			break
		}
		switch {
		case c == '\n':
			l.at++
			flush(0)
			l.line++
		case c == '\\' && (strings.HasPrefix(rest, "\\\n") || strings.HasPrefix(rest, "\\\r\n")):
			flush(lineLength(rest) + 1)
			l.line++
		case isFormat && strings.HasPrefix(rest, `\{`): // no backslash escapes an f-string's brace
			l.at++
		case c == '\\' && len(rest) > 1:
			l.at += 2
		case isFormat && (strings.HasPrefix(rest, "{{") || strings.HasPrefix(rest, "}}")):
			l.at++
			flush(1)
		case isFormat && c == '{', c == '$' && quote == "`" && strings.HasPrefix(rest, "${"):
			flush(strings.IndexByte(rest, '{') + 1)
			l.emit(opener, l.at, "(")
			l.code(true)
			l.closeTo(depth + 1)
			start = l.at
		default:
			l.at++
		}
	}
	if strings.HasPrefix(l.src[l.at:], quote) {
		flush(len(quote))
	} else {
		flush(0)
	}
	if len(l.tokens) == group+2 { // one line and no expression: the literal stands alone
		l.tokens[group].kind, l.tokens[group].text = literal, l.tokens[group+1].text
		l.tokens, l.open = l.tokens[:group+1], l.open[:depth]
	}
	l.closeTo(depth)
}

func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var out []rune
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		rest := s[size:]
		if r == '\\' && rest != "" {
			r, rest = escaped(s)
		}
		if last := len(out) - 1; last >= 0 && utf16.IsSurrogate(out[last]) && utf16.IsSurrogate(r) {
			r, out = utf16.DecodeRune(out[last], r), out[:last]
		}
		out, s = append(out, r), rest
	}
	return string(out)
}

// escaped decodes the escape that s starts with. An unknown one keeps its backslash.
func escaped(s string) (rune, string) {
	if s[1] == 'u' {
		digits, rest := s[2:min(6, len(s))], s[min(6, len(s)):]
		if end := strings.IndexByte(s[:min(12, len(s))], '}'); strings.HasPrefix(s, `\u{`) && end > 0 {
			digits, rest = s[3:end], s[end+1:]
		}
		if code, err := strconv.ParseInt(digits, 16, 32); err == nil {
			return rune(code), rest
		}
	}
	if strings.IndexByte("'\"`$/", s[1]) >= 0 {
		return rune(s[1]), s[2:]
	}
	if r, _, rest, err := strconv.UnquoteChar(s, 0); err == nil {
		return r, rest
	}
	return '\\', s[1:]
}
