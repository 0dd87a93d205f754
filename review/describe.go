package review

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/profile"
)

// describe fills the part of a row that no task changes.
func describe(c *inventory.Capability, reading profile.Reading) Capability {
	row := Capability{
		Name: c.Name.Value, Kind: c.Kind, Origin: c.Origin,
		Effects: []Effect{}, Reach: []Reach{},
		Title: c.Title.Value, Description: c.Description.Value, URI: c.URI.Value,
		Hints: c.Hints, Digest: c.Digest,
	}
	for _, claim := range reading.Claims {
		row.Effects = append(row.Effects, claim.Effect)
		row.Evidence = cite(row.Evidence, claim.Evidence)
		if claim.Words != "" && !slices.Contains(row.Words, claim.Words) {
			row.Words = append(row.Words, claim.Words)
		}
	}
	if len(row.Evidence) == 0 && !c.Description.IsZero() {
		row.Evidence = cite(nil, c.Description.Cite())
	}
	if len(row.Evidence) == 0 {
		row.Evidence = []inventory.Citation{c.Name.Cite()}
	}

	row.EffectNotes = append(effectNotes(reading), codeNotes(reading)...)
	for _, reach := range []Reach{profile.URL, profile.Path, profile.Tenant} {
		if targets := lists.Where(reading.Targets, func(t profile.Target) bool { return t.Reach == reach }); len(targets) > 0 {
			row.Reach = append(row.Reach, reach)
			row.EffectNotes = append(row.EffectNotes, reachNote(reach, targets))
			// The note names the argument, so its bare name is worth quoting only where nothing else shows an effect.
			if target := targets[0]; target.Evidence.Quote != target.Argument || len(reading.Claims) == 0 {
				row.Evidence = cite(row.Evidence, target.Evidence)
			}
		}
	}
	if note := credentialNote(reading); note != "" {
		row.EffectNotes = append(row.EffectNotes, note)
		row.Evidence = cite(row.Evidence, reading.Cite(profile.IssuesCredential, profile.ReturnsCredential))
	}
	if note, hint := publisherClaim(c.Hints, row.Effects); note != "" {
		row.EffectNotes = append(row.EffectNotes, note)
		row.Evidence = cite(row.Evidence, hint.Evidence)
	}
	if c.SchemaNote != "" {
		row.EffectNotes = append(row.EffectNotes, c.SchemaNote)
	}
	row.Arguments = describeArguments(c.Arguments, reading.Targets)
	return row
}

// cite adds a citation, unless one on the same line already holds its words.
func cite(evidence []inventory.Citation, more inventory.Citation) []inventory.Citation {
	if more.Quote == "" {
		return evidence
	}
	for i, held := range evidence {
		if held.File != more.File || held.Line != more.Line {
			continue
		}
		if strings.Contains(held.Quote, more.Quote) {
			return evidence
		}
		if strings.Contains(more.Quote, held.Quote) {
			evidence[i] = more
			return evidence
		}
	}
	return append(evidence, more)
}

func effectNotes(reading profile.Reading) []string {
	if len(reading.Claims) == 0 {
		return []string{reading.Unknown}
	}
	reaching := lists.Map(reading.Targets, func(t profile.Target) string { return t.Argument })
	choosers := lists.Without(lists.Map(reading.Claims, func(c profile.Claim) string { return c.Argument }), append(reaching, ""))
	if len(choosers) == 0 {
		return nil
	}
	return []string{"depends on " + inventory.Literals(text.Distinct(choosers), 2)}
}

// codeNotes sets apart the effects that only the source shows.
func codeNotes(reading profile.Reading) []string {
	inCode := lists.Where(reading.Claims, func(c profile.Claim) bool { return c.InCode })
	if inCode == nil {
		return nil
	}
	note := text.Join("and", lists.Map(inCode, func(c profile.Claim) string { return string(c.Effect) })) + " seen in the code"
	return lists.Without([]string{note, reading.Unknown}, []string{""})
}

func credentialNote(reading profile.Reading) string {
	switch {
	case reading.Is(profile.IssuesCredential):
		return "issues a credential"
	case reading.Is(profile.ReturnsCredential):
		return "can return a credential"
	}
	return ""
}

// reachWords are a verb and its object for what an argument can address.
var reachWords = map[Reach][2]string{
	profile.Path: {"choose", "the path"}, profile.URL: {"take", "an arbitrary URL"}, profile.Tenant: {"choose", "the account or project"},
}

func reachNote(reach Reach, targets []profile.Target) string {
	names, verb := lists.Map(targets, func(t profile.Target) string { return t.Argument }), reachWords[reach][0]
	return inventory.Literals(names, 2) + " " + text.Agree(len(names), verb+"s", verb) + " " + reachWords[reach][1]
}

// publisherClaim words the one annotation that says most, set against the effects.
func publisherClaim(hints []inventory.Hint, effects []Effect) (string, inventory.Hint) {
	for _, claim := range []struct {
		name           inventory.HintName
		value, telling bool
		words          string
	}{
		{inventory.ReadOnlyHint, true, changes(effects), "yet the publisher claims read-only"},
		{inventory.ReadOnlyHint, true, true, "publisher claims read-only"},
		{inventory.DestructiveHint, true, true, "publisher marks it destructive"},
		{inventory.ReadOnlyHint, false, !changes(effects), "publisher says it is not read-only"},
		{inventory.DestructiveHint, false, slices.Contains(effects, Delete), "yet the publisher claims non-destructive"},
	} {
		if i := slices.IndexFunc(hints, func(h inventory.Hint) bool { return h.Name == claim.name && h.Value == claim.value }); i >= 0 && claim.telling {
			return claim.words, hints[i]
		}
	}
	return "", inventory.Hint{}
}

func changes(effects []Effect) bool { return slices.ContainsFunc(effects, Effect.Changes) }

func describeArguments(arguments []inventory.Argument, targets []profile.Target) []Argument {
	reach := make(map[string]Reach, len(targets))
	for _, target := range targets {
		reach[target.Argument] = target.Reach
	}
	return lists.Map(arguments, func(a inventory.Argument) Argument {
		return Argument{
			Path: a.Path, Type: a.Type, Required: a.Required, Description: a.Description.Value,
			Enum: values(a.Enum), Format: a.Format.Value, Pattern: a.Pattern.Value, Default: a.Default.Value,
			Reach: reach[a.Path],
		}
	})
}
