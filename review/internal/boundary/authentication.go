package boundary

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/inventory"
)

func checkMechanism(m *material) []point {
	if !m.here.identity.documented() {
		return undocumented(m)
	}
	var p point
	describeIdentity(&p, m.here)
	id := m.here.identity
	if quote := m.documentation.first(cueOptionalCredential); stated(quote) && len(id.all()) == 1 {
		p.say("it is stated to be optional.", quote)
	}
	if m.here.site == served && len(id.callers) == 0 && !stated(id.direct) && !stated(id.none) {
		p.question = "What stops anyone who can reach the port from using the server's credential?"
	}
	return p.ifSaid()
}

func describeIdentity(p *point, here *place) {
	id := here.identity
	switch {
	case len(id.told) > 0:
		p.say(id.told.describe()+".", id.direct)
	case stated(id.direct) && !stated(id.none):
		p.say("as stated.", id.direct)
	case stated(id.none) && (stated(id.direct) || len(id.all()) == 0):
		p.say("stated to be none.", id.none)
	}
	lead := ""
	if stated(id.direct) {
		lead = "the files describe "
		repeats := func(c credential) bool { return id.told.has(c.cue) && len(c.names) == 0 }
		id.callers, id.backend = slices.DeleteFunc(slices.Clone(id.callers), repeats), slices.DeleteFunc(slices.Clone(id.backend), repeats)
	}
	if len(id.callers) > 0 {
		p.say(lead+id.callers.describe()+", from client to server.", id.callers.evidence()...)
	}
	switch {
	case len(id.backend) == 0:
	case here.site == anywhere || !id.hasCredential():
		p.say(lead+id.backend.describe()+".", id.backend.evidence()...)
	default:
		p.say(lead+id.backend.describe()+", from server to backend.", id.backend.evidence()...)
	}
	if here.site == served && len(id.callers) == 0 && !stated(id.direct) {
		if stated(id.none) {
			p.say("anyone who can reach the port can call the tools.", id.none)
		} else {
			p.say("none is described from client to server.")
		}
	}
}

func (all credentials) describe() string {
	items := make([]string, len(all))
	for i, c := range all {
		items[i] = c.String()
	}
	return joinWith("and", items)
}

func (all credentials) evidence() []inventory.Citation {
	evidence := make([]inventory.Citation, len(all))
	for i, c := range all {
		evidence[i] = c.evidence
	}
	return evidence
}

// undocumented says exactly what was seen, because a launch without a credential does not state that none is used.
func undocumented(m *material) []point {
	p := point{question: "How is access authenticated, from client to server and from server to backend, and whom does the server act as?"}
	seen := ""
	d := m.here.chosen()
	switch pending := m.here.identity.pending; {
	case stated(pending):
		p.say("unknown; the statement on it names no mechanism.", pending)
	case m.here.site == local && len(d.Command) > 0:
		seen = " The launch sets no credential, but nothing states that none is used."
		p.say("unknown."+seen, d.cite())
		p.question = "Does the server use no credential at all, and act only with the access of the user who starts it?"
	default:
		p.say("unknown; no mechanism is described, and nothing states that there is none.")
	}
	p.hold = "Authentication is undocumented." + seen + " A statement of the mechanism would lift this, as would `--auth none` if there is none."
	return p.ifSaid()
}

// checkElsewhere keeps the facts of the other deployments apart, in a line each.
func checkElsewhere(m *material) []point {
	var points []point
	for _, other := range m.elsewhere {
		p := point{deployment: other.name()}
		how, evidence := authenticationInBrief(other)
		p.say(other.where()+"; "+how+".", other.transportEvidence(), evidence)
		if quote := other.documentation.first(cueAllInterfaces); other.site == served && stated(quote) {
			p.say("it listens on all interfaces.", quote)
		}
		points = append(points, p)
	}
	return points
}

func authenticationInBrief(other *place) (string, inventory.Citation) {
	switch id := other.identity; {
	case len(id.callers) > 0:
		return "clients authenticate with " + id.callers.describe(), id.callers[0].evidence
	case other.site == local && len(id.backend) > 0:
		return "the server authenticates with " + id.backend.describe(), id.backend[0].evidence
	case stated(id.none):
		return "authentication is stated to be none", id.none
	}
	return "no authentication of clients is described", inventory.Citation{}
}

func checkIdentity(m *material) []point {
	id := m.here.identity
	if points := asDocumented(id.documented(), m.documentation.first(cueActsAs)); points != nil || len(id.all()) != 1 {
		return points
	}
	switch only := id.all()[0]; only.cue {
	case cueSession:
		return said("whoever is signed in, with all of that person's access.", only.evidence)
	case cueAmbient:
		p := point{question: "Which account or role will those credentials belong to?"}
		p.say("whichever identity those credentials hold on the machine that starts the server.", only.evidence)
		return p.ifSaid()
	}
	return nil
}

