package tui

import (
	"fmt"
	"strings"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

// Widths of the table's columns, each with the gap after it.
const (
	gutterWidth  = 4
	matchWidth   = 10
	effectsWidth = 14
	// leastReasonWidth is the least room in which a reason is worth showing.
	leastReasonWidth = 12
)

func (s *capabilitiesScreen) view(size draw.Size) []draw.Line {
	return s.draw(size, len(s.session.review.Capabilities)+1, s.table, s.details)
}

func (s *capabilitiesScreen) title() draw.Line {
	title := draw.Strong.Of("Capabilities")
	if s.only.holds != nil {
		title = title.Add(draw.Attention, "  "+s.only.name)
	}
	if s.query != "" {
		title = title.Add(draw.Attention, "  /"+s.query)
	}
	if len(s.marked) > 0 {
		title = title.Add(draw.Accent, fmt.Sprintf("  %d marked", len(s.marked)))
	}
	return title
}

func (s *capabilitiesScreen) note() draw.Line {
	position := fmt.Sprintf("%d of %d", min(s.at+1, len(s.shown)), len(s.shown))
	if left := s.counted(s.needsPerson); left > 0 {
		return draw.Attention.Of("! "+count(left, "needs", "need")+" you").Add(draw.Faint, "  "+position)
	}
	return draw.Faint.Of("none needs you  " + position)
}

// tableLine is a row of the table, or the heading of the group that starts with that row.
type tableLine struct {
	at      int
	heading bool
}

func (s *capabilitiesScreen) table(p *page) {
	p.Title, p.Note = s.title(), s.note()
	switch {
	case len(s.session.review.Capabilities) == 0:
		p.add(draw.Attention.Sentence("No capability is listed. Add a tool list on Intake (`1`)."))
	case len(s.shown) == 0:
		p.add(draw.Faint.Sentence("No row matches. `esc` shows them all."))
	default:
		s.tableRows(p)
	}
}

func (s *capabilitiesScreen) tableRows(p *page) {
	var layout []tableLine
	cursor, members := 0, map[string]int{}
	for at, row := range s.shown {
		if members[row.group]++; s.grouped && members[row.group] == 1 {
			layout = append(layout, tableLine{at, true})
		}
		if at == s.at {
			cursor = len(layout)
		}
		layout = append(layout, tableLine{at: at})
	}

	columns := s.columns(p.Width - gutterWidth)
	p.put(draw.Join(draw.Line(nil).Fit(gutterWidth),
		columns.set(draw.Faint.Of("Capability"), draw.Faint.Of("Matches"), draw.Faint.Of("Effect"), draw.Faint.Of("Why"))))
	end := s.follow(cursor, len(layout), p.Height-1)
	for _, line := range layout[s.top:end] {
		if group := s.shown[line.at].group; line.heading {
			p.put(draw.Strong.Of(group).Add(draw.Faint, fmt.Sprintf(" (%d)", members[group])))
		} else {
			p.put(pointAt(s.tableRow(line.at, columns), line.at == s.at, p.Width))
		}
	}
}

// columns are the widths of the name, the effects and the reason, which may have none.
type columns struct{ name, effects, reason int }

func (s *capabilitiesScreen) columns(width int) columns {
	longest, mostEffects := len("Capability"), []review.Effect(nil)
	for at := range s.shown {
		c := s.row(at)
		longest = max(longest, len(c.Name)+len(kindSuffix(c.Kind)))
		if len(c.Effects) > len(mostEffects) {
			mostEffects = c.Effects
		}
	}
	room := width - matchWidth - effectsWidth
	name := min(longest+2, max(room*3/5, 28))
	if room-name < leastReasonWidth {
		name = min(longest+2, room)
		return columns{name: name, effects: width - matchWidth - name}
	}
	wider := clamp(len(effectsText(mostEffects))+2-effectsWidth, 1, (room-name)/3)
	return columns{name, effectsWidth + wider, room - name - wider}
}

func (w columns) set(name, match, effects, reason draw.Line) draw.Line {
	if w.reason > 0 {
		effects = effects.Fit(w.effects - 1)
	}
	return draw.Join(name.Fit(w.name-1).Fit(w.name), match.Fit(matchWidth), effects.Fit(w.effects), reason.Fit(w.reason))
}

func kindSuffix(kind inventory.Kind) string {
	if kind == inventory.Tool {
		return ""
	}
	return " " + strings.TrimPrefix(string(kind), "resource_")
}

func (s *capabilitiesScreen) tableRow(at int, columns columns) draw.Line {
	c := s.row(at)
	flag, reason := draw.Plain.Of("  "), draw.Faint.Sentence(c.Reason)
	switch {
	case s.marked[s.shown[at].index]:
		flag = draw.Accent.Of("+ ")
	case s.needsPerson(c):
		flag = draw.Attention.Of("! ")
	}
	if c.Forbidden {
		reason = draw.Alert.Sentence(c.Reason)
	}
	if s.session.changed[c.ID()] {
		reason = draw.Join(draw.Attention.Of("changed "), reason)
	}
	match := starred(matchLine(c), c.Derived.Match != "")
	if c.Forbidden && match.String() == string(review.No) && columns.reason == 0 {
		match = draw.Alert.Of("forbidden") // colour alone must not carry it
	}
	name := draw.KeepEnds(c.Name, columns.name-1-len(kindSuffix(c.Kind)))
	return draw.Join(flag, columns.set(draw.Plain.Of(name).Add(draw.Faint, kindSuffix(c.Kind)),
		match, starred(draw.Plain.Of(effectsText(c.Effects)), c.Derived.Effects != nil), reason))
}

// starred marks a value that the reviewer set.
func starred(value draw.Line, set bool) draw.Line {
	if set {
		return value.Add(draw.Accent, "*")
	}
	return value
}

func matchLine(c *review.Capability) draw.Line {
	switch {
	case c.Match == review.Yes:
		return draw.Matching.Of(string(c.Match))
	case c.Match == review.Unknown:
		return draw.Attention.Of(string(c.Match))
	case c.Forbidden:
		return draw.Alert.Of(string(c.Match))
	}
	return draw.Faint.Of(string(c.Match))
}
