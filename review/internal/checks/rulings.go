package checks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/netname"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
	"github.com/mcpvet/mcpvet/review/internal/profile"
)

// State is how a house rule stands.
type State string

// The states.
const (
	Met    State = "met"
	NotMet State = "not_met"
	Untold State = "cannot_be_told"
)

// Ruling is a rule's state, and as a finding the reason for it.
type Ruling struct {
	Rule  Rule
	State State
	// Applies is false for a rule on other transports, which counts as met.
	Applies bool
	Finding
}

func (in *Input) judge(rule Rule) Ruling {
	transport := in.Chosen().Transport
	r := Ruling{Rule: rule, State: Met, Applies: rule.Transports == nil || transport == "" || slices.Contains(rule.Transports, string(transport))}
	if !r.Applies {
		r.say("it does not apply to "+transportName(transport)+".", in.CiteTransport())
	} else if r.State = ruleKeys()[rule.Key].judge(in, rule.Values, &r.Finding); r.State == NotMet && rule.Transports != nil && transport == "" {
		r.State = r.rule(Untold, "whether the rule applies is unknown, since the transport is.")
	}
	r.Evidence = lists.First(r.Evidence, mostQuotes)
	return r
}

// rule gives the reason for a state, and returns that.
func (f *Finding) rule(state State, reason string, evidence ...inventory.Citation) State {
	f.say(reason, evidence...)
	return state
}

func judgeEffects(in *Input, effects []string, f *Finding) State {
	banned := lists.Map(effects, func(e string) profile.Effect { return profile.Effect(e) })
	found, unknown := in.needed.where(func(r *Row) bool { return r.has(banned...) }), in.needed.where(isUnknown)
	switch free := in.needed.where(runsAnything); {
	case len(found) > 0:
		claim := found[0].described(banned...)
		had := lists.Where(effects, func(e string) bool { return found.any(func(r *Row) bool { return r.has(profile.Effect(e)) }) })
		f.About = found.ids()
		return f.rule(NotMet, fmt.Sprintf("%s %s the effect %s.", found, found.agree("has", "have"), text.Join("or", had)), claim.Evidence)
	case len(unknown) > 0:
		f.About = unknown.ids()
		return f.rule(Untold, fmt.Sprintf("the effect of %s is unknown.", unknown))
	case len(free) > 0:
		f.About = free.ids()
		return f.rule(Untold, fmt.Sprintf("%s can run whatever the caller writes.", free), free[0].cite(profile.RunsAnything))
	case len(in.needed) == 0:
		return f.rule(Untold, "there is no subset yet.")
	}
	return f.rule(Met, "nothing in the subset is described with the effect "+text.Join("or", effects)+".")
}

func judgeTransport(in *Input, allowed []string, f *Finding) State {
	transport := in.Chosen().Transport
	if transport == "" {
		return f.rule(Untold, "the transport is unknown.")
	}
	return f.rule(metIf(slices.Contains(allowed, string(transport))), "the transport is "+transportName(transport)+".", in.CiteTransport())
}

func metIf(met bool) State {
	if met {
		return Met
	}
	return NotMet
}

func judgeCallers(in *Input, _ []string, f *Finding) State {
	id, state := in.Identity, Untold
	switch {
	case in.Site == deployment.Local:
		return f.rule(Met, "over stdio, the only caller is the client that starts the server.", in.CiteTransport())
	case !in.Listens():
		return f.rule(Untold, "the transport is unknown.")
	case id.Guard == deployment.Required:
		state = Met
	case id.Guard == deployment.Offered, stated(id.None):
		state = NotMet
	}
	return f.rule(state, callersInWords(in.Place)+".", id.Direct, citeAuthentication(id))
}

func judgePin(in *Input, _ []string, f *Finding) State {
	var updates Finding
	checkUpdates(in, &updates)
	f.say(cmp.Or(updates.Text, "no launch is described."), updates.Evidence...)
	if !in.isHosted() && in.Chosen().Artefact.Name == "" {
		return Untold
	}
	return metIf(!in.isHosted() && (in.pinsReviewedVersion() || !in.Chosen().Package.SHA256.IsZero()))
}

