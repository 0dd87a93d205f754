package checks

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
	"github.com/mcpvet/mcpvet/review/internal/setting"
)

func transportName(t inventory.Transport) string {
	if t == inventory.Stdio {
		return string(t)
	}
	return strings.ToUpper(string(cmp.Or(t, inventory.HTTP)))
}

// route says how the client reaches the server.
func route(d *deployment.Deployment) string {
	if d.URL.IsZero() {
		return transportName(d.Transport)
	}
	return transportName(d.Transport) + " to " + inventory.Literal(d.Host())
}

func checkTransport(in *Input, f *Finding) {
	f.cite(inventory.Citation{File: inventory.ReviewerFile, Quote: string(in.Server.Facts.Transport)})
	d := in.Chosen()
	switch {
	case d.Transport == "" && len(d.Ports) > 0:
		f.say("a container that publishes a port, over HTTP or SSE.", in.WholeLine(d.Ports[0].Cite()))
	case d.Transport == "":
		f.say("unknown.")
		f.Question = "Does the server run locally over stdio, or is it reached over HTTP, and at which address?"
	case d.IsBridge():
		f.say(route(d)+". The local command is only a bridge, so this is a remote server.", d.Cite(), d.CiteAddress())
	default:
		f.say(route(d)+".", in.CiteTransport())
	}
	if in.Site == deployment.Local && d.Example && !d.AsksForStdio() {
		f.sayIf(in.HTTPByDefault, "the server's default is stated to be HTTP, though, and the launch does not change it.")
	}
	switch asked := in.Request; {
	case asked.IsMetBy(in.Place):
		f.say("the task asks for this kind of deployment.", asked.Evidence)
		if in.isSample() {
			f.say("no configuration was supplied, so a sample stands in for it.", d.Cite())
		}
	case stated(asked.Evidence):
		f.say("the task asks for another deployment than the one reviewed here.", asked.Evidence)
		if s := in.Table.OfRole(setting.ListenAddress).Best(); s != nil && in.Site == deployment.Local {
			f.say(s.Literal()+" suggests that the server can listen too; `--transport http` reviews that.", s.Named)
		}
		f.Headline = "The task asks for another deployment than the one that is reviewed here."
		f.Question = "Can the server be deployed as the task asks, and with which launch and authentication?"
	case in.isAssumed():
		f.say("this review assumes the " + in.Name() + " deployment (see `--transport`).")
	}
}

// isSample is true when the team's listener is known only by an example in the documentation.
func (in *Input) isSample() bool {
	d := in.Chosen()
	isSpelledOut := len(d.Command) > 0 || !d.URL.IsZero()
	return in.Site == deployment.SelfHosted && d.Example && isSpelledOut
}

// isAssumed is true when there are several deployments, and nothing chose among them.
func (in *Input) isAssumed() bool { return len(in.Elsewhere) > 0 && !in.Request.IsMetBy(in.Place) }

func checkPlainHTTP(in *Input, f *Finding) {
	if d := in.Chosen(); d.IsUnencrypted() {
		f.say("traffic to "+inventory.Literal(d.Host())+" is not encrypted, so the network sees arguments, results and any credential.", d.URL.Cite())
		f.stress()
	}
}

// exposure says why others than this machine can reach a listener.
func (in *Input) exposure() deployment.Fact {
	if in.Request.Shared && in.Site == deployment.SelfHosted {
		return cmp.Or(in.OpenListener(), deployment.Fact{Value: "the task asks for a shared instance", Evidence: in.Request.Evidence})
	}
	return in.OpenListener()
}

// checkListening holds when anyone on the network could call the tools. A guard that a setting offers
// is a control to request, unless the reviewer's own configuration leaves it out.
func checkListening(in *Input, f *Finding) {
	open, id := in.exposure(), in.Identity
	if !f.sayIf(open.Evidence, open.Value+".") || in.Site != deployment.SelfHosted || id.Guard == deployment.Required {
		return
	}
	if id.Guard == deployment.Offered && in.Chosen().Standing != deployment.Configured {
		f.Headline = "As planned, the server would listen beyond loopback, and " + callersInWords(in.Place) + "."
		return
	}
	f.say("whoever can reach the port may be able to call the tools.")
	f.Question = "Will the server listen on loopback only, or what authenticates each caller before it?"
	lift := "An answer that it listens on loopback only, or on how callers authenticate,"
	if in.Request.Shared {
		f.Question, lift = "What will authenticate each caller of the shared instance?", "An answer on how callers will authenticate"
	}
	f.Hold = text.Capitalise(open.Value) + ", and " + callersInWords(in.Place) + ". " + lift + " would lift this."
}

