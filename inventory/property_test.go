package inventory_test

import (
	"encoding/csv"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

func TestMain(m *testing.M) {
	// A fixed seed, unless the command line gives another.
	if flag.Set("rapid.seed", "1") != nil || flag.Set("rapid.nofailfile", "true") != nil {
		os.Exit(2)
	}
	os.Exit(m.Run())
}

type invented struct {
	name, description string
	arguments         []string
}

func inventTools(t *rapid.T, description *rapid.Generator[string]) []invented {
	var tools []invented
	for _, name := range rapid.SliceOfNDistinct(rapid.StringMatching(`[b-d][a-z]{2,6}_[b-d][a-z]{2,6}`), 1, 5, rapid.ID).Draw(t, "names") {
		arguments := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"body", "id", "path", "url"}), 0, 3, rapid.ID).Draw(t, "arguments")
		slices.Sort(arguments)
		tools = append(tools, invented{name, description.Draw(t, "description"), arguments})
	}
	return tools
}

// structured writes the tools, with schemas, in each syntax.
func structured(t failer, tools []invented) []file {
	var list []map[string]any
	for _, tool := range tools {
		properties := map[string]any{}
		for _, name := range tool.arguments {
			properties[name] = map[string]any{"type": "string"}
		}
		list = append(list, map[string]any{"name": tool.name, "description": tool.description,
			"inputSchema": map[string]any{"type": "object", "properties": properties, "required": append([]string{}, tool.arguments...)}})
	}
	var files []file
	for name, marshal := range map[string]func(any) ([]byte, error){"a.json": json.Marshal, "a.yaml": yaml.Marshal, "a.toml": toml.Marshal} {
		text, err := marshal(map[string]any{"tools": list})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		files = append(files, file{name, string(text)}, file{"windows-" + name, "\ufeff" + strings.ReplaceAll(string(text), "\n", "\r\n")})
	}
	slices.SortFunc(files, func(a, b file) int { return strings.Compare(a.name, b.name) })
	return files
}

// written writes the tools in each form that people type.
func written(t failer, tools []invented) []file {
	var lines, bullets, headings, table, spreadsheet strings.Builder
	records := [][]string{{"name", "description", "arguments"}}
	for _, tool := range tools {
		arguments := strings.Join(tool.arguments, ", ")
		records = append(records, []string{tool.name, tool.description, arguments})
		fmt.Fprintf(&lines, "%s(%s) - %s\n", tool.name, arguments, tool.description)
		fmt.Fprintf(&table, "| `%s` | %s | %s |\n", tool.name, tool.description, arguments)
		fmt.Fprintf(&bullets, "- **%s**\n  - %s\n", tool.name, tool.description)
		fmt.Fprintf(&headings, "### %s\n\n%s\n\n", tool.name, tool.description)
		for _, name := range tool.arguments {
			fmt.Fprintf(&bullets, "  - `%s` (string): A value\n", name)
			fmt.Fprintf(&headings, "- `%s` (required): A value\n", name)
		}
	}
	if err := csv.NewWriter(&spreadsheet).WriteAll(records); err != nil {
		t.Fatalf("CSV: %v", err)
	}
	return []file{
		{"a.txt", lines.String()}, {"a.csv", spreadsheet.String()},
		{"README.md", "## Tools\n" + bullets.String()}, {"README.md", "## Tools\n" + headings.String()},
		{"README.md", "| Tool | Description | Inputs |\n|-|-|-|\n" + table.String()},
	}
}

func TestEveryFormatGivesTheSameRows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tools := inventTools(t, rapid.StringMatching(`(Lists|Erases|Sends)( [a-zé]{1,8},?){1,6} "notes"\.`))
		var want []string
		for _, tool := range tools {
			want = append(want, fmt.Sprintf("%s(%s): %s", tool.name, strings.Join(tool.arguments, ", "), tool.description))
		}
		for _, f := range append(structured(t, tools), written(t, tools)...) {
			if got := rows(load(t, f)); got != strings.Join(want, "\n") {
				t.Fatalf("%s\n%s\ngave\n%s", f.name, f.text, got)
			}
		}
	})
}

func TestEverySyntaxGivesTheSameDigestAndTruePlaces(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tools := inventTools(t, rapid.StringMatching(`[A-Z]([a-zé#:]{1,9}[ \n]{1,2}){1,12}\.`))
		digests := map[string]bool{}
		for _, f := range structured(t, tools) {
			server := load(t, f)
			digests[server.Capabilities[0].Digest] = true
			checkPlaces(t, server)
		}
		if len(digests) != 1 {
			t.Fatalf("got %d digests", len(digests))
		}
	})
}

func TestSamplesCiteTruePlaces(t *testing.T) {
	readShared(t, "samples/README.md")
	folders, _ := filepath.Glob(filepath.Join(shared, "samples", "*", "*.*"))
	for i, path := range folders {
		folders[i] = filepath.Dir(path)
	}
	for _, folder := range slices.Compact(folders) {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			files, err := source.Read([]string{folder}, source.Options{Redact: true})
			if err != nil {
				t.Fatal(err)
			}
			server, err := inventory.Load(files, inventory.Facts{})
			if err != nil {
				t.Fatal(err)
			}
			equal(t, "files read", len(server.Files), len(files.Files))
			checkPlaces(t, server)
		})
	}
}

// checkPlaces checks each citation, and an excerpt from each line of each text, against the file.
func checkPlaces(t failer, server *inventory.Server) {
	lines := map[string][]string{}
	for _, f := range server.Files {
		lines[f.Name()] = strings.Split(f.String(), "\n")
	}
	unescape := strings.NewReplacer(`\"`, `"`, `\\`, `\`, `\/`, "/", `\t`, "\t", `\u003c`, "<", `\u003e`, ">", `\u0026`, "&")
	decoded := map[string]string{}
	check := func(c inventory.Citation) {
		if c.Quote == "" {
			return
		}
		if c.Line < 1 || c.Line > len(lines[c.File]) {
			t.Fatalf("%s has no line %d for %q", c.File, c.Line, c.Quote)
		}
		line := lines[c.File][c.Line-1]
		if _, known := decoded[line]; !known {
			decoded[line] = line + unescape.Replace(line)
		}
		if !strings.Contains(decoded[line], c.Quote) && !strings.Contains(line, `\u`) {
			t.Fatalf("%s:%d is %q, which lacks %q", c.File, c.Line, line, c.Quote)
		}
	}
	visit(reflect.ValueOf(server).Elem(), func(value any) {
		switch value := value.(type) {
		case inventory.Citation:
			check(value)
		case inventory.Text:
			for at := range value.Value {
				if at == 0 || value.Value[at-1] == '\n' || value.Value[at-1] == ' ' && at%4 == 0 {
					check(value.Excerpt(at, min(at+40, len(value.Value))))
				}
			}
		}
	})
}

func visit(value reflect.Value, found func(any)) {
	switch value.Kind() {
	case reflect.Slice:
		for i := range value.Len() {
			visit(value.Index(i), found)
		}
	case reflect.Struct:
		found(value.Interface())
		for i := range value.NumField() {
			if value.Type().Field(i).IsExported() {
				visit(value.Field(i), found)
			}
		}
	}
}
