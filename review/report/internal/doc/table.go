package doc

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
)

// Table has a cell for each column in every row.
type Table struct {
	Columns []Column
	Rows    [][]Cell
}

// Column describes a column, and how its cells read where there is no room for a table.
type Column struct {
	Title string
	// Percent is its share of the width of a page.
	Percent int
	// Lead is the text before its cell in a record.
	Lead string
	// OwnLine starts a new line of the record.
	OwnLine bool
}

// Cell holds a line for each point that it makes.
type Cell []Line

// Line runs the cell's points together, for formats whose cells have one line.
func (c Cell) Line() (joined Line) {
	for _, point := range c {
		switch {
		case len(joined) == 0:
			joined = point
		case joined.Closed():
			joined = Spaced(joined, point)
		default:
			joined = Separated("; ", joined, point)
		}
	}
	return joined
}

// Titles returns the title of each column.
func (t Table) Titles() []string {
	return lists.Map(t.Columns, func(c Column) string { return c.Title })
}

// Header returns the titles as a row.
func (t Table) Header() []Cell {
	return lists.Map(t.Columns, func(c Column) Cell { return Cell{Label(c.Title)} })
}

// Piped returns the rows with a bar before and after each cell, as Markdown and Jira have them.
func (t Table) Piped(write func(Line) string) string {
	return strings.Join(lists.Map(t.Rows, func(row []Cell) string {
		return "| " + strings.Join(lists.Map(row, func(c Cell) string { return write(c.Line()) }), "| ") + "|\n"
	}), "")
}

// Records lays the table out as a list with an item for each row.
func (t Table) Records() List {
	return List{Items: lists.Map(t.Rows, func(row []Cell) (item Item) {
		for i, column := range t.Columns {
			if text := row[i].Line().Between(column.Lead, ""); column.OwnLine && len(text) > 0 {
				item.Points = append(item.Points, text)
			} else {
				item.Text = Join(item.Text, text)
			}
		}
		return item
	})}
}