func checkSSE(in *Input, f *Finding) {
	const deprecated = "the protocol has deprecated this transport in favour of Streamable HTTP."
	switch i := slices.IndexFunc(in.Deployments, func(d *deployment.Deployment) bool { return d.Transport == inventory.HTTP }); {
	case in.Chosen().Transport != inventory.SSE:
	case i >= 0:
		f.say(deprecated+" The server offers that too.", in.Deployments[i].CiteAddress())
	default:
		f.say(deprecated, in.Chosen().Evidence)
	}
}

// checkProtections asks for what the protocol requires of an HTTP server and no list can show.
func checkProtections(in *Input, f *Finding) {
	if !in.Listens() {
		return
	}
	const askOrigin = "reject a foreign Origin header"
	var missing, asks []string
	near := in.Near(cue.NearOrigin)
	tokens := slices.Concat(in.Identity.Callers, in.Identity.Told)
	switch {
	case f.sayIf(in.Quote(cue.OriginOpen), "an Origin check is stated to be missing, so any web page may be able to call the server."):
	case f.sayIf(in.Quote(cue.OriginChecked), "an Origin check is described."):
	case in.originList() != nil:
		f.say(in.originList().Literal()+" lists the web origins that may call the server.", in.originList().Cite())
	case len(near) > 0:
		in.sayAbsent(f, near, "Origin check")
		asks = append(asks, askOrigin)
	default:
		missing, asks = append(missing, "Origin check"), append(asks, askOrigin)
	}
	switch {
	case f.sayIf(in.Quote(cue.AudienceOpen), "an audience check is stated to be missing, so a token issued for another service may be accepted."):
	case f.sayIf(in.Quote(cue.AudienceChecked), "a check of the token's audience is described."):
	case tokens.Has(cue.OAuth):
		missing, asks = append(missing, "audience binding"), append(asks, "refuse tokens issued for another service")
	}
	switch {
	case f.sayIf(cmp.Or(in.Quote(cue.Passthrough), in.Identity.PerCaller),
		"token passthrough is described, which the protocol forbids: using it is an exception for the reviewer to grant."):
		if f.basis = in.Identity.PerCaller; stated(f.basis) {
			f.Headline = "Each caller's token goes on to the backend. The protocol forbids that, so it needs an exception."
		}
	case f.sayIf(in.Heading(cue.Passthrough), "a heading names token passthrough, which the protocol forbids."):
	case len(tokens) > 0:
		asks = append(asks, "keep the client's token from the services behind it")
	}
	if len(missing) > 0 {
		in.sayAbsent(f, nil, text.Join("or", missing))
	}
	if len(asks) > 0 {
		f.Question = "Does the server " + text.Join("and", asks) + "?"
	}
}

func (in *Input) originList() *deployment.Setting {
	return in.Settings.OfRole(setting.Other).With(cue.AddressLimit).Where(namedWith("origin")).Best()
}

func namedWith(parts ...string) func(*deployment.Setting) bool {
	return func(s *deployment.Setting) bool { return words.HasAny(strings.ToLower(s.Name), parts...) }
}

func controlNetwork(in *Input, f *Finding) {
	if in.Chosen().IsUnencrypted() {
		f.say("Use HTTPS.")
	}
	in.sayAdvice(f, setting.TLSCheck, setting.ListenAddress, setting.ClientAuth)
	if in.Site != deployment.SelfHosted {
		return
	}
	switch id := in.Identity; {
	case id.Switch != nil && (id.Switch.Role != setting.ClientAuth || id.Guard == deployment.Required):
		f.say("Always set "+id.Switch.Literal()+", since callers must authenticate only then.", in.Quote(cue.CallerAuth))
	case id.Guard == deployment.Offered: // the advice names its switch
	case id.Guard != deployment.Required && in.Request.Shared:
		f.say("Put a gateway that authenticates callers before the server, and let nothing else reach its port.")
	case id.Guard != deployment.Required:
		f.say("Listen on loopback only, or behind a gateway that authenticates callers.")
	}
	if in.Identity.Guard >= deployment.Offered && in.finds(checkListening) {
		f.say("Let only the intended callers reach the port.")
	}
	if own := in.Settings.OfRole(setting.Transport).Where(namedWith("cert", "key")); len(own) > 0 && in.finds(checkListening) {
		f.say("Serve it over TLS, with "+few(own.Names())+".", own[0].Cite())
	} else if in.Request.Shared && !in.Chosen().IsUnencrypted() {
		f.say("Serve it over TLS.")
	}
	if s := in.originList(); s != nil {
		f.say("Name only the clients' own origins in "+s.Literal()+".", s.Cite())
	}
}
