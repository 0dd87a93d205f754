package inventory

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/inventory/internal/launch"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

// example is a code block's ways to run a server, which need not be the server under review.
type example struct {
	deployments []Deployment
	// isCommand is true for a shell line, which need not start a server at all.
	isCommand bool
}

// readExample finds a client configuration or launch commands in a README's code.
func (r *reading) readExample(code Text) {
	if roots := parseExample(code); len(roots) > 0 {
		for i := range roots {
			r.addConfigurationExample(&roots[i])
		}
		return
	}
	for _, line := range launch.Lines(code.span()) {
		if !hasAny(line.Text, " mcp add", "--add-mcp", "npx ", "uvx ", "bunx ", " dlx ", " run ") || strings.HasPrefix(line.Text, "#") {
			continue
		}
		for _, words := range shellCommands(code.part(line)) {
			r.addCommandExample(words)
		}
	}
}

// parseExample parses code that may be a client configuration. Examples are often fragments.
func parseExample(code Text) []tree.Node {
	if !hasAny(code.Value, "command", "cmd", "url", "Url", "uri") {
		return nil
	}
	var roots []tree.Node
	switch opening := strings.TrimSpace(code.Value); {
	case strings.Contains(opening, "[mcp_servers"):
		roots, _ = code.parse(tree.TOML)
	case strings.HasPrefix(opening, `"`) || tree.StartsLikeJSON(opening):
		roots, _ = code.parse(tree.ExampleJSON)
	case hasAny(opening, "mcpServers:", "mcp_servers:", "extensions:"):
		roots, _ = code.parse(tree.YAML)
	}
	return roots
}

func (r *reading) addConfigurationExample(root *tree.Node) {
	var found example
	inputs := declaredInputs(root)
	for _, entry := range clientEntries(root) {
		d := clientEntry(entry)
		inputs.describe(d.Settings)
		found.deployments = append(found.deployments, d)
	}
	if len(found.deployments) > 0 {
		r.examples = append(r.examples, found)
	}
}

func (r *reading) addCommandExample(words []Text) {
	written := values(words)
	if at := slices.IndexFunc(written, func(word string) bool { return word == "add-json" || word == "--add-mcp" }); at >= 0 {
		if roots := parseExample(words[len(words)-1]); len(roots) == 1 && isClientEntry(&roots[0]) {
			r.examples = append(r.examples, example{deployments: []Deployment{clientEntry(&roots[0])}})
		}
		return
	}
	if len(words) > 4 && written[1] == "mcp" && written[2] == "add" {
		if d := addedServer(words[3:]); d.Transport != "" {
			r.examples = append(r.examples, example{deployments: []Deployment{d}})
		}
		return
	}
	var d Deployment
	if d.setCommand(words); startsServer(d.Command) {
		r.examples = append(r.examples, example{deployments: []Deployment{d}, isCommand: true})
	}
}

// addedServer reads the arguments of a client's "mcp add": options, a name, then a URL or a command.
func addedServer(words []Text) Deployment {
	var d Deployment
	options := words
	var command []Text
	for i := 0; i < len(words) && command == nil; i++ {
		switch word := words[i]; {
		case word.Value == "--":
			options, command = words[:i], words[i+1:]
		case isURL(word):
			d.URL = word
		case strings.HasPrefix(word.Value, "-"):
			if i+1 < len(words) && !strings.Contains(word.Value, "=") && !isURL(words[i+1]) && !strings.HasPrefix(words[i+1].Value, "-") {
				i++
			}
		case d.Key.IsZero():
			d.Key = word
		case d.URL.IsZero() && !isAssignment(word):
			options, command = words[:i], words[i:]
		}
	}
	d.setTransport(Text{})
	for _, flag := range flagSettings(options) {
		if setting, kept := d.applyFlag(flag, flag.Name.Value == "-e"); kept && setting.Kind != Flag {
			d.Settings = append(d.Settings, setting)
		}
	}
	if len(command) == 1 {
		command = slices.Concat(shellCommands(command[0])...)
	}
	d.setCommand(command)
	return d
}

