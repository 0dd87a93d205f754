package deployment

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/netname"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
	"github.com/mcpvet/mcpvet/review/internal/setting"
)

// Guard says whether a listener turns away callers who do not authenticate.
type Guard int

// The guards, weakest first.
const (
	Unguarded Guard = iota
	Accepts         // a credential can be sent, but nothing says that one must be
	Offered         // a setting would require one, and the launch does not give it
	Required
)

// readGuard also returns the setting on which a guard depends.
func readGuard(p *Place) (Guard, *Setting) {
	id, d := p.Identity, p.Chosen()
	isRule := func(s statement) bool { return !s.isConditional && s.kind != inventory.TableRow }
	isOAuthRule := func(s statement) bool { return isRule(s) && s.putsToUse(cue.OAuth) }
	turnsOff := func(s *Setting) bool {
		value, _ := s.ValueIn(d)
		return d.gives(s) && setting.IsOn(value.Value)
	}
	guards := p.Settings.Where((*Setting).isForCallers)
	offered := guards.Where(func(s *Setting) bool { return s.Kind != inventory.Header })
	byLaunch := slices.ContainsFunc(guards, d.gives) || !d.OAuth.IsZero() || stated(d.CredentialInAddress())
	byProse := slices.ContainsFunc(p.with(cue.CallerAuth), isRule) ||
		id.Callers.Has(cue.OAuth) && slices.ContainsFunc(p.with(cue.OAuth), isOAuthRule)
	gate := p.gate()
	switch {
	case p.Site == Local:
	case id.directlyGuarded():
		return Required, nil
	case slices.ContainsFunc(p.Settings.With(cue.AuthOff), turnsOff):
	case byLaunch, p.Site == Hosted && len(id.All()) > 0:
		return Required, nil
	case gate != nil && d.gives(gate):
		return Required, gate
	case gate != nil && len(offered) == 0:
		return Offered, gate
	case len(offered) > 0:
		return Offered, offered[0]
	case stated(id.None):
	case byProse:
		return Required, nil
	case len(id.Callers) > 0:
		return Accepts, nil
	}
	return Unguarded, nil
}

// gate is the setting in a passage such as "When `X` is set, ... Callers must send a token."
func (p *Place) gate() *Setting {
	for _, s := range p.with(cue.CallerAuth) {
		if opening := readSentences(s.text)[0]; opening.Has(cue.WhenSet) {
			condition, _, _ := strings.Cut(opening.String(), ",")
			return p.Settings.OfRole(setting.Scope, setting.ClientAuth, setting.Other).Where(func(s *Setting) bool {
				return slices.Contains(namesIn(condition), s.Name) && !s.Is(cue.AuthOff)
			}).Best()
		}
	}
	return nil
}

// directlyGuarded is true of a direct statement that is not "none" and does not only repeat the backend's credential.
func (id Identity) directlyGuarded() bool {
	if !stated(id.Direct) || id.Direct == id.None {
		return false
	}
	isOnCallers := slices.Contains(cue.In(id.Direct.Quote), cue.NearCallers)
	return isOnCallers || len(id.Told) == 0 || len(id.Told.Beyond(id.Backend)) > 0
}

// OpenListener says how the server comes to listen beyond loopback. It is zero if nothing says that it does.
func (p *Place) OpenListener() Fact {
	d := p.Chosen()
	address, isGiven := p.listenAddress()
	openByDefault := p.Settings.OfRole(setting.ListenAddress).Where(func(s *Setting) bool { return isHost(s.Default) && netname.IsWildcard(s.Default) })
	switch {
	case p.Site == Hosted:
	case len(d.Ports) > 0: // in a container, the published ports decide
		if port := citeFirst(d.Ports, func(port string) bool { return !netname.IsLoopback(netname.Host(port)) }); stated(port) {
			return Fact{"the container's port is published on all interfaces", p.WholeLine(port)}
		}
	case isGiven && netname.IsWildcard(address.Value):
		return Fact{"the launch listens on all interfaces", p.WholeLine(address.Cite())}
	case p.Site != SelfHosted:
	case isGiven && isOtherHost(address.Value):
		return Fact{"the launch listens on " + inventory.Literal(address.Value), p.WholeLine(address.Cite())}
	case isGiven:
	case isInHouse(d.URL.Value):
		return Fact{"the server is reached over the network, at " + inventory.Literal(d.Host()), d.URL.Cite()}
	case len(openByDefault) > 0:
		return Fact{"the server listens on all interfaces by default", cmp.Or(p.Quote(cue.AllInterfaces), openByDefault[0].Named)}
	case stated(p.Quote(cue.AllInterfaces)):
		return Fact{"the server is stated to listen on all interfaces", p.Quote(cue.AllInterfaces)}
	}
	return Fact{}
}

func (p *Place) listenAddress() (inventory.Text, bool) {
	for _, s := range p.Settings.OfRole(setting.ListenAddress) {
		if value, _ := s.ValueIn(p.Chosen()); isHost(value.Value) {
			return value, true
		}
	}
	return inventory.Text{}, false
}

// isHost is false of a bare port, and of a flag without its value.
func isHost(value string) bool { return strings.Trim(value, "0123456789") != "" && value != "true" }
