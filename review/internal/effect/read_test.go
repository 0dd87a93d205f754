package effect

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/corpus"
)

func text(value string) inventory.Text {
	return inventory.Text{Value: value, File: "tools.json", Line: 1}
}

func arg(name, description string) inventory.Argument {
	return inventory.Argument{Name: text(name), Path: name, Type: "string", Description: text(description), Required: true}
}

func tool(description string, arguments ...inventory.Argument) *inventory.Capability {
	return &inventory.Capability{Kind: inventory.Tool, Name: text("tool_1"), Description: text(description), Arguments: arguments}
}

// example reads "description (argument)", where the argument is optional and in lower case.
func example(line string) *inventory.Capability {
	line = strings.ReplaceAll(line, `\n`, "\n")
	if i := strings.LastIndex(line, " ("); i > 0 && strings.HasSuffix(line, ")") {
		if name := line[i+2 : len(line)-1]; strings.Trim(name, "abcdefghijklmnopqrstuvwxyz_") == "" {
			return tool(line[:i], arg(name, ""))
		}
	}
	return tool(line)
}

func effectsOf(r Reading) string {
	var names []string
	for _, claim := range r.Claims {
		names = append(names, string(claim.Effect))
	}
	return strings.Join(names, " ")
}

func TestDescriptions(t *testing.T) {
	lines, err := os.ReadFile("testdata/descriptions.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(lines)) {
		want, description, found := strings.Cut(strings.TrimSpace(line), " | ")
		if !found || strings.HasPrefix(line, "#") {
			continue
		}
		labels, reading := corpus.LabelSet(strings.Fields(want)), Read(example(description))
		if slices.ContainsFunc(All, func(e Effect) bool {
			return !labels.Tolerates(string(e)) && labels.Requires(string(e)) != reading.Has(e)
		}) {
			t.Errorf("%s: got %q, want %q", description, effectsOf(reading), want)
		}
	}
}
