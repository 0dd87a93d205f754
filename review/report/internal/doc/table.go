package doc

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
func (c Cell) Line() Line {
	if len(c) == 1 {
		return c[0]
	}
	var joined Line
	for _, point := range c {
		switch {
		case len(joined) == 0 || len(point) == 0:
		case joined.Closed():
			joined = append(joined, Span{Text: " "})
		default:
			joined = append(joined, Span{Text: "; "})
		}
		joined = append(joined, point...)
	}
	return joined
}

// Header returns the titles as a row.
func (t Table) Header() []Cell {
	titles := make([]Cell, len(t.Columns))
	for i, column := range t.Columns {
		titles[i] = Cell{Label(column.Title)}
	}
	return titles
}

// Records lays the table out as a list with an item for each row.
func (t Table) Records() List {
	items := make([]Item, len(t.Rows))
	for i, row := range t.Rows {
		for j, cell := range row {
			text := cell.Line()
			if len(text) == 0 {
				continue
			}
			if column := t.Columns[j]; column.OwnLine {
				items[i].Points = append(items[i].Points, Join(Text(column.Lead), text))
			} else {
				items[i].Text = Join(items[i].Text, Text(column.Lead), text)
			}
		}
	}
	return List{Items: items}
}
