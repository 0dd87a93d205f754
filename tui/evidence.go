package tui

import (
	"fmt"
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

const (
	// numberWidth is the margin for the cursor and the line number.
	numberWidth = 9
	// bracketsWidth is room for the brackets that mark matches where there are no styles.
	bracketsWidth = 4
)

// evidenceScreen shows the supplied files.
type evidenceScreen struct {
	*app
	list list
	// at is an offset, so that the cursor keeps its place when the rows are wrapped anew.
	at    position
	query string
	// picked are the lines to cite in a finding.
	picked []inventory.Citation
	// from is the screen that sent the reviewer here, if one did.
	from screen
}

// position is an offset in one of the documents.
type position struct{ file, offset int }

func (s *evidenceScreen) reset() { *s = evidenceScreen{app: s.app} }

func (s *evidenceScreen) tab() (string, int) { return "Evidence", 0 }

func (s *evidenceScreen) documents() []*document {
	return lists.Map(s.session.documents, (*document).spellOut)
}

func (s *evidenceScreen) document() *document {
	d, width := s.session.documents[s.at.file].spellOut(), s.size.Inner().Width-numberWidth
	if !s.theme.Styled {
		width -= bracketsWidth
	}
	d.layOut(width)
	return d
}

func (s *evidenceScreen) actions() []action {
	d, files := s.document(), len(s.session.documents)
	turn := func(by int) func() { return func() { s.at = position{file: (s.at.file + by + files) % files} } }
	const noQuery = "Search with `/` first."
	return append([]action{
		on("/", "search every file", s.startSearch).hinted("search"),
		on("n", "next match", func() { s.jump("match", matchesOf, 1) }).hinted("next").unless(s.query == "", noQuery),
		on("N", "previous match", func() { s.jump("match", matchesOf, -1) }).unless(s.query == "", noQuery),
		on("v", "pick this line for a finding", s.pickLine).hinted("pick line"),
		on("l right", "next file", turn(1)).hinted("next file"),
		on("h left", "previous file", turn(-1)),
		on("space", "go to the next HTML comment or hidden character", func() { s.jump("hidden text", hiddenOf, 1) }).hinted("next hidden text"),
		on("enter", "choose a file", s.chooseFile).hinted("files"),
		on("esc", "clear the search, else go back to the row that led here", s.backOut).hinted("back"),
	}, movement(s.list.height, func(by int) {
		s.at.offset = d.rows[clamp(d.rowAt(s.at.offset)+by, 0, len(d.rows)-1)].Start
	})...)
}

func matchesOf(d *document) []draw.Range { return d.matches }

func hiddenOf(d *document) []draw.Range { return d.hidden }

// reveal goes to the first of the citations that is in a file.
func (s *evidenceScreen) reveal(evidence []inventory.Citation) {
	for _, c := range evidence {
		if file := s.session.documentOf(c); file >= 0 {
			s.from, s.current = s.current, s
			s.at = position{file, s.session.documents[file].spellOut().locate(c.Line, c.Quote)}
			s.centre()
			s.say("At " + inventory.Literal(place(c.File, c.Line)) + ". `esc` goes back.")
			return
		}
	}
	s.warn("This cites no supplied file.")
}

func (s *evidenceScreen) centre() { s.list.top = s.document().rowAt(s.at.offset) - s.size.Height/4 }

func (s *evidenceScreen) backOut() {
	switch {
	case s.query != "":
		s.find("")
	case s.from != nil:
		s.current, s.from = s.from, nil
	}
}

func (s *evidenceScreen) chooseFile() {
	s.choose("Files", lists.Map(s.documents(), func(d *document) option {
		return option{label: d.name, detail: s.summary(d)}
	}), s.at.file, func(i int) { s.at = position{file: i} })
}

func (s *evidenceScreen) startSearch() {
	origin := s.at
	s.search("Search", "", func(query string) {
		s.at = origin
		if s.find(query); query != "" {
			s.at.offset-- // a match under the cursor counts
			s.jump("match", matchesOf, 1)
		}
	})
}

func (s *evidenceScreen) find(query string) {
	s.query = query
	for _, d := range s.documents() {
		d.matches = draw.Find(d.text, draw.Clean(query))
	}
}

// jump goes to the next or previous of the ranges in any file, and round at the ends.
func (s *evidenceScreen) jump(what string, ranges func(*document) []draw.Range, by int) {
	var places []position
	for file, d := range s.documents() {
		for _, r := range ranges(d) {
			places = append(places, position{file, r.Start})
		}
	}
	if len(places) == 0 {
		s.warn("There is no " + what + " in any file.")
		return
	}
	i, exact := slices.BinarySearchFunc(places, s.at, func(a, b position) int {
		return slices.Compare([]int{a.file, a.offset}, []int{b.file, b.offset})
	})
	if exact || by < 0 {
		i += by
	}
	i = (i + len(places)) % len(places)
	s.at = places[i]
	s.centre()
	s.say(sentence(fmt.Sprintf("%s %d of %d", what, i+1, len(places))))
}

func (s *evidenceScreen) summary(d *document) draw.Line {
	line := draw.Faint.Of("not read as evidence")
	if d.isCode {
		line = draw.Faint.Of("source")
	}
	for _, input := range s.session.review.Inputs {
		if input.File == d.name {
			line = draw.Faint.Of(input.ReadAs)
		}
	}
	if len(d.hidden) > 0 {
		line = line.Add(draw.Alert, fmt.Sprintf("  %d hidden", len(d.hidden)))
	}
	if s.query != "" {
		line = line.Add(draw.Attention, "  "+count(len(d.matches), "match", "matches"))
	}
	return line
}

func (s *evidenceScreen) view(size draw.Size) []draw.Line {
	d := s.document()
	s.list.at = d.rowAt(s.at.offset)
	return boxed(size, true, func(p *page) {
		p.Title = draw.Join(draw.Strong.Of(d.name+"  "), s.summary(d))
		p.Note = draw.Faint.Of(fmt.Sprintf("line %d of %d  file %d of %d",
			d.rows[s.list.at].line, d.rows[len(d.rows)-1].line, s.at.file+1, len(s.session.documents)))
		s.list.rows(p, len(d.rows), func(i int) draw.Line { return s.row(d, i) })
	})
}

func (s *evidenceScreen) row(d *document, i int) draw.Line {
	row := d.rows[i]
	number := fmt.Sprintf("%*d │", numberWidth-4, row.line)
	if i > 0 && d.rows[i-1].line == row.line {
		number = fmt.Sprintf("%*s │", numberWidth-4, "")
	}
	margin := draw.Faint.Of(number)
	if s.isPicked(d.name, row.line) {
		margin = draw.Accent.Of("+" + number[1:])
	}
	text := draw.Plain.Of(d.text[row.Start:row.End])
	for _, r := range overlapping(d.hidden, row.Range) {
		text = text.Restyle(r, draw.Alert)
	}
	return draw.Join(margin, s.theme.Mark(text, overlapping(d.matches, row.Range)))
}
