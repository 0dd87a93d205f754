package inventory_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// file is a supplied file. One whose name starts with "folder/" was found rather than named.
type file struct{ name, text string }

// failer is what testing and rapid have in common.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func bundle(t failer, files ...file) source.Bundle {
	t.Helper()
	var b source.Bundle
	for _, f := range files {
		name, inFolder := strings.CutPrefix(f.name, "folder/")
		doc, err := secretgate.Clear(name, []byte(f.text))
		if err != nil {
			t.Fatalf("the gate stopped %s: %v", name, err)
		}
		b.Files = append(b.Files, source.File{Document: doc, Named: !inFolder})
	}
	return b
}

func load(t failer, files ...file) *inventory.Server {
	t.Helper()
	server, err := inventory.Load(bundle(t, files...), inventory.Facts{})
	if err != nil {
		t.Fatalf("Load: %v", err)
	}
	return server
}

func refusal(t *testing.T, files ...file) *secretgate.InputError {
	t.Helper()
	_, err := inventory.Load(bundle(t, files...), inventory.Facts{})
	var problem *secretgate.InputError
	if !errors.As(err, &problem) || problem.Hint == "" {
		t.Fatalf("Load gave %v, want an InputError with a next step", err)
	}
	return problem
}

func typed(t *testing.T, text string) secretgate.Text {
	t.Helper()
	cleared, err := secretgate.ClearText("test", text)
	if err != nil {
		t.Fatal(err)
	}
	return cleared
}

const shared = "../../shared"

// readShared reads real material that lies beside the checkout, and skips the test without it.
func readShared(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(shared, path))
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("no real samples beside the checkout")
	} else if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// md lets a raw string hold Markdown, with ' for a backtick.
func md(text string) string { return strings.ReplaceAll(text, "'", "`") }

// rows writes each capability as "name(required, optional?): description", after its kind unless it is a tool.
func rows(server *inventory.Server) string {
	var lines []string
	for _, c := range server.Capabilities {
		var arguments []string
		for _, a := range c.Arguments {
			if arguments = append(arguments, a.Path); !a.Required {
				arguments[len(arguments)-1] += "?"
			}
		}
		line := fmt.Sprintf("%s %s(%s): %s", c.Kind, c.Name.Value, strings.Join(arguments, ", "), c.Description.Value)
		lines = append(lines, strings.TrimSuffix(strings.TrimSpace(strings.TrimPrefix(line, "tool ")), ":"))
	}
	return strings.Join(lines, "\n")
}

func joined(texts []inventory.Text) string {
	words := make([]string, len(texts))
	for i, text := range texts {
		words[i] = text.Value
	}
	return strings.Join(words, " ")
}

// gaps lists the kinds of gap, apart from the missing manifest and README that most fixtures have.
func gaps(server *inventory.Server) string {
	var kinds []string
	for _, gap := range server.Gaps {
		if gap.Kind != inventory.NoManifest && gap.Kind != inventory.NoREADME {
			kinds = append(kinds, string(gap.Kind))
		}
	}
	return strings.Join(kinds, " ")
}

func notes(server *inventory.Server) string {
	var texts []string
	for _, note := range server.Notes {
		texts = append(texts, note.Text)
	}
	return strings.Join(texts, "\n")
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func contains(t *testing.T, what, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("%s = %q, want it to contain %q", what, got, want)
	}
}
