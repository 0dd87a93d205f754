package words

import "strings"

// marksOf reads the punctuation in text[from:to], which lies before a word.
func (s *scanner) marksOf(from, to int) Marks {
	gap := s.text[from:to]
	if len(s.tokens) == s.first {
		return Sentence | punctuation("\n"+gap)&(Bullet|Quoted|Open)
	}
	switch gap {
	case " ":
		return 0
	case "_", "__", "::":
		return Joined
	case "-", "‑":
		return Hyphen
	case ".":
		if !s.isRunOn(to) {
			return Joined | Dot
		}
		return Sentence
	}
	marks := punctuation(gap)
	if marks&Sentence != 0 && isAbbreviation(s.last(), s.text[to]) {
		marks &^= Sentence
	}
	if marks&Line != 0 && s.lineEndsSentence(gap, marks, to) {
		marks |= Sentence
	}
	return marks
}

// isRunOn spots a full stop that lacks its space, as in "the file.Returns its size".
func (s *scanner) isRunOn(next int) bool {
	last := s.last()
	return !last.Has(Code|Capital|Sentence) && len(last.Lower) > 2 &&
		next+1 < len(s.text) && isUpper(s.text[next]) && isLower(s.text[next+1])
}

// lineEndsSentence tells a new paragraph, item or field from a wrapped line.
func (s *scanner) lineEndsSentence(gap string, marks Marks, next int) bool {
	if marks&(Bullet|Colon) != 0 || strings.Count(gap, "\n") > 1 {
		return true
	}
	if marks&Comma != 0 || s.last().Says(dangling...) {
		return false
	}
	if !isLower(s.text[next]) {
		return true
	}
	const longestField = 32
	rest := s.text[next:min(next+longestField, len(s.text))]
	end := strings.IndexAny(rest, " :\n")
	return end > 0 && (rest[end] == ':' || strings.HasPrefix(rest[end:], " ("))
}

func punctuation(gap string) Marks {
	var marks Marks
	for i, r := range gap {
		switch r {
		case '\n':
			marks |= Line
		case '.', '!', '?':
			if marks&Line != 0 {
				marks |= Bullet
			} else if i+1 < len(gap) && strings.IndexByte(" \t\r\n)\"'*`<", gap[i+1]) >= 0 {
				marks |= Sentence
			}
		case '。', '！', '？':
			marks |= Sentence
		case ',', '，', '、':
			marks |= Comma
		case ':', '：':
			marks |= Colon
		case '-', '–', '—', '•', ';', '|', '→', '*', '#':
			if marks&Line != 0 {
				marks |= Bullet
			} else if r != '*' && r != '#' {
				marks |= Dash
			}
		case '(', '[', '{':
			marks |= Open
		case '<':
			if i+1 == len(gap) { // a tag, and not "less than"
				marks |= Open
			}
		case ')', ']', '}', '>':
			marks |= Close
		case '/':
			marks |= Slash
		}
	}
	if strings.HasSuffix(gap, "“") || strings.HasSuffix(gap, "‘") || strings.IndexByte("\"'`", gap[len(gap)-1]) >= 0 {
		marks |= Quoted
	}
	return marks
}

// isListNumber reports whether text[start:end] numbers an item, as "2." does at the start of a line.
func isListNumber(text string, gap, start, end int) bool {
	if end-start > 2 || !isDigit(text[start]) || !isDigit(text[end-1]) {
		return false
	}
	opensLine := gap == 0 || strings.Contains(text[gap:start], "\n")
	return opensLine && (strings.HasPrefix(text[end:], ". ") || strings.HasPrefix(text[end:], ") "))
}

// isAbbreviation reports whether a full stop after the word leaves the sentence open.
func isAbbreviation(t *Token, next byte) bool {
	return t.Says("g", "e", "eg", "ie", "vs", "cf", "incl", "approx") || t.Says("etc", "ex", "no", "max", "min") && !isUpper(next)
}

// dangling words are unlikely to end a sentence.
var dangling = []string{"a", "an", "the", "of", "to", "and", "or", "in", "for", "with", "from", "by", "not", "that"}
