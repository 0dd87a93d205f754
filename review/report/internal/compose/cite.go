package compose

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

// A point quotes its first citations and gives only the place of the next. The JSON has all.
const (
	mostQuotes = 3
	mostPlaces = 6
)

// cited is mcpvet's words with their evidence in brackets: before the full stop of
// one sentence, and after that of several, since it need not be for the last.
func (c *composer) cited(text string, evidence []inventory.Citation) doc.Line {
	text = strings.TrimSpace(text)
	claim := doc.Sentence(strings.TrimSuffix(text, "."))
	if text == "" && len(evidence) > 0 && evidence[0].Quote != "" {
		// The words speak for themselves.
		claim, text = quoteOf(evidence[0]), "`"+evidence[0].Quote+"`"
	}
	citations := bracketed(c.citations(evidence, text, "")...)
	if slices.ContainsFunc(claim, endsASentence) {
		return doc.Spaced(sentence(claim), citations)
	}
	return sentence(doc.Spaced(claim, citations))
}

func endsASentence(s doc.Span) bool { return s.Kind == doc.KindProse && strings.Contains(s.Text, ". ") }

func bracketed(points ...doc.Line) doc.Line {
	return doc.Separated("; ", points...).Between("(", ")").Quiet()
}

// citations gives each piece of evidence once. It does not repeat words that the
// point has said, and it keeps their surroundings if they are part of context.
func (c *composer) citations(evidence []inventory.Citation, said, context string) []doc.Line {
	var shown []inventory.Citation
	var lines []doc.Line
	for _, e := range evidence {
		if len(shown) == min(mostPlaces, c.room(partPlaces)) {
			break
		}
		quoted := len(shown) < min(mostQuotes, c.room(partQuotes)) && !repeats(said, e.Quote) && !c.noted[e]
		if slices.ContainsFunc(shown, func(s inventory.Citation) bool {
			return samePlace(s, e) && (!quoted || strings.Contains(s.Quote, e.Quote))
		}) {
			continue
		}
		at := place(e, context)
		if n := len(shown); n > 0 && quoted && shown[n-1].File == e.File && strings.Contains(e.File, "/") {
			at[0].Text = "line " + strconv.Itoa(e.Line) // a long path is given once
		}
		switch last := len(lines) - 1; {
		case !quoted || e.Quote == "":
			lines = append(lines, at)
		case last >= 0 && len(lines[last]) > 1 && samePlace(shown[len(shown)-1], e):
			lines[last] = doc.Separated(", ", lines[last], quoteOf(e))
		case last >= 0 && samePlace(shown[len(shown)-1], e):
			lines[last] = doc.Spaced(lines[last], quoteOf(e))
		default:
			lines = append(lines, doc.Spaced(at, quoteOf(e)))
		}
		shown = append(shown, e)
	}
	return lines
}

func samePlace(a, b inventory.Citation) bool { return a.File == b.File && a.Line == b.Line }

// repeats reports whether a sentence has the words of a quote, and not by coincidence.
func repeats(said, quote string) bool {
	const telling = 20
	return strings.Contains(said, "`"+quote+"`") || len(quote) >= telling && strings.Contains(said, quote)
}

func place(e inventory.Citation, context string) doc.Line {
	if e.File == inventory.ReviewerFile && e.Line == 0 {
		return doc.Text("the reviewer's statement").Stated()
	}
	return doc.Place(fileAndLine(e.File, e.Line), doc.Excerpt{Citation: e, Context: context})
}

func fileAndLine(file string, line int) string {
	if line == 0 {
		return file
	}
	return file + ":" + strconv.Itoa(line)
}

var (
	sourceFile = lexicon.Pattern(`\.([cm]?[jt]sx?|py|go|mod)$`)
	codeSigns  = lexicon.Pattern(`\w[(\[]|=|\.env\.|^(import|from|require) `)
)

// quoteOf tells a line of a program from the words of a description in it.
func quoteOf(e inventory.Citation) doc.Line {
	if sourceFile().MatchString(e.File) && codeSigns().MatchString(e.Quote) {
		return doc.Code(e.Quote)
	}
	return quote(e.Quote)
}

// quote sets a fragment of JSON as code, since it has quotation marks of its own.
func quote(words string) doc.Line {
	if strings.IndexAny(words, `"{`) == 0 {
		return doc.Code(words)
	}
	return doc.Quote(words)
}
