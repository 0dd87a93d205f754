package sdk

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/mcpvet/mcpvet/inventory/internal/program"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

func code(name string, text []byte) (source.Code, error) {
	kinds := map[string]source.CodeKind{".py": source.Python, ".go": source.Go, ".ts": source.JavaScript, ".mod": source.Dependencies}
	redacted, _, err := secretgate.RedactSource(name, text)
	return source.Code{Name: name, InProject: name, Kind: kinds[path.Ext(name)], Text: redacted}, err
}

// summary has a line for each definition: name, description, arguments (* if required), hints and the lines of its handlers.
func summary(found Found) string {
	var s strings.Builder
	for _, d := range found.Servers {
		fmt.Fprintf(&s, "server %s %q %q\n", d.Name, d.Version, d.Instructions)
	}
	for _, d := range found.Definitions {
		fmt.Fprintf(&s, "%s %s %q", d.Kind, d.Name, strings.Join(strings.Fields(d.Description.String()+" "+d.URI.String()+" "+d.Body.String()), " "))
		for _, a := range d.Arguments {
			s.WriteString(strings.NewReplacer(" []", "", ` ""`, "").Replace(fmt.Sprintf(" (%s%s %s %v %q)", a.Path, map[bool]string{true: "*"}[a.Required], a.Type, a.Enum, a.Description)))
		}
		if d.Kind == tool && !d.HasAllArguments {
			s.WriteString(" (…)")
		}
		for _, hint := range d.Hints {
			fmt.Fprintf(&s, " %s=%t", hint.Name, hint.Value)
		}
		for _, handler := range d.Handlers {
			fmt.Fprintf(&s, " @%d", handler.Line)
		}
		s.WriteString("\n")
	}
	for _, d := range found.Unresolved {
		fmt.Fprintf(&s, "doubt %s:%d %s\n", d.At.File.Name, d.At.Line, d.Why)
	}
	return s.String()
}

// projects are the invented servers in testdata. Each starts with what should be found in it.
func projects(t testing.TB) map[string]*txtar.Archive {
	all := map[string]*txtar.Archive{}
	files, _ := filepath.Glob("testdata/*.txtar")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		all[file] = txtar.Parse(text)
	}
	return all
}

func TestFind(t *testing.T) {
	for name, project := range projects(t) {
		var all []source.Code
		for _, file := range project.Files {
			c, err := code(file.Name, file.Data)
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, c)
		}
		if got := summary(Find(program.Read(all))); got != string(project.Comment) {
			t.Errorf("%s: got\n%swant\n%s", name, got, project.Comment)
		}
	}
}

// exercise asks everything of a file, none of which may fail.
func exercise(t *testing.T, extension string, text []byte) {
	c, err := code("tools"+extension, text)
	if err != nil {
		return
	}
	p := program.Read([]source.Code{c})
	summary(Find(p))
	for _, file := range p.Files {
		lines := strings.Count(file.Source, "\n") + 1
		for n := range file.Root.All() {
			if _, line := n.Quote(); line < 1 || line > lines {
				t.Fatalf("a node is on line %d of %d in\n%s", line, lines, text)
			}
			p.Text(program.At(n))
			p.Items(program.At(n))
			p.Path(program.At(n))
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, project := range projects(f) {
		for _, file := range project.Files {
			f.Add(path.Ext(file.Name), file.Data)
		}
	}
	f.Fuzz(exercise)
}

var damages = flag.Int("damages", 20, "how many damaged copies of each file are read")

func TestDamagedSourceIsRead(t *testing.T) {
	token := regexp.MustCompile(`\w+|"[^"\n]*"|\s+|.`)
	for _, project := range projects(t) {
		for _, file := range project.Files {
			random := rand.New(rand.NewPCG(1, uint64(len(file.Data))))
			for i := 0; i < *damages && len(file.Data) > 0; i++ {
				tokens := token.FindAllString(string(file.Data), -1)
				for range 1 + random.IntN(12) {
					tokens[random.IntN(len(tokens))] = [...]string{"", tokens[random.IntN(len(tokens))]}[random.IntN(2)]
				}
				exercise(t, path.Ext(file.Name), []byte(strings.Join(tokens, "")))
			}
		}
	}
}

// hostile are files that could make a reader take long or use much memory.
func hostile() map[string]string {
	numbered := func(format string, count int) string {
		var s strings.Builder
		for i := range count {
			fmt.Fprintf(&s, format, i, i+1)
		}
		return s.String()
	}
	const library = "import { McpServer } from 'mcp'\n"
	return map[string]string{
		"callers.ts":  library + "function f0(a) { s.tool(a, () => {}) }\n" + numbered("function f%[2]d(a) { f%[1]d(a + 'x'); f%[1]d(a + 'y'); f%[1]d(a); f%[1]d(a) }\n", 30),
		"lists.ts":    library + "const a0 = [{ name: 'x' }]\n" + numbered("const a%[2]d = [...a%[1]d, ...a%[1]d]\n", 60) + "a60.forEach(t => s.tool(t.name))",
		"schemas.ts":  library + "const a0 = z.string()\n" + numbered("const a%[2]d = z.object({ x: a%[1]d, y: a%[1]d }).or(a%[1]d)\n", 60) + numbered("s.tool('t%d%d', a60.shape, f)\n", 500),
		"chain.ts":    library + strings.Repeat("s"+strings.Repeat(".tool(x)", 900)+"\n", 50),
		"classes.py":  "import mcp\nclass C0:\n  name = 'a'\n  description = 'b'\n" + numbered("class C%[2]d(C%[1]d, C%[1]d): x = C%[1]d()\n", 5000),
		"texts.ts":    library + "const d = '" + strings.Repeat("long ", 100_000) + "'\n" + numbered("s.tool('t%d_%d', d + d, f)\n", 5000),
		"many.py":     "import mcp\n" + numbered("@app.tool()\ndef t%d_%d(a): ...\n", 30_000),
		"same.go":     "package a\nfunc f() {\n" + numbered("t := NewTool(\"same\", \"%d %d\"); s.AddTool(t, func() {})\n", 8_000) + "}",
		"patterns.ts": library + strings.Repeat("(/[ ", 100_000),
		"generics.ts": library + strings.Repeat("a<b,", 100_000),
	}
}

func BenchmarkHostile(b *testing.B) {
	for name, text := range hostile() {
		c, _ := code(name, []byte(text))
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Find(program.Read([]source.Code{c}))
			}
		})
	}
}

func TestWhatIsTooIntricateIsDoubted(t *testing.T) {
	for _, name := range []string{"callers.ts", "patterns.ts", "texts.ts"} {
		c, _ := code(name, []byte(hostile()[name]))
		if found := Find(program.Read([]source.Code{c})); found.Unresolved == nil {
			t.Errorf("%s: %d definitions, and no doubt", name, len(found.Definitions))
		}
	}
}
