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

// settingsScreen shows the table of settings, for the reviewer to correct.
type settingsScreen struct {
	*app
	split
}

func (s *settingsScreen) tab() (string, int) { return "Settings", 0 }

func (s *settingsScreen) actions() []action {
	here := current(&s.list, s.session.review.Settings)
	const none = "No setting was found. `a` adds one."
	return append([]action{
		on("enter", "set the value to advise", func() { s.askValue(here) }).hinted("value").unless(here.Name == "", none),
		on("r", "correct its role", func() { s.askRole(here) }).hinted("role").unless(here.Name == "", none),
		on("a", "add a setting that was missed", func() {
			s.askLine("Add a setting", "Its name, such as NOTES_READ_ONLY or --read-only", "", func(name secretgate.Text) {
				if !name.IsZero() {
					s.askRole(review.Setting{Name: name.String()})
				}
			})
		}).hinted("add"),
		on("d", "drop your correction", func() { s.showProblem(s.correct("Dropped the correction of", here, "", secretgate.Text{})) }).
			hinted("drop").unless(!here.ByReviewer, "You have not corrected this setting."),
		on("w", "show its source", func() { s.evidence.reveal(here.Evidence) }).hinted("source").unless(here.Name == "", none),
	}, s.movement(len(s.session.review.Settings))...)
}

// saved is the reviewer's answer on a setting under any of its names, or the zero one.
func (s *settingsScreen) saved(row review.Setting) review.SettingAnswer {
	for _, answer := range s.session.answers.Settings {
		if name := answer.Name.String(); name == row.Name || slices.Contains(row.Aliases, name) {
			return answer
		}
	}
	return review.SettingAnswer{}
}

func (s *settingsScreen) askRole(row review.Setting) {
	roles := review.Roles()
	s.choose("Role of "+row.Name, options(lists.Map(roles, review.Role.Words)), slices.Index(roles, row.Role), func(i int) {
		s.showProblem(s.correct("Set the role of", row, roles[i], s.saved(row).Advised))
	})
}

func (s *settingsScreen) askValue(row review.Setting) {
	value := newField("A value, or “unset” to keep it out. Empty leaves mcpvet's advice", s.saved(row).Advised.String())
	s.ask("Value of "+row.Name, []*field{value}, func(values []secretgate.Text) error {
		return s.correct("Set the value of", row, row.Role, values[0])
	})
}

func (s *settingsScreen) correct(edit string, row review.Setting, role review.Role, value secretgate.Text) error {
	name, err := secretgate.ClearVerbatim("setting", cmp.Or(s.saved(row).Name.String(), row.Name))
	if err != nil {
		return err
	}
	answers, err := s.session.review.WithSetting(review.SettingAnswer{Name: name, Role: role, Advised: value})
	if err != nil {
		return err
	}
	s.answer(edit+" "+inventory.Literal(row.Name), answers)
	// The table is in the order of roles, so the row may have moved.
	s.moveTo(slices.IndexFunc(s.session.review.Settings, func(now review.Setting) bool { return now.Name == row.Name }))
	return nil
}

func (s *settingsScreen) view(size draw.Size) []draw.Line {
	return browse(&s.split, size, "Settings", s.session.review.Settings, func(row review.Setting) draw.Line {
		line := draw.Join(draw.Faint.Of(row.Role.Words()).Fit(24), draw.Matching.Of(string(row.Action)).Fit(6), draw.Literal.Of(row.Name))
		if row.ByReviewer {
			line = line.Add(draw.Accent, " (yours)")
		}
		return line
	}, func(p *page, here review.Setting) {
		p.Title = draw.Strong.Of(cmp.Or(here.Name, "No setting was found"))
		if here.Name == "" {
			return
		}
		p.labelled("Role", draw.Plain.Of(here.Role.Words()+" ("+strings.ReplaceAll(string(here.Kind), "url_", "URL ")+")"))
		p.labelled("Also", draw.Literal.Of(strings.Join(here.Aliases, ", ")))
		p.labelled("Default", draw.Literal.Of(here.Default))
		p.labelled("Request", draw.Literal.Of(here.Requested))
		p.labelled("Advice", draw.Plain.Sentence(here.Advice))
		if here.Elsewhere {
			p.add(draw.Faint.Of("It is for a deployment that is not under review."))
		}
		p.heading("Evidence")
		s.cite(p, here.Evidence, nil)
	})
}
