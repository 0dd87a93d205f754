package compose

import (
	"strconv"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

// mostSubjects is how many capabilities a question names when it stands apart from their rows.
const mostSubjects = 3

// question gives a question's text and reply at its first use, and nothing afterwards.
func (c *composer) question(number int) []doc.Line {
	q := c.questions[number]
	if q == nil || c.asked[number] {
		return nil
	}
	c.asked[number] = true
	party := "Owner"
	if q.ForRequester() {
		party = "Requester"
	}
	return said(sentence(doc.Spaced(markedLabel(q), doc.Sentence(q.Text))), reply(q.Reply, party))
}

func markedLabel(q *review.Question) doc.Line {
	switch {
	case q.Holds():
		return doc.Label(questionLabel(q.Number) + " (blocking).")
	case q.ForRequester():
		return doc.Label(questionLabel(q.Number) + " (requester).")
	}
	return doc.Label(questionLabel(q.Number) + ".")
}

func questionLabel(number int) string { return "Q" + strconv.Itoa(number) }

var readings = map[review.Reading]string{
	"": "not yet read", review.Accepted: "accepted by the reviewer", review.Unacceptable: "unacceptable to the reviewer",
}

// reply is empty if there is none.
func reply(r *review.Reply, party string) doc.Line {
	if r == nil {
		return nil
	}
	who, source := "Reviewer's answer", doc.Text(r.Source.String())
	if r.By != review.ByReviewer {
		who, source = party+"'s claim, "+readings[r.Reading], doc.Code(fileAndLine(r.Source.String(), r.Line))
	}
	source = when(!r.Source.IsZero(), source.Between(" (source: ", ")"))
	return doc.Join(doc.Text(who), source, doc.Text(": "), doc.Quote(strings.TrimSpace(r.Text.String()))).Stated()
}

// remainingQuestions lists those that no row or observation has given or will give.
func (c *composer) remainingQuestions() {
	remaining := lists.Where(c.Questions, func(q review.Question) bool { return !c.asked[q.Number] })
	blocking, other := lists.Split(remaining, func(q review.Question) bool { return q.Holds() })
	label := "Questions for the owner"
	if len(c.asked) > 0 {
		label = "Further questions for the owner"
	}
	c.labelled(label, append(
		points(c, partBlocking, blocking, "blocking question", c.standalone),
		points(c, partQuestions, other, "question", c.standalone)...)...)
}

// standalone gives a question with what it is about, which a row would otherwise show.
func (c *composer) standalone(q review.Question) doc.Line {
	var subjects doc.Line
	if len(q.About) > 0 && !strings.Contains(q.Text, inventory.Literal(q.About[0].Name)) {
		subjects = series(q.About, mostSubjects, func(id inventory.ID) doc.Line { return doc.Code(id.Name) }).Between("About ", "")
	}
	about := bracketed(append([]doc.Line{subjects}, c.citations(q.Evidence, q.Text, "")...)...)
	lines := c.question(q.Number)
	if len(lines) > 0 {
		lines[0] = doc.Spaced(lines[0], about) // before the reply
	}
	return doc.Spaced(lines...)
}
