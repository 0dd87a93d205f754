package compose

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

// A point quotes its first citations and gives only the place of the next. The JSON has all.
const (
	mostQuotes = 3
	mostPlaces = 6
)

// cited is one of mcpvet's sentences with its evidence in brackets before the full stop.
func (c *composer) cited(text string, evidence []inventory.Citation) doc.Line {
	text = strings.TrimSpace(text)
	claim := doc.Sentence(strings.TrimSuffix(text, "."))
	if text == "" && len(evidence) > 0 && evidence[0].Quote != "" {
		// The words speak for themselves.
		claim, text = quote(evidence[0].Quote), "`"+evidence[0].Quote+"`"
	}
	citations := c.citations(evidence, text, "")
	if len(citations) == 0 {
		return sentence(claim)
	}
	return doc.Join(claim, doc.Text(" ("), doc.Separated("; ", citations), doc.Text(")."))
}

// citations gives each piece of evidence once. It does not repeat words that the
// point has said, and it keeps their surroundings if they are part of context.
func (c *composer) citations(evidence []inventory.Citation, said, context string) []doc.Line {
	var shown []inventory.Citation
	var lines []doc.Line
	for _, e := range evidence {
		if len(shown) == min(mostPlaces, c.plan.most[partPlaces]) {
			break
		}
		quoted := len(shown) < min(mostQuotes, c.plan.most[partQuotes]) && !repeats(said, e.Quote)
		if slices.ContainsFunc(shown, func(s inventory.Citation) bool {
			return samePlace(s, e) && (!quoted || strings.Contains(s.Quote, e.Quote))
		}) {
			continue
		}
		switch last := len(lines) - 1; {
		case !quoted || e.Quote == "":
			lines = append(lines, place(e, context))
		case last >= 0 && len(lines[last]) > 1 && samePlace(shown[len(shown)-1], e):
			lines[last] = doc.Join(lines[last], doc.Text(", "), quote(e.Quote))
		default:
			lines = append(lines, doc.Join(place(e, context), doc.Text(" "), quote(e.Quote)))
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

// quote sets a fragment of JSON as code, since it has quotation marks of its own.
func quote(words string) doc.Line {
	if words[0] == '"' || words[0] == '{' {
		return doc.Code(words)
	}
	return doc.Quote(words)
}

// question gives a question's text and reply at its first use, and its number afterwards.
func (c *composer) question(number int) []doc.Line {
	q := c.questions[number]
	if q == nil {
		return nil
	}
	label := questionLabel(number)
	if c.asked[number] {
		return []doc.Line{doc.Text(label)}
	}
	c.asked[number] = true
	if q.Blocking && q.Reply == nil {
		label += " (blocking)"
	}
	lines := []doc.Line{sentence(doc.Label(label+"."), doc.Text(" "), doc.Sentence(q.Text))}
	if q.Reply != nil {
		lines = append(lines, reply(q.Reply))
	}
	return lines
}

func questionLabel(number int) string { return "Q" + strconv.Itoa(number) }

func reply(r *review.Reply) doc.Line {
	who, source := "Reviewer's answer", doc.Text(r.Source.String())
	if r.By != review.ByReviewer {
		who, source = "Owner's claim", doc.Code(fileAndLine(r.Source.String(), r.Line))
	}
	if r.Source.IsZero() {
		source = nil
	} else {
		source = doc.Join(doc.Text(" (source: "), source, doc.Text(")"))
	}
	return doc.Join(doc.Text(who), source, doc.Text(": "), doc.Quote(strings.TrimSpace(r.Text.String()))).Stated()
}
