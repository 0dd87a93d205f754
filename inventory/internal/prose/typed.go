package prose

import (
	"cmp"
	"strings"

	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory/internal/span"
)

// readHead also reads the looser lines of a typed document, such as "notes_read (path) Returns a note".
func (s *scanner) readHead(text span.Span) head {
	h := readHead(text)
	if !s.IsTyped {
		if s.isInMisreadGroup(h) {
			h.says = tools
		}
		return h
	}
	if stated, ok := readKindFirst(text); ok {
		return stated
	}
	if isParameter(h) {
		return h
	}
	// In "draw_image (prompt)" the word is as likely an argument, and a tool gets the closer review.
	h.says = kindStated(h.note.Text)
	if h.says != tools && !h.hasSignature && !h.isURI && h.isSnakeCase() && len(Parameters(h.note)) > 0 {
		h.signature, h.hasSignature, h.note, h.says = h.note, true, span.Span{}, anything
	}
	h.isSetOff = h.isSetOff || h.hasSignature
	if !h.isSetOff && h.isSnakeCase() && h.isLower() {
		h.isSetOff = isUpper(h.rest.Text[0]) || h.rest.Text[0] == '(' || s.topicAt(1) == tools
	}
	return h
}

// readKindFirst reads "prompt summarise(topic)" and "[resource] notes://all".
func readKindFirst(text span.Span) (head, bool) {
	word, rest := cutName(skipOrnaments(text).TrimLeft("["))
	h := readHead(rest.TrimLeft("]:"))
	h.says = kindStated(word.Text)
	isMoreThanWord := h.hasSignature || h.isURI || h.isSnakeCase()
	return h, h.says != anything && h.isSetOff && isMoreThanWord && !words.HasAnyPrefix(h.name.Text, "http:", "https:")
}

// statedKinds has no entry for another word, which so gives [anything].
var statedKinds = map[Kind]topic{Tool: tools, Resource: resources, Prompt: prompts}

func kindStated(word string) topic { return statedKinds[Kind(strings.ToLower(word))] }

// weigh is [judge], except that in a typed document any line that looks like a tool is one.
func (s *scanner) weigh(h head, under topic) certainty {
	h.standsAlone, under = h.standsAlone || s.IsTyped, cmp.Or(h.says, under)
	weight := judge(h, under)
	if !s.IsTyped || h.isURI && weight == certain {
		return weight
	}
	// "Tool(s):" is a label, and "Export(url)" is not.
	isCall := h.hasSignature && h.signature.Text != "s" && !isParameter(h) && !h.rest.IsEmpty()
	asTool := judge(h, tools)
	isToolLike := isCall || asTool == certain
	switch {
	case h.name.IsEmpty(), s.isField(h), under.is(inputs, foreign):
		return unlikely
	case under == tools && weight == byCompany, h.hasSignature && h.isSetOff && isToolLike, weight == likely && h.isSetOff, h.says != anything:
		return certain
	case h.isURI && h.isSetOff:
		return judge(h, resources)
	case under == anything && h.isSetOff && asTool == certain && h.isSnakeCase():
		return certain
	case under == anything && asTool > unlikely:
		return byCompany
	}
	return weight
}

// isField is true for a ticket's "task: Read", and false for a tool such as "task - Runs a task".
func (s *scanner) isField(h head) bool {
	isDescribed := h.isLower() && strings.Contains(h.rest.Text, " ") && strings.HasPrefix(s.Whole.Text[h.name.End():], " - ")
	return isFieldLabel(h.name.Text) && !h.hasSignature && !isDescribed
}

// opensRecord is true for the label that gives a tool's name.
func (s *scanner) opensRecord(label string) bool {
	return among(strings.ToLower(label), "tool", "tool name") || s.hasRecords && strings.EqualFold(label, "name")
}

// hasRecords is true when several "Name:" lines each have a description or parameters under them.
func hasRecords(text span.Span) bool {
	records, isNamed := 0, false
	for line := range text.Lines() {
		if isNamed && isDetailLabel(line.Trim("")) {
			records++
		}
		label, _, _ := cutLabel(line.Trim(""))
		isNamed = strings.EqualFold(label, "name")
	}
	return records > 1
}

// isPlainList is true for two or more lines that each hold a name in lower case, alone or before a dash.
func isPlainList(text span.Span) bool {
	names := 0
	for line := range text.Trim("").Lines() {
		if name, _, _ := skipOrnaments(line.Trim("")).Cut(" - "); !IsName(name.Text) || !isLower(name.Text[0]) {
			return false
		}
		names++
	}
	return names > 1
}
