package prose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/inventory/internal/outline"
	"github.com/mcpvet/mcpvet/inventory/internal/span"
)

// part is what a label within an entry introduces.
type part int

const (
	prosePart part = iota
	requiredInputs
	optionalInputs
	ignoredPart // results and examples
)

// body reads the blocks under a capability's name.
type body struct {
	whole span.Span
	entry *Entry
	// isOpen is true while further prose adjoins the description.
	isOpen bool
	// The current part holds for the blocks that are nested deeper than its label.
	part      part
	partDepth int
	// parents are the parameters that the current block is nested in.
	parents []parent
	columns []column
	// shown are the parameters of an example, which serve where none are listed.
	shown []Parameter
}

func (p part) listsInputs() bool { return p == requiredInputs || p == optionalInputs }

type parent struct{ depth, index int }

// readBody reads the blocks that follow block first into its entry, and returns the last of them.
func (s *scanner) readBody(e *Entry, first int, blocks []outline.Block, depth int) int {
	b := body{whole: s.Whole, entry: e, isOpen: true, partDepth: depth}
	var before *outline.Block
	for i := range blocks {
		switch block := &blocks[i]; block.Kind {
		case outline.Heading:
			b.part, b.partDepth, b.parents, b.isOpen = partLabelled(block.Words().Text), -1, nil, false
		case outline.Paragraph:
			b.readParagraph(block, depth)
		case outline.Row:
			b.readRow(block)
		case outline.Code:
			b.readCode(block, before)
		}
		before = &blocks[i]
	}
	e.Extents = []Extent{{first, first + len(blocks)}}
	if len(e.Parameters) == 0 {
		e.Parameters = b.shown
	}
	return first + len(blocks)
}

func partLabelled(label string) part {
	switch all := titleWords(label); {
	case vocabulary().Output.HasAny(all) || vocabulary().Example.HasAny(all):
		return ignoredPart
	case slices.Contains(all, "optional") && (len(all) == 1 || vocabulary().Input.HasAny(all)):
		return optionalInputs
	case vocabulary().Input.HasAny(all) || slices.Equal(all, []string{"required"}):
		return requiredInputs
	}
	return prosePart
}

func (b *body) readParagraph(block *outline.Block, entryDepth int) {
	if block.Depth <= b.partDepth && (block.OpensItem || block.Depth == b.partDepth) {
		b.part = prosePart
	}
	b.parents = slices.DeleteFunc(b.parents, func(p parent) bool { return p.depth >= block.Depth })
	h := readHead(block.Span)
	isNamed := block.OpensItem && b.part != ignoredPart && mayBeParameter(h, b.part.listsInputs())
	switch {
	case len(b.parents) > 0:
		b.readUnderParameter(block, h, isNamed)
	case isNamed:
		b.parents = append(b.parents, parent{block.Depth, b.addParameter(h, "")})
	case b.part == ignoredPart && block.Depth > b.partDepth:
	case b.part.listsInputs() && block.OpensItem && len(Parameters(block.Span)) > 1:
		b.putAll(Parameters(block.Span), b.part)
	default:
		b.readStatements(block, entryDepth)
	}
}

func mayBeParameter(h head, underInputs bool) bool {
	isCodeNoun := h.marking == code && !h.isAction()
	isListedInput := underInputs && (h.marking != plain || h.isLower())
	isNamed := h.isSetOff && (isCodeNoun || isListedInput)
	return !h.isURI && (isParameter(h) || isNamed)
}

// readStatements reads a paragraph, each of whose lines may start with a label.
func (b *body) readStatements(block *outline.Block, entryDepth int) {
	isProse := b.part == prosePart && block.Depth <= entryDepth+1
	isListing := false
	for line := range block.Lines() {
		line = line.Trim("")
		before := len(b.entry.Parameters)
		if h := readHead(line); isListing && h.isSetOff && h.isLower() && !h.rest.IsEmpty() {
			b.addParameter(h, "") // a docstring's lines under "Args:"
		} else if next, isDetail := b.readLabelled(line); isDetail {
			isListing, isProse = next.listsInputs(), next == prosePart && b.isOpen
			b.part, b.partDepth = next, block.Depth
			if len(b.entry.Parameters) == before+1 && block.OpensItem {
				b.parents = append(b.parents, parent{block.Depth, before})
			}
		} else if isProse {
			b.addProse(line)
		}
	}
}

// readUnderParameter reads a nested field, a choice of value, or a parameter's description.
func (b *body) readUnderParameter(block *outline.Block, h head, isNamed bool) {
	outer := &b.entry.Parameters[b.parents[len(b.parents)-1].index]
	switch isContainer := among(outer.Type, "object", "array", "object[]"); {
	case isNamed && (isParameter(h) || isContainer):
		prefix := outer.Path + "."
		if outer.Type == "array" || strings.HasSuffix(outer.Type, "[]") {
			prefix = outer.Path + "[]."
		}
		b.parents = append(b.parents, parent{block.Depth, b.addParameter(h, prefix)})
	case isNamed:
		outer.Choices = append(outer.Choices, h.name)
		fallthrough
	default:
		outer.Description = b.whole.Through(firstSpan(outer.Description, block.Span), block.Span)
	}
}

