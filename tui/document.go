package tui

import (
	"regexp"
	"sort"
	"strings"
	"sync"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/secretgate/source"
	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

// document is a supplied file.
type document struct {
	name string
	// lines are as supplied.
	lines  []string
	isCode bool
	// text has nothing hidden. It and hidden are set by spellOut.
	text string
	// hidden is what a rendered page or a terminal would not show: HTML comments and invisible characters.
	hidden []draw.Range
	// matches are those of the current search.
	matches []draw.Range

	width int
	rows  []documentRow
}

type documentRow struct {
	draw.Range
	line int
}

func documentsOf(bundle source.Bundle, r *review.Review) (all []*document) {
	add := func(name, text string) { all = append(all, &document{name: name, lines: strings.Split(text, "\n")}) }
	for _, file := range bundle.Files {
		add(file.Name(), file.String())
	}
	for _, code := range bundle.Code {
		if code.Kind.HasText() {
			add(code.Name, code.Text.String())
			all[len(all)-1].isCode = true
		}
	}
	if r.Scanner != nil {
		add(r.Scanner.File, r.Scanner.Text.String())
	}
	if r.Policy != nil {
		add(r.Policy.File, r.Policy.Text.String())
	}
	if all == nil {
		add("No file was read", "")
	}
	return all
}

var hiddenText = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)<!--.*?(-->|$)|\\u\{.*?(\}|$)`) })

// spellOut prepares the text for the screen, unless that is done.
func (d *document) spellOut() *document {
	if d.text == "" {
		d.text = strings.TrimSuffix(draw.Clean(strings.Join(d.lines, "\n")), "\n")
		d.hidden = lists.Map(hiddenText().FindAllStringIndex(d.text, -1), func(at []int) draw.Range { return draw.Range{Start: at[0], End: at[1]} })
	}
	return d
}

// layOut divides the text into rows of this width, unless it already is.
func (d *document) layOut(width int) {
	if d.width == width {
		return
	}
	d.width, d.rows = width, nil
	offset := 0
	for i, line := range strings.Split(d.text, "\n") {
		for _, row := range draw.Rows(line, width) {
			d.rows = append(d.rows, documentRow{row.Shifted(offset), i + 1})
		}
		offset += len(line) + 1
	}
}

// rowAt is the row that holds an offset.
func (d *document) rowAt(offset int) int {
	return max(sort.Search(len(d.rows), func(i int) bool { return d.rows[i].Start > offset })-1, 0)
}

// locate is the offset of a quote, or of the start of its line if the file spells it otherwise.
func (d *document) locate(line int, quote string) int {
	rest := d.text
	for range line - 1 {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	text, _, _ := strings.Cut(rest, "\n")
	return len(d.text) - len(rest) + max(strings.Index(text, draw.Clean(quote)), 0)
}

// overlapping returns the sorted ranges that touch a row, as offsets into that row.
func overlapping(ranges []draw.Range, row draw.Range) []draw.Range {
	from := sort.Search(len(ranges), func(i int) bool { return ranges[i].End > row.Start })
	to := sort.Search(len(ranges), func(i int) bool { return ranges[i].Start >= row.End })
	return lists.Map(ranges[from:max(from, to)], func(r draw.Range) draw.Range { return r.Shifted(-row.Start) })
}
