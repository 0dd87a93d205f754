package tui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/secretgate/source"
	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

// intakeScreen gathers the files, the task and the facts that no file states.
type intakeScreen struct {
	*app
	split
	recent []Recent
}

// intakeRow is something to supply or change.
type intakeRow struct {
	text draw.Line
	open func()
	path string // set on a row that names a supplied path
}

func (s *intakeScreen) tab() (string, int) {
	if s.session == nil {
		return "Intake", 0
	}
	return "Intake", countWhere(s.session.review.Missing, func(m review.Missing) bool { return m.Blocking })
}

func (s *intakeScreen) actions() []action {
	rows := s.entries()
	row := current(&s.list, rows)
	return append([]action{
		on("enter", "change this row", row.open).hinted("choose"),
		on("a", "add a file or folder", s.addFile).hinted("add a file"),
		on("p", "paste material", s.askForPaste).hinted("paste"),
		on("d", "remove this path from the review", func() {
			s.open(Request{Paths: lists.Without(s.request.Paths, []string{row.path})})
		}).hinted("remove").unless(row.path == "", "Move to a path to remove it.").
			unless(len(s.request.Paths) == 1, "That is the only path. Add another first."),
		on("r", "read the files again", s.reread).hinted("read again").unless(s.session == nil, "No file has been added yet."),
	}, s.movement(len(rows))...)
}

func (s *intakeScreen) addFile() { s.pick("Add a file or folder", true, s.addPath) }

func (s *intakeScreen) reread() { s.open(Request{Paths: s.request.Paths}) }

func (s *intakeScreen) entries() []intakeRow {
	adding := []intakeRow{
		{text: draw.Literal.Of("Add a file or folder…"), open: s.addFile},
		{text: draw.Literal.Of("Paste material…"), open: s.askForPaste},
	}
	if s.session == nil {
		return append(adding, lists.Map(s.recent, func(earlier Recent) intakeRow {
			text := draw.Literal.Of("Resume ").Add(draw.Plain, cmp.Or(earlier.Server, "unnamed server")).
				Add(draw.Faint, earlier.Time.Local().Format("  2 Jan 15:04  ")+strings.Join(earlier.Paths, " "))
			return intakeRow{text: text, open: func() { s.open(Request{Paths: earlier.Paths, Record: earlier.Record}) }}
		})...)
	}
	paths := lists.Map(s.request.Paths, func(path string) intakeRow {
		return intakeRow{text: factLine("Files", path, ""), open: s.reread, path: path}
	})
	return slices.Concat(s.factRows(), paths, adding)
}

func (s *intakeScreen) factRows() []intakeRow {
	r := s.session.review
	fact := func(label, value, question string, of func(*inventory.Facts) *secretgate.Text) intakeRow {
		facts := r.Facts
		stated := of(&facts)
		return intakeRow{text: factLine(label, cmp.Or(stated.String(), value), stated.String()), open: func() {
			s.askLine(label, question, stated.String(), func(text secretgate.Text) {
				*stated = text
				s.setFacts("Set the "+strings.ToLower(label), facts)
			}).intro = "The report cites this as your statement. Leave it empty to go by the files."
		}}
	}
	authentication := ""
	if r.Authentication.Status == review.AuthDocumented {
		authentication = cmp.Or(strings.Join(r.Authentication.Mechanisms, ", "), "documented")
	}
	return []intakeRow{
		{text: factLine("Task", r.Task.String(), ""), open: s.editTask},
		fact("Name", r.Server.Name, "What is the server called?", func(f *inventory.Facts) *secretgate.Text { return &f.Name }),
		fact("Version", r.Server.Version, "Which version is under review?", func(f *inventory.Facts) *secretgate.Text { return &f.Version }),
		{text: factLine("Transport", r.Server.Transport, string(r.Facts.Transport)), open: s.editTransport},
		fact("Authentication", authentication, "How does it authenticate? Describe it; never give the value.",
			func(f *inventory.Facts) *secretgate.Text { return &f.Auth }),
	}
}

func factLine(label, value, stated string) draw.Line {
	line := draw.Faint.Of(label).Fit(16)
	switch {
	case value == "" || value == "unknown":
		return line.Add(draw.Attention, "not stated")
	case stated != "":
		return line.Add(draw.Plain, value).Add(draw.Faint, " (yours)")
	}
	return line.Add(draw.Plain, value)
}

func (s *intakeScreen) editTransport() {
	facts := s.session.review.Facts
	transports := []inventory.Transport{"", inventory.Stdio, inventory.HTTP, inventory.SSE}
	labels := lists.Strings(transports)
	labels[0] = "go by the files"
	s.choose("Transport", options(labels), max(slices.Index(transports, facts.Transport), 0), func(i int) {
		facts.Transport = transports[i]
		s.setFacts("Set the transport", facts)
	})
}

func (s *intakeScreen) view(size draw.Size) []draw.Line {
	return browse(&s.split, size, "Intake", s.entries(), func(row intakeRow) draw.Line { return row.text }, s.material)
}

const welcome = `Add what you were sent: a folder, an archive or single files.

- A tool list, such as a saved tools/list result.
- A manifest, such as server.json, or a client configuration.
- The README.

Any one is enough to start. You will then be asked what the agent needs the server for.`

func (s *intakeScreen) material(p *page, _ intakeRow) {
	if s.session == nil {
		p.Title = draw.Strong.Of("What to supply")
		p.text(draw.Plain, welcome)
		return
	}
	p.Title = draw.Strong.Of("Recognised and missing")
	r := s.session.review
	about := func(name, words string) string { return inventory.Literal(name) + "  " + words }
	s.session.describeChanges(p)
	p.section("Reopened", r.Reopened...)
	p.section("New since", r.NewSince...)
	p.section("Recognised", lists.Map(r.Inputs, func(input review.Input) string { return about(input.File, input.ReadAs) })...)
	p.heading("Missing")
	for _, missing := range r.Missing {
		text := draw.Plain.Sentence(sentence(missing.What) + " ")
		if missing.Blocking {
			text = draw.Join(draw.Attention.Of("Blocks: "), text)
		}
		p.bullet(draw.Join(text, draw.Faint.Sentence(missing.HowToGet)))
	}
	p.section("Redacted in the copy under review", lists.Map(s.session.bundle.Replaced, func(found secretgate.Finding) string {
		return about(place(found.File, found.Line), found.Kind)
	})...)
	p.section("Skipped", lists.Map(r.Skipped, func(skipped source.Skipped) string { return about(skipped.Name, skipped.Reason) })...)
	p.section("Notes", lists.Map(r.Notes, noteText)...)
	p.heading("Record")
	p.text(draw.Literal, s.saver.last.Load().path)
}
