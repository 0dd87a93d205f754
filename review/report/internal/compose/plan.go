package compose

import (
	"bytes"
	"math"
	"slices"
	"sort"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

// part is something that a summary can have less of.
type part int

const (
	partTask part = iota
	partSubset
	partRationale
	partReasons
	partHighlights
	partReopened
	partConditions
	partFindings
	partHistory
	partInputs
	partSkipped
	partMissing
	partNotes
	partScanner
	partOperations
	partRows
	partGroups
	partGroupNames
	partObservations
	partSettings
	partDrawing
	partBlocking
	partQuestions
	partRules
	partControls
	partSteps
	partAssumptions
	partPlaces // of each point
	partQuotes // of each point
	partCount
)

// plan says how many entries of each part a summary has. The zero value is the whole report.
type plan struct {
	most    [partCount]int
	summary bool
	paged   bool // see [Paged]
}

func (p *plan) room(of part) int {
	if p.summary {
		return p.most[of]
	}
	return math.MaxInt
}

// share is a claim on the room in a summary.
type share struct {
	part part
	most int
}

// essentials are what a short summary holds, most needed first.
var essentials = []share{
	{partTask, 1}, {partSubset, 12}, {partRationale, 1}, {partConditions, 10}, {partInputs, 5}, {partReasons, 5},
	{partHighlights, 3}, {partPlaces, 1}, {partReopened, 2}, {partBlocking, 5}, {partOperations, 12},
	{partFindings, 3}, {partControls, 3}, {partObservations, 2}, {partRows, 4}, {partControls, 8}, {partInputs, 10},
	{partMissing, 2}, {partSubset, 60}, {partScanner, 1}, {partRows, 30}, {partGroups, 20},
	{partGroupNames, 5}, {partInputs, 20}, {partReasons, 12}, {partBlocking, 20}, {partQuestions, 15},
	{partReopened, 10}, {partMissing, 8}, {partDrawing, 1},
}

// extras fill the room that the essentials leave.
var extras = []share{
	{partConditions, 100}, {partRules, 100}, {partFindings, 50}, {partHistory, 10}, {partObservations, 60}, {partControls, 30},
	{partSettings, 20}, {partSteps, 20}, {partAssumptions, 20}, {partSkipped, 10},
	{partNotes, 10}, {partBlocking, 100}, {partQuestions, 100}, {partSubset, 2000}, {partInputs, 200}, {partQuotes, 1},
	{partPlaces, 3}, {partQuotes, 3}, {partRows, 200}, {partGroups, 64}, {partGroupNames, 200},
}

// Field is a place in a ticket system that holds a limited number of characters.
type Field struct {
	Write func(...doc.Block) string
	Limit int
}

// fill counts the strictest way: in bytes, and a line break as the two that a browser submits.
func (f Field) fill(o *outline, p plan) (text []byte, fits bool) {
	text = []byte(f.Write(o.compose(p).Blocks()...))
	return text, len(text)+bytes.Count(text, []byte("\n")) <= f.Limit
}

// Short returns the essentials of the report, as many as fit.
func Short(r *review.Review, f Field) []byte { return f.summarise(newOutline(r), essentials) }

// Within returns the whole report if it fits, and otherwise the fullest summary that does.
func Within(r *review.Review, f Field) []byte {
	o := newOutline(r)
	if whole, fits := f.fill(o, plan{}); fits {
		return whole
	}
	return f.summarise(o, slices.Concat(essentials, extras))
}

// summarise starts from the empty plan, whose size does not depend on the review,
// and grants each share as far as it fits. An entry is whole or absent, never cut.
func (f Field) summarise(o *outline, shares []share) []byte {
	granted := plan{summary: true}
	summary, _ := f.fill(o, granted)
	for _, s := range shares {
		// tooMany grants the number if it fits.
		tooMany := func(most int) bool {
			trial := granted
			trial.most[s.part] = most
			text, fits := f.fill(o, trial)
			if fits {
				granted, summary = trial, text
			}
			return !fits
		}
		// Once the field is full, the first trial is the only one.
		if least := granted.most[s.part] + 1; !tooMany(least) && least < s.most && tooMany(s.most) {
			sort.Search(s.most-least-1, func(extra int) bool { return tooMany(least + 1 + extra) })
		}
	}
	return summary
}

// take returns the entries that the plan has room for.
func take[T any](c *composer, p part, entries []T) []T { return lists.First(entries, c.room(p)) }

// omitted points to the entries of a list that the plan has no room for.
func (c *composer) omitted(p part, total int, noun string) doc.Line {
	rest := total - c.room(p)
	if rest <= 0 {
		return nil
	}
	if rest < total {
		noun = "more " + noun
	}
	return doc.Text("See the attachment for " + count(rest, noun) + ".")
}

// points gives a line for each entry that the plan has room for, and one for the rest.
func points[T any](c *composer, p part, entries []T, noun string, line func(T) doc.Line) []doc.Line {
	return append(lists.Map(take(c, p, entries), line), c.omitted(p, len(entries), noun))
}

// longestName is the longest name of a server or a person, in bytes, that a title or a summary repeats.
const longestName = 120

// bounded returns the name, or a stand-in when it is too long to be one.
func bounded(name, standIn string) string {
	if len(name) > longestName || len(doc.Visible(name)) > longestName {
		return standIn
	}
	return name
}
