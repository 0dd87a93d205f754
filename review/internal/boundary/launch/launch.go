// Package launch reads what a command line starts: which package, at which version,
// through which wrapper and with which grants. Start with [Read]. It runs nothing.
package launch

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/mcpvet/mcpvet/inventory"
)

// Launch is what a command starts.
type Launch struct {
	// Runner is the program behind any wrapper, such as npx or docker.
	Runner string
	// Artefact is zero when the command runs a program that is already on disk.
	Artefact Artefact
	// Target is the word that names the artefact or the program.
	Target inventory.Text
	// Arguments are those that the server itself receives.
	Arguments []inventory.Text
	// Remote is the address that a bridge forwards to.
	Remote inventory.Text
	// Script is the text that a shell is told to run.
	Script inventory.Text
	// Relative is true when the working directory decides which program runs.
	Relative   bool
	Privileges []Privilege
	Mounts     []Mount
	// Ports are the container's published ports, such as 127.0.0.1:80:80.
	Ports []inventory.Text
}

// Read reads a program and its arguments.
func Read(command []inventory.Text) Launch {
	var l Launch
	if command = l.unwrap(command); len(command) == 0 {
		return l
	}
	l.Runner, l.Target, l.Arguments = program(command[0]), command[0], command[1:]
	switch rest := command[1:]; l.Runner {
	case "npx", "bunx", "pnpx":
		l.readPackage(NPM, rest)
	case "npm", "pnpm", "yarn", "bun":
		l.readSubcommand(NPM, rest, "exec", "dlx", "x")
	case "uvx":
		l.readPackage(PyPI, rest)
	case "pipx":
		l.readSubcommand(PyPI, rest, "run")
	case "uv":
		if len(rest) > 0 && rest[0].Value == "tool" {
			l.readSubcommand(PyPI, rest[1:], "run")
		}
	case "dnx":
		l.readPackage(NuGet, rest)
	case "go":
		l.readSubcommand(Go, rest, "run")
	case "deno":
		if i := slices.IndexFunc(rest, func(w inventory.Text) bool { return strings.HasPrefix(w.Value, "npm:") }); i >= 0 {
			l.readPackage(NPM, rest[i:])
		}
	case "docker", "podman", "nerdctl", "finch":
		l.readContainer(rest)
	}
	if l.Artefact.Name == "" {
		l.readLocal(command)
	}
	l.readBridge()
	return l
}

