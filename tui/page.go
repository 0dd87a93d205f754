package tui

import (
	"fmt"
	"strings"

	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

// labelWidth is the column of labels in a pane.
const labelWidth = 8

// page gathers wrapped text for a pane or a dialog.
type page struct {
	width int
	lines []draw.Line
}

func (p *page) add(line draw.Line) { p.lines = append(p.lines, line.Wrap(p.width)...) }

func (p *page) hang(label, body draw.Line) {
	p.lines = append(p.lines, draw.Hang(label, body, p.width)...)
}

// text adds supplied or typed text, keeping its lines.
func (p *page) text(style draw.Style, text string) {
	p.lines = append(p.lines, style.Paragraphs(text, p.width)...)
}

// gap leaves a line empty, unless nothing precedes it.
func (p *page) gap() {
	if len(p.lines) > 0 {
		p.lines = append(p.lines, nil)
	}
}

func (p *page) heading(text string) {
	p.gap()
	p.add(draw.Strong.Of(text))
}

// labelled adds a line beside its label, unless it is empty.
func (p *page) labelled(label string, body draw.Line) {
	if body.Width() > 0 {
		p.hang(draw.Faint.Of(label).Fit(labelWidth), body)
	}
}

func (p *page) bullets(sentences ...string) {
	for _, sentence := range sentences {
		p.hang(draw.Faint.Of("- "), draw.Plain.Sentence(sentence))
	}
}

// section adds a heading and its bullets, unless there are none.
func (p *page) section(heading string, sentences []string) {
	if len(sentences) > 0 {
		p.heading(heading)
		p.bullets(sentences...)
	}
}

func names(list []string) draw.Line { return draw.Literal.Of(strings.Join(list, ", ")) }

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// each maps a list.
func each[From, To any](list []From, to func(From) To) []To {
	mapped := make([]To, len(list))
	for i, item := range list {
		mapped[i] = to(item)
	}
	return mapped
}

// asText is for lists of names such as effects.
func asText[Name ~string](name Name) string { return string(name) }

func countWhere[Item any](list []Item, counts func(Item) bool) int {
	n := 0
	for _, item := range list {
		if counts(item) {
			n++
		}
	}
	return n
}

// prefix is about the first most bytes of text, for a line that will be cut anyway.
func prefix(text string, most int) string {
	return strings.ToValidUTF8(text[:min(len(text), most)], "")
}
