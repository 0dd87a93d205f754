package sdk

import (
	"slices"

	"github.com/mcpvet/mcpvet/inventory/internal/program"
)

func (f *finder) doubt(at *program.Node, why string) {
	const mostDoubts = 50
	isSaid := slices.ContainsFunc(f.Unresolved, func(d Doubt) bool { return d.At.File == at.File && d.At.Line == at.Line })
	if !isSaid && len(f.Unresolved) < mostDoubts {
		f.Unresolved = append(f.Unresolved, Doubt{at.Statement(), why})
	}
}

// doubtTheRest adds the doubts that depend on all that was found. isExplained
// is true if tools were found that no registration had been seen to reach.
func (f *finder) doubtTheRest(isExplained bool) {
	// A longer list is taken to be the catalogue itself.
	const mostBesideCatalogue = 20
	for _, at := range f.forwarded {
		if !isExplained {
			f.doubt(at, "tools are registered from a list that could not be followed")
		}
	}
	for _, d := range f.Definitions {
		if d.Kind == tool && f.tools <= mostBesideCatalogue && d.dispatches() {
			f.doubt(d.At, "one tool runs others that it is given by name")
		}
	}
	isServer := f.library != nil || f.tools > 0
	for _, file := range f.Files {
		if file.Cut != nil && (isServer || isLibrary(file.Source)) {
			f.doubt(file.Cut, "a file is nested too deeply or is too long to be read whole")
		}
	}
	if f.IsSpent() {
		f.doubt(f.Files[0].Root, "the source is too intricate to be followed within the limit")
	}
}

// dispatches reports whether a tool takes little more than another's name and arguments.
func (d *Definition) dispatches() bool {
	const mostArguments = 4
	var hasName, hasArguments bool
	for _, a := range d.Arguments {
		role := shapes().Dispatch.of(a.Path)
		hasName = hasName || role == "name" && a.Enum == nil
		hasArguments = hasArguments || role == "arguments" && a.Type != "string[]"
	}
	return hasName && hasArguments && len(d.Arguments) <= mostArguments
}
