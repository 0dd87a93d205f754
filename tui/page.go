package tui

import (
	"fmt"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

// labelWidth is the column of labels in a pane.
const labelWidth = 8

// page gathers what a box shows: its title and note, and text wrapped to the room inside.
type page struct {
	draw.Box
	draw.Size
	lines []draw.Line
	// awaited is a heading that is written once something follows it.
	awaited string
}

// boxed frames what write puts on a page, filling exactly size.
func boxed(size draw.Size, focused bool, write func(*page)) []draw.Line {
	p := page{Box: draw.Box{Focused: focused}, Size: size.Inner()}
	write(&p)
	return p.Around(p.lines, size)
}

func (p *page) put(lines ...draw.Line) {
	if heading := p.awaited; heading != "" {
		p.awaited = ""
		p.gap()
		p.add(draw.Strong.Of(heading))
	}
	p.lines = append(p.lines, lines...)
}

func (p *page) add(line draw.Line) { p.put(line.Wrap(p.Width)...) }

func (p *page) hang(label, body draw.Line) { p.put(draw.Hang(label, body, p.Width)...) }

// text adds supplied or typed text, keeping its lines.
func (p *page) text(style draw.Style, text string) {
	if text != "" {
		p.put(style.Paragraphs(text, p.Width)...)
	}
}

// gap leaves a line empty, unless nothing precedes it.
func (p *page) gap() {
	if len(p.lines) > 0 {
		p.lines = append(p.lines, nil)
	}
}

func (p *page) heading(text string) { p.awaited = text }

// labelled adds a line beside its label, unless it is empty.
func (p *page) labelled(label string, body draw.Line) {
	if body.Width() > 0 {
		p.hang(draw.Faint.Of(label).Fit(labelWidth), body)
	}
}

func (p *page) bullet(line draw.Line) { p.hang(draw.Faint.Of("- "), line) }

// section adds a heading and its bullets, unless there are none.
func (p *page) section(heading string, sentences ...string) {
	p.heading(heading)
	for _, sentence := range sentences {
		p.bullet(draw.Plain.Sentence(sentence))
	}
}

func count(n int, one, many string) string { return fmt.Sprint(n, " ", text.Agree(n, one, many)) }

func countWhere[Item any](list []Item, counts func(Item) bool) int {
	return len(lists.Where(list, counts))
}

// gist is about the first most bytes of a description, on one line.
func gist(description string, most int) string {
	return strings.Join(strings.Fields(prefix(description, most)), " ")
}

// prefix is about the first most bytes of text, for a line that will be cut anyway.
func prefix(text string, most int) string {
	return strings.ToValidUTF8(text[:min(len(text), most)], "")
}
