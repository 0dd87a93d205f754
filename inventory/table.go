package inventory

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/mcpvet/mcpvet/internal/filetype"
	"github.com/mcpvet/mcpvet/inventory/internal/outline"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

// column is what a table's column holds.
type column string

const (
	nameColumn        column = "name"
	descriptionColumn column = "description"
	argumentsColumn   column = "arguments"
	kindColumn        column = "kind"
	uriColumn         column = "uri"
	titleColumn       column = "title"
	groupColumn       column = "group"
)

func columnHeaded(header string) column {
	name := foldName(header)
	if strings.HasSuffix(name, "description") && len(name) < 24 {
		return descriptionColumn
	}
	return classOf(vocabulary().Column, name)
}

// How far down the header is looked for, and how much above it is read as a ticket's fields.
const (
	maxTitleRows  = 20
	maxTitleBytes = 4096
)

// findHeader finds the row that names a tool column, and so the table's separator.
func findHeader(text Text) (table Text, separator rune, found bool) {
	row := 0
	for line := range text.span().Lines() {
		if row++; row > maxTitleRows {
			break
		}
		for _, separator := range ",;\t" {
			named := map[column]bool{}
			for header := range strings.SplitSeq(line.Text, string(separator)) {
				named[columnHeaded(header)] = true
			}
			isOnlyColumn := named[nameColumn] && filetype.Of(text.File) == filetype.Table && !strings.ContainsAny(text.Value, ";\t,")
			hasDetail := named[descriptionColumn] || named[argumentsColumn] || named[kindColumn] || named[uriColumn]
			if isOnlyColumn || named[nameColumn] && hasDetail {
				return text.slice(line.At, len(text.Value)), separator, true
			}
		}
	}
	return Text{}, 0, false
}

// readTable reads a table of capabilities that a spreadsheet saved. isTable is false for other text.
func (r *reading) readTable(text Text) (isTable bool) {
	table, separator, found := findHeader(text)
	if !found {
		if extension := baseName(text.File); isDataFile(extension) && (r.file.Named || kindNamed(extension) == Tool) {
			r.refuse(text.File, 1, "has no header row that names its columns", `add a first row such as "name,description,arguments"`)
			return true
		}
		return false
	}
	above := text.slice(0, len(text.Value)-len(table.Value)).trim(",;\"`")
	if r.addPassages(Paragraph, above); !isDataFile(text.File) && len(above.Value) < maxTitleBytes {
		r.readFields(r.ticketFields(above, outline.Parse(above.Value)))
	}
	reader := csv.NewReader(strings.NewReader(table.Value))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	// People type quotes inside cells. An unclosed one, which would swallow rows, is caught below.
	reader.LazyQuotes = true
	l := tableRows{list: list{kind: Tool, origin: Declared}}
	var headers []Text
	lineStarts := append([]int{0}, table.breaks...)
	for start := 0; ; start = int(reader.InputOffset()) {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		written := table.slice(start, int(reader.InputOffset())).trim("")
		if err != nil || strings.Contains(written.Value, "\n") && strings.Count(written.Value, `"`)%2 == 1 {
			r.refuse(text.File, written.Line, "a quoted cell is never closed", "close the quote, or save the table again")
			return true
		}
		cells := placeCells(record, reader, table)
		if headers == nil {
			headers = cells
			continue
		}
		if last := len(headers) - 1; len(cells) > len(headers) && columnHeaded(headers[last].Value) == descriptionColumn {
			// The rest of a description whose separator was not quoted.
			line, column := reader.FieldPos(last)
			cells = append(cells[:last], table.slice(lineStarts[line-1]+column-1, int(reader.InputOffset())).trim(string(separator)))
		}
		if caption := appendStated(nil, cells...); len(headers) > 1 && len(caption) == 1 && isCaption(caption[0].Value) && !cells[0].IsZero() {
			r.addPassages(Paragraph, caption...)
			continue
		}
		r.readRow(&l, headers, cells, written)
		if r.err != nil {
			return true
		}
	}
	if len(l.definitions) == 0 {
		r.refuse(text.File, table.Line, "has a header but no rows", "add a row for each tool")
		return true
	}
	if len(l.unread) > 0 {
		r.note("In "+Literal(text.File)+", what stands under "+nameSome(l.unread)+" was checked for planted text, and not read for effects.", headers[0].Cite())
	}
	r.addByKind(l.list)
	return true
}