// startsServer is true for a launcher's command that is not an installer, a debugger or a question.
func startsServer(command []Text) bool {
	if len(command) < 2 {
		return false
	}
	words := values(command)
	switch launcher := program(command[0]); {
	case launcher == "npx", launcher == "uvx", launcher == "bunx", words[1] == "dlx":
	case (isContainerRunner(launcher) || launcher == "pipx") && words[1] == "run":
	case launcher == "uv" && words[1] == "tool" && slices.Contains(words, "run"):
	default:
		return false
	}
	return !slices.ContainsFunc(words[1:], func(word string) bool {
		switch word {
		case "install", "uninstall", "setup", "remove", "init", "add", "login", "auth", "test", "--help", "-h", "--version":
			return true
		}
		return hasAny(word, "inspector", "smithery/cli", "install-mcp", "add-mcp")
	})
}

// addExamples adds the examples that are about this server, each once.
func (s *Server) addExamples(used readings) {
	examples := gather(used, func(r *reading) []example { return r.examples })
	ours, areCertain := s.ownWords(examples)
	isOurs := func(d Deployment) bool {
		return slices.ContainsFunc(d.identifyingWords(), func(word string) bool { return ours[word] })
	}
	seen := map[string]bool{}
	for _, e := range examples {
		kept := e.deployments
		switch {
		case e.isCommand && !isOurs(kept[0]) && (areCertain || !slices.ContainsFunc(kept[0].Command, mentionsMCP)):
			continue
		case len(kept) > 1 && slices.ContainsFunc(kept, isOurs):
			kept = slices.DeleteFunc(kept, func(d Deployment) bool { return !isOurs(d) })
		default:
			kept = kept[:1]
		}
		for _, d := range kept {
			if signature := d.signature(); !seen[signature] {
				d.Example, seen[signature] = true, true
				s.Deployments = append(s.Deployments, d)
				s.Name = firstStated(s.Name, d.Key)
			}
		}
	}
}

func mentionsMCP(word Text) bool { return hasAny(word.Value, "mcp", "modelcontextprotocol") }

// ownWords are the names, packages and addresses that are known to mean this server.
// areCertain is false when there is only its name to go by.
func (s *Server) ownWords(examples []example) (ours map[string]bool, areCertain bool) {
	ours = map[string]bool{}
	known := slices.Clone(s.Deployments)
	for _, e := range examples {
		if !e.isCommand && len(e.deployments) == 1 {
			known = append(known, e.deployments[0])
		}
	}
	for _, p := range s.Provenance.Packages {
		known = append(known, Deployment{Package: p})
	}
	for _, d := range append(known, Deployment{Key: s.Name}, Deployment{Key: statedByReviewer(s.Facts.ServerKey)}) {
		for _, word := range d.identifyingWords() {
			ours[word] = true
		}
	}
	return ours, slices.ContainsFunc(known, func(d Deployment) bool { return len(d.Command) > 0 || !d.Package.Identifier.IsZero() })
}

// identifyingWords are a deployment's key, address and package, without versions and folders.
func (d Deployment) identifyingWords() []string {
	words := []string{subject(d.Key.Value), d.URL.Value}
	candidates := []Text{d.Package.Identifier}
	for i, word := range d.Command {
		followsFlag := i > 0 && slices.Contains([]string{"-e", "-v", "-p", "--env", "--name", "--transport", "--network"}, d.Command[i-1].Value)
		if !followsFlag && !strings.HasPrefix(word.Value, "-") && !isBridge(word) {
			candidates = append(candidates, word)
		}
	}
	for _, word := range candidates {
		name := program(word)
		if at := strings.IndexAny(name, "@:="); at > 0 {
			name = name[:at]
		}
		if !strings.Contains(" npx uvx uv bunx pnpm dlx pipx docker podman finch run tool cmd c node python python3 stdio ", " "+name+" ") {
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
	var settings []string
	for _, setting := range d.Settings {
		settings = append(settings, setting.Name.Value+"="+setting.Value.Value)
	}
	slices.Sort(settings)
	return fmt.Sprintf("%s %q %q %q %q %t", d.Transport, d.URL.Value, values(d.Command), settings, values(d.AutoApprove), d.OAuth.IsZero())
}
