package inventory

import (
	"cmp"
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory/internal/sdk"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// Load puts together what the files of a bundle say about one server. Files are recognised
// by their content, and facts outrank them. The error is or wraps a [*secretgate.InputError],
// and is a [*SeveralServersError] when a client configuration or a repository needs [Facts.ServerKey].
func Load(bundle source.Bundle, facts Facts) (*Server, error) {
	a := assemble(bundle, facts)
	var suspects secretgate.Withholder
	random := lists.Where(gather(a.Deployments, launchValues), func(t Text) bool { return suspects.Suspect(t.Value) })
	// The files are read again without a random value of a launch, so that no quote, setting or snippet can repeat it.
	if len(random) > 0 && a.err == nil {
		bundle.Files = slices.Clone(bundle.Files)
		for i, file := range bundle.Files {
			bundle.Files[i].Document = suspects.Withhold(file.Document)
		}
		a = assemble(bundle, facts)
		a.note("A random-looking value in a launch entry is shown as `REDACTED` and a short digest. If it is a credential, have it rotated.",
			text.Distinct(lists.Map(random, func(t Text) Citation { return Citation{File: t.File, Line: t.Line} }))...)
	}
	if a.err != nil {
		return nil, a.err
	}
	return new(a.Server), nil // a copy, which keeps no parsed file alive
}

func launchValues(d Deployment) []Text {
	return slices.Concat([]Text{d.URL}, d.Command, lists.Map(d.Settings, func(s Setting) Text { return s.Value }))
}

// assembly is the readings of all files and of the source as one. Its methods weigh them against each other.
// They go on after a fault, of which err keeps the first.
type assembly struct {
	reading
	doubts  []sdk.Doubt // why the source may define more tools
	unnamed []string    // the other kinds of which it does
}

func assemble(bundle source.Bundle, facts Facts) *assembly {
	files := make([]*reading, len(bundle.Files))
	lists.InParallel(len(files), func(i int) { files[i] = readFile(bundle.Files[i]) })
	a := &assembly{}
	a.Server = Server{Facts: facts, Skipped: slices.Clone(bundle.Skipped), UnreadPages: bundle.UnreadPages, Sources: bundle.Code}
	for _, r := range files {
		a.fail(r.err)
	}
	key := a.choosePackage(files)
	a.chooseServer(files, key)
	if a.err != nil {
		return a
	}
	a.Auth = appendStated(nil, statedByReviewer(facts.Auth))
	for _, file := range bundle.Unreadable {
		a.addGap(UnreadableFile, "the contents of "+Literal(file)+", which could not be decoded",
			"If it describes this server, ask the owner for a copy as plain UTF-8 text.")
	}
	for _, r := range files {
		a.add(r)
	}
	if definesAny := a.readSource(); !definesAny {
		a.checkUsable(files)
	}
	a.identify()
	a.noteRepeatedEntries()
	a.addExamples()
	a.merge()
	a.readSupplyChain()
	a.findGaps()
	a.checkLengths()
	return a
}

func (a *assembly) checkUsable(files []*reading) {
	file, line, cause := "", 0, "none of the files describes an MCP server"
	hint := "supply its tool list (the tools/list result), its manifest or its README"
	if len(files) == 1 {
		file, cause = files[0].file.Name(), "is "+cmp.Or(files[0].skipped, notMaterial)
	}
	for _, r := range lists.Where(files, func(r *reading) bool { return r.skipped == "" }) {
		if onlyErrors := len(r.lists) == 0 && slices.Equal(r.formats, []string{formatErrorReply}); !r.isIncidental && !onlyErrors {
			return
		}
		if replies := slices.Concat(r.failures, r.notOffered); len(replies) > 0 {
			file, line, cause = replies[0].evidence.File, replies[0].evidence.Line, "holds an error reply in place of a list"
			hint = "ask the owner to capture tools/list again, after initialize and with a valid credential"
		}
	}
	a.refuse(file, line, cause, hint)
}

// add takes over what one file says.
func (a *assembly) add(r *reading) {
	a.Gaps = append(a.Gaps, r.Gaps...)
	if r.skipped != "" {
		a.Skipped = append(a.Skipped, source.Skipped{Name: r.file.Name(), Reason: r.skipped})
		a.Unused = append(a.Unused, r.file.Document)
		return
	}
	a.Files = append(a.Files, File{Document: r.file.Document, ReadAs: r.readAs(), IsFurther: r.file.IsFurther})
	a.Auth = appendDistinct(a.Auth, r.Auth...)
	a.Instructions = appendDistinct(a.Instructions, r.Instructions...)
	a.ListChanged = append(a.ListChanged, r.ListChanged...)
	a.Deployments = append(a.Deployments, r.Deployments...)
	a.Settings = append(a.Settings, r.Settings...)
	a.Passages = append(a.Passages, r.Passages...)
	a.Notes = append(a.Notes, r.Notes...)
	a.Provenance.add(r.Provenance)

	a.identities = append(a.identities, r.identities...)
	a.dependencies = append(a.dependencies, r.dependencies...)
	a.lists = append(a.lists, r.lists...)
	a.bodies = append(a.bodies, r.bodies...)
	a.advertised = append(a.advertised, r.advertised...)
	a.notOffered = append(a.notOffered, r.notOffered...)
	a.failures = append(a.failures, r.failures...)
	a.generated = append(a.generated, r.generated...)
	a.examples = append(a.examples, r.examples...)
	a.isDocumentation = a.isDocumentation || r.isDocumentation
}

func (p *Provenance) add(other Provenance) {
	p.Packages = append(p.Packages, other.Packages...)
	p.LicenceFiles = append(p.LicenceFiles, other.LicenceFiles...)
	p.InstallScripts = append(p.InstallScripts, other.InstallScripts...)
	p.RegistryNames = appendDistinct(p.RegistryNames, other.RegistryNames...)
	p.Publishers = appendDistinct(p.Publishers, other.Publishers...)
	p.Repositories = appendDistinct(p.Repositories, other.Repositories...)
	p.Commits = appendDistinct(p.Commits, other.Commits...)
	p.Licences = appendDistinct(p.Licences, other.Licences...)
	p.Homepages = appendDistinct(p.Homepages, other.Homepages...)
	p.PrivacyPolicies = appendDistinct(p.PrivacyPolicies, other.PrivacyPolicies...)
	p.Statuses = appendDistinct(p.Statuses, other.Statuses...)
}

// gather joins one list from each item.
func gather[T, Part any](items []T, parts func(T) []Part) []Part {
	return slices.Concat(lists.Map(items, parts)...)
}

// distinctBy keeps the first item with each key.
func distinctBy[T any, Key comparable](items []T, key func(T) Key) []T {
	return lists.Map(lists.Group(items, key), func(same []T) T { return same[0] })
}
