package review

import (
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/secretgate"
)

// Operation is one step that the task needs, or one ban.
type Operation struct {
	Text      string `json:"text"`
	Forbidden bool   `json:"forbidden,omitempty"`
	// Capabilities names the yes rows that serve it or, if forbidden, the rows that can do it.
	Capabilities []string `json:"capabilities,omitempty"`
	// Candidates names the unknown rows that may serve it.
	Candidates []string `json:"candidates,omitempty"`
	// Ranked names up to five tools for it, likeliest first, whatever their rows say.
	Ranked []string `json:"ranked,omitempty"`
	// ByReviewer is true when the reviewer worded it, and Supplied when it comes from a mapping.
	ByReviewer bool `json:"by_reviewer,omitempty"`
	Supplied   bool `json:"supplied,omitempty"`
	// Confirmed is true when the reviewer accepted it with its tools.
	Confirmed bool `json:"confirmed,omitempty"`
	// Start and End are the bytes of the task that hold its words, if any do.
	Start int `json:"start,omitempty"`
	End   int `json:"end,omitempty"`
}

// EditedOperations replaces the operations that were read from the task.
type EditedOperations struct {
	List       []StatedOperation `json:"list"`
	TaskDigest string            `json:"task_digest"`
}

// StatedOperation is an operation as a person words it.
type StatedOperation struct {
	Text      secretgate.Text `json:"text"`
	Forbidden bool            `json:"forbidden,omitempty"`
	// Supplied is true when it comes from a mapping, and the reviewer has not confirmed it.
	Supplied bool `json:"supplied,omitempty"`
	// Chosen, unless nil, takes the place of mcpvet's reading. See [Review.Choose].
	Chosen *Chosen `json:"chosen,omitempty"`
}

// Chosen holds the capabilities that someone chose for an operation, which may be none.
type Chosen struct {
	Capabilities []ChosenCapability `json:"capabilities"`
}

// ChosenCapability ties a choice to the definition that it was made on.
type ChosenCapability struct {
	inventory.ID
	Digest string `json:"digest"`
}

// Choose names capabilities for an operation. A name means the tool, if there is
// one, and names that the server lacks are left out.
func (r *Review) Choose(names []string) *Chosen {
	chosen := &Chosen{Capabilities: []ChosenCapability{}}
	for i := range r.Capabilities {
		id := r.Capabilities[i].ID()
		_, isTool := r.stamps.capabilities[inventory.ID{Kind: inventory.Tool, Name: id.Name}]
		choice := ChosenCapability{id, r.stamps.capabilities[id]}
		if slices.Contains(names, id.Name) && isTool == (id.Kind == inventory.Tool) && !slices.Contains(chosen.Capabilities, choice) {
			chosen.Capabilities = append(chosen.Capabilities, choice)
		}
	}
	return chosen
}

// StatedOperations returns [Review.Operations] as a list to edit for [Review.WithOperations].
func (r *Review) StatedOperations() ([]StatedOperation, error) {
	if edited := r.Answers.Operations; edited != nil && edited.TaskDigest == r.stamps.task {
		return slices.Clone(edited.List), nil
	}
	list := make([]StatedOperation, len(r.Operations))
	for i, op := range r.Operations {
		cleared, err := secretgate.ClearVerbatim("operation", op.Text)
		if err != nil {
			return nil, err
		}
		list[i] = StatedOperation{Text: cleared, Forbidden: op.Forbidden}
	}
	return list, nil
}

// resumeChoices does for chosen capabilities what [draft.resumeRows] does for rows.
func (d *draft) resumeChoices(was stamps) {
	if d.Answers.Operations == nil {
		return
	}
	edited := *d.Answers.Operations
	edited.List, d.Answers.Operations = slices.Clone(edited.List), &edited
	for n, op := range edited.List {
		if op.Chosen == nil {
			continue
		}
		renewed := slices.Clone(op.Chosen.Capabilities)
		for i, c := range renewed {
			if c.Digest == was.capabilities[c.ID] {
				renewed[i].Digest = d.stamps.capabilities[c.ID] // none, if it is no longer found
			}
		}
		edited.List[n].Chosen = &Chosen{renewed}
	}
}

// listOperations sets out the operations, and takes back each choice whose capability has changed since.
func (d *draft) listOperations() {
	d.Operations = append([]Operation{}, d.operations...)
	edited := d.Answers.Operations
	if edited == nil {
		return
	}
	if edited.TaskDigest != d.taskDigest {
		d.reopen("The edited operations no longer apply: the task changed.")
		return
	}
	var changed []inventory.ID
	for n, op := range lists.First(edited.List, len(d.Operations)) {
		if op.Chosen == nil || op.Forbidden {
			continue
		}
		for _, c := range op.Chosen.Capabilities {
			if c.Digest != d.stamps.capabilities[c.ID] {
				d.Operations[n].Confirmed = false
				changed = append(changed, c.ID)
			}
		}
	}
	for i := range d.Capabilities {
		if row := &d.Capabilities[i]; slices.Contains(changed, row.ID()) && row.Match == Yes {
			const why = "its definition changed after it was chosen for a step"
			row.Match, row.Reason, row.Attention = Unknown, "changed since it was chosen", why
			row.Explanation, row.AlsoGrants = "It is unknown again: "+why+".", nil
		}
	}
	d.reopenRows(namesOf(text.Distinct(changed)), "chosen for a step, but since changed or no longer listed")
}

// mapOperations lists under each operation the rows that serve it.
func (d *draft) mapOperations() {
	for i := range d.Capabilities {
		row := &d.Capabilities[i]
		for _, forbidden := range d.result.Rows[i].Violates {
			d.Operations[forbidden].Capabilities = append(d.Operations[forbidden].Capabilities, row.Name)
		}
		for n := range d.Operations {
			switch op := &d.Operations[n]; {
			case op.Forbidden || !slices.Contains(row.Serves, op.Text):
			case row.Match == Yes:
				op.Capabilities = append(op.Capabilities, row.Name)
			case row.Match == Unknown:
				op.Candidates = append(op.Candidates, row.Name)
			}
		}
	}
}

// unserved lists the steps that no yes row serves.
func (d *draft) unserved() []string {
	steps := lists.Where(d.Operations, func(op Operation) bool { return !op.Forbidden && len(op.Capabilities) == 0 })
	return lists.Map(steps, func(op Operation) string { return op.Text })
}

// Basis says on whose word the steps and their tools rest: "mcpvet's reading" or
// "the supplied mapping". It is empty once the reviewer has confirmed every step.
func (r *Review) Basis() string {
	basis := ""
	for _, op := range r.Operations {
		switch {
		case op.Forbidden || op.Confirmed:
		case !op.Supplied:
			return "mcpvet's reading"
		default:
			basis = "the supplied mapping"
		}
	}
	return basis
}
