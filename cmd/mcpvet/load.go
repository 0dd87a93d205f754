package main

import (
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/questionnaire"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/secretgate/source"
	"github.com/mcpvet/mcpvet/tui"
)

// material is the supplied files as read, with what has been said about them.
type material struct {
	tui.Opened
	analyse func() *review.Analysis
	// inputs are the supplied files that no output may replace.
	inputs []string
}

// loaded is a finished review.
type loaded struct {
	*review.Review
	// saved is the record that --record named, if any.
	saved *review.Review
	// inputs are the paths that no output may replace.
	inputs []string
}

// load carries a command line through to a review.
func (c *cli) load(paths []string) (result loaded, err error) {
	if len(paths) == 0 && c.intake == "" {
		return result, &usageError{cause: "name the files or the folder to review, or - for standard input"}
	}
	if err := c.check(paths); err != nil {
		return result, err
	}
	go review.Preload()
	g := gatherer{stdin: c.in}
	if c.record != "" {
		result.saved, err = readRecord(c.record, c.in)
		g.fail(err)
	}
	s := c.state(&g)
	bundle, err := s.read(paths, source.Options{Stdin: c.in})
	g.fail(err)
	if g.err != nil {
		return result, g.err
	}

	defer showProgress(c.err, "reviewing")()
	m, err := s.open(bundle, result.saved, c.record)
	if err != nil {
		return result, err
	}
	result.inputs = slices.Concat(paths, c.files(), m.inputs)
	m.Answers.Today = today()
	fitted := m.analyse().Fit(m.Task, m.Answers.Operations)
	result.Review = fitted.Apply(m.Answers)
	if filledIn := s.ownerAnswers; filledIn != nil {
		read, err := questionnaire.Read(result.Review, filledIn.Document)
		if err != nil {
			return result, err
		}
		tell(c.err, filledIn.Name()+": "+read.Summary())
		result.Review = fitted.Apply(result.WithReplies(read.Replies...))
	}
	if c.ofAnyServer {
		return result, nil
	}
	return result, sameServer(result.saved, m.Server, c.record)
}

func today() review.Date { return review.DateOf(time.Now()) }

// read gathers the supplied files, the intake file among them.
func (s stated) read(paths []string, options source.Options) (bundle source.Bundle, err error) {
	if len(paths) > 0 {
		if bundle, err = source.Read(paths, options); err != nil {
			return bundle, err
		}
	}
	if s.intake != nil && !slices.ContainsFunc(bundle.Files, func(f source.File) bool { return f.SHA256() == s.intake.SHA256() }) {
		bundle.Files = append(bundle.Files, *s.intake)
	}
	return bundle, nil
}

// open reads the server. What was stated outranks the saved review, which may be nil.
func (s stated) open(bundle source.Bundle, saved *review.Review, recordPath string) (material, error) {
	s = s.over(saved)
	// The record is left out if it lies in a supplied folder, so that a report is the same before and after it is first written.
	files := lists.Where(bundle.Files, func(file source.File) bool { return file.Named || refuseInput(recordPath, []string{file.Path}) == nil })
	bundle.Files, bundle.Skipped = nil, slices.Clip(bundle.Skipped)
	var unused []secretgate.Document
	for _, file := range files {
		if file.Named || !s.isTaskOrMapping(file) {
			bundle.Files = append(bundle.Files, file)
			continue
		}
		unused = append(unused, file.Document)
		bundle.Skipped = append(bundle.Skipped, source.Skipped{Name: file.Name(), Reason: "the task or its mapping, which is no evidence"})
	}
	if len(bundle.Code) > 0 {
		debug.SetGCPercent(50) // parsed source is over ten times its text, and the default lets the heap double
	}
	server, err := inventory.Load(bundle, s.facts)
	if err != nil {
		return material{}, err
	}
	server.Unused = append(server.Unused, unused...)
	analyse := sync.OnceValue(func() *review.Analysis { return review.Analyse(server) })
	answers, err := s.withSteps(analyse)
	opened := tui.Opened{Bundle: bundle, Server: server, Task: s.task, Answers: answers, Saved: saved, OwnerAnswers: s.ownerAnswers}
	return material{Opened: opened, analyse: analyse, inputs: pathsRead(files, server)}, err
}

// isTaskOrMapping accepts what is no evidence of the server, though it may lie in a supplied folder.
func (s stated) isTaskOrMapping(file source.File) bool {
	isTask := !s.task.IsZero() && strings.TrimSpace(strings.ReplaceAll(file.String(), "\r\n", "\n")) == s.task.String()
	return isTask || s.mapping != nil && file.SHA256() == s.mapping.SHA256()
}

// pathsRead lists the files that an output must not replace. It leaves out empty
// ones and mcpvet's own, so that a report in the supplied folder can be written again.
func pathsRead(files []source.File, server *inventory.Server) []string {
	var paths []string
	for _, file := range files {
		if file.String() != "" && !slices.Contains(server.Skipped, source.Skipped{Name: file.Name(), Reason: inventory.OwnOutput}) {
			paths = append(paths, file.Path)
		}
	}
	return paths
}

// sameServer refuses a record of another server, whose stated facts and replies would otherwise carry over.
func sameServer(saved *review.Review, current *inventory.Server, recordPath string) error {
	if saved == nil || len(saved.Capabilities) == 0 || len(current.Capabilities) == 0 {
		return nil
	}
	known := lists.Set(lists.Map(saved.Capabilities, func(c review.Capability) inventory.ID { return c.ID() }))
	named := saved.Facts.Name.IsZero() && saved.Server.Name != "" && saved.Server.Name == current.Name.Value
	if named || slices.ContainsFunc(current.Capabilities, func(c inventory.Capability) bool { return known[c.ID()] }) {
		return nil
	}
	return &secretgate.InputError{
		File:  recordPath,
		Cause: "the record is of another server: it shares no capability with these files",
		Hint:  "name this server's own record, or leave --record out; `mcpvet diff` shows the differences",
	}
}
