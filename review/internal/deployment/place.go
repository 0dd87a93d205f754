package deployment

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
)

// Site is a set of the places in which a server can run.
type Site uint8

const (
	Local      Site = 1 << iota // a child process of the client
	Hosted                      // a service at an address that someone else runs
	SelfHosted                  // a listener that the team starts
	Anywhere   = Local | Hosted | SelfHosted
)

var namedSites = map[lexicon.Cue]Site{
	cue.ForStdio: Local, cue.ForSelfHosted: Local | SelfHosted, cue.ForOwn: Local | SelfHosted, cue.ForNetwork: SelfHosted, cue.ForRemote: Hosted | SelfHosted,
}

// narrowedBy applies the cues that name a deployment. Text that names opposite ones is about both.
func (s Site) narrowedBy(cues []lexicon.Cue) Site {
	var named Site
	for _, c := range cues {
		if isContrast := c == cue.ForOwn && s == Hosted|SelfHosted; !isContrast { // text on a remote server may name the local one
			named |= namedSites[c]
		}
	}
	if named == SelfHosted && s&Local == 0 {
		return s // a hosted service speaks HTTP too
	}
	if slices.Contains(cues, cue.ForHosted) {
		if named&Local != 0 {
			return s
		}
		named = Hosted
	}
	return cmp.Or(s&named, named, s)
}

// Place is the deployments that share a site, and so share their facts.
type Place struct {
	Site        Site
	Deployments []*Deployment // likeliest first; never empty
	// sameProgram are the local deployments of a self-hosted server.
	sameProgram []*Deployment
	// hasTwin is true when the server is described both as hosted and as run by the team.
	hasTwin  bool
	Identity Identity
	// Documentation and Settings are what the documents say of this place.
	Documentation
	Settings Settings
}

func (p *Place) Chosen() *Deployment { return p.Deployments[0] }

// isSubjectOf reports whether text about those sites applies here. Where there is a hosted
// service and a server that the team runs, "remote" means the first and "HTTP mode" the second.
func (p *Place) isSubjectOf(sites Site) bool {
	switch {
	case p.hasTwin && sites&(Hosted|Local) == Hosted:
		return p.Site == Hosted
	case p.Site == Hosted:
		return !p.hasTwin && (sites&Hosted != 0 || sites == SelfHosted)
	}
	return sites&p.Site != 0
}

// Listens reports whether clients reach the server over a network.
func (p *Place) Listens() bool { return p.Site == Hosted || p.Site == SelfHosted }

// groupByPlace returns at least one place, with the one under review first.
func groupByPlace(wanted inventory.Transport, asked Request, all []*Deployment, docs Documentation) []*Place {
	isHosted := func(d *Deployment) bool { return d.site == Hosted }
	hostedExists := slices.ContainsFunc(all, isHosted) || slices.ContainsFunc(docs.with(cue.ForHosted), func(s statement) bool { return s.sites == Hosted })
	offered := lists.Where(all, func(d *Deployment) bool {
		isBridged := wanted == inventory.Stdio && d.IsBridge()
		return wanted == "" || d.Transport == wanted || isBridged
	})
	places := lists.Map(lists.Group(offered, func(d *Deployment) Site { return d.site }), func(same []*Deployment) *Place {
		return &Place{Site: same[0].site, Deployments: same, hasTwin: hostedExists && !allAt(Hosted, all)}
	})
	if len(places) == 0 {
		places = []*Place{undescribedPlace(wanted)}
	}
	for _, p := range places {
		slices.SortStableFunc(p.Deployments, func(a, b *Deployment) int { return asked.misfit(a, docs) - asked.misfit(b, docs) })
		if p.Site == SelfHosted {
			p.borrowLaunch(all)
		}
	}
	lead := leadingSite(all, docs)
	slices.SortStableFunc(places, func(a, b *Place) int { return cmp.Compare(a.rank(wanted, asked, lead), b.rank(wanted, asked, lead)) })
	return places
}

