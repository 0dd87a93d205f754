package inventory

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/filetype"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// Reasons for skipping a file. Each completes "it is ...".
const (
	notMaterial  = "not a tool list, manifest, client configuration or documentation"
	otherServers = "about other servers than the one under review"
)

// OwnOutput is the reason given for skipping one of mcpvet's own reports or records.
const OwnOutput = "mcpvet's own output, which is never evidence"

// readFile reads one file. A broken one is an error if it was named or looks like
// review material, since a review without it would mislead. Otherwise it is skipped.
func readFile(file source.File) *reading {
	if file.IsFurther {
		return readFurtherPage(file)
	}
	r, whole := &reading{file: file}, wholeFile(file.Document)
	r.read(whole)
	var problem *secretgate.InputError
	gaveNoList := r.err == nil && r.skipped == "" && len(r.lists) == 0
	isMereText := len(r.formats) == 0 || slices.Equal(r.formats, []string{formatText})
	switch {
	case gaveNoList && isListName(whole.File) && isMereText:
		r.refuse(whole.File, 1, "holds no tool list in a form that mcpvet knows",
			"supply the tools/list result, or a line for each tool, such as: notes_read(path) - Returns a note")
	case gaveNoList && len(r.formats) == 0:
		r.skipped = notMaterial
	case r.err == nil:
	case file.Named || !errors.As(r.err, &problem) || looksLikeMaterial(whole): // the error stands
	case problem.Cause == causeEmpty:
		r.skip("empty")
	default:
		r.skip("not readable: it " + problem.Cause)
		r.addGap(UnreadableFile, "the contents of "+Literal(whole.File)+", which could not be parsed",
			"If it describes this server, ask the owner for an intact copy.")
	}
	return r
}

const causeEmpty = "is empty"

func (r *reading) read(whole Text) {
	if isDataFile(whole.File) {
		whole = withoutFence(whole)
	}
	switch syntax := filetype.Of(whole.File); {
	case strings.TrimSpace(whole.Value) == "":
		r.refuse(whole.File, 0, causeEmpty, "check that the export finished, and ask the owner for the file again")
	case isOwnReport(whole.Value):
		r.skipped = OwnOutput
	case isLicenceFile(whole.File):
		r.readLicence(whole)
	case isConfigurationFragment(whole.Value) && r.attempt(whole, tree.ExampleJSON):
	case syntax == filetype.YAML && tree.StartsLikeJSON(whole.Value) && r.attempt(whole, tree.JSON):
	case syntax == filetype.YAML:
		r.readSyntax(whole, tree.YAML)
	case syntax == filetype.TOML:
		r.readSyntax(whole, tree.TOML)
	case syntax == filetype.Table:
		r.readTable(whole)
	case syntax == filetype.JSON:
		r.readJSON(whole)
	case (syntax == filetype.Markdown || isREADME(whole.File)) && !tree.StartsLikeJSON(whole.Value):
		r.readDocumentation(whole)
	default:
		r.readUnlabelled(whole)
	}
}

// isConfigurationFragment is true for a client's entry that was copied without the braces around it.
func isConfigurationFragment(text string) bool {
	return strings.HasPrefix(strings.TrimSpace(text), `"`) && words.HasAny(text, `"command"`, `"mcpServers"`) && !words.HasAny(text, `"tools"`)
}

// withoutFence strips the Markdown fence that data keeps when it is copied from a chat or a ticket.
func withoutFence(text Text) Text {
	fenced := text.span().Trim("")
	if _, inside, found := fenced.Cut("\n"); found && strings.HasPrefix(fenced.Text, "```") && strings.HasSuffix(inside.Text, "\n```") {
		return text.slice(inside.At, inside.End()-len("```"))
	}
	return text
}

// readJSON reads JSON, or the messages in a log, an event stream or an HTTP exchange.
func (r *reading) readJSON(text Text) {
	roots, err := text.parse(tree.JSON)
	if err != nil && !isPastLimit(err) && isCapture(text.Value) {
		if messages, captureErr := text.parse(tree.EmbeddedJSON); captureErr != nil || len(messages) > 0 {
			roots, err = messages, captureErr
		}
	}
	r.fail(err)
	r.readValues(roots)
}

// isCapture is true for protocol messages among other lines.
func isCapture(text string) bool {
	return strings.Contains(text, `"jsonrpc"`) || strings.HasPrefix(text, "data:") || strings.Contains(text, "\ndata:")
}

