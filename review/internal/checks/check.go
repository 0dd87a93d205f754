// Package checks judges what the other packages have read. Each [Check] is a function
// from one [Input] to a [Finding], and a row of one table. Start with [Read], then call
// [Run] on every edit. Sentences mark supplied words with [inventory.Literal].
package checks

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/check"
)

// Check is one thing that a review looks for.
type Check struct {
	// ID names its observation and its question. Saved replies hold it, so it never changes.
	ID string
	// Topic is the part of the report in which its sentences stand.
	Topic check.Topic
	Label string
	Run   func(*Input, *Finding)
}

// control is the topic of a check whose sentences are a measure to request.
const control check.Topic = "control"

// Finding is what a check has to say. A zero field says nothing.
type Finding struct {
	// Check and Topic are those of the check that made it.
	Check string
	Topic check.Topic
	// Text and Evidence are the observation. Evidence alone lets the publisher's words speak.
	Text     string
	Evidence []inventory.Citation
	// Label replaces the check's, and Deployment names one that is not under review.
	Label, Deployment string
	// Headline is a short sentence for the head of the report.
	Headline string
	// basis cites the headline, if the first of Evidence does not.
	basis inventory.Citation
	// Aside is true when it is only about capabilities outside the subset.
	Aside bool

	// Question is for the owner. Hold makes it blocking: the reason, and the answer that would lift it.
	Question, Hold string
	// About lists the capabilities whose rows point to the question.
	About []inventory.ID
	// Subject is the quotes that reopen a reply when they change. With no About, it defaults to Evidence.
	Subject []inventory.Citation

	controls    []check.Control
	steps       []check.Step
	assumptions []string

	earlier []Finding
}

// findings runs the check.
func (c Check) findings(in *Input) []Finding {
	var last Finding
	c.Run(in, &last)
	return lists.Map(append(last.earlier, last), func(f Finding) Finding {
		f.Check, f.Topic, f.Label, f.Evidence = c.ID, c.Topic, cmp.Or(f.Label, c.Label), lists.First(f.Evidence, mostQuotes)
		return f
	})
}

// say adds a sentence and its evidence. Only an observation's first sentence starts in lower case.
func (f *Finding) say(sentence string, evidence ...inventory.Citation) {
	if f.Text != "" {
		sentence = " " + text.Capitalise(sentence)
	}
	f.Text += sentence
	f.cite(evidence...)
}

// sayIf says the sentence if there is a quote to support it.
func (f *Finding) sayIf(quote inventory.Citation, sentence string) bool {
	if stated(quote) {
		f.say(sentence, quote)
	}
	return stated(quote)
}

func (f *Finding) cite(evidence ...inventory.Citation) {
	for _, citation := range evidence {
		if stated(citation) && !slices.Contains(f.Evidence, citation) {
			f.Evidence = append(f.Evidence, citation)
		}
	}
}

// stress offers what has been said so far for the head of the report.
func (f *Finding) stress() { f.Headline = text.Capitalise(f.Text) }

// ask puts a question about some capabilities.
func (f *Finding) ask(about rows, question string) { f.About, f.Question = about.ids(), question }

// request adds a control under a label of its own.
func (f *Finding) request(label, format string, values ...any) {
	f.controls = append(f.controls, check.Control{Label: label, Text: fmt.Sprintf(format, values...)})
}

func (f *Finding) assume(sentence string) { f.assumptions = append(f.assumptions, sentence) }

// next closes the finding, and begins another of the same check.
func (f *Finding) next() { *f = Finding{earlier: append(f.earlier, *f)} }

func (f *Finding) observes() bool { return f.Text != "" || len(f.Evidence) > 0 }

// finds reports whether another check has anything to observe.
func (in *Input) finds(run func(*Input, *Finding)) bool {
	var f Finding
	run(in, &f)
	return f.observes()
}

func stated(c inventory.Citation) bool { return c.Quote != "" }

// few lists supplied names, the first three or so in full.
func few(names []string) string { return inventory.Literals(names, 3) }

// documentation names what was searched, for a sentence on what it lacks.
func (in *Input) documentation() string {
	switch {
	case in.Server.UnreadPages > 0:
		return "the part of the documentation that was read"
	case len(in.Server.Passages) == 0:
		return "the supplied text"
	}
	return "the documentation"
}

// sayAbsent says that a thing is not described only if no passage comes near its topic. It reports whether one does.
func (in *Input) sayAbsent(f *Finding, near []inventory.Citation, what string) bool {
	if len(near) == 0 {
		f.say("no " + what + " is described in " + in.documentation() + ".")
	} else {
		f.say("no "+what+" is plainly described, but "+text.Agree(len(near), "this passage", "these passages")+" may bear on it.", near...)
	}
	return len(near) > 0
}
