package checks

import (
	"fmt"
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/profile"
)

// onlyQueries is true when the statements that a tool runs are said, or known by their language, only to read.
func onlyQueries(r *Row) bool { return r.is(profile.LimitsStatements) || r.takes(profile.Query) }

// change returns the words that describe a change, or zero.
func (r *Row) change() profile.Claim {
	if onlyQueries(r) {
		return r.described(profile.Deletes, profile.Writes)
	}
	return r.described(profile.Deletes, profile.Writes, profile.Executes)
}

// savesOnRequest reports whether the only change is one that an optional argument adds, such as
// a file to keep a result in, or a switch that runs a statement. Honest publishers call that read-only.
func savesOnRequest(r *Row) bool {
	claim := r.change()
	return claim.Argument != "" && reads(r) && slices.ContainsFunc(r.Arguments, func(a inventory.Argument) bool {
		isSlight := claim.Effect == profile.Writes || claim.Effect == profile.Executes && a.Type == "boolean"
		return a.Path == claim.Argument && isSlight && !a.Required && len(a.Enum) == 0
	})
}

func runsOnRequest(r *Row) bool { return savesOnRequest(r) && onlyRuns(r) }

func describesChange(r *Row) bool { return r.change().Effect != "" && !savesOnRequest(r) }

// changesInUse reports whether using the tool as the task would changes state.
func changesInUse(r *Row) bool {
	runsChanges := executes(r) && !onlyQueries(r)
	return (runsChanges || r.has(profile.Writes, profile.Deletes)) && !savesOnRequest(r)
}

func beliesReadOnly(r *Row) bool { return r.is(profile.ClaimsReadOnly) && describesChange(r) }

// against quotes the claim and the change of each row, side by side.
func (rs rows) against() (quotes []inventory.Citation) {
	for _, r := range rs {
		quotes = append(quotes, r.Reading.Cite(profile.ClaimsReadOnly), r.change().Evidence)
	}
	return quotes
}

func (rs rows) contradiction() string {
	witness := "own text describes"
	if rs.any(changesInCode) {
		witness = rs.witness() + " shows"
	} else if own := rs[0].Description.File; own != "" && rs[0].change().Evidence.File != own {
		witness = "documentation describes"
	}
	found := rs.agree("its ", "their ") + witness + " a change"
	found = rs.noneSomeAll(onlyRuns, found, found+", or something to run that may make one", "can run something that may make a change")
	return fmt.Sprintf("%s %s to be read-only, yet %s", rs, rs.agree("claims", "claim"), found)
}

// onlyRuns is true where no change is described, but a statement or a program could make one.
func onlyRuns(r *Row) bool { return r.change().Effect == profile.Executes }

func changesInCode(r *Row) bool { return r.change().InCode }

// witness names what shows the rows' changes.
func (rs rows) witness() string {
	return rs.noneSomeAll(changesInCode, "description", "description or code", "code")
}

func claimReadOnly(in *Input, f *Finding) {
	contradicted := in.Rows.where(beliesReadOnly)
	if len(contradicted) == 0 {
		return
	}
	f.say(contradicted.contradiction()+", so do not let a client skip confirmation on that claim.", rows{contradicted.first(isNeeded, anyRow)}.against()...)
	needed := contradicted.where(isNeeded)
	if f.Aside = len(needed) == 0; !f.Aside {
		f.ask(needed, fmt.Sprintf("%s %s change anything? Which is wrong, the read-only claim or the %s?", needed.agree("Does", "Do"), needed, needed.witness()))
		f.Subject, f.Hold = needed.against(), needed.contradiction()+". The owner's word on which is right would lift this."
	}
}

// claimOptionalWrite notes a needed "read-only" tool that writes when it is asked to.
func claimOptionalWrite(in *Input, f *Finding) {
	all := in.needed.where(func(r *Row) bool { return r.is(profile.ClaimsReadOnly) && savesOnRequest(r) })
	for _, alike := range lists.Group(all, onlyRuns) {
		savers, does := rows(alike), "write"
		if onlyRuns(savers[0]) {
			does = "run the caller's statement"
		}
		arguments := lists.Map(savers, func(r *Row) string { return r.change().Argument })
		f.say(fmt.Sprintf("%s %s to be read-only, yet can %s when given %s.", savers, savers.agree("claims", "claim"), does, few(text.Distinct(arguments))), savers[:1].against()...)
	}
}

func claimServerReadOnly(in *Input, f *Finding) {
	const presented = "The server is presented as read-only, yet "
	changers := in.Rows.where(describesChange)
	switch {
	case !stated(in.ReadOnlyClaim) || len(changers) == 0:
		return
	case changers.all(onlyRuns):
		f.Headline = fmt.Sprintf(presented+"%s can run something that may make a change.", changers)
	case changers.any(changesInCode):
		f.Headline = fmt.Sprintf(presented+"the %s of %s shows a change.", changers.witness(), changers)
	default:
		f.Headline = fmt.Sprintf(presented+"%s %s described as making changes.", changers, changers.agree("is", "are"))
	}
	f.say(f.Headline, in.ReadOnlyClaim, changers[0].change().Evidence)
}

// denial quotes a hint that the publisher sets to false.
func (r *Row) denial(name inventory.HintName) inventory.Citation {
	return lists.Find(r.Hints, func(h inventory.Hint) bool { return h.Name == name && !h.Value }).Evidence
}

// claimHint sets the other two hints that a description can contradict against it.
func claimHint(in *Input, f *Finding) {
	f.Aside = true
	for _, denied := range []struct {
		hint   inventory.HintName
		effect profile.Effect
		says   string
	}{
		{inventory.DestructiveHint, profile.Deletes, "marked not destructive, yet can delete."},
		{inventory.OpenWorldHint, profile.Sends, "marked closed to the outside world, yet can reach a destination that the caller picks."},
	} {
		contradicted := in.Rows.where(func(r *Row) bool {
			claim := r.described(denied.effect)
			isSlight := !r.Needed && (claim.Argument != "" || writes(r)) // outside the subset, and it mainly edits
			return claim.Effect != "" && !isSlight && stated(r.denial(denied.hint)) && !beliesReadOnly(r)
		})
		if len(contradicted) > 0 {
			claim := contradicted[0].described(denied.effect)
			f.say(fmt.Sprintf("%s %s %s", contradicted, contradicted.agree("is", "are"), denied.says), contradicted[0].denial(denied.hint), claim.Evidence)
			f.Aside = f.Aside && !contradicted.any(isNeeded)
		}
	}
}
