package allowlist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/launch"
	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
)

const (
	// standInURL and the gaps keep an entry valid without starting or reaching anything.
	standInURL    = "https://replace-with-server-url.invalid/mcp"
	gapPrefix     = "REPLACE_WITH_"
	loopback      = "127.0.0.1"
	allInterfaces = "0.0.0.0"
)

// entry is how a client starts or reaches the server, with the report's controls applied.
type entry struct {
	// With a URL, the command is one that the team runs to start the server.
	command      command
	url          string
	transport    inventory.Transport // set with the URL
	env, headers []pair
	// isSample is true when it starts from an example in the documentation.
	isSample bool
	// refer writes a reference to a variable in the client's syntax.
	refer func(variable string) string
	// references are the variables so used, though some may since have been taken out.
	references []string
	// applied and removed are what differs from the supplied material, and unplaced is advice that has no place in it.
	applied, removed, unplaced []string
	// unpassed are the credentials that the material names, if the entry passes none.
	unpassed []string
}

// pair is a variable or a header. Its value may refer to another variable, which from then names.
type pair struct{ name, value, from string }

func (p pair) isFixed() bool     { return p.from == "" }
func (p pair) isReference() bool { return p.from != "" }

func newEntry(r *review.Review, key string, refer func(string) string) *entry {
	l, e := r.Server.Launch, &entry{refer: refer, isSample: r.Server.Launch.Example}
	words := l.Command
	if len(words) == 0 {
		words = l.Equivalent
	}
	if !slices.ContainsFunc(words, hides) {
		e.command, e.removed = plainCommand(words)
	}
	read := e.command.read()
	isNetworked := l.Transport == inventory.HTTP || l.Transport == inventory.SSE
	isOnlyAddressed := l.URL != "" && (l.Transport != inventory.Stdio || e.command == nil)
	listens := len(read.Ports) > 0 && !read.Interactive
	if isNetworked || isOnlyAddressed || listens {
		e.reach(l, read)
	} else if e.command == nil {
		e.command = command{gapFor("command")}
	}
	if e.command != nil {
		e.command.pin(l.Version)
		confined, removed := e.command.confine()
		e.command, e.removed = confined, append(e.removed, removed...)
	}
	for i, word := range e.command {
		if e.command[i] = withGaps(word); addressWithPassword().MatchString(word) {
			e.command[i] = e.reference(variableFor(key + " url"))
		} else if e.isSample && i > 0 {
			e.command[i] = madeUp().ReplaceAllString(e.command[i], "${1}"+gapFor("value"))
		}
	}
	e.configure(r, key)
	return e
}

// reach makes it an entry for a server that the client does not start.
func (e *entry) reach(l review.Launch, read launch.Launch) {
	if e.transport = inventory.HTTP; l.Transport == inventory.SSE {
		e.transport = inventory.SSE
	}
	if e.url = withGaps(strings.Replace(l.URL, "://"+allInterfaces, "://"+loopback, 1)); e.url == "" || hides(e.url) {
		e.url = standInURL
	}
	if read.Remote.Text != "" {
		e.command = nil // the client needs no bridge
	}
}

func (e *entry) reference(variable string) string {
	e.references = append(e.references, variable)
	return e.refer(variable)
}

func gapFor(what string) string { return gapPrefix + cmp.Or(variableFor(what), "VALUE") }

func variableFor(name string) string {
	return strings.ToUpper(strings.ReplaceAll(slug(name), "-", "_"))
}

var (
	// placeholder matches <name>, {name}, ${name} and $NAME.
	placeholder = lexicon.Pattern(`<[^<>]*>|\$\{[^{}]*\}|\{+[\w .:-]+\}+|\$[A-Z_]\w*`)
	// madeUp matches a value of the kind that a writer invents for an example, and what stands before it in a word.
	madeUp = lexicon.Pattern(`(?i)(^|[=:])(?:https?://)?(?:[\w./@-]*(?:path[/_-]to|\byour|example\.(?:com|org|net))|my[_-]|/(?:Users|home)/)[^:,]*`)
	// addressWithPassword matches an argument such as postgres://user:password@host.
	addressWithPassword = lexicon.Pattern(`^[\w+]+://[^/:@]*:[^/@]+@`)
)

func isOnlyPlaceholder(value string) bool { return placeholder().FindString(value) == value }

// withGaps marks the material's own placeholders. Left in, one could have the client hand over any variable of its user's.
func withGaps(text string) string { return placeholder().ReplaceAllStringFunc(text, gapFor) }

func hides(text string) bool { return inventory.Visible(text) != text || strings.Contains(text, "\n") }
