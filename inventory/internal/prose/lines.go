package prose

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/span"
)

// scanLines reads text in which each line may name a capability, list several, or introduce the next. It returns what it found.
func (s *scanner) scanLines(text span.Span, block int) []*candidate {
	first := len(s.found)
	var open *candidate // the entry that the next line may continue
	for line := range text.Lines() {
		content := line.Trim("")
		h, weight, under := s.weighLine(content)
		isIndented := open != nil && content.At-line.At > s.indentOf(open.Name) && !h.hasSignature
		mayListSeveral := weight < certain || !h.rest.IsEmpty() || strings.Contains(content.Text, ",")
		isEntry := weight >= likely || weight == byCompany && s.IsTyped
		introduced := introduces(content)
		isOwnInputs := open != nil && introduced == inputs
		switch {
		case content.IsEmpty(), !isIndented && mayListSeveral && h.says == anything && s.scanNames(content, under, 1, block):
			open = nil
		case !isIndented && isEntry:
			open = s.add(h, under, weight, 1, Extent{block, block})
		case s.IsTyped && introduced != anything && !isOwnInputs:
			s.setLabel(0, label{topic: introduced})
			open = nil
		case open != nil && (isIndented || s.continues(&open.Entry, content)):
			s.continueEntry(&open.Entry, content)
		default:
			open = nil
		}
	}
	return s.found[first:]
}

// weighLine reads the name that a line starts with, or that it gives after "Tool:".
func (s *scanner) weighLine(line span.Span) (h head, weight certainty, under topic) {
	h, under = s.readHead(line), s.topicAt(1)
	if label, _, found := cutLabel(line); found && s.opensRecord(label) && under != foreign {
		h, under = readTitledHead(line), tools
	}
	if isDeclared := h.hasSignature && h.marking == code && s.section == tools; h.isSetOff || isDeclared {
		weight = s.weigh(h, under)
	}
	return h, weight, under
}

// continues is false where a ticket's next line has left an entry behind.
func (s *scanner) continues(e *Entry, line span.Span) bool {
	describes := e.Description.IsEmpty() && !isFieldLine(line)
	return !s.IsTyped || isDetailLabel(line) || describes
}

// indentOf measures the start of the line on which a name stands, up to the name.
func (s *scanner) indentOf(name span.Span) int {
	before := s.Whole.Text[max(0, name.At-80):name.At]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return len(line) - len(strings.TrimLeft(line, " \t"))
}

// continueEntry adds a further line to an entry: a labelled detail, a parameter, or more description.
func (s *scanner) continueEntry(e *Entry, line span.Span) {
	b := body{whole: s.Whole, entry: e, isOpen: true}
	if h := readHead(line); isParameter(h) {
		b.addParameter(h, "")
	} else if _, isDetail := b.readLabelled(line); !isDetail {
		b.addProse(line)
	}
}

// scanCode reads a code block that is a plain list of tools.
func (s *scanner) scanCode(i int) {
	block := &s.Blocks[i]
	if !s.IsTyped && s.topicAt(block.Depth+1) != tools {
		return
	}
	isText := among(block.Language, "text", "txt", "plaintext", "plain") || block.Language == "" && !strings.ContainsAny(block.Text[:1], `{["$#`)
	if !isText {
		return
	}
	named := len(s.scanLines(block.Span, i))
	if isList := named >= 2 && 2*named >= len(block.Parts); !isList && !s.IsTyped {
		s.found = s.found[:len(s.found)-named]
	}
}

// TypedLines reads lines that are known to be capabilities of one kind, so every line gives an entry.
func TypedLines(text span.Span, kind Kind) (entries []Entry) {
	for line := range text.Lines() {
		content := skipOrnaments(line.Trim(""))
		switch h, heads := readHead(content), nameList(content); {
		case content.IsEmpty() || saysNone(content.Text):
		case len(heads) > 1:
			entries = append(entries, lists.Map(heads, func(h head) Entry { return h.entry(kind) })...)
		case h.isSetOff || h.hasSignature || h.isCompound():
			entries = append(entries, h.entry(kind))
		case len(entries) > 0 && strings.HasPrefix(line.Text, " "):
			last := &entries[len(entries)-1]
			last.Description = text.Through(firstSpan(last.Description, content), content)
		default:
			name, description, _ := content.Cut(" - ")
			entries = append(entries, Entry{Kind: kind, Name: name, Description: description})
		}
	}
	return entries
}
