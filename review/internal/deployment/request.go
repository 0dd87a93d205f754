package deployment

import (
	"cmp"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/netname"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
)

// Request is the deployment that a task asks for. It is zero when the task names none.
type Request struct {
	sites     Site
	transport inventory.Transport
	// Shared is true when other people are to reach the server, so loopback will not do.
	Shared   bool
	Evidence inventory.Citation
}

var requests = map[lexicon.Cue]Request{
	cue.AsksStdio:  {sites: Local},
	cue.AsksHTTP:   {sites: Hosted | SelfHosted, transport: inventory.HTTP},
	cue.AsksSSE:    {sites: Hosted | SelfHosted, transport: inventory.SSE},
	cue.AsksHosted: {sites: Hosted},
	cue.AsksOwn:    {sites: Local | SelfHosted},
	cue.AsksShared: {sites: Hosted | SelfHosted, Shared: true},
}

// ReadRequest reads a task. One that names opposite deployments asks for none.
func ReadRequest(task string) Request {
	r := Request{sites: Anywhere}
	for _, s := range readSentences(inventory.Text{Value: task, File: inventory.ReviewerFile}) {
		for _, c := range s.Cues() {
			if asked, isRequest := requests[c]; isRequest {
				r.sites, r.transport, r.Shared = r.sites&asked.sites, cmp.Or(asked.transport, r.transport), r.Shared || asked.Shared
				r.Evidence = cmp.Or(r.Evidence, inventory.Citation{File: inventory.ReviewerFile, Quote: s.Cite(c).Quote})
			}
		}
	}
	if r.sites == 0 || r.sites == Anywhere {
		return Request{}
	}
	return r
}

// IsMetBy reports whether the task asks for a deployment, and the place is one.
func (r Request) IsMetBy(p *Place) bool { return p.Site != Anywhere && r.sites&p.Site != 0 }

// misfit orders the deployments of a place: the reviewer's own, then by transport, then for a
// shared instance the sample that is said to be one, and last an address on one machine.
func (r Request) misfit(d *Deployment, docs Documentation) (rank int) {
	if r.transport != "" && d.Transport != r.transport {
		rank = 3
	}
	switch at := d.Cite(); {
	case d.Standing == Configured:
		return -1
	case !r.Shared, d.Example && len(d.Command) > 0 && docs.blockAt(at.File, at.Line).forTeam:
		return rank
	case d.Standing == mentioned, !d.URL.IsZero() && netname.IsLoopback(d.Host()):
		return rank + 2
	}
	return rank + 1
}
