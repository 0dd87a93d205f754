package review

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/check"
	"github.com/mcpvet/mcpvet/review/internal/checks"
)

const expectedMark = " Expected: "

func saying(label, words string, evidence []inventory.Citation) Statement {
	return Statement{Edit: Edit{Label: label, Original: words}, Evidence: evidence}
}

// applyEdits lays the reviewer's words over mcpvet's. observed are the sources of the highlights.
func (d *draft) applyEdits(observed []checks.Finding) {
	readNote := func(n inventory.Note) Statement { return saying("", n.Text, n.Evidence) }
	writeNote := func(n *inventory.Note, s *Statement) { n.Text = s.wording() }
	d.Notes = revise(d, PartEvidence, d.Notes, readNote, writeNote)

	blocking := func(m Missing) bool { return m.Blocking }
	d.Missing = append(lists.Where(d.Missing, blocking), revise(d, PartMissing, slices.DeleteFunc(d.Missing, blocking),
		func(m Missing) Statement { return saying("", m.What, nil) },
		func(m *Missing, s *Statement) { *m = Missing{What: s.Text.String() + " (in the reviewer's words)"} })...)

	d.Observations = revise(d, PartNote, d.Observations, func(o Observation) Statement {
		s := saying(o.Label, o.Text, o.Evidence)
		if s.Topic, s.Question = o.Topic, o.Question; o.Deployment != "" {
			s.Label += " (" + o.Deployment + ")"
		}
		return s
	}, func(o *Observation, s *Statement) {
		o.Check, o.Topic, o.Label, o.Text = cmp.Or(o.Check, "reviewer"), s.Topic, cmp.Or(o.Label, s.Label), s.wording()
	})
	d.reviseDrawing()
	d.Controls = revise(d, PartControl, d.Controls,
		func(c Control) Statement { return saying(c.Label, c.Text, c.Evidence) },
		func(c *Control, s *Statement) { c.Label, c.Text = s.Label, s.wording() })
	d.Verification = revise(d, PartStep, d.Verification,
		func(step Step) Statement { return saying("", step.Action+expectedMark+step.Expected, nil) },
		func(step *Step, s *Statement) { step.Action, step.Expected, _ = strings.Cut(s.wording(), expectedMark) })
	d.Assumptions = revise(d, PartAssumption, d.Assumptions, func(words string) Statement { return saying("", words, nil) }, writeWords)

	// The head must not repeat what the reviewer took back further down.
	standing := lists.Where(d.Highlights, func(n inventory.Note) bool { return !d.retracted(n.Text, observed) })
	d.Highlights = revise(d, PartHead, standing, readNote, writeNote)
	slices.SortStableFunc(d.stamps.statements, func(a, b Statement) int { return slices.Index(parts, a.Part) - slices.Index(parts, b.Part) })
	d.raiseToHead()
}

func writeWords(words *string, s *Statement) { *words = s.wording() }

// reviseQuestions leaves the blocking ones alone: only an answer lifts a hold.
func (d *draft) reviseQuestions(questions []Question) []Question {
	blocking := func(q Question) bool { return q.hold != "" }
	return append(lists.Where(questions, blocking), revise(d, PartQuestion, slices.DeleteFunc(questions, blocking), func(q Question) Statement {
		s := saying(q.ID, q.Text, q.Evidence)
		s.about = namesOf(q.About)
		return s
	}, func(q *Question, s *Statement) {
		q.ID, q.Text = cmp.Or(q.ID, "added-"+digest("question", s.Text.String())[:8]), s.wording()
	})...)
}

// revise applies the edits of one part, whose items read as statements and take the reviewer's words
// by write. An edit holds for the very words and quotes that it was made on. Once mcpvet says
// something else, the reviewer's words stand beside that.
func revise[T any](d *draft, part Part, items []T, read func(T) Statement, write func(*T, *Statement)) []T {
	statements := lists.Map(items, read)
	identify(part, statements)
	for n, edit := range d.Answers.Edits {
		if edit.Part != part {
			continue
		}
		if i := d.statementOf(edit, statements[:len(items)]); i >= 0 {
			s := &statements[i]
			s.Text, s.Struck, s.AtHead, s.edit = edit.Text, edit.Struck, edit.AtHead, n+1
			edit = s.Edit
		} else {
			edit.Outdated = edit.Digest != ""
			statements = append(statements, Statement{Edit: edit, edit: n + 1})
		}
		d.Answers.Edits[n] = edit
	}
	d.stamps.statements = append(d.stamps.statements, statements...)

	revised := make([]T, 0, len(statements))
	for i, item := range slices.Concat(items, make([]T, len(statements)-len(items))) {
		s := &statements[i]
		if !s.Text.IsZero() {
			write(&item, s)
		}
		if says := i < len(items) || !s.Text.IsZero(); says && !s.Struck {
			revised = append(revised, item)
		}
	}
	return revised
}

