package checks

import (
	"fmt"
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
	"github.com/mcpvet/mcpvet/review/internal/setting"
)

func checkWhatLeaves(in *Input, f *Finding) {
	o := in.Outbound
	inside, outside := in.split(sends)
	if d := in.Chosen(); in.isHosted() && !d.URL.IsZero() {
		f.say("every argument and result passes through " + inventory.Literal(d.Host()) + ".")
		f.Question = "What does the hosted service keep of arguments and results, for how long, and who else receives them?"
	}
	switch {
	case in.codeNamesBackend():
	case o.Unnamed:
		backend, address := o.Backend, in.Settings.OfRole(setting.BackendAddress).Best()
		if len(o.Optional) == 0 && address == nil {
			backend += ", whose host is not described"
		}
		f.say("requests go to "+backend+".", o.Evidence...)
		if address != nil {
			f.say(address.Literal()+" can set the address.", address.Cite())
		}
		f.Question = "Which hosts does the server contact, and what does it send to each?"
	case o.Backend != "":
		f.say("requests go to "+o.Backend+".", lists.First(o.Evidence, 2)...)
	case len(in.Code.destinations)+len(in.Code.Services)+len(in.Code.Uploads) > 0, in.finds(claimOffline):
	case stated(o.Offline):
		f.say("the server is stated to use no network.", o.Offline)
	case f.observes(), len(inside) > 0, len(o.Optional) > 0:
	case len(outside) > 0 && len(in.needed) > 0:
		f.say("no destination is described for the subset.")
	case len(outside) > 0:
	case stated(o.Telemetry):
		f.say("apart from telemetry, no network destination is described.")
	default:
		in.sayAbsent(f, in.Near(cue.NearNetwork), "network destination")
		f.Question = "Does the server contact any host, and what does it send?"
	}
	if hosts, evidence := deployment.Listed(slices.DeleteFunc(slices.Clone(o.Optional), in.Code.names)); hosts != "" && (o.Unnamed || o.Backend == "") {
		f.say("its settings name "+hosts+".", evidence[0])
	}
	if own := in.Code.ownServices; len(own) > 0 {
		f.say("the code reaches " + f.named(own, 3) + " through a client library, whose hosts were not read.")
	}
	in.sayDestinations(f)
	if keys := o.OtherKeys.Where(in.Code.lacksClientFor); len(keys) > 0 {
		f.say("with "+few(keys.Names())+" set, another service may receive data.", keys[0].Cite())
	}
	if policies := in.Server.Provenance.PrivacyPolicies; len(policies) > 0 && f.observes() {
		f.say("a privacy policy is linked, and was not read.", policies[0].Cite())
	}
	f.next()
	in.sayOtherServices(f)
	if f.next(); len(inside) > 0 {
		f.say(fmt.Sprintf("in the subset, %s can send content to %s.", inside, inside.destination()), inside[0].citeSending())
		f.stress()
	}
	if f.next(); len(outside) > 0 {
		f.say(fmt.Sprintf("%s%s can send content to %s.", in.outsideLead(), outside, outside.destination()), outside[0].citeSending())
	}
}

func (rs rows) destination() string {
	return rs.noneSomeAll(takesURL, "other people or sites", "other people, or to a URL that the caller picks", "a URL that the caller picks")
}

func checkTelemetry(in *Input, f *Finding) {
	switch o, toggle := in.Outbound, in.Settings.OfRole(setting.Telemetry).Best(); {
	case in.hidesTelemetry():
		in.sayHiddenTelemetry(f)
	case len(o.TelemetryHosts) > 0:
		f.say("the server reports on its use to "+few(o.TelemetryHosts)+".", o.Telemetry)
		f.stress()
	case f.sayIf(o.Telemetry, "the server reports on its use."):
		f.stress()
	case f.sayIf(in.Quote(cue.NoTelemetry), "stated to be none."):
	case f.sayIf(in.Quote(cue.OptionalTelemetry), "described as optional."):
	case toggle != nil:
		f.say("there is a setting for it, "+toggle.Literal()+".", toggle.Cite())
	case in.sayAbsent(f, in.Near(cue.NearTelemetry), "telemetry"):
		f.Question = "Does the server send telemetry, what does it hold, and where does it go?"
	default:
		f.Text = "none is described in " + in.documentation() + "."
	}
	if names := namesOf(in.Code.Telemetry); len(names) > 0 && !in.hidesTelemetry() {
		f.say("the code has "+inventory.Literals(names, 2)+" for it.", in.Code.Telemetry[0].Citation)
	}
}

func controlTelemetry(in *Input, f *Finding) {
	switch toggle := in.Settings.OfRole(setting.Telemetry).Best(); {
	case in.sayAdvice(f, setting.Telemetry), !stated(in.Outbound.Telemetry) && len(in.Code.Telemetry) == 0:
	case toggle == nil:
		f.say("Ask the owner how to turn it off; no setting for that is described.")
	case !setting.IsOff(toggle.Default):
		f.say("Keep it off, or send it only to your own collector; see "+toggle.Literal()+".", toggle.Cite())
	}
}

func checkRetention(in *Input, f *Finding) {
	if in.isHosted() {
		f.cite(in.Quote(cue.Retention))
	}
}
