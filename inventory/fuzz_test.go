package inventory_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// fuzzFile checks that any text under a name gives a server with named rows, or an InputError.
func fuzzFile(f *testing.F, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := secretgate.Clear(name, []byte(text))
		if err != nil {
			return
		}
		server, err := inventory.Load(source.Bundle{Files: []source.File{{Document: doc, Named: true}}}, inventory.Facts{})
		var problem *secretgate.InputError
		if err != nil {
			equal(t, "is an InputError", errors.As(err, &problem), true)
			return
		}
		for _, c := range server.Capabilities {
			if c.Name.IsZero() || c.Name.Cite().Line < 1 || c.Name.Line > 1+strings.Count(text, "\n")+strings.Count(text, "\r") {
				t.Errorf("a row is named %+v", c.Name)
			}
		}
	})
}

func FuzzJSON(f *testing.F) {
	fuzzFile(f, "a.json", toolList(readTool), request("1", "tools/list", "{}")+"data: "+reply("1", toolList(wipeTool)),
		`{"tools":[{"name":"a","inputSchema":{"properties":{"b":{"$ref":"#/$defs/c"}},"$defs":{"c":{"anyOf":[{"items":{}}]}}}}]}`,
		`{"mcpServers":{"n":{"command":"A=b docker run -e K=v 'x y'"}}} // note`, `{"name":"a","packages":[{"runtimeArguments":[{"name":"-e"}]}]}`)
}

func FuzzYAML(f *testing.F) {
	fuzzFile(f, "a.yaml", "tools:\n- &a {name: a, description: \"b\\\n  \\u00e9\"}\n- <<: *a\n  name: 'it''s'\n- x(y): >\n    z\n", "name: n\ninventory: |\n  a_b(c) - d\n")
}

func FuzzTOML(f *testing.F) {
	fuzzFile(f, "a.toml", "[[tools]]\nname = 'a'\ndescription = \"\"\"\nb\\\n c\"\"\"\n[tools.inputSchema]\nproperties.x = {enum = [1, 2026-01-01]}\n")
}

func FuzzTable(f *testing.F) {
	fuzzFile(f, "a.csv", "Title\nname;description;arguments;read-only\na(b);\"c\nd\";e: int = 1;yes\n")
}

func FuzzREADME(f *testing.F) {
	fuzzFile(f, "README.md", md("# A\n## Tools\n### T ('a_b')\nText\n\n**Inputs:**\n- 'c' (string): d\n  - 'e'\n\n| Tool | Scopes |\n|-|-|\n| 'f', 'g' | h |\n"),
		md("<details><summary><b>Tools</b></summary>\n\n1. **[get_a](#a)** - b <!-- c -->\n</details>\n<table><tr><td>a</td></tr>\n\n> '''sh\n> claude mcp add a -- npx b <c>\n> X_Y=1 # z\n> '''\n- '--a', 'B_C=d': e"))
}

func FuzzTicket(f *testing.F) {
	fuzzFile(f, "stdin", "Server: a\nTools:\n- a_b(c, d?: int) - e\nf_g (h) I\n  Inputs: j\n||Tool||\n|k|\nIt has l_m(n).\n{code}\n"+toolList(readTool)+"\n{code}")
}

func benchmarkLoad(b *testing.B, files ...file) {
	supplied := bundle(b, files...)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := inventory.Load(supplied, inventory.Facts{}); err != nil {
			b.Fatal(err)
		}
	}
}

// distinctTools is a list of tools of about 1 KB each, no two with the same schema.
func distinctTools(count int) file {
	tools := make([]string, count)
	for i := range tools {
		properties := make([]string, 6)
		for p := range properties {
			properties[p] = fmt.Sprintf(`"field_%d_%d":{"type":"string","description":"The value of field %[2]d, as the notebook service knows it"}`, i, p)
		}
		tools[i] = fmt.Sprintf(`{"name":"get_note_%d","description":"%s","annotations":{"readOnlyHint":true},"inputSchema":{"type":"object","properties":{%s}}}`,
			i, strings.Repeat("Returns one note from a notebook. ", 8), strings.Join(properties, ",\n"))
	}
	return file{"tools.json", toolList(tools...)}
}

func BenchmarkLoadUsual(b *testing.B) {
	entry := md("### get_note_%d\n\nReturns one note from a notebook, with its title, its body and the time of its last change.\n\n**Parameters:**\n") +
		strings.Repeat(md("- 'field' (string, optional): The value of a field, as the notebook service knows it\n"), 6) + "\n"
	text := "# Notes\n\n## Tools\n\n"
	for i := range 15 {
		text += fmt.Sprintf(entry, i)
	}
	benchmarkLoad(b, distinctTools(15), file{"README.md", text})
}

func BenchmarkLoad1000Tools(b *testing.B) { benchmarkLoad(b, distinctTools(1000)) }