// hosts are all that the server is known to be reached at or to contact.
func (in *Input) hosts() []deployment.Fact {
	hosts := slices.Clone(in.Outbound.Hosts)
	if d := in.Chosen(); in.isHosted() && !d.URL.IsZero() {
		hosts = append(hosts, deployment.Fact{Value: d.Host(), Evidence: d.URL.Cite()})
	}
	for _, host := range in.Outbound.TelemetryHosts {
		hosts = append(hosts, deployment.Fact{Value: host, Evidence: in.Outbound.Telemetry})
	}
	for _, host := range in.Code.Hosts {
		if !netname.IsLoopback(host.Name) {
			hosts = append(hosts, deployment.Fact{Value: host.Name, Evidence: host.Evidence[0]})
		}
	}
	return hosts
}

func judgeHosts(in *Input, allowed []string, f *Finding) State {
	hosts := in.hosts()
	others := lists.Where(hosts, func(host deployment.Fact) bool {
		return !slices.ContainsFunc(allowed, func(pattern string) bool {
			domain, isWild := strings.CutPrefix(pattern, "*")
			return host.Value == pattern || isWild && strings.HasSuffix(host.Value, domain)
		})
	})
	name := func(hosts []deployment.Fact) string {
		for _, host := range hosts {
			f.cite(host.Evidence)
		}
		return few(text.Distinct(lists.Map(hosts, func(host deployment.Fact) string { return host.Value })))
	}
	roaming := in.needed.where(func(r *Row) bool { return sends(r) && takesURL(r) || runsAnything(r) })
	switch o := in.Outbound; {
	case len(others) > 0:
		return f.rule(NotMet, "the files name "+name(others)+", which the rule does not allow.")
	case len(roaming) > 0:
		f.About = roaming.ids()
		return f.rule(Untold, fmt.Sprintf("the caller can pick what %s %s.", roaming, roaming.agree("contacts", "contact")), roaming[0].cite())
	case len(o.Hosts) == 0 && o.Backend != "":
		return f.rule(Untold, "requests go to "+o.Backend+".", o.Evidence...)
	case stated(o.Telemetry) && len(o.TelemetryHosts) == 0:
		return f.rule(Untold, "telemetry goes to a host that is not described.", o.Telemetry)
	case len(hosts) > 0:
		return f.rule(Met, "the supplied files give no host but "+name(hosts)+".")
	case stated(o.Offline) && len(in.Code.Network) == 0:
		return f.rule(Met, "the server is stated to use no network.", o.Offline)
	}
	return f.rule(Untold, "no network destination is described.")
}

// Most checks are silent when they find nothing. These speak of every server, so only a
// headline or a hold is a hit. Short of that, the first only describe, which a person must judge.
var (
	describing = strings.Fields(`transport auth-identity auth-scope auth-storage auth-expiry auth-sharing auth-elsewhere
		http-protections flow-out flow-retention origin origin-updates origin-dependencies`)
	reassuring = strings.Fields(`auth-mechanism flow-telemetry flow-back flow-chain`)
)

func judgeChecks(in *Input, ids []string, f *Finding) State {
	worst, order := Met, []State{Met, Untold, NotMet}
	for _, c := range lists.Where(table(), func(c Check) bool { return slices.Contains(ids, c.ID) }) {
		for _, found := range c.findings(in) {
			state := in.stateOf(found)
			if slices.Index(order, state) > slices.Index(order, worst) {
				worst, *f = state, Finding{}
			}
			if words := cmp.Or(found.Text, found.Hold, found.Question); state == worst && state != Met {
				f.say(cmp.Or(words, "a person must judge what the files say on "+inventory.Literal(c.ID)+"."), found.Evidence...)
				f.About = append(f.About, found.About...)
			}
		}
	}
	if worst == Met {
		f.say(few(ids) + " found nothing that bears on the subset or its deployment.")
	}
	return worst
}

func (in *Input) stateOf(found Finding) State {
	isNamed := func(r *Row) bool { return slices.Contains(found.About, r.ID()) }
	isAside := found.Aside || len(found.About) > 0 && !in.needed.any(isNamed)
	switch {
	case found.Hold != "", found.Headline != "" && !isAside:
		return NotMet
	case slices.Contains(describing, found.Check), found.Check == "flow-telemetry" && !stated(in.Quote(cue.NoTelemetry)):
		return Untold
	case slices.Contains(reassuring, found.Check):
		if found.Question != "" || found.Text != "" && len(found.Evidence) == 0 {
			return Untold
		}
		return Met
	}
	return metIf(isAside || !found.observes() && found.Question == "")
}
