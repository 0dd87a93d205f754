package prose

import (
	"iter"
	"strings"

	"github.com/mcpvet/mcpvet/inventory/internal/outline"
	"github.com/mcpvet/mcpvet/inventory/internal/span"
)

// scanLines reads text in which each line may name a capability, list several, or introduce the next.
func (s *scanner) scanLines(text span.Span, block int) {
	open := -1 // the entry that the next line may continue
	for line := range text.Lines() {
		content := line.Trim("")
		under := s.topicAt(1)
		h, ok := s.readHead(content)
		if label, _, _ := cutLabel(content); strings.EqualFold(label, "tool") && under != foreign {
			h, ok = readTitledHead(content)
			under = tools
		}
		weight := unlikely
		if ok && h.isSetOff {
			weight = s.weigh(h, under)
		}
		isIndented := open >= 0 && content.At-line.At > s.indentOf(s.found[open].Name) && !h.hasSignature
		switch {
		case content.IsEmpty():
			open = -1
		case !isIndented && (weight < certain || !h.rest.IsEmpty() || strings.Contains(content.Text, ",")) && s.scanNames(content, under, 1, block):
			open = -1
		case !isIndented && (weight >= likely || weight == byCompany && s.isTyped):
			c := s.add(h, under, weight, 1)
			c.Extents, open = []Extent{{block, block}}, len(s.found)-1
		case s.isTyped && introduces(content) != anything && !(open >= 0 && introduces(content) == inputs):
			s.setLabel(0, label{topic: introduces(content)})
			open = -1
		case open >= 0 && (isIndented || !s.isTyped || isDetailLabel(content) || s.found[open].Description.IsEmpty() && !isFieldLine(content)):
			s.continueEntry(&s.found[open].Entry, content)
		default:
			open = -1
		}
	}
}

// indentOf measures the start of the line on which a name stands, up to the name.
func (s *scanner) indentOf(name span.Span) int {
	before := s.whole.Text[max(0, name.At-80):name.At]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return len(line) - len(strings.TrimLeft(line, " \t"))
}

// continueEntry adds a further line to an entry: a labelled detail, a parameter, or more description.
func (s *scanner) continueEntry(e *Entry, line span.Span) {
	b := body{whole: s.whole, entry: e, isOpen: true}
	if h, ok := readHead(line); ok && isParameter(h) {
		b.addParameter(h, "")
	} else if _, isDetail := b.readLabelled(line); !isDetail {
		b.addProse(line)
	}
}

// splitHeadLines reads the later lines of an item's first paragraph, which may be labelled details.
func (s *scanner) splitHeadLines(e *Entry) {
	description := e.Description
	e.Description = span.Span{}
	for line := range description.Lines() {
		s.continueEntry(e, line.Trim(""))
	}
}

// scanCode reads a code block that is a plain list of tools.
func (s *scanner) scanCode(i int) {
	block := &s.blocks[i]
	if wordSet(" text txt plaintext plain ").has(block.Language) || block.Language == "" && !strings.ContainsAny(block.Text[:1], `{["$#`) {
		first := len(s.found)
		s.scanLines(block.Span, i)
		if !s.isTyped && 2*(len(s.found)-first) < len(block.Parts) || !s.isTyped && len(s.found)-first < 2 {
			s.found = s.found[:first]
		}
	}
}

// scanNames reads a line that is only names, perhaps after a label. It reports whether it was one.
func (s *scanner) scanNames(line span.Span, under topic, depth, block int) bool {
	heads, shared := nameList(line), span.Span{}
	var group span.Span
	if name, rest, found := cutLabel(line); found && len(heads) < 2 {
		heads, group = nameList(rest.Trim("*")), PlainTitle(line.Slice(0, max(0, rest.At-line.At)))
		switch labelled := introduces(span.Of(name + ":")); {
		case labelled != anything:
			under, group = labelled, span.Span{}
		case isDetailLabel(line) || s.isTyped && isFieldLabel(name) || soundsLikeAction(name) && !strings.Contains(name, " "):
			return false
		case len(heads) == 1 && (heads[0].marking != code || !soundsLikeAction(heads[0].name.Text)):
			return false
		}
	} else if len(heads) < 2 {
		// Several names can share one description.
		var names span.Span
		if names, shared, found = line.Cut(" - "); !found {
			names, shared, _ = line.Cut(": ")
		}
		if heads = nameList(names); len(heads) < 2 {
			return false
		}
	}
	sure := 0
	for _, h := range heads {
		if weight := s.weigh(h, under); weight >= likely && (len(nameParts(h.name.Text)) > 1 || h.hasSignature || h.isURI || s.isTyped) {
			sure++
		}
	}
	if sure == 0 {
		return false
	}
	if len(heads) > mostSharing {
		shared = span.Span{}
	}
	s.run++
	for _, h := range heads {
		c := s.add(h, under, s.weigh(h, under), depth)
		c.Description, c.Group, c.isMention, c.Extents = shared.Trim(""), firstSpan(group, c.Group), true, []Extent{{block, block}}
	}
	s.run++
	return true
}

