// Package launch reads what a command starts: which package, at which version, with
// which settings and with which grants. Start with [Read]. It runs and expands nothing.
package launch

import (
	"path"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
)

// Launch is what a command starts. A wrapper or a shell around the command changes none of it, but for Script.
type Launch struct {
	// Command is the program behind any wrapper, and its arguments.
	Command []Word
	// Script is the text that a shell is told to run.
	Script Word
	// Registry is where the program fetches packages from, if it is a runner such as npx or docker.
	Registry Registry
	// Artefact is zero when the command runs a program that is already on disk.
	Artefact Artefact
	// Target is the word that names the artefact or the program.
	Target Word
	// Index is another registry from which the runner is told to fetch, and Extras are further packages that it installs.
	Index  Word
	Extras []Word
	// Relative is true when the working directory decides which program runs.
	Relative bool
	// Arguments are those that the server itself receives.
	Arguments []Word
	Settings  []Setting
	// Transport is the value of a flag or a variable that chooses one.
	Transport Word
	// Remote is the address that a bridge forwards to.
	Remote     Word
	Privileges []Privilege
	// Volumes and Ports are what a container is given of the host. A port is written as in 127.0.0.1:80:80.
	Volumes, Ports []Word
	// NoNetwork is the flag that leaves a container without a network.
	NoNetwork Word
	// Interactive is true when a container's input stays open, as stdio needs.
	Interactive bool
}

// Read reads a program and its arguments.
func Read(command []string) Launch {
	var l Launch
	if l.Command = l.unwrap(Words(command)); len(l.Command) == 0 {
		return l
	}
	l.Target, l.Arguments = l.Command[0], l.Command[1:]
	if r, rest := runnerOf(l.Command); r != nil {
		l.readPackage(r, rest)
	} else {
		l.note(Flags(l.Arguments))
	}
	if l.Artefact.Name == "" {
		l.readLocal()
	}
	l.Remote = l.bridgedAddress()
	return l
}

func (l *Launch) bridgedAddress() Word {
	var words []Word
	if at := slices.IndexFunc(l.Command, func(w Word) bool { return IsBridge(w.Text) }); at >= 0 {
		words = l.Command[at:]
	} else if strings.HasPrefix(Program(l.Target.Text), "fastmcp") && len(l.Arguments) > 1 {
		words = l.Arguments[1:2] // it is a bridge only when what it is to run is an address
	}
	return lists.Find(words, func(w Word) bool { return IsURL(w.Text) })
}

// IsURL reports whether a word is a web address.
func IsURL(word string) bool {
	return strings.HasPrefix(word, "https://") || strings.HasPrefix(word, "http://")
}

// deepestWrapping bounds the work on a command that nests shells without end.
const deepestWrapping = 8

// unwrap passes over assignments, wrappers and shells to the command that they start.
func (l *Launch) unwrap(command []Word) []Word {
	for range deepestWrapping {
		for len(command) > 0 && IsAssignment(command[0].Text) {
			l.Settings, command = append(l.Settings, assigned(command[0])), command[1:]
		}
		if len(command) < 2 {
			break
		}
		program := Program(command[0].Text)
		script := slices.IndexFunc(command[:len(command)-1], func(w Word) bool { return slices.Contains(scriptFlags, strings.ToLower(w.Text)) })
		switch inner := runnerIn(command); {
		case slices.Contains(shells, program) && script >= 0:
			l.Script = command[script+1]
			command = append(serverIn(l.Script), command[script+2:]...)
		case slices.Contains(wrappers, program):
			if program == "sudo" || program == "doas" {
				l.Privileges = append(l.Privileges, Privilege{command[0].Text, command[0]})
			}
			command = wrappedBy(command)
		case inner > 0:
			l.note(Flags(command[:inner]))
			command = command[inner:]
		default:
			return command
		}
	}
	return command
}

// wrappedBy is the command after a wrapper and its options.
func wrappedBy(command []Word) []Word {
	command = command[1:]
	isWindowsFlag := func(w Word) bool { return len(w.Text) == len("/c") && w.Text[0] == '/' }
	for len(command) > 1 && (isFlag(command[0]) || isWindowsFlag(command[0])) {
		command = command[1:]
	}
	if len(command) == 1 {
		return serverIn(command[0])
	}
	return command
}

// runnerIn is where the first runner among the words begins, or -1. Any program may start one, as a secrets manager or ssh does.
func runnerIn(command []Word) int {
	for i := range command {
		if r, _ := runnerOf(command[i:]); r != nil {
			return i
		}
	}
	return -1
}

// serverIn is the last command of a script that calls a runner, or else its last.
func serverIn(script Word) (server []Word) {
	for _, command := range Commands(script) {
		if runnerIn(command) >= 0 || runnerIn(server) < 0 {
			server = command
		}
	}
	return server
}

// readPackage reads a runner's flags, then the package, then the server's arguments.
func (l *Launch) readPackage(r *runner, words []Word) {
	flags, rest := leadingFlags(words, r.registry.takesValue)
	l.readRunnerFlags(r.registry, flags)
	l.note(Flags(rest))
	if len(rest) == 0 || !strings.Contains(rest[0].Text, r.marker) {
		return
	}
	l.Registry, l.Target, l.Arguments = r.registry, rest[0], rest[1:]
	for _, flag := range flags {
		if flag.is(r.packageFlags...) {
			if l.Target != rest[0] {
				l.Extras = append(l.Extras, l.Target)
			}
			l.Target = flag.Value
		}
	}
	if l.Artefact = ParseArtefact(r.registry, l.Target.Text); slices.Contains(scriptRunners, l.Artefact.Name) {
		l.Artefact = Artefact{}
	}
}

// readLocal finds the script that an interpreter is given.
func (l *Launch) readLocal() {
	located := false
	for i, word := range l.Command {
		located = located || strings.HasPrefix(word.Text, "--directory") || strings.HasPrefix(word.Text, "--project")
		if slices.Contains(scriptExtensions, path.Ext(word.Text)) && !isFlag(word) {
			l.Target, l.Arguments, l.Relative = word, l.Command[i+1:], !located && !isAnchored(word.Text)
			return
		}
	}
	l.Relative = strings.ContainsAny(l.Command[0].Text, `/\`) && !isAnchored(l.Command[0].Text)
}

// isAnchored is true of an absolute path, and of one that begins with a placeholder.
func isAnchored(file string) bool {
	return strings.IndexAny(file, `/\~$%<{[`) == 0 || strings.Index(file, ":") == 1 ||
		strings.Contains(strings.ToLower(file), "path")
}
