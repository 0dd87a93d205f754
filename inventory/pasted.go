package inventory

import (
	"errors"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/inventory/internal/outline"
	"github.com/mcpvet/mcpvet/inventory/internal/span"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

// readCode reads the code blocks and, in a ticket, the JSON that was pasted without a fence.
func (r *reading) readCode(text Text, blocks []outline.Block) error {
	unfenced := []byte(text.Value)
	var pasted []tree.Node
	for i := range blocks {
		if block := &blocks[i]; block.Kind == outline.Code {
			roots, err := r.readCodeBlock(text.joined(block.Parts), block.Language)
			if err != nil {
				return err
			}
			if pasted = append(pasted, roots...); len(roots) > 0 || block.IsFenced {
				blank(unfenced[block.At:block.End()])
			}
		}
	}
	if text.Value = string(unfenced); !isREADME(text.File) && holdsMaterial(text.Value) {
		roots, err := text.parse(tree.EmbeddedJSON)
		if err != nil && !r.isDocumentation {
			return err
		}
		pasted = append(pasted, roots...)
	}
	if r.isDocumentation {
		return r.readShownLists(pasted)
	}
	return r.readValues(pasted)
}

func blank(text []byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
}

func holdsMaterial(text string) bool {
	return hasAny(text, `"tools"`, `"name"`, `"jsonrpc"`, `"serverInfo"`, `"mcpServers"`, `"servers"`, `"command"`, `"resources"`, `"prompts"`)
}

// readCodeBlock reads a block as an example, or parses it as material. A broken tool list in a ticket is an error.
func (r *reading) readCodeBlock(code Text, language string) ([]tree.Node, error) {
	isList := hasAny(code.Value, "inputSchema", "input_schema", `"tools"`, "tools:\n")
	if r.isDocumentation {
		r.readExample(code)
		if !isList || !hasAny(code.Value, "description") {
			return nil, nil
		}
	}
	var roots []tree.Node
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
	case language == "yaml" || language == "yml" || language == "" && looksLikeYAML(code.Value):
		roots, err = code.parse(tree.YAML)
	case !r.isDocumentation:
		r.readExample(code)
	}
	var limit *tree.LimitError
	if isList && !r.isDocumentation || errors.As(err, &limit) {
		return roots, err
	}
	return roots, nil
}

// readShownLists takes the definitions that a README shows in full, as documented ones.
func (r *reading) readShownLists(roots []tree.Node) error {
	shown := reading{file: r.file}
	var limit *tree.LimitError
	if err := shown.readValues(roots); errors.As(err, &limit) {
		return err
	}
	for _, l := range shown.lists {
		l.origin, l.next = Documented, nil
		l.definitions = slices.DeleteFunc(l.definitions, func(d *definition) bool { return !d.HasSchema })
		if len(l.definitions) > 0 {
			r.addByKind(l)
		}
	}
	return nil
}

// joined puts together the lines of a code block, which a list or a quote may have indented.
func (t Text) joined(lines []span.Span) Text {
	var code strings.Builder
	for _, line := range lines {
		code.WriteString(line.Text)
	}
	joined := Text{Value: code.String(), File: t.File, Line: t.lineAt(lines[0].At)}
	if len(t.breaks) == 0 {
		return joined
	}
	return joined.withLines()
}
