package deployment

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
	"github.com/mcpvet/mcpvet/review/internal/setting"
)

// Identity is how one place authenticates.
type Identity struct {
	// Callers present their credentials to the server, which presents its own to the backend.
	Callers, Backend Credentials
	// Direct is a reviewer's or a ticket's statement, and told the mechanisms that it names.
	Direct inventory.Citation
	Told   Credentials
	// None quotes a statement that there is no authentication, and pending one that leaves it open.
	None, Pending inventory.Citation
	// Guard is about the callers of a listener, and Switch is the setting on which it depends.
	Guard  Guard
	Switch *Setting
	// PerCaller quotes that each caller sends a credential for the backend, if the launch sets none.
	PerCaller inventory.Citation
}

func (id Identity) All() Credentials { return slices.Concat(id.Told, id.Callers, id.Backend) }

func (id Identity) documented() bool {
	return len(id.All()) > 0 || stated(id.None) || stated(id.Direct)
}

// HasCredential is false when there is nothing to scope, store or expire.
func (id Identity) HasCredential() bool {
	return slices.ContainsFunc(id.All(), func(c Credential) bool { return c.kind != cue.ProcessIdentity })
}

// Auth sums up the authentication of the deployment under review.
type Auth struct {
	Documented bool
	Mechanisms []string
	Evidence   []inventory.Citation
}

func (id Identity) summary() Auth {
	auth := Auth{Documented: id.documented(), Evidence: append([]inventory.Citation{id.Direct}, id.All().Evidence()...)}
	auth.Mechanisms = lists.Map(id.All(), func(c Credential) string { return c.Name })
	if len(auth.Mechanisms) == 0 && stated(id.None) {
		auth.Mechanisms, auth.Evidence = []string{"none"}, append(auth.Evidence, id.None)
	}
	auth.Evidence = slices.DeleteFunc(text.Distinct(auth.Evidence), func(c inventory.Citation) bool { return !stated(c) })
	auth.Mechanisms = text.Distinct(auth.Mechanisms)
	return auth
}

// readIdentity trusts a launch over a list of settings, and either over prose.
func readIdentity(p *Place) Identity {
	id := Identity{None: p.statedNone()}
	id.addLaunches(p)
	launched := len(id.All()) > 0
	for _, s := range p.Settings {
		guardsListener := p.Site == SelfHosted && s.isForCallers()
		if guardsListener || !launched && !s.Is(cue.OAuth) {
			id.addSetting(p, s)
		}
	}
	if id.addProse(p); !id.documented() {
		id.addSignInCommand(p)
	}
	isServers := func(s *Setting) bool { return s.isCredential() && !s.isForCallers() }
	if p.Site == SelfHosted && !slices.ContainsFunc(p.Settings.givenTo(p.Chosen()), isServers) {
		id.PerCaller = p.Quote(cue.PerCaller)
	}
	if len(id.Callers) > 1 { // the header only carries the others
		id.Callers = slices.DeleteFunc(id.Callers, func(c Credential) bool { return c.kind == cue.Bearer && len(c.names) == 0 })
	}
	return id
}

func (d Documentation) statedNone() inventory.Citation {
	answer := lists.Find(d.with(cue.BareNone), func(s statement) bool { return s.onAuthentication && !isSentence(s.String()) })
	return cmp.Or(answer.Cite(cue.BareNone), d.Quote(cue.None))
}

func (id *Identity) addLaunches(p *Place) {
	// Beside client configurations, a README's command lines mostly show off options.
	isCommandChosen := p.Site == Local && p.Chosen().Standing == commandExample
	deployments := slices.DeleteFunc(slices.Concat(p.Deployments, p.sameProgram), func(d *Deployment) bool {
		return d.site == Local && d.Standing == commandExample && !isCommandChosen
	})
	if own := p.Settings.givenTo(p.Chosen()); p.Chosen().Standing == Configured && slices.ContainsFunc(own, (*Setting).isCredential) {
		deployments = deployments[:1]
	}
	for _, s := range p.Settings.givenTo(deployments...) {
		id.addSetting(p, s)
	}
	for _, d := range deployments {
		if !d.OAuth.IsZero() {
			id.side(p, false).add(mechanismOf(cue.OAuth), "", d.OAuth.Cite())
		}
		if address := citeFirst(d.Arguments, func(word string) bool { return strings.Contains(word, "://") && carriesCredential(word) }); stated(address) {
			id.Backend.add(mechanismOf(cue.ConnectionString), "", address)
		}
		if name := credentialInQuery(d.URL.Value); name != "" {
			id.Callers.add(cmp.Or(mechanismOf(rolesOf(name)...), mechanismOf(cue.APIKey)), name, d.URL.Cite())
		}
		if volume := citeFirst(d.Volumes, holdsSignIn); stated(volume) {
			id.Backend.add(mechanismOf(cue.Ambient), "", volume)
		}
	}
}

func holdsSignIn(folder string) bool {
	return words.HasAny(folder, "/.kube", "/.aws", "/.azure", "/.ssh", "/gcloud")
}

// credentialInQuery is the name of a query parameter that carries a credential.
func credentialInQuery(address string) string {
	_, query, _ := strings.Cut(address, "?")
	for parameter := range strings.SplitSeq(query, "&") {
		name, _, _ := strings.Cut(parameter, "=")
		if name == "key" || settingNamed(name).isCredential() {
			return name
		}
	}
	return ""
}

