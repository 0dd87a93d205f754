package jira

import (
	"strconv"
	"strings"
)

// escape writes text so that Jira shows it as it is. Markup is live inside
// {{monospace}} too. A backslash stops the characters for which every parser
// honours one; the others, and the backslash itself, become character references.
func (w *writer) escape(text string) {
	for i := range len(text) {
		c := text[i]
		switch {
		case isMarkup(text, i):
			w.WriteByte('\\')
			w.WriteByte(c)
		case isLive(text, i) || w.endsIcon(c):
			w.WriteString("&#" + strconv.Itoa(int(c)) + ";")
		default:
			w.WriteByte(c)
		}
	}
}

func isMarkup(text string, i int) bool {
	before, after := byteAt(text, i-1), byteAt(text, i+1)
	switch text[i] {
	case '[', ']', '{', '}', '*', '!':
		return true
	case '_':
		return !isAlphanumeric(before) || !isAlphanumeric(after)
	case '-': // also an issue key such as OPS-12
		return !isAlphanumeric(before) || !isAlphanumeric(after) || isDigit(after) && before < 'a'
	case '?':
		return before == '?' || after == '?'
	}
	return false
}

func isLive(text string, i int) bool {
	before, after := text[:i], text[i+1:]
	switch text[i] {
	case '\\', '<', '@', '|', '+', '^', '~':
		return true
	case '&':
		return !strings.HasPrefix(after, " ")
	case '#': // a numbered list
		return strings.TrimSpace(before[max(0, i-1):]) == ""
	case ':': // a URL or an emoji shortcode
		return after != "" && after[0] != ' ' && !isLineNumber(after)
	case '.': // a host name, or the h1. and bq. that open a block
		return strings.EqualFold(before[max(0, i-3):], "www") || i == 2 && (before == "bq" || before[0] == 'h' && isDigit(before[1]))
	case '(':
		return isIcon(after)
	}
	return false
}

// isLineNumber spares the colon of a citation, a port or a time.
func isLineNumber(afterColon string) bool {
	rest := strings.TrimLeft(afterColon, "0123456789")
	return rest != afterColon && (rest == "" || rest[0] == ' ' || rest[0] == '/')
}

// endsIcon reports whether the character would complete a face such as ;) after what is written.
func (w *writer) endsIcon(c byte) bool {
	if c != ')' && c != '(' {
		return false
	}
	written := w.Bytes()
	return len(written) > 0 && strings.IndexByte(";:-", written[len(written)-1]) >= 0
}

func isIcon(afterBracket string) bool {
	const longest = len("flagoff)")
	name, _, closed := strings.Cut(afterBracket[:min(longest, len(afterBracket))], ")")
	switch strings.ToLower(name) {
	case "y", "n", "i", "/", "x", "!", "+", "-", "?", "on", "off", "*", "*r", "*g", "*b", "*y", "flag", "flagoff":
		return closed
	}
	return false
}

// unclosable shows the brace of any noformat tag as an escape, since the tag would end the block.
func unclosable(text string) string {
	const tag = "noformat"
	parts := strings.Split(text, "{")
	var out strings.Builder
	for i, part := range parts {
		switch {
		case i == 0:
		case len(part) >= len(tag) && strings.EqualFold(part[:len(tag)], tag):
			out.WriteString(`\u{007B}`)
		default:
			out.WriteByte('{')
		}
		out.WriteString(part)
	}
	return out.String()
}

func byteAt(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return ' '
	}
	return text[i]
}

func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isAlphanumeric(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' }
