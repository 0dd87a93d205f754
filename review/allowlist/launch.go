package allowlist

import (
	"slices"

	"github.com/mcpvet/mcpvet/inventory"
)

// Stand-ins keep an entry valid without starting or reaching anything.
const (
	standInCommand = "REPLACE_WITH_COMMAND"
	standInURL     = "https://replace-with-server-url.invalid/mcp"
)

// entry is how a client starts or reaches the server: a command or a URL.
type entry struct {
	command string
	args    []string
	url     string
	// transport is set with the URL.
	transport inventory.Transport
	caveat    string
}

// entry repeats the deployment under review, unless it holds characters that a reader could not see.
func (g *grant) entry() entry {
	const repeated = " is repeated from the supplied material. Check it, and add the credentials and controls that the report names."
	l := g.launch
	switch {
	case len(l.Command) > 0 && !slices.ContainsFunc(l.Command, hides) && (l.Transport == inventory.Stdio || l.URL == ""):
		return entry{command: l.Command[0], args: append([]string{}, l.Command[1:]...), caveat: "The launch command" + repeated}
	case l.URL != "" && !hides(l.URL):
		return remote(l.URL, l.Transport, "The URL"+repeated)
	case l.Transport == inventory.HTTP || l.Transport == inventory.SSE:
		return remote(standInURL, l.Transport, "The review holds no usable URL: replace "+inventory.Literal(standInURL)+".")
	}
	return entry{command: standInCommand, args: []string{}, caveat: "The review holds no usable launch command: replace " + inventory.Literal(standInCommand) + "."}
}

func remote(url string, transport inventory.Transport, caveat string) entry {
	if transport != inventory.SSE {
		transport = inventory.HTTP
	}
	return entry{url: url, transport: transport, caveat: caveat}
}

func hides(text string) bool { return inventory.Visible(text) != text }
