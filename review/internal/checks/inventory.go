package checks

import (
	"fmt"
	"slices"

	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
)

// GapQuestion is the id of the question on a kind of missing evidence.
func GapQuestion(kind inventory.GapKind) string { return "inventory-" + string(kind) }

// gapQuestions are those on missing evidence. Unresolved tools hold nothing: an allowlist of those that were found keeps the others out.
var gapQuestions = map[inventory.GapKind]struct{ question, hold string }{
	inventory.NoInventory: {question: "Which tools does the server offer? Please send its `tools/list` result.",
		hold: "No tool inventory was supplied. The server's `tools/list` result would lift this."},
	inventory.CutShort: {question: "Which further tools does the server offer? Please send every page of its `tools/list` result.",
		hold: "The tool list is known to be incomplete. A complete `tools/list` result would lift this."},
	inventory.DuplicateName: {question: "Two tools share a name. Which definition does a call reach?",
		hold: "Two tools share a name, so an allowlist cannot tell them apart. A list with unique names would lift this."},
	inventory.Unresolved: {question: "Does the server offer tools beyond those that were found? Please send its `tools/list` result."},
}

// Blocks reports whether a kind of missing evidence holds a review.
func Blocks(kind inventory.GapKind) bool { return gapQuestions[kind].hold != "" }

func gapCheck(kind inventory.GapKind) Check {
	return Check{ID: GapQuestion(kind), Run: func(in *Input, f *Finding) {
		for _, gap := range in.Server.Gaps {
			if gap.Kind == kind {
				f.Question, f.Hold, f.Subject = gapQuestions[kind].question, gapQuestions[kind].hold, append(f.Subject, gap.Evidence...)
			}
		}
	}}
}

// HasGap reports whether a kind of evidence is missing.
func (e *Evidence) HasGap(kind inventory.GapKind) bool {
	return slices.ContainsFunc(e.Server.Gaps, func(gap inventory.Gap) bool { return gap.Kind == kind })
}

func isCaptured(r *Row) bool { return r.Origin == inventory.Captured }

// assumeInventory says what the table takes on trust.
func assumeInventory(in *Input, f *Finding) {
	if len(in.Rows) == 0 {
		f.assume("The supplied files describe the server that will be deployed.")
		return
	}
	in.assumeCode(f)
	if n := in.Server.UnreadPages; n > 0 {
		f.assume(fmt.Sprintf("Nothing here is changed by the %d %s of documentation that %s not read.", n, text.Agree(n, "page", "pages"), text.Agree(n, "was", "were")))
	}
	if in.Rows.any(isCaptured) {
		f.assume("The deployed server offers the captured list; a list can differ by version, settings and credential.")
	} else {
		f.assume("The server offers what its publisher lists, under these names; no list was captured from it.")
	}
}
