package inventory_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mcpvet/mcpvet/inventory"
)

// TestREADMEAccuracy measures extraction from real READMEs against testdata/readme-tools.txt.
func TestREADMEAccuracy(t *testing.T) {
	labels, err := os.ReadFile("testdata/readme-tools.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, set := range []string{"samples/", "corpus/"} {
		var documented, rows, right int
		for line := range strings.Lines(string(labels)) {
			path, names, _ := strings.Cut(line, ":")
			if !strings.HasPrefix(path, set) {
				continue
			}
			want := strings.Fields(names)
			got := toolNames(load(t, file{"README.md", readShared(t, filepath.FromSlash(path))}))
			missed := slices.DeleteFunc(slices.Clone(want), func(name string) bool { return slices.Contains(got, name) })
			extra := slices.DeleteFunc(slices.Clone(got), func(name string) bool { return slices.Contains(want, name) })
			if len(missed)+len(extra) > 0 {
				t.Logf("%s: missed %v, extra %v", path, missed, extra)
			}
			documented, rows, right = documented+len(want), rows+len(got), right+len(want)-len(missed)
		}
		t.Logf("%s found %d of %d documented tools; %d of %d rows are real", set, right, documented, right, rows)
		if 100*right < 95*documented || 100*right < 95*rows {
			t.Errorf("%s is below 95%%", set)
		}
	}
}

func toolNames(server *inventory.Server) []string {
	var names []string
	for _, c := range server.Capabilities {
		if c.Kind == inventory.Tool {
			names = append(names, c.Name.Value)
		}
	}
	return names
}
