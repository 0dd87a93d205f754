package launch

import (
	"slices"
	"strings"
)

// runner is a way to fetch a package and start it.
type runner struct {
	// commands are the words that call it: a program, and its subcommand if it has one.
	commands []string
	registry Registry
	// packageFlags name the package, in place of the first word after the flags.
	packageFlags []string
	// marker, if any, is in the name of what it fetches; any other name is of something on disk.
	marker string
}

var runners = []runner{
	{commands: []string{"npx", "bunx", "pnpx", "npm exec", "npm x", "pnpm dlx", "yarn dlx", "bun x"}, registry: NPM, packageFlags: []string{"--package", "-p"}},
	{commands: []string{"uvx", "uv tool run", "pipx run"}, registry: PyPI, packageFlags: []string{"--from", "--spec"}},
	{commands: []string{"dnx"}, registry: NuGet},
	{commands: []string{"go run"}, registry: Go, marker: "@"},
	{commands: []string{"deno run", "deno"}, registry: NPM, marker: "npm:"},
	{commands: []string{"docker run", "docker container run", "podman run", "podman container run", "nerdctl run", "finch run"}, registry: OCI},
}

var (
	// wrappers start the command that follows their own options.
	wrappers = []string{"sudo", "doas", "env", "exec", "wsl", "cmd"}
	// shells run the script that follows one of the scriptFlags.
	shells      = []string{"sh", "bash", "zsh", "dash", "powershell", "pwsh"}
	scriptFlags = []string{"-c", "-lc", "-ic", "-ec", "-command"}
	// scriptRunners are packages that only run a script on disk.
	scriptRunners    = []string{"tsx", "ts-node"}
	scriptExtensions = []string{".js", ".mjs", ".cjs", ".ts", ".py", ".rb", ".jar", ".dll", ".sh", ".php"}
	// bridges begin the names of programs that only forward to a server elsewhere.
	bridges = []string{"mcp-remote", "mcp-proxy", "supergateway"}
)

// runnerOf finds the runner with which a command begins, and the words after those that call it.
func runnerOf(command []Word) (*runner, []Word) {
	program := Program(command[0].Text)
	for i := range runners {
		for _, call := range runners[i].commands {
			name, subcommand, _ := strings.Cut(call, " ")
			if name != program {
				continue
			}
			wanted, rest := strings.Fields(subcommand), command[1:]
			if len(rest) >= len(wanted) && slices.EqualFunc(rest[:len(wanted)], wanted, func(w Word, text string) bool { return w.Text == text }) {
				return &runners[i], rest[len(wanted):]
			}
		}
	}
	return nil, nil
}

// takesValue tells the flags of a registry's runners from their switches.
func (r Registry) takesValue(flag string) bool {
	switch {
	case r != OCI:
		return slices.Contains(indexFlags, flag) || slices.Contains([]string{"--package", "-p", "--from", "--spec", "--python",
			"--with", "--with-requirements", "--with-editable", "--env-file", "--directory", "--refresh-package"}, flag)
	case !strings.HasPrefix(flag, "--"):
		return strings.Trim(flag, "-itdPq") != ""
	}
	// Nearly every other flag of a container takes a value.
	return !slices.Contains([]string{"--rm", "--interactive", "--tty", "--detach", "--init", "--privileged",
		"--read-only", "--publish-all", "--quiet", "--no-healthcheck", "--sig-proxy"}, flag)
}

// IsBridge reports whether a word names a program that only forwards to a server elsewhere.
func IsBridge(word string) bool {
	program := Program(word)
	return slices.ContainsFunc(bridges, func(bridge string) bool { return strings.HasPrefix(program, bridge) })
}

// CommandFor is the usual command that fetches and starts an artefact over stdio, from another registry if index
// names one. It is nil where there is no such command.
func CommandFor(a Artefact, index string, runnerFlags, arguments []string) []string {
	start, known := map[Registry]struct{ words, indexFlag string }{
		NPM: {"npx -y", "--registry"}, PyPI: {"uvx", "--default-index"}, NuGet: {"dnx --yes", "--source"}, OCI: {"docker run -i --rm", ""},
	}[a.Registry]
	if !known || a.Name == "" {
		return nil
	}
	command := strings.Fields(start.words)
	switch host := OtherIndex(index); {
	case host == "":
	case a.Registry == OCI:
		a.Name = host + "/" + strings.TrimPrefix(a.Name, host+"/")
	default:
		command = append(command, start.indexFlag, index)
	}
	return slices.Concat(command, runnerFlags, []string{a.String()}, arguments)
}
