package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

const (
	leastWidth, leastHeight = 50, 14
	// proseWidth caps a line of text on a wide terminal.
	proseWidth = 120
)

func (a *app) View() string {
	if !a.keepFrame {
		a.frame = a.drawFrame()
	}
	return a.frame
}

func (a *app) drawFrame() string {
	width := a.size.Width
	if width < leastWidth || a.size.Height < leastHeight {
		return a.theme.Paint(draw.Plain.Paragraphs(
			fmt.Sprintf("Too small: mcpvet needs %dx%d. Enlarge the window, or quit with ctrl+c.", leastWidth, leastHeight), width))
	}
	tabs, named := a.tabs()
	head := append([]draw.Line{tabs}, a.suggestionBar(named)...)
	room := draw.Size{Width: width, Height: a.size.Height - len(head) - 2}
	body, status := a.current.view(room), a.status()
	if d := a.dialog(); d.statusLine != nil {
		status = d.statusLine(width)
	} else if d.write != nil {
		body = draw.Over(body, d.view(room), width)
	}
	return a.theme.Paint(slices.Concat(head, body, []draw.Line{status, a.footer()}))
}

// tabs names the screens, or on a narrow terminal only the current one. named says that the server's name fits too.
func (a *app) tabs() (bar draw.Line, named bool) {
	for _, tier := range []tabTier{{20, " "}, {20, ""}, {6, ""}, {0, " "}} {
		if bar = a.tabBar(tier); bar.Width() <= a.size.Width {
			break
		}
	}
	title := draw.Strong.Of("mcpvet ")
	if a.session != nil {
		title = draw.Strong.Of(serverName(a.session.review) + " ")
	}
	if bar.Width()+2+title.Width() <= a.size.Width {
		return draw.Spread(bar, title, a.size.Width), true
	}
	return bar.Fit(a.size.Width), false
}

// tabTier is one way to draw the tabs: with so many letters of their names, and with what spacing.
type tabTier struct {
	letters int
	gap     string
}

func (a *app) tabBar(tier tabTier) draw.Line {
	var bar draw.Line
	for i, s := range a.screens {
		name, waiting := s.tab()
		number, count := strconv.Itoa(i+1), ""
		if waiting > 0 {
			count = fmt.Sprintf("(%d)", waiting)
		}
		if i == len(a.screens)-1 {
			tier.gap = ""
		}
		switch {
		case s == a.current:
			bar = bar.Add(draw.Cursor, "["+number+" "+name+count+"]")
		case tier.letters > 0:
			if len(name) > tier.letters {
				name = name[:4] + "."
			}
			bar = bar.Add(draw.Accent, " "+number).Add(draw.Plain, " "+name).Add(draw.Attention, count+tier.gap)
		default:
			bar = bar.Add(draw.Accent, " "+number).Add(draw.Attention, count+" ")
		}
	}
	return bar
}

// suggestionBar has a fixed height, so that an edit does not move the rows below it.
func (a *app) suggestionBar(named bool) []draw.Line {
	if a.session == nil {
		return []draw.Line{draw.Faint.Of(" Review an MCP server from its files. Nothing is run or contacted.").Fit(a.size.Width)}
	}
	r := a.session.review
	text := draw.Faint.Of("Suggestion: ").Add(draw.Strong, summarise(r.Suggestion.Decision, r.Suggestion.Subset, r)+".")
	if !named {
		text = draw.Join(draw.Strong.Of(draw.KeepEnds(serverName(r), a.size.Width/3)).Add(draw.Faint, ". "), text)
	}
	for _, reason := range r.Suggestion.Reasons {
		text = draw.Join(text, draw.Plain.Sentence(" "+reason))
	}
	height := min(max(a.size.Height/12, 1), 3)
	lines := draw.Hang(draw.Plain.Of(" "), text, a.size.Width-1)
	if len(lines) > height {
		more := draw.Accent.Of(" s").Add(draw.Faint, " more ")
		lines[height-1] = draw.Spread(draw.Join(lines[height-1], lines[height][1:]), more, a.size.Width)
	}
	return draw.Exactly(lines, height)
}

// summarise words a suggestion or a decision.
func summarise(choice review.Choice, subset []string, r *review.Review) string {
	if choice == review.Narrow {
		return fmt.Sprintf("narrow to %d of %d", len(subset), len(r.Capabilities))
	}
	return string(choice)
}

func (a *app) showSuggestion() {
	r := a.session.review
	a.read("Suggestion: "+summarise(r.Suggestion.Decision, r.Suggestion.Subset, r), func(p *page) {
		p.section("", r.Suggestion.Reasons...)
		if p.heading("Subset"); r.Suggestion.Decision == review.Hold {
			p.heading("To consider afterwards")
		}
		p.text(draw.Literal, strings.Join(r.Suggestion.Subset, ", "))
		p.section("To know before deciding", lists.Map(r.Highlights, noteText)...)
	})
}

func noteText(note inventory.Note) string { return note.Text }

func serverName(r *review.Review) string {
	return strings.TrimSpace(cmp.Or(r.Server.Name, "unnamed server") + " " + r.Server.Version)
}

// status is the last key's effect, and the state of the record. A failed save outlasts every message.
func (a *app) status() draw.Line {
	left, right := a.message, draw.Line(nil)
	if a.busy != "" {
		left = draw.Accent.Of(a.busy + "…")
	}
	switch saved := a.saver.last.Load(); {
	case saved.err != nil && left == nil:
		left = draw.Alert.Of("NOT SAVED: ").Add(draw.Plain, saved.err.Error())
		right = draw.Accent.Of(" ctrl+s").Add(draw.Plain, " retry ").Add(draw.Accent, "S").Add(draw.Plain, " save elsewhere ")
	case saved.err != nil:
		right = draw.Alert.Of(" NOT SAVED ")
	case a.saver.pending():
		right = draw.Faint.Of(" saving ")
	case saved.review != nil:
		right = draw.Faint.Of("  saved ")
	}
	return draw.Spread(draw.Join(draw.Plain.Of(" "), left), right, a.size.Width)
}

// footer shows as many of the present keys as fit.
func (a *app) footer() draw.Line {
	var hints, always draw.Line
	if len(a.dialogs) == 0 {
		always = draw.Accent.Of("?").Add(draw.Faint, " keys  ").Add(draw.Accent, "q").Add(draw.Faint, " quit ")
	}
	for _, act := range a.actions() {
		if act.hint == "" {
			continue
		}
		style := draw.Accent
		if act.refusal != "" {
			style = draw.Faint
		}
		longer := hints.Add(style, " "+act.keys[0]).Add(draw.Faint, " "+act.hint+" ")
		if longer.Width()+always.Width()+2 > a.size.Width {
			hints = hints.Add(draw.Faint, "…")
			break
		}
		hints = longer
	}
	return draw.Spread(hints, always, a.size.Width)
}
