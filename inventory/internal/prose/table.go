package prose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/outline"
	"github.com/mcpvet/mcpvet/inventory/internal/span"
)

// column is a table's header cell.
type column struct {
	name  string
	words []string
}

func (c column) is(set lexicon.Set) bool { return len(c.words) <= 4 && set.HasAny(c.words) }

func (c column) says(word string) bool { return len(c.words) <= 4 && among(word, c.words...) }

func readColumn(cell span.Span) column {
	name := strings.ToLower(cell.Trim("*`_:?").Text)
	return column{name, titleWords(name)}
}

// toolTable is the table that the scanner is in.
type toolTable struct {
	columns []column
	// nameAt is the column of names, or -1, and namesAre what its header says that they are.
	nameAt   int
	namesAre topic
	group    span.Span // of the row before
}

func nameColumn(columns []column) (index int, says topic) {
	if at := slices.IndexFunc(columns, func(c column) bool { return c.says("uri") }); at >= 0 {
		return at, resources
	}
	v := vocabulary()
	for i, c := range columns {
		namesInputs := c.is(v.Input) || c.is(v.Setting) || c.is(v.Column.Other)
		switch {
		case len(c.words) > 3 || isDescriptionColumn(c.name) || c.is(v.Column.NotName) || strings.Contains(c.name, "#"):
		case c.is(v.Tool) && !c.is(v.Column.GroupOfNames) || strings.Contains(c.name, "工具"):
			return i, tools
		case i == 0 && c.is(v.Prompt) && !c.is(v.Example):
			return i, prompts
		case i == 0 && c.is(v.Resource):
			return i, resources
		case i == 0 && namesInputs:
			return i, inputs
		}
	}
	return slices.IndexFunc(columns, func(c column) bool { return c.is(v.Column.Name) }), anything
}

// cellLines cuts a cell at each <br>.
func cellLines(cell span.Span) (lines []span.Span) {
	for line := range cell.Pieces("<br") {
		if line.At > cell.At {
			_, line, _ = line.Cut(">")
		}
		lines = append(lines, skipOrnaments(line.Trim("")))
	}
	return lines
}

// cellParameters reads parameters on one line, or one on each line with its description.
func cellParameters(cell span.Span) (parameters []Parameter) {
	for _, line := range cellLines(cell) {
		listed := Parameters(line)
		if p, ok := inlineParameter(line); ok && line.Text != cell.Text && len(listed) > 0 && !listed[0].Description.IsEmpty() {
			listed = []Parameter{p}
		}
		parameters = append(parameters, listed...)
	}
	return parameters
}

// scanRow reads a table row that names one capability, or lists several in a cell.
func (s *scanner) scanRow(i int) {
	row, t := &s.Blocks[i], &s.table
	if row.IsHeader {
		s.scanHeader(i)
	} else if cells := lists.First(row.Parts, len(t.columns)); t.nameAt >= 0 && t.nameAt < len(cells) {
		under := s.topicAt(1)
		if under != foreign {
			under = cmp.Or(t.namesAre, under)
		}
		heads := cellNames(cells[t.nameAt])
		for _, h := range heads {
			c := s.add(h, under, h.orCertain(s.weigh(h, under), t.namesAre == tools && s.section == tools), 0, Extent{i, i})
			c.isMention = len(heads) > 1
			if len(heads) <= mostSharing {
				t.readCells(&c.Entry, cells)
			}
		}
	}
	if i+1 < len(s.Blocks) && s.Blocks[i+1].Kind != outline.Row && s.topicAt(1) == inputs {
		s.labels = nil // a label of parameters ends with their table
	}
}

func cellNames(cell span.Span) []head {
	if heads := nameList(cell); len(heads) > 1 {
		return heads
	}
	h := readHead(cell)
	if opensSentence := !h.isSetOff && h.marking == plain && len(titleWords(h.rest.Text)) > 0; opensSentence || h.name.IsEmpty() {
		h = readTitledHead(cell)
	}
	if h.name.IsEmpty() {
		return nil
	}
	h.isSetOff = true
	return []head{h}
}

