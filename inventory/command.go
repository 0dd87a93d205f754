package inventory

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/inventory/internal/launch"
	"github.com/mcpvet/mcpvet/inventory/internal/prose"
)

// shellCommands splits a line into its commands and their words, assignments first.
func shellCommands(line Text) [][]Text {
	var commands [][]Text
	for _, command := range launch.Commands(line.span()) {
		if words := line.parts(slices.Concat(command.Assignments, command.Words)); len(words) > 0 {
			commands = append(commands, words)
		}
	}
	return commands
}

// setTransport takes the stated transport, or else infers one from the URL.
func (d *Deployment) setTransport(stated Text) {
	if transport, known := ParseTransport(stated.Value); known {
		d.Transport, d.Evidence = transport, stated.Cite()
		return
	}
	address, _, _ := strings.Cut(d.URL.Value, "?")
	switch d.Evidence = firstStated(d.URL, stated).Cite(); {
	case address == "" || strings.HasPrefix(address, "ws"):
	case strings.HasSuffix(strings.TrimSuffix(address, "/"), "/sse"):
		d.Transport = SSE
	default:
		d.Transport = HTTP
	}
}

// setCommand records a launch command and what its words say of the deployment.
func (d *Deployment) setCommand(words []Text) {
	for len(words) > 0 && (words[0].Value == "env" || isAssignment(words[0])) {
		if name, value, assigned := words[0].cut("="); assigned {
			d.Settings = append(d.Settings, Setting{Kind: Variable, Name: name, Value: value})
		}
		words = words[1:]
	}
	if d.Command = words; len(words) == 0 {
		return
	}
	if d.Transport == "" {
		d.Transport, d.Evidence = Stdio, words[0].Cite()
	}
	isContainer := slices.ContainsFunc(words, func(word Text) bool { return isContainerRunner(program(word)) })
	known := map[string]bool{}
	for _, setting := range d.Settings {
		known[setting.Name.Value] = true
	}
	for _, flag := range flagSettings(words[1:]) {
		if setting, kept := d.applyFlag(flag, isContainer); kept && (setting.Kind != Variable || !known[setting.Name.Value]) {
			d.Settings = append(d.Settings, setting)
		}
	}
	// A container that publishes a port and keeps no input open is not reached over stdio.
	if written := values(words); isContainer && d.Evidence == words[0].Cite() && slices.Contains(written, "-p") &&
		!slices.Contains(written, "-i") && !slices.Contains(written, "--interactive") {
		d.Transport = ""
	}
	// A bridge speaks stdio to the client, but the server that it reaches is remote.
	if bridge := slices.IndexFunc(words, isBridge); bridge >= 0 {
		if at := slices.IndexFunc(words[bridge:], isURL); at >= 0 {
			d.URL = words[bridge+at]
			d.setTransport(Text{})
		}
	}
}

// applyFlag interprets the flags that launchers share. kept is false for one that is no setting.
func (d *Deployment) applyFlag(flag Setting, isContainer bool) (setting Setting, kept bool) {
	switch name := flag.Name.Value; {
	case name == "-e" && isContainer || name == "--env":
		flag.Kind = Variable
		flag.Name, flag.Value, _ = flag.Value.cut("=")
	case name == "--header" || name == "--headers" || name == "-H":
		separator := ":"
		if !strings.Contains(flag.Value.Value, separator) {
			separator = "="
		}
		header, value, _ := flag.Value.cut(separator)
		flag.Kind, flag.Name, flag.Value = Header, header.trim(""), value.trim("")
	case isContainer && (name == "-v" || name == "--volume" || name == "--mount"):
		d.Volumes = appendStated(d.Volumes, flag.Value)
		return flag, false
	case isContainer && name == "--network" && flag.Value.Value == "none":
		d.NoNetwork = flag.Name
	case name == "--transport" || name == "-t" && !isContainer:
		if transport, known := ParseTransport(flag.Value.Value); known {
			d.Transport, d.Evidence = transport, flag.Value.Cite()
		}
	case !strings.HasPrefix(name, "--") && name != "-p" || isLauncherFlag(name):
		return flag, false
	}
	return flag, !flag.Name.IsZero()
}

func isLauncherFlag(name string) bool {
	switch name {
	case "--rm", "--interactive", "--init", "--pull", "--yes", "--from", "--package", "--python", "--with":
		return true
	}
	return false
}

// flagSettings pairs each flag with the value in it or after it.
func flagSettings(words []Text) []Setting {
	var flags []Setting
	for i, word := range words {
		if !strings.HasPrefix(word.Value, "-") || strings.Trim(word.Value, "-") == "" {
			continue
		}
		flag := Setting{Kind: Flag, Name: word}
		if at := strings.IndexAny(word.Value, "= "); at >= 0 {
			flag.Name, flag.Value = word.slice(0, at), word.slice(at+1, len(word.Value)).trim(`"'`)
		} else if i+1 < len(words) && !strings.HasPrefix(words[i+1].Value, "-") {
			flag.Value = words[i+1]
		}
		flags = append(flags, flag)
	}
	return flags
}

func isAssignment(word Text) bool {
	name, _, assigned := strings.Cut(word.Value, "=")
	return assigned && prose.IsVariable(name)
}

// program is a command's name without its folder or Windows extension.
func program(word Text) string {
	name := word.Value[strings.LastIndexAny(word.Value, `/\`)+1:]
	return strings.TrimSuffix(strings.TrimSuffix(name, ".exe"), ".cmd")
}

func isContainerRunner(name string) bool {
	return name == "docker" || name == "podman" || name == "finch" || name == "nerdctl"
}

func isBridge(word Text) bool {
	name := program(word)
	return strings.HasPrefix(name, "mcp-remote") || strings.HasPrefix(name, "mcp-proxy") || strings.HasPrefix(name, "supergateway")
}

func isURL(word Text) bool {
	return strings.HasPrefix(word.Value, "https://") || strings.HasPrefix(word.Value, "http://")
}
