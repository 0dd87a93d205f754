package decode

import (
	"html"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/secretgate/internal/shape"
)

const (
	firstTag = 0xE0000 // tag characters mirror ASCII from here, and show as nothing
	lastTag  = 0xE007F
	// fullWidthShift separates the full-width forms from ASCII.
	fullWidthShift = '！' - '!'
)

var (
	// escapeStarts includes the first bytes, in UTF-8, of every character that [lookAlike] knows.
	escapeStarts  = shape.Only("\\&%\x1b\xc2\xcd\xd8\xdb\xdc\xe0\xe1\xe2\xe3\xef\xf0\xf3")
	indent        = shape.Only(" \t")
	entityChars   = shape.Alnum("#")
	punctuation   = shape.Only(" !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~")
	escapeLetters = shape.Only("nrtxuU")

	// colour is a terminal's colour sequence, as found in saved logs.
	colour = lexicon.Pattern(`^\x1b\[[0-9;]*[a-zA-Z]`)
	// wideEscape is what Go's strings lack: \u{FFFF} and a surrogate pair.
	wideEscape = lexicon.Pattern(`^\\u(?:\{([[:xdigit:]]{1,6})\}|([[:xdigit:]]{4})\\u([[:xdigit:]]{4}))`)
)

// unescape undoes one level of escapes, entities and look-alike or invisible characters.
func unescape(b *builder) {
	text := b.under.Text
	for i := escapeStarts.Seek(text, 0); i < len(text); {
		decoded, n := escape(text[i:])
		if n > 0 {
			b.replace(i, i+n, decoded)
		}
		i = escapeStarts.Seek(text, i+max(n, 1))
	}
}

// escape decodes what text starts with, and gives its length, which is 0 if there is nothing to decode.
func escape(text string) (string, int) {
	switch {
	case text[0] == '\\':
		return backslash(text)
	case text[0] == '&':
		return entity(text)
	case text[0] == '%' && shape.Hex.At(text, 1) && shape.Hex.At(text, 2):
		return string([]byte{byte(codePoint(text[1:3]))}), 3
	case text[0] == 0x1b:
		return "", len(colour().FindString(text))
	}
	return lookAlike(text)
}

// backslash decodes the escapes of JSON, YAML, TOML, Markdown and the shell.
func backslash(text string) (string, int) {
	switch {
	case strings.HasPrefix(text, "\\\n"), strings.HasPrefix(text, "\\\r\n"):
		return "", indent.Skip(text, strings.IndexByte(text, '\n')+1)
	case punctuation.At(text, 1):
		return text[1:2], 2
	case !escapeLetters.At(text, 1):
		return "", 0
	}
	if r, _, rest, err := strconv.UnquoteChar(text, 0); err == nil {
		return string(r), len(text) - len(rest)
	}
	switch found := wideEscape().FindStringSubmatch(text[:min(len(text), len(`\ud800\udc00`))]); {
	case found == nil:
		return "", 0
	case found[1] != "":
		return string(codePoint(found[1])), len(found[0])
	default:
		return string(utf16.DecodeRune(codePoint(found[2]), codePoint(found[3]))), len(found[0])
	}
}

func codePoint(hexadecimal string) rune {
	value, _ := strconv.ParseUint(hexadecimal, 16, 31) // the caller has checked it
	return rune(value)
}

// entity leaves a name without its semicolon alone, as in the query "&copy=1".
func entity(text string) (string, int) {
	const longest = 32
	end := entityChars.Skip(text[:min(len(text), longest)], 1)
	switch {
	case strings.HasPrefix(text[end:], ";"):
		end++
	case !strings.HasPrefix(text, "&#"):
		return "", 0
	}
	if decoded := html.UnescapeString(text[:end]); decoded != text[:end] {
		return decoded, end
	}
	return "", 0
}

// lookAlike drops invisible characters and turns typographic ones into ASCII.
func lookAlike(text string) (string, int) {
	switch r, n := utf8.DecodeRuneInString(text); {
	case r >= firstTag && r <= lastTag:
		return tags(text)
	case r >= '！' && r <= '～':
		return string(r - fullWidthShift), n
	case r == '“' || r == '”' || r == '„':
		return `"`, n
	case r == '‘' || r == '’':
		return "'", n
	case r == '‐' || r == '‑':
		return "-", n
	case unicode.Is(unicode.Zs, r):
		return " ", n
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point):
		return "", n
	}
	return "", 0
}

// tags spells out a hidden message, apart from the text around it. A tag or two
// are no message, and are dropped like any invisible character.
func tags(text string) (string, int) {
	const tagBytes = 4
	message := []byte{' '}
	for _, r := range text {
		if r < firstTag || r > lastTag {
			break
		}
		message = append(message, max(' ', byte(r-firstTag)))
	}
	count := len(message) - 1
	if count <= 2 {
		return "", count * tagBytes
	}
	return string(message) + " ", count * tagBytes
}
