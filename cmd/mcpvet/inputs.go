package main

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/record"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

var transports = []inventory.Transport{inventory.Stdio, inventory.HTTP, inventory.SSE}

// inputFlags are the flags by which a reviewer says what the files do not.
type inputFlags struct {
	task, taskFile                          string
	name, version, transport, auth, server  string
	intake, scannerResults, answers, policy string
	record, mapping                         string
	needs, never                            []string
}

// addFacts declares the flags that describe the server.
func (f *inputFlags) addFacts(command *cobra.Command) {
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.name, "name", "", "the server's `NAME`, if no file states it")
	flags.StringVar(&f.version, "server-version", "", "the `VERSION` under review")
	flags.StringVar(&f.transport, "transport", "", "the `KIND` of deployment under review: stdio, http or sse")
	flags.StringVar(&f.auth, "auth", "", "how the server authenticates, as plain `TEXT`, or \"none\"")
	flags.StringVar(&f.server, "server", "", "the `KEY` of one entry in a client configuration")
	flags.StringVar(&f.intake, "intake", "", "a requester's intake `FILE`: these facts, the task and the inventory")
	flags.StringVar(&f.policy, "policy", "", "apply the house rules in `FILE`; a record keeps them")
	completeWith(command, "transport", transports)
}

// addAll declares the task, the facts and the files that carry answers.
func (f *inputFlags) addAll(command *cobra.Command, recordUsage string) {
	flags := command.Flags()
	flags.StringVar(&f.task, "task", "", "what the agent needs the server for, as plain `TEXT`")
	flags.StringVar(&f.taskFile, "task-file", "", "read the task from `FILE`")
	flags.StringArrayVar(&f.needs, "needs", nil, "one step that the agent needs, as `TEXT`; repeat it for more")
	flags.StringArrayVar(&f.never, "never", nil, "one thing that the agent must not do, as `TEXT`; repeat it for more")
	flags.StringVar(&f.mapping, "mapping", "", "take the steps and their tools from `FILE`, a reply to mcpvet mapping")
	flags.StringVar(&f.record, "record", "", recordUsage)
	f.addFacts(command)
	flags.StringVar(&f.answers, "answers", "", "the questionnaire as the owner filled it in (`FILE`)")
	flags.StringVar(&f.scannerResults, "scanner-results", "", "repeat a scanner's output from `FILE` in the report")
}

// files lists the files that flags name.
func (f *inputFlags) files() []string {
	return lists.Without([]string{f.taskFile, f.intake, f.scannerResults, f.answers, f.policy, f.record, f.mapping}, []string{""})
}

// check rejects a command line that cannot be meant.
func (f *inputFlags) check(paths []string) error {
	stdin := slices.DeleteFunc(slices.Concat(paths, f.files()), func(p string) bool { return p != "-" })
	switch _, known := inventory.ParseTransport(f.transport); {
	case f.task != "" && f.taskFile != "":
		return &usageError{cause: "give --task or --task-file, not both"}
	case len(stdin) > 1:
		return &usageError{cause: "standard input (-) can be read only once"}
	case f.transport != "" && !known:
		return notOneOf("transport", transports)
	}
	return nil
}

// stated is what the reviewer brings to the files, all of it cleared.
type stated struct {
	task    secretgate.Text
	facts   inventory.Facts
	answers review.Answers
	// steps come by --needs and --never.
	steps []review.StatedOperation
	// intake is the intake file, which may hold the inventory; ownerAnswers is the filled-in questionnaire.
	intake, ownerAnswers, mapping *source.File
}

