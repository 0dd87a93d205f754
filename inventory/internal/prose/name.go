// Package prose finds capabilities and settings in what people write: READMEs,
// tickets and typed lists. Start with [Entries] and [Settings].
package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory/internal/span"
)

// separators stand between a name and what is said of it.
const separators = ":：-–—→=|•·"

func startsWithSeparator(text string) bool {
	return len(strings.TrimLeft(text, separators)) < len(text)
}

func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return isLower(c) || isUpper(c) }

// cutName splits off the identifier that text starts with.
func cutName(text span.Span) (name, rest span.Span) {
	end := 0
	for at, r := range text.Text {
		isJoint := r == '-' || r == '.' || strings.HasPrefix(text.Text[at:], `\_`)
		isLaterDigit := at > 0 && '0' <= r && r <= '9'
		if isNameRune(r) || isLaterDigit {
			end = at + utf8.RuneLen(r)
		} else if at == 0 || !isJoint {
			break
		}
	}
	return text.Slice(0, end), text.From(end)
}

// isNameRune includes look-alike letters and invisible characters, so that a name which holds
// one is kept whole. Scripts that put no space between words would run on, and are left out.
func isNameRune(r rune) bool {
	if r < utf8.RuneSelf {
		return isLetter(byte(r)) || r == '_'
	}
	return unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek, unicode.Cf)
}

// IsName reports whether text is one identifier.
func IsName(text string) bool {
	name, rest := cutName(span.Of(text))
	return !name.IsEmpty() && rest.IsEmpty() && len(text) <= 128
}

// IsVariable reports whether text is written like an environment variable.
func IsVariable(text string) bool {
	return len(text) > 2 && isUpper(text[0]) && strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == ""
}

// soundsLikeAction is true for a name of several words, one of them a verb.
func soundsLikeAction(name string) bool {
	parts := words.NameWords(name)
	if len(parts) < 2 || IsVariable(name) || isFileName(name) {
		return false
	}
	last := parts[len(parts)-1]
	if isProduct := len(parts) == 2 && isUpper(name[0]) && !strings.ContainsAny(name, "_-"); isProduct && last != "tool" {
		return vocabulary().Verb.Has(parts[0])
	}
	startsWithVerb := vocabulary().Verb.Has(parts[0]) && last != "only"
	holdsVerb := vocabulary().Verb.HasAny(parts) && !vocabulary().ValueEnding.Has(last)
	return last == "tool" || startsWithVerb || holdsVerb
}

func isFileName(name string) bool {
	at := strings.LastIndexByte(name, '.')
	return at > 0 && vocabulary().FileEnding.Has(name[at+1:])
}
