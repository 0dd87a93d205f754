package inventory

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/launch"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// member is one server's package in a repository that may hold several.
type member struct {
	folder    string
	files     []*reading
	published []string // the names under which it is published
}

func membersOf(files []*reading, sources []source.Code) []*member {
	byFolder := map[string][]*reading{}
	for _, code := range sources {
		byFolder[code.Package] = nil
	}
	for _, r := range files {
		byFolder[r.file.Package] = append(byFolder[r.file.Package], r)
	}
	delete(byFolder, "")
	return lists.Map(slices.Sorted(maps.Keys(byFolder)), func(folder string) *member {
		return &member{folder, byFolder[folder], publishedBy(byFolder[folder])}
	})
}

func (m *member) isCalled(name secretgate.Text) bool {
	names := append([]string{m.folder, path.Base(m.folder)}, m.published...)
	return !name.IsZero() && slices.Contains(names, strings.TrimSuffix(name.String(), "/"))
}

func (m *member) hasRegistryEntry() bool {
	return slices.ContainsFunc(m.files, func(r *reading) bool { return r.is(formatRegistry) })
}

func (m *member) isLaunchedBy(e example) bool {
	return slices.ContainsFunc(e.deployments, func(d Deployment) bool {
		return slices.Contains(m.published, launch.Read(values(d.Command)).Artefact.Name)
	})
}

// only returns the one member that meets a condition, or nil.
func only(members []*member, meets func(*member) bool) *member {
	if met := lists.Where(members, meets); len(met) == 1 {
		return met[0]
	}
	return nil
}

// mainMember is the server that a repository as a whole stands for: its only one, the only one
// that its own README launches, or the only one with a registry entry.
func mainMember(members []*member, shared []*reading) *member {
	if len(members) == 1 {
		return members[0]
	}
	examples := gather(shared, func(r *reading) []example { return r.examples })
	launched := only(members, func(m *member) bool { return slices.ContainsFunc(examples, m.isLaunchedBy) })
	return cmp.Or(launched, only(members, (*member).hasRegistryEntry))
}

// choosePackage keeps one server of a repository, and skips what would blend another's name,
// version or launch into it. It returns [Facts.ServerKey], unless that made the choice.
func (a *assembly) choosePackage(files []*reading) (key string) {
	members, key := membersOf(files, a.Sources), a.Facts.ServerKey.String()
	if len(members) == 0 {
		return key
	}
	named := only(members, func(m *member) bool { return m.isCalled(a.Facts.ServerKey) })
	if named != nil {
		key = ""
	}
	named = cmp.Or(named, only(members, func(m *member) bool { return m.isCalled(a.Facts.Name) }))
	shared := lists.Where(files, func(r *reading) bool { return r.file.Package == "" && !r.file.Named })
	main := mainMember(members, shared)
	isKeyOffered := slices.ContainsFunc(files, func(r *reading) bool { return slices.Contains(namesOf(r.alternatives), key) })
	isKeyUnknown := key != "" && !isKeyOffered && len(members) > 1
	if named == nil && (main == nil || isKeyUnknown) {
		folders := lists.Map(members, func(m *member) alternative { return alternative{name: Text{Value: m.folder}} })
		a.askToChoose(folders, "the folder holds several servers, and a review is of one: ")
		return key
	}
	chosen := cmp.Or(named, main)
	others := lists.Without(members, []*member{chosen})
	for _, r := range shared {
		r.keepForPackage(chosen, others, chosen == main)
	}
	for _, r := range gather(others, func(m *member) []*reading { return m.files }) {
		r.skip(otherServers)
	}
	folders := lists.Map(others, func(m *member) string { return m.folder })
	a.Sources = lists.Where(a.Sources, func(code source.Code) bool { return !slices.Contains(folders, code.Package) })
	if len(others) > 0 && named == nil {
		a.note("The repository holds several servers. " + Literal(chosen.folder) +
			" was taken for its main one; `--server` chooses " + Literals(folders, mostNamed) + " instead.")
	}
	return key
}

// keepForPackage trims a file at a repository's root to what it says of the chosen server.
func (r *reading) keepForPackage(chosen *member, others []*member, isMain bool) {
	isOtherManifest := (r.is(formatNPM) || r.is(formatPython)) && len(chosen.published) > 0
	if describesMain := r.isDocumentation || r.is(formatRegistry); isOtherManifest || describesMain && !isMain {
		r.skip("about the whole repository, not the package under review")
	}
	r.examples = slices.DeleteFunc(r.examples, func(e example) bool {
		return !chosen.isLaunchedBy(e) && slices.ContainsFunc(others, func(m *member) bool { return m.isLaunchedBy(e) })
	})
}
