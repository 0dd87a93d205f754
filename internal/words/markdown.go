package words

import "strings"

// AppendMarkdown cuts documentation into tokens, and appends them. Link targets, addresses
// and HTML tags hold none, a wrapped line ends no sentence, and an identifier such as
// API_KEY, --api-key or api.example is one token.
func AppendMarkdown(tokens []Token, text string) []Token {
	first := len(tokens)
	tokens = Append(tokens, blankMarkup(text))
	whole, inFlag := tokens[:first], false
	for _, t := range tokens[first:] {
		if inFlag && t.Has(Hyphen) || continuesIdentifier(t, text) {
			last := &whole[len(whole)-1] // the first token of a text continues nothing
			last.Lower += text[last.End:t.Start] + t.Lower
			last.Lemma, last.Form, last.End = last.Lower, Base, t.End
			continue
		}
		if inFlag = strings.HasSuffix(text[:t.Start], "--") && !isDigit(text[t.Start]); inFlag {
			t = Token{Lower: "--" + t.Lower, Lemma: "--" + t.Lower, Start: t.Start - 2, End: t.End, Marks: t.Marks&^Dash | Code}
		}
		whole = append(whole, t)
	}
	return whole
}

// continuesIdentifier is false after the dot of a number or of "e.g".
func continuesIdentifier(t Token, text string) bool {
	if t.Has(Dot) {
		return len(t.Lower) > 1 && isLower(text[t.Start])
	}
	return t.Has(Joined)
}

// blankMarkup puts spaces in place of what is not prose, so that offsets stay true.
func blankMarkup(text string) string {
	blanked := []byte(text)
	for i := 0; i < len(text); i++ {
		if text[i] == '[' || text[i] == '\n' && !opensField(text[i+1:]) {
			blanked[i] = ' '
		} else if n := MarkupLength(text[i:]); n > 0 {
			copy(blanked[i:], strings.Repeat(" ", n))
			i += n - 1
		}
	}
	return string(blanked)
}

// opensField reports whether a line is blank, a bullet or a "Label: value" rather than a wrapped line.
func opensField(line string) bool {
	const longestLabel = 30
	line = line[:min(len(line), longestLabel)]
	if line == "" || line[0] == '\n' || strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ") {
		return true
	}
	label, _, found := strings.Cut(strings.TrimLeft(line, "* "), ":")
	return found && label != "" && isUpper(label[0]) && !strings.Contains(label, "\n")
}

// longestTag bounds the search for the end of a tag, which keeps scanning linear.
const longestTag = 200

// MarkupLength is the length of the link target, address or tag that opens text, or 0.
func MarkupLength(text string) int {
	switch {
	case strings.HasPrefix(text, "]("):
		return lengthUntil(text, ") \n")
	case strings.HasPrefix(text, "https://"), strings.HasPrefix(text, "http://"):
		return len(strings.TrimRight(text[:lengthUntil(text, " \n\t\"'`)]>|")], ".,;"))
	case len(text) > 1 && text[0] == '<' && opensTagName(text[1]):
		return strings.IndexByte(text[:min(len(text), longestTag)], '>') + 1
	}
	return 0
}

func opensTagName(c byte) bool { return c == '/' || isLower(c) || isUpper(c) }

func lengthUntil(text, stops string) int {
	if i := strings.IndexAny(text, stops); i >= 0 {
		return i
	}
	return len(text)
}
