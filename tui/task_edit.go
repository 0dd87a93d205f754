package tui

import (
	"errors"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/secretgate"
)

type stepList = []review.StatedOperation

func (s *taskScreen) actions() []action {
	ops := s.session.review.Operations
	op := current(&s.list, ops)
	at := s.at
	onStep := func(keys, help string, run func()) action {
		return on(keys, help, run).unless(len(ops) == 0, "There is no step yet: `t` edits the task, `a` adds one.")
	}
	return append([]action{
		onStep("enter", "confirm this step with the ticked tools, and go on", func() { s.confirm(op) }).hinted("confirm"),
		onStep("space", "tick or clear the tool under the cursor, which confirms the step", func() { s.toggle(op) }).hinted("tick"),
		onStep("J l right", "next tool", func() { s.tool++ }).hinted("next tool"),
		onStep("K h left", "previous tool", func() { s.tool-- }),
		onStep("/", "find any other tool", func() {
			s.search("Find a tool", s.query, func(query string) { s.query, s.tool = query, 0 })
		}).hinted("find"),
		on("esc", "show the likeliest tools again", func() { s.goTo(at) }),
		onStep("e", "reword this step", func() { s.word("Reword the step", at, at+1, op.Forbidden, op.Text) }).hinted("reword"),
		onStep("p", "split this step in two", func() { s.word("Split the step", at, at+1, op.Forbidden, halves(op.Text)...) }).hinted("split"),
		on("a", "add a step", func() { s.word("Add a step", len(ops), len(ops), false, "") }).hinted("add"),
		on("f", "add a ban", func() { s.word("Add a ban", len(ops), len(ops), true, "") }).hinted("forbid"),
		onStep("d", "drop this step", func() {
			s.edit("Dropped", op, func(list stepList) stepList { return slices.Delete(list, at, at+1) })
		}).hinted("drop"),
		onStep("x", "turn this step into a ban, or back", func() {
			s.edit("Switched", op, func(list stepList) stepList {
				list[at] = review.StatedOperation{Text: list[at].Text, Forbidden: !op.Forbidden}
				return list
			})
		}).hinted("ban"),
		on("t", "edit the task", s.editTask).hinted("edit task"),
		onStep("w", "show its rows in the table", func() {
			s.capabilities.showNamed(op.Text, slices.Concat(op.Capabilities, op.Candidates))
		}).hinted("rows"),
		on("r", "go back to mcpvet's reading of the task", func() {
			answers := s.session.answers
			answers.Operations = nil
			s.answer("Read the steps from the task again", answers)
		}).hinted("reset").unless(s.session.answers.Operations == nil, "This is mcpvet's reading of the task."),
	}, movement(s.height, func(by int) { s.goTo(clamp(at+by, 0, len(ops)-1)) })...)
}

func (s *taskScreen) goTo(step int) { s.at, s.tool, s.query = step, 0, "" }

func (a *app) editTask() {
	a.askLine("Task", "What does the agent need this server for?", a.session.task.String(), a.setTask).
		intro = "A sentence or two, with anything that it must not do: “Read new tickets and tag them. Never contact customers.”"
}

// edit changes the list of steps. did is a verb for what was done to op.
func (s *taskScreen) edit(did string, op review.Operation, change func(stepList) stepList) {
	list, err := s.session.review.StatedOperations()
	if err != nil {
		s.showProblem(err)
		return
	}
	s.answer(did+" "+inventory.Literal(op.Text), s.session.review.WithOperations(change(list)))
}

func (s *taskScreen) chooseTools(op review.Operation, names []string) {
	s.edit("Confirmed", op, func(list stepList) stepList {
		list[s.at].Chosen, list[s.at].Supplied = s.session.review.Choose(names), false
		return list
	})
}

// confirm goes on to the next step that waits and, after the last, to the table.
func (s *taskScreen) confirm(op review.Operation) {
	if !op.Confirmed {
		s.chooseTools(op, op.Capabilities)
	}
	ops := s.session.review.Operations
	if next := slices.IndexFunc(slices.Concat(ops[s.at:], ops[:s.at]), awaitsReviewer); next >= 0 {
		s.goTo((s.at + next) % len(ops))
		return
	}
	s.show(s.capabilities)
	s.say("Every step is confirmed. The suggestion is " + string(s.session.review.Suggestion.Decision) + ".")
}

func (s *taskScreen) toggle(op review.Operation) {
	tools := s.offered(op)
	if len(tools) == 0 {
		s.warn("No tool is listed. `/` finds one.")
		return
	}
	name := tools[clamp(s.tool, 0, len(tools)-1)].Name
	names := lists.Without(op.Capabilities, []string{name})
	ticked := len(names) == len(op.Capabilities)
	if ticked {
		names = append(names, name)
	}
	s.chooseTools(op, names)
	switch now := s.session.review.Operations[s.at]; {
	case slices.Contains(now.Capabilities, name) == ticked:
	case op.Forbidden:
		s.warn("The ban's own words rule out " + inventory.Literal(name) + ". Reword or drop the ban to free it.")
	default:
		s.warn("Your answer on the row of " + inventory.Literal(name) + " comes first. Change it under Capabilities (`3`).")
	}
}

// halves proposes where to split a step.
func halves(text string) []string {
	for _, joint := range []string{", and ", " and ", ", ", " or ", " / "} {
		if first, second, found := strings.Cut(text, joint); found {
			return []string{first, second}
		}
	}
	return []string{text, ""}
}

// word asks for the texts that take the place of the steps from one index up to another.
func (s *taskScreen) word(title string, from, to int, forbidden bool, texts ...string) {
	fields := lists.Map(texts, func(text string) *field { return newField("A verb and its object, such as “label issues”", text) })
	s.ask(title, fields, func(values []secretgate.Text) error {
		if slices.ContainsFunc(values, secretgate.Text.IsZero) {
			return errors.New("type the step, or press esc")
		}
		worded := lists.Map(values, func(text secretgate.Text) review.StatedOperation {
			return review.StatedOperation{Text: text, Forbidden: forbidden}
		})
		s.goTo(from)
		s.edit("Set", review.Operation{Text: values[0].String()}, func(list stepList) stepList { return slices.Replace(list, from, to, worded...) })
		return nil
	})
}
