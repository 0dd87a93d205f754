package tui

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

// askForPaste gathers pasted material without drawing any of it.
func (a *app) askForPaste() {
	var pasted strings.Builder
	acknowledged := false // true once the screen says that text is arriving
	finish := a.closing(func() { a.addPasted(pasted.String(), false) })
	a.push(dialog{title: "Paste material", actions: func() []action {
		return []action{on("ctrl+d", "finish", finish).hinted("finish"), on("esc", "cancel", a.pop).hinted("cancel")}
	}, typed: func(key tea.KeyMsg) {
		switch key.Type {
		case tea.KeyEnter, tea.KeyCtrlJ, tea.KeyTab:
			pasted.WriteByte(byte(key.Type))
		default:
			pasted.WriteString(string(key.Runes))
		}
		// A paste that the terminal does not mark comes a word at a time.
		a.keepFrame = acknowledged && !key.Paste
		if key.Paste {
			finish()
		}
	}, write: func(p *page) {
		p.add(draw.Plain.Of("Paste one tool list, manifest, client configuration or README. It is not shown until it has been checked for secrets."))
		p.gap()
		if acknowledged = pasted.Len() > 0; acknowledged {
			p.add(draw.Plain.Sentence("Text is arriving. Press `ctrl+d` when that is all."))
		} else {
			p.add(draw.Faint.Of("Waiting for the paste."))
		}
	}})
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
