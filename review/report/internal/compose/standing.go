package compose

import (
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
	"github.com/mcpvet/mcpvet/secretgate"
)

// headStanding says what an approver must know beside the decision.
func (c *composer) headStanding() {
	label := "New since the saved review"
	if d := c.Decision; d != nil {
		condition := func(words secretgate.Text) doc.Line { return sentence(typed(words)).Capitalised() }
		c.labelled("Conditions", points(c, partConditions, d.Conditions, "condition", condition)...)
		c.add(c.lapse())
		label = "New since the decision"
	}
	open := c.OpenFindings()
	lines := points(c, partFindings, lists.First(open, headFindings), "finding", func(f review.Finding) doc.Line {
		return doc.Spaced(sentence(doc.Text(f.Label()+": "), typed(f.Subject)), when(f.Due != "", doc.Text("Its remedy is due on "+longDate(f.Due)+".")))
	})
	rest := len(open) - headFindings
	c.labelled("Open findings", append(lines, when(rest > 0, doc.Text("See the risk record for "+count(rest, "further finding")+".")))...)
	if n := len(lists.Where(c.Questions, func(q review.Question) bool { return q.Unread() })); n > 0 {
		c.labelled("Unread answers", doc.Text("the reviewer has not yet read "+count(n, "answer")+" from the owner or the requester. "+
			text.Agree(n, "It is a claim, and is not settled.", "They are claims, and none is settled.")))
	}
	c.labelled(label, points(c, partReopened, c.NewSince, "point", doc.Sentence)...)
}

func (c *composer) lapse() doc.Line {
	day := c.Decision.Lapses
	if c.Lapsed() {
		return under("Lapsed", doc.Text("the decision ended on "+longDate(day)+", and a new one is due."))
	}
	return when(day != "", under("Lapses", doc.Text("on "+longDate(day)+".")))
}

// editsMade says that the reviewer took something out, since the report cannot show it.
func (c *composer) editsMade() {
	outdated, current := lists.Split(c.Statements(), func(s review.Statement) bool { return s.Outdated })
	struck := lists.Where(current, func(s review.Statement) bool { return s.Struck })
	labels := series(struck, min(headNames, c.room(partObservations)), func(s review.Statement) doc.Line {
		return firstSaid(when(s.Part == review.PartQuestion, doc.Text("a question")), doc.Sentence(s.Label), doc.Text(string(s.Part)))
	})
	c.add(labels.Between("The reviewer struck "+count(len(struck), "statement")+" (", "); the record keeps the words.").Stated())
	if n := len(outdated); n > 0 {
		c.add(doc.Text("The reviewer edited " + count(n, "statement") + " that mcpvet no longer makes in those words; what it says now is shown unedited.").Stated())
	}
}

// keptAnswers shows the answers whose question or row is gone.
func (c *composer) keptAnswers() {
	var lines []doc.Line
	for _, r := range c.Answers.Replies {
		if !slices.ContainsFunc(c.Questions, func(q review.Question) bool { return q.ID == r.Question }) {
			lines = append(lines, doc.Spaced(firstSaid(doc.Sentence(r.Asked), sentence(doc.Code(r.Question))), reply(&r, "Owner")))
		}
	}
	lines = append(lines, lists.Map(lists.Where(c.Answers.Rows, func(row review.RowAnswer) bool { return row.Retired }), retired)...)
	c.labelled("Answers kept, though no longer asked for", append(take(c, partQuestions, lines), c.omitted(partQuestions, len(lines), "answer"))...)
}

func retired(row review.RowAnswer) doc.Line {
	effects := lists.Map(row.Effects, func(e review.Effect) doc.Line { return doc.Text("effect: " + string(e)) })
	match := doc.Text(string(row.Match)).Between("matches task: ", "")
	set := doc.Separated("; ", match, doc.Separated("; ", effects...), doc.Quote(row.Note.String()), doc.Quote(row.Question.String()))
	return sentence(doc.Code(row.Name), doc.Text(" is no longer read as a capability. The reviewer had set "), set.Stated())
}
