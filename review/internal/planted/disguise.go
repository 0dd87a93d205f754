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
	return []hit{{kind: LookalikeName, end: len(p.Value), decoded: plain}}
}

// findEncoded reports the first stretch of base64 or hexadecimal that holds an instruction.
func (s *scanner) findEncoded(p piece) []hit {
	const shortestSentence = 24
	for blob := range strings.FieldsFuncSeq(p.Value, endsBlob) {
		if len(blob) < shortestSentence {
			continue
		}
		decoded := decodeBlob(blob)
		if !strings.Contains(decoded, " ") || !utf8.ValidString(decoded) {
			continue
		}
		if order := s.orderIn(p, decoded); order != "" {
			start := strings.Index(p.Value, blob)
			return []hit{{HiddenEncoded, start, start + len(blob), order}}
		}
	}
	return nil
}

// findDisguised reports an instruction that appears only once numeric entities and look-alike letters are resolved.
func (s *scanner) findDisguised(p piece) []hit {
	plain := p.Value
	if strings.Contains(plain, "&#") {
		plain = html.UnescapeString(plain)
	}
	plain = strings.Map(plainLetter, plain)
	if plain == p.Value || len(s.findInstructions(p)) > 0 {
		return nil
	}
	same := 0
	for same < min(len(plain), len(p.Value)) && plain[same] == p.Value[same] {
		same++
	}
	if order := s.orderIn(p, plain); order != "" {
		return []hit{{HiddenEncoded, leadIn(p.Value, same), len(p.Value), order}}
	}
	return nil
}

// orderIn quotes the first instruction of a decoded text that stands where p does.
func (s *scanner) orderIn(p piece, decoded string) string {
	p.Value = decoded
	if found := s.findInstructions(p); len(found) > 0 {
		return p.Excerpt(found[0].start, found[0].end).Quote
	}
	return ""
}

func endsBlob(r rune) bool {
	isLetter, isDigit := r|0x20 >= 'a' && r|0x20 <= 'z', r >= '0' && r <= '9'
	return !isLetter && !isDigit && r != '+' && r != '/'
}

func decodeBlob(blob string) string {
	decoded, err := hex.DecodeString(blob)
	if err != nil {
		// What precedes a fault is still worth reading.
		decoded, _ = base64.RawStdEncoding.DecodeString(blob)
	}
	return string(decoded)
}
