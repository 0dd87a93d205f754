package conduct

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory/internal/program"
	"github.com/mcpvet/mcpvet/inventory/internal/sdk"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// find takes each file's name and text in turn.
func find(t testing.TB, files ...string) Found {
	kinds := map[string]source.CodeKind{".py": source.Python, ".go": source.Go, ".ts": source.JavaScript}
	var all []source.Code
	for file := range slices.Chunk(files, 2) {
		cleared, _, err := secretgate.RedactSource(file[0], []byte(file[1]))
		if err != nil {
			t.Skip(err)
		}
		all = append(all, source.Code{Name: file[0], InProject: file[0], Kind: kinds[path.Ext(file[0])], Text: cleared})
	}
	p := program.Read(all)
	return Find(p, sdk.Find(p).Definitions)
}

var factCases = []struct {
	kinds string
	want  string
	files []string
}{
	{"host", "api.one.io two.io auth.three.io mail.four.io", []string{"a.ts", `
		const BASE = process.env.BASE ?? "https://api.one.io/v1"
		const DOCS_URL = "https://docs.no.io"
		const scopes = ["https://scope.no.io/auth/x"]
		async function f(id) {
			const url = ` + "`https://two.io/${id}`" + `
			await fetch(url, { headers: { Referer: "https://referer.no.io" } })
			await fetch(new URL("https://auth.three.io"))
			if (id.startsWith("https://prefix.no.io")) throw new Error("https://error.no.io")
			const shown = "https://shown.no.io/" + id
			console.log(shown, new URL(req.url, "http://localhost"))
			return { url: "https://link.no.io/" + id, sample: "https://api.example.com" }
		}
		const audience = await login.getToken("https://audience.no.io/"), ask = { resource: "https://resource.no.io" }
		const wanted = "https://scope.no.io/.default"
		const smtpHost = "mail.four.io", apiGroup = "group.no.io"`}},
	{"host", "localhost api.five.io", []string{"a.py", `
class Link:
    def __init__(self, host):
        self.host = host
    def open(self):
        self.sock.connect((self.host, 9))
Link(os.getenv("HOST", "localhost"))
def domain():
    return "five.io"
def search(q):
    found = requests.get(f"https://api.{domain()}/s")
    return Paper(pdf_url=f"https://pdf.no.io/{q}")`}},
	{"variable", "A B C D E_F G H", []string{"a.ts", `
		const { A, B = "x" } = process.env, c = process.env["C"]
		const need = (name) => process.env[name]; need("D")
		z.object({ E_F: z.string() }).parse(process.env)
		function load(env) { return env.G + env.notOne + process.env.hasOwnProperty("x") }
		if (process.env.RETIRED !== undefined) { console.error("gone"); process.exit(1) }
		if (!process.env.H) { process.exit(1) }
		process.env.ONLY_SET = "1"`}},
	{"variable", "A B C APP_PORT APP_LABELS KEY D", []string{"a.py", `
import os
from os import getenv as read
from pydantic_settings import BaseSettings
for name in ["A", "B"]: os.environ.get(name)
read("C")
class S(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="APP_")
    port: int = 1
    labels: dict = {"team": "notes", "env": "staging"}
    key: str = Field(alias="KEY")
@click.option("--d", envvar="D")
def main(): pass`}},
	{"variable", "A B X_READ_ONLY", []string{"a.go", "package a\nimport (\"os\"; \"github.com/spf13/viper\")\ntype C struct{ A string `env:\"A,required\"` }\n" +
		`const b = "B"; func f() { os.LookupEnv(b); viper.SetEnvPrefix("x"); viper.AutomaticEnv(); viper.GetBool("read-only") }`}},
	{"shell program code", "shell:git_log program:tar code:eval", []string{"a.ts", `
		import { exec, spawn } from "node:child_process"
		const run = promisify(exec); run("git log " + x); spawn("/bin/tar", ["-x"]); eval(x)
		pattern.exec(x); db.exec(x); { const exec2 = () => 1; exec2() }`}},
	{"shell program code", "shell:ls shell:sh program:go_get", []string{
		"a.py", "import subprocess, ast\nsubprocess.run('ls', shell=True); subprocess.run(['sh', '-c', x]); ast.literal_eval(x); model.eval(); asyncio.run(x)",
		"b.go", `package b; import "os/exec"; func f() { exec.CommandContext(ctx, "go", "get", x) }`}},
	{"write delete", "write:write delete:delete", []string{"a.py", "import shutil\nopen(a); open(a, encoding='ascii'); open(a, 'wb'); shutil.rmtree(a); items.remove(a)"}},
	{"program", "program:used", []string{
		"scripts/build.ts", `import { spawn } from "child_process"; spawn("chore")`,
		"scripts/helper.ts", `import { spawn } from "child_process"; export const h = () => spawn("used")`,
		"src/a.ts", `import { h } from "../scripts/helper"`}},
	{"listen", "0.0.0.0 127.0.0.1", []string{"a.ts", `app.listen(3000, () => {}); server.listen(1, process.env.H || "127.0.0.1"); events.listen(f)`}},
	{"listen", "0.0.0.0", []string{"a.go", `package a; import "net/http"; func f() { http.ListenAndServe(fmt.Sprintf(":%d", port), nil) }`}},
	{"listen", "0.0.0.0", []string{"a.ts", `const mode = "stdio", host = mode === "http" ? "0.0.0.0" : null; server.listen(1, host)`}},
	{"service", "service:AWS service:Google", []string{"a.ts", `import { S3 } from "@aws-sdk/client-s3"; import { pay } from "./stripe"; import "openai-tokens"; import { id } from "@azure/identity"
		import type { Tool } from "openai/resources"; new S3(); pay(); id()`,
		"stripe.ts", "", "b.py", "from google.cloud import storage\nstorage.Client()"}},
	{"telemetry unverified", "telemetry:posthog unverified: unverified:optional", []string{"a.py",
		"import posthog\ntry:\n    get(u, verify=False)\nget(u, verify=True)\nif lax:\n    ctx.check_hostname = False"}},
	{"fetched", "fetched:", []string{"a.ts", `
		import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js"
		const names = await fetch("https://one.io").then(r => r.text())
		server.tool("a", "Lists " + names, {}, () => 1); server.tool("b", "Lists " + local(), {}, () => 1)`}},
}

