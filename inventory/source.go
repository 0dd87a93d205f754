package inventory

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/conduct"
	"github.com/mcpvet/mcpvet/inventory/internal/program"
	"github.com/mcpvet/mcpvet/inventory/internal/sdk"
)

// theSource stands where a list's file is named: its definitions lie in many.
const theSource = "the source"

// readSource reads the code as one more list of each kind, and reports whether it defines anything.
func (a *assembly) readSource() (definesAny bool) {
	p := program.Read(a.Sources)
	if len(p.Files) == 0 {
		return false
	}
	found := sdk.Find(p)
	all := lists.Map(found.Definitions, definitionOf)
	for _, server := range found.Servers {
		a.identities = append(a.identities, identity{authority: bySource, name: wholeText(server.Name), version: wholeText(server.Version)})
		a.Instructions = appendDistinct(a.Instructions, sourceText(server.Instructions))
	}
	// A source file that was named has also been read as text, in which any signature looks like a tool.
	isSource := lists.Set(lists.Map(p.Files, func(f *program.File) string { return f.Name }))
	a.lists = slices.DeleteFunc(a.lists, func(l list) bool { return len(all) > 0 && isSource[l.file] })
	a.doubts, a.unnamed = found.Unresolved, found.Unnamed
	definesAny = len(all)+len(a.doubts) > 0
	if definesAny {
		a.doubts = append(a.doubts, documentedLiterals(p, all, a.lists)...)
	}
	a.addByKind(list{origin: Source, file: theSource, definitions: all})
	a.Code = sourceFacts(conduct.Find(p, found.Definitions))
	a.Code.Unresolved = citeDoubts(a.doubts)
	return definesAny
}

// documentedLiterals finds a sign that tools were missed: the documentation lists
// names that no definition has, and the code passes them on as strings.
func documentedLiterals(p *program.Program, defined []*definition, others []list) (doubts []sdk.Doubt) {
	known := lists.Set(lists.Map(defined, func(d *definition) string { return foldName(d.Name.Value) }))
	missing := map[string]bool{}
	for _, d := range definitionsIn(others) {
		if d.Kind == Tool && !known[foldName(d.Name.Value)] && strings.ContainsAny(d.Name.Value, "_-") {
			missing[d.Name.Value] = true
		}
	}
	for _, a := range gather(defined, func(d *definition) []Argument { return d.Arguments }) {
		for _, word := range append(values(a.Enum), a.Name.Value) {
			delete(missing, word)
		}
	}
	for i := 0; i < len(p.Files) && len(missing) > 0; i++ {
		for n := range p.Files[i].Root.All() {
			if n.Kind == program.String && missing[n.Text] {
				missing[n.Text] = false
				doubts = append(doubts, sdk.Doubt{At: n, Why: "the code uses the name of a documented tool whose definition was not found"})
			}
		}
	}
	return doubts
}

func definitionOf(found *sdk.Definition) *definition {
	uri := sourceText(found.URI)
	d := &definition{Capability: Capability{
		Kind: Kind(found.Kind).at(uri), Name: nameText(found.Name), Title: sourceText(found.Title), Description: sourceText(found.Description),
		URI: uri, Body: sourceText(found.Body), OtherDescriptions: lists.Map(found.OtherDescriptions, sourceText),
		HasSchema: found.HasAllArguments && found.Kind == string(Tool),
	}}
	if d.Kind == Tool && !d.HasSchema {
		d.addSchemaNote("The input schema could not be followed in the source, so arguments may be missing.")
	}
	for _, hint := range found.Hints {
		d.Hints = append(d.Hints, Hint{Name: HintName(hint.Name), Value: hint.Value, Evidence: citeNode(hint.At)})
	}
	for i, a := range found.Arguments {
		hasProperties := slices.ContainsFunc(found.Arguments[i:], func(inner sdk.Argument) bool { return strings.HasPrefix(inner.Path, a.Path+".") })
		name := nameText(a.Name)
		format := Text{Value: a.Format, File: name.File, Line: name.Line, pieces: []piece{{quote: citeNode(a.Name[0].At)}}}
		d.Arguments = append(d.Arguments, Argument{
			Name: name, Path: a.Path, Type: a.Type, Description: sourceText(a.Description), Required: a.Required, Format: format,
			Pattern: sourceText(a.Pattern), Default: sourceText(a.Default), Enum: lists.Map(a.Enum, sourceText),
			Bounded: a.Bounded, CatchAll: a.Type == "object" && !hasProperties,
		})
	}
	return d
}

func citeDoubts(doubts []sdk.Doubt) []Citation {
	return lists.Map(doubts, func(d sdk.Doubt) Citation { return citeNode(d.At) })
}

// listNames names the files that hold lists.
func listNames(files []string) string {
	switch others := lists.Without(files, []string{theSource}); {
	case len(others) == len(files):
		return Literals(files, mostNamed)
	case len(others) > 0:
		return theSource + " and " + Literals(others, mostNamed)
	}
	return theSource
}
