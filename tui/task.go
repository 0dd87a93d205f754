package tui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

// taskScreen shows the ticket with its steps and bans marked, and the likeliest tools for each.
type taskScreen struct {
	*app
	split
	ticket scroll
	// tool is the cursor among the step's tools, and query what was typed to find another.
	tool  int
	query string
}

func (s *taskScreen) tab() (string, int) {
	if s.session == nil {
		return "Task", 0
	}
	return "Task", countWhere(s.session.review.Operations, awaitsReviewer)
}

func awaitsReviewer(op review.Operation) bool { return !op.Forbidden && !op.Confirmed }

// offered lists the tools to choose from: the likeliest and the chosen, or those that the query finds.
func (s *taskScreen) offered(op review.Operation) []*review.Capability {
	rows, query := s.session.review.Capabilities, strings.Fields(strings.ToLower(s.query))
	likely := slices.Concat(op.Ranked, op.Capabilities, op.Candidates)
	var first, rest []*review.Capability
	for i := range rows {
		c := &rows[i]
		switch {
		case len(query) == 0 && slices.Contains(likely, c.Name), len(query) > 0 && containsAll(c.Name, query):
			first = append(first, c)
		case len(query) > 0 && containsAll(c.Name+" "+c.Description, query):
			rest = append(rest, c)
		}
	}
	if len(query) == 0 {
		slices.SortStableFunc(first, func(a, b *review.Capability) int { return slices.Index(likely, a.Name) - slices.Index(likely, b.Name) })
	}
	return append(first, rest...)
}

func (s *taskScreen) view(size draw.Size) []draw.Line {
	r := s.session.review
	op := current(&s.list, r.Operations)
	text, marked := s.markedTicket(min(size.Inner().Width, proseWidth))
	top := draw.Size{Width: size.Width, Height: clamp(len(text), 1, max(size.Height/4, 2)) + 2}
	end := s.ticket.follow(marked, len(text), top.Inner().Height)
	ticket := draw.Box{Title: draw.Strong.Of("Task"), Note: s.ticket.position()}.Around(text[s.ticket.top:end], top)

	size.Height -= top.Height
	return append(ticket, s.draw(size, min(len(r.Operations), max(size.Height/3, 3)), func(p *page) {
		p.Title = draw.Strong.Of("Steps")
		if basis := r.Basis(); basis != "" {
			p.Note = draw.Attention.Of(basis + "; enter confirms a step")
		}
		s.rows(p, len(r.Operations), func(i int) draw.Line { return stepLine(i, r.Operations[i], p.Width-2) })
	}, func(p *page) { s.describeTools(p, op) })...)
}

// markedTicket sets each step in brackets and each ban in braces, with its number. It also returns the line of the current one.
func (s *taskScreen) markedTicket(width int) (lines []draw.Line, current int) {
	r := s.session.review
	if r.Task.IsZero() {
		return []draw.Line{draw.Attention.Sentence("No task is stated. Press `t` to say what the agent needs.")}, 0
	}
	var line draw.Line
	write := func(style draw.Style, text string) {
		for i, part := range strings.Split(strings.ReplaceAll(text, "\r", ""), "\n") {
			if i > 0 {
				lines, line = append(lines, line.Wrap(width)...), nil
			}
			line = line.Add(style, part)
		}
	}
	order := make([]int, len(r.Operations))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return r.Operations[a].Start - r.Operations[b].Start })
	task, at := r.Task.String(), 0
	for _, i := range order {
		op, style, marks := r.Operations[i], draw.Matching, "[%d %s]"
		if op.Start < at || op.Start == op.End {
			continue
		}
		if op.Forbidden {
			style, marks = draw.Alert, "{%d %s}"
		}
		write(draw.Plain, task[at:op.Start])
		if i == s.at {
			style, current = draw.Accent, len(lines)+line.Width()/max(width, 1)
		}
		write(style, fmt.Sprintf(marks, i+1, task[op.Start:op.End]))
		at = op.End
	}
	write(draw.Plain, task[at:])
	return append(lines, line.Wrap(width)...), current
}

func stepLine(i int, op review.Operation, width int) draw.Line {
	kind, state := draw.Matching.Of("needs   "), draw.Faint.Of(" "+count(len(op.Capabilities), "tool", "tools"))
	switch {
	case op.Forbidden:
		kind = draw.Alert.Of("forbids ")
	case len(op.Capabilities) == 0 && !op.Confirmed:
		state = draw.Attention.Of(" no clear tool")
	}
	left := draw.Join(draw.Faint.Of(fmt.Sprintf("%d ", i+1)), kind).Add(draw.Plain, op.Text)
	switch {
	case op.ByReviewer:
		left = left.Add(draw.Faint, " (yours)")
	case op.Supplied:
		left = left.Add(draw.Faint, " (supplied)")
	}
	if op.Confirmed {
		state = state.Add(draw.Matching, ", confirmed")
	}
	return draw.Spread(left, state, width)
}

// describeTools gives each tool a checkbox and a line of its description; the one under the cursor gets three.
func (s *taskScreen) describeTools(p *page, op review.Operation) {
	p.Title = draw.Strong.Of("Tools for this step")
	if s.query != "" {
		p.Title = draw.Strong.Of("Tools with ").Add(draw.Literal, s.query)
	} else if op.Forbidden {
		p.Title = draw.Strong.Of("Tools that this rules out")
	}
	tools := s.offered(op)
	if len(s.session.review.Operations) == 0 {
		p.add(draw.Faint.Sentence("No step could be read. `a` adds one."))
		return
	}
	if len(tools) == 0 {
		p.add(draw.Faint.Sentence("No tool was found. `/` searches names and descriptions."))
		return
	}
	const indent, mostLines = 6, 3
	s.tool = clamp(s.tool, 0, len(tools)-1)
	for i := clamp(s.tool-(p.Height-1-mostLines)/2, 0, s.tool); i < len(tools) && len(p.lines) < p.Height; i++ {
		c := tools[i]
		row := checkbox(slices.Contains(op.Capabilities, c.Name)).Add(draw.Literal, c.Name).Add(draw.Faint, "  "+strings.Join(lists.Strings(c.Effects), ", "))
		if c.Forbidden && !op.Forbidden {
			row = row.Add(draw.Alert, "  forbidden")
		}
		p.put(pointAt(row, i == s.tool, p.Width))
		description := draw.Plain.Of(gist(c.Description, mostLines*p.Width))
		if i != s.tool {
			description = description.Fit(p.Width - indent)
		}
		p.put(lists.First(draw.Hang(draw.Line(nil).Fit(indent), description, p.Width), mostLines)...)
	}
	p.lines = lists.First(p.lines, p.Height)
}
