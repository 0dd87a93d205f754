package boundary

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/boundary/prose"
)

// site is a set of the places in which a server can run.
type site uint8

const (
	local    site = 1 << iota // a child process of the client
	hosted                    // a service at an address that someone else runs
	served                    // a listener that the team starts
	anywhere = local | hosted | served
)

// narrowedBy applies the cues that name a deployment. Text that names opposite ones is about both.
func (s site) narrowedBy(cues []prose.Cue) site {
	var named site
	for _, cue := range cues {
		switch cue {
		case cueForStdio:
			named |= local
		case cueForOwn:
			named |= local | served
		case cueForNetwork:
			named |= served
		case cueForRemote:
			named |= hosted | served
		}
	}
	if named == served && s&local == 0 {
		return s // a hosted service speaks HTTP too
	}
	if slices.Contains(cues, cueForHosted) {
		if named&local != 0 {
			return s
		}
		named = hosted
	}
	return cmp.Or(s&named, named, s)
}

// place is the deployments that share a site, and so share their facts.
type place struct {
	site        site
	deployments []deployment // likeliest first; never empty
	// hasTwin is true when the server is described both as hosted and as run by the team.
	hasTwin  bool
	identity identity
	// documentation is what applies to this place.
	documentation documentation
}

func (p *place) chosen() deployment { return p.deployments[0] }

// isSubjectOf reports whether text about those sites applies here. Where there is a hosted
// service and a server that the team runs, "remote" means the first and "HTTP mode" the second.
func (p *place) isSubjectOf(sites site) bool {
	switch {
	case p.hasTwin && sites&(hosted|local) == hosted:
		return p.site == hosted
	case p.site == hosted:
		return !p.hasTwin && (sites&hosted != 0 || sites == served)
	}
	return sites&p.site != 0
}

// listens reports whether clients reach the server over a network.
func (p *place) listens() bool { return p.site == hosted || p.site == served }

// groupByPlace returns at least one place, with the one under review first.
func groupByPlace(wanted inventory.Transport, all []deployment) []*place {
	isHosted := func(d deployment) bool { return d.site == hosted }
	twin := slices.ContainsFunc(all, isHosted) && slices.ContainsFunc(all, func(d deployment) bool { return !isHosted(d) })
	var places []*place
	for _, d := range all {
		if wanted != "" && d.Transport != wanted && (wanted != inventory.Stdio || !d.isBridge()) {
			continue
		}
		i := slices.IndexFunc(places, func(p *place) bool { return p.site == d.site })
		if i < 0 {
			i, places = len(places), append(places, &place{site: d.site, hasTwin: twin})
		}
		places[i].deployments = append(places[i].deployments, d)
	}
	if len(places) == 0 {
		return []*place{undescribedPlace(wanted)}
	}
	slices.SortStableFunc(places, func(a, b *place) int { return cmp.Compare(a.rank(wanted), b.rank(wanted)) })
	return places
}

// rank prefers the reviewer's own configuration, then what has a launch or an address,
// and among those a local server.
func (p *place) rank(wanted inventory.Transport) int {
	first := p.chosen()
	switch {
	case first.standing == configured:
		return 0
	case first.standing == mentioned:
		return 2*int(anywhere) + int(p.site)
	case wanted != "" && !first.Example:
		return int(anywhere) + int(p.site) // the documentation says nothing of it
	}
	return int(p.site)
}

func undescribedPlace(transport inventory.Transport) *place {
	d := readDeployment(inventory.Deployment{Transport: transport}, nil)
	if d.standing = mentioned; transport == "" {
		d.site = anywhere
	}
	return &place{site: d.site, deployments: []deployment{d}}
}

func transportsOf(places []*place) []inventory.Transport {
	return slices.DeleteFunc([]inventory.Transport{inventory.Stdio, inventory.HTTP, inventory.SSE}, func(t inventory.Transport) bool {
		return !slices.ContainsFunc(places, func(p *place) bool {
			return slices.ContainsFunc(p.deployments, func(d deployment) bool { return d.Transport == t })
		})
	})
}

// name labels the place among several.
func (p *place) name() string {
	switch p.site {
	case hosted:
		return "hosted"
	case served:
		return "self-hosted"
	}
	return "local"
}

func transportName(t inventory.Transport) string {
	switch t {
	case inventory.Stdio:
		return "stdio"
	case inventory.SSE:
		return "SSE"
	}
	return "HTTP"
}

// where says how the client reaches the server.
func (p *place) where() string {
	d := p.chosen()
	text := transportName(d.Transport)
	if !d.URL.IsZero() {
		text += " to " + inventory.Literal(hostOf(d.URL.Value))
	}
	return text
}

func checkTransport(m *material) []point {
	var p point
	d := m.here.chosen()
	if wanted := m.server.Facts.Transport; wanted != "" {
		p.cite(inventory.Citation{File: inventory.ReviewerFile, Quote: string(wanted)})
	}
	switch {
	case d.Transport == "":
		p.say("unknown.")
		p.question = "Does the server run locally over stdio, or is it reached over HTTP, and at which address?"
	case d.isBridge():
		p.say(fmt.Sprintf("%s. The local command is only a bridge, so this is a remote server.", m.here.where()), d.launch.Target.Cite(), d.cite())
	case d.URL.IsZero():
		p.say(m.here.where()+".", d.Evidence)
	default:
		p.say(m.here.where()+".", d.cite())
	}
	if m.here.site == local && stated(m.httpByDefault) && d.Example && !d.asksForStdio() {
		p.say("the server's default is stated to be HTTP, though, and the launch does not change it.", m.httpByDefault)
	}
	if len(m.elsewhere) > 0 {
		p.say(fmt.Sprintf("this review assumes the %s deployment; `--transport` or a client configuration chooses another.", m.here.name()))
	}
	return p.ifSaid()
}

func (d deployment) asksForStdio() bool {
	words := values(d.Command)
	for _, s := range d.Settings {
		words = append(words, s.Value.Value)
	}
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasSuffix(word, "stdio") })
}
