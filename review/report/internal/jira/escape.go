package jira

import (
	"fmt"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
)

// escape returns text that Jira shows as it is, also inside {{monospace}}.
// Atlassian's parser decodes no character references, and honours a backslash only before
// some punctuation. Any other live character is bracketed, or shown as an escape.
func escape(text string, inCell bool) string {
	var out strings.Builder
	for i := range len(text) {
		switch c := text[i]; {
		case c == '|' && inCell, isUnwritable(text, i):
			fmt.Fprintf(&out, `\u\{%04X\}`, c)
		case isMarkup(text, i):
			out.Write([]byte{'\\', c})
		case needsBrackets(text, i):
			fmt.Fprintf(&out, `\[%c\]`, c)
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}

// isMarkup is true for a character that a backslash must stop.
func isMarkup(text string, i int) bool {
	before, after := byteAt(text, i-1), byteAt(text, i+1)
	insideWord := isAlphanumeric(before) && isAlphanumeric(after)
	switch text[i] {
	case '[', ']', '{', '}', '*', '!', '|', '+', '^', '~':
		return true
	case '_':
		return !insideWord
	case '-':
		inIssueKey := isDigit(after) && before < 'a' // OPS-12
		return !insideWord || inIssueKey
	case '?':
		return before == '?' || after == '?'
	case '#': // a numbered list
		return before == ' '
	case '@': // an address, but not a scope or a version
		return insideWord && !isDigit(after)
	case '(':
		return endsFace(before) || icon().MatchString(text[i:])
	case ')':
		return endsFace(before)
	}
	return false
}

func endsFace(before byte) bool { return before == ':' || before == ';' || before == '-' }

// isUnwritable is true for a backslash that would join what follows it, and for the
// ampersand of a character reference, which Data Center does decode.
func isUnwritable(text string, i int) bool {
	switch after := text[i+1:]; text[i] {
	case '\\':
		return after == "" || !isAlphanumeric(after[0]) && !strings.Contains(` "'/`, after[:1])
	case '&':
		name := strings.TrimLeftFunc(after, func(r rune) bool { return r == '#' || r < 0x80 && isAlphanumeric(byte(r)) })
		return name != after && strings.HasPrefix(name, ";")
	}
	return false
}

// needsBrackets is true for the colon of a link or a face, and the dot of a host or of a block's opening.
func needsBrackets(text string, i int) bool {
	before, after := strings.ToLower(text[max(0, i-len("mailto")):i]), text[i+1:]
	switch text[i] {
	case ':':
		isFace := strings.IndexByte("DPp", byteAt(after, 0)) >= 0 && !isAlphanumeric(byteAt(after, 1))
		return isFace || strings.HasPrefix(after, "//") || before == "mailto"
	case '.':
		opensHeading := i == 2 && before[0] == 'h' && isDigit(before[1])
		return opensHeading || before == "bq" || strings.HasSuffix(before, "www")
	}
	return false
}

var icon = lexicon.Pattern(`(?i)^\(([ynix/!+?-]|on|off|\*[rgby]?|flag|flagoff)\)`)

func byteAt(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return ' '
	}
	return text[i]
}

func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isAlphanumeric(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' }
