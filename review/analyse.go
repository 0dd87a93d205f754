package review

import (
	"cmp"
	"strings"
	"sync"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/checks"
	"github.com/mcpvet/mcpvet/review/internal/deployment"
	"github.com/mcpvet/mcpvet/review/internal/fit"
	"github.com/mcpvet/mcpvet/review/internal/profile"
	"github.com/mcpvet/mcpvet/secretgate"
)

// Analysis is what the supplied material shows, whatever the task.
type Analysis struct {
	server   *inventory.Server
	readings []profile.Reading
	index    *fit.Index
	evidence checks.Evidence

	summary      Server
	rows         []Capability
	fingerprints *Fingerprints
	stamps       stamps
}

// Analyse reads all of a server's text, once.
func Analyse(server *inventory.Server) *Analysis {
	a := &Analysis{server: server}
	var work sync.WaitGroup
	work.Go(func() { a.evidence = checks.Read(server) })
	a.readings = make([]profile.Reading, len(server.Capabilities))
	lists.InParallel(len(a.readings), func(i int) { a.readings[i] = profile.Read(&server.Capabilities[i]) })
	addListedWrites(server, a.readings)
	work.Go(func() { a.index = fit.NewIndex(server, a.readings) })

	a.rows = make([]Capability, len(server.Capabilities))
	for i := range a.rows {
		a.rows[i] = describe(&server.Capabilities[i], a.readings[i])
	}
	work.Wait()

	a.summary = summarise(server, a.evidence.Facts)
	a.fingerprints = fingerprintsOf(server, a.evidence.Planted)
	a.stamps = stampEvidence(a.summary, a.rows, server.Facts)
	a.stamps.unused = lists.Map(server.Unused, secretgate.Document.SHA256)
	return a
}

// deployedAs is the analysis of the deployment that a task asks for, if it asks for one.
func (a *Analysis) deployedAs(task string) *Analysis {
	asked := deployment.ReadRequest(task)
	if asked == (deployment.Request{}) {
		return a
	}
	chosen := *a
	chosen.evidence.Facts = deployment.Read(a.server, asked)
	chosen.summary = summarise(a.server, chosen.evidence.Facts)
	return &chosen
}

// Preload loads the vocabularies and weights that a review would load on first use, by
// analysing one sentence. Called in a goroutine, it overlaps with reading the files.
func Preload() {
	text := inventory.Text{Value: "Returns the text of a note."}
	Analyse(&inventory.Server{
		Capabilities: []inventory.Capability{{Kind: inventory.Tool, Name: inventory.Text{Value: "read"}, Description: text}},
		Passages:     []inventory.Passage{{Kind: inventory.Paragraph, Text: text}},
	}).index.Read("Read")
}

func summarise(server *inventory.Server, facts *deployment.Facts) Server {
	chosen := facts.Chosen()
	return Server{
		Name:      server.Name.Value,
		Version:   server.Version.Value,
		Transport: cmp.Or(strings.Join(lists.Strings(facts.Transports), ", "), "unknown"),
		Launch: Launch{
			Key:        chosen.Key.Value,
			Transport:  chosen.Transport,
			Command:    values(chosen.Command),
			URL:        chosen.URL.Value,
			Example:    chosen.Example,
			Pin:        chosen.Pin(),
			Version:    facts.Origin.Version.Value,
			Equivalent: chosen.Equivalent(),
			Settings:   chosen.Given(),
		},
		Digests: digestsOf(server),
	}
}
