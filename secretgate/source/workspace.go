package source

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/words"
)

// maxPackageDepth is how far below the supplied folder a server's package is looked for.
const maxPackageDepth = 4

// peek is the start of a file, or empty. What it reads is never shown, so it needs no gate.
func (t tree) peek(folder, name string) string {
	const longestManifest = 256 << 10
	at := path.Join(folder, name)
	if info, err := fs.Stat(t.files, at); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := t.files.Open(at)
	if err != nil {
		return ""
	}
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, longestManifest))
	return string(text)
}

// mentions reports whether a manifest holds one of the parts.
func (t tree) mentions(folder, manifest string, parts ...string) bool {
	return words.HasAny(t.peek(folder, manifest), parts...)
}

func (t tree) has(folder, manifest string) bool { return t.peek(folder, manifest) != "" }

// usesMCP is true for a folder whose manifest depends on a library of the protocol.
func (t tree) usesMCP(folder string) bool {
	return t.mentions(folder, "package.json", "@modelcontextprotocol/", "fastmcp", `"mcpName"`) ||
		t.mentions(folder, "pyproject.toml", `"mcp"`, `"mcp[`, `"mcp>`, `"mcp=`, `"mcp~`, "\nmcp ", "fastmcp") ||
		t.mentions(folder, "requirements.txt", "mcp") || t.mentions(folder, "go.mod", "mcp-go", "modelcontextprotocol/")
}

func (t tree) isWorkspace(folder string) bool {
	return t.mentions(folder, "package.json", `"workspaces"`) || t.mentions(folder, "pnpm-workspace.yaml", "packages:") ||
		t.mentions(folder, "pyproject.toml", "[tool.uv.workspace]") || t.has(folder, "go.work")
}

// startsProgram tells a server's package from a library's.
func (t tree) startsProgram(folder string) bool {
	isRegistered := t.has(folder, "server.json") && !t.isWorkspace(folder)
	return t.mentions(folder, "package.json", `"bin":`, `"mcpName"`) || t.mentions(folder, "pyproject.toml", ".scripts]") ||
		t.has(folder, "server.py") || t.has(folder, "main.go") || isRegistered
}

// holdsServer is true for the folder of a package that is a server.
func (t tree) holdsServer(folder string) bool { return t.usesMCP(folder) && t.startsProgram(folder) }

// isOneProject is true for a checkout whose root is the server, so that any packages in it are its parts.
func (t tree) isOneProject(folder string) bool {
	isProject := t.usesMCP(folder) || t.has(folder, "Cargo.toml")
	return t.holdsServer(folder) || isProject && !t.isWorkspace(folder)
}

// opensPackage is true where a folder begins a server of its own, among what may be several.
func (t tree) opensPackage(folder string, inside place) bool {
	isWalked := inside == plainFolder || inside == codeFolder
	return isWalked && !t.inProject && t.depth < maxPackageDepth && !slices.ContainsFunc(strings.Split(folder, "/"), isAside) && t.holdsServer(folder)
}
