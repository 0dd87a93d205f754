package prose

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory/internal/span"
)

// scanNames reads a line that is only names, perhaps after a label. It reports whether it was one.
func (s *scanner) scanNames(line span.Span, under topic, depth, block int) bool {
	heads, shared := nameList(line), span.Span{}
	var group span.Span
	if name, rest, found := cutLabel(line); found && len(heads) < 2 {
		heads, group = nameList(rest.Trim("*")), PlainTitle(line.Slice(0, max(0, rest.At-line.At)))
		isCall := soundsLikeAction(name) && !strings.Contains(name, " ")
		switch labelled := introduces(span.Of(name + ":")); {
		case labelled != anything:
			under, group = labelled, span.Span{}
		case isDetailLabel(line), s.IsTyped && isFieldLabel(name), isCall:
			return false
		case len(heads) == 1 && (heads[0].marking != code || !heads[0].isAction()):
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
	if !slices.ContainsFunc(heads, func(h head) bool {
		isMoreThanWord := h.isCompound() || h.hasSignature || h.isURI
		return s.weigh(h, under) >= likely && (isMoreThanWord || s.IsTyped)
	}) {
		return false
	}
	if len(heads) > mostSharing {
		shared = span.Span{}
	}
	s.run++
	for _, h := range heads {
		c := s.add(h, under, s.weigh(h, under), depth, Extent{block, block})
		c.Description, c.Group, c.isMention = shared.Trim(""), firstSpan(group, c.Group), true
	}
	s.run++
	return true
}

// scanMentions finds names within a sentence: "the `get_note` tool", or a feature "with `get_note`".
func (s *scanner) scanMentions(text span.Span, under topic) {
	if under == foreign || strings.HasPrefix(text.Text, "[ ]") {
		return
	}
	if s.IsTyped {
		s.scanSignatures(text)
	}
	for _, name := range text.CodeSpans() {
		before, after := s.Whole.Text[text.At:name.At], s.Whole.Text[name.End():text.End()]
		isIntroduced := words.HasAnySuffix(strings.TrimRight(before, "`*,: "), "single tool", "one tool", "tool called", "tool named")
		isCalledTool := isIntroduced || precedesWordTool(after)
		isMeans := under == operations && namesMeans(before, after)
		h := readHead(name)
		h.marking = code
		isWholeName := h.rest.IsEmpty() && !h.isURI
		soundsLikeTool := isIntroduced || h.isAction() || h.isSnakeCase()
		isOffered := isCalledTool || isMeans
		if !isOffered || !isWholeName || !soundsLikeTool || judge(h, tools) != certain {
			continue
		}
		s.run++
		c := s.add(h, tools, likely, 0)
		if c.isMention = true; (isMeans || isIntroduced) && len(text.Text) < 200 {
			c.Description = skipOrnaments(text)
		}
		s.run++
	}
}

// namesMeans is true for the text around the name in a feature's first line: "Search with `a`", "Search (`a`)".
func namesMeans(before, after string) bool {
	isBracketed := strings.HasSuffix(before, " (`") && strings.HasPrefix(after, "`)")
	followsPreposition := words.HasAnySuffix(before, " with `", " via `", " using `")
	return (isBracketed || followsPreposition) && !strings.Contains(before[max(0, len(before)-200):], "\n")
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
		h := readHead(word.Trim(",.;"))
		isCall := h.hasSignature && h.rest.IsEmpty() && h.isLower() && !isFileName(h.name.Text)
		if isCall && (h.isSnakeCase() || h.isAction()) {
			s.run++
			s.add(h, tools, likely, 0).isMention = true
		}
	}
}
