package secretgate_test

import (
	"bytes"
	"os"
	"path/filepath"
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

func benchmarkFiles(b *testing.B, patterns ...string) {
	var all bytes.Buffer
	for _, raw := range realFiles(b, patterns...) {
		all.Write(raw)
	}
	b.SetBytes(int64(all.Len()))
	for b.Loop() {
		if _, err := secretgate.Clear("input", all.Bytes()); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkClearTools(b *testing.B) {
	benchmarkFiles(b, "samples/*/tools.json", "corpus/tune/*/tools.json")
}

func BenchmarkClearReadmes(b *testing.B) { benchmarkFiles(b, "corpus/readmes/*") }

func BenchmarkClearText(b *testing.B) {
	for b.Loop() {
		if _, err := secretgate.ClearText("task", "Triage new issues: read them, label them and comment."); err != nil {
			b.Fatal(err)
		}
	}
}
