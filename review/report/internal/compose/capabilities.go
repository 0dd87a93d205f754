package compose

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

// A group gives a few names where the appendix has all, and more in a summary, which has no appendix.
const (
	groupExamples  = 5
	mostGroupNames = 60
)

func (c *composer) capabilities() {
	c.labelled("Task", when(c.taskIsLong() && c.room(partTask) > 0, doc.Quote(c.task())))
	c.add(c.operations(), when(len(c.Capabilities) == 0, doc.Text("The supplied material lists no tool, resource or prompt.")))
	c.add(c.table(take(c, partRows, c.listed), mainWidths), c.omitted(partRows, len(c.listed), "row"))
	if len(c.grouped) > 0 {
		c.groupedRows()
	}
}

// The widths of the six columns. The appendix has little to say on the match and few new questions.
var (
	mainWidths     = [6]int{17, 8, 14, 18, 26, 17}
	appendixWidths = [6]int{19, 8, 10, 22, 30, 11}
)

func (c *composer) table(rows []*review.Capability, widths [6]int) doc.Table {
	return doc.Table{Rows: lists.Map(rows, c.row), Columns: []doc.Column{
		{Title: "Capability", Percent: widths[0]},
		{Title: "Type", Percent: widths[1], Lead: ", "},
		{Title: "Matches task", Percent: widths[2], Lead: ". Matches task? "},
		{Title: "Possible effect", Percent: widths[3], Lead: "Effect: ", OwnLine: true},
		{Title: "Evidence cited", Percent: widths[4], Lead: "Evidence: ", OwnLine: true},
		{Title: "Question for the owner", Percent: widths[5], Lead: "Ask: ", OwnLine: true},
	}}
}

// appendix has, on a page, no column for the two things that nearly all its rows share.
func (c *composer) appendix() []doc.Block {
	if !c.paged || len(c.grouped) == 0 {
		return []doc.Block{c.table(c.grouped, appendixWidths)}
	}
	rows := lists.Map(c.grouped, func(row *review.Capability) []doc.Cell {
		match := matchCell(row).Line()
		name := said(member(row), when(match.String() != string(review.No), match.Quiet()))
		return []doc.Cell{name, {effectCell(row).Line()}, c.citations(row.Evidence, "", row.Description), c.questionCell(row.QuestionNumbers)}
	})
	return []doc.Block{doc.Text("Each is a tool, unless marked otherwise."), doc.Table{Rows: rows, Columns: []doc.Column{
		{Title: "Capability", Percent: 21}, {Title: "Possible effect", Percent: 26}, {Title: "Evidence cited", Percent: 44}, {Title: "Question", Percent: 9},
	}}}
}

func (c *composer) row(row *review.Capability) []doc.Cell {
	note := doc.Quote(strings.TrimSpace(row.Note)).Between("Reviewer's note: ", "").Stated()
	return []doc.Cell{
		{doc.Code(row.Name)},
		{doc.Text(kindName(row.Kind))},
		matchCell(row),
		effectCell(row),
		append(c.citations(row.Evidence, "", row.Description), said(note)...),
		c.questionCell(row.QuestionNumbers),
	}
}

func matchCell(row *review.Capability) doc.Cell {
	verdict, reason := doc.Text(string(row.Match)), doc.Sentence(row.Reason)
	if row.Match == review.Yes {
		verdict, reason = verdict.Strong(), firstSaid(reason, doc.Text(strings.Join(row.Serves, ", ")))
	}
	return said(
		doc.Separated(": ", verdict, firstSaid(reason, when(row.Forbidden, doc.Text("the task forbids it")))),
		doc.Separated(", ", lists.Map(row.AlsoGrants, doc.Sentence)...).Between("also grants: ", ""),
		when(row.Derived.Match != "", reviewerMark(string(row.Match), string(row.Derived.Match))),
	)
}

func effectCell(row *review.Capability) doc.Cell {
	effects := effectNames(row.Effects)
	return said(
		doc.Text(effects),
		when(row.Derived.Effects != nil, reviewerMark(effects, effectNames(row.Derived.Effects))),
		doc.Separated("; ", lists.Map(row.EffectNotes, doc.Sentence)...).Quiet(),
	)
}

func effectNames(effects []review.Effect) string {
	return cmp.Or(strings.Join(lists.Strings(effects), ", "), "unknown")
}

func reviewerMark(set, derived string) doc.Line {
	if set == derived {
		return doc.Text("confirmed by the reviewer").Stated()
	}
	return doc.Text("set by the reviewer (mcpvet had " + derived + ")").Stated()
}

// questionCell runs the numbers of questions already asked together, before the new ones.
func (c *composer) questionCell(numbers []int) doc.Cell {
	known, unasked := lists.Split(numbers, func(number int) bool { return c.asked[number] })
	labels := doc.Text(strings.Join(lists.Map(known, questionLabel), ", "))
	return append(said(labels), slices.Concat(lists.Map(unasked, c.question)...)...)
}

func (c *composer) groupedRows() {
	where, mostNames := "appendix", groupExamples
	if c.summary {
		where, mostNames = "attachment", min(mostGroupNames, c.room(partGroupNames))
	}
	c.add(doc.Join(doc.Label(count(len(c.grouped), "more capability")), doc.Text(" do not match the task. Their full rows are in the "+where+".")))
	rows := lists.Map(take(c, partGroups, c.groups), func(g group) []doc.Cell {
		effects := doc.Label(effectNames(g.rows[0].Effects)).Between("", " ("+strconv.Itoa(len(g.rows))+")")
		forbidden := when(g.rows[0].Forbidden, doc.Text("forbidden by the task"))
		return []doc.Cell{said(effects, forbidden), {series(g.rows, mostNames, member)}, c.questionCell(g.questions)}
	})
	c.add(doc.Table{Rows: rows, Columns: []doc.Column{
		{Title: "Possible effect", Percent: 19},
		{Title: "Capabilities", Percent: 62, Lead: ": "},
		{Title: "Question for the owner", Percent: 19, Lead: "Ask: ", OwnLine: true},
	}}, when(len(rows) > 0, c.omitted(partGroups, len(c.groups), "group")))
	if !c.summary {
		// A question about part of a group stands here, so that the body skips no number.
		inAppendix := lists.Set(lists.Map(c.grouped, func(row *review.Capability) []int { return row.QuestionNumbers })...)
		partial := lists.Where(c.Questions, func(q review.Question) bool { return inAppendix[q.Number] && !c.asked[q.Number] })
		c.add(bullets(lists.Map(partial, c.standalone)...))
	}
}

func member(row *review.Capability) doc.Line {
	return doc.Join(doc.Code(row.Name), when(row.Kind != inventory.Tool, doc.Text(" ("+kindName(row.Kind)+")")))
}

func kindName(kind inventory.Kind) string { return strings.ReplaceAll(string(kind), "_", " ") }
