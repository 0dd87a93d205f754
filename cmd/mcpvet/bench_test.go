package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/mcpvet/mcpvet/secretgate"
)

const stride = 7919

var benchInputs = flag.String("inputs", "", "keep the benchmark's inputs in this folder, to time the whole process on them")

// realTools returns the tool definitions of the unlabelled corpus, less any that the gate stops.
func realTools(b *testing.B) []map[string]json.RawMessage {
	packed, err := os.ReadFile(projectRoot + "/../shared/corpus/unlabelled.jsonl.gz")
	if err != nil {
		b.Skip("../shared is absent")
	}
	lines, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		b.Fatal(err)
	}
	var tools []map[string]json.RawMessage
	for decoder := json.NewDecoder(lines); decoder.More(); {
		var line json.RawMessage
		var server struct{ Tools []map[string]json.RawMessage }
		if err := errors.Join(decoder.Decode(&line), json.Unmarshal(line, &server)); err != nil {
			b.Fatal(err)
		}
		if _, err := secretgate.Clear("server", line); err == nil {
			tools = append(tools, server.Tools...)
		}
	}
	return tools
}

// writeList writes a list of count real tools under unique names, and returns its path.
func writeList(b *testing.B, folder string, tools []map[string]json.RawMessage, count int) string {
	var list bytes.Buffer
	list.WriteString(`{"tools": [`)
	for i := range count {
		// A stride spreads even a short list over the whole corpus.
		tool := tools[i*stride%len(tools)]
		name := tool["name"]
		tool["name"] = fmt.Appendf(nil, `%s_%d"`, name[:len(name)-1], i)
		encoded, err := json.MarshalIndent(tool, "    ", "  ")
		if err != nil {
			b.Fatal(err)
		}
		tool["name"] = name
		if i > 0 {
			list.WriteByte(',')
		}
		list.WriteString("\n    " + string(encoded))
	}
	path := filepath.Join(folder, fmt.Sprintf("tools-%d.json", count))
	if err := os.WriteFile(path, append(list.Bytes(), "]}\n"...), 0o600); err != nil {
		b.Fatal(err)
	}
	return path
}

func BenchmarkDraft(b *testing.B) {
	tools, folder := realTools(b), *benchInputs
	if folder == "" {
		folder = b.TempDir()
	}
	for _, input := range []struct{ name, path string }{
		{"usual", projectRoot + "/../shared/samples/filesystem"},
		{"1000", writeList(b, folder, tools, 1000)},
		{"10000", writeList(b, folder, tools, 10000)},
	} {
		b.Run(input.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				output(b, "draft", input.path, "--task", "Search and read files. Never delete anything.")
			}
		})
	}
}
