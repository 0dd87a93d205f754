package review

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/secretgate"
)

// Part is where in the report a statement stands.
type Part string

// The parts. A note on the evidence is about the supplied files; any other has a [Topic].
const (
	PartHead       Part = "head"
	PartEvidence   Part = "evidence"
	PartMissing    Part = "missing"
	PartNote       Part = "note"
	PartDrawing    Part = "drawing"
	PartControl    Part = "control"
	PartStep       Part = "step"
	PartAssumption Part = "assumption"
	PartQuestion   Part = "question" // its Label is the question's id
)

var parts = []Part{PartHead, PartEvidence, PartMissing, PartNote, PartDrawing, PartControl, PartStep, PartAssumption, PartQuestion}

// Edit is what the reviewer did to one of mcpvet's statements, or a statement of their own.
type Edit struct {
	Part  Part   `json:"part"`
	Topic Topic  `json:"topic,omitempty"`
	Label string `json:"label,omitempty"`
	// OneOfSeveral is true when other statements had its label too.
	OneOfSeveral bool `json:"one_of_several,omitempty"`
	// Original is what mcpvet had. It and Digest are empty for the reviewer's own.
	Original string `json:"original,omitempty"`
	Digest   string `json:"digest,omitempty"`
	// Text is the reviewer's wording, if any.
	Text   secretgate.Text `json:"text,omitzero"`
	Struck bool            `json:"struck,omitempty"`
	AtHead bool            `json:"at_head,omitempty"`
	// Outdated is true for an edit of something that mcpvet no longer says.
	Outdated bool `json:"outdated,omitempty"`
}

func (e Edit) doesSomething() bool {
	isMarked := e.Struck || e.AtHead
	return !e.Text.IsZero() || e.Digest != "" && isMarked
}

// Statement is something that the report says or, if it is struck, would have said.
type Statement struct {
	Edit
	Evidence []inventory.Citation
	// Question is the number of the question that goes with it, or 0.
	Question int
	// edit is its place among the answers' edits, from 1; 0 if it has none.
	edit int
	// about names the capabilities that a question covers.
	about []string
}

// Statements lists all that the reviewer can strike or correct, and what they added.
// Like the With methods, it is for reviews from [Fitted.Apply].
func (r *Review) Statements() []Statement { return r.stamps.statements }

// WithEdit returns the answers with a statement's Edit as it is given. One that
// does nothing is withdrawn. A Statement with just a Part and a Text is the reviewer's own.
func (r *Review) WithEdit(s Statement) Answers {
	answers := r.Answers
	answers.Edits = slices.Clone(answers.Edits)
	if s.edit == 0 {
		answers.Edits = append(answers.Edits, s.Edit)
	} else {
		answers.Edits[s.edit-1] = s.Edit
	}
	answers.Edits = lists.Where(answers.Edits, Edit.doesSomething)
	return answers
}

// wording is the reviewer's text, marked as theirs in every format.
func (s *Statement) wording() string {
	if s.Digest == "" || s.Outdated {
		return "Added by the reviewer: " + s.Text.String()
	}
	if len(s.Evidence) > 0 {
		return "Corrected by the reviewer: " + strings.TrimSuffix(s.Text.String(), ".") + ". The citation is mcpvet's."
	}
	return "Corrected by the reviewer: " + s.Text.String()
}
