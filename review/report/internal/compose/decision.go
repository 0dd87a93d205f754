package compose

import (
	"cmp"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

// mostBlockingNumbers is how many blocking questions the suggestion names.
const mostBlockingNumbers = 12

var choices = map[review.Choice]string{
	review.Allow: "allow", review.Narrow: "allow a narrower subset", review.Hold: "hold pending answers", review.Reject: "reject",
}

func choiceWords(choice review.Choice) string { return cmp.Or(choices[choice], "none") }

func (c *composer) suggestedDecision() {
	_, further := c.reasons()
	choice := doc.Label(text.Capitalise(choiceWords(c.Suggestion.Decision)) + ".")
	c.add(doc.Spaced(choice, c.blocking(), c.suggestedTools(), doc.Text("The reasons are at the head of this report.")))
	c.labelled("Further reasons", lists.Map(further, doc.Sentence)...)
	c.houseRules()
	c.controls()
	c.remainingQuestions()
	c.labelled("Reopened", points(c, partReopened, c.Reopened, "saved answer", func(text string) doc.Line { return doc.Sentence(text).Stated() })...)
	c.keptAnswers()
	c.editsMade()
	c.add(c.decision())
	c.history()
	c.riskRecord()
}

// blocking names the questions that hold.
func (c *composer) blocking() doc.Line {
	open := lists.Where(c.Questions, func(q review.Question) bool { return q.Holds() })
	numbers := series(open, mostBlockingNumbers, func(q review.Question) doc.Line { return doc.Text(questionLabel(q.Number)) })
	return numbers.Between("", text.Agree(len(open), " blocks.", " block."))
}

func (c *composer) suggestedTools() doc.Line {
	s := c.Suggestion
	isInHead := c.summary && min(len(s.Subset), c.room(partSubset)) <= headNames
	intro := map[review.Choice]string{review.Allow: "Enable ", review.Narrow: "Enable only ", review.Hold: "Afterwards, consider only "}[s.Decision]
	return when(!isInHead, c.tools(s.Subset).Between(intro, "."))
}

func (c *composer) tools(subset []string) doc.Line { return names(subset, c.room(partSubset)) }

func (c *composer) controls() {
	label := "Controls to request:"
	if c.Decision != nil && c.Decision.Allows() {
		label = "Controls to put in place for the tools that the reviewer allowed:"
	} else if c.Decision != nil {
		label = "Controls to put in place if the server is allowed later:"
	}
	c.introduced(doc.Label(label), numbered(lists.Map(take(c, partControls, c.Controls), func(control review.Control) doc.Line {
		return doc.Spaced(lead(control.Label, "."), c.cited(control.Text, control.Evidence))
	})))
	c.add(c.omitted(partControls, len(c.Controls), "control"))
}

func (c *composer) decision() doc.Panel {
	const label = "Reviewer's decision"
	d := c.Decision
	if d == nil {
		return doc.Panel{
			Lines:  []doc.Line{under(label, doc.Text("not yet made. The suggestion is not an approval."))},
			Blanks: []string{"Decision", "Name", "Date"},
		}
	}
	intro := "Tools allowed"
	if d.Choice == review.Hold {
		intro = "To consider afterwards"
	}
	rationale := doc.Quote(strings.TrimSpace(d.Rationale.String()))
	if len(rationale) > 0 && c.room(partRationale) == 0 {
		rationale = doc.Text("see the attachment.")
	}
	departure := sentence(under("Differs from the suggestion", c.difference(d.Suggested, d.SuggestedSubset)))
	return doc.Panel{Lines: said(
		sentence(under(label, doc.Text(choiceWords(d.Choice)+", "+c.signature(d)))),
		sentence(under(intro, c.tools(d.Subset))),
		when(len(d.Conditions) > 0, doc.Text("It is subject to the "+count(len(d.Conditions), "condition")+" at the head of this report.")),
		c.lapse(),
		under("Rationale", rationale),
		firstSaid(departure, doc.Text("The decision follows what mcpvet suggested at the time.")),
	)}
}

func (c *composer) signature(d *review.Decision) string {
	name := strings.TrimSpace(d.Reviewer.String())
	if c.summary {
		name = bounded(name, "")
	}
	signature := "by " + cmp.Or(name, "the reviewer")
	if !d.Time.IsZero() {
		signature += " on " + d.Time.UTC().Format("2 January 2006 at 15:04 UTC")
	}
	return signature
}

// difference says how the decision departs from a suggestion, or nothing if it does not.
func (c *composer) difference(suggested review.Choice, subset []string) doc.Line {
	d := c.Decision
	return doc.Separated("; ",
		when(suggested != d.Choice, doc.Quote(choiceWords(suggested)).Between("mcpvet suggested ", "")),
		c.tools(lists.Without(d.Subset, subset)).Between("the reviewer added ", ""),
		when(d.Allows() || len(d.Subset) > 0, c.tools(lists.Without(subset, d.Subset)).Between("the reviewer left out ", "")),
	)
}