// readUnlabelled reads text whose name does not give its syntax, such as standard input.
func (r *reading) readUnlabelled(text Text) {
	opening := strings.Join(strings.Fields(text.Value[:min(len(text.Value), 32)]), "")
	switch {
	case words.HasAnyPrefix(opening, "{'", "[{'", "{“"):
		r.readSyntax(text, tree.JSON) // for the error that names the wrong quotes
	case strings.Contains(text.Value, "[Tool(name='"):
		r.refuse(text.File, 1, "holds a Python printout of a tool list, which is not JSON", "ask the owner to print it with model_dump_json()")
	case tree.StartsLikeJSON(text.Value):
		r.readJSON(text)
		// A pasted list may be followed by a few words.
		if _, embeddedErr := text.parse(tree.EmbeddedJSON); r.err != nil && embeddedErr == nil {
			*r = reading{file: r.file}
			r.readDocumentation(text)
		}
	case isCapture(text.Value) && !strings.Contains(text.Value, "```") && isLog(text):
		r.readJSON(text)
	case looksLikeTOML(text.Value) && r.attempt(text, tree.TOML), looksLikeYAML(text.Value) && r.attempt(text, tree.YAML):
	case isYAMLList(text.Value):
		r.readSyntax(text, tree.YAML) // read as prose, it would seem to have no tools
	case !r.readTable(text):
		r.readDocumentation(text)
	}
}

func isLog(text Text) bool {
	return words.HasAnyPrefix(strings.TrimSpace(text.Value), "HTTP/", "event:", "data:", "id:", "retry:", ":") || path.Ext(baseName(text.File)) == ".log"
}

func looksLikeTOML(text string) bool {
	return words.HasAny(text, "[mcp_servers", "[project]", "[[tools]]", "[tools.", "[tool.poetry]", "task = ", "name = ")
}

// looksLikeYAML is true for more structure than a ticket's "Key: value" lines have.
func looksLikeYAML(text string) bool {
	return words.HasAny(text, "- name:", "  name:", "  description:", "inputSchema:", "mcpServers:", "startCommand:", "extensions:\n", "\nimage:", ": |\n", ": >\n") &&
		!strings.Contains(text, "\n```")
}

func isYAMLList(text string) bool {
	opensList := strings.HasPrefix(text, "- name:") || strings.Contains("\n"+text, "\ntools:\n")
	return opensList && looksLikeYAML(text) && strings.Contains(text, "- name:")
}

func (r *reading) readSyntax(text Text, syntax func(tree.Source) ([]*tree.Node, error)) {
	roots, err := text.parse(syntax)
	r.fail(err)
	r.readValues(roots)
}

// attempt reads text in a syntax that it may not have, and keeps the result only if it is recognised.
func (r *reading) attempt(text Text, syntax func(tree.Source) ([]*tree.Node, error)) bool {
	before := *r
	r.readSyntax(text, syntax)
	if gainedNothing := len(r.formats) == len(before.formats) && len(r.lists) == len(before.lists) && r.skipped == ""; r.err != nil || gainedNothing {
		*r = before
		return false
	}
	return true
}

// isOwnReport recognises the title of a report, a questionnaire or a diff, under any markup.
func isOwnReport(text string) bool {
	opening := text[:min(len(text), 1024)]
	if _, title, found := strings.Cut(opening, "<title>"); found && opening[0] == '<' {
		opening = title
	}
	opening = strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(opening), "h1."), "<h1>"), "#* ")
	kind, _, _ := strings.Cut(opening, ":")
	return kind == "MCP server review" || kind == "MCP server questions" || kind == "MCP server mapping"
}

func looksLikeMaterial(whole Text) bool {
	isNamedSo := vocabulary().MaterialName.Has(stem(whole.File)) || vocabulary().MaterialWord.Within(stem(whole.File))
	isWrittenREADME := isREADME(whole.File) && strings.TrimSpace(whole.Value) != ""
	return isNamedSo || isWrittenREADME || words.HasAny(whole.Value, `"tools"`, "tools:\n", "inputSchema", "input_schema", `"jsonrpc"`, `"function"`,
		"mcpServers", "mcp_servers", "manifest_version", "dxt_version", "modelcontextprotocol.io/schemas")
}
