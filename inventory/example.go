package inventory

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/launch"
	"github.com/mcpvet/mcpvet/internal/words"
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
		for _, root := range roots {
			if found := clientDeployments(root); len(found) > 0 {
				r.examples = append(r.examples, example{deployments: found})
			}
		}
		return
	}
	for _, line := range shellLines(code.span()) {
		if words.HasAny(line.Text, " mcp add", "--add-mcp", "npx ", "uvx ", "bunx ", " dlx ", " run ") && !strings.HasPrefix(line.Text, "#") {
			for _, words := range shellCommands(code.part(line)) {
				r.addCommandExample(words)
			}
		}
	}
}

// parseExample parses code that may be a client configuration. Examples are often fragments.
func parseExample(code Text) (roots []*tree.Node) {
	if !words.HasAny(code.Value, "command", "cmd", "url", "Url", "uri") {
		return nil
	}
	switch opening := strings.TrimSpace(code.Value); {
	case strings.Contains(opening, "[mcp_servers"):
		roots, _ = code.parse(tree.TOML)
	case strings.HasPrefix(opening, `"`) || tree.StartsLikeJSON(opening):
		roots, _ = code.parse(tree.ExampleJSON)
	case words.HasAny(opening, "mcpServers:", "mcp_servers:", "extensions:"):
		roots, _ = code.parse(tree.YAML)
	}
	return roots
}

func (r *reading) addCommandExample(words []Text) {
	written := values(words)
	if at := slices.IndexFunc(written, func(word string) bool { return word == "add-json" || word == "--add-mcp" }); at >= 0 {
		if roots := parseExample(words[len(words)-1]); len(roots) == 1 && isClientEntry(roots[0]) {
			r.examples = append(r.examples, example{deployments: []Deployment{clientEntry(roots[0])}})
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
		case d.URL.IsZero() && !launch.IsAssignment(word.Value):
			options, command = words[:i], words[i:]
		}
	}
	d.setTransport(Text{})
	for _, flag := range flagSettings(options) {
		if flag.Kind != Flag {
			d.Settings = append(d.Settings, flag)
		} else if flag.Name.Value == "--transport" || flag.Name.Value == "-t" {
			d.stateTransport(flag.Value)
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
	words := values(command)
	return launch.Read(words).Registry != "" && !vocabulary().NotServing.HasAny(words[1:]) && !slices.ContainsFunc(words[1:], vocabulary().Helper.Within)
}
