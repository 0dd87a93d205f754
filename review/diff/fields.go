package diff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
)

// fields collects differences.
type fields []Difference

func (f *fields) compare(field, before, after string) {
	if !slices.Equal(strings.Fields(before), strings.Fields(after)) {
		*f = append(*f, Difference{Field: field, Before: before, After: after})
	}
}

func differences(before, after *review.Capability) []Difference {
	var f fields
	f.compare("description", before.Description, after.Description)
	f.compare("title", before.Title, after.Title)
	f.compare("URI", before.URI, after.URI)
	f.compareArguments(before.Arguments, after.Arguments)
	for _, name := range []inventory.HintName{inventory.ReadOnlyHint, inventory.DestructiveHint, inventory.IdempotentHint, inventory.OpenWorldHint} {
		f.compare("annotation "+string(name), hint(before, name), hint(after, name))
	}
	if len(f) > 0 {
		f.compare("effects", effects(derivedEffects(before)), effects(derivedEffects(after)))
		f.compare("matches task", string(before.Match), string(after.Match))
	}
	return f
}

func (f *fields) compareArguments(before, after []review.Argument) {
	field := func(a review.Argument) string { return "argument " + inventory.Literal(a.Path) }
	formers, gone := pairOff(before, after, func(a review.Argument) string { return a.Path })
	for i, argument := range after {
		if old := formers[i]; old != nil {
			f.compare(field(argument), shape(*old), shape(argument))
			f.compare("description of "+field(argument), old.Description, argument.Description)
		} else {
			f.compare(field(argument), "", whole(argument))
		}
	}
	for _, argument := range gone {
		f.compare(field(argument), whole(argument), "")
	}
}

func whole(a review.Argument) string { return strings.TrimSuffix(shape(a)+": "+a.Description, ": ") }

// shape spells out an argument's constraints in an order that the schema's own cannot change.
func shape(a review.Argument) string {
	types := strings.Split(cmp.Or(a.Type, "untyped"), "|")
	parts := []string{strings.Join(slices.Sorted(slices.Values(types)), "|"), "optional"}
	if a.Required {
		parts[1] = "required"
	}
	values := strings.Join(slices.Sorted(slices.Values(a.Enum)), " | ")
	for _, constraint := range [][2]string{{"one of", values}, {"format", a.Format}, {"pattern", a.Pattern}, {"default", a.Default}} {
		if constraint[1] != "" {
			parts = append(parts, constraint[0]+" "+constraint[1])
		}
	}
	return strings.Join(parts, ", ")
}

func hint(row *review.Capability, name inventory.HintName) string {
	for _, h := range row.Hints {
		if h.Name == name {
			return strconv.FormatBool(h.Value)
		}
	}
	return ""
}

func effects(list []review.Effect) string {
	return cmp.Or(strings.Join(lists.Strings(list), ", "), "unknown")
}

func boundaryDifferences(saved, current *review.Review) []Difference {
	f := fields{}
	before, after := saved.Server, current.Server
	f.compare("name", before.Name, after.Name)
	f.compare("version", before.Version, after.Version)
	f.compare("stated authentication", saved.Facts.Auth.String(), current.Facts.Auth.String())
	if then, now := saved.Fingerprints, current.Fingerprints; then != nil && now != nil {
		f.compareDigest("descriptions in a manifest or a second source", then.Descriptions, now.Descriptions)
		f.compareDigest("package, licence or links", then.Publication, now.Publication)
		f.noteIf(then.Listing != now.Listing, "signs that a list is incomplete or can change")
		f.noteIf(then.Planted != now.Planted, "text that is hidden or aimed at the agent")
	}
	if before.Digests == after.Digests && saved.Facts.Transport == current.Facts.Transport {
		// The rest is derived, and a later mcpvet that words it otherwise has found no change.
		return f
	}
	f.compare("transport", before.Transport, after.Transport)
	f.compare("launch command", strings.Join(before.Launch.Command, " "), strings.Join(after.Launch.Command, " "))
	f.compare("URL", before.Launch.URL, after.Launch.URL)
	f.compare("pin", strings.ReplaceAll(before.Launch.Pin, "`", ""), strings.ReplaceAll(after.Launch.Pin, "`", ""))
	f.compare("authentication", mechanisms(saved.Authentication), mechanisms(current.Authentication))
	f.compareDigest("the server's instructions to the model", before.Digests.Instructions, after.Digests.Instructions)
	f.compareDigest("manifest or launch settings", before.Digests.Configuration, after.Digests.Configuration)
	f.compareDigest("documentation", before.Digests.Documentation, after.Digests.Documentation)
	return f
}

func (f *fields) compareDigest(field, before, after string) {
	f.noteIf(before != after, field+supplied(before != "", after != ""))
}

// supplied marks material that only one of the two reviews had.
func supplied(before, after bool) string {
	switch {
	case !before:
		return " (newly supplied)"
	case !after:
		return " (no longer supplied)"
	}
	return ""
}

func (f *fields) noteIf(differs bool, field string) {
	if differs {
		*f = append(*f, Difference{Field: field})
	}
}

func mechanisms(auth review.Authentication) string {
	named := strings.ReplaceAll(strings.Join(slices.Sorted(slices.Values(auth.Mechanisms)), ", "), "`", "")
	return cmp.Or(named, string(auth.Status))
}
