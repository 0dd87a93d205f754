package review

import (
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/secretgate"
)

// WithRows returns the answers with edit applied to each of these capabilities.
// edit starts from what still stands of the earlier answer.
func (r *Review) WithRows(ids []inventory.ID, edit func(*RowAnswer)) Answers {
	answers := r.Answers
	answers.Rows = slices.Clone(answers.Rows)
	position := make(map[inventory.ID]int, len(answers.Rows))
	for i := range answers.Rows {
		position[answers.Rows[i].ID] = i
	}
	for _, id := range ids {
		i, answered := position[id]
		if !answered {
			i, position[id] = len(answers.Rows), len(answers.Rows)
			answers.Rows = append(answers.Rows, RowAnswer{ID: id})
		}
		r.editRow(&answers.Rows[i], edit)
	}
	answers.Rows = lists.Where(answers.Rows, func(a RowAnswer) bool {
		return a.Match != "" || a.Effects != nil || !a.Note.IsZero() || !a.Question.IsZero()
	})
	return answers
}

func (r *Review) editRow(answer *RowAnswer, edit func(*RowAnswer)) {
	id, current := answer.ID, r.stamps.capabilities[answer.ID]
	// Judgements of another definition or task lapse; what the reviewer typed is kept.
	if answer.Digest != current {
		answer.Effects = nil
	}
	if answer.Digest != current || answer.TaskDigest != r.stamps.task {
		answer.Match, answer.Operation = "", secretgate.Text{}
	}
	answer.Effects = slices.Clone(answer.Effects)
	edit(answer)

	if answer.Match == "" && !answer.Operation.IsZero() {
		answer.Match = Yes
	}
	if chosen := answer.Effects; chosen != nil {
		answer.Effects = slices.DeleteFunc(Effects(), func(e Effect) bool { return !slices.Contains(chosen, e) })
	}
	answer.ID, answer.Digest, answer.TaskDigest, answer.Retired = id, current, r.stamps.task, false
}

// WithOperations returns the answers with the task's operations replaced.
// Pass their Operations to [Analysis.Fit].
func (r *Review) WithOperations(list []StatedOperation) Answers {
	answers := r.Answers
	answers.Operations = &EditedOperations{List: append([]StatedOperation{}, list...), TaskDigest: r.stamps.task}
	return answers
}

// WithReplies returns the answers with these replies in place of earlier ones to
// the same questions. A reply with no text withdraws the earlier one.
func (r *Review) WithReplies(replies ...Reply) Answers {
	answers := r.Answers
	for _, reply := range replies {
		answers.Replies = lists.Where(answers.Replies, func(old Reply) bool { return old.Question != reply.Question })
		if q := r.question(reply.Question); q != nil && !reply.Text.IsZero() {
			reply.Digests, reply.Asked, reply.Widened = r.subjectOf(q), q.Text, false
			if old := q.Reply; old != nil && old.By == reply.By && digest(old.Text.String()) == digest(reply.Text.String()) {
				reply.Reading = old.Reading // loading a reply again does not make it unread
			}
			answers.Replies = append(answers.Replies, reply)
		}
	}
	return answers
}

// WithAccepted returns the answers with the owner's reply to a question accepted.
// If that very reply was found unacceptable, its finding stays but no longer holds.
func (r *Review) WithAccepted(question string) Answers {
	answers := r.Answers.withReading(question, Accepted)
	if q := r.question(question); q != nil && q.Reply != nil && q.Reply.Reading == Unacceptable {
		answers.Findings = slices.Clone(answers.Findings)
		for i := range answers.Findings {
			if f := &answers.Findings[i]; f.Question == question {
				f.Unacceptable = false
			}
		}
	}
	return answers
}

func (a Answers) withReading(question string, reading Reading) Answers {
	a.Replies = slices.Clone(a.Replies)
	for i := range a.Replies {
		if a.Replies[i].Question == question {
			a.Replies[i].Reading = reading
		}
	}
	return a
}

// subjectOf lists the digests of all that a question is about.
func (r *Review) subjectOf(q *Question) []string {
	digests := append(lists.Map(q.About, func(id inventory.ID) string { return r.stamps.capabilities[id] }),
		lists.Map(q.Evidence, func(c inventory.Citation) string { return digest(c.Quote) })...)
	switch q.ID {
	case justifyQuestion, nearCallQuestion, widerQuestion:
		digests = append(digests, r.stamps.task)
	case authQuestion:
		digests = append(digests, digest(string(r.Server.Launch.Transport)))
	}
	return slices.DeleteFunc(digests, func(d string) bool { return d == "" })
}

// toolNames lists the chosen tools, each name once.
func (r *Review) toolNames(chosen func(row int) bool) []string {
	return text.Distinct(namesOf(r.where(func(i int, c *Capability) bool { return c.Kind == inventory.Tool && chosen(i) })))
}
