// Package words cuts text into tokens that keep their place, and gives each its
// dictionary form. Start with [Split] for prose and [SplitName] for identifiers.
// It knows English spelling, and nothing about tools or tasks.
package words

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mcpvet/mcpvet/internal/lists"
)

// Token is one word or number.
type Token struct {
	Lower      string // the word in lower case
	Lemma      string // its dictionary form: "delete" for "Deleted", "not" for "don't"
	Start, End int    // byte offsets in the text
	Form       Form
	Marks      Marks
}

// Marks describe a token's surroundings.
type Marks uint32

// The marks. Those up to Dot say what stands between a token and the one before it.
const (
	Sentence Marks = 1 << iota // it opens a sentence, a paragraph or a list item
	Line                       // a line break
	Bullet                     // a list marker
	Comma
	Colon
	Dash   // a spaced dash, a semicolon, a bar or an arrow
	Open   // an opening bracket
	Close  // a closing bracket
	Slash  // as in "start/stop"
	Hyphen // as in "read-only"
	Joined // an underscore, a dot or a change of case
	Dot    // that which joins is a dot

	Code       // it is part of an identifier or a URL
	Quoted     // it follows an opening quotation mark or backtick
	Capital    // it begins with a capital letter
	Upper      // it has two or more letters, all capital
	Possessive // it ends in 's
)

// Pause is any punctuation that ends a phrase.
const Pause = Sentence | Comma | Colon | Dash | Open | Close

// Has reports whether the token has any of the marks.
func (t Token) Has(marks Marks) bool { return t.Marks&marks != 0 }

// Says reports whether the token is one of the words, which are in lower case.
func (t *Token) Says(lower ...string) bool { return slices.Contains(lower, t.Lower) }

// Means reports whether the token is a form of one of the words.
func (t *Token) Means(lemmas ...string) bool { return slices.Contains(lemmas, t.Lemma) }

// Split cuts prose into tokens. It splits snake_case, kebab-case and camelCase,
// but keeps a capitalised name such as GitHub whole.
func Split(text string) []Token { return Append(make([]Token, 0, len(text)/5+1), text) }

// Append is [Split] into a slice that the caller reuses.
func Append(tokens []Token, text string) []Token { return scan(tokens, text, false) }

// SplitName cuts an identifier into tokens, at every change of case.
func SplitName(name string) []Token { return AppendName(make([]Token, 0, 4), name) }

// AppendName is [SplitName] into a slice that the caller reuses.
func AppendName(tokens []Token, name string) []Token { return scan(tokens, name, true) }

// NameWords is the words of an identifier such as --read-only, API_KEY or allowedHosts, in lower case.
func NameWords(name string) []string {
	return lists.Map(SplitName(name), func(t Token) string { return t.Lower })
}

// Sentences yields the tokens of each sentence.
func Sentences(tokens []Token) iter.Seq[[]Token] {
	return func(yield func([]Token) bool) {
		start := 0
		for i := 1; i <= len(tokens); i++ {
			if i == len(tokens) || tokens[i].Has(Sentence) {
				if !yield(tokens[start:i]) {
					return
				}
				start = i
			}
		}
	}
}

// scanner holds one text while it is cut.
type scanner struct {
	text   string
	tokens []Token
	first  int // index of this text's first token
}

func (s *scanner) last() *Token { return &s.tokens[len(s.tokens)-1] }

func scan(tokens []Token, text string, isName bool) []Token {
	s := scanner{text: text, tokens: tokens, first: len(tokens)}
	gap, urlEnd := 0, 0
	for start := s.skip(0, false); start < len(text); start = s.skip(gap, false) {
		end := s.skip(start, true)
		if isListNumber(text, gap, start, end) {
			start = s.skip(end, false)
			if end = s.skip(start, true); start == end {
				break
			}
		}
		marks := s.marksOf(gap, start)
		if start >= urlEnd && strings.HasPrefix(text[end:], "://") {
			urlEnd = end + lengthUntil(text[end:], " \t\r\n)\"'`>")
		}
		if start < urlEnd {
			marks |= Code
		}
		gap = s.addWord(start, end, marks, isName)
	}
	return s.tokens
}

// skip passes over word characters, or over everything else.
func (s *scanner) skip(i int, word bool) int {
	for i < len(s.text) {
		inWord, size := isAlphanumeric(s.text[i]), 1
		if s.text[i] >= utf8.RuneSelf {
			var r rune
			r, size = utf8.DecodeRuneInString(s.text[i:])
			inWord = unicode.In(r, unicode.Letter, unicode.Digit) || word && unicode.Is(unicode.Mn, r)
		}
		if inWord != word {
			break
		}
		i += size
	}
	return i
}

// addWord adds the parts of one word and returns where it ends, after any contraction.
func (s *scanner) addWord(start, end int, marks Marks, isName bool) int {
	word := s.text[start:end]
	mayBeCamelCase := isName || isLower(word[0])
	if cut := caseChange(word); cut > 0 && mayBeCamelCase && !slices.Contains(brands, strings.ToLower(word)) {
		for ; cut > 0; cut = caseChange(s.text[start:end]) {
			s.add(start, start+cut, marks)
			start, marks = start+cut, Joined
		}
	}
	s.add(start, end, marks)
	return s.addContraction(end)
}

func (s *scanner) add(start, end int, marks Marks) {
	word := s.text[start:end]
	lower := strings.ToLower(word)
	if word != lower {
		marks |= caseMarks(word)
	}
	if marks&Joined != 0 && len(s.tokens) > s.first {
		marks |= Code
		s.last().Marks |= Code
	}
	token := Token{Lower: lower, Start: start, End: end, Marks: marks}
	token.Lemma, token.Form = Lemma(lower)
	if isPluralAcronym(word) {
		token.Lemma, token.Form = lower[:len(lower)-1], S
	}
	s.tokens = append(s.tokens, token)
}

// addContraction extends the last token over an ending such as 's or n't.
func (s *scanner) addContraction(end int) int {
	rest, found := strings.CutPrefix(s.text[end:], "'")
	if !found {
		if rest, found = strings.CutPrefix(rest, "’"); !found {
			return end
		}
	}
	from := len(s.text) - len(rest)
	to := s.skip(from, true)
	last := s.last()
	switch strings.ToLower(s.text[from:to]) {
	case "t":
		last.Lower, last.Lemma, last.Form = last.Lower+"'t", "not", Base
	case "s":
		last.Marks |= Possessive
	case "ll", "re", "ve", "d", "m":
	default:
		return end
	}
	last.End = to
	return to
}
