package review

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/checks"
)

// Saved replies name their question by these ids, so they never change.
const (
	authQuestion         = checks.AuthQuestion
	neededEffectQuestion = "effect-needed"
	otherEffectQuestion  = "effect-unknown"
	justifyQuestion      = "justification"
	nearCallQuestion     = "near-call"
	widerQuestion        = "wider-than-task"
)

// mostToJustify is the longest list of unrequested capabilities that anyone is asked about.
const mostToJustify = 12

func questionOf(f checks.Finding) Question {
	return Question{ID: f.Check, Text: f.Question, About: f.About, Evidence: f.Subject, hold: f.Hold}
}

// rowQuestions asks what the fit leaves open. Rows that raise the same question share it.
func (d *draft) rowQuestions() []Question {
	undescribed := d.where(func(i int, c *Capability) bool { return len(c.Effects) == 0 && d.needed(i) })
	names := namesOf(undescribed)
	unjustified, justify := d.where(d.needsJustification), "Needs justification: what requires this access?"
	if len(unjustified) > mostToJustify {
		justify = "Stays out, and needs justification only if someone asks for it."
	}
	questions := []Question{{
		ID: neededEffectQuestion, About: undescribed,
		Text: "What " + text.Agree(len(names), "does ", "do ") + inventory.Literals(names, 5) + " read, change or send?",
		hold: "The task seems to need " + inventory.Literals(names, 3) + ", whose effect is unknown. " +
			"The owner's description of " + text.Agree(len(names), "it", "each") + " would lift this.",
	}, {
		ID: widerQuestion, Text: "Can the tool be limited to the operation that the task needs?",
		About: d.where(func(_ int, c *Capability) bool {
			doesMore := c.Forbidden || len(c.AlsoGrants) > 0
			return c.Match == Yes && c.acts() && doesMore
		}),
	}, {
		ID: nearCallQuestion, Text: "Is this capability required for the task, or do the others suffice?",
		About: d.where(func(i int, c *Capability) bool {
			return c.Match == Unknown && len(c.Effects) > 0 && len(d.Operations) > 0
		}),
	}, {
		ID: otherEffectQuestion, Text: "What does this capability read, change or send?",
		About: d.where(func(i int, c *Capability) bool { return len(c.Effects) == 0 && !d.needed(i) }),
	}, {
		ID: justifyQuestion, Text: justify, About: unjustified,
	}}
	return slices.DeleteFunc(questions, func(q Question) bool { return len(q.About) == 0 })
}

// needsJustification also takes an undescribed tool whose name or arguments hint
// at access that the task gives no purpose: a name may raise a question.
func (d *draft) needsJustification(i int, c *Capability) bool {
	hinted := len(d.analysis.readings[i].Suggested) > 0 || len(c.Reach) > 0
	isUnexplained := len(d.Operations) > 0 && c.Match == Unknown && len(c.Effects) == 0 && len(c.Serves) == 0
	return c.Match == No || isUnexplained && hinted
}

// ask merges and numbers the questions, attaches the replies that stand, and points the rows at them.
func (d *draft) ask(questions []Question) {
	d.Questions = append([]Question{}, d.reviseQuestions(merge(questions))...)
	d.orderAsRead()
	numbers := map[inventory.ID][]int{}
	for i := range d.Questions {
		q := &d.Questions[i]
		q.Number, q.Blocking = i+1, q.hold != ""
		for _, id := range q.About {
			numbers[id] = slices.Compact(append(numbers[id], q.Number))
		}
	}
	for i := range d.Capabilities {
		row := &d.Capabilities[i]
		row.QuestionNumbers = numbers[row.ID()]
		row.Questions = lists.Map(row.QuestionNumbers, func(number int) string { return d.Questions[number-1].Text })
	}
	d.attachReplies()
}

// merge makes one question of those with one id, and loses none of their sentences.
func merge(questions []Question) []Question {
	return lists.Map(lists.Group(questions, func(q Question) string { return q.ID }), func(same []Question) Question {
		merged := same[0]
		merged.Text = strings.Join(text.Distinct(lists.Map(same, func(q Question) string { return q.Text })), " ")
		merged.About, merged.Evidence = slices.Clip(merged.About), slices.Clip(merged.Evidence)
		for _, q := range same[1:] {
			merged.About, merged.Evidence = append(merged.About, q.About...), append(merged.Evidence, q.Evidence...)
		}
		return merged
	})
}

// orderAsRead puts blocking questions first, and the rest as a reader meets
// them: down the table, from yes rows to no rows, then in the notes.
func (d *draft) orderAsRead() {
	rows := len(d.Capabilities)
	place := make(map[inventory.ID]int, rows)
	for i := range d.Capabilities {
		row := &d.Capabilities[i]
		place[row.ID()] = slices.Index([]Match{Yes, Unknown, No}, row.Match)*rows + i
	}
	rank := make(map[string]int, len(d.Questions))
	for _, q := range d.Questions {
		first := 3 * rows
		for _, id := range q.About {
			first = min(first, place[id])
		}
		if q.hold != "" {
			first = -1
		}
		rank[q.ID] = first
	}
	slices.SortStableFunc(d.Questions, func(a, b Question) int { return rank[a.ID] - rank[b.ID] })
}

func (r *Review) question(id string) *Question {
	if i := slices.IndexFunc(r.Questions, func(q Question) bool { return q.ID == id }); i >= 0 {
		return &r.Questions[i]
	}
	return nil
}
