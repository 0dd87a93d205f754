// Package doc is the document that every output format is written from. It holds
// text and structure but no markup, so each writer escapes all that it is given.
package doc

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
)

// Document is a report, ready to be written.
type Document struct {
	Title Line
	// Head is what an approver reads first.
	Head []Block
	Body []Block
}

// Blocks returns the whole document in order, the title as its first heading.
func (d *Document) Blocks() []Block {
	return slices.Concat([]Block{Heading{Level: 1, Text: d.Title}}, d.Head, d.Body)
}

// Block is a [Heading], a [Line] as a paragraph, a [List], [Table], [Verbatim], [Drawing] or [Panel].
type Block interface{ empty() bool }

// Append adds the blocks that have something to show.
func Append(blocks []Block, added ...Block) []Block {
	return append(blocks, lists.Where(added, func(b Block) bool { return !b.empty() })...)
}

// Heading opens a section (level 2) or a part of one (level 3).
type Heading struct {
	Level int
	Text  Line
}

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
type Verbatim string

// NewVerbatim shows hidden characters and drops the final line break.
func NewVerbatim(text string) Verbatim { return Verbatim(strings.TrimSuffix(Visible(text), "\n")) }

// Panel sets the reviewer's decision apart from the text around it.
type Panel struct {
	Lines []Line
	// Blanks label the fields that are left to fill in on paper.
	Blanks []string
}

func (l Line) empty() bool    { return len(l) == 0 }
func (l List) empty() bool    { return len(l.Items) == 0 }
func (t Table) empty() bool   { return len(t.Rows) == 0 }
func (d Drawing) empty() bool { return d.Link+d.Server+d.Returns == "" && len(d.Edges) == 0 }
func (Heading) empty() bool   { return false }
func (Verbatim) empty() bool  { return false }
func (Panel) empty() bool     { return false }
