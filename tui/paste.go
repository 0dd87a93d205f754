package tui

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

// paste gathers pasted material without drawing any of it.
type paste struct {
	*app
	text strings.Builder
	// acknowledged is true once the screen says that text is arriving.
	acknowledged bool
}

func (a *app) askForPaste() {
	p := &paste{app: a}
	a.push(dialog{title: "Paste material", actions: p.actions, typed: p.typed, write: p.write})
}

func (p *paste) actions() []action {
	return []action{on("ctrl+d", "finish", p.finish).hinted("finish"), on("esc", "cancel", p.pop).hinted("cancel")}
}

func (p *paste) typed(key tea.KeyMsg) {
	switch key.Type {
	case tea.KeyEnter, tea.KeyCtrlJ, tea.KeyTab:
		p.text.WriteByte(byte(key.Type))
	default:
		p.text.WriteString(string(key.Runes))
	}
	// A paste that the terminal does not mark comes a word at a time.
	p.keepFrame = p.acknowledged && !key.Paste
	if key.Paste {
		p.finish()
	}
}

func (p *paste) finish() {
	p.pop()
	p.addPasted(p.text.String(), false)
}

func (p *paste) write(box *page) {
	box.add(draw.Plain.Of("Paste one tool list, manifest, client configuration or README. It is not shown until it has been checked for secrets."))
	box.gap()
	if p.text.Len() == 0 {
		box.add(draw.Faint.Of("Waiting for the paste."))
		return
	}
	p.acknowledged = true
	box.add(draw.Plain.Sentence("Text is arriving. Press `ctrl+d` when that is all."))
}

func (a *app) addPasted(text string, redact bool) {
	if strings.TrimSpace(text) == "" {
		a.warn("Nothing was pasted.")
		return
	}
	var path string
	a.attempt("Checking the paste", func() (err error) {
		// Terminals send the end of a pasted line as a carriage return.
		path, err = a.host.Paste(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), redact)
		return err
	}, func(err error) {
		if isSecret(err) && !redact {
			a.stopAtSecret(err, on("p", "paste again, redacted", a.askForPaste),
				on("c", "go on with a redacted copy", func() { a.addPasted(text, true) }))
		} else if !a.showProblem(err) {
			a.addPath(path)
		}
	})
}
