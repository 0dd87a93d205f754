package tui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

// mostInherited is how many of a row's or a question's citations a finding starts with.
const mostInherited = 3

// makeFinding starts from nothing. A screen inherits it unless the thing under its cursor can become a finding.
func (a *app) makeFinding() { a.editFinding(review.Finding{}, "") }

func (s *capabilitiesScreen) makeFinding() {
	if len(s.shown) == 0 {
		s.app.makeFinding()
		return
	}
	c := s.row(s.at)
	s.editFinding(review.Finding{Evidence: firstCited(c.Evidence)}, c.Name+": "+cmp.Or(c.Note, effectsText(c.Effects)))
}

func firstCited(evidence []inventory.Citation) []inventory.Citation {
	return lists.First(evidence, mostInherited)
}

// editFinding asks for a finding's words. A new one starts from the proposed subject.
func (a *app) editFinding(f review.Finding, proposed string) {
	title := "New finding"
	if f.Number > 0 {
		title, proposed = "Finding "+f.Label(), f.Subject.String()
	}
	fields := []*field{
		newField("Subject", draw.Plain.Sentence(proposed).String()), newField("Credible effect", f.Effect.String()),
		newField("Remedy", f.Remedy.String()), newField("Owner", f.Owner.String()),
		newField("Due: year-month-day, or a span such as 30 days", string(f.Due)),
	}
	a.ask(title, fields, func(values []secretgate.Text) error {
		due, err := review.ParseDate(values[4].String(), a.host.Now())
		if err != nil {
			return fieldError{err, 4}
		}
		f.Subject, f.Effect, f.Remedy, f.Owner, f.Due = values[0], values[1], values[2], values[3], due
		if f.Number > 0 {
			return a.keepFinding("Changed "+f.Label(), f)
		}
		return a.keepFinding("Made a finding, listed on Notes (`7`)", f)
	})
}

func (a *app) keepFinding(edit string, f review.Finding) error {
	answers, err := a.session.review.WithFinding(f)
	if err == nil {
		a.answer(edit, answers)
	}
	return err
}

// retest asks how a finding is checked, and then what came of it.
func (a *app) retest(f review.Finding) {
	a.askLine("Retest of "+f.Label(), "How it is checked", f.Retest.Method.String(), func(method secretgate.Text) {
		results := []review.Result{"", review.Resolved, review.Persists}
		labels := options([]string{"not yet done", "done: it is resolved", "done: it persists"})
		a.choose("Result of the retest", labels, slices.Index(results, f.Retest.Result), func(i int) {
			if f.Retest = (review.Retest{Method: method, Result: results[i]}); i > 0 {
				f.Retest.Date = review.DateOf(a.host.Now())
			}
			a.showProblem(a.keepFinding("Recorded the retest of "+f.Label(), f))
		})
	})
}

func (a *app) findingState(f *review.Finding) draw.Line {
	switch {
	case !f.Open():
		return draw.Matching.Of("resolved")
	case f.Holds():
		return draw.Alert.Of("blocks")
	case f.Due != "" && f.Due < review.DateOf(a.host.Now()):
		return draw.Alert.Of("overdue")
	}
	return draw.Attention.Of("open")
}

func describeFinding(p *page, f *review.Finding) {
	p.Title = draw.Strong.Of(f.Label())
	p.text(draw.Strong, f.Subject.String())
	p.labelled("Effect", draw.Plain.Of(f.Effect.String()))
	p.labelled("Remedy", draw.Plain.Of(f.Remedy.String()))
	p.labelled("Owner", draw.Plain.Of(f.Owner.String()))
	p.labelled("Due", draw.Plain.Of(string(f.Due)))
	p.labelled("Retest", draw.Plain.Of(f.Retest.Method.String()))
	if f.Retest.Result != "" {
		p.labelled("Result", draw.Plain.Of(string(f.Retest.Result)+", "+string(f.Retest.Date)))
	}
	p.heading("Evidence")
	for _, c := range f.Evidence {
		p.add(draw.Faint.Of(place(c.File, c.Line)+" ").Add(draw.Plain, c.Quote))
	}
	p.add(draw.Faint.Sentence("To cite lines, pick them with `v` on Evidence (`5`), and press `F`."))
}

// citeLine quotes the line under the cursor as it was supplied. An empty line has no quote.
func (s *evidenceScreen) citeLine() inventory.Citation {
	d := s.document()
	line := min(d.rows[d.rowAt(s.at.offset)].line, len(d.lines))
	return inventory.Text{Value: strings.TrimSpace(d.lines[line-1]), File: d.name, Line: line}.Cite()
}

func (s *evidenceScreen) isPicked(file string, line int) bool {
	return slices.ContainsFunc(s.picked, func(c inventory.Citation) bool { return c.File == file && c.Line == line })
}

func (s *evidenceScreen) pickLine() {
	cited := s.citeLine()
	if i := slices.Index(s.picked, cited); i >= 0 {
		s.picked = slices.Delete(s.picked, i, i+1)
	} else if cited.Quote != "" {
		s.picked = append(s.picked, cited)
	}
	s.say(count(len(s.picked), "line is", "lines are") + " picked. `F` cites them in a finding.")
}

// makeFinding cites the picked lines, or else the one under the cursor, in a new finding or an earlier one.
func (s *evidenceScreen) makeFinding() {
	lines := s.picked
	if here := s.citeLine(); len(lines) == 0 && here.Quote != "" {
		lines = []inventory.Citation{here}
	}
	findings := s.session.answers.Findings
	cite := func(i int) {
		s.picked = nil
		if i == 0 {
			s.editFinding(review.Finding{Evidence: lines}, "")
			return
		}
		f := findings[i-1]
		f.Evidence = slices.Concat(f.Evidence, lists.Without(lines, f.Evidence))
		s.showProblem(s.keepFinding("Cited in "+f.Label(), f))
	}
	if len(findings) == 0 {
		cite(0)
		return
	}
	s.choose("Cite "+count(len(lines), "line", "lines")+" in", append(options([]string{"a new finding"}), lists.Map(findings, func(f review.Finding) option {
		return option{label: f.Label(), detail: draw.Plain.Of(f.Subject.String())}
	})...), 0, cite)
}
