package prose

import (
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/outline"
)

// lookAhead is how many blocks of a body decide what its head is.
const lookAhead = 12

// hasParameters is true for a body that labels or types its inputs before it lists anything else.
func hasParameters(blocks []outline.Block) bool {
	for _, block := range lists.First(blocks, lookAhead) {
		h := readHead(block.Span)
		label, _, isLabel := cutLabel(block.Span)
		statesInputs := isLabel && topicOf(label) == inputs
		looksLikeTool := h.isAction() || h.marking == bold && h.isLower()
		switch {
		case block.Kind == outline.Heading && topicOf(block.Words().Text) == inputs,
			block.IsHeader && len(block.Parts) > 0 && vocabulary().Input.HasAny(titleWords(block.Parts[0].Text)),
			block.Kind == outline.Paragraph && (statesInputs || isParameter(h)):
			return true
		case block.OpensItem && h.marking != plain && looksLikeTool:
			return false
		}
	}
	return false
}

// isGroup is true for a name such as "issues" or "DevTools" that heads other tools.
func isGroup(h head, body []outline.Block, hasSubsections bool) bool {
	if h.isAction() || hasParameters(body) {
		return false
	}
	// A tool may list its actions before its parameters.
	introducesInputs := func(block outline.Block) bool { return block.Depth == 0 && introduces(block.Span) == inputs }
	isTool := h.isSnakeCase() && slices.ContainsFunc(body, introducesInputs)
	listsTools := listsNames(body, head.isAction) || !h.isLower() && listsNames(body, head.isSnakeCase)
	return hasSubsections || listsTools && !isTool
}

// onlyListsActions is true for a body whose items or rows are themselves tools.
func onlyListsActions(blocks []outline.Block) bool {
	return listsNames(blocks, head.isAction) && !hasParameters(blocks)
}

func listsNames(blocks []outline.Block, isTool func(head) bool) bool {
	return slices.ContainsFunc(lists.First(blocks, lookAhead), func(block outline.Block) bool {
		text := block.Span
		if block.Kind == outline.Row && len(block.Parts) > 0 {
			text = block.Parts[0]
		}
		h := readHead(text)
		isListed := block.OpensItem || block.Kind == outline.Row
		return isListed && h.isSetOff && isTool(h) && judge(h, tools) == certain
	})
}

// nameInBody finds the name of a tool whose heading is a title: after "Tool:", or in code that calls or declares it.
func nameInBody(blocks []outline.Block) head {
	if onlyListsActions(blocks) {
		return head{}
	}
	for _, block := range lists.First(blocks, 2*lookAhead) {
		if label, rest, found := cutLabel(block.Span); found && block.Kind == outline.Paragraph && vocabulary().NameLabel.Has(labelKey(label)) {
			return readHead(rest)
		}
		if name, _ := calledName(block.Span); block.Kind == outline.Code && !name.IsEmpty() {
			return head{name: name, marking: code, isSetOff: true}
		}
	}
	return head{}
}