func checkExpiry(m *material) []point {
	return asDocumented(m.here.identity.hasCredential(), m.documentation.first(cueExpiry))
}

func checkSharing(m *material) []point {
	return asDocumented(m.here.identity.hasCredential(), m.documentation.first(cueSharing))
}

// asDocumented lets the publisher's words speak, since a paraphrase could only add error.
func asDocumented(applies bool, quote inventory.Citation) []point {
	if !applies || !stated(quote) {
		return nil
	}
	return []point{{evidence: []inventory.Citation{quote}}}
}

func checkStorage(m *material) []point {
	if !m.here.identity.hasCredential() {
		return nil
	}
	var p point
	d := m.here.chosen()
	for _, given := range d.Settings {
		s := setting{roles: rolesOf(given.Name.Value), secret: carriesCredential(given.Value.Value)}
		written := !given.Value.IsZero() && !strings.ContainsAny(given.Value.Value, "${%")
		if !d.Key.IsZero() && written && given.Kind != inventory.Flag && s.isCredential() && !s.is(cueOAuth, cueAmbient) {
			p.say(fmt.Sprintf("the launch keeps %s as plain text in the client's configuration file.", inventory.Literal(given.Name.Value)), m.documentation.wholeLine(given.Name.Cite()))
			break
		}
	}
	onOAuth := func(s statement) bool { return s.Has(cueOAuth) }
	if found := m.documentation.with(cueStorage); p.text == "" && len(m.here.identity.all()) > 1 && slices.ContainsFunc(found, onOAuth) {
		return said("described for OAuth.", found[slices.IndexFunc(found, onOAuth)].Cite(cueStorage))
	}
	if p.cite(m.documentation.first(cueStorage)); len(p.evidence) == 0 {
		return nil
	}
	return []point{p}
}

// checkCredentialUnknowns folds all that is unknown about a credential into one point and one question.
func checkCredentialUnknowns(m *material) []point {
	if !m.here.identity.hasCredential() {
		return nil
	}
	var topics, questions, asks []string
	if checkIdentity(m) == nil {
		topics, questions = []string{"identity"}, []string{"Whom does the server act as?"}
	}
	subject := "the credential"
	for _, facet := range []struct {
		topic, ask string
		known      bool
	}{
		{"scope", "can %s be limited to the task", m.grant.known()},
		{"expiry", "does %s expire", checkExpiry(m) != nil},
		{"sharing", "is %s one person's or shared", checkSharing(m) != nil},
		{"storage", "where is %s stored", checkStorage(m) != nil},
	} {
		if !facet.known {
			topics, asks, subject = append(topics, facet.topic), append(asks, fmt.Sprintf(facet.ask, subject)), "it"
		}
	}
	if len(asks) > 0 {
		questions = append(questions, capitalise(strings.Replace(joinWith("and", asks), " and ", ", and ", 1))+"?")
	}
	if len(topics) == 0 {
		return nil
	}
	return []point{{label: capitalise(joinWith("and", topics)), text: "unknown.", question: strings.Join(questions, " ")}}
}

func checkExposedCredential(m *material) []point {
	var p point
	d := m.here.chosen()
	if name := credentialInQuery(d.URL.Value); name != "" || carriesCredential(d.URL.Value) {
		p.say("the address carries the credential, and addresses end up in logs.", d.URL.Cite())
	}
	if word, found := credentialOnCommandLine(d); found {
		p.say("the launch puts the credential on the command line, where other local processes can read it.", word.Cite())
	}
	return p.ifSaid()
}

func credentialOnCommandLine(d deployment) (inventory.Text, bool) {
	i := slices.IndexFunc(d.Command, func(word inventory.Text) bool {
		name, value, _ := strings.Cut(word.Value, "=")
		kind, isName := kindOfName(name)
		if carriesCredential(word.Value) {
			return !d.isBridge() || !strings.Contains(word.Value, "${") // a bridge expands the variable itself
		}
		if !isName || kind != inventory.Flag && value == "" || strings.HasSuffix(name, "file") || strings.HasSuffix(name, "arn") {
			return false
		}
		s := setting{roles: rolesOf(name)}
		return s.is(cueAPIKey, cueAccessToken, cueBearer, cuePassword, cueAnyCredential)
	})
	if i < 0 {
		return inventory.Text{}, false
	}
	return d.Command[i], true
}
