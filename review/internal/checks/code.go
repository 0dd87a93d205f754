package checks

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/netname"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// code is what the source does, and what of it the documentation leaves out. It is empty if no source was read.
type code struct {
	inventory.SourceFacts
	// destinations are the hosts other than this machine and those for telemetry.
	destinations                                           []inventory.CodeName
	mentionedHosts, unmentionedHosts, unmentionedVariables []inventory.CodeName
	// ownServices are those that the server is named or described for, or that are documented and that many of its tools call.
	ownServices, otherServices         []inventory.CodeName
	mentionsTelemetry, mentionsUploads bool
}

// systemVariables start the names that the system sets, and no operator.
var systemVariables = strings.Fields(`HOME USER PATH PWD TMP TEMP APPDATA LOCALAPPDATA PROGRAMFILES XDG_ NODE_ENV NPM_ CI TERM SHELL LANG
	NO_COLOR FORCE_COLOR HTTP_PROXY HTTPS_PROXY NO_PROXY KUBERNETES_ GITHUB_ACTIONS VIRTUAL_ENV PYTHON`)

// tuningWords mark a variable that only tunes a server.
var tuningWords = lists.Set(strings.Fields("log color debug verbose version name timeout size format interval ttl retries environment container"))

func readCode(server *inventory.Server) (c code) {
	if server.Code == nil {
		return c
	}
	supplied := strings.Join(lists.Map(server.Files, inventory.File.String), "")
	supplied = strings.ToLower(strings.ReplaceAll(supplied, " ", "")) // a host runs a name's words together
	prose := strings.ToLower(strings.Join(lists.Map(server.Passages, func(p inventory.Passage) string { return p.Value }), "\n"))
	c.SourceFacts = *server.Code
	c.mentionsTelemetry = words.HasAny(prose, "telemetry", "usage data", "usage analytics", "usage statistics", "error reporting", "crash report")
	c.mentionsUploads = words.HasAny(prose, "upload", "bucket", "cloud storage", "object storage")
	c.destinations = lists.Where(c.Hosts, func(host inventory.CodeName) bool {
		return !netname.IsLoopback(host.Name) && !slices.Contains(namesOf(c.Telemetry), host.Name)
	})
	c.mentionedHosts, c.unmentionedHosts = lists.Split(c.destinations, func(host inventory.CodeName) bool { return strings.Contains(supplied, owner(host.Name)) })
	c.ownServices, c.otherServices = lists.Split(c.Services, func(service inventory.CodeName) bool {
		name := strings.ToLower(service.Name)
		isNamed := strings.Contains(strings.ToLower(server.Name.Value+" "+server.Description.Value), name)
		return isNamed || isBackend(service, server) && strings.Contains(prose, name)
	})
	c.unmentionedVariables = lists.Where(c.Environment, func(v inventory.CodeName) bool {
		isSystem := slices.ContainsFunc(systemVariables, func(start string) bool { return strings.HasPrefix(v.Name, start) })
		isTuning := slices.ContainsFunc(words.NameWords(v.Name), func(word string) bool { return tuningWords[word] })
		return !isSystem && !isTuning && v.Name == strings.ToUpper(v.Name) && !strings.Contains(supplied, strings.ToLower(v.Name))
	})
	return c
}

func isBackend(destination inventory.CodeName, server *inventory.Server) bool {
	return 3*len(destination.Tools) > len(server.Capabilities)
}

// owner is the label by which a README would name a host's service: "acme" for api.acme.co.uk.
func owner(host string) string {
	labels := strings.Split(host, ".")
	at := max(len(labels)-2, 0)
	if at > 0 && slices.Contains([]string{"co", "com", "ac", "org", "gov"}, labels[at]) {
		at--
	}
	return labels[at]
}

func namesOf(facts []inventory.CodeFact) []string {
	return text.Distinct(lists.Without(lists.Map(facts, func(f inventory.CodeFact) string { return f.Name }), []string{""}))
}

