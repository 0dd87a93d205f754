package markdown

import (
	"strings"

	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

// Text that would act goes into a code span rather than behind backslashes:
// GitHub links a mention or a reference in spite of those, and they read badly.

// longestExcerpt is the longest quote that is set as code from end to end when it holds markup.
const longestExcerpt = 200

type writer struct {
	strings.Builder
	// literal is the code span being gathered, since two that touched would misparse.
	literal string
	inTable bool
}

func inline(line doc.Line, inTable bool) string {
	w := writer{inTable: inTable}
	strong, first := false, !inTable
	for _, span := range line.Runs() {
		if span.Strong != strong {
			w.markup("**")
			strong, first = span.Strong, false
		}
		switch {
		case span.Literal():
			w.literal += span.Text
		case span.Kind == doc.KindQuote && withCodeSpans().MatchString(span.Text):
			w.markup("“")
			for i, part := range strings.Split(span.Text, "`") {
				if i%2 == 0 {
					w.prose(part)
				} else {
					w.literal += part
				}
			}
			w.markup("”")
		case span.Kind == doc.KindQuote && len(span.Text) <= longestExcerpt && strings.ContainsAny(span.Text, "`*<["):
			w.markup("“")
			w.literal += span.Text
			w.markup("”")
		case first:
			w.opening(span.String())
		default:
			w.prose(span.String())
		}
		first = false
	}
	if strong {
		w.markup("**")
	}
	w.flush()
	return w.String()
}

// opening writes the first words of a block, which could start a block of their own.
func (w *writer) opening(text string) {
	text = strings.TrimLeft(text, " ")
	if word, _, _ := strings.Cut(text, " "); opensBlock().MatchString(word) {
		w.literal += word
		text = text[len(word):]
	}
	w.prose(text)
}

func (w *writer) prose(text string) {
	written := 0
	for start := 0; start < len(text); {
		word, _, _ := strings.Cut(text[start:], " ")
		if word == "|" && w.inTable {
			w.markup(text[written:start] + `\`)
			written = start
		} else if acts(word) {
			core := strings.TrimLeft(word, `("'“‘`)
			from := start + len(word) - len(core)
			core = trimClosing(core)
			w.markup(text[written:from])
			w.literal += core
			written = from + len(core)
		}
		start += len(word) + 1
	}
	w.markup(text[written:])
}

// trimClosing drops the punctuation of the sentence from the end of a word.
func trimClosing(word string) string {
	if strings.Contains(word, "(") {
		return strings.TrimRight(word, `.,?!"'”’`)
	}
	return strings.TrimRight(word, `.,;:?!)"'”’`)
}

func (w *writer) markup(text string) {
	if text != "" {
		w.flush()
		w.WriteString(text)
	}
}

// flush writes the gathered code span.
func (w *writer) flush() {
	if w.literal == "" {
		return
	}
	text := w.literal
	if w.inTable {
		// Parsers disagree on whether \\| ends a cell, so it is never written.
		text = strings.ReplaceAll(strings.ReplaceAll(text, `\|`, `\u{005C}|`), "|", `\|`)
	}
	delimiter := strings.Repeat("`", longestBacktickRun(text)+1)
	losesSpaces := strings.HasPrefix(text, " ") && strings.HasSuffix(text, " ")
	touchesDelimiter := strings.HasPrefix(text, "`") || strings.HasSuffix(text, "`")
	if losesSpaces || touchesDelimiter {
		text = " " + text + " "
	}
	w.WriteString(delimiter + text + delimiter)
	w.literal = ""
}

func longestBacktickRun(text string) (longest int) {
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	return longest
}
