// Package deployment reads what surrounds a server's capabilities: where it runs, whom it
// acts as, where data goes, who publishes it and which of its settings narrow it. Start with
// [Read]. It judges nothing. A citation with no quote means "not stated".
package deployment

import (
	"cmp"
	"slices"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
	"github.com/mcpvet/mcpvet/review/internal/setting"
)

// Facts are what the material says of the deployment under review.
type Facts struct {
	*Place
	// Elsewhere are the other places in which the server can run, unless the reviewer configured this one.
	Elsewhere []*Place
	Request   Request
	// Transports are all that are described, or only the reviewer's.
	Transports    []inventory.Transport
	HTTPByDefault inventory.Citation
	Auth          Auth
	// Table has the settings of every place.
	Table    Settings
	Grant    Grant
	Outbound Outbound
	Origin   Origin

	// general is the documentation that names no deployment.
	general     Documentation
	groupValues map[string]string
	server      *inventory.Server
	near        map[lexicon.Cue][]inventory.Citation
}

// Fact is a value and the words that state it. It is zero when unknown.
type Fact struct {
	Value    string
	Evidence inventory.Citation
}

// Read reads a server's material. A supplied client configuration and `--transport` outrank the request.
func Read(server *inventory.Server, asked Request) *Facts { return read(server, asked, nil) }

// Corrected reads the material again, with the roles that the reviewer gave settings by name.
func (f *Facts) Corrected(roles map[string]setting.Role) *Facts {
	return read(f.server, f.Request, roles)
}

func read(server *inventory.Server, asked Request, roles map[string]setting.Role) *Facts {
	docs := readDocumentation(server)
	deployments := readDeployments(server, docs)
	settings := readSettings(server, deployments, docs, roles)
	places := groupByPlace(server.Facts.Transport, asked, deployments, docs)
	for i, p := range places {
		p.Documentation, p.Settings = docs.about(p), settings.Where(func(s *Setting) bool { return p.Takes(s) && !s.IsOnlyInCode })
		if p.Identity = readIdentity(p); i == 0 {
			p.hearDirectStatements(server.Auth)
		}
		p.Identity.Guard, p.Identity.Switch = readGuard(p)
	}
	f := &Facts{
		server: server, Request: asked, Place: places[0], Table: settings,
		Transports: transportsOf(places), HTTPByDefault: docs.Quote(cue.HTTPByDefault),
		general: docs.where(func(s statement) bool { return s.sites == Anywhere }),
	}
	if f.Chosen().Standing != Configured {
		f.Elsewhere = places[1:]
	}
	f.Auth, f.Grant, f.groupValues = f.Identity.summary(), readGrant(f), groupValues(docs)
	f.Outbound, f.Origin, f.near = readOutbound(f), readOrigin(f, docs), readNear(f)
	return f
}

// Caution quotes a warning about this place or about the project. Other general text is not taken
// to describe a hosted twin, but a publisher's caution holds wherever the server runs.
func (f *Facts) Caution(c lexicon.Cue) inventory.Citation {
	return cmp.Or(f.Quote(c), f.general.Quote(c))
}

func stated(c inventory.Citation) bool { return c.Quote != "" }

func values(texts []inventory.Text) []string {
	return lists.Map(texts, func(t inventory.Text) string { return t.Value })
}

// firstOrAny is like [lists.Find], but falls back on the first item.
func firstOrAny[T any](items []T, meets func(T) bool) (found T) {
	if len(items) > 0 {
		found = items[max(0, slices.IndexFunc(items, meets))]
	}
	return found
}

func citeFirst(texts []inventory.Text, test func(string) bool) inventory.Citation {
	return lists.Find(texts, func(t inventory.Text) bool { return test(t.Value) }).Cite()
}

func citeStated(texts ...inventory.Text) inventory.Citation {
	return citeFirst(texts, func(value string) bool { return value != "" })
}
