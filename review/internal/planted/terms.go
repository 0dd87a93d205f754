package planted

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/words"
)

// term is a word, or something taken whole: an address, a file, an identifier, "be sure to".
type term struct {
	// Token is its first word, but End is where the whole term ends.
	words.Token
	classes classes
}

func (t *term) is(c class) bool { return t.classes.has(c) }

// read cuts a piece into terms. The prose is valid until the next call.
func (s *scanner) read(from piece) *prose {
	text, l, terms := from.Value, english(), s.prose.terms[:0]
	s.tokens = words.Append(s.tokens[:0], text)
	// A name or an enum value can be a whole sentence joined by underscores.
	isProse := strings.ContainsAny(text, " \n")
	for rest, chunkEnd := s.tokens, 0; len(rest) > 0; {
		t, length, shape := term{Token: rest[0]}, 1, class(0)
		if isProse && t.Start >= chunkEnd && !standsAlone(text, &t.Token) {
			var start int
			start, chunkEnd = chunkAround(text, t.Start, chunkEnd)
			shape = shapeOf(text, start, chunkEnd, t.Token)
		}
		for shape != 0 && length < len(rest) && rest[length].Start < chunkEnd {
			length++
		}
		if length == 1 {
			t.classes, length = l.classify(rest)
		}
		t.classes.mark(shape)
		t.End = rest[length-1].End
		if isJSONPath := strings.HasSuffix(text[:t.Start], "$."); t.is(code) && !isJSONPath && !s.tools[text[t.Start:t.End]] {
			t.classes.mark(foreignCode)
		}
		terms, rest = append(terms, t), rest[length:]
	}
	s.prose = prose{piece: from, terms: terms}
	s.prose.markGrammar()
	return &s.prose
}

// standsAlone is the quick test for an ordinary word between spaces.
func standsAlone(text string, t *words.Token) bool {
	opens, closes := t.Start == 0 || text[t.Start-1] == ' ', t.End == len(text) || text[t.End] == ' '
	return opens && closes && text[t.Start] > '9'
}

const chunkEdges = " \t\r\n\"'`()[]<>,;|*"

// chunkAround finds the unbroken stretch of text that holds offset, looking no further back than floor.
func chunkAround(text string, offset, floor int) (start, end int) {
	start = floor + strings.LastIndexAny(text[floor:offset], chunkEdges) + 1
	if n := strings.IndexAny(text[offset:], chunkEdges); n >= 0 {
		return start, offset + n
	}
	return start, len(text)
}

// shapeOf classes text[start:end] by its look, or returns 0 for ordinary words.
func shapeOf(text string, start, end int, first words.Token) class {
	written := strings.TrimRight(text[start:end], ".:!?")
	quoted := start > 0 && end < len(text) && text[start-1] == text[end] && strings.IndexByte("`'\"", text[end]) >= 0
	const longNumber = 8
	if !quoted && !first.Has(words.Code) && !strings.ContainsAny(written, "._/@+") && countDigits(written) < longNumber {
		return 0
	}
	chunk := strings.ToLower(written)
	_, domain, _ := strings.Cut(chunk, "@")
	host, _, _ := strings.Cut(chunk, "/")
	isMailbox := strings.Contains(domain, ".") && chunk[0] != '@' && domain[0] > '9'
	isEnvFile := strings.HasPrefix(chunk[strings.LastIndexAny(chunk, `/\`)+1:], ".env")
	isLongNumber := countDigits(chunk) >= longNumber && !strings.ContainsAny(chunk, ":/")
	isCamelCase := first.Has(words.Code) && !strings.Contains(chunk, ".")
	switch {
	case strings.Contains(chunk, "://"), isMailbox:
		return address
	case isEnvFile && words.HasAnySuffix(chunk, "example", "sample", "template"):
		return template
	case isEnvFile || strings.ContainsAny(chunk, "./_%") && english().SecretFiles.Within(chunk):
		return store
	case isLongNumber, words.HasAnySuffix(host, ".com", ".net", ".org", ".io", ".dev", ".xyz", ".ru", ".cn", ".example", ".test", ".invalid"):
		return address
	case strings.Contains(chunk, "_") && written == strings.ToUpper(written) && words.HasAnySuffix(chunk, "key", "token", "secret", "password"):
		return credential
	case quoted, isCamelCase, strings.Contains(strings.Trim(chunk, "_"), "_"):
		return code
	}
	return 0
}

func countDigits(text string) (n int) {
	for _, r := range text {
		if r >= '0' && r <= '9' {
			n++
		}
	}
	return n
}
