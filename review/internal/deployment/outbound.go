package deployment

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/netname"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
	"github.com/mcpvet/mcpvet/review/internal/setting"
)

// Outbound is where the server itself sends data, whichever tool is called.
type Outbound struct {
	// Backend is a noun phrase, or empty when no destination is described.
	Backend  string
	Evidence []inventory.Citation
	// Hosts are those that Backend names, and Optional those that only the description of a setting does.
	Hosts, Optional []Fact
	// Unnamed is true when there is a backend, but nothing gives its address.
	Unnamed bool
	// OtherKeys are credentials for services other than the backend.
	OtherKeys      Settings
	TelemetryHosts []string
	// Offline quotes a statement that nothing leaves.
	Offline inventory.Citation
	// Telemetry quotes a statement that it is sent.
	Telemetry inventory.Citation
}

func readOutbound(f *Facts) Outbound {
	docs := f.Documentation
	o := Outbound{Offline: cmp.Or(citeStated(f.Chosen().NoNetwork), docs.Quote(cue.StaysLocal)), Telemetry: docs.Quote(cue.Telemetry), OtherKeys: otherKeys(f)}
	if s := lists.Find(docs.with(cue.Telemetry), func(s statement) bool { return s.Has(cue.Destination) }); s.Has(cue.Destination) {
		o.Telemetry, o.TelemetryHosts = s.Cite(cue.Telemetry), hostsIn(s.From(cue.Destination))
	}
	o.readHosts(f)
	addresses := f.Settings.givenTo(f.Chosen()).Where(func(s *Setting) bool {
		return s.Role == setting.BackendAddress && f.Chosen().gives(s) || s.Is(cue.ConnectionString)
	})
	argument := f.Chosen().addressArgument()
	service, serviceQuote := namedService(docs, distinctiveWords(f.server))
	switch backend := f.Identity.Backend; {
	case len(o.Hosts) > 0:
		o.Backend, o.Evidence = Listed(o.Hosts)
	case f.Site == Hosted:
	case len(addresses) > 0:
		o.Backend, o.Evidence = "the address in "+addresses[0].Literal(), []inventory.Citation{addresses[0].Cite()}
	case !argument.IsZero():
		o.Backend, o.Evidence = "the address in the launch", []inventory.Citation{citeWithin(argument, netname.Host(argument.Value))}
	case service != "":
		o.Backend, o.Evidence, o.Unnamed = "the "+inventory.Literal(service), []inventory.Citation{serviceQuote}, true
	case len(backend) > 0 && f.Identity.HasCredential():
		o.Backend, o.Unnamed = "the service that the credential is for", true
	}
	return o
}

// addressArgument is the first argument that names a store, such as redis://host, or else empty.
// A web address there may as well be the server's own, or a registry's.
func (d *Deployment) addressArgument() inventory.Text {
	return lists.Find(d.Arguments, func(word inventory.Text) bool {
		scheme, _, found := strings.Cut(word.Value, "://")
		return found && netname.Host(word.Value) != "" && !strings.Contains(scheme, "http")
	})
}

// namedService finds a name such as "Ledger Search API" in the opening of the documentation,
// or further down if it is the server's own.
func namedService(docs Documentation, ownWords []string) (string, inventory.Citation) {
	for _, s := range docs.with(cue.Service) {
		before, _, found := strings.Cut(s.String(), " API")
		words := strings.Split(before, " ")
		start := len(words)
		for start > max(1, len(words)-3) && isProperName(strings.TrimLeft(words[start-1], "[*")) {
			start--
		}
		isOwn := s.opening || slices.Contains(ownWords, strings.ToLower(words[len(words)-1]))
		if found && start < len(words) && isOwn {
			name := strings.TrimLeft(strings.Join(words[start:], " "), "[*") + " API"
			return name, s.CiteWords(name)
		}
	}
	return "", inventory.Citation{}
}

func isProperName(word string) bool {
	isCommon := lists.Among(word, "", "MCP", "REST", "HTTP", "Server", "All", "The", "This", "Each", "Every", "An")
	return !isCommon && unicode.IsUpper(rune(word[0])) && !strings.ContainsFunc(word, words.SeparatesNames)
}

// otherKeys finds API keys whose names share no first word with the server or its own credentials.
func otherKeys(f *Facts) Settings {
	own := strings.ToLower(f.server.Name.Value + f.Chosen().Artefact.Name)
	for _, c := range f.Identity.All() {
		own += strings.ToLower(strings.Join(c.names, " "))
	}
	return slices.DeleteFunc(f.Settings.With(cue.APIKey), func(s *Setting) bool {
		vendor := words.NameWords(s.Name)[0]
		return s.Kind != inventory.Variable || !stated(s.described) || s.isForCallers() || vendor == "api" || vendor == "mcp" || strings.Contains(own, vendor)
	})
}

// readHosts finds the hosts that a sentence says data goes to. The target of a link is not one.
func (o *Outbound) readHosts(f *Facts) {
	add := func(to *[]Fact, s sentence, part string) {
		for _, host := range hostsIn(part) {
			*to = append(*to, Fact{host, s.CiteWords(host)})
		}
	}
	for _, s := range f.Settings.OfRole(setting.BackendAddress) {
		for _, said := range s.definition {
			add(&o.Optional, said, said.String())
		}
		if hosts := hostsIn(s.Default); len(hosts) > 0 {
			o.Optional = append(o.Optional, Fact{hosts[0], s.Cite()})
		}
	}
	for _, s := range f.with(cue.Destination) {
		switch {
		case s.Has(cue.Telemetry, cue.OptionalTelemetry):
		case s.kind == inventory.TableRow:
			add(&o.Optional, s.sentence, s.From(cue.Destination))
		default:
			add(&o.Hosts, s.sentence, s.From(cue.Destination))
		}
	}
	for _, d := range f.Deployments {
		for _, host := range d.AllowedHosts {
			o.Hosts = append(o.Hosts, Fact{netname.Host(host.Value), host.Cite()})
		}
	}
}

// Listed names some supplied values, and cites them.
func Listed(facts []Fact) (string, []inventory.Citation) {
	names := text.Distinct(lists.Map(facts, func(f Fact) string { return f.Value }))
	return inventory.Literals(names, 3), lists.Map(facts, func(f Fact) inventory.Citation { return f.Evidence })
}

func hostsIn(text string) (hosts []string) {
	const reach = 16 // words after the verb
	for _, field := range lists.First(strings.Fields(text), reach) {
		address := strings.Trim(field, "`*<>()\"'.,;:")
		isMailbox := strings.Contains(address, "@") && !strings.Contains(address, "://")
		if host := netname.Host(address); !strings.Contains(field, "](") && !isMailbox && isPublic(host) && netname.IsDomain(host) {
			hosts = append(hosts, host)
		}
	}
	return hosts
}