// scanMentions finds names within a sentence: "the `get_note` tool", or a feature "with `get_note`".
func (s *scanner) scanMentions(text span.Span, under topic) {
	if under == foreign || strings.HasPrefix(text.Text, "[ ]") {
		return
	}
	if s.isTyped {
		s.scanSignatures(text)
	}
	for name := range text.CodeSpans() {
		before, after := s.whole.Text[text.At:name.At], s.whole.Text[name.End():text.End()]
		isCalledTool := precedesWordTool(after)
		isMeans := under == operations && !strings.Contains(before[max(0, len(before)-200):], "\n") &&
			(strings.HasSuffix(before, " with `") || strings.HasSuffix(before, " via `") || strings.HasSuffix(before, " using `") || strings.HasSuffix(before, " (`") && strings.HasPrefix(after, "`)"))
		if !isCalledTool && !isMeans {
			continue
		}
		h, ok := readHead(name)
		if h.marking = code; !ok || !h.rest.IsEmpty() || h.isURI || judge(h, tools) != certain || !soundsLikeAction(h.name.Text) && !strings.Contains(h.name.Text, "_") {
			continue
		}
		s.run++
		c := s.add(h, tools, likely, 0)
		if c.isMention = true; isMeans && len(text.Text) < 200 {
			c.Description = skipOrnaments(text)
		}
		s.run++
	}
}

// precedesWordTool is true for the text after a name in "`a` tool" and in "`a`, `b` and `c` tools".
func precedesWordTool(after string) bool {
	const longestList = 8
	for range longestList {
		after = strings.TrimLeft(strings.TrimPrefix(after, "`"), "*, ")
		if strings.HasPrefix(after, "tool") {
			return !strings.HasPrefix(after, "toolset")
		}
		next, isListed := strings.CutPrefix(strings.TrimPrefix(strings.TrimPrefix(after, "and "), "or "), "`")
		if _, after, _ = strings.Cut(next, "`"); !isListed {
			break
		}
	}
	return false
}

// scanSignatures finds the signatures within a ticket's sentence: "It offers notes_read(path) and ...".
func (s *scanner) scanSignatures(text span.Span) {
	for _, word := range text.Split(" \n") {
		if h, ok := readHead(word.Trim(",.;")); ok && h.hasSignature && h.rest.IsEmpty() && isLower(h.name.Text[0]) &&
			(strings.Contains(h.name.Text, "_") || soundsLikeAction(h.name.Text)) && !isFileName(h.name.Text) {
			s.run++
			s.add(h, tools, likely, 0).isMention = true
		}
	}
}

// TypedLines reads lines that are known to be capabilities of one kind, so every line gives an entry.
func TypedLines(text span.Span, kind Kind) []Entry {
	var entries []Entry
	for line := range text.Lines() {
		content := skipOrnaments(line.Trim(""))
		h, ok := readHead(content)
		switch heads := nameList(content); {
		case content.IsEmpty() || saysNone(content.Text):
		case len(heads) > 1:
			for _, h := range heads {
				entries = append(entries, h.entry(kind))
			}
		case ok && (h.isSetOff || h.hasSignature || len(nameParts(h.name.Text)) > 1):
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

// isFieldLabel is true for the label of a ticket's field, which is never a tool.
func isFieldLabel(label string) bool {
	return wordSet(" name server servername version serverversion transport authentication auth task description url endpoint command " +
		"repository repo publisher vendor owner author purpose usecase requester subject from to note notes ").has(strings.Join(words(label), ""))
}

func isFieldLine(line span.Span) bool {
	label, _, found := cutLabel(line)
	return found && isFieldLabel(label)
}

// Labelled yields each "Label: value" that is a line, a top-level list item, a two-cell row,
// or a heading with the paragraph under it.
func Labelled(whole span.Span, blocks []outline.Block) iter.Seq2[string, span.Span] {
	return func(yield func(string, span.Span) bool) {
		for i := range blocks {
			switch block := &blocks[i]; {
			case block.Kind == outline.Row && len(block.Parts) == 2:
				if !block.IsHeader && !yield(block.Parts[0].Text, block.Parts[1].Trim("`")) {
					return
				}
			case block.Kind == outline.Heading && i+1 < len(blocks) && blocks[i+1].Kind == outline.Paragraph && isFieldLabel(block.Text) && !isFieldLine(blocks[i+1].Span):
				if !yield(block.Text, blocks[i+1].Trim("`")) {
					return
				}
			case block.Kind == outline.Paragraph && block.Depth <= 1:
				for label, value := range labelledLines(whole, block.Span) {
					if !yield(label, value) {
						return
					}
				}
			}
		}
	}
}

// labelledLines yields each labelled line, with the indented or lower-case lines that continue it.
func labelledLines(whole, paragraph span.Span) iter.Seq2[string, span.Span] {
	return func(yield func(string, span.Span) bool) {
		var label string
		var value span.Span
		for line := range paragraph.Lines() {
			next, rest, found := cutLabel(line.Trim(""))
			h, _ := readHead(line.Trim(""))
			if !found && label != "" && !h.hasSignature && (value.IsEmpty() || strings.HasPrefix(line.Text, " ") || !h.isSetOff && !h.name.IsEmpty() && isLower(h.name.Text[0])) {
				value = whole.Through(firstSpan(value, line), line)
				continue
			}
			if label != "" && !yield(label, value.Trim("`\"")) {
				return
			}
			if label, value = "", rest; found {
				label = next
			}
		}
		if label != "" {
			yield(label, value.Trim("`\""))
		}
	}
}

// LooksTyped tells a ticket or a typed list from published documentation:
// it is a single short section, or it states a request's fields.
func LooksTyped(whole span.Span, blocks []outline.Block) bool {
	headings := 0
	for i := range blocks {
		if blocks[i].Kind == outline.Heading {
			headings++
		}
	}
	const mostInATicket = 12
	if isBrief := headings == 0 || headings == 1 && len(whole.Text) < 2048; isBrief || headings > mostInATicket {
		return isBrief
	}
	stated := map[string]bool{}
	for label := range Labelled(whole, blocks) {
		if name := strings.Join(words(label), ""); wordSet(" server servername version transport authentication auth task requester ").has(name) {
			stated[name] = true
		}
	}
	return stated["task"] || len(stated) > 1
}
