package compose

import (
	"slices"
	"strconv"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/review"
)

// mostUngrouped is how many rows outside the task the main table lists one by one.
const mostUngrouped = 20

// outline is the review, sorted and counted once for any number of passes.
type outline struct {
	*review.Review
	questions map[int]*review.Question
	// listed are the rows of the main table, and grouped those of the appendix.
	listed, grouped               []*review.Capability
	groups                        []group
	mainSettings, furtherSettings []review.Setting
	// effects is worded once, since a summary is composed dozens of times.
	effects string
}

// group is the rows outside the task that have the same effects, and are all forbidden or none.
type group struct {
	rows []*review.Capability
	// questions are those that all its rows point to.
	questions []int
}

func newOutline(r *review.Review) *outline {
	o := &outline{Review: r, questions: map[int]*review.Question{}}
	for _, q := range r.Questions {
		o.questions[q.Number] = &q
	}
	o.mainSettings, o.furtherSettings = splitSettings(r.Settings)
	rows := make([]*review.Capability, len(r.Capabilities))
	for i := range rows {
		rows[i] = &r.Capabilities[i]
	}
	o.effects = o.effectsInBrief(rows)
	o.sortRows(rows)
	o.groupRows()
	return o
}

func (o *outline) sortRows(rows []*review.Capability) {
	no, possible := lists.Split(rows, func(row *review.Capability) bool { return row.Match == review.No })
	yes, unknown := lists.Split(possible, func(row *review.Capability) bool { return row.Match == review.Yes })
	singledOut, rest := lists.Split(no, func(row *review.Capability) bool {
		isEdited := row.Derived.Match != "" || row.Derived.Effects != nil || row.Note != ""
		return isEdited || slices.ContainsFunc(row.QuestionNumbers, func(n int) bool { return o.questions[n] != nil && o.questions[n].Blocking })
	})
	if len(rest) > mostUngrouped {
		o.grouped, rest = rest, nil
	}
	o.listed = slices.Concat(yes, unknown, singledOut, rest)
}

func (o *outline) groupRows() {
	for _, rows := range lists.Group(o.grouped, func(row *review.Capability) string {
		return effectNames(row.Effects) + strconv.FormatBool(row.Forbidden)
	}) {
		shared := rows[0].QuestionNumbers
		for _, row := range rows {
			shared = lists.Where(shared, func(n int) bool { return slices.Contains(row.QuestionNumbers, n) })
		}
		o.groups = append(o.groups, group{rows, shared})
	}
	slices.SortStableFunc(o.groups, func(a, b group) int { return rank(b.rows[0]) - rank(a.rows[0]) })
}

// rank puts what the task forbids first, and reading last.
func rank(row *review.Capability) (rank int) {
	for i, effect := range review.Effects() {
		if slices.Contains(row.Effects, effect) {
			rank |= 1 << i
		}
	}
	if row.Forbidden {
		rank |= 1 << len(review.Effects())
	}
	return rank
}