func program(word inventory.Text) string {
	name := strings.ToLower(path.Base(strings.ReplaceAll(word.Value, `\`, "/")))
	return strings.TrimSuffix(strings.TrimSuffix(name, ".exe"), ".cmd")
}

// deepestWrapping bounds the work on a command that nests shells without end.
const deepestWrapping = 8

// unwrap passes over shells and the like to the command that they start.
func (l *Launch) unwrap(command []inventory.Text) []inventory.Text {
	for depth := 0; len(command) > 1 && depth < deepestWrapping; depth++ {
		switch program(command[0]) {
		case "sudo", "doas":
			l.Privileges = append(l.Privileges, Privilege{command[0].Value, command[0]})
			fallthrough
		case "env", "exec", "wsl", "cmd":
			command = command[1:]
			for len(command) > 1 && isWrapperOption(command[0].Value) {
				command = command[1:]
			}
			if len(command) == 1 {
				command = lastCommand(command[0])
			}
		case "sh", "bash", "zsh", "dash", "powershell", "pwsh":
			i := slices.IndexFunc(command[:len(command)-1], isScriptOption)
			if i < 0 {
				return command
			}
			l.Script = command[i+1]
			command = append(lastCommand(l.Script), command[i+2:]...)
		default:
			return command
		}
	}
	return command
}

func isWrapperOption(word string) bool {
	assignment, _, found := strings.Cut(word, "=")
	return strings.HasPrefix(word, "-") || len(word) == 2 && word[0] == '/' || found && syntax.ValidName(assignment)
}

func isScriptOption(word inventory.Text) bool {
	return slices.Contains([]string{"-c", "-lc", "-ic", "-ec", "-command"}, strings.ToLower(word.Value))
}

// lastCommand is the words, as written, of the command with which a script ends.
func lastCommand(script inventory.Text) []inventory.Text {
	const longestScript = 4096 // the parser recurses on nesting
	var values []string
	text := script.Value[:min(len(script.Value), longestScript)]
	if file, err := syntax.NewParser().Parse(strings.NewReader(text), ""); err != nil {
		values = strings.Fields(text) // a placeholder such as <key> is not shell
	} else {
		syntax.Walk(file, func(node syntax.Node) bool {
			call, isCall := node.(*syntax.CallExpr)
			if isCall && len(call.Args) > 0 {
				values = values[:0]
				for _, arg := range call.Args {
					values = append(values, text[arg.Pos().Offset():arg.End().Offset()])
				}
			}
			return !isCall
		})
	}
	words := make([]inventory.Text, len(values))
	for i, value := range values {
		words[i] = inventory.Text{Value: strings.Trim(value, `"'`), File: script.File, Line: script.Line}
	}
	return words
}

func (l *Launch) readSubcommand(registry Registry, words []inventory.Text, names ...string) {
	if len(words) > 0 && slices.Contains(names, words[0].Value) {
		l.readPackage(registry, words[1:])
	}
}

// readPackage reads the options of a package runner, then the package, then the server's arguments.
func (l *Launch) readPackage(registry Registry, words []inventory.Text) {
	takesValue := []string{"--package", "-p", "--from", "--spec", "--python", "--with", "--registry", "--index",
		"--index-url", "--default-index", "--extra-index-url", "--env-file", "--directory", "--source", "--refresh-package"}
	options, rest := splitOptions(words, func(name string) bool { return slices.Contains(takesValue, name) })
	if len(rest) == 0 {
		return
	}
	named := option{value: rest[0].Value, place: rest[0]}
	for _, o := range options {
		if o.name == "--package" || o.name == "--from" || o.name == "--spec" || o.name == "-p" && registry == NPM {
			named = o
		}
	}
	l.Artefact, l.Target, l.Arguments = ParseArtefact(registry, named.value), named.place, rest[1:]
	if slices.Contains([]string{"tsx", "ts-node"}, l.Artefact.Name) {
		l.Artefact = Artefact{} // these only run a script on disk
	}
}

// option is a runner's flag with its value, and the word that holds the value.
type option struct {
	name, value string
	place       inventory.Text
}

func splitOptions(words []inventory.Text, takesValue func(string) bool) (options []option, rest []inventory.Text) {
	for len(words) > 0 && strings.HasPrefix(words[0].Value, "-") {
		name, value, joined := strings.Cut(words[0].Value, "=")
		if !joined && takesValue(name) && len(words) > 1 {
			words = words[1:]
			value = words[0].Value
		}
		options, words = append(options, option{name, value, words[0]}), words[1:]
	}
	return options, words
}

// readLocal finds the script that an interpreter is given.
func (l *Launch) readLocal(command []inventory.Text) {
	scripts := []string{".js", ".mjs", ".cjs", ".ts", ".py", ".rb", ".jar", ".dll", ".sh", ".php"}
	located := false
	for i, word := range command {
		located = located || strings.HasPrefix(word.Value, "--directory") || strings.HasPrefix(word.Value, "--project")
		if slices.Contains(scripts, path.Ext(word.Value)) && !strings.HasPrefix(word.Value, "-") {
			l.Target, l.Arguments = word, command[i+1:]
			l.Relative = !located && !isAnchored(word.Value)
			return
		}
	}
	l.Relative = strings.ContainsAny(command[0].Value, `/\`) && !isAnchored(command[0].Value)
}

// isAnchored is true of an absolute path, and of one that begins with a placeholder.
func isAnchored(file string) bool {
	return strings.IndexAny(file, `/\~$%<{[`) == 0 || strings.Index(file, ":") == 1 ||
		strings.Contains(strings.ToLower(file), "path")
}

// readBridge recognises a program that only forwards to a server elsewhere.
func (l *Launch) readBridge() {
	name := path.Base(l.Artefact.Name)
	if l.Artefact.Name == "" {
		name = l.Runner
	}
	if !slices.ContainsFunc([]string{"mcp-remote", "mcp-proxy", "supergateway", "fastmcp"},
		func(bridge string) bool { return strings.HasPrefix(name, bridge) }) {
		return
	}
	for _, word := range l.Arguments {
		if strings.HasPrefix(word.Value, "https://") || strings.HasPrefix(word.Value, "http://") {
			l.Remote = word
			return
		}
	}
}
