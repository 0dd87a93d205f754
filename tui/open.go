package tui

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/diff"
	"github.com/mcpvet/mcpvet/secretgate"
)

// open reads the material in the background. Whatever is open stays so if that fails.
func (a *app) open(request Request) {
	var saved *review.Review
	if s := a.session; s != nil {
		request.Current, saved = s.review, s.saved
	}
	var opened Opened
	var s *session
	a.attempt("Reading", func() (err error) {
		_ = a.saver.flush() // the status line shows how it ended
		if opened, err = a.host.Open(request); err == nil {
			opened.Saved, opened.Answers.Today = cmp.Or(saved, opened.Saved), review.DateOf(a.host.Now())
			s = newSession(opened)
		}
		return err
	}, func(err error) {
		if err != nil {
			a.openFailed(request, err)
			return
		}
		if a.begin(request, s); opened.OwnerAnswers != nil {
			a.loadAnswers(opened.OwnerAnswers.Document)
		}
	})
}

func newSession(opened Opened) *session {
	s := &session{bundle: opened.Bundle, saved: opened.Saved}
	s.restore(newState(opened.Server, opened.Task, opened.Answers))
	if s.saved != nil {
		s.changes = diff.Compare(s.saved, s.review)
		s.changed = lists.Set(s.changes.Touched())
	}
	s.documents = documentsOf(opened.Bundle, s.review)
	return s
}

// begin shows a session at the place where there is work to do.
func (a *app) begin(request Request, s *session) {
	first := a.session == nil
	a.request, a.session, a.failure = request, s, nil
	a.capabilities.reset()
	a.evidence.reset()
	r := s.review

	// Merely looking at a new version must not replace the record that it is compared with.
	newVersion := false
	if s.saved != nil {
		same, _ := r.SameFiles(s.saved)
		newVersion = !same && (s.changes.Changed || !slices.Equal(s.saved.Inputs, r.Inputs))
	}
	if !newVersion || request.Current != nil {
		a.save()
	}
	switch {
	case len(s.changed) > 0:
		a.warn(fmt.Sprintf("%s new or changed since the saved review, listed first.", count(len(s.changed), "capability is", "capabilities are")))
	case newVersion || len(r.Reopened) > 0:
		a.warn("Resumed, but something has changed since the saved review: see Intake (`1`).")
	case r.Lapsed():
		a.warn("The decision lapsed on " + string(r.Decision.Lapses) + ". Decide again on Decision (`6`).")
	case len(r.NewSince) > 0:
		a.warn("Resumed. Every answer stands, but something is newly seen: see Intake (`1`).")
	case len(s.bundle.Replaced) > 0:
		a.warn("Reading a copy with " + count(len(s.bundle.Replaced), "value", "values") + " redacted. Have any real one rotated.")
	case s.saved != nil && request.Current == nil:
		a.say("Resumed the saved review.")
	default:
		a.say(fmt.Sprintf("Read %s: %s.", count(len(r.Inputs), "file", "files"), count(len(r.Capabilities), "capability", "capabilities")))
	}
	isUnderWay := newVersion || len(r.Answers.Rows) > 0
	switch {
	case !first || len(r.Capabilities) == 0:
	case r.Task.IsZero():
		a.editTask()
	case a.start == nil && s.saved == nil:
	case r.Decision == nil && !isUnderWay && slices.ContainsFunc(r.Operations, awaitsReviewer):
		a.show(a.steps)
	default:
		a.show(a.capabilities)
	}
}

func (a *app) openFailed(request Request, err error) {
	var several *inventory.SeveralServersError
	switch {
	case isSecret(err):
		plain, redacted := request, request
		plain.Redact, redacted.Redact = false, true
		a.stopAtSecret(err, on("r", "check again, once it is redacted", func() { a.open(plain) }),
			on("c", "go on with a redacted copy; the original is untouched", func() { a.open(redacted) }).
				unless(request.Redact, "It cannot be redacted for you. Edit the file, then check again."))
	case errors.As(err, &several):
		a.chooseServer(request, several.Names)
	case a.session == nil && a.start != nil && slices.Equal(request.Paths, a.start.Paths):
		a.failure = err
		a.issue(tea.Quit)
	default:
		a.showProblem(err)
	}
}

func (a *app) stopAtSecret(err error, choices ...action) {
	if a.session == nil {
		a.failure = err
	}
	a.notify(secretTitle, err, append(choices, on("q", "quit", a.quit))...)
}

func (a *app) chooseServer(request Request, names []string) {
	a.choose("Several servers are described. Which one is under review?", options(names), 0, func(i int) {
		var err error
		if request.ServerKey, err = secretgate.ClearVerbatim("server", names[i]); !a.showProblem(err) {
			a.open(request)
		}
	})
}

func (a *app) addPath(path string) {
	paths := a.request.Paths
	if slices.Contains(paths, path) {
		a.warn(inventory.Literal(path) + " is already part of this review.")
		return
	}
	a.open(Request{Paths: append(slices.Clone(paths), path)})
}