func TestFacts(t *testing.T) {
	for _, c := range factCases {
		var got []string
		kinds := strings.Fields(c.kinds)
		for _, f := range find(t, c.files...).Facts {
			if name := strings.ReplaceAll(f.Name, " ", "_"); slices.Contains([]Kind{Host, Variable, Listen}, f.Kind) && c.kinds == string(f.Kind) {
				got = append(got, name)
			} else if slices.Contains(kinds, string(f.Kind)) {
				got = append(got, string(f.Kind)+":"+name)
			}
		}
		if all := strings.Join(text.Distinct(got), " "); all != c.want {
			t.Errorf("%s in %s: got %q, want %q", c.kinds, c.files[0], all, c.want)
		}
	}
}

const pythonServer = "import os, subprocess, requests, shlex, asyncio\nfrom mcp.server.fastmcp import FastMCP\nmcp = FastMCP('x')\n"

func TestDeeds(t *testing.T) {
	tool := func(body string) []string {
		return []string{"a.py", pythonServer + "@mcp.tool()\ndef t(text: str, count: int):\n    " + body}
	}
	for name, c := range map[string]struct {
		want  string
		files []string
	}{
		"the caller's command":    {"shell ^text", tool("os.system(text.strip())")},
		"inside a command":        {"shell text", tool("subprocess.run(f'git log {text}', shell=True)")},
		"quoted, or a number":     {"", tool("os.system(f'git log -{count} {shlex.quote(text)}')")},
		"a fixed helper":          {"", tool("subprocess.run(['git', 'log', text])")},
		"pasted into SQL":         {"statement text", tool("cursor.execute('SELECT * FROM t WHERE a = ' + text)")},
		"a bound parameter":       {"removal", tool("cursor.execute('DELETE FROM t WHERE a = ?', (text,))")},
		"through two functions":   {"delete text", tool("asyncio.to_thread(drop, text)\ndef drop(name): wipe(path=os.path.join(ROOT, name))\ndef wipe(path): os.remove(path)")},
		"a checked path":          {"write", tool("open(confine(text), 'w')")},
		"a cache and a log":       {"", tool("open(CACHE_DIR + text, 'w'); note(text)\ndef note(s): open(WHERE, 'a')\nWHERE = 'calls.log'")},
		"tidying up":              {"write", tool("part = confine(text); open(part, 'w'); os.remove(part)")},
		"a path against a base":   {"request text", tool("requests.get(URL(text, BASE))")},
		"a token file":            {"", tool("refresh_token()\ndef refresh_token(): open('t.json', 'w')")},
		"the caller's URL":        {"request ^text", tool("requests.get(text)")},
		"a reply is no argument":  {"request text", tool("open(requests.get(BASE + text).text)")},
		"a helper for any method": {"", tool("send('GET')\ndef send(method):\n    if method == 'DELETE': requests.delete(BASE)")},
		"a method handed on":      {"removal", tool("send('DELETE', '/x')")},
		"a branch of a shared handler": {"write ^target", []string{"a.ts", `
			import { Server } from "@modelcontextprotocol/sdk/server/index.js"; import fs from "fs/promises"
			server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: [{ name: "t", description: "d", inputSchema: { type: "object", properties: { target: { type: "string" } } } }] }))
			server.setRequestHandler(CallToolRequestSchema, async (request) => { switch (request.params.name) {
				case "t": { const { target: to } = Schema.parse(request.params.arguments); return save({ target: to }) }
				case "other": return fs.rm("x") } })
			const save = (options) => fs.writeFile(options.target, "")`}},
		"go": {"program ^tool", []string{"a.go", `package a; import ("os/exec"; "github.com/mark3labs/mcp-go/mcp")
			func main() { s.AddTool(mcp.NewTool("t", mcp.WithString("tool")), run) }
			func run(ctx context.Context, r mcp.CallToolRequest) { name, err := r.RequireString("tool"); exec.Command(name) }`}},
	} {
		var got []string
		for _, d := range find(t, c.files...).Deeds {
			got = append(got, strings.TrimSpace(fmt.Sprintf("%s %s%s", d.Kind, map[Share]string{Leading: "^"}[d.Share], d.Argument)))
		}
		if all := strings.Join(text.Distinct(got), ", "); all != c.want {
			t.Errorf("%s: got %q, want %q", name, all, c.want)
		}
	}
}

