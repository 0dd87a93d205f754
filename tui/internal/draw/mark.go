package draw

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Restyle returns the line with a range of its text in another style.
// The range may reach beyond either end.
func (l Line) Restyle(r Range, style Style) Line {
	inside := l.slice(r.Start, r.End)
	for i := range inside {
		inside[i].style = style
	}
	return Join(l.slice(0, r.Start), inside, l.slice(r.End, len(l.String())))
}

// Find returns each place where needle occurs in text, whatever its case.
func Find(text, needle string) []Range {
	if needle == "" {
		return nil
	}
	text, needle = fold(text), fold(needle)
	var found []Range
	for at := 0; ; {
		i := strings.Index(text[at:], needle)
		if i < 0 {
			return found
		}
		at += i + len(needle)
		found = append(found, Range{at - len(needle), at})
	}
}

// FindWords returns each place where one of the words stands by itself in text.
func FindWords(text string, words []string) []Range {
	var found []Range
	for _, word := range words {
		for _, r := range Find(text, Clean(word)) {
			before, _ := utf8.DecodeLastRuneInString(text[:r.Start])
			after, _ := utf8.DecodeRuneInString(text[r.End:])
			if !unicode.IsLetter(before) && !unicode.IsLetter(after) {
				found = append(found, r)
			}
		}
	}
	return found
}

// fold lowers the case of every letter whose length that leaves alone, so offsets stay true.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if lower := unicode.ToLower(r); utf8.RuneLen(lower) == utf8.RuneLen(r) {
			return lower
		}
		return r
	}, text)
}
