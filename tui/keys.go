package tui

import (
	"slices"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

// longestBurst is the most characters that, arriving at once outside a field, still count as keys.
const longestBurst = 24

// action declares a key once, for dispatch, the footer, the help and the manual.
type action struct {
	keys []string
	help string
	run  func()
	// hint is its word in the footer. Without one it appears only in the help.
	hint string
	// refusal says why it cannot be used just now.
	refusal string
}

// on binds keys, separated by spaces.
func on(keys, help string, run func()) action {
	return action{keys: strings.Fields(keys), help: help, run: run}
}

func (act action) hinted(hint string) action {
	act.hint = hint
	return act
}

func (act action) unless(refused bool, why string) action {
	if refused && act.refusal == "" {
		act.refusal = why
	}
	return act
}

// dispatch carries out the first action bound to the key, and reports whether there was one.
func (a *app) dispatch(actions []action, key tea.KeyMsg) bool {
	name := key.String()
	if key.Type == tea.KeySpace {
		name = "space"
	}
	// Several characters at once are text, even if they spell the name of a key.
	if key.Type == tea.KeyRunes && len(key.Runes) > 1 {
		return false
	}
	i := slices.IndexFunc(actions, func(act action) bool { return slices.Contains(act.keys, name) })
	switch {
	case i < 0:
		return false
	case actions[i].refusal != "":
		a.warn(actions[i].refusal)
	default:
		actions[i].run()
	}
	return true
}

func (a *app) press(key tea.KeyMsg) {
	a.message, a.keepFrame = nil, false
	typing := a.dialog().typed != nil
	switch {
	case a.dispatch(a.actions(), key):
	case key.Alt && !typing, key.Alt && key.Type == tea.KeyEsc:
		// Esc and the key after it, if they arrive together, look like alt and that key.
		key.Alt = false
		a.held = append([]tea.KeyMsg{{Type: tea.KeyEsc}, key}, a.held...)
	case typing:
		a.dialog().typed(key)
	case key.Paste && a.current == a.intake && len(a.dialogs) == 0:
		a.addPasted(string(key.Runes), false)
	case key.Paste:
		a.warn("The paste was ignored: no field is open. Intake takes pasted material.")
	case len(key.Runes) > 1:
		a.pressBurst(key.Runes)
	}
}

// pressBurst takes characters that arrived together: quick typing, or a paste that the terminal did not mark.
func (a *app) pressBurst(runes []rune) {
	if a.dialog().isNotice {
		return
	}
	if _, err := secretgate.ClearText(typedText, string(runes)); a.showProblem(err) {
		return
	}
	pasted := len(runes) > longestBurst && slices.ContainsFunc(runes, func(r rune) bool { return r != runes[0] })
	for len(runes) > 0 {
		a.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: runes[:1]})
		runes = runes[1:]
		if pasted && a.dialog().typed == nil {
			a.warn("That looked like a paste, but no field is open. All but its first key was ignored.")
			return
		}
		if len(runes) > 0 && (len(a.dialogs) > 0 || a.busy != "") {
			a.held = append([]tea.KeyMsg{{Type: tea.KeyRunes, Runes: runes}}, a.held...)
			return
		}
	}
}

// actions are those that the next key can reach.
func (a *app) actions() []action {
	if len(a.dialogs) > 0 {
		return a.dialog().actions()
	}
	return append(a.current.actions(), a.screenActions()...)
}

// anywhereActions work even in a field, or while waiting.
func (a *app) anywhereActions() []action {
	return []action{
		on("ctrl+c", "quit, even from a field", func() { a.issue(tea.Quit) }),
		on("ctrl+z", "suspend", func() { a.issue(tea.Suspend) }),
	}
}

// screenActions work on every screen.
func (a *app) screenActions() []action {
	at := slices.Index(a.screens, a.current)
	step := func(by int) func() {
		return func() { a.show(a.screens[(at+by+len(a.screens))%len(a.screens)]) }
	}
	actions := []action{on("tab", "next screen", step(1)).hinted("next screen"), on("shift+tab", "previous screen", step(-1))}
	for i, s := range a.screens {
		name, _ := s.tab()
		actions = append(actions, on(strconv.Itoa(i+1), "go to "+name, func() { a.show(s) }))
	}
	const nothingOpen = "No review is open yet."
	closed := a.session == nil
	return append(actions,
		on("s", "read the suggestion with all its reasons", a.showSuggestion).unless(closed, nothingOpen),
		on("F", "make a finding of this row, question, statement or line", a.current.makeFinding).hinted("finding").unless(closed, nothingOpen),
		on("z", "undo", a.undo).unless(closed || len(a.session.past) == 0, "There is nothing to undo."),
		on("Z", "redo", a.redo).unless(closed || len(a.session.future) == 0, "There is nothing to redo."),
		on("ctrl+s", "save now, or retry a failed save", a.saveNow).unless(closed, nothingOpen),
		on("S", "save to another file from now on", a.saveElsewhere).unless(closed, nothingOpen),
		on("?", "list the keys", a.showHelp),
		on("q", "quit", a.quit),
	)
}

func (a *app) showHelp() {
	name, _ := a.current.tab()
	own, shared := a.current.actions(), append(a.screenActions(), a.anywhereActions()...)
	a.read("Keys", func(p *page) {
		describeKeys(p, name, own)
		describeKeys(p, "Every screen", shared)
	})
}

func describeKeys(p *page, heading string, actions []action) {
	p.heading(heading)
	for _, act := range actions {
		text := draw.Plain.Of(act.help)
		if act.refusal != "" {
			text = draw.Faint.Sentence(act.help + ". " + act.refusal)
		}
		p.hang(draw.Accent.Of(strings.Join(act.keys, " ")).Fit(15), text)
	}
}