// leadingSite is that of the README's first sample, or none.
func leadingSite(all []*Deployment, docs Documentation) Site {
	samples := lists.Where(all, func(d *Deployment) bool {
		at := d.Cite()
		isInREADME := strings.HasPrefix(strings.ToLower(path.Base(at.File)), "readme")
		return d.Example && d.Standing != mentioned && isInREADME && !docs.blockAt(at.File, at.Line).aside
	})
	if len(samples) == 0 {
		return 0
	}
	return slices.MinFunc(samples, func(a, b *Deployment) int { return a.Cite().Line - b.Cite().Line }).site
}

// borrowLaunch gives a listener that is known only by its address the package and the settings of the local launch.
func (p *Place) borrowLaunch(all []*Deployment) {
	p.sameProgram = lists.Where(all, func(d *Deployment) bool { return d.site == Local })
	chosen := p.Chosen()
	for _, d := range slices.Concat(p.Deployments, p.sameProgram) {
		if chosen.Artefact.Name == "" && len(chosen.Command) == 0 && chosen.Standing != Configured {
			chosen.Artefact, chosen.Package, chosen.target, chosen.Ports = d.Artefact, d.Package, d.target, d.Ports
			chosen.Grants, chosen.Volumes = d.Grants, d.Volumes
		}
	}
}

// rank prefers the reviewer's own configuration, then what the task asks for, then what
// has a launch or an address, and among those what the README leads with, or else a local server.
func (p *Place) rank(wanted inventory.Transport, asked Request, lead Site) int {
	const tier = int(Anywhere)
	chosen, rank := p.Chosen(), int(p.Site)
	if p.Site == lead {
		rank = 0
	}
	if asked.Shared && p.Site == Hosted {
		rank = 3 * tier // a shared instance is one that the team runs, if it can
	}
	switch {
	case chosen.Standing == Configured:
		return -1
	case chosen.Standing == mentioned:
		rank += 2 * tier
	case wanted != "" && !chosen.Example: // the documentation says nothing of it
		rank += tier
	}
	if !asked.IsMetBy(p) {
		rank += 6 * tier
	}
	return rank
}

// Launches are the chosen deployment and its variants: a manifest's other platforms, or a configuration's other projects.
func (p *Place) Launches() []*Deployment {
	chosen := p.Chosen()
	return lists.Where(p.Deployments, func(d *Deployment) bool {
		isSamePackage := sameName(d.Artefact, chosen.Artefact) || d.Package.Identifier.Value == chosen.Package.Identifier.Value
		isVariant := isSamePackage && !d.Example && chosen.Standing != Configured
		return d == chosen || d.Standing == Configured || isVariant
	})
}

func undescribedPlace(transport inventory.Transport) *Place {
	d := readDeployment(inventory.Deployment{Transport: transport}, nil)
	if d.Standing = mentioned; transport == "" {
		d.site = Anywhere
	}
	return &Place{Site: d.site, Deployments: []*Deployment{d}}
}

func transportsOf(places []*Place) []inventory.Transport {
	return slices.DeleteFunc(slices.Clone(transports), func(t inventory.Transport) bool {
		return !slices.ContainsFunc(places, func(p *Place) bool {
			return slices.ContainsFunc(p.Deployments, func(d *Deployment) bool { return d.Transport == t })
		})
	})
}

// Name labels the place among several.
func (p *Place) Name() string {
	switch p.Site {
	case Hosted:
		return "hosted"
	case SelfHosted:
		return "self-hosted"
	}
	return "local"
}

// CiteTransport prefers a statement of the transport to a command that implies it.
func (p *Place) CiteTransport() inventory.Citation {
	chosen := p.Chosen()
	if !chosen.URL.IsZero() {
		return chosen.CiteAddress()
	}
	for _, d := range p.Deployments {
		if named, _ := inventory.ParseTransport(d.Evidence.Quote); named == chosen.Transport && !d.Example && chosen.Standing != Configured {
			return d.Evidence
		}
	}
	return p.WholeLine(chosen.Evidence)
}
