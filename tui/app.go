package tui

import (
	"cmp"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/muesli/termenv"

	"github.com/mcpvet/mcpvet/review/report"
	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

// screen is one tab.
type screen interface {
	// tab gives its name, and how many of its items need a person.
	tab() (name string, waiting int)
	actions() []action
	view(draw.Size) []draw.Line
	makeFinding()
}

// app is the root model: it routes keys, and runs slow work in the background.
type app struct {
	host  Host
	style report.Style
	theme *draw.Theme
	size  draw.Size

	start *Request
	// request is the material that is open.
	request Request
	session *session // nil until material is open
	saver   *saver

	intake       *intakeScreen
	steps        *taskScreen
	capabilities *capabilitiesScreen
	evidence     *evidenceScreen
	decision     *decisionScreen
	screens      []screen
	current      screen
	dialogs      []dialog
	message      draw.Line
	// frame is the last one drawn. keepFrame says that the last key did not alter it.
	frame     string
	keepFrame bool

	// busy says what is being waited for. Keys are held meanwhile, so none is lost.
	busy     string
	held     []tea.KeyMsg
	commands []tea.Cmd
	// failure is what kept any review from opening. The program ends with it.
	failure error
}

// finished carries the last step of background work back to the event loop.
type finished func()

var palettes = map[report.Style]draw.Palette{report.Dark: draw.Dark, report.Light: draw.Light}

func newApp(host Host, opts Options, terminal termenv.Profile) *app {
	a := &app{host: host, style: cmp.Or(opts.Style, report.Native), start: opts.Start, size: draw.Size{Width: 80, Height: 24}, saver: newSaver(host)}
	if a.style == report.NoColour || terminal == termenv.Ascii {
		a.style, terminal = report.NoColour, termenv.Ascii
	}
	a.theme = draw.NewTheme(terminal, cmp.Or(palettes[a.style], draw.Native))
	a.intake = &intakeScreen{app: a}
	a.steps = &taskScreen{app: a}
	a.capabilities = &capabilitiesScreen{app: a}
	a.evidence = &evidenceScreen{app: a}
	a.decision = &decisionScreen{app: a, reviewer: opts.Reviewer}
	a.screens = []screen{a.intake, a.steps, a.capabilities, &unknownsScreen{app: a}, a.evidence, a.decision, &notesScreen{app: a}, &settingsScreen{app: a}}
	a.current = a.intake
	return a
}

func (a *app) Init() tea.Cmd {
	if a.start != nil {
		a.open(*a.start)
	} else {
		a.intake.recent = a.host.Recent()
	}
	return a.takeCommands()
}

func (a *app) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	a.keepFrame = false
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		// A terminal that does not know its size reports zero.
		if msg.Width > 0 && msg.Height > 0 {
			a.size = draw.Size{Width: msg.Width, Height: msg.Height}
		}
	case tea.KeyMsg:
		if !a.dispatch(a.anywhereActions(), msg) {
			a.held = append(a.held, msg)
		}
	case finished:
		msg()
	}
	for a.busy == "" && len(a.held) > 0 {
		key := a.held[0]
		a.held = a.held[1:]
		a.press(key)
	}
	if a.current == a.decision {
		a.decision.refreshPreview()
	}
	return a, a.takeCommands()
}

func (a *app) issue(cmd tea.Cmd) { a.commands = append(a.commands, cmd) }

func (a *app) takeCommands() tea.Cmd {
	batch := tea.Batch(a.commands...)
	a.commands = nil
	return batch
}

// background runs work off the event loop. Only the step that it returns may touch the app.
func (a *app) background(work func() finished) {
	a.issue(func() tea.Msg { return work() })
}

// attempt is like background, but holds the keys until the work is done. Only done may touch the app.
func (a *app) attempt(what string, work func() error, done func(error)) {
	a.busy = what
	a.background(func() finished {
		err := work()
		return func() {
			a.busy = ""
			done(err)
		}
	})
}

// await goes on if the work succeeds, and otherwise shows its error.
func (a *app) await(work func() error, next func()) {
	a.attempt("Reading", work, func(err error) {
		if !a.showProblem(err) {
			next()
		}
	})
}

func (a *app) show(s screen) {
	if a.session == nil && s != a.intake {
		a.warn("Add the server's files first: `a` picks one, `p` takes a paste.")
		return
	}
	if s == a.capabilities && a.current != s {
		a.capabilities.rearrange()
	}
	a.current = s
}

func (a *app) say(sentence string) { a.message = draw.Plain.Sentence(sentence) }

func (a *app) warn(sentence string) { a.message = draw.Attention.Sentence(sentence) }
