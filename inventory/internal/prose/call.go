package prose

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory/internal/outline"
	"github.com/mcpvet/mcpvet/inventory/internal/span"
)

// calledName finds the capability that a piece of code calls or declares, and the code after its name.
func calledName(code span.Span) (name, rest span.Span) {
	openings := []string{"call_tool(", "callTool(", "call_prompt(", "get_prompt(", "<tool_name>"}
	if strings.Contains(code.Text, "arguments") {
		openings = append([]string{`"name":`, `"tool":`, `"tool_name":`, "tool_name:", " name:"}, openings...)
	}
	if words.HasAnyPrefix(code.Text, "def ", "async def ") {
		openings = []string{"def "}
	}
	for _, opening := range openings {
		if _, value, found := code.Cut(opening); found {
			return cutName(value.TrimLeft(`"'`))
		}
	}
	return span.Span{}, code
}

// readCode takes the parameters from code that declares the tool, as in get_note(id: str) -> Note,
// or else from an example of its input. before is the block that introduces the code.
func (b *body) readCode(block, before *outline.Block) {
	if _, call, found := block.Cut(b.entry.Name.Text + "("); found {
		inside, after, closed := block.From(call.At - block.At - 1).Bracketed()
		isDeclared := strings.HasPrefix(after.TrimLeft("").Text, "->") || !strings.ContainsAny(inside.Text, `"'{`)
		if closed && isDeclared && len(b.entry.Parameters) == 0 && b.part != ignoredPart {
			b.entry.Parameters = Parameters(inside)
		}
		return
	}
	input := block.Span
	if name, rest := calledName(block.Span); name.Text == b.entry.Name.Text {
		input = rest
	} else if !strings.HasPrefix(input.Text, "{") || !b.isInputNext(before) {
		return
	}
	if _, properties, isSchema := input.Cut(`"properties":`); isSchema && strings.Contains(input.Text, `"object"`) {
		input = properties
	}
	if len(b.shown) == 0 {
		b.shown = shownKeys(input.Braced())
	}
}

// isInputNext is true when nothing says that the code after a block is a result or a setting.
func (b *body) isInputNext(before *outline.Block) bool {
	if before == nil {
		return true
	}
	label := titleWords(before.Text[strings.LastIndexByte(before.Text, '\n')+1:])
	isIntroduction := before.Kind == outline.Heading || strings.HasSuffix(strings.TrimRight(before.Text, "*_"), ":")
	switch {
	case before.Kind == outline.Code || vocabulary().Output.HasAny(label) || vocabulary().Aside.HasAny(label):
		return false
	case vocabulary().Input.HasAny(label):
		return true
	case isIntroduction:
		return len(label) <= 2 && vocabulary().Example.HasAny(label)
	}
	return b.part == prosePart
}

// shownKeys reads the keys of an example object. An example does not show which are required.
func shownKeys(members span.Span) (parameters []Parameter) {
	for _, member := range members.Split(",\n") {
		name, rest := cutName(member.TrimLeft(`"'`))
		if name.Text == "mcpServers" || name.Text == "jsonrpc" {
			return nil
		}
		if !name.IsEmpty() && strings.HasPrefix(strings.TrimLeft(rest.Text, `"'?`), ":") {
			parameters = append(parameters, Parameter{Name: name, Path: name.Text})
		}
	}
	return lists.First(parameters, mostInASignature)
}
