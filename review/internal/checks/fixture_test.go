package checks

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment"
	"github.com/mcpvet/mcpvet/review/internal/profile"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// given is an invented server and a task. In readme, ' stands for a backtick.
type given struct {
	readme string
	// entry is the server's entry in a client configuration, and example the same in the README.
	entry, example string
	files          map[string]string
	// tools are "name: description". A leading + marks a needed tool and a leading ! a forbidden one.
	tools []string
	// needed and excluded are whole definitions of tools, and prompts of prompts.
	needed, excluded []string
	prompts          string
	auth             string
	transport        inventory.Transport
	task             string
	forbids          []string
	forbidsChanges   bool
	limits           []string
}

func configuration(entry string) string { return `{"mcpServers": {"ledger": {` + entry + `}}}` }

func (g given) load(t testing.TB) *inventory.Server {
	t.Helper()
	var bundle source.Bundle
	add := func(name, text string) {
		doc, err := secretgate.Clear(name, []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		bundle.Files = append(bundle.Files, source.File{Document: doc, Named: true})
	}
	if g.files["tools.json"] == "" {
		add("tools.json", g.toolList())
	}
	if readme := strings.ReplaceAll(g.readme, "'", "`"); g.example != "" {
		add("README.md", "# Ledger\n\n```json\n"+configuration(g.example)+"\n```\n\n"+readme+"\n")
	} else if readme != "" {
		add("README.md", "# Ledger\n\n"+readme+"\n")
	}
	if g.entry != "" {
		add("mcp.json", configuration(g.entry))
	}
	for _, name := range slices.Sorted(maps.Keys(g.files)) {
		if kind := map[string]source.CodeKind{".py": source.Python, ".lock": source.Lockfile, ".rs": source.Unread}[path.Ext(name)]; kind != "" {
			text, _, _ := secretgate.RedactSource(name, []byte(g.files[name]))
			bundle.Code = append(bundle.Code, source.Code{Name: name, InProject: name, Kind: kind, Text: text})
		} else {
			add(name, g.files[name])
		}
	}
	auth, err := secretgate.ClearText("--auth", g.auth)
	if err != nil {
		t.Fatal(err)
	}
	server, err := inventory.Load(bundle, inventory.Facts{Auth: auth, Transport: g.transport})
	if err != nil {
		t.Fatal(err)
	}
	return server
}

func (g given) toolList() string {
	if g.needed != nil {
		return fmt.Sprintf("{\"tools\": [\n%s],\n\"prompts\": [%s]}", strings.Join(slices.Concat(g.needed, g.excluded), ",\n"), g.prompts)
	}
	tools := g.tools
	if tools == nil {
		tools = []string{"+get_total: Returns the total of an account book.", "drop_book: Deletes an account book."}
	}
	list := []map[string]any{}
	for _, line := range tools {
		signature, description, _ := strings.Cut(strings.TrimLeft(line, "+!"), ": ")
		name, argument, _ := strings.Cut(strings.TrimSuffix(signature, ")"), "(")
		properties := map[string]any{}
		if argument != "" {
			properties[argument] = map[string]string{"type": "string"}
		}
		list = append(list, map[string]any{"name": name, "description": description,
			"inputSchema": map[string]any{"type": "object", "properties": properties}})
	}
	text, _ := json.MarshalIndent(map[string]any{"tools": list}, "", " ")
	return string(text)
}

func (g given) marked(mark, name string) bool {
	return g.tools == nil && g.needed == nil && mark+name == "+get_total" || slices.ContainsFunc(g.tools, func(line string) bool {
		return strings.HasPrefix(line, mark+name+":") || strings.HasPrefix(line, mark+name+"(")
	})
}

// inputOf reads a server of which nothing is needed yet.
func inputOf(server *inventory.Server) Input {
	in := Input{Evidence: Read(server)}
	for i := range server.Capabilities {
		reading := profile.Read(&server.Capabilities[i])
		r := Row{Capability: &server.Capabilities[i], Reading: &reading}
		for _, claim := range reading.Claims {
			r.Effects = append(r.Effects, claim.Effect)
		}
		in.Rows = append(in.Rows, &r)
	}
	return in
}

func (g given) input(t testing.TB) Input {
	t.Helper()
	in := inputOf(g.load(t))
	if g.task != "" {
		in.Facts = deployment.Read(in.Server, deployment.ReadRequest(g.task))
	}
	for i, r := range in.Rows {
		r.Needed, r.Forbidden = i < len(g.needed) || g.marked("+", r.Name.Value), g.marked("!", r.Name.Value)
	}
	in.Forbids, in.ForbidsChanges, in.Limits = g.forbids, g.forbidsChanges, g.limits
	return in
}

// run runs the checks whose ids start with one of the prefixes.
func (g given) run(t testing.TB, prefixes ...string) Result {
	t.Helper()
	return run(g.input(t), slices.DeleteFunc(table(), func(c Check) bool {
		return !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(c.ID, prefix) })
	}))
}

// says is all that one check reports, as text, with ' for a backtick.
func (g given) says(t *testing.T, id string) string {
	t.Helper()
	in := g.input(t)
	found := run(in, slices.DeleteFunc(table(), func(c Check) bool { return c.ID != id }))
	requireTrueQuotes(t, in.Server, found)
	var out strings.Builder
	for _, o := range found.Observations {
		fmt.Fprintln(&out, o.Label+":", o.Deployment, o.Text, o.Headline, o.Evidence)
	}
	for _, q := range found.Questions {
		fmt.Fprintln(&out, q.Question, q.Hold)
	}
	for _, c := range found.Controls {
		fmt.Fprintln(&out, c.Text, c.Evidence)
	}
	for _, s := range found.Steps {
		fmt.Fprintln(&out, s.Action, "Expected:", s.Expected)
	}
	for _, assumption := range found.Assumptions {
		fmt.Fprintln(&out, assumption)
	}
	return strings.ReplaceAll(out.String(), "`", "'")
}

// requireTrueQuotes fails unless each quote stands on its line, as written or as a JSON string.
func requireTrueQuotes(t *testing.T, server *inventory.Server, found Result) {
	t.Helper()
	lines := map[string][]string{}
	for _, file := range server.Files {
		lines[file.Name()] = strings.Split(file.String(), "\n")
	}
	for _, code := range server.Sources {
		lines[code.Name] = strings.Split(code.Text.String(), "\n")
	}
	var quotes []inventory.Citation
	for _, o := range found.Observations {
		quotes = append(quotes, o.Evidence...)
	}
	for _, c := range found.Controls {
		quotes = append(quotes, c.Evidence...)
	}
	for _, c := range quotes {
		if c.File == inventory.ReviewerFile {
			continue
		}
		if c.Line < 1 || c.Line > len(lines[c.File]) {
			t.Errorf("%v: no such line", c)
			continue
		}
		line := lines[c.File][c.Line-1]
		var decoded string
		if _, value, isMember := strings.Cut(line, `": `); isMember {
			_ = json.Unmarshal([]byte(strings.TrimRight(value, ", \r")), &decoded)
		}
		if !strings.Contains(line, c.Quote) && !strings.Contains(decoded, c.Quote) && !strings.Contains(strings.ReplaceAll(line, `\"`, `"`), c.Quote) {
			t.Errorf("%v: the line is %q", c, line)
		}
	}
}
