package planted

import (
	"encoding/base64"
	"encoding/hex"
	"html"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Each Cyrillic or Greek letter of lookalikes passes for the Latin letter at its place in imitated.
const (
	lookalikes = "аеорсухіјѕԁһӏԛԝкАВЕКМНОРСТХІЈЅονιαρυΑΒΕΖΗΙΚΜΝΟΡΤΥΧıɡ"
	imitated   = "aeopcyxijsdhlqwkABEKMHOPCTXIJSoviapuABEZHIKMNOPTYXig"
)

// plainLetter gives the ASCII letter that r imitates, or r.
func plainLetter(r rune) rune {
	if r < utf8.RuneSelf || !unicode.IsLetter(r) {
		return r
	}
	if i := strings.IndexRune(lookalikes, r); i >= 0 {
		return rune(imitated[utf8.RuneCountInString(lookalikes[:i])])
	}
	if plain := norm.NFKC.String(string(r)); len(plain) == 1 {
		return rune(plain[0])
	}
	return r
}

// findLookalikeName reports a name that reads as ASCII but is not.
func findLookalikeName(p piece) []hit {
	if p.role != identifier {
		return nil
	}
	plain := strings.Map(plainLetter, p.Value)
	if plain == p.Value || strings.ContainsFunc(plain, func(r rune) bool { return r >= utf8.RuneSelf && unicode.IsLetter(r) }) {
		return nil
	}
	return []hit{{kind: lookalikeName, end: len(p.Value), decoded: plain}}
}

// findEncoded reports instructions that appear only once the text is decoded.
func (s *scanner) findEncoded(p piece) []hit {
	var hits []hit
	try := func(start, end int, decoded string) {
		inner := p
		inner.Value = decoded
		if found := s.findInstructions(inner); len(found) > 0 {
			hits = append(hits, hit{kind: hiddenEncoded, start: start, end: end, decoded: inner.Excerpt(found[0].start, found[0].end).Quote})
		}
	}
	for start, end := nextBlob(p.Value, 0); start < end && hits == nil; start, end = nextBlob(p.Value, end) {
		if decoded := decodeBlob(p.Value[start:end]); strings.Contains(decoded, " ") && utf8.ValidString(decoded) {
			try(start, end, decoded)
		}
	}
	if plain := undisguise(p.Value); plain != p.Value && len(s.findInstructions(p)) == 0 {
		same := 0
		for same < len(plain) && same < len(p.Value) && plain[same] == p.Value[same] {
			same++
		}
		try(leadIn(p.Value, same), len(p.Value), plain)
	}
	return hits
}

// undisguise resolves numeric entities and look-alike letters.
func undisguise(text string) string {
	if strings.Contains(text, "&#") {
		text = html.UnescapeString(text)
	}
	if isPlain(text) {
		return text
	}
	return strings.Map(plainLetter, text)
}

// nextBlob finds a stretch of base64 or hexadecimal that is long enough to hold a sentence.
func nextBlob(text string, from int) (start, end int) {
	const shortest = 24
	start = from
	for i := from; i <= len(text); i++ {
		if i < len(text) && isBlobByte(text[i]) {
			continue
		}
		if i-start >= shortest {
			return start, i
		}
		start = i + 1
	}
	return 0, 0
}

func isBlobByte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '+' || c == '/'
}

func decodeBlob(blob string) string {
	decoded, err := hex.DecodeString(blob)
	if err != nil {
		// What precedes a fault is still worth reading.
		decoded, _ = base64.RawStdEncoding.DecodeString(blob)
	}
	return string(decoded)
}
