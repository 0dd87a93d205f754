package tui

import (
	"fmt"
	"math"

	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

const (
	// sideBySideWidth is the least width at which a list has its pane beside it.
	sideBySideWidth = 100
	widestPane      = 88
)

// movement binds the keys that move through anything long. page is its height on screen.
func movement(page int, move func(by int)) []action {
	by := func(rows int) func() { return func() { move(rows) } }
	half := max(page/2, 1)
	return []action{
		on("j down", "down", by(1)).hinted("down"),
		on("k up", "up", by(-1)).hinted("up"),
		on("ctrl+d pgdown", "half a page down", by(half)),
		on("ctrl+u pgup", "half a page up", by(-half)),
		on("g home", "to the top", by(-math.MaxInt32/2)),
		on("G end", "to the bottom", by(math.MaxInt32/2)),
	}
}

func clamp(value, least, most int) int { return max(min(value, most), least) }

// scroll is a window on lines of text.
type scroll struct{ top, height, total int }

func (s *scroll) move(by int) { s.top = clamp(s.top+by, 0, s.total-s.height) }

// fit sets the window's height and the length of the text, and returns the end of what shows.
func (s *scroll) fit(total, height int) (end int) {
	s.total, s.height = total, height
	s.top = clamp(s.top, 0, total-height)
	return min(s.top+height, total)
}

// follow is like fit, but first moves just enough to show a row with its neighbours.
func (s *scroll) follow(row, total, height int) (end int) {
	margin := min(2, (height-1)/3)
	s.top = clamp(s.top, row+margin-height+1, row-margin)
	return s.fit(total, height)
}

// window cuts the page down to the lines that show, and notes how far down they are.
func (s *scroll) window(p *page) {
	end := s.fit(len(p.lines), p.Height)
	p.lines, p.Note = p.lines[s.top:end], s.position()
}

// position says how far down the window is, unless everything shows.
func (s *scroll) position() draw.Line {
	if s.total <= s.height {
		return nil
	}
	return draw.Faint.Of(fmt.Sprintf("%d%%", 100*(s.top+s.height)/s.total))
}

// list is a cursor on rows.
type list struct {
	scroll
	at int
}

// current keeps the cursor on one of the rows and returns that, or the zero value if there is none.
func current[Row any](l *list, rows []Row) (row Row) {
	l.at = clamp(l.at, 0, len(rows)-1)
	if len(rows) > 0 {
		row = rows[l.at]
	}
	return row
}

// rows fills the rest of the page with those of count rows that show, leaving two cells for the cursor.
func (l *list) rows(p *page, count int, row func(i int) draw.Line) {
	end := l.follow(l.at, count, p.Height-len(p.lines))
	for i := l.top; i < end; i++ {
		p.put(pointAt(row(i), i == l.at, p.Width))
	}
}

func pointAt(row draw.Line, selected bool, width int) draw.Line {
	if selected {
		return draw.Join(draw.Accent.Of("> "), row).Fit(width).Selected()
	}
	return draw.Join(draw.Plain.Of("  "), row)
}

// split is a list with a pane on the row under the cursor.
type split struct {
	list
	pane scroll
	// zoomed gives the pane the whole screen.
	zoomed bool
}

// moveTo stays where it is for a row that was not found.
func (s *split) moveTo(row int) {
	if row >= 0 {
		s.at, s.pane.top = row, 0
	}
}

func (s *split) movement(count int) []action {
	actions := movement(s.height, func(by int) { s.moveTo(clamp(s.at+by, 0, count-1)) })
	if s.zoomed {
		actions = movement(s.pane.height, s.pane.move)
	}
	half := max(s.pane.height/2, 1)
	return append(actions,
		on("J", "scroll the pane down", func() { s.pane.move(half) }),
		on("K", "scroll the pane up", func() { s.pane.move(-half) }))
}

// seek moves to the next of count rows that is wanted, round the end, and reports whether there is one.
func (s *split) seek(count int, wanted func(row int) bool) bool {
	for step := range count {
		if at := (s.at + 1 + step) % count; wanted(at) {
			s.moveTo(at)
			return true
		}
	}
	return false
}

// browse draws rows beside a pane on the one under the cursor.
func browse[Row any](s *split, size draw.Size, title string, rows []Row, line func(Row) draw.Line, details func(*page, Row)) []draw.Line {
	here := current(&s.list, rows)
	return s.draw(size, len(rows), func(p *page) {
		p.Title, p.Note = draw.Strong.Of(title), draw.Faint.Of(fmt.Sprintf("%d of %d", s.at+1, len(rows)))
		s.rows(p, len(rows), func(i int) draw.Line { return line(rows[i]) })
	}, func(p *page) { details(p, here) })
}

// draw sets the pane beside the list or, when cramped, below it. The list would like rows rows.
func (s *split) draw(size draw.Size, rows int, list, details func(*page)) []draw.Line {
	pane := func(p *page) {
		p.Width = min(p.Width, proseWidth)
		details(p)
		s.pane.window(p)
		if p.Note != nil && !s.zoomed {
			p.Note = draw.Join(draw.Accent.Of("J K "), p.Note)
		}
	}
	first, second := size, size
	switch {
	case s.zoomed:
		return boxed(size, true, pane)
	case size.Width >= sideBySideWidth:
		first.Width = max(size.Width*11/20, size.Width-widestPane)
		second.Width -= first.Width
		return draw.Beside(boxed(first, true, list), boxed(second, false, pane))
	}
	first.Height = min(max(rows, 1)+2, (size.Height+1)/2)
	second.Height -= first.Height
	return append(boxed(first, true, list), boxed(second, false, pane)...)
}
