package prose

import (
	"strings"

	"github.com/mcpvet/mcpvet/inventory/internal/span"
)

// certainty is how far the layout shows that a name is a capability.
type certainty int

const (
	unlikely  certainty = iota
	byCompany           // it is one if most names beside it are
	likely              // it sounds like one, but stands outside any list of tools
	certain
)

// judge weighs a name against the topic that it stands under.
func judge(h head, under topic) certainty {
	name := h.name.Text
	switch {
	case under == foreign || under == inputs:
		return unlikely
	case h.isURI:
		if (under == resources || under == tools) && !strings.HasPrefix(name, "http") && !strings.HasSuffix(name, "://") {
			return certain
		}
		return unlikely
	case IsVariable(name) && !soundsLikeAction(strings.ToLower(name)), isFileName(name), len(name) < 2, len(name) > 128, isParameter(h):
		return unlikely
	case !h.isSetOff && h.marking == plain && !h.hasSignature:
		return unlikely
	}
	isAction := soundsLikeAction(name)
	isIdentifier := h.marking == code && !IsVariable(name) || h.hasSignature && isLower(name[0]) ||
		isLower(name[0]) && (h.marking == bold || strings.ContainsAny(name, "_") || isAction)
	if isCapitalised := !isLower(name[0]) && !IsVariable(name); isCapitalised && isAction && !isHyphenatedPhrase(name) || isCapitalised && strings.Contains(name, "_") {
		isIdentifier = true
	}
	switch isListed := under == tools || under == prompts; {
	case isListed && isIdentifier && (h.isSetOff || isAction):
		return certain
	case under == resources && isIdentifier && h.isSetOff && !h.rest.IsEmpty() && !isAction:
		return certain
	case isListed && h.isSetOff && (isLower(name[0]) || len(nameParts(name)) > 1 && !isHyphenatedPhrase(name)):
		return byCompany
	case under == aside || !isIdentifier:
		return unlikely
	case under == anything && h.marking == plain && h.rest.IsEmpty() && !h.hasSignature && h.title.IsEmpty() && !h.standsAlone:
		return unlikely // as often the backend's operations
	case isAction || under == operations && h.hasSignature && h.marking == code || strings.HasPrefix(h.rest.Text, "tool:"):
		return likely
	}
	return byCompany
}

// isHyphenatedPhrase is true for "Read-only" and "Auto-Detect", which are English rather than names.
func isHyphenatedPhrase(name string) bool {
	return strings.Contains(name, "-") && !strings.HasSuffix(name, "-Tool")
}

// isParameter is true when a type or a need is noted beside the name.
func isParameter(h head) bool {
	var p Parameter
	note := h.note
	if note.IsEmpty() && h.marking != plain && h.signature.At > h.name.End()+1 {
		note = h.signature
	}
	if p.readNote(note) && (p.Type != "" || len(note.Text) <= len("required")) {
		return true
	}
	note = closingNote(h.rest)
	return p.readNote(note) && p.Type != "" && (strings.HasSuffix(note.Text, "required") || strings.HasSuffix(note.Text, "optional"))
}

// closingNote is what stands in the brackets that end a text.
func closingNote(text span.Span) span.Span {
	text = text.Trim(".")
	if at := strings.LastIndexByte(text.Text, '('); at >= 0 && strings.HasSuffix(text.Text, ")") {
		return text.Slice(at+1, len(text.Text)-1)
	}
	return span.Span{}
}

// isInMisreadGroup is true for a name such as "delete_field" within a list of tools, where a
// heading such as "Fields", "Settings" or "Resources" only says what its tools are about.
func (s *scanner) isInMisreadGroup(h head) bool {
	if under := s.topicAt(1); !s.isWithinTools || under != inputs && under != aside && under != resources {
		return false
	}
	parts := nameParts(h.name.Text)
	return len(parts) > 1 && recordVerbs.has(parts[0]) && !valueWords.has(parts[len(parts)-1]) && h.marking != plain && !h.isURI && !h.rest.IsEmpty()
}

// mayBeValue is true for a name without a verb that ends like a setting, or stands under a heading such as "Error codes".
func (s *scanner) mayBeValue(h head) bool {
	if h.hasSignature || h.isURI || h.standsAlone || soundsLikeAction(h.name.Text) {
		return false
	}
	parts := nameParts(h.name.Text)
	return s.listsValues || len(parts) > 1 && valueWords.has(parts[len(parts)-1])
}
