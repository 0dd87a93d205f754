// Package prose finds cues in documentation: it splits text into sentences, looks
// up the phrases of a [Lexicon] in them, and quotes the words that matched.
package prose

import "strings"

// word is a folded word and its place in the text.
type word struct {
	text       string
	start, end int
	// opensClause is true after punctuation, which ends the reach of a negation.
	opensClause bool
}

// appendWords adds the words of text[start:end]. Addresses and HTML tags hold no
// words, and an identifier such as API_KEY, --api-key or api.example is one word.
func appendWords(words []word, text string, start, end int) []word {
	text = text[:end]
	opens := true
	for i := start; i < end; {
		if text[i] == ' ' {
			i++
			continue
		}
		if skip := markupLength(text[i:]); skip > 0 {
			i += skip
			continue
		}
		flag := strings.HasPrefix(text[i:], "--") && i+2 < end && isLetter(text[i+2])
		if !flag && !isAlphanumeric(text[i]) {
			opens = opens || strings.IndexByte(",;:|()", text[i]) >= 0 || strings.HasPrefix(text[i:], "—")
			i++
			continue
		}
		n := wordLength(text[i:], flag)
		words = append(words, word{text: fold(text[i : i+n]), start: i, end: i + n, opensClause: opens})
		i, opens = i+n, false
	}
	return words
}

func wordLength(text string, flag bool) int {
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case isAlphanumeric(c), flag && c == '-':
		case c == ' ':
			return i
		case c == '_' && i+1 < len(text) && isAlphanumeric(text[i+1]):
		case c == '.' && i+2 < len(text) && isLower(text[i+1]) && isLower(text[i+2]):
		case strings.HasPrefix(text[i:], "'t"):
		case strings.HasPrefix(text[i:], "’t"):
			i += len("’") - 1
		default:
			return i
		}
	}
	return len(text)
}

// longestTag bounds the search for the end of a tag, which keeps scanning linear.
const longestTag = 200

// markupLength is the length of the link target, address or tag that opens text, or 0.
func markupLength(text string) int {
	switch c := text[0]; {
	case c == ']' && strings.HasPrefix(text, "]("):
		return lengthUntil(text, ") \n")
	case c == 'h' && (strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")):
		return len(strings.TrimRight(text[:lengthUntil(text, " \n\t\"'`)]>|")], ".,;"))
	case c == '<' && len(text) > 1 && (text[1] == '/' || isLetter(text[1])):
		return strings.IndexByte(text[:min(len(text), longestTag)], '>') + 1
	}
	return 0
}

func lengthUntil(text, stops string) int {
	if i := strings.IndexAny(text, stops); i >= 0 {
		return i
	}
	return len(text)
}

// fold drops case and a final s, so that a phrase needs no plural or third person.
func fold(text string) string {
	for i := range len(text) {
		if !isLower(text[i]) {
			text = strings.ReplaceAll(strings.ToLower(text), "’", "'")
			break
		}
	}
	if len(text) > 3 && text[len(text)-1] == 's' && text[len(text)-2] != 's' && text != "https" {
		return text[:len(text)-1]
	}
	return text
}

// negationReach is how many words a negation can stand before what it denies.
const negationReach = 5

// negated reports whether a negation stands shortly before words[at] in its clause.
func negated(words []word, at int) bool {
	for i := at - 1; i >= max(0, at-negationReach) && !words[i+1].opensClause; i-- {
		if words[i].text == "but" {
			return false
		}
		if isNegation(words[i].text) {
			return true
		}
	}
	return false
}

func isNegation(word string) bool {
	switch word {
	case "no", "not", "never", "without", "nor", "neither", "cannot", "nothing", "instead", "unlike":
		return true
	}
	return strings.HasSuffix(word, "n't")
}

// NameWords splits an identifier such as --read-only, API_KEY or allowedHosts into lower-case words.
func NameWords(name string) []string {
	var words []string
	start := 0
	for i := 0; i <= len(name); i++ {
		inside := i < len(name) && isAlphanumeric(name[i])
		hump := inside && i > start && isUpper(name[i]) && isLower(name[i-1])
		if inside && !hump {
			continue
		}
		if i > start {
			words = append(words, strings.ToLower(name[start:i]))
		}
		start = i
		if !hump {
			start++
		}
	}
	return words
}

func isUpper(c byte) bool        { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool        { return 'a' <= c && c <= 'z' }
func isLetter(c byte) bool       { return isUpper(c) || isLower(c) }
func isAlphanumeric(c byte) bool { return isLetter(c) || '0' <= c && c <= '9' }
