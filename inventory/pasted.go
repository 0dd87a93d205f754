package inventory

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory/internal/outline"
	"github.com/mcpvet/mcpvet/inventory/internal/span"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

// readCode reads the code blocks and, in a ticket, the JSON that was pasted without a fence.
func (r *reading) readCode(text Text, blocks []outline.Block) {
	unfenced := []byte(text.Value)
	var pasted []*tree.Node
	for _, block := range blocks {
		if block.Kind == outline.Code {
			roots := r.readCodeBlock(text.joined(block.Parts), block.Language)
			if pasted = append(pasted, roots...); len(roots) > 0 || block.IsFenced {
				blank(unfenced[block.At:block.End()])
			}
		}
	}
	if text.Value = string(unfenced); !isREADME(text.File) && holdsMaterial(text.Value) {
		roots, err := text.parse(tree.EmbeddedJSON)
		if !r.isDocumentation {
			r.fail(err)
		}
		pasted = append(pasted, roots...)
	}
	if r.isDocumentation {
		r.readShownLists(pasted)
	} else {
		r.readValues(pasted)
	}
}

func blank(text []byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
}

func holdsMaterial(text string) bool {
	return words.HasAny(text, `"tools"`, `"name"`, `"jsonrpc"`, `"serverInfo"`, `"mcpServers"`, `"servers"`, `"command"`, `"resources"`, `"prompts"`)
}

// readCodeBlock reads a block as an example, or parses it as material. A broken tool list in a ticket is an error.
func (r *reading) readCodeBlock(code Text, language string) []*tree.Node {
	isList := words.HasAny(code.Value, "inputSchema", "input_schema", `"tools"`, "tools:\n")
	if r.isDocumentation {
		r.readExample(code)
		if !isList || !words.HasAny(code.Value, "description") {
			return nil
		}
	}
	var roots []*tree.Node
	var err error
	switch {
	case tree.StartsLikeJSON(code.Value) || strings.HasPrefix(language, "json"):
		if roots, err = code.parse(tree.JSON); err != nil && !isList {
			roots, err = code.parse(tree.ExampleJSON)
		}
	case isCapture(code.Value):
		roots, err = code.parse(tree.EmbeddedJSON)
	case language == "toml" || language == "" && looksLikeTOML(code.Value):
		roots, err = code.parse(tree.TOML)
	case language == "yaml", language == "yml", language == "" && looksLikeYAML(code.Value):
		roots, err = code.parse(tree.YAML)
	case !r.isDocumentation:
		r.readExample(code)
	}
	if isTicketsList := isList && !r.isDocumentation; isTicketsList || isPastLimit(err) {
		r.fail(err)
	}
	return roots
}

// readShownLists takes the definitions that a README shows in full, as documented ones.
func (r *reading) readShownLists(roots []*tree.Node) {
	shown := reading{file: r.file}
	if shown.readValues(roots); isPastLimit(shown.err) {
		r.fail(shown.err)
	}
	for _, l := range shown.lists {
		r.addByKind(list{origin: Documented, definitions: lists.Where(l.definitions, func(d *definition) bool { return d.HasSchema })})
	}
}

// joined puts together the lines of a code block, which a list or a quote may have indented.
func (t Text) joined(lines []span.Span) Text {
	code := strings.Join(lists.Map(lines, func(line span.Span) string { return line.Text }), "")
	joined := Text{Value: code, File: t.File, Line: t.Excerpt(lines[0].At, lines[0].At).Line}
	if len(t.breaks) == 0 {
		return joined
	}
	return joined.withLines()
}
