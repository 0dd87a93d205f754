package prose

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/outline"
	"github.com/mcpvet/mcpvet/inventory/internal/span"
)

// isFieldLabel is true for the label of a ticket's field, which is never a tool.
func isFieldLabel(label string) bool {
	return vocabulary().TicketField.Has(labelKey(label))
}

func isFieldLine(line span.Span) bool {
	label, _, found := cutLabel(line)
	return found && isFieldLabel(label)
}

// Field is a ticket's "Label: value".
type Field struct {
	Label string
	Value span.Span
}

// Fields finds each that is a line, a top-level list item, a two-cell row, or a heading with the paragraph under it.
func Fields(whole span.Span, blocks []outline.Block) (fields []Field) {
	for i := range blocks {
		block := &blocks[i]
		headsValue := i+1 < len(blocks) && blocks[i+1].Kind == outline.Paragraph && block.Kind == outline.Heading
		switch {
		case block.Kind == outline.Row && len(block.Parts) == 2 && !block.IsHeader:
			fields = append(fields, Field{block.Parts[0].Text, block.Parts[1].Trim("`")})
		case headsValue && isFieldLabel(block.Text) && !isFieldLine(blocks[i+1].Span):
			fields = append(fields, Field{block.Text, blocks[i+1].Trim("`")})
		case block.Kind == outline.Paragraph && block.Depth <= 1:
			fields = append(fields, labelledLines(whole, block.Span)...)
		}
	}
	return fields
}

// labelledLines reads each labelled line, with the indented or lower-case lines that continue it.
func labelledLines(whole, paragraph span.Span) (fields []Field) {
	var open *Field
	for line := range paragraph.Lines() {
		label, rest, found := cutLabel(line.Trim(""))
		h := readHead(line.Trim(""))
		isMidSentence := !h.isSetOff && h.isLower()
		runsOn := strings.HasPrefix(line.Text, " ") || isMidSentence
		continuesField := open != nil && !found && !h.hasSignature
		switch {
		case found && label != "":
			fields = append(fields, Field{label, rest})
			open = &fields[len(fields)-1]
		case continuesField && (runsOn || open.Value.IsEmpty()):
			open.Value = whole.Through(firstSpan(open.Value, line), line)
		default:
			open = nil
		}
	}
	return lists.Map(fields, func(field Field) Field { return Field{field.Label, field.Value.Trim("`\"")} })
}

// LooksTyped tells a ticket or a typed list from published documentation:
// it is a single short section, or it states a request's fields.
func LooksTyped(whole span.Span, blocks []outline.Block) bool {
	headings := len(lists.Where(blocks, func(block outline.Block) bool { return block.Kind == outline.Heading }))
	const mostInATicket = 12
	if isBrief := headings == 0 || headings == 1 && len(whole.Text) < 2048; isBrief || headings > mostInATicket {
		return isBrief
	}
	stated := map[string]bool{}
	for _, field := range Fields(whole, blocks) {
		// A README also has headings such as "Authentication".
		isSection := strings.HasSuffix(whole.Text[:field.Value.At], "\n")
		if name := labelKey(field.Label); name == "task" || !isSection && vocabulary().RequestField.Has(name) {
			stated[name] = true
		}
	}
	return stated["task"] || len(stated) > 1
}
