package launch

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/inventory"
)

// Mount is a part of the host that a container is given.
type Mount struct {
	Source   string
	ReadOnly bool
	Place    inventory.Text
}

// Privilege is a word or an option that lifts isolation, such as sudo or --network=host.
type Privilege struct {
	Name  string
	Place inventory.Text
}

func (l *Launch) readContainer(words []inventory.Text) {
	run := slices.IndexFunc(words, func(w inventory.Text) bool { return w.Value == "run" })
	if run < 0 || run > 0 && words[0].Value != "container" {
		return
	}
	options, rest := splitOptions(words[run+1:], containerOptionTakesValue)
	for _, o := range options {
		switch o.name {
		case "-v", "--volume", "--mount":
			l.Mounts = append(l.Mounts, parseMount(o.value, o.place))
		case "-p", "--publish":
			l.Ports = append(l.Ports, inventory.Text{Value: o.value, File: o.place.File, Line: o.place.Line})
		}
		if liftsIsolation(o) {
			l.Privileges = append(l.Privileges, Privilege{strings.TrimSuffix(o.name+"="+o.value, "="), o.place})
		}
	}
	if len(rest) > 0 {
		l.Artefact, l.Target, l.Arguments = ParseArtefact(OCI, rest[0].Value), rest[0], rest[1:]
	}
}

// containerOptionTakesValue lists the switches, because nearly every other option takes a value.
func containerOptionTakesValue(name string) bool {
	if !strings.HasPrefix(name, "--") {
		return strings.Trim(name, "-itdPq") != ""
	}
	return !slices.Contains([]string{"--rm", "--interactive", "--tty", "--detach", "--init", "--privileged",
		"--read-only", "--publish-all", "--quiet", "--no-healthcheck", "--sig-proxy"}, name)
}

func liftsIsolation(o option) bool {
	switch o.name {
	case "--privileged":
		return o.value != "false"
	case "--cap-add", "--device":
		return true
	case "--network", "--net", "--pid", "--ipc", "--userns":
		return o.value == "host"
	case "--security-opt":
		return strings.HasSuffix(o.value, "unconfined")
	}
	return false
}

// ReadMount reads a volume such as /src:/dst:ro or type=bind,src=/src,dst=/dst.
func ReadMount(volume inventory.Text) Mount { return parseMount(volume.Value, volume) }

func parseMount(value string, place inventory.Text) Mount {
	m := Mount{Place: place}
	for field := range strings.SplitSeq(value, ",") {
		switch key, source, _ := strings.Cut(field, "="); key {
		case "src", "source":
			m.Source = source
		case "ro", "readonly":
			m.ReadOnly = source != "false"
		}
	}
	if m.Source == "" {
		drive := 0
		if strings.Index(value, `:\`) == 1 {
			drive = len(`C:`)
		}
		source, _, _ := strings.Cut(value[drive:], ":")
		m.Source, m.ReadOnly = value[:drive]+source, m.ReadOnly || strings.HasSuffix(value, ":ro")
	}
	return m
}
