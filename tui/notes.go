package tui

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

// notesScreen lists the findings, and then each statement of the report for the reviewer to edit.
type notesScreen struct {
	*app
	split
}

func (s *notesScreen) tab() (string, int) { return "Notes", 0 }

// note is a statement or, if finding is set, a finding with its evidence.
type note struct {
	review.Statement
	finding *review.Finding
}

// notes is never empty, since the drawing is always there.
func (s *notesScreen) notes() []note {
	return slices.Concat(
		lists.Map(s.session.answers.Findings, func(f review.Finding) note { return note{review.Statement{Evidence: f.Evidence}, &f} }),
		lists.Map(s.session.review.Statements(), func(statement review.Statement) note { return note{Statement: statement} }))
}

func (s *notesScreen) actions() []action {
	notes := s.notes()
	row := current(&s.list, notes)
	f, here := row.finding, row.Statement
	const notForFindings = "That key is for the statements below the findings."
	return append([]action{
		on("enter", "reword it", func() { s.reword(f, here) }).hinted("reword"),
		on("d", "strike or remove it", func() { s.strike(f, here) }).hinted("strike"),
		on("a", "add your own statement", s.add).hinted("add"),
		on("h", "put it at the head, or take it away", func() {
			here.AtHead, here.Struck = !here.AtHead, false
			s.edit("Changed the head of the report", here)
		}).hinted("to head").unless(f != nil, notForFindings).unless(here.Part == review.PartHead, "It is at the head; `d` strikes it."),
		on("r", "restore mcpvet's words", func() {
			here.Text, here.Struck, here.AtHead = secretgate.Text{}, false, false
			s.edit("Restored mcpvet's words", here)
		}).hinted("restore").unless(f != nil, notForFindings).unless(here.Original == "" && here.Digest == "", "These are your own words; `d` removes them."),
		on("t", "record a finding's retest", func() { s.retest(*f) }).hinted("retest").unless(f == nil, "Only a finding has a retest. `F` makes one."),
		on("w", "show its source", func() { s.evidence.reveal(here.Evidence) }).hinted("source"),
	}, s.movement(len(notes))...)
}

func (s *notesScreen) edit(what string, statement review.Statement) {
	s.answer(what, s.session.review.WithEdit(statement))
	// The head's rows come first, and an edit further down can add or drop one.
	s.moveTo(slices.IndexFunc(s.notes(), func(now note) bool {
		return now.finding == nil && now.Part == statement.Part && now.Digest == statement.Digest && now.Text == statement.Text
	}))
}

func (s *notesScreen) reword(f *review.Finding, here review.Statement) {
	if f != nil {
		s.editFinding(*f, "")
		return
	}
	s.askLine("Reword", "The report marks these words as yours", cmp.Or(here.Text.String(), here.Original), func(text secretgate.Text) {
		if here.Text, here.Struck = text, false; text.String() == here.Original {
			here.Text = secretgate.Text{}
		}
		s.edit("Reworded the statement", here)
	})
}

func (s *notesScreen) strike(f *review.Finding, here review.Statement) {
	switch {
	case f != nil:
		s.answer("Removed "+f.Label()+"; `z` undoes", s.session.review.WithoutFinding(f.Number))
	case here.Digest == "" || here.Outdated:
		here.Edit = review.Edit{}
		s.edit("Removed your edit; `z` undoes", here)
	default:
		here.Struck = true
		s.edit("Struck the statement; `r` restores it", here)
	}
}

// slot is where the reviewer can add a statement.
type slot struct {
	name string
	review.Edit
}

var slots = []slot{
	{"a point at the head", review.Edit{Part: review.PartHead}},
	{"a note on the evidence", review.Edit{Part: review.PartEvidence}},
	{"a note on authentication", review.Edit{Part: review.PartNote, Topic: "authentication"}},
	{"a note on data flow", review.Edit{Part: review.PartNote, Topic: "data_flow"}},
	{"a note on the supply chain", review.Edit{Part: review.PartNote, Topic: "provenance"}},
	{"a control", review.Edit{Part: review.PartControl}},
	{"a verification step", review.Edit{Part: review.PartStep}},
	{"a question for the owner", review.Edit{Part: review.PartQuestion}},
	{"an assumption", review.Edit{Part: review.PartAssumption}},
}

func (s *notesScreen) add() {
	s.choose("Add", lists.Map(slots, func(s slot) option { return option{label: s.name} }), 0, func(i int) {
		label := "The report marks these words as yours"
		if slots[i].Part == review.PartStep {
			label = "What to do, then `Expected:` and the result"
		}
		s.askLine("Add "+slots[i].name, label, "", func(text secretgate.Text) {
			own := review.Statement{Edit: slots[i].Edit}
			if own.Text = text; !text.IsZero() {
				s.edit("Added "+slots[i].name, own)
			}
		})
	})
}

func (s *notesScreen) makeFinding() {
	here := current(&s.list, s.notes()).Statement
	f := review.Finding{Evidence: firstCited(here.Evidence)}
	if here.Question > 0 {
		f.Question = s.session.review.Questions[here.Question-1].ID
	}
	s.editFinding(f, saying(here))
}

// saying is a statement in one line. Without words of its own, its first quote speaks.
func saying(s review.Statement) string {
	words := cmp.Or(s.Text.String(), s.Original)
	if words == "" && len(s.Evidence) > 0 {
		words = s.Evidence[0].Quote
	}
	if s.Label == "" || s.Part == review.PartQuestion {
		return words
	}
	return s.Label + ": " + words
}

func editState(s review.Statement) draw.Line {
	switch {
	case s.Outdated:
		return draw.Attention.Of("outdated")
	case s.Struck:
		return draw.Alert.Of("struck")
	case s.AtHead:
		return draw.Accent.Of("at head")
	case !s.Text.IsZero():
		return draw.Accent.Of("yours")
	}
	return nil
}

func (s *notesScreen) view(size draw.Size) []draw.Line {
	return browse(&s.split, size, "Findings and statements", s.notes(), func(row note) draw.Line {
		if f := row.finding; f != nil {
			return draw.Join(draw.Accent.Of(f.Label()).Fit(11), s.findingState(f).Fit(9), draw.Plain.Of(f.Subject.String()))
		}
		return draw.Join(draw.Faint.Of(string(row.Part)).Fit(11), editState(row.Statement).Fit(9), draw.Plain.Sentence(saying(row.Statement)))
	}, s.details)
}

func (s *notesScreen) details(p *page, here note) {
	if here.finding != nil {
		describeFinding(p, here.finding)
		return
	}
	p.Title = draw.Strong.Of(string(here.Part))
	p.add(draw.Plain.Sentence(saying(here.Statement)))
	if !here.Text.IsZero() {
		p.labelled("Was", draw.Faint.Sentence(here.Original))
	}
	if here.Outdated {
		p.add(draw.Attention.Of("mcpvet no longer says what you edited. Check what it says now."))
	}
	if here.Question > 0 {
		q := s.session.review.Questions[here.Question-1]
		p.gap()
		p.labelled(fmt.Sprintf("Q%d", q.Number), draw.Plain.Sentence(q.Text))
		describeReply(p, q)
	}
	p.heading("Evidence")
	s.cite(p, here.Evidence, nil)
}
