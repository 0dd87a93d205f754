package deployment

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/launch"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
)

// Origin is who publishes the server, and which version of it is under review.
type Origin struct {
	// Namespace is that of a registry name, and stands in for an unknown Publisher.
	Publisher, Namespace                Fact
	Source, Commit, Licence, PackageURL Fact
	// Version is the exact one that the reviewer or a manifest gives for what is launched, and OtherVersion one that differs.
	Version, OtherVersion Fact
	// Rival is the package that a manifest publishes, when the launch fetches another from the same registry.
	Rival Fact
	// Deprecated quotes a notice about the whole project, and PipedInstaller a step that runs a download.
	Deprecated, PipedInstaller inventory.Citation
}

// readOrigin takes all the documentation, since notices and the licence hold wherever the server runs.
func readOrigin(f *Facts, docs Documentation) Origin {
	p, d := f.server.Provenance, f.Chosen()
	o := Origin{
		Source: sourceOf(f), Licence: licenceOf(p, docs), Version: reviewedVersion(f.server, d.Artefact), Rival: rivalOf(p, d),
		Deprecated:     deprecation(p, docs),
		PipedInstaller: cmp.Or(lists.Map(f.code, func(b block) inventory.Citation { return citeLine(b.Text, launch.RunsDownload) })...),
	}
	o.OtherVersion = otherVersion(p, d.Artefact, o.Version)
	if len(p.Publishers) > 0 {
		o.Publisher = factOf(p.Publishers[0])
	} else if len(p.RegistryNames) > 0 {
		if namespace, _, found := strings.Cut(p.RegistryNames[0].Value, "/"); found {
			o.Namespace = Fact{namespace, citeWithin(p.RegistryNames[0], namespace)}
		}
	}
	if len(p.Commits) > 0 && p.Commits[0].File == d.Cite().File {
		o.Commit = factOf(p.Commits[0])
	}
	if artefact := d.Artefact; f.Site != Hosted && !d.IsBridge() {
		if artefact.Pin() == launch.Floating {
			artefact.Version = o.Version.Value
		}
		o.PackageURL = Fact{artefact.PackageURL(), d.Cite()}
	}
	return o
}

func factOf(t inventory.Text) Fact { return Fact{t.Value, t.Cite()} }

func deprecation(p inventory.Provenance, docs Documentation) inventory.Citation {
	endsUpkeep := func(word string) bool { return lists.Among(word, "deprecated", "deleted", "inactive", "archived") }
	status := citeFirst(p.Statuses, func(status string) bool { return slices.ContainsFunc(words.NameWords(status), endsUpkeep) })
	notice := lists.Find(docs.having(cue.Deprecated), func(s statement) bool { return s.kind != inventory.TableRow && s.isOnProject() })
	return cmp.Or(status, notice.Cite(cue.Deprecated))
}

// isOnProject is false of a bare "Deprecated" further down, which is about a tool or an option.
func (s statement) isOnProject() bool { return s.opening || s.Has(cue.ThisProject) }

func licenceOf(p inventory.Provenance, docs Documentation) Fact {
	for _, licence := range p.Licences {
		if !strings.HasPrefix(licence.Value, "SEE LICENSE") {
			return factOf(licence)
		}
	}
	if len(p.LicenceFiles) > 0 {
		return LicenceIn(p.LicenceFiles[0])
	}
	s := lists.Find(docs.having(cue.Licence), func(s statement) bool { return s.onLicence || s.Has(cue.Licensed) && s.isOnProject() })
	return Fact{s.Words(cue.Licence), s.Cite(cue.Licence)}
}

// LicenceIn quotes the first line of a licence file that is more than a copyright notice.
func LicenceIn(file inventory.Named) Fact {
	isMore := func(line string) bool {
		return strings.TrimSpace(line) != "" && !strings.Contains(strings.ToLower(line), "copyright")
	}
	return Fact{file.Name, cmp.Or(citeLine(file.Place, isMore), file.Place.Cite())}
}

// citeLine quotes the first line that passes a test.
func citeLine(text inventory.Text, test func(string) bool) inventory.Citation {
	offset := 0
	for line := range strings.Lines(text.Value) {
		if offset += len(line); test(line) {
			return text.Excerpt(offset-len(line), offset)
		}
	}
	return inventory.Citation{}
}

// reviewedVersion passes over the version that a server reports of itself, which is often not its package's.
func reviewedVersion(server *inventory.Server, artefact launch.Artefact) (found Fact) {
	if version := server.Facts.Version.String(); launch.IsExact(version) {
		return Fact{version, inventory.Citation{File: inventory.ReviewerFile, Quote: version}}
	}
	for _, p := range server.Provenance.Packages {
		named := ArtefactOf(p)
		if !sameName(named, artefact) || named.Pin() == launch.Floating {
			continue
		}
		version := Fact{named.Version, p.Identifier.Cite()}
		if p.Version.Value == named.Version {
			version.Evidence = p.Version.Cite()
		}
		if p.Version.Value == server.Version.Value {
			return version // manifests can differ, and the report's head names this one
		}
		found = cmp.Or(found, version)
	}
	if read := server.Version; found.Value != "" && server.Code != nil && launch.IsExact(read.Value) && !sameVersion(read.Value, found.Value) {
		return factOf(read)
	}
	return found
}

func sameVersion(a, b string) bool { return strings.TrimPrefix(a, "v") == strings.TrimPrefix(b, "v") }

// otherVersion is a version of the launched package, in some manifest, that is not the one under review.
func otherVersion(p inventory.Provenance, artefact launch.Artefact, reviewed Fact) Fact {
	return factOf(lists.Find(p.Packages, func(published inventory.Package) bool {
		return sameName(ArtefactOf(published), artefact) && launch.IsExact(published.Version.Value) && !sameVersion(published.Version.Value, reviewed.Value)
	}).Version)
}

func rivalOf(p inventory.Provenance, d *Deployment) (rival Fact) {
	if isExampleImage := d.Artefact.Registry == launch.OCI && d.Example; isExampleImage || d.IsBridge() {
		return Fact{}
	}
	for _, published := range p.Packages {
		switch named := ArtefactOf(published); {
		case sameName(named, d.Artefact):
			return Fact{}
		case named.Registry == d.Artefact.Registry:
			rival = cmp.Or(rival, Fact{named.Name, published.Identifier.Cite()})
		}
	}
	return rival
}
