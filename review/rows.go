package review

import (
	"cmp"
	"slices"

	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
)

// applyRowAnswers lays the reviewer's answers over the derived rows, and returns the reviewer's own questions.
func (d *draft) applyRowAnswers() []Question {
	byID := make(map[inventory.ID]*RowAnswer, len(d.Answers.Rows))
	var gone, changed, retasked []string
	for i := range d.Answers.Rows {
		answer := &d.Answers.Rows[i]
		byID[answer.ID] = answer
		if _, listed := d.stamps.capabilities[answer.ID]; !listed && !answer.Retired {
			gone = append(gone, answer.Name)
		}
	}

	var questions []Question
	for i := range d.Capabilities {
		row := &d.Capabilities[i]
		answer := byID[row.ID()]
		if answer == nil {
			continue
		}
		if answer.Digest != d.stamps.capabilities[answer.ID] {
			changed, row.Attention = append(changed, row.Name), "its definition changed after you answered"
			continue
		}
		if answer.Match != "" && answer.TaskDigest != d.taskDigest {
			retasked, row.Attention = append(retasked, row.Name), "the task changed after you answered"
		} else if answer.Match != "" {
			row.setMatch(answer)
		}
		if answer.Effects != nil {
			row.setEffects(answer.Effects, d.analysis.readings[i].Unknown)
		}
		row.Note = answer.Note.String()
		if text := answer.Question.String(); digest(text) != "" {
			questions = append(questions, Question{ID: "reviewer-" + digest(text)[:8], Text: text, About: []inventory.ID{answer.ID}})
		}
	}
	d.reopenRows(changed, "the definition changed")
	d.reopenRows(retasked, "the task changed")
	d.reopenRows(gone, "no longer listed")
	return questions
}

func (d *draft) reopenRows(names []string, why string) {
	if len(names) > 0 {
		d.reopen("The " + text.Agree(len(names), "answer", "answers") + " on " + inventory.Literals(names, 5) +
			" no longer " + text.Agree(len(names), "applies", "apply") + ": " + why + ".")
	}
}

func (c *Capability) setMatch(answer *RowAnswer) {
	c.Derived.Match = c.Match
	operation := answer.Operation.String()
	if answer.Match == c.Match && operation == "" {
		return
	}
	c.Explanation = "Set by the reviewer. mcpvet had " + string(c.Match) + ": " + c.Explanation
	c.Match, c.Reason = answer.Match, ""
	switch {
	case c.Match == No:
		c.Serves, c.AlsoGrants = nil, nil
	case operation != "":
		c.Serves, c.Reason = []string{operation}, operation
	case c.Match == Yes && len(c.Serves) > 0:
		c.Reason = c.Serves[0]
	}
}

func (c *Capability) setEffects(effects []Effect, whyUnknown string) {
	c.Derived.Effects, c.Effects = c.Effects, effects
	if len(effects) > 0 {
		c.EffectNotes = slices.DeleteFunc(slices.Clone(c.EffectNotes), func(note string) bool { return note == whyUnknown })
	}
}

// chooseCandidates marks the unknown rows that are all a step has, if they are the likeliest for it.
// Each one implies a hold: either its effect is unknown, or nothing matches the task.
func (d *draft) chooseCandidates() {
	d.candidate = make([]bool, len(d.Capabilities))
	unserved := d.unserved()
	nothingMatches := !d.anyMatch()
	for i := range d.Capabilities {
		row := &d.Capabilities[i]
		isLikely := d.result.Rows[i].Likeliest || row.Derived.Match != ""
		isOpen, wouldHold := row.Match == Unknown && !row.Forbidden, nothingMatches || len(row.Effects) == 0
		d.candidate[i] = isOpen && isLikely && wouldHold && slices.ContainsFunc(row.Serves, func(op string) bool { return slices.Contains(unserved, op) })
	}
}

func (d *draft) candidates() []string {
	return namesOf(d.where(func(i int, _ *Capability) bool { return d.candidate[i] }))
}

func (d *draft) anyMatch() bool {
	return slices.ContainsFunc(d.Capabilities, func(c Capability) bool { return c.Match == Yes })
}

// markAttention says which rows still need a person.
func (d *draft) markAttention() {
	for i := range d.Capabilities {
		row := &d.Capabilities[i]
		row.Attention = cmp.Or(row.Attention, d.attention(i, row))
	}
}

func (d *draft) attention(i int, row *Capability) string {
	unconfirmed := row.Derived.Match == "" && !d.result.Rows[i].Confirmed
	blocked := slices.ContainsFunc(row.QuestionNumbers, func(n int) bool { return d.Questions[n-1].Holds() })
	switch {
	case row.Match == Yes && len(row.Effects) == 0 && blocked:
		return "it is needed, but its effect is unknown"
	case !unconfirmed:
		return ""
	case row.Match == Unknown:
		return "whether the task needs it is unknown"
	case blocked:
		return "a blocking question is about it"
	case row.Match == Yes && row.Forbidden:
		return "it is needed, but can also do what the task forbids"
	case row.Match == Yes && row.acts():
		return "it is in the subset and can change or send something"
	}
	return ""
}

// acts reports whether a call can do more than read.
func (c *Capability) acts() bool { return changes(c.Effects) || slices.Contains(c.Effects, Egress) }
