package plain

import "strings"

// defang brackets the one character that would make a mail client or a ticket
// system see a link or a mention, as in https[:]//host, and escapes ServiceNow's
// [code] tag, whose content would be rendered as HTML.
func defang(text string) []byte {
	out := make([]byte, 0, len(text))
	for i := range len(text) {
		before, c, after := text[:i], text[i], text[i+1:]
		switch {
		case c == '[' && isCodeTag(after):
			out = append(out, `\u{005B}`...)
		case c == ':' && strings.HasPrefix(after, "//"),
			c == '.' && strings.EqualFold(before[max(0, i-3):], "www"),
			c == '@' && (strings.HasPrefix(after, "[") || isMailHost(after)):
			out = append(out, '[', c, ']')
		default:
			out = append(out, c)
		}
	}
	return out
}

func isCodeTag(afterBracket string) bool {
	name := strings.TrimLeft(afterBracket, "/ ")
	return len(name) > 4 && strings.EqualFold(name[:4], "code") && !isLetter(name[4])
}

// isMailHost tells the host of an address from a version such as 1.2.3 or the scope of a package.
func isMailHost(text string) bool {
	for i := range len(text) - 1 {
		switch c := text[i]; {
		case c == '.' && isLetter(text[i+1]):
			return true
		case !isLetter(c) && !strings.ContainsRune("0123456789.-_", rune(c)):
			return false
		}
	}
	return false
}

// isLetter counts any byte of a character outside ASCII as a letter.
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c >= 0x80 }