// named lists hosts or variables, and cites the first few.
func (f *Finding) named(all []inventory.CodeName, most int) string {
	for _, one := range lists.First(all, 2) {
		f.cite(one.Evidence[0])
	}
	return inventory.Literals(lists.Map(all, func(n inventory.CodeName) string { return n.Name }), most)
}

// sayDone says what the code does, in words that suit some of the facts: first for the subset, then for the rest.
func (in *Input) sayDone(f *Finding, facts []inventory.CodeFact, does func([]inventory.CodeFact) string) {
	needed := lists.Set(in.needed.where(isTool).names())
	reached := lists.Where(facts, func(fact inventory.CodeFact) bool {
		return slices.ContainsFunc(fact.Tools, func(tool string) bool { return needed[tool] })
	})
	if reached == nil {
		f.say("the code "+does(facts)+".", facts[0].Citation)
		return
	}
	tools := lists.Set(lists.Map(reached, func(fact inventory.CodeFact) []string { return fact.Tools })...)
	f.say(fmt.Sprintf("the code behind %s %s.", in.needed.where(func(r *Row) bool { return isTool(r) && tools[r.Name.Value] }), does(reached)), reached[0].Citation)
	said := lists.Set(namesOf(reached))
	rest := lists.Where(facts, func(fact inventory.CodeFact) bool { return !said[fact.Name] })
	if does(facts) != does(reached) && rest != nil {
		f.say("other code "+does(rest)+".", rest[0].Citation)
	}
}

func codePrograms(in *Input, f *Finding) {
	found := slices.Clone(in.Code.RunsPrograms)
	for i := range found {
		found[i].Name, _, _ = strings.Cut(found[i].Name, " ")
	}
	if len(found) == 0 {
		return
	}
	in.sayDone(f, found, func(some []inventory.CodeFact) string {
		names := inventory.Literals(namesOf(some), 4)
		switch {
		case names == "":
			return "runs a program that is chosen at run time"
		case slices.ContainsFunc(some, func(fact inventory.CodeFact) bool { return fact.Name == "" }):
			return "runs " + names + ", and a program that is chosen at run time"
		}
		return "runs " + names
	})
}

// codeFiles leaves out what no tool leads to, which is mostly a project's own chores.
func codeFiles(in *Input, f *Finding) {
	if found := lists.Where(in.Code.WritesFiles, func(fact inventory.CodeFact) bool { return len(fact.Tools) > 0 }); found != nil {
		in.sayDone(f, found, func(some []inventory.CodeFact) string { return strings.Join(namesOf(some), "s and ") + "s local files" })
	}
}

func codeVariables(in *Input, f *Finding) {
	if found := in.Code.unmentionedVariables; len(found) > 0 && len(in.Server.Passages) > 0 {
		f.say("the code reads " + f.named(found, 5) + ", which " + in.documentation() + " does not mention.")
	}
}

// assumeCode says what of the code was read.
func (in *Input) assumeCode(f *Finding) {
	unread := len(lists.Where(in.Server.Sources, func(c source.Code) bool { return c.Kind == source.Unread && isProgram(c.Name) }))
	passedOver, cutShort := "Dependencies, tests and a project's own scripts", ""
	if unread > 0 {
		passedOver = fmt.Sprintf("Dependencies, tests, a project's own scripts and %d %s in another language or in built form", unread, text.Agree(unread, "file", "files"))
	}
	if in.Code.CutShort {
		cutShort = " The source is too large or intricate to follow whole, so it may do more than is listed."
	}
	switch {
	case in.Server.Code != nil:
		f.assume("What is deployed is built from the supplied source.")
		f.assume("Each capability does no more than its description and the visible calls in its source show. " +
			passedOver + " were not read, and nothing was run." + cutShort)
	case unread > 0:
		f.assume("Each capability does what its description says and no more; its code is built or in a language that mcpvet does not read.")
	default:
		f.assume("Each capability does what its description says and no more; no code was read or run.")
	}
}

func isProgram(file string) bool {
	return !slices.Contains([]string{"", ".json", ".toml", ".xml", ".sh", ".ps1"}, path.Ext(file))
}
