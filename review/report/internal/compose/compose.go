// Package compose decides what a report says and in which order. Start with
// [Full], or with [Within] where the report must fit a field.
package compose

import (
	"strconv"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

// Full returns the whole report.
func Full(r *review.Review) *doc.Document { return newOutline(r).compose(plan{}) }

// Paged returns the whole report for a format whose columns have fixed widths.
func Paged(r *review.Review) *doc.Document { return newOutline(r).compose(plan{paged: true}) }

// composer holds what one pass over the review has said so far.
type composer struct {
	*outline
	plan
	blocks []doc.Block
	// asked holds the number of each question whose text has been given.
	asked map[int]bool
	// noted holds citations whose words have been given, so that their place is enough.
	noted map[inventory.Citation]bool
}

func (o *outline) compose(p plan) *doc.Document {
	c := &composer{outline: o, plan: p, asked: map[int]bool{}, noted: map[inventory.Citation]bool{}}
	c.reserveRuleQuestions()
	c.head()
	headEnd := len(c.blocks)

	c.section("Evidence reviewed and evidence missing", c.evidence, "")
	c.section("Capabilities", c.capabilities, "")
	c.section("Authentication and data flow notes", c.observations, "The supplied material describes neither authentication nor data flow.")
	c.settings()
	c.section("Suggested decision", c.suggestedDecision, "")
	c.section("Verification steps", c.verification, "No step can be written from the supplied material.")
	c.section("Unverified assumptions", c.assumptions, "The server behaves as the supplied material describes.")
	if !c.summary {
		c.introduced(heading(2, "Appendix: capabilities that do not match the task"), c.appendix()...)
		c.introduced(heading(2, "Appendix: further settings"), c.settingsTable(c.furtherSettings))
	}
	return &doc.Document{Title: c.title(), Head: c.blocks[:headEnd], Body: c.blocks[headEnd:]}
}

// section is one of those that every report has. ifEmpty stands in it when fill has nothing to say.
func (c *composer) section(title string, fill func(), ifEmpty string) {
	c.add(heading(2, title))
	start := len(c.blocks)
	fill()
	if len(c.blocks) == start {
		c.add(doc.Text(ifEmpty))
	}
}

// add leaves out the blocks that are empty.
func (c *composer) add(blocks ...doc.Block) { c.blocks = doc.Append(c.blocks, blocks...) }

// introduced adds the blocks after what leads in to them, or nothing if they are all empty.
func (c *composer) introduced(intro doc.Block, blocks ...doc.Block) {
	if blocks = doc.Append(nil, blocks...); len(blocks) > 0 {
		c.blocks = append(append(c.blocks, intro), blocks...)
	}
}

func heading(level int, title string) doc.Heading {
	return doc.Heading{Level: level, Text: doc.Text(title)}
}

// labelled gives one point after its label, and several as a list beneath it.
func (c *composer) labelled(label string, points ...doc.Line) {
	if points = said(points...); len(points) > 1 {
		c.add(lead(label, ":"), bullets(points...))
	} else {
		c.add(under(label, points...))
	}
}

func bullets(lines ...doc.Line) doc.List {
	return doc.List{Items: lists.Map(said(lines...), func(line doc.Line) doc.Item { return doc.Item{Text: line} })}
}

func numbered(lines []doc.Line) doc.List {
	return doc.List{Numbered: true, Items: bullets(lines...).Items}
}

// said leaves out the lines that are empty.
func said(lines ...doc.Line) []doc.Line {
	return lists.Where(lines, func(line doc.Line) bool { return len(line) > 0 })
}

// firstSaid is the first line that is not empty.
func firstSaid(lines ...doc.Line) doc.Line {
	for _, line := range lines {
		if len(line) > 0 {
			return line
		}
	}
	return nil
}

// when is an optional part of what is said.
func when(holds bool, line doc.Line) doc.Line {
	if holds {
		return line
	}
	return nil
}

// names lists supplied names, or past most says how many more there are.
func names(all []string, most int) doc.Line { return series(all, most, doc.Code) }

// series lists the first items, and says how many more there are.
func series[T any](all []T, most int, name func(T) doc.Line) doc.Line {
	rest := len(all) - most
	if rest > 0 && most == 0 {
		return doc.Text("see the attachment")
	}
	return doc.Series(said(append(lists.Map(lists.First(all, most), name), when(rest > 0, doc.Text(strconv.Itoa(rest)+" more")))...))
}

// count gives a number with its noun: "1 tool", "2 capabilities".
func count(n int, noun string) string {
	plural := noun + "s"
	if stem, found := strings.CutSuffix(noun, "y"); found {
		plural = stem + "ies"
	}
	return strconv.Itoa(n) + " " + text.Agree(n, noun, plural)
}

// sentence ends a line with a full stop, unless it has an end.
func sentence(parts ...doc.Line) doc.Line {
	line := doc.Join(parts...)
	return doc.Join(line, when(!line.Closed(), doc.Text(".")))
}

// lead is a label with its mark, or nothing when there is no label.
func lead(label, mark string) doc.Line {
	label = strings.TrimRight(strings.TrimSpace(label), ".:")
	return when(label != "", doc.Sentence(label+mark).Strong())
}

// under puts words after their label, or is empty when they are.
func under(label string, words ...doc.Line) doc.Line {
	line := doc.Join(words...)
	return when(len(line) > 0, doc.Spaced(lead(label, ":"), line))
}
