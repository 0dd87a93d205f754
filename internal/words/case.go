package words

import (
	"strings"
	"unicode/utf8"
)

func isLower(c byte) bool { return c >= 'a' && c <= 'z' }
func isUpper(c byte) bool { return c >= 'A' && c <= 'Z' }
func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isAlphanumeric(c byte) bool { return isLower(c) || isUpper(c) || isDigit(c) }

// caseChange finds where the second part of a camelCase word begins, or returns 0.
func caseChange(word string) int {
	for i := 1; i < len(word); i++ {
		if isUpper(word[i]) && (!isUpper(word[i-1]) || opensWord(word[i+1:])) {
			return i
		}
	}
	return 0
}

// opensWord reads what follows a run of capitals. Its last one opens a word (HTTPServer), unless a plural follows (URLs).
func opensWord(rest string) bool {
	rest = strings.TrimPrefix(rest, "s")
	return rest != "" && isLower(rest[0])
}

func caseMarks(word string) Marks {
	switch {
	case isLower(word[0]) || isDigit(word[0]):
		return 0
	case len(word) > 1 && strings.ToUpper(word[1:2]) == word[1:2] && strings.ToUpper(word) == word:
		return Capital | Upper
	}
	return Capital
}

func isPluralAcronym(word string) bool {
	n := len(word)
	return n > 2 && word[n-1] == 's' && isUpper(word[n-2]) && isUpper(word[n-3])
}

// brands are names in mixed case that stay whole.
var brands = []string{"ios", "macos", "iphone", "ipad", "icloud", "imessage", "ebay", "grpc", "oauth", "github", "gitlab",
	"javascript", "typescript", "powershell", "applescript", "graphql", "mysql", "postgresql", "youtube"}

// SeparatesNames reports whether a character can stand in no name of a setting, a tool or a repository.
func SeparatesNames(r rune) bool {
	inName := isAlphanumeric(byte(r)) || r == '-' || r == '_'
	return r >= utf8.RuneSelf || !inName
}