// isCaption tells a group's title or a total, alone in its row, from a name or a signature.
func isCaption(cell string) bool {
	name, _, _ := strings.Cut(cell, "(")
	return strings.Contains(strings.TrimSpace(name), " ") && !strings.Contains(name, "_")
}

// placeCells gives a record's cells their places, and drops the empty ones at its end.
func placeCells(record []string, reader *csv.Reader, table Text) []Text {
	cells := make([]Text, len(record))
	for i, value := range record {
		line, _ := reader.FieldPos(i)
		cells[i] = Text{Value: value, File: table.File, Line: table.Line + line - 1}.withLines().trim("\u00a0")
	}
	for len(cells) > 1 && cells[len(cells)-1].IsZero() {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// tableRows is a list in the making, with the headers of the columns that no field takes.
type tableRows struct {
	list
	unread []Text
}

func (r *reading) readRow(l *tableRows, headers, cells []Text, written Text) {
	d := &definition{Capability: Capability{Kind: Tool}}
	var name, arguments Text
	for i, cell := range cells {
		var header Text
		if i < len(headers) {
			header = headers[i]
		}
		switch held := columnHeaded(header.Value); {
		case cell.IsZero():
		case held == nameColumn && strings.Contains(name.Value, " ") && !strings.Contains(cell.Value, " "):
			d.Title, name = name, cell.trim("`") // "Name" and "Tool" side by side
		case held == nameColumn && name.IsZero():
			name = cell.trim("`")
		case held == descriptionColumn && d.Description.IsZero():
			d.Description = cell
		case held == argumentsColumn && arguments.IsZero():
			arguments = cell
		case held == kindColumn && kindNamed(cell.Value) != "":
			d.Kind = kindNamed(cell.Value)
		case held == uriColumn:
			d.URI = cell
		case held == titleColumn:
			d.Title = cell
		case held == groupColumn:
			d.Group = cell
		case held == descriptionColumn:
			d.OtherDescriptions = append(d.OtherDescriptions, cell)
		case i >= len(headers):
			r.refuse(written.File, written.Line, "a row has more cells than the header", "put double quotes around each cell that holds the separator")
		case !d.addClaim(header.Value, cell.Value, cell):
			d.OtherText = append(d.OtherText, cell)
			l.unread = appendDistinct(l.unread, firstStated(header, Text{Value: fmt.Sprint("column ", i+1)}))
		}
	}
	switch name = firstStated(name, d.URI); {
	case name.IsZero() && d.Description.IsZero(), columnHeaded(name.Value) == nameColumn && columnHeaded(d.Description.Value) == descriptionColumn:
		return // an empty row, or the header again
	case name.IsZero():
		r.refuse(written.File, written.Line, "a row has a description but no name", "name the tool, or remove the row")
	case len(l.definitions) == maxCapabilities:
		r.tooManyCapabilities(written.File)
	}
	if roots, err := arguments.parse(tree.JSON); err == nil && len(roots) == 1 {
		d.readInputs(roots[0], usedNodes{})
		d.OtherText = append(d.OtherText, arguments)
	} else if d.Arguments = signatureArguments(arguments, d.Kind); len(d.Arguments) == 0 {
		d.OtherText = appendStated(d.OtherText, arguments)
		if strings.Count(arguments.Value, " ") > 1 {
			d.addSchemaNote("Its cell of arguments was not understood: " + Literal(shorten(arguments.Value)) + ".")
		}
	}
	d.setSignature(name)
	l.definitions = append(l.definitions, d)
}