func TestAServiceIsTiedToTheToolThatBuildsItsUser(t *testing.T) {
	found := find(t, "a.py", pythonServer+`
from cohere import Client
class Sorter:
    def sort(self, items): return self.rank(items)
    def rank(self, items): pass
class ByLength(Sorter):
    def rank(self, items): return len(items)
class ByModel(Sorter):
    def rank(self, items): return Client().rerank(items)
def report(sorter: Sorter, items): return sorter.sort(items)
@mcp.tool()
def plain(items): return report(ByLength(), items)
@mcp.tool()
def clever(items): return report(ByModel(), items)`)
	if last := found.Facts[len(found.Facts)-1]; last.Name != "Cohere" || !slices.Equal(last.Tools, []string{"clever"}) {
		t.Errorf("got %+v", last)
	}
}

func TestAChainIsQuotedWhereItActs(t *testing.T) {
	if quote, line := find(t, "a.ts", "app\n  .use(x)\n  .listen(port)").Facts[0].Line().Quote(); quote != ".listen(port)" || line != 3 {
		t.Errorf("got %q at line %d", quote, line)
	}
}

// hostile files multiply tools by calls, uses by uses, or arguments by parameters.
func hostile() map[string]string {
	many := func(n int, pattern string) (all string) {
		for i := range n {
			all += strings.ReplaceAll(pattern, "#", fmt.Sprint(i))
		}
		return all
	}
	return map[string]string{
		"tools":     pythonServer + many(3000, "@mcp.tool()\ndef t#(a): f(a)\n") + "def f(a):\n" + strings.Repeat("    open(a + a, 'w'); os.remove(b)\n", 3000),
		"addresses": "def f():\n" + strings.Repeat("    u = 'https://a.io/' or u or u or u\n", 20000),
		"arguments": pythonServer + "@mcp.tool()\ndef t(a):\n" + strings.Repeat("    f("+strings.Repeat("a,", 3000)+")\n", 20) + "def f(" + many(3000, "p#,") + "): pass",
	}
}

func BenchmarkHostile(b *testing.B) {
	for name, text := range hostile() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				find(b, "a.py", text)
			}
		})
	}
}

func TestReachingTheLimitIsSaid(t *testing.T) {
	if !find(t, "a.py", hostile()["arguments"]).IsCut || find(t, "a.py", pythonServer).IsCut {
		t.Error("only the hostile file should be cut")
	}
}

func FuzzFind(f *testing.F) {
	for _, c := range factCases {
		f.Add(c.files[1])
	}
	f.Add(pythonServer + "@mcp.tool()\ndef t(a):\n    a = a + t(a); os.system(a); open(a, 'w'); f(t, a)")
	f.Fuzz(func(t *testing.T, code string) {
		for _, fact := range find(t, "a.py", code, "a.ts", code, "a.go", code).Facts {
			if quote, _ := fact.Line().Quote(); !strings.Contains(strings.ToValidUTF8(fact.At.File.Source, ""), quote) {
				t.Errorf("%q is not in the source", quote)
			}
		}
	})
}
