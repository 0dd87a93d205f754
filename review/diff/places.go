package diff

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// Place is a section of the documentation or a source file that differs.
type Place struct {
	File    string `json:"file"`
	Line    int    `json:"line,omitempty"`
	Heading string `json:"heading,omitempty"`
	// Change is added, removed or changed. A removed place is cited as it was saved.
	Change string `json:"change"`
}

// String words the place in one line, with supplied words between backticks.
func (p Place) String() string {
	switch at := inventory.Literal(fmt.Sprintf("%s:%d", p.File, p.Line)); {
	case p.Line == 0:
		return inventory.Literal(p.File) + ": " + p.Change
	case p.Heading == "":
		return "the text at " + at + ": " + p.Change
	default:
		return "section " + inventory.Literal(p.Heading) + " (" + at + "): " + p.Change
	}
}

// part is a place with what it is known by, and what it holds.
type part struct {
	Place
	name, content string
}

func (c *Changes) comparePlaces(saved, current *review.Review) {
	then, now := saved.Fingerprints, current.Fingerprints
	if then == nil || now == nil {
		return
	}
	if saved.Server.Digests.Documentation != current.Server.Digests.Documentation {
		section := func(s review.Section) part {
			return part{Place{File: s.File, Line: s.Line, Heading: s.Heading}, path.Base(s.File) + "#" + s.Heading, s.Digest}
		}
		c.Sections = differing(lists.Map(then.Sections, section), lists.Map(now.Sections, section))
	}
	file := func(f review.SourceFile) part { return part{Place{File: f.File}, f.File, f.File + " " + f.SHA256} }
	if files := differing(lists.Map(then.Source, file), lists.Map(now.Source, file)); len(files) > 0 {
		oneSided := supplied(len(then.Source) > 0, len(now.Source) > 0)
		c.Boundary = append(c.Boundary, Difference{Field: "source code" + oneSided})
		if oneSided == "" {
			c.SourceFiles = files
		}
	}
}

// differing leaves out what has only moved.
func differing(before, after []part) (places []Place) {
	before, after = without(before, after), without(after, before)
	formers, gone := pairOff(before, after, func(p part) string { return p.name })
	for i, p := range after {
		p.Change = "added"
		if formers[i] != nil {
			p.Change = "changed"
		}
		places = append(places, p.Place)
	}
	for _, p := range gone {
		p.Change = "removed"
		places = append(places, p.Place)
	}
	return places
}

func without(parts, others []part) []part {
	held := lists.Set(lists.Map(others, func(p part) string { return p.content }))
	return lists.Where(parts, func(p part) bool { return !held[p.content] })
}

// sayWhatWasCompared keeps "no change" from being read as more than it is.
func (c *Changes) sayWhatWasCompared(saved, current *review.Review, unchecked []string) {
	c.Compared = []string{}
	var differ []string
	for _, input := range lists.Where(current.Inputs, func(input review.Input) bool { return !slices.Contains(unchecked, input.File) }) {
		c.Compared = append(c.Compared, input.File)
		if !slices.ContainsFunc(saved.Inputs, func(old review.Input) bool { return old.SHA256 == input.SHA256 }) {
			differ = append(differ, input.File)
		}
	}
	c.Skipped = lists.Where(current.Skipped, func(s source.Skipped) bool {
		return s.Reason != inventory.OwnOutput && !strings.Contains(s.Reason, "fingerprinted")
	})
	notCompared := func(sentence string) { c.NotCompared = append(c.NotCompared, sentence) }
	if len(unchecked) > 0 {
		notCompared(inventory.Literals(unchecked, 5) + ": the saved review skipped this, so it cannot tell whether it has changed.")
	}
	code := cmp.Or(current.Fingerprints, &review.Fingerprints{}).Source
	if saved.Fingerprints != nil {
		c.Compared = append(c.Compared, lists.Map(code, func(f review.SourceFile) string { return f.File })...)
		if !c.Changed {
			c.Reformatted = differ
		}
		return
	}
	if len(code) > 0 {
		notCompared("The source code: the record is too old to tell, since it holds no fingerprint of it. Save the review again to add one.")
	}
	if len(differ) > 0 {
		notCompared("The bytes of " + inventory.Literals(differ, 5) + " differ, and the record is too old to tell " +
			"which section of a README did, or whether a manifest's description, package or licence did.")
	}
}
