package questionnaire

import (
	"sort"
	"strings"
	"unicode"

	"github.com/mcpvet/mcpvet/internal/lexicon"
)

// mail is a returned questionnaire with its quote marks taken off.
type mail struct {
	text   string
	starts []int // the offset in text of each line
	depths []int // how deeply each line was quoted
}

func unquote(returned string) mail {
	var m mail
	var text strings.Builder
	for line := range strings.Lines(returned) {
		bare := strings.TrimLeftFunc(line, func(r rune) bool { return r == '>' || r == '|' || unicode.IsSpace(r) })
		marks := line[:len(line)-len(bare)]
		m.starts = append(m.starts, text.Len())
		m.depths = append(m.depths, strings.Count(marks, ">")+strings.Count(marks, "|"))
		text.WriteString(strings.ReplaceAll(strings.TrimSpace(bare), "\u00a0", " ") + "\n")
	}
	m.text = text.String()
	return m
}

// line is a line of the mail, or the part of one that lies in a span.
type line struct {
	text          string
	number, depth int
}

func (m mail) lineAt(offset int) int { return sort.SearchInts(m.starts, offset+1) - 1 }

// lines returns the non-empty lines of text[start:end].
func (m mail) lines(start, end int) []line {
	var lines []line
	i := m.lineAt(start)
	for text := range strings.Lines(m.text[start:end]) {
		if text = strings.TrimSpace(text); text != "" {
			lines = append(lines, line{text: text, number: i + 1, depth: m.depths[i]})
		}
		i++
	}
	return lines
}

var signOff = lexicon.Pattern(`(?i)^(--|_{5,}|-{3,}.*|(many )?thanks( again)?\W*|thank you\W*|((best|kind|warm) )?(regards|wishes)\W*|` +
	`(best|cheers|sincerely)\W*|sent from my .*|on .{5,200}wrote:|on \w{3,9},? .{0,30}\d{4}\b.*|from: .*@.*|` + title + `.*)$`)

// beforeSignOff drops a signature and the quoted mail that follows it.
func beforeSignOff(lines []line) []line {
	for i, l := range lines {
		if signOff().MatchString(l.text) {
			return lines[:i]
		}
	}
	return lines
}

// squash makes text comparable however it was wrapped.
func squash(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
