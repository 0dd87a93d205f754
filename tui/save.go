package tui

import (
	"sync"
	"sync/atomic"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/secretgate"
)

// saver writes the record off the event loop. Writes take turns and each takes
// the latest review, so an older one can never land on a newer one.
type saver struct {
	host    Host
	writing sync.Mutex
	latest  atomic.Pointer[review.Review]
	last    atomic.Pointer[saveResult]
}

// saveResult is how the last attempt ended.
type saveResult struct {
	review *review.Review
	path   string
	err    error
}

func newSaver(host Host) *saver {
	s := &saver{host: host}
	s.last.Store(&saveResult{})
	return s
}

func (s *saver) pending() bool {
	last := s.last.Load()
	return last.err != nil || last.review != s.latest.Load()
}

func (s *saver) flush() error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if !s.pending() {
		return nil
	}
	r := s.latest.Load()
	path, err := s.host.Save(r)
	s.last.Store(&saveResult{r, path, err})
	return err
}

func (s *saver) saveAs(path string, r *review.Review) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := s.host.SaveAs(path, r); err != nil {
		return err
	}
	s.latest.Store(r)
	s.last.Store(&saveResult{review: r, path: path})
	return nil
}

func (a *app) save() {
	a.saver.latest.Store(a.session.review)
	a.background(func() finished {
		_ = a.saver.flush() // the status line shows how it ended
		return func() {}
	})
}

// saveThen goes on once the record is saved, and otherwise asks.
func (a *app) saveThen(next func(), otherwise ...action) {
	a.attempt("Saving", a.saver.flush, func(err error) {
		if err == nil {
			next()
			return
		}
		retry := on("r ctrl+s", "try again", func() { a.saveThen(next, otherwise...) })
		a.notify("The last changes are not saved", err, append([]action{retry, on("S", "save elsewhere", a.saveElsewhere)}, otherwise...)...)
	})
}

func (a *app) saveNow() {
	a.saver.latest.Store(a.session.review)
	a.saveThen(func() { a.say("Saved in " + inventory.Literal(a.saver.last.Load().path) + ".") })
}

func (a *app) saveElsewhere() {
	path := newField("New file for the record", fileStem(a.session.review)+"-record.json")
	a.ask("Save elsewhere", []*field{path}, func(values []secretgate.Text) error {
		err := a.saver.saveAs(values[0].String(), a.session.review)
		if err == nil {
			a.say("Saving in " + inventory.Literal(values[0].String()) + " from now on.")
		}
		return err
	})
}

// quit leaves once the record is saved.
func (a *app) quit() {
	leave := func() { a.issue(tea.Quit) }
	a.saveThen(leave, on("Q", "quit all the same", leave))
}
