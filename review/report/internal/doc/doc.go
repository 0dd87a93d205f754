// Package doc is the document that every output format is written from. It holds
// text and structure but no markup, so each writer escapes all that it is given.
package doc

import "strings"

// Document is a report, ready to be written.
type Document struct {
	Title Line
	// Head is what an approver reads first.
	Head []Block
	Body []Block
}

// Blocks returns the whole document in order, the title as its first heading.
func (d *Document) Blocks() []Block {
	return append(append([]Block{Heading{Level: 1, Text: d.Title}}, d.Head...), d.Body...)
}

// Block is a [Heading], [Paragraph], [List], [Table], [Verbatim], [Drawing] or [Panel].
type Block interface{ block() }

// Heading opens a section (level 2) or a part of one (level 3).
type Heading struct {
	Level int
	Text  Line
}

// Paragraph is running text.
type Paragraph struct{ Text Line }

// List is a bulleted or numbered list.
type List struct {
	Numbered bool
	Items    []Item
}

// Item is an entry of a list and the points beneath it.
type Item struct {
	Text   Line
	Points []Line
}

// Verbatim is text that keeps its lines and spacing. Make one with [NewVerbatim].
type Verbatim struct{ Text string }

// NewVerbatim shows hidden characters and drops the final line break.
func NewVerbatim(text string) Verbatim {
	return Verbatim{Text: strings.TrimSuffix(Visible(text), "\n")}
}

// Panel sets the reviewer's decision apart from the text around it.
type Panel struct {
	Lines []Line
	// Blanks label the fields that are left to fill in on paper.
	Blanks []string
}

func (Heading) block()   {}
func (Paragraph) block() {}
func (List) block()      {}
func (Table) block()     {}
func (Verbatim) block()  {}
func (Drawing) block()   {}
func (Panel) block()     {}
