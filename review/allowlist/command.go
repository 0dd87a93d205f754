package allowlist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/launch"
)

// command is a program and its arguments, each a word of its own, so that it can be edited by index.
type command []string

// plainCommand starts the server directly, and returns the shell or sudo that it left out.
// Any other wrapper, such as cmd /c or a secrets manager, stays.
func plainCommand(words []string) (c command, removed []string) {
	l := launch.Read(words)
	if len(l.Command) == 0 {
		return nil, nil
	}
	isRaised := slices.ContainsFunc(l.Privileges, func(p launch.Privilege) bool { return p.Place.Of < l.Command[0].Of })
	if l.Script.Text != "" || isRaised {
		removed = []string{words[0]}
	} else {
		c = slices.Clone(words[:l.Command[0].Of])
	}
	for _, word := range l.Command {
		if name, value, _ := strings.Cut(word.Text, `="`); strings.HasSuffix(value, `"`) {
			word.Text = name + "=" + strings.TrimSuffix(value, `"`) // no shell will take the quotes off
		}
		c = append(c, word.Text)
	}
	return c, removed
}

func (c command) read() launch.Launch { return launch.Read(c) }

func (c command) replace(word launch.Word, text string) {
	c[word.Of] = c[word.Of][:word.At] + text + c[word.Of][word.At+len(word.Text):]
}

// pin holds the package at the version under review, and leaves a gap where that is unknown.
func (c command) pin(version string) {
	l := c.read()
	a, separator, gap := l.Artefact, "@", ""
	hasVersions := a.Registry != launch.OCI && a.Registry != launch.Source
	isHeld := a.Pin() == launch.Pinned && (version == "" || !hasVersions)
	switch {
	case a.Name == "", isHeld:
		return
	case a.Registry == launch.OCI:
		if gap, separator = gapFor("digest"), "@sha256:"; a.Version != "" && a.Version != "latest" {
			separator = ":" + a.Version + separator // the tag says which digest to look up
		}
	case a.Registry == launch.Source:
		if gap = gapFor("commit"); l.Registry == launch.NPM {
			separator = "#"
		}
	case version == "":
		gap = gapFor("version")
	}
	if a.Registry == launch.PyPI {
		separator = "=="
	}
	scheme := when(strings.HasPrefix(l.Target.Text, "npm:"), "npm:")
	_, subfolder, _ := strings.Cut(l.Target.Text, "#subdirectory")
	c.replace(l.Target, scheme+a.Name+separator+cmp.Or(gap, version)+when(subfolder != "", "#subdirectory"+subfolder))
}

// confine takes out what lifts isolation, binds published ports to loopback, and returns the words that it took out.
func (c command) confine() (confined command, removed []string) {
	l := c.read()
	drop := map[int]bool{}
	for _, privilege := range l.Privileges {
		drop[privilege.Place.Of], removed = true, append(removed, privilege.Name)
		if _, value, _ := strings.Cut(privilege.Name, "="); value != "" && c[privilege.Place.Of] == privilege.Place.Text {
			drop[privilege.Place.Of+1] = true
		}
	}
	for _, volume := range l.Volumes {
		if launch.WideFolder(launch.MountSource(volume.Text)) != "" {
			drop[volume.Of], removed = true, append(removed, volume.Text)
			drop[volume.Of-1] = drop[volume.Of-1] || volume.At == 0
		}
	}
	for _, argument := range l.Arguments {
		folder := argument.Text[strings.IndexByte(argument.Text, '=')+1:]
		if launch.WideFolder(folder) != "" && len(l.Volumes) == 0 && strings.Contains(argument.Text, "/") == strings.Contains(folder, "/") {
			c[argument.Of], removed = strings.TrimSuffix(argument.Text, folder)+gapFor("folder"), append(removed, folder)
		}
	}
	for _, port := range l.Ports {
		if port.Text != "" {
			c.replace(port, onLoopback(port.Text))
		}
	}
	for i, word := range c {
		if !drop[i] {
			confined = append(confined, word)
		}
	}
	return confined, removed
}

// onLoopback rewrites 80, 8080:80 and 0.0.0.0:8080:80.
func onLoopback(port string) string {
	parts := append([]string{""}, strings.Split(port, ":")...)
	return loopback + ":" + strings.Join(parts[len(parts)-2:], ":")
}

// givesServer reports whether a flag is the server's own, and not its runner's.
func (c command) givesServer(name string) bool {
	return slices.ContainsFunc(launch.Flags(c.read().Arguments), func(flag launch.Setting) bool { return flag.Name.Text == name })
}

// without removes a flag, or a variable that is passed to a container. The word after a switch is no value of it, and stays.
func (c command) without(name string, isFlagSwitch bool) command {
	l := c.read()
	for _, s := range slices.Backward(l.Settings) {
		first, last := s.Name.Of, max(s.Name.Of, s.Value.Of)
		switch {
		case s.Name.Text != name, name == "--read-only" && first < l.Target.Of: // a container has such a flag too
			continue
		case s.Kind != launch.Flag && s.Name.At == 0 && first > 0 && strings.HasPrefix(c[first-1], "-"):
			first--
		case isFlagSwitch && !isSwitch(s.Value.Text):
			last = first
		}
		c = slices.Delete(c, first, last+1)
	}
	return c
}

// withFlag gives the server a flag. "true" is the bare flag.
func (c command) withFlag(name, value string) command {
	switch c = c.without(name, isSwitch(value)); value {
	case "true":
		return append(c, name)
	case "false":
		return append(c, name+"=false")
	}
	return append(c, name, value)
}

func isSwitch(value string) bool {
	return slices.Contains([]string{"", "true", "false", "1", "0", "yes", "no"}, strings.ToLower(value))
}

func (c command) isContainer() bool { return c.read().Registry == launch.OCI }

// forward has a container take a variable from its client, in place of any value that the command gives it.
func (c command) forward(name string) command {
	if c = c.without(name, false); !c.isContainer() || strings.HasPrefix(name, "DOCKER_") {
		return c
	}
	return slices.Insert(c, c.read().Target.Of, "-e", name)
}
