package tui

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

const (
	dialogWidth = 92
	secretTitle = "Stopped: this looks like a secret"
	// mostFindings is how many places a notice lists, so that its choices stay on screen.
	mostFindings = 5
)

// dialogRoom is the most that fits inside a dialog.
func dialogRoom(room draw.Size) draw.Size {
	// A sliver of the screen on each side would only be clutter.
	if room.Width > dialogWidth+8 {
		room.Width = dialogWidth
	}
	return room.Inner()
}

func dialogBox(title string, note draw.Line, lines []draw.Line, room draw.Size) []draw.Line {
	inner := dialogRoom(room)
	size := draw.Size{Width: inner.Width + 4, Height: clamp(len(lines), 1, inner.Height) + 2}
	return draw.Box{Title: draw.Strong.Sentence(title), Note: note, Focused: true}.Around(lines, size)
}

// pager shows text that may be long.
type pager struct {
	*app
	title   string
	content func(width int) []draw.Line
	scroll  scroll
}

func (p *pager) actions() []action {
	moves := movement(p.scroll.height, p.scroll.move)
	return append([]action{on("esc q enter ? s", "close", p.pop).hinted("close"), moves[0].hinted("down"), moves[1].hinted("up")}, moves[2:]...)
}

func (p *pager) view(room draw.Size) []draw.Line {
	inner := dialogRoom(room)
	lines := p.scroll.window(p.content(inner.Width), inner.Height)
	return dialogBox(p.title, p.scroll.position(), lines, room)
}

// notice reports an error and offers ways on. Enter does not close it, so the
// rest of a paste that the terminal did not mark ends here.
type notice struct {
	*app
	title   string
	cause   error
	choices []action
}

func (a *app) notify(title string, cause error, choices ...action) {
	a.push(&notice{app: a, title: title, cause: cause, choices: choices})
}

func (a *app) showError(err error) {
	title := "That did not work"
	if blocked := (*secretgate.BlockedError)(nil); errors.As(err, &blocked) {
		title = secretTitle
	}
	a.notify(title, err)
}

// showProblem shows the error if there is one, and reports whether there was.
func (a *app) showProblem(err error) bool {
	if err != nil {
		a.showError(err)
	}
	return err != nil
}

func (n *notice) actions() []action {
	actions := each(n.choices, func(choice action) action {
		run := choice.run
		choice.run = func() {
			n.pop()
			run()
		}
		return choice
	})
	return append(actions, on("esc", "go back", n.pop).hinted("go back"))
}

func (n *notice) view(room draw.Size) []draw.Line {
	inner := dialogRoom(room)
	p, choices := page{width: inner.Width}, page{width: inner.Width, lines: []draw.Line{nil}}
	explain(&p, n.cause)
	for _, act := range n.actions() {
		choices.hang(draw.Accent.Of(act.keys[0]).Fit(5), draw.Plain.Of(act.help))
	}
	shown := clamp(inner.Height-len(choices.lines), 1, len(p.lines))
	return dialogBox(n.title, nil, append(p.lines[:shown], choices.lines...), room)
}

// explain writes an error's place, cause and next step.
func explain(p *page, err error) {
	var blocked *secretgate.BlockedError
	if errors.As(err, &blocked) {
		explainSecret(p, blocked.Findings)
		return
	}
	var input *secretgate.InputError
	if !errors.As(err, &input) {
		p.text(draw.Alert, sentence(err.Error()))
		return
	}
	p.text(draw.Alert, err.Error())
	if input.Hint != "" {
		p.text(draw.Plain, sentence(input.Hint))
	}
}

func explainSecret(p *page, findings []secretgate.Finding) {
	for i, found := range findings {
		if i == mostFindings {
			p.add(draw.Faint.Of(fmt.Sprintf("and %d more", len(findings)-i)))
			break
		}
		p.add(draw.Strong.Of(place(found.File, found.Line)).Add(draw.Plain, " looks like ").Add(draw.Alert, found.Kind))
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
	first, size := utf8.DecodeRuneInString(message)
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(message[size:], ".") + "."
}
