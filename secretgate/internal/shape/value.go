package shape

import (
	"encoding/base64"
	"html"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/words"
)

var (
	tokenChars    = Alnum("_-.+/=~:|%@!*$#^")
	variableChars = Only("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")
	nameChars     = Alnum("_.")
	pathChars     = Alnum(`_-./\`)
	textControls  = Only("\n\r\t")
	oddSymbols    = Only("!#$%&*+?@^~")
)

// IsPlaceholder reports whether a value stands for a secret instead of being one.
func IsPlaceholder(value string) bool {
	value = unescaped(value[:min(len(value), 4*judged)])
	lower := strings.ToLower(value)
	if value == "" || placeholders().Marks.Within(lower) || isTemplate(value) || isCode(value) || isPath(value) {
		return true
	}
	isNonLatin := func(r rune) bool { return r >= 0x370 && unicode.IsLetter(r) }
	return words.HasAnyPrefix(lower, placeholders().References.List()...) || strings.ContainsFunc(value, isNonLatin)
}

// IsToken reports whether a value looks like a live key with at least least characters of noise.
func IsToken(value string, least int) bool {
	// Acronyms, as in OAuth2/OIDC, are random but not opaque.
	if !tokenChars.All(value) || !IsRandom(value, least) || !IsOpaque(value) || IsPlaceholder(value) {
		return false
	}
	if plain, ok := Base64Text(value); ok {
		return encodesSecret(plain)
	}
	return true
}

// encodesSecret tells real encoded credentials from the encoding of "user:password".
func encodesSecret(plain string) bool {
	if strings.HasPrefix(plain, "{") {
		return IsRandom(plain, 12)
	}
	if user, password, ok := strings.Cut(plain, ":"); ok {
		return IsToken(user, 12) || user != password && IsPassword(password, true)
	}
	return IsPassword(strings.TrimSpace(plain), true)
}

// IsBasicCredential reports whether a value is the base64 of a user name and a live password.
func IsBasicCredential(value string) bool {
	plain, ok := Base64Text(value)
	return ok && strings.Contains(plain, ":") && encodesSecret(plain)
}

// IsPassword reports whether a value looks like a live password. Plain words count
// only when certain, that is when the value is without doubt assigned to a password.
func IsPassword(value string, certain bool) bool {
	if len(value) < 6 || len(value) > judged || IsPlaceholder(value) || isListOfMechanisms(value) || isRespeltStock(value) {
		return false
	}
	value = unescaped(value)
	vocabulary := placeholders()
	isStock := hasWord(vocabulary.Stock, value) || vocabulary.Stems.Within(strings.ToLower(value))
	switch {
	case strings.ContainsAny(value, " \t\n"):
		return certain && !isStock && !hasWord(vocabulary.Pointers, value) && isPassphrase(value)
	case IsToken(value, 10):
		return true
	case hasWord(vocabulary.Pointers, value) && !IsRandom(value, 8), isVariable(value):
		return false
	case Digits.All(value):
		noise, _ := Noise(value)
		return certain && noise >= 3
	case IsComplex(value):
		return true
	case isStock:
		return certain && hasChosenDigits(value)
	case !certain:
		isNumberedWord := Alphanumerics.All(value) && Letters.At(value, 0) && Digits.in(value)
		isGenerated := oddSymbols.in(value) && IsRandom(value, 10)
		return isNumberedWord || isGenerated || isWordChain(value)
	}
	return Letters.in(value) && strings.Count(value, value[:1]) < len(value) && !isCutShort(strings.ToLower(value))
}

var lookAlikes = strings.NewReplacer("@", "a", "$", "s", "3", "e", "0", "o")

// isRespeltStock accepts "s3cret" and "p@ssw0rd123", which say no more than "password" does.
func isRespeltStock(value string) bool {
	respelt := lookAlikes.Replace(strings.ToLower(strings.TrimSuffix(value, "123")))
	return placeholders().Respelt.Has(strings.Join(strings.FieldsFunc(respelt, unicode.IsPunct), ""))
}

var mechanismChars = Alnum("+./-_")

// isListOfMechanisms accepts "OAuth2.1+PKCE", whose plus is no symbol that a password policy asked for.
func isListOfMechanisms(value string) bool {
	first, rest, _ := strings.Cut(value, "+")
	isList := mechanismChars.All(value) && Letters.At(rest, 0) && !IsOpaque(value)
	return isList && (isMechanism(first) || isMechanism(rest))
}

func isMechanism(text string) bool {
	return placeholders().Mechanisms.Has(strings.ToLower(text[:Letters.Skip(text, 0)]))
}

// IsShortPassword accepts four or five mixed letters and digits. Only a place that
// can hold nothing but a password, as in a connection string, makes so few enough.
func IsShortPassword(value string) bool {
	hasInnerDigit := Digits.in(strings.TrimRight(value, "0123456789"))
	return len(value) >= 4 && len(value) <= 5 && Alphanumerics.All(value) && hasInnerDigit &&
		!IsPlaceholder(value) && !placeholders().Stems.Within(strings.ToLower(value))
}

// hasWord passes over a letter or two that only the case or a digit makes a word of, as in "Otter8toL".
func hasWord(set lexicon.Set, value string) bool {
	for start, end := range wordSpans(value) {
		isChance := end-start <= 2 && Alphanumerics.At(value, start-1)
		if !isChance && set.Has(strings.ToLower(value[start:end])) {
			return true
		}
	}
	return false
}

// isWordChain accepts what password managers make, such as "maple-otter-lantern-quartz".
func isWordChain(value string) bool {
	words := Words(value)
	return len(words) >= 4 && strings.EqualFold(value, strings.Join(words, "-")) &&
		!slices.ContainsFunc(words, func(word string) bool { return len(word) < 4 })
}

// hasChosenDigits tells "admin1987" and "S3cretPw" from "admin123" and "s3_password".
func hasChosenDigits(value string) bool {
	for start, end := range Digits.Runs(value, 1) {
		if !strings.Contains("01234567890 000000", value[start:end]) {
			return true
		}
		if Letters.At(value, start-1) && Lower.At(value, end) && hasBothCases(value) {
			return true
		}
	}
	return IsOpaque(value) && IsRandom(value, 9)
}

// isCutShort accepts the start of a stock word, which is how a quote in a saved review may end.
func isCutShort(word string) bool {
	startsWith := func(whole string) bool { return strings.HasPrefix(whole, word) }
	return slices.ContainsFunc(placeholders().Marks.List(), startsWith) || slices.ContainsFunc(placeholders().Stock.List(), startsWith)
}

// IsComplex reports whether a value mixes letters and symbols as password policies
// demand: with a digit, or with both cases and a second symbol.
func IsComplex(value string) bool {
	first := oddSymbols.Seek(value, 0)
	if first == len(value) || strings.ContainsAny(value, " \t") {
		return false
	}
	if Digits.in(value) {
		return Lower.in(value) || len(value) >= 8 && Upper.in(value)
	}
	return hasBothCases(value) && oddSymbols.in(strings.ReplaceAll(value, value[first:first+1], ""))
}

// isPassphrase tells "maple otter lantern" from a sentence that describes a field.
func isPassphrase(value string) bool {
	words := strings.Fields(value)
	if Digits.in(value) {
		return len(words) <= 5
	}
	return len(words) >= 3 && Lower.All(strings.Join(words, ""))
}

// isTemplate accepts <token>, [key], ${TOKEN}, {{key}}, $TOKEN, %TOKEN% and $(command).
func isTemplate(value string) bool {
	for _, pair := range [...]string{"<>", "{}", "[]", "()"} {
		open := strings.IndexByte(value, pair[0])
		if open < 0 {
			continue
		}
		inside, _, _ := strings.Cut(value[open+1:], pair[1:])
		switch {
		case open == 0 && !IsRandom(inside, 8) && !IsComplex(inside),
			strings.HasSuffix(value[:open], "$") && !IsRandom(inside, 12),
			len(inside) >= 3 && isName(inside):
			return true
		}
	}
	name := strings.TrimPrefix(strings.Trim(value, "$%@"), "env:")
	return strings.IndexByte("$%@", value[0]) >= 0 && isName(name)
}

func isName(text string) bool {
	noise, _ := Noise(text)
	return noise < 5 && !oddSymbols.in(text)
}

// isVariable accepts the name of an environment variable or of a field.
func isVariable(value string) bool {
	return variableChars.All(value) && strings.Contains(value, "_") && isName(value) && !Digits.At(value, len(value)-2)
}

// isCode accepts a call or an index, such as getenv(, settings[ and found?.[.
func isCode(value string) bool {
	value = strings.ReplaceAll(strings.ReplaceAll(value, "?.[", "["), "?.", ".")
	end := nameChars.Skip(value, 0)
	return end >= 3 && words.HasAnyPrefix(value[end:], "(", "[") && isName(value[:end])
}

func isPath(value string) bool {
	if !pathChars.All(value) {
		return false
	}
	if placeholders().Extensions.Has(path.Ext(value)) {
		return strings.ContainsAny(value, `/\`) || !IsRandom(value, 16)
	}
	first, _, nested := strings.Cut(value[1:], "/")
	return value[0] == '/' && nested && len(first) >= 3 && Letters.All(first) && readsAsWords(first)
}

var angleEscapes = strings.NewReplacer(`\u003c`, "<", `\u003C`, "<", `\u003e`, ">", `\u003E`, ">", `\u2026`, "…",
	`\<`, "<", `\_`, "_", `\*`, "*", `\$`, "$", `\[`, "[", `\{`, "{")

// unescaped lets an escaped placeholder, such as &lt;key&gt;, be seen for what it is.
func unescaped(value string) string {
	if !strings.ContainsAny(value, `%&\`) {
		return value
	}
	if plain, err := url.PathUnescape(value); err == nil && utf8.ValidString(plain) {
		value = plain
	}
	return html.UnescapeString(angleEscapes.Replace(value))
}

// Base64Text decodes base64 of either alphabet, if it holds text.
func Base64Text(encoded string) (string, bool) {
	encoding := base64.RawStdEncoding
	if strings.ContainsAny(encoded, "-_") {
		encoding = base64.RawURLEncoding
	}
	plain, err := encoding.DecodeString(strings.TrimRight(encoded, "="))
	if err != nil || !IsText(plain) {
		return "", false
	}
	return string(plain), true
}

// IsText reports whether decoded bytes are UTF-8 text, nearly all of it printable ASCII.
func IsText(plain []byte) bool {
	wide := 0
	for _, b := range plain {
		if b >= utf8.RuneSelf {
			wide++
		} else if unicode.IsControl(rune(b)) && !textControls[b] {
			return false
		}
	}
	if wide == 0 {
		return len(plain) > 0
	}
	return len(plain) >= 24 && utf8.Valid(plain)
}