// isCredential goes by the table's role, and by the name of a setting that has none.
func (s *Setting) isCredential() bool {
	isNamedSo := s.secret || mechanismOf(s.roles...).kind != ""
	if s.Role == setting.ClientAuth { // which its switches and modes have too
		return isNamedSo || stated(s.Says(cue.Bearer))
	}
	return isNamedSo && (s.Role == "" || s.Role == setting.Credential)
}

func (s *Setting) isForCallers() bool {
	return s.isCredential() && (s.Kind == inventory.Header || s.Role == setting.ClientAuth)
}

func (id *Identity) side(p *Place, forCallers bool) *Credentials {
	if p.Site == Hosted || p.Site == SelfHosted && forCallers {
		return &id.Callers
	}
	return &id.Backend
}

func (id *Identity) addSetting(p *Place, s *Setting) {
	m, name, evidence := mechanismOf(s.roles...), s.Name, s.Cite()
	if s.declared && s.namedAt > definitionStart {
		evidence = s.Named
	}
	switch {
	case !s.isCredential(), s.Kind == inventory.Option && !s.declared, p.Site == Local && s.Kind != inventory.Header && s.isForCallers():
		return
	case m.kind == cue.OAuth && id.All().Has(cue.OAuth):
		return
	case m.kind == cue.OAuth:
		// Such a setting is a port or a client id, so a sentence on OAuth is the better evidence.
		said := lists.Find(p.with(cue.OAuth), func(s statement) bool { return s.putsToUse(cue.OAuth) })
		name, evidence = "", cmp.Or(said.Cite(cue.OAuth), evidence)
	case m.kind == cue.Bearer && stated(s.Says(cue.APIKey)):
		m = mechanismOf(cue.APIKey)
	case m.kind == cue.Bearer && stated(s.Says(cue.AccessToken)):
		m = mechanismOf(cue.AccessToken)
	case strings.EqualFold(name, "authorization"):
		name = ""
	case m.kind == "" && (stated(s.Says(cue.Bearer)) || strings.Contains(strings.Join(s.examples, ""), "Bearer ")):
		m = mechanismOf(cue.Bearer)
	case m.kind == "":
		m = mechanismOf(cue.AnyCredential)
	}
	side := id.side(p, s.isForCallers())
	if !slices.ContainsFunc(*side, func(c Credential) bool { return slices.Contains(c.names, name) }) {
		side.add(m, name, evidence)
	}
}

// addProse adds the mechanisms that sentences put to use.
func (id *Identity) addProse(p *Place) {
	named := len(id.All()) > 0
	for _, m := range mechanisms {
		for _, s := range p.with(m.kind) {
			isOfHTTP := lists.Among(m.kind, cue.OAuth, cue.Bearer) && s.sites&Local == 0
			forCallers := s.Has(cue.CallerAuth) || isOfHTTP
			isTwins := m.kind == cue.OAuth && s.isOtherSitesOAuth(p)
			if isElsewhere := isTwins || forCallers && p.Site == Local; isElsewhere || !s.putsToUse(m.kind) {
				continue
			}
			// Beside named settings, most prose is about those settings again.
			side := id.side(p, forCallers)
			isNew := !named && !lists.Among(m.kind, cue.AnyCredential, cue.Bearer, cue.LogIn)
			signsIn := m.kind == cue.OAuth && (p.Listens() || s.Has(cue.Authenticates))
			logsIn := m.kind == cue.LogIn && !side.Has(cue.OAuth) && !side.Has(cue.SignOn) && s.onAccess
			if len(*side) == 0 || signsIn || logsIn || isNew {
				side.add(m, "", s.Cite(m.kind))
			}
		}
	}
}

// isOtherSitesOAuth is true of OAuth that may well be the hosted twin's.
func (s statement) isOtherSitesOAuth(p *Place) bool {
	mayBeHosted := s.sites == Anywhere || p.Site == Local && !s.Has(cue.Authenticates, cue.ForStdio)
	return p.hasTwin && p.Site != Hosted && mayBeHosted
}

// addSignInCommand finds a step such as "gcloud auth login" under a heading on access.
func (id *Identity) addSignInCommand(p *Place) {
	for _, b := range lists.Where(p.code, func(b block) bool { return b.onAccess }) {
		if s := lists.Find(readSentences(b.Text), func(s sentence) bool { return s.Has(cue.Ambient) }); s.Has(cue.Ambient) {
			id.side(p, false).add(mechanismOf(cue.Ambient), "", s.Cite(cue.Ambient))
		}
	}
}

// putsToUse tells a statement of the mechanism from a passing mention of it.
func (s statement) putsToUse(c lexicon.Cue) bool {
	switch {
	case s.Has(cue.None):
		return false
	case c == cue.AnyCredential:
		return s.Has(cue.Authenticates, cue.CallerAuth, cue.Supplies) || s.onAuthentication
	case lists.Among(c, cue.ProcessIdentity, cue.Session, cue.LogIn), c == cue.Ambient && s.Has(cue.Borrows), s.Has(cue.Authenticates, cue.CallerAuth):
		return true
	case s.kind == inventory.TableRow:
		return s.onAccess && s.Has(cue.InUse)
	}
	const longestItem = 80 // of a list of prerequisites
	isPrerequisite := s.onAccess && len(s.String()) < longestItem
	isInUse := s.Has(cue.InUse) && (s.onAccess || s.Has(cue.Requires))
	return isPrerequisite || isInUse
}