// identify gives each statement a digest of its own, also where two read alike.
func identify(part Part, statements []Statement) {
	taken, labelled := map[string]bool{}, map[string]int{}
	for _, s := range statements {
		labelled[s.Label]++
	}
	for i := range statements {
		s := &statements[i]
		s.Digest = digest(slices.Concat([]string{string(part) + " " + s.Label + " " + s.Original}, quotesOf(s.Evidence), s.about)...)
		for taken[s.Digest] {
			s.Digest = digest(s.Digest)
		}
		s.Part, s.OneOfSeveral, taken[s.Digest] = part, s.Label != "" && labelled[s.Label] > 1, true
	}
}

// statementOf finds what an edit is of. If an upgrade has only reworded that, a label of its own tells.
func (d *draft) statementOf(edit Edit, statements []Statement) int {
	isUpgraded := d.earlier != nil && d.earlier.byEarlierRelease()
	mayBeReworded := isUpgraded && edit.Label != "" && !edit.OneOfSeveral && !edit.Outdated
	return slices.IndexFunc(statements, func(s Statement) bool {
		isReworded := mayBeReworded && s.Label == edit.Label && !s.OneOfSeveral
		return s.edit == 0 && (s.Digest == edit.Digest || isReworded)
	})
}

// reviseDrawing lets the reviewer strike the drawing, or put words in its place.
func (d *draft) reviseDrawing() {
	kept := revise(d, PartDrawing, []string{""}, func(string) Statement {
		places := append([]string{d.Flow.Link, d.Flow.Server}, lists.Map(d.Flow.Downstream, func(e Edge) string { return e.To })...)
		return saying("Drawing", strings.Join(places, "; "), nil)
	}, writeWords)
	if !slices.Contains(kept, "") {
		d.Flow = Flow{Downstream: []Edge{}}
	}
	for _, words := range kept {
		if words != "" {
			d.Observations = append(d.Observations, Observation{Check: "reviewer", Topic: check.DataFlow, Text: words})
		}
	}
}

func (d *draft) retracted(headline string, observed []checks.Finding) bool {
	i := slices.IndexFunc(observed, func(o checks.Finding) bool { return o.Headline == headline })
	return i >= 0 && slices.ContainsFunc(d.stamps.statements, func(s Statement) bool {
		isSource := s.Part == PartNote && strings.HasPrefix(s.Label, observed[i].Label) && s.Original == observed[i].Text
		isRevised := s.Struck || !s.Text.IsZero()
		return isSource && isRevised && !s.Outdated
	})
}

// raiseToHead puts the reviewer's choices first, and then fills the head with mcpvet's.
func (d *draft) raiseToHead() {
	var raised []inventory.Note
	for i := range d.stamps.statements {
		s := &d.stamps.statements[i]
		words := "Put here by the reviewer: " + s.Original
		if !s.Text.IsZero() {
			words = s.wording()
		} else if s.Outdated {
			continue
		}
		if s.Label != "" && s.Part != PartQuestion {
			words = s.Label + ". " + words
		}
		if s.AtHead && !s.Struck && s.Part != PartHead {
			raised = append(raised, inventory.Note{Text: words, Evidence: s.Evidence})
		}
	}
	var derived []inventory.Note
	for _, n := range d.Highlights {
		if slices.ContainsFunc(d.stamps.statements, func(s Statement) bool { return !s.Text.IsZero() && s.wording() == n.Text }) {
			raised = append(raised, n)
		} else {
			derived = append(derived, n)
		}
	}
	d.Highlights = slices.Concat(raised, lists.First(derived, max(checks.MostHighlights-len(raised), 0)))
}
