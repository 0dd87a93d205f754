package deployment

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/launch"
	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/netname"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
)

// Deployment is one way to run the server, with its command read.
type Deployment struct {
	inventory.Deployment
	Launch launch.Launch
	// These are the launch's words, with their places.
	target, Script inventory.Text
	words          []inventory.Text
	// Artefact is what the command fetches, or else what the manifest names.
	Artefact launch.Artefact
	site     Site
	Standing Standing
}

// Standing ranks deployments by how likely each is to be the one that the team will use.
type Standing int

const (
	Configured       Standing = iota // a client configuration that the reviewer supplied
	versionedExample                 // a README's launch of a package whose version a manifest gives
	clientExample                    // a README's client configuration with a package or an address
	commandExample                   // the same on a command line
	Manifested
	otherExample
	mentioned // a transport that only prose names
)

func readDeployments(server *inventory.Server, docs Documentation) []*Deployment {
	var own, doubtful []*Deployment
	names, built := distinctiveWords(server), builtImages(server.Passages)
	for _, source := range server.Deployments {
		d := readDeployment(source, server.Provenance.Packages)
		if d.Artefact.Registry == launch.OCI && built[d.Artefact.Name] {
			d.Artefact = launch.Artefact{}
		}
		switch at := d.Cite(); {
		case d.Example && d.runsHelper():
		case d.Example && (docs.blockAt(at.File, at.Line).aside || d.isForeign(names)):
			doubtful = append(doubtful, d)
		default:
			own = append(own, d)
		}
	}
	if len(own) == 0 {
		own = doubtful
	}
	own = append(own, mentionedTransports(docs, own)...)
	slices.SortStableFunc(own, func(a, b *Deployment) int { return cmp.Compare(a.rank(), b.rank()) })
	return own
}

func readDeployment(source inventory.Deployment, published []inventory.Package) *Deployment {
	d := &Deployment{Deployment: source, Launch: launch.Read(values(source.Command))}
	d.target, d.Script = d.placed(d.Launch.Target), d.placed(d.Launch.Script)
	if d.words = lists.Map(d.Launch.Command, d.placed); len(d.Command) > 0 {
		d.Arguments = lists.Map(d.Launch.Arguments, d.placed)
	}
	if d.Artefact = d.Launch.Artefact; d.Artefact.Name == "" {
		d.Artefact = ArtefactOf(d.Package)
	}
	d.Artefact.Index = launch.OtherIndex(d.Package.Index.Value)
	if d.Artefact.Registry == launch.Bundle && d.Package.SHA256.IsZero() {
		d.Artefact = launch.Artefact{} // a bundle's manifest describes a copy on disk
	}
	switch {
	case !d.URL.IsZero() && isPublic(netname.Host(d.URL.Value)) && !isInHouse(d.URL.Value) && d.Package.Identifier.IsZero():
		d.site = Hosted
	case d.Transport == inventory.HTTP || d.Transport == inventory.SSE || !d.URL.IsZero(),
		d.Transport == "" && len(d.Ports) > 0:
		d.site = SelfHosted
	default:
		d.site = Local
	}
	if d.Example && d.IsBridge() && d.site == SelfHosted {
		source.Command, source.Arguments = nil, nil // it shows how a client reaches the server, and not how to start that
		return readDeployment(source, published)
	}
	versioned := func(p inventory.Package) bool {
		a := ArtefactOf(p)
		return sameName(a, d.Artefact) && a.Pin() != launch.Floating
	}
	switch {
	case !d.Example && !d.Key.IsZero():
		d.Standing = Configured
	case !d.Example:
		d.Standing = Manifested
	case d.Artefact.Name == "" && d.URL.IsZero():
		d.Standing = otherExample
	case slices.ContainsFunc(published, versioned):
		d.Standing = versionedExample
	case !d.Key.IsZero():
		d.Standing = clientExample
	default:
		d.Standing = commandExample
	}
	return d
}

var dockerBuild = lexicon.Pattern(`docker build(?:.*?[ \t])?-t[ \t]+([^\s:]+)`)

// builtImages are the local images that the documentation has the reader build, which no pull then updates.
func builtImages(passages []inventory.Passage) map[string]bool {
	built := map[string]bool{}
	for _, p := range passages {
		for _, match := range dockerBuild().FindAllStringSubmatch(p.Value, -1) {
			built[match[1]] = !strings.Contains(match[1], "/")
		}
	}
	return built
}

// rank puts the deprecated SSE late, and last a listener whose transport is unknown, unless the reviewer configured it.
func (d *Deployment) rank() Standing {
	switch {
	case d.Standing == Configured:
	case d.Transport == inventory.SSE:
		return mentioned + d.Standing
	case d.Transport == "" && d.site == SelfHosted:
		return 2*mentioned + d.Standing
	}
	return d.Standing
}