// state reads the flags and their files. A flag outranks the intake file.
func (f *inputFlags) state(g *gatherer) stated {
	s := stated{
		task: g.text("--task", f.task),
		facts: inventory.Facts{
			Name: g.verbatim("--name", f.name), Version: g.verbatim("--server-version", f.version),
			Auth: g.text("--auth", f.auth), ServerKey: g.verbatim("--server", f.server),
		},
		intake: g.file(f.intake), ownerAnswers: g.read(source.ReadMessage, f.answers), mapping: g.file(f.mapping),
		steps: append(g.steps("--needs", f.needs), g.steps("--never", f.never)...),
	}
	s.facts.Transport, _ = inventory.ParseTransport(f.transport)
	if file := g.file(f.taskFile); file != nil {
		s.task = g.text(file.Name(), strings.ReplaceAll(file.String(), "\r\n", "\n"))
		if s.task.IsZero() {
			g.fail(&secretgate.InputError{File: file.Name(), Cause: "the task file is empty", Hint: "write in it what the agent needs the server for"})
		}
	}
	if s.intake != nil {
		intake, err := inventory.ReadIntake(s.intake.Document)
		g.fail(err)
		s.fallBackOn(intake.Task, intake.Facts)
	}
	if file := g.file(f.scannerResults); file != nil {
		text, err := secretgate.ClearVerbatim(file.Name(), file.String())
		g.fail(err)
		s.answers.Scanner = &review.ScannerResults{File: file.Name(), SHA256: file.SHA256(), Text: text}
	}
	if file := g.file(f.policy); file != nil {
		text, err := secretgate.ClearVerbatim(file.Name(), file.String())
		g.fail(err)
		s.answers.Policy, err = review.ReadPolicy(file.Name(), file.SHA256(), text)
		g.fail(err)
	}
	return s
}

// over fills in from a saved review, which may be nil, whatever was not stated.
func (s stated) over(saved *review.Review) stated {
	if saved != nil {
		s.fallBackOn(saved.Task, saved.Facts)
		scanner := cmp.Or(s.answers.Scanner, saved.Answers.Scanner)
		policy := cmp.Or(s.answers.Policy, saved.Answers.Policy)
		s.answers = saved.Answers
		s.answers.Scanner, s.answers.Policy = scanner, policy
	}
	return s
}

func (s *stated) fallBackOn(task secretgate.Text, facts inventory.Facts) {
	s.task = cmp.Or(s.task, task)
	s.facts = inventory.Facts{
		Name: cmp.Or(s.facts.Name, facts.Name), Version: cmp.Or(s.facts.Version, facts.Version),
		Transport: cmp.Or(s.facts.Transport, facts.Transport), Auth: cmp.Or(s.facts.Auth, facts.Auth),
		ServerKey: cmp.Or(s.facts.ServerKey, facts.ServerKey),
	}
}

// gatherer reads several inputs and keeps the error that matters most.
type gatherer struct {
	stdin io.Reader
	err   error
}

// fail keeps the first error, except that a secret outranks any other fault: it must be rotated either way.
func (g *gatherer) fail(err error) {
	_, secret := errors.AsType[*secretgate.BlockedError](err)
	_, heldSecret := errors.AsType[*secretgate.BlockedError](g.err)
	if g.err == nil || secret && !heldSecret {
		g.err = err
	}
}

func (g *gatherer) text(origin, typed string) secretgate.Text {
	text, err := secretgate.ClearText(origin, strings.TrimSpace(typed))
	g.fail(err)
	return text
}

// verbatim is for a name or a version, which may look random.
func (g *gatherer) verbatim(origin, typed string) secretgate.Text {
	text, err := secretgate.ClearVerbatim(origin, strings.TrimSpace(typed))
	g.fail(err)
	return text
}

func (g *gatherer) steps(flag string, texts []string) []review.StatedOperation {
	return lists.Map(texts, func(text string) review.StatedOperation {
		if strings.TrimSpace(text) == "" {
			g.fail(&usageError{cause: flag + " is empty", hint: `give a verb and its object, such as "label issues"`})
		}
		return review.StatedOperation{Text: g.text(flag, text), Forbidden: flag == "--never"}
	})
}

func (g *gatherer) file(path string) *source.File { return g.read(source.ReadFile, path) }

func (g *gatherer) read(open func(string, io.Reader) (source.File, error), path string) *source.File {
	if path == "" {
		return nil
	}
	file, err := open(path, g.stdin)
	if err != nil {
		g.fail(err)
		return nil
	}
	return &file
}

func readRecord(path string, stdin io.Reader) (*review.Review, error) {
	file, err := source.ReadRecord(path, stdin)
	if err != nil {
		return nil, err
	}
	return record.Decode(file.Document)
}