func (b *body) addParameter(h head, prefix string) int {
	p := Parameter{Name: h.name, Path: prefix + h.name.Text, Description: h.rest, Required: b.part != optionalInputs}
	p.readNote(firstSpan(h.note, h.signature))
	p.readNote(closingNote(h.rest))
	if strings.HasPrefix(strings.ToLower(h.rest.Text[:min(len(h.rest.Text), 8)]), "optional") {
		p.Required = false
	}
	return b.put(p)
}

func (b *body) putAll(parameters []Parameter, under part) {
	for _, p := range parameters {
		p.Required = p.Required && under == requiredInputs
		b.put(p)
	}
}

const mostInASignature = 64

// put adds a parameter, or completes the one that a signature named.
func (b *body) put(p Parameter) int {
	b.isOpen = false
	for i := range min(len(b.entry.Parameters), mostInASignature) {
		if known := &b.entry.Parameters[i]; known.Path == p.Path {
			known.Description, known.Type = firstSpan(known.Description, p.Description), cmp.Or(known.Type, p.Type)
			known.Required = known.Required && p.Required
			return i
		}
	}
	b.entry.Parameters = append(b.entry.Parameters, p)
	return len(b.entry.Parameters) - 1
}

// readLabelled reads a line such as "Parameters: id" or "Read-only: true". next is what its list holds.
func (b *body) readLabelled(line span.Span) (next part, isDetail bool) {
	label, rest, found := cutLabel(line)
	all := titleWords(label)
	if !found || len(all) == 0 || len(all) > 4 {
		return prosePart, false
	}
	isAllThatIsSaid := b.entry.Description.IsEmpty() && !rest.IsEmpty()
	switch name, labelled := strings.Join(all, ""), partLabelled(label); {
	case name == "title":
		b.entry.Title = rest
	case among(name, "description", "purpose", "summary"):
		b.isOpen = b.entry.Description.IsEmpty()
		b.addProse(rest)
	case among(name, "uri", "uritemplate"):
		b.entry.URI = rest.Trim("`")
	case among(name, "tool", "toolname", "name"):
	case namesHint(all):
		b.entry.Claims = append(b.entry.Claims, Claim{label, rest, line})
	case vocabulary().Scope.HasAny(all):
		if !slices.Contains(all, "accepted") {
			b.entry.Scopes = append(b.entry.Scopes, scopesIn(rest)...)
		}
		next = ignoredPart
	case labelled.listsInputs():
		b.putAll(Parameters(rest), labelled)
		next = labelled
	case labelled == ignoredPart:
		next = labelled
		if isAllThatIsSaid && vocabulary().Output.HasAny(all) {
			b.entry.Remarks = append(b.entry.Remarks, line)
		}
	case isAllThatIsSaid && vocabulary().Detail.Has(name):
		b.entry.Remarks = append(b.entry.Remarks, line)
	case !rest.IsEmpty() || b.entry.Description.IsEmpty():
		return prosePart, false
	}
	b.isOpen = b.isOpen && (b.entry.Description.IsEmpty() || b.entry.Description.End() == line.End())
	return next, true
}

func scopesIn(text span.Span) []span.Span {
	if scopes := text.CodeSpans(); len(scopes) > 0 || saysNone(text.Text) || text.Trim(separators).IsEmpty() {
		return scopes
	}
	return []span.Span{text}
}

func (b *body) addProse(line span.Span) {
	e := b.entry
	switch last := len(e.Remarks) - 1; {
	case line.IsEmpty():
	case e.Description.IsEmpty():
		e.Description, b.isOpen = line, true
	case b.isOpen && b.adjoins(e.Description, line):
		e.Description = b.whole.Through(e.Description, line)
	case last >= 0 && b.adjoins(e.Remarks[last], line):
		e.Remarks[last] = b.whole.Through(e.Remarks[last], line)
	default:
		e.Remarks = append(e.Remarks, line)
	}
}

// adjoins is true when only white space and list markers lie between two pieces.
func (b *body) adjoins(first, second span.Span) bool {
	return first.End() <= second.At && second.At-first.End() < 64 && strings.Trim(b.whole.Text[first.End():second.At], " \t\n-*+>.0123456789") == ""
}

func isDetailLabel(line span.Span) bool {
	label, _, found := cutLabel(line)
	all := titleWords(label)
	namesDetail := partLabelled(label) != prosePart || among(labelKey(label), "description", "title")
	return found && len(all) <= 4 && namesDetail
}

func namesHint(label []string) bool {
	return vocabulary().Hint.Has(strings.TrimSuffix(strings.Join(label, ""), "hint"))
}
