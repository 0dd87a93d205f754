package inventory

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/launch"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
)

// addExamples adds the examples that are about this server, each once.
func (a *assembly) addExamples() {
	ours, areCertain := a.ownWords()
	isOurs := func(d Deployment) bool {
		return slices.ContainsFunc(d.identifyingWords(), func(word string) bool { return ours[word] })
	}
	kept := gather(a.examples, func(e example) []Deployment {
		own := lists.Where(e.deployments, isOurs)
		mayBeOurs := !e.isCommand || !areCertain && slices.ContainsFunc(e.deployments[0].Command, mentionsMCP)
		if own == nil && mayBeOurs {
			return e.deployments[:1]
		}
		return own
	})
	for _, d := range distinctBy(kept, Deployment.signature) {
		d.Example = true
		a.Deployments, a.Name = append(a.Deployments, d), firstStated(a.Name, d.Key)
	}
}

func mentionsMCP(word Text) bool { return words.HasAny(word.Value, "mcp", "modelcontextprotocol") }

// ownWords are the names, packages and addresses that are known to mean this server.
// areCertain is false when there is only its name to go by.
func (a *assembly) ownWords() (ours map[string]bool, areCertain bool) {
	known := slices.Concat(a.Deployments, lists.Map(a.Provenance.Packages, func(p Package) Deployment { return Deployment{Package: p} }))
	for _, e := range a.examples {
		if !e.isCommand && len(e.deployments) == 1 {
			known = append(known, e.deployments[0])
		}
	}
	known = append(known, Deployment{Key: a.Name}, Deployment{Key: statedByReviewer(a.Facts.ServerKey)})
	areCertain = slices.ContainsFunc(known, func(d Deployment) bool { return len(d.Command) > 0 || !d.Package.Identifier.IsZero() })
	return lists.Set(gather(known, Deployment.identifyingWords)), areCertain
}

// identifyingWords are a deployment's key, address and package, without versions and folders.
func (d Deployment) identifyingWords() []string {
	words := []string{subject(d.Key.Value), d.URL.Value}
	candidates := []Text{d.Package.Identifier}
	for i, word := range d.Command {
		followsFlag := i > 0 && slices.Contains([]string{"-e", "-v", "-p", "--env", "--name", "--transport", "--network"}, d.Command[i-1].Value)
		if !followsFlag && !strings.HasPrefix(word.Value, "-") && !launch.IsBridge(word.Value) {
			candidates = append(candidates, word)
		}
	}
	for _, word := range candidates {
		name := launch.Program(word.Value)
		if at := strings.IndexAny(name, "@:="); at > 0 {
			name = name[:at]
		}
		if !vocabulary().Launcher.Has(name) {
			words = append(words, subject(name))
		}
	}
	return slices.DeleteFunc(words, func(word string) bool { return word == "" })
}

// subject is a name without the words that every server's has: "notes" for mcp-server-notes.
func subject(name string) string {
	name = foldName(name)
	return cmp.Or(strings.ReplaceAll(strings.ReplaceAll(name, "server", ""), "mcp", ""), name)
}

// signature is equal for examples that differ only in the client that they are written for.
func (d Deployment) signature() string {
	settings := lists.Map(d.Settings, func(s Setting) string { return s.Name.Value + "=" + s.Value.Value })
	slices.Sort(settings)
	return fmt.Sprintf("%s %q %q %q %q %t", d.Transport, d.URL.Value, values(d.Command), settings, values(d.AutoApprove), d.OAuth.IsZero())
}