func sameName(a, b launch.Artefact) bool {
	plain := func(name string) string {
		name, _, _ = strings.Cut(strings.TrimPrefix(strings.ToLower(name), "docker.io/"), "[")
		return strings.ReplaceAll(name, "_", "-")
	}
	return a.Registry == b.Registry && plain(a.Name) == plain(b.Name)
}

func (d *Deployment) IsBridge() bool { return d.Launch.Remote.Text != "" }

// Cite quotes the words that name what runs.
func (d *Deployment) Cite() inventory.Citation {
	return cmp.Or(citeStated(d.target, d.Package.Identifier), d.CiteAddress())
}

// CiteAddress quotes the words that say how it is reached.
func (d *Deployment) CiteAddress() inventory.Citation { return cmp.Or(citeStated(d.URL), d.Evidence) }

// runsHelper is true of a command that starts an inspector or an installer instead of a server.
func (d *Deployment) runsHelper() bool {
	return path.Base(d.Artefact.Name) == "inspector" || d.Artefact.Name == "@smithery/cli" && slices.Contains(values(d.Arguments), "install")
}

// isForeign is true of an example that fetches a package whose name has nothing of this server's.
func (d *Deployment) isForeign(names []string) bool {
	if d.Standing == versionedExample || d.Artefact.Name == "" || d.IsBridge() || len(names) == 0 {
		return false
	}
	label := strings.ToLower(d.Artefact.Name + " " + d.Key.Value)
	return !words.HasAny(label, names...)
}

func distinctiveWords(server *inventory.Server) []string {
	own := words.NameWords(server.Name.Value)
	for _, p := range server.Provenance.Packages {
		own = append(own, words.NameWords(path.Base(p.Identifier.Value))...)
	}
	return slices.DeleteFunc(own, func(word string) bool {
		return len(word) < 2 || lists.Among(word, "mcp", "server", "io", "com", "the", "for", "model", "context", "protocol")
	})
}

// mentionedTransports adds the transports that prose names and no deployment has.
func mentionedTransports(docs Documentation, known []*Deployment) (found []*Deployment) {
	onlyHosted := len(known) > 0 && allAt(Hosted, known)
	cues := map[inventory.Transport]lexicon.Cue{inventory.Stdio: cue.SaysStdio, inventory.HTTP: cue.SaysHTTP, inventory.SSE: cue.SaysSSE}
	for _, transport := range transports {
		said := lists.Find(docs.having(cues[transport]), func(s statement) bool { return !s.Has(cue.Pending) })
		isOfOwnListener := said.sites == SelfHosted && !onlyHosted
		isKnown := func(d *Deployment) bool { return d.Transport == transport && (d.site != Hosted || !isOfOwnListener) }
		if !said.Has(cues[transport]) || slices.ContainsFunc(known, isKnown) {
			continue
		}
		d := readDeployment(inventory.Deployment{Transport: transport, Evidence: said.Cite(cues[transport]), Example: true}, nil)
		if d.site == SelfHosted && (onlyHosted || said.sites == Hosted) {
			d.site = Hosted
		}
		d.Standing = mentioned
		found = append(found, d)
	}
	return found
}

var transports = []inventory.Transport{inventory.Stdio, inventory.HTTP, inventory.SSE}

func allAt(site Site, deployments []*Deployment) bool {
	return !slices.ContainsFunc(deployments, func(d *Deployment) bool { return d.site != site })
}

// Pin says in a few words what holds the version.
func (d *Deployment) Pin() string {
	switch {
	case d.site == Hosted:
		return "hosted, so not pinned"
	case d.Artefact.Name == "" && len(d.Command) == 0:
		return ""
	case d.Artefact.Name == "":
		return "the installed copy"
	case !d.Package.SHA256.IsZero():
		return "pinned to SHA-256 " + inventory.Literal(d.Package.SHA256.Value)
	case d.Artefact.Pin() == launch.Pinned:
		return "pinned to " + inventory.Literal(d.Artefact.String())
	case d.Artefact.Pin() == launch.Tagged:
		return "tagged " + inventory.Literal(d.Artefact.String())
	}
	return "floating"
}

func (d *Deployment) placed(word launch.Word) inventory.Text {
	if word.Text == "" {
		return inventory.Text{}
	}
	at := d.Command[word.Of].Excerpt(word.At, word.At+len(word.Text))
	return inventory.Text{Value: word.Text, File: at.File, Line: at.Line}
}

// ArtefactOf is the artefact that a manifest names.
func ArtefactOf(p inventory.Package) launch.Artefact {
	a := launch.ParseArtefact(launch.Registry(p.Registry), p.Identifier.Value)
	a.Version = cmp.Or(a.Version, p.Version.Value)
	return a
}
