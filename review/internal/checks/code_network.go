package checks

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/netname"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
)

func (c code) names(host deployment.Fact) bool {
	return slices.ContainsFunc(c.destinations, func(n inventory.CodeName) bool { return n.Name == host.Value })
}

// codeNamesBackend is true when the code gives the address of the service that the documentation speaks of.
func (in *Input) codeNamesBackend() bool {
	if o := in.Outbound; !o.Unnamed {
		return len(o.Hosts) > 0 && len(lists.Where(o.Hosts, in.Code.names)) == len(o.Hosts)
	}
	return len(in.Code.mentionedHosts) > 0
}

func (c code) lacksClientFor(key *deployment.Setting) bool {
	return !slices.ContainsFunc(c.Services, func(s inventory.CodeName) bool { return strings.Contains(key.Name, strings.ToUpper(s.Name)) })
}

func isSwitched(host inventory.CodeName) bool { return host.DependsOn != "" }

func (in *Input) sayDestinations(f *Finding) {
	c := in.Code
	if len(c.destinations) == 0 {
		if in.Server.Code != nil && len(c.Services) == 0 && f.observes() {
			f.say("the code names no destination, but a setting or a dependency can supply one.")
		}
		return
	}
	hosts := f.named(slices.Concat(c.unmentionedHosts, c.mentionedHosts), 6)
	f.say("the code names " + hosts + text.Agree(len(c.destinations), " as a destination.", " as destinations."))
	for _, host := range lists.First(lists.Where(c.destinations, isSwitched), 2) {
		f.say(inventory.Literal(host.Name) + " depends on " + inventory.Literal(host.DependsOn) + ".")
	}
	isOfFew := func(host inventory.CodeName) bool { return len(host.Tools) > 0 && !isBackend(host, in.Server) }
	for _, host := range lists.First(lists.Where(c.destinations, isOfFew), 2) {
		if tools, _ := in.subsetFirst(reaches(host)); len(tools) > 0 {
			f.say(fmt.Sprintf("the code behind %s can contact %s.", tools, inventory.Literal(host.Name)))
		}
	}
	if len(c.unmentionedHosts) == 0 || len(in.Server.Passages) == 0 || in.finds(claimOffline) {
		return
	}
	hosts = f.named(c.unmentionedHosts, 3)
	first := c.unmentionedHosts[0].Evidence[0] // the head quotes only this
	f.Evidence = append([]inventory.Citation{first}, lists.Without(f.Evidence, []inventory.Citation{first})...)
	f.Headline = "The code can contact " + hosts + ", which " + in.documentation() + " does not mention."
	f.Question = strings.TrimSpace(f.Question + " What does the server send to " + hosts + ", and when?")
	if len(c.mentionedHosts) == 0 {
		hosts = text.Agree(len(c.destinations), "it", "them")
	}
	f.say(in.documentation() + " does not mention " + hosts + ".")
}

func reaches(destination inventory.CodeName) func(*Row) bool {
	return func(r *Row) bool { return isTool(r) && slices.Contains(destination.Tools, r.Name.Value) }
}

// sayOtherServices names the third parties whose client libraries the code uses, first those that the subset reaches.
func (in *Input) sayOtherServices(f *Finding) {
	isInSubset := func(service inventory.CodeName) bool { return in.needed.any(reaches(service)) }
	tied, untied := lists.Split(in.Code.otherServices, isInSubset)
	for _, service := range tied {
		f.say(fmt.Sprintf("the code behind %s can send data to %s, through its client library.", in.needed.where(reaches(service)), inventory.Literal(service.Name)), service.Evidence[0])
		f.stress()
	}
	if len(untied) > 0 {
		f.say("the code can send data to " + f.named(untied, 4) + text.Agree(len(untied), ", through its client library.", ", through their client libraries."))
	}
	if len(untied) > 0 && len(in.needed) > 0 {
		f.say("no such call was traced from the subset, but it may make one.")
	}
	if f.observes() {
		f.Question = "What does the server send to " + new(Finding).named(in.Code.otherServices, 4) + ", when, and can that be turned off?"
	}
}

