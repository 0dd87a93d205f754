package prose

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/words"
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
	isLink := strings.HasPrefix(name, "http") || strings.HasSuffix(name, "://")
	switch {
	case h.isURI && !isLink && under.is(resources, tools):
		return certain
	case h.isURI, under.is(foreign, inputs), h.namesSomethingElse():
		return unlikely
	}
	isAction, isIdentifier := soundsLikeAction(name), h.isIdentifier()
	isListed := under.is(tools, prompts)
	isEntry := h.isSetOff || isAction
	isMoreThanEnglish := h.isLower() || h.isCompound() && !isHyphenatedPhrase(name)
	isDescribedThing := h.isSetOff && !h.rest.IsEmpty() && !isAction
	isBare := h.marking == plain && h.rest.IsEmpty() && !h.hasSignature && h.title.IsEmpty()
	isDeclaration := under == operations && h.hasSignature && h.marking == code
	switch {
	case isListed && isIdentifier && isEntry, under == resources && isIdentifier && isDescribedThing:
		return certain
	case isListed && h.isSetOff && isMoreThanEnglish:
		return byCompany
	case under == aside || !isIdentifier:
		return unlikely
	case under == anything && isBare && !h.standsAlone:
		return unlikely // as often the backend's operations
	case isAction || isDeclaration || strings.HasPrefix(h.rest.Text, "tool:"):
		return likely
	}
	return byCompany
}

// orCertain settles a doubtful name in lower case that stands where only a capability's would.
func (h head) orCertain(weight certainty, standsAsEntry bool) certainty {
	if weight == byCompany && standsAsEntry && h.isLower() {
		return certain
	}
	return weight
}

// namesSomethingElse is true for a variable, a file, a parameter, or the first word of a sentence.
func (h head) namesSomethingElse() bool {
	name := h.name.Text
	isSetting := IsVariable(name) && !soundsLikeAction(strings.ToLower(name))
	opensSentence := !h.isSetOff && h.marking == plain && !h.hasSignature
	return isSetting || opensSentence || isFileName(name) || isParameter(h) || len(name) < 2 || len(name) > 128
}

// isIdentifier is true for a name that is written as code rather than as a word.
func (h head) isIdentifier() bool {
	name := h.name.Text
	switch {
	case IsVariable(name):
		return false
	case h.marking == code || h.isSnakeCase():
		return true
	case h.isLower():
		return h.hasSignature || h.marking == bold || soundsLikeAction(name)
	}
	return soundsLikeAction(name) && !isHyphenatedPhrase(name)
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
	statesNeed := strings.HasSuffix(note.Text, "required") || strings.HasSuffix(note.Text, "optional")
	return statesNeed && p.readNote(note) && p.Type != ""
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
	if !s.isUnderTools && s.section != tools || !s.topicAt(1).is(inputs, aside, resources) {
		return false
	}
	parts := words.NameWords(h.name.Text)
	namesRecordAct := len(parts) > 1 && vocabulary().RecordVerb.Has(parts[0]) && !vocabulary().ValueEnding.Has(lastOf(parts))
	return namesRecordAct && h.marking != plain && !h.isURI && !h.rest.IsEmpty()
}

// mayBeValue is true for a name without a verb that ends like a setting, or stands under a heading such as "Error codes".
func (s *scanner) mayBeValue(h head) bool {
	if h.hasSignature || h.isURI || h.standsAlone || h.isAction() {
		return false
	}
	parts := words.NameWords(h.name.Text)
	return s.listsValues || len(parts) > 1 && vocabulary().ValueEnding.Has(lastOf(parts))
}
