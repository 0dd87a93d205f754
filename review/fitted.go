package review

import (
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/fit"
	"github.com/mcpvet/mcpvet/secretgate"
)

// Fitted is a server mapped to one task.
type Fitted struct {
	analysis   *Analysis
	task       secretgate.Text
	taskDigest string
	operations []Operation
	result     fit.Result
	rows       []Capability
}

// Fit maps the server to a task. Operations that were edited for this task
// replace those read from it; edited may be nil.
func (a *Analysis) Fit(task secretgate.Text, edited *EditedOperations) *Fitted {
	f := &Fitted{analysis: a.deployedAs(task.String()), task: task, taskDigest: digest(task.String())}
	read := a.index.Read(task.String())
	operations, stated := read.Operations, make([]StatedOperation, len(read.Operations))
	if edited != nil && edited.TaskDigest == f.taskDigest {
		operations, stated = restate(edited.List), edited.List
	}
	f.result = read.Match(operations)
	f.operations = make([]Operation, len(operations))
	for i, op := range operations {
		step := f.result.Steps[i]
		wasRead := slices.ContainsFunc(read.Operations, func(r fit.Operation) bool { return r.Text == op.Text && r.Forbidden == op.Forbidden })
		f.operations[i] = Operation{
			Text: op.Text, Forbidden: op.Forbidden, Ranked: step.Ranked, Start: step.Start, End: step.End,
			ByReviewer: !wasRead && !stated[i].Supplied, Supplied: stated[i].Supplied, Confirmed: op.Confirmed,
		}
	}
	f.rows = slices.Clone(a.rows)
	for i := range f.rows {
		f.place(&f.rows[i], f.result.Rows[i])
	}
	return f
}

func restate(stated []StatedOperation) []fit.Operation {
	operations := make([]fit.Operation, len(stated))
	for i, s := range stated {
		operations[i] = fit.Operation{Text: s.Text.String(), Forbidden: s.Forbidden}
		if s.Chosen != nil {
			operations[i].Named = lists.Map(s.Chosen.Capabilities, func(c ChosenCapability) inventory.ID { return c.ID })
			operations[i].Confirmed = !s.Supplied
		}
	}
	return operations
}

// place writes a capability's fit into its row.
func (f *Fitted) place(row *Capability, match fit.Row) {
	row.Match, row.Reason, row.Explanation = match.Verdict, match.Reason, match.Explanation
	if slices.Contains(row.EffectNotes, row.Reason) {
		row.Reason = "" // the next cell says it
	}
	row.AlsoGrants, row.Forbidden = match.AlsoGrants, len(match.Violates) > 0
	for _, op := range match.Serves {
		row.Serves = append(row.Serves, f.operations[op].Text)
	}
	if len(match.Evidence) > 0 {
		var evidence []inventory.Citation
		for _, citation := range slices.Concat(match.Evidence, row.Evidence) {
			evidence = cite(evidence, citation)
		}
		row.Evidence = evidence
	}
	row.Words = text.Distinct(slices.Concat(row.Words, match.Words))
}
