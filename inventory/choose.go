package inventory

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/launch"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/secretgate"
)

// SeveralServersError reports a file that describes several servers, of which
// [Facts.ServerKey] must choose one. It unwraps to a [*secretgate.InputError].
type SeveralServersError struct {
	secretgate.InputError
	Names []string
}

func (e *SeveralServersError) Unwrap() error { return &e.InputError }

// alternative is one server of a file that can hold several. adopt adds it to the file's reading.
type alternative struct {
	name  Text
	adopt func()
}

// chooseServer keeps one server from each client configuration or registry list. key names it, unless it is "".
func (a *assembly) chooseServer(files []*reading, key string) {
	isChosen := func(offer alternative) bool { return key != "" && offer.name.Value == key }
	offered := gather(files, func(r *reading) []alternative { return r.alternatives })
	if key != "" && len(offered) > 0 && !slices.ContainsFunc(offered, isChosen) {
		a.askToChoose(offered, "has no server of the chosen name; it has ")
	}
	own := lists.Set(lists.Map(publishedBy(files), func(name string) string { return subject(launch.Program(name)) }))
	for _, r := range files {
		if key == "" && len(own) > 0 && r.isProjectSettings() {
			// The others are servers that the project's developers merely use.
			r.alternatives = lists.Where(r.alternatives, func(offer alternative) bool { return own[subject(offer.name.Value)] })
			if r.alternatives == nil {
				r.skipped = otherServers
			}
		}
		switch chosen := lists.Where(r.alternatives, isChosen); {
		case chosen != nil:
			r.alternatives = chosen
		case len(namesOf(r.alternatives)) <= 1:
		case key == "":
			a.askToChoose(r.alternatives, "describes several servers, and a review is of one: ")
		default:
			r.alternatives, r.skipped = nil, otherServers
		}
		for i := 0; a.err == nil && i < len(r.alternatives); i++ {
			r.alternatives[i].adopt()
			a.fail(r.err)
		}
	}
}

// isProjectSettings is true for a configuration that a checkout keeps for its developers, such as .vscode/mcp.json.
func (r *reading) isProjectSettings() bool {
	name := "/" + r.file.Name()
	return !r.file.Named && len(r.alternatives) > 0 && strings.Contains(name, "/.") && !strings.Contains(name, "/.well-known/")
}

// publishedBy is the names of the packages that files describe.
func publishedBy(files []*reading) []string {
	packages := gather(files, func(r *reading) []Package { return r.Provenance.Packages })
	return lists.Map(packages, func(p Package) string { return p.Identifier.Value })
}

func namesOf(alternatives []alternative) []string {
	return values(appendDistinct(nil, lists.Map(alternatives, func(a alternative) Text { return a.name })...))
}

func (a *assembly) askToChoose(alternatives []alternative, cause string) {
	const mostListed = 30
	names, first := namesOf(alternatives), alternatives[0].name
	if len(names) == 0 {
		a.refuse("", 0, "the client configuration gives its server no name to choose", "leave out --server")
		return
	}
	a.fail(&SeveralServersError{Names: names, InputError: secretgate.InputError{
		File: first.File, Line: first.Line, Cause: cause + Literals(names, mostListed),
		Hint: fmt.Sprintf("choose one with --server, such as --server %q", shorten(names[0])),
	}})
}

// noteRepeatedEntries reports one key that is configured in several ways, such as once for each project.
func (a *assembly) noteRepeatedEntries() {
	entries := distinctBy(lists.Where(a.Deployments, func(d Deployment) bool { return !d.Key.IsZero() }), Deployment.signature)
	if keys := lists.Map(entries, func(d Deployment) Text { return d.Key }); len(keys) > 1 {
		a.note(fmt.Sprintf("The server is configured in %d different ways, and the review describes the first. ", len(keys))+
			"Supply only the entry that will be used.", citeSome(keys)...)
	}
}
