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
	citations := c.citations(evidence, text, "")
	switch {
	case len(citations) == 0:
		return sentence(doc.Sentence(text))
	case text == "":
		return sentence(doc.Separated("; ", citations))
	}
	return doc.Join(doc.Sentence(strings.TrimSuffix(text, ".")), doc.Text(" ("), doc.Separated("; ", citations), doc.Text(")."))
}

// citations gives each piece of evidence once. It does not repeat words that the
// point has said, and it keeps their surroundings if they are part of context.
func (c *composer) citations(evidence []inventory.Citation, said, context string) []doc.Line {
	var shown []inventory.Citation
	var lines []doc.Line
	for _, e := range evidence {
		if len(lines) == min(mostPlaces, c.plan.most[partPlaces]) {
			break
		}
		quoted := len(lines) < min(mostQuotes, c.plan.most[partQuotes]) && !strings.Contains(said, "`"+e.Quote+"`") &&
			(len(e.Quote) < telling || !strings.Contains(said, e.Quote))
		if slices.ContainsFunc(shown, func(s inventory.Citation) bool {
			return s.File == e.File && s.Line == e.Line && (!quoted || strings.Contains(s.Quote, e.Quote))
		}) {
			continue
		}
		line := place(e, context)
		if quoted && e.Quote != "" {
			line = doc.Join(line, doc.Text(" "), quote(e.Quote))
		}
		shown, lines = append(shown, e), append(lines, line)
	}
	return lines
}

// telling is the length from which a quote inside a sentence is no coincidence.
const telling = 20

func place(e inventory.Citation, context string) doc.Line {
	if e.File == inventory.ReviewerFile && e.Line == 0 {
		return doc.Text("stated by the reviewer").Stated()
	}
	excerpt := doc.Excerpt{File: e.File, Line: e.Line, Quote: e.Quote}
	if before, after, found := strings.Cut(context, e.Quote); found && e.Quote != "" {
		excerpt.Before, excerpt.After = before, after
	}
	return doc.Place(fileAndLine(e.File, e.Line), excerpt)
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
