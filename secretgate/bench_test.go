package secretgate_test

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/mcpvet/mcpvet/secretgate"
)

// corpus lies beside the repository, and is not part of it.
const corpus = "../../shared"

// realFiles skips the test where the corpus is absent.
func realFiles(tb testing.TB, patterns ...string) map[string][]byte {
	tb.Helper()
	files := map[string][]byte{}
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(filepath.Join(corpus, pattern))
		if len(paths) == 0 {
			tb.Skip("no corpus")
		}
		for _, path := range paths {
			raw, err := os.ReadFile(path)
			if err != nil {
				tb.Fatal(err)
			}
			files[path] = raw
		}
	}
	return files
}

var toolLists = []string{"samples/*/tools.json", "corpus/tune/*/tools.json"}

func joined(b *testing.B, patterns ...string) []byte {
	var all bytes.Buffer
	files := realFiles(b, patterns...)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		all.Write(files[path])
	}
	b.SetBytes(int64(all.Len()))
	return all.Bytes()
}

func benchmarkFiles(b *testing.B, patterns ...string) {
	all := joined(b, patterns...)
	for b.Loop() {
		if _, err := secretgate.Clear("input", all); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkClearTools(b *testing.B) { benchmarkFiles(b, toolLists...) }

func BenchmarkStockGitleaksTools(b *testing.B) {
	stock, all := stockGitleaks(b, 0), joined(b, toolLists...)
	for b.Loop() {
		stock.DetectBytes(all)
	}
}

func BenchmarkClearReadmes(b *testing.B) { benchmarkFiles(b, "corpus/readmes/*") }

func BenchmarkClearText(b *testing.B) {
	for b.Loop() {
		if _, err := secretgate.ClearText("task", "Triage new issues: read them, label them and comment."); err != nil {
			b.Fatal(err)
		}
	}
}
