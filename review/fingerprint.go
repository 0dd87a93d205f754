package review

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/checks"
	"github.com/mcpvet/mcpvet/review/internal/planted"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// Fingerprints cover the evidence that [Digests] and the capabilities leave out.
// The first release wrote none, so its records cannot tell whether any of it changed.
type Fingerprints struct {
	// Descriptions are the server's own, and those of capabilities that a stronger source outranks.
	Descriptions string `json:"descriptions,omitempty"`
	// Listing is what says that the lists are incomplete, or can change at run time.
	Listing     string `json:"listing,omitempty"`
	Publication string `json:"publication,omitempty"`
	// Planted is the text that is hidden or aimed at the agent, wherever it stands.
	Planted  string       `json:"planted,omitempty"`
	Source   []SourceFile `json:"source,omitempty"`
	Sections []Section    `json:"sections,omitempty"`
}

// SourceFile is one file of the server's source code.
type SourceFile struct {
	File   string `json:"file"`
	SHA256 string `json:"sha256"`
}

// Section is the documentation under one heading, or before the first.
type Section struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Heading string `json:"heading,omitempty"`
	Digest  string `json:"digest"`
}

func fingerprintsOf(server *inventory.Server, found map[planted.Kind]*planted.Finding) *Fingerprints {
	descriptions := []string{server.Description.Value}
	for i := range server.Capabilities {
		descriptions = append(descriptions, values(server.Capabilities[i].OtherDescriptions)...)
	}
	var listing []string
	for _, gap := range server.Gaps {
		if checks.Blocks(gap.Kind) || gap.Kind == inventory.UnlistedKind {
			listing = append(listing, string(gap.Kind))
		}
	}
	if len(server.ListChanged) > 0 {
		listing = append(listing, "list-changed")
	}
	origin := server.Provenance
	publication := values(slices.Concat(origin.RegistryNames, origin.Licences, origin.Homepages, origin.PrivacyPolicies))
	for _, p := range origin.Packages {
		publication = append(publication, p.Identifier.Value+" "+p.Version.Value+" "+p.SHA256.Value)
	}
	var quotes []string
	for _, finding := range found {
		quotes = append(quotes, quotesOf(finding.Evidence)...)
	}
	code := lists.Map(server.Sources, func(file source.Code) SourceFile { return SourceFile{file.InProject, file.SHA256} })
	return &Fingerprints{
		Descriptions: digest(descriptions...), Listing: digest(listing...), Publication: digest(publication...),
		Planted: digest(quotes...), Source: code, Sections: sectionsOf(server.Passages),
	}
}

func sectionsOf(passages []inventory.Passage) []Section {
	var sections []Section
	var texts [][]string
	for i, passage := range passages {
		if i == 0 || passage.Kind == inventory.Heading || passage.File != passages[i-1].File {
			section := Section{File: passage.File, Line: passage.Line}
			if passage.Kind == inventory.Heading {
				section.Heading = strings.Join(strings.Fields(strings.Trim(passage.Value, "#=- \n")), " ")
			}
			sections, texts = append(sections, section), append(texts, nil)
		}
		texts[len(texts)-1] = append(texts[len(texts)-1], passage.Value)
	}
	for i := range sections {
		sections[i].Digest = digest(texts[i]...)
	}
	return sections
}

// digest leaves out the sections, which [Digests.Documentation] covers.
func (f *Fingerprints) digest() string {
	if f == nil {
		return ""
	}
	return digest("descriptions "+f.Descriptions, "listing "+f.Listing, "publication "+f.Publication, "planted "+f.Planted, "source "+f.sourceDigest())
}

func (f *Fingerprints) sourceDigest() string {
	return digest(lists.Map(f.source(), func(file SourceFile) string { return file.File + " " + file.SHA256 })...)
}

func (f *Fingerprints) source() []SourceFile {
	if f == nil {
		return nil
	}
	return f.Source
}
