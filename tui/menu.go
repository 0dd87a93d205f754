package tui

import (
	"fmt"
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

// option is one row of a menu.
type option struct {
	label  string
	detail draw.Line
	ticked bool
}

func options(labels []string) []option {
	return lists.Map(labels, func(label string) option { return option{label: label} })
}

// choose offers the options with the cursor at start, or on none if that is -1.
func (a *app) choose(title string, options []option, start int, chosen func(int)) {
	a.menu(title, options, start, false, chosen)
}

// tick offers a checklist, and hands on the labels that end up ticked.
func (a *app) tick(title string, options []option, done func(labels []string)) {
	a.menu(title, options, 0, true, func(int) { done(ticked(options)) })
}

func ticked(options []option) []string {
	return lists.Map(lists.Where(options, func(o option) bool { return o.ticked }), func(o option) string { return o.label })
}

func checkbox(ticked bool) draw.Line {
	if ticked {
		return draw.Matching.Of("[x] ")
	}
	return draw.Faint.Of("[ ] ")
}

// menu lists the options, and hands on the place of the cursor.
func (a *app) menu(title string, options []option, start int, isChecklist bool, accept func(int)) {
	cursor := list{at: start}
	column := slices.Max(lists.Map(options, func(o option) int { return draw.Plain.Of(o.label).Width() }))
	var toggle []action
	if isChecklist {
		toggle = append(toggle, on("space x", "tick or clear", func() { options[cursor.at].ticked = !options[cursor.at].ticked }).hinted("tick or clear"))
	}
	a.push(dialog{title: title, actions: func() []action {
		return slices.Concat(toggle, []action{
			on("enter", "accept", a.closing(func() { accept(cursor.at) })).hinted("accept").unless(cursor.at < 0, "Nothing is chosen yet. Move to an option first."),
			on("esc q", "cancel", a.pop).hinted("cancel"),
		}, movement(cursor.height, func(by int) { cursor.at = clamp(cursor.at+by, 0, len(options)-1) }))
	}, write: func(p *page) {
		cursor.rows(p, len(options), func(i int) draw.Line { return options[i].line(min(column, p.Width*3/5), isChecklist) })
		p.Note = cursor.position()
		if isChecklist {
			p.Note = draw.Faint.Of(fmt.Sprintf("%d of %d ticked", len(ticked(options)), len(options)))
		}
	}})
}

func (o option) line(column int, withCheckbox bool) draw.Line {
	line := draw.Plain.Of(o.label)
	if o.detail != nil {
		line = draw.Join(draw.Plain.Of(draw.KeepEnds(o.label, column)).Fit(column+2), o.detail)
	}
	if withCheckbox {
		return draw.Join(checkbox(o.ticked), line)
	}
	return line
}