// scanHeader starts a table. Where no header names the column of names, it is the first, unless that holds groups.
func (s *scanner) scanHeader(i int) {
	s.run++
	s.table = toolTable{columns: lists.Map(s.Blocks[i].Parts, readColumn)}
	t := &s.table
	t.nameAt, t.namesAre = nameColumn(t.columns)
	if t.nameAt >= 0 && t.namesAre == anything {
		s.scanDispatcher(i)
	} else if t.nameAt < 0 && len(t.columns) > 0 && !t.columns[0].is(vocabulary().Column.FirstOfGroups) {
		t.nameAt = 0
	}
}

// scanDispatcher recognises a table of the values of one tool's parameter, such as `action`,
// by the paragraph above it that names both. The tool is an entry, and the rows are not.
func (s *scanner) scanDispatcher(header int) {
	for _, block := range s.Blocks[max(0, header-4):header] {
		before, _, found := block.Cut("`" + s.table.columns[s.table.nameAt].name + "` param")
		if !found || block.Kind != outline.Paragraph {
			continue
		}
		s.table.namesAre = inputs
		for _, name := range before.CodeSpans() {
			if h := readHead(name); h.isAction() && s.section == tools {
				s.add(h, tools, certain, 0).Description = block.Span
				return
			}
		}
	}
}

func (t *toolTable) readCells(e *Entry, cells []span.Span) {
	var longest span.Span
	for i, cell := range cells {
		switch c := t.columns[i]; {
		case i == t.nameAt:
		case i == 0 && e.Kind == Resource:
			e.Title = PlainTitle(cell)
		case isDescriptionColumn(c.name):
			e.Description = firstSpan(cell, e.Description)
		case c.is(vocabulary().Column.Group):
			t.group = firstSpan(PlainTitle(cell), t.group)
			e.Group = t.group
		case c.is(vocabulary().Input):
			for _, p := range cellParameters(cell) {
				p.Required = p.Required && !c.says("optional")
				e.Parameters = append(e.Parameters, p)
			}
		case c.is(vocabulary().Scope):
			e.Scopes = append(e.Scopes, scopesIn(cell)...)
		case namesHint(c.words):
			e.Claims = append(e.Claims, Claim{c.name, cell, cell})
		case c.says("operations") || c.says("actions"):
			e.Remarks = append(e.Remarks, cell)
		case len(cell.Text) > len(longest.Text) && strings.Contains(cell.Text, " ") && !c.is(vocabulary().Example):
			longest = cell
		}
	}
	e.Description = firstSpan(e.Description, longest)
}

// readRow reads a table of parameters within an entry.
func (b *body) readRow(row *outline.Block) {
	b.isOpen = false
	if row.IsHeader {
		b.columns = lists.Map(row.Parts, readColumn)
		return
	}
	cells := lists.First(row.Parts, len(b.columns))
	if len(cells) == 0 || b.part == ignoredPart {
		return
	}
	h := readHead(cells[0])
	listsInputs := b.columns[0].is(vocabulary().Input) || b.columns[0].is(vocabulary().Column.ParameterName)
	if !listsInputs || h.name.IsEmpty() {
		return
	}
	p := Parameter{Name: h.name, Path: h.name.Text, Required: b.part != optionalInputs}
	p.readNote(h.note)
	for i, cell := range cells {
		switch c := b.columns[i]; {
		case isDescriptionColumn(c.name):
			p.Description = cell
		case c.says("required"):
			p.Required = affirms(cell.Text)
		case c.says("default") && !cell.Trim("`"+separators).IsEmpty() && !affirms(cell.Text):
			p.Default, p.Required = cell.Trim("`\""), false
		case c.says("type"):
			p.readNote(cell)
		}
	}
	b.put(p)
}
