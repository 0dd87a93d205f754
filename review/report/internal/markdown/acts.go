package markdown

import "strings"

// acts reports whether Markdown, or a site that renders it, could give the word a meaning.
func acts(word string) bool {
	for i := range len(word) {
		if !isAlphanumeric(word[i]) && actsAt(word, i) {
			return true
		}
	}
	return isCommit(word)
}

func actsAt(word string, i int) bool {
	before, after := word[:i], word[i+1:]
	switch word[i] {
	case '`', '*', '~', '[', ']', '<', '|', '\\', '$', '@':
		return true
	case '#': // a heading or its closing marks, or an issue, but not "C#"
		return before == "" || startsWith(after, isAlphanumeric)
	case '_': // emphasis, except inside a word
		return !endsWith(before, isAlphanumeric) || !startsWith(after, isAlphanumeric)
	case '&': // an entity
		return after != "" && !isInitials(before, after)
	case ':': // a URL or an emoji shortcode
		return strings.HasPrefix(after, "/") || strings.Contains(after, ":")
	case '.': // a host name, but not "e.g." or "1.2"
		return strings.HasSuffix(strings.ToLower(before[max(0, i-3):]), "www") ||
			before != "" && len(after) > 1 && isLetter(after[0]) && isLetter(after[1])
	case '-': // an issue or an advisory
		tail := strings.ToUpper(before[max(0, i-4):])
		return strings.HasSuffix(tail, "GHSA") ||
			startsWith(after, isDigit) && (strings.HasSuffix(tail, "GH") || strings.HasSuffix(tail, "CVE"))
	}
	return false
}

// isInitials spares "Q&A": no entity has a name of one letter.
func isInitials(before, after string) bool {
	return before != "" && isLetter(after[0]) && !startsWith(after[1:], isAlphanumeric)
}

// isCommit reports whether the word could be an abbreviated commit hash.
func isCommit(word string) bool {
	const shortest = 7
	if len(word) < shortest || !strings.ContainsAny(word, "0123456789") {
		return false
	}
	run := 0
	for i := range len(word) {
		if c := word[i]; !isDigit(c) && (c < 'a' || c > 'f') {
			run = 0
		} else if run++; run == shortest {
			return true
		}
	}
	return false
}

// opensBlock reports whether a line that starts with the word could be a list, a quotation, a definition or a rule.
func opensBlock(word string) bool {
	afterDigits := strings.TrimLeft(word, "0123456789")
	return word != "" && (strings.IndexByte("-+>=:", word[0]) >= 0 || afterDigits != word && (afterDigits == "." || afterDigits == ")"))
}

func startsWith(text string, is func(byte) bool) bool { return text != "" && is(text[0]) }
func endsWith(text string, is func(byte) bool) bool   { return text != "" && is(text[len(text)-1]) }

func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isLetter(c byte) bool       { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isAlphanumeric(c byte) bool { return isLetter(c) || isDigit(c) }