// hidesTelemetry reports whether the code has some that the documentation denies or passes over.
func (in *Input) hidesTelemetry() bool {
	isAdmitted := stated(in.Outbound.Telemetry) || in.Code.mentionsTelemetry && !stated(in.Quote(cue.NoTelemetry))
	return len(in.Code.Telemetry) > 0 && !isAdmitted
}

func (in *Input) sayHiddenTelemetry(f *Finding) {
	what, yet, denial := "telemetry", "which the documentation never mentions", in.Quote(cue.NoTelemetry)
	if names := namesOf(in.Code.Telemetry); len(names) > 0 {
		what += " (" + inventory.Literals(names, 2) + ")"
	}
	if stated(denial) {
		yet = "though the documentation says that there is none"
	}
	f.say("the code has "+what+", "+yet+".", in.Code.Telemetry[0].Citation, denial)
	f.stress()
	f.Question = "What does the telemetry in the code send, to whom, and how is it turned off?"
}

func claimOffline(in *Input, f *Finding) {
	c, claim := in.Code, in.Quote(cue.StaysLocal)
	const said = "the server is said to work without the network, yet its code "
	switch programs := namesOf(c.Network); {
	case !stated(claim):
		return
	case len(c.Uploads) > 0:
		f.say(said+"uploads to cloud storage.", claim, c.Uploads[0].Citation)
	case len(c.destinations)+len(c.Services) > 0:
		f.cite(claim)
		f.say(said + "can contact " + f.named(slices.Concat(c.destinations, c.Services), 3) + ".")
	case len(programs) > 0:
		f.say(said+"runs "+few(programs)+".", claim, lists.Find(c.Network, func(fact inventory.CodeFact) bool { return fact.Name != "" }).Citation)
	default:
		return
	}
	f.stress()
	f.Question = "When does the server use the network, given that it is said not to, and what does it send?"
}

func codeUploads(in *Input, f *Finding) {
	if len(in.Code.Uploads) == 0 {
		return
	}
	in.sayDone(f, in.Code.Uploads, func([]inventory.CodeFact) string { return "uploads to cloud storage" })
	if !in.Code.mentionsUploads {
		f.say(in.documentation() + " does not mention that.")
		f.stress()
	}
	f.Question = "Whose storage receives the uploads, who can read them there, and for how long are they kept?"
}

func codeCertificates(in *Input, f *Finding) {
	found := in.Code.SkipsCertificates
	if i := slices.IndexFunc(found, func(fact inventory.CodeFact) bool { return fact.Name == "" }); i >= 0 {
		f.say("the code switches certificate checks off, so others on the network could read or alter those requests.", found[i].Citation)
		f.stress()
		f.Question = "Which connections skip the certificate check, and can it be turned on?"
	} else if len(found) > 0 {
		f.say("the code can switch certificate checks off in some cases.", found[0].Citation)
	}
}

func codeListener(in *Input, f *Finding) {
	i := slices.IndexFunc(in.Code.Listens, func(fact inventory.CodeFact) bool { return netname.IsWildcard(fact.Name) })
	if i < 0 || in.isHosted() || stated(in.OpenListener().Evidence) {
		return
	}
	f.say("the code can open a port on all interfaces.", in.Code.Listens[i].Citation)
	f.Question = "When does the code open its port, can it be kept to loopback, and what authenticates callers there?"
	if f.Aside = in.Site == deployment.Local; !f.Aside && in.Identity.Guard != deployment.Required {
		f.Headline = "The code listens on all interfaces, and " + callersInWords(in.Place) + "."
	}
}

func codeDescriptions(in *Input, f *Finding) {
	found := in.Code.FetchedDescriptions
	if len(found) == 0 {
		return
	}
	tools := few(slices.Concat(lists.Map(found, func(fact inventory.CodeFact) []string { return fact.Tools })...))
	f.say("the description of "+tools+" takes text from a network reply, so the agent will read words that this review has not seen.", found[0].Citation)
	f.stress()
	f.Question = "Who controls the text that is fetched into the description of " + tools + ", and can it be fixed at release?"
}
