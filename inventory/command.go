package inventory

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/launch"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/span"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

// placed finds the parts of a command's words in the supplied text.
type placed []Text

func (p placed) text(word launch.Word) Text {
	if word.Text == "" {
		return Text{}
	}
	return p[word.Of].slice(word.At, word.At+len(word.Text))
}

func (p placed) texts(words []launch.Word) []Text {
	return appendStated(nil, lists.Map(words, p.text)...)
}

func (p placed) settings(given []launch.Setting) []Setting {
	return lists.Map(given, func(s launch.Setting) Setting {
		return Setting{Kind: SettingKind(s.Kind), Name: p.text(s.Name), Value: p.text(s.Value)}
	})
}

// shellLines splits a script into its lines, keeping together those that a backslash joins.
func shellLines(script span.Span) []span.Span {
	var lines []span.Span
	joined := false
	for line := range script.Lines() {
		if joined {
			lines[len(lines)-1] = script.Through(lines[len(lines)-1], line)
		} else {
			lines = append(lines, line.TrimLeft("$>"))
		}
		joined = strings.HasSuffix(strings.TrimRight(line.Text, " "), `\`)
	}
	return lines
}

// shellCommands splits a line into its commands and their words, assignments first.
func shellCommands(line Text) [][]Text {
	commands := lists.Map(launch.Commands(launch.Word{Text: line.Value}), placed{line}.texts)
	return lists.Where(commands, func(words []Text) bool { return len(words) > 0 })
}

// flagSettings reads the flags among words, and the variables and headers that they pass on.
func flagSettings(words []Text) []Setting {
	return placed(words).settings(launch.Flags(launch.Words(values(words))))
}

// setTransport takes the stated transport, or else infers one from the URL.
func (d *Deployment) setTransport(stated Text) {
	address, _, _ := strings.Cut(d.URL.Value, "?")
	switch d.Evidence = firstStated(d.URL, stated).Cite(); {
	case address == "" || strings.HasPrefix(address, "ws"):
	case strings.HasSuffix(strings.TrimSuffix(address, "/"), "/sse"):
		d.Transport = SSE
	default:
		d.Transport = HTTP
	}
	d.stateTransport(stated)
}

// stateTransport takes the transport that a value names, if it names one.
func (d *Deployment) stateTransport(value Text) {
	if transport := transportNamed(value.Value); transport != "" {
		d.Transport, d.Evidence = transport, value.Cite()
	}
}

// take adds what a launch gives the server, so that it comes out alike from a command and from a manifest.
func (d *Deployment) take(l launch.Launch, at placed) {
	known := lists.Set(lists.Map(d.Settings, func(s Setting) string { return s.Name.Value }))
	d.Settings = append(d.Settings, lists.Where(at.settings(l.Settings), func(s Setting) bool { return !known[s.Name.Value] })...)
	for _, privilege := range l.Privileges {
		d.Grants = append(d.Grants, Named{Literal(privilege.Name), at.text(privilege.Place)})
	}
	d.Volumes, d.Ports, d.Extras = append(d.Volumes, at.texts(l.Volumes)...), append(d.Ports, at.texts(l.Ports)...), append(d.Extras, at.texts(l.Extras)...)
	d.NoNetwork, d.Package.Index = firstStated(at.text(l.NoNetwork), d.NoNetwork), firstStated(at.text(l.Index), d.Package.Index)
	for _, setting := range d.Settings {
		if setting.Kind == Variable && launch.ChoosesIndex(setting.Name.Value) && launch.OtherIndex(setting.Value.Value) != "" {
			d.Package.Index = setting.Value
		}
	}
}

// setRunnerFlags records the flags that a manifest has a runner take.
func (d *Deployment) setRunnerFlags(registry launch.Registry, words []Text) {
	d.take(launch.ReadRunnerFlags(registry, values(words)), words)
}

// grantIf records a grant that a manifest makes by a switch.
func (d *Deployment) grantIf(member *tree.Node, name string) {
	if member.True() {
		d.Grants = append(d.Grants, Named{name, writtenAs(member)})
	}
}

// setCommand records a launch command and what its words say of the deployment.
func (d *Deployment) setCommand(words []Text) {
	l, at := launch.Read(values(words)), placed(words)
	d.take(l, at)
	for len(words) > 0 && (words[0].Value == "env" || launch.IsAssignment(words[0].Value)) {
		words = words[1:]
	}
	if d.Command = words; len(words) == 0 {
		return
	}
	if d.Transport == "" {
		d.Transport, d.Evidence = Stdio, words[0].Cite()
		if len(l.Ports) > 0 && !l.Interactive {
			d.Transport = "" // it is reached through the port, in some way
		}
	}
	d.stateTransport(at.text(l.Transport))
	// A bridge speaks stdio to the client, but the server that it reaches is remote.
	if l.Remote.Text != "" {
		d.URL = at.text(l.Remote)
		d.setTransport(Text{})
	}
}

func isURL(word Text) bool { return launch.IsURL(word.Value) }
