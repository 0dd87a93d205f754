package inventory_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestUnusableFiles(t *testing.T) {
	const private = "PRIVATE"
	bomb := "a0: &a0 [x, x]\n"
	for i := range 40 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for _, test := range []struct {
		file
		want string
	}{
		{file{"a.json", " \n"}, "a.json: is empty"},
		{file{"folder/tools.json", ""}, "tools.json: is empty"},
		{file{"folder/list.json", "{\"tools\":[\n{\"name\":" + private + "}]}"}, "list.json:2: is not valid JSON: a word without double quotes"},
		{file{"a.json", "{\"tools\":[\n{\"name\":\"" + private}, "a.json:2: is not valid JSON: it ends before"},
		{file{"a.json", "{'tools': '" + private + "'}"}, "a single quote"},
		{file{"stdin", "{\"tools\": [{\"name\": \"a\"}\n{\"name\": \"b\"}]}"}, "stdin:2: is not valid JSON: a missing comma"},
		{file{"a.jsonl", reply("1", toolList(readTool)) + `{"jsonrpc":"2.0","result":{"tools":[`}, "a.jsonl:2: is not valid JSON"},
		{file{"folder/server.yaml", "name: a\nimage: *" + private}, "is not valid YAML"},
		{file{"a.yaml", "name:\u00a0a\ntools: []"}, "a.yaml:1: is not valid YAML: a non-breaking space"},
		{file{"a.toml", "a = 1\nb = " + private}, "a.toml:2: is not valid TOML"},
		{file{"ticket.txt", "Hello\n```json\n{\"tools\": [" + private + "]}\n```"}, "ticket.txt:3: is not valid JSON"},
		{file{"tools.json", `{"tools":"` + private + `"}`}, `"tools" is not a list`},
		{file{"a.json", `{"jsonrpc":"2.0","result":{"tools":{}}}`}, `"tools" is not a list`},
		{file{"a.json", "{\"tools\":[" + readTool + ",\n{\"description\":\"" + private + "\"}]}"}, "a.json:2: an entry of the tool list has no name"},
		{file{"folder/tools.json", `{"colour":"` + private + `"}`}, "holds no tool list"},
		{file{"stdin", "{'tools': []}"}, "stdin:1: is not valid JSON: a single quote"},
		{file{"stdin", "tools:\n- name: a\n  description: b: c"}, "stdin:3: is not valid YAML"},
		{file{"tools.txt", "It has a few tools."}, "tools.txt:1: holds no tool list"},
		{file{"a.csv", "name,description,arguments\na,Reads, in full,path"}, "a.csv:2: a row has more cells"},
		{file{"a.csv", "a," + private}, "has no header row"},
		{file{"a.csv", "name,description\na,\"" + private + "\nb,c\n"}, "a.csv:2: a quoted cell is never closed"},

		{file{"a.json", strings.Repeat("[", 1<<16)}, "limit of 200 levels"},
		{file{"a.yaml", "a: " + strings.Repeat("[", 300) + strings.Repeat("]", 300)}, "limit of 200 levels"},
		{file{"a.toml", "[" + strings.Repeat("a.", 300) + "a]"}, "limit of 200 levels"},
		{file{"README.md", strings.Repeat("> ", 300) + "a"}, "limit of 200 levels"},
		{file{"a.json", "[" + strings.Repeat("1,", 50_001) + "1]"}, "limit of 50000 entries"},
		{file{"a.yaml", bomb}, "aliases that expand past the limit"},
		{file{"a.yaml", "a: &a [*a]"}, "an alias refers to a value that contains it"},
		{file{"a.json", toolList(strings.Repeat(`{"name":"a"},`, 10_001))}, "limit of 10000 capabilities"},
	} {
		t.Run(test.want, func(t *testing.T) {
			problem := refusal(t, file{"good.json", toolList(readTool)}, test.file)
			contains(t, "error", problem.Error(), test.want)
			equal(t, "quotes the input", strings.Contains(problem.Error()+problem.Hint, private), false)
		})
	}
}

func TestNothingRecognised(t *testing.T) {
	contains(t, "one file", refusal(t, file{"a.txt", "Buy milk."}).Error(), "a.txt: is not a tool list")
	contains(t, "a folder", refusal(t, file{"folder/a.json", "{}"}, file{"folder/b.yaml", "a: b"}).Error(), "none of the files")
	contains(t, "an error reply", refusal(t, file{"a.json", `{"jsonrpc":"2.0","id":1,"error":{"code":-32000,"message":"Denied"}}`}).Error(), "an error reply")
}

func TestSkippedFiles(t *testing.T) {
	for skipped, reason := range map[file]string{
		{"folder/tsconfig.json", `{"compilerOptions":{}}`}:                             "not a tool list",
		{"folder/glama.json", `{"maintainers":["a"]}`}:                                 "not a tool list",
		{"folder/api.yaml", "openapi: 3.1.0\nservers:\n- url: https://a.example"}:      "not a tool list",
		{"folder/kustomization.yaml", "resources:\n- a.yaml"}:                          "not a tool list",
		{"folder/data.json", `{"a":`}:                                                  "not valid JSON",
		{"folder/blank.txt", ""}:                                                       "empty",
		{"review.json", `{"format":1,"suggestion":{},"tools":[` + wipeTool + `]}`}:     "own output",
		{"diff.json", `{"format":1,"mcpvet_version":"1"}`}:                             "own output",
		{"a.md", "# MCP server review: notes\n- notes_wipe(path) - Erases"}:            "own output",
		{"a.txt", "h1. MCP server questions: notes"}:                                   "own output",
		{"a.html", "<!doctype html>\n<html><head><title>MCP server review: n</title>"}: "own output",
	} {
		server := load(t, file{"tools.json", toolList(readTool)}, skipped)
		equal(t, skipped.name+": rows", rows(server), "read(path): Returns a note")
		if equal(t, skipped.name+": skipped", len(server.Skipped), 1); len(server.Skipped) == 1 {
			contains(t, skipped.name, server.Skipped[0].Reason, reason)
		}
	}
}
