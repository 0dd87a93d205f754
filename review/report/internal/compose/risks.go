package compose

import (
	"slices"
	"time"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
	"github.com/mcpvet/mcpvet/secretgate"
)

// riskRecord gives the reviewer's findings, open ones first.
func (c *composer) riskRecord() {
	open, resolved := lists.Split(c.Answers.Findings, func(f review.Finding) bool { return f.Open() })
	items := lists.Map(take(c, partFindings, append(open, resolved...)), c.finding)
	c.introduced(heading(3, "Risk record: the reviewer's findings"), doc.List{Items: items})
	c.add(c.omitted(partFindings, len(c.Answers.Findings), "finding"))
}

func (c *composer) finding(f review.Finding) doc.Item {
	point := func(label string, text doc.Line) doc.Line {
		return sentence(under(label, firstSaid(text, doc.Text("not stated"))))
	}
	label := "Evidence"
	if f.Version != c.Server.Version && f.Version != "" {
		label = "Evidence, as of version " + bounded(f.Version, "unknown")
	}
	// All of it is quoted, since the reviewer chose each line.
	evidence := points(c, partPlaces, f.Evidence, "line", func(e inventory.Citation) doc.Line { return doc.Spaced(place(e, ""), quote(e.Quote)) })
	result := "Not yet done"
	if f.Retest.Result != "" {
		result = "On " + longDate(f.Retest.Date) + ": " + string(f.Retest.Result)
	}
	return doc.Item{Text: sentence(doc.Spaced(doc.Label(f.Label()+" ("+findingState(&f)+")."), typed(f.Subject))), Points: []doc.Line{
		point(label, doc.Separated("; ", evidence...)),
		point("Credible effect", typed(f.Effect)),
		point("Remedy", typed(f.Remedy)),
		point("Owner", doc.Separated(", ", typed(f.Owner), when(f.Due != "", doc.Text("due "+longDate(f.Due))))),
		point("Retest", doc.Spaced(sentence(typed(f.Retest.Method)), doc.Text(result))),
	}}
}

func findingState(f *review.Finding) string {
	switch {
	case f.Holds():
		return "open, from an unacceptable answer"
	case f.Open():
		return "open"
	}
	return "resolved"
}

// history lists the decisions that no longer stand, latest first.
func (c *composer) history() {
	earlier := slices.Clone(c.Answers.History)
	if c.Decision == nil && c.Answers.Decision != nil {
		earlier = append(earlier, *c.Answers.Decision)
	}
	slices.Reverse(earlier)
	c.labelled("Earlier decisions", points(c, partHistory, earlier, "decision", func(d review.Decision) doc.Line {
		subset := when(d.Allows(), names(d.Subset, headNames).Between(" (", ")"))
		version := doc.Code(d.Version).Between(" for version ", "")
		return doc.Spaced(
			sentence(doc.Text(text.Capitalise(choiceWords(d.Choice))), subset, version, doc.Text(", "+c.signature(&d))),
			sentence(doc.Quote(d.Rationale.String())),
			sentence(doc.Separated("; ", lists.Map(d.Conditions, typed)...).Between("Conditions: ", "")),
			when(d.Lapses != "", doc.Text("Lapse date: "+longDate(d.Lapses)+".")),
			when(d.Withdrawn, doc.Text("Withdrawn.")),
		)
	})...)
}

// typed is the reviewer's own text, under a label that says so.
func typed(text secretgate.Text) doc.Line { return doc.Text(text.String()).Stated() }

func longDate(d review.Date) string {
	day, err := time.Parse(time.DateOnly, string(d))
	if err != nil {
		return "an unstated day"
	}
	return day.Format("2 January 2006")
}
