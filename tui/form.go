package tui

import (
	"errors"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

// form asks for one or more lines of text.
type form struct {
	*app
	title  string
	intro  string // a sentence above the fields
	fields []*field
	focus  int
	// optional is how many fields at the end enter passes by. Tab reaches them.
	optional int
	// submit takes a value for each field. If it refuses them, the form stays open and says why.
	submit  func([]secretgate.Text) error
	problem error
}

// fieldError is a refusal that is about a field other than the first.
type fieldError struct {
	error
	field int
}

func (a *app) ask(title string, fields []*field, submit func([]secretgate.Text) error) *form {
	f := &form{app: a, title: title, fields: fields, submit: submit}
	f.open()
	return f
}

func (f *form) open() {
	f.push(dialog{title: f.title, actions: f.actions, typed: f.typed, write: f.write})
}

// askLine is a form of one field that takes any text.
func (a *app) askLine(title, label, text string, submit func(secretgate.Text)) *form {
	return a.ask(title, []*field{newField(label, text)}, func(values []secretgate.Text) error {
		submit(values[0])
		return nil
	})
}

func (f *form) actions() []action {
	enter := on("enter", "accept", f.accept).hinted("accept")
	tab := on("tab down", "next field", func() { f.moveFocus(1) })
	if f.optional > 0 && f.focus == len(f.fields)-1-f.optional {
		tab = tab.hinted("more fields")
	} else if f.focus < len(f.fields)-1 {
		enter = on("enter", "next field", func() { f.moveFocus(1) }).hinted("next field")
	}
	return []action{
		enter,
		on("esc", "cancel", f.pop).hinted("cancel"),
		tab,
		on("shift+tab up", "previous field", func() { f.moveFocus(len(f.fields) - 1) }),
		on("ctrl+u", "clear", func() { f.typed(tea.KeyMsg{Type: tea.KeyCtrlU}) }).hinted("clear"),
	}
}

func (f *form) typed(key tea.KeyMsg) {
	f.problem = nil
	f.showProblem(f.fields[f.focus].press(key))
}

func (f *form) moveFocus(by int) {
	if !f.showProblem(f.fields[f.focus].purge()) {
		f.focus = (f.focus + by) % len(f.fields)
	}
}

func (f *form) accept() {
	values := make([]secretgate.Text, len(f.fields))
	for i, field := range f.fields {
		var err error
		if values[i], err = field.cleared(); f.showProblem(err) {
			return
		}
	}
	f.pop()
	if f.problem = f.submit(values); f.problem != nil {
		at, _ := errors.AsType[fieldError](f.problem)
		f.focus = at.field
		f.open()
	}
}

func (f *form) write(p *page) {
	problem := page{Size: p.Size}
	if f.problem != nil {
		explain(&problem, f.problem)
	}
	spare := p.Height - len(problem.lines) - 3*len(f.fields)
	if f.intro != "" && spare > 0 {
		p.add(draw.Plain.Sentence(f.intro))
		p.lines = lists.First(p.lines, spare)
	}
	spare = max(spare-len(p.lines), 0)
	focusEnd := 0
	for i, field := range f.fields {
		label, prompt := draw.Faint.Of(field.label), draw.Plain.Of("  ")
		size := draw.Size{Width: p.Width, Height: 1 + spare/len(f.fields)}
		if i == f.focus {
			size.Height += spare % len(f.fields)
			label, prompt = draw.Strong.Of(field.label), draw.Accent.Of("> ")
		}
		p.gap()
		p.put(label)
		p.put(field.view(prompt, size, i == f.focus, f.theme)...)
		if i == f.focus {
			focusEnd = len(p.lines)
		}
	}
	// A form that is taller than the room scrolls to the field with the focus.
	height := max(p.Height-len(problem.lines), 2)
	p.lines = append(lists.First(p.lines[max(focusEnd-height, 0):], height), problem.lines...)
}

// search opens a field in the status line, whose text takes effect as it is typed.
func (a *app) search(label, query string, change func(string)) {
	f := newField(label, query)
	settle := func(err error) {
		if a.showProblem(err) {
			f.set("")
		}
		change(f.text())
	}
	keep := on("enter down tab", "keep", a.closing(func() { settle(f.purge()) })).hinted("keep")
	drop := on("esc", "clear", a.closing(func() { change("") })).hinted("clear")
	a.push(dialog{
		actions: func() []action { return []action{keep, drop} },
		typed:   func(key tea.KeyMsg) { settle(f.press(key)) },
		statusLine: func(width int) draw.Line {
			return f.view(draw.Accent.Of(" "+label+": "), draw.Size{Width: width, Height: 1}, true, a.theme)[0]
		},
	})
}
