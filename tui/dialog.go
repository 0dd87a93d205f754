package tui

import (
	"errors"
	"fmt"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

const (
	dialogWidth = 92
	secretTitle = "Stopped: this looks like a secret"
	// mostFindings is how many places a notice lists, so that its choices stay on screen.
	mostFindings = 5
)

// dialog lies over the screen and takes every key while it is open.
type dialog struct {
	title   string
	actions func() []action
	// typed takes the keys that no action claims, if the dialog takes text.
	typed func(tea.KeyMsg)
	// write fills its box, unless statusLine draws it in place of that line.
	write      func(*page)
	statusLine func(width int) draw.Line
	// isNotice says that the rest of a paste that the terminal did not mark ends here.
	isNotice bool
}

func (a *app) push(d dialog) { a.dialogs = append(a.dialogs, d) }

func (a *app) pop() { a.dialogs = a.dialogs[:len(a.dialogs)-1] }

// closing returns a step that closes the dialog on top, and then goes on.
func (a *app) closing(next func()) func() {
	return func() {
		a.pop()
		next()
	}
}

// dialog is the one on top, or the zero value.
func (a *app) dialog() dialog {
	if len(a.dialogs) == 0 {
		return dialog{}
	}
	return a.dialogs[len(a.dialogs)-1]
}

// view is as tall as the dialog needs, within the room given.
func (d dialog) view(room draw.Size) []draw.Line {
	// A sliver of the screen on each side would only be clutter.
	if room.Width > dialogWidth+8 {
		room.Width = dialogWidth
	}
	p := page{Box: draw.Box{Title: draw.Strong.Sentence(d.title), Focused: true}, Size: room.Inner()}
	d.write(&p)
	room.Height = clamp(len(p.lines), 1, p.Height) + 2
	return p.Around(p.lines, room)
}

// read shows text that may be long.
func (a *app) read(title string, write func(*page)) {
	var s scroll
	a.push(dialog{title: title, actions: func() []action {
		return append([]action{on("esc q enter ? s", "close", a.pop).hinted("close")}, movement(s.height, s.move)...)
	}, write: func(p *page) {
		write(p)
		s.window(p)
	}})
}

// notify reports an error and offers ways on. Enter does not close it, since it may be part of a paste.
func (a *app) notify(title string, cause error, choices ...action) {
	for i, choice := range choices {
		choices[i].run = a.closing(choice.run)
	}
	choices = append(choices, on("esc", "go back", a.pop).hinted("go back"))
	a.push(dialog{title: title, isNotice: true, actions: func() []action { return choices }, write: func(p *page) {
		keys := page{Size: p.Size, lines: []draw.Line{nil}}
		for _, act := range choices {
			keys.hang(draw.Accent.Of(act.keys[0]).Fit(5), draw.Plain.Of(act.help))
		}
		explain(p, cause)
		p.lines = append(lists.First(p.lines, max(p.Height-len(keys.lines), 1)), keys.lines...)
	}})
}

func isSecret(err error) bool {
	_, blocked := errors.AsType[*secretgate.BlockedError](err)
	return blocked
}

// showProblem shows the error if there is one, and reports whether there was.
func (a *app) showProblem(err error) bool {
	if isSecret(err) {
		a.notify(secretTitle, err)
	} else if err != nil {
		a.notify("That did not work", err)
	}
	return err != nil
}

// explain writes an error's place, cause and next step.
func explain(p *page, err error) {
	if blocked, ok := errors.AsType[*secretgate.BlockedError](err); ok {
		explainSecret(p, blocked.Findings)
	} else if input, ok := errors.AsType[*secretgate.InputError](err); ok {
		p.text(draw.Alert, err.Error())
		p.text(draw.Plain, sentence(input.Hint))
	} else {
		p.text(draw.Alert, sentence(err.Error()))
	}
}

func explainSecret(p *page, findings []secretgate.Finding) {
	for _, found := range lists.First(findings, mostFindings) {
		p.add(draw.Strong.Of(place(found.File, found.Line)).Add(draw.Plain, " looks like ").Add(draw.Alert, found.Kind))
	}
	if more := len(findings) - mostFindings; more > 0 {
		p.add(draw.Faint.Of(fmt.Sprintf("and %d more", more)))
	}
	p.gap()
	p.add(draw.Plain.Of("The value was not kept. Redact it, with a placeholder such as ${TOKEN}. If it was real, have it rotated."))
}

func place(file string, line int) string {
	if line == 0 {
		return file
	}
	return fmt.Sprintf("%s:%d", file, line)
}

// sentence gives a message a capital and a full stop.
func sentence(message string) string {
	if message == "" {
		return ""
	}
	return text.Capitalise(strings.TrimSuffix(message, ".")) + "."
}
