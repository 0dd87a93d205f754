package checks

import (
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/fit"
	"github.com/mcpvet/mcpvet/review/internal/profile"
)

// Row is a capability as the review currently sees it.
type Row struct {
	*inventory.Capability
	Reading *profile.Reading
	// Effects are the reading's, or the reviewer's correction of them.
	Effects []profile.Effect
	// Needed is true for a yes, and for a candidate by name when there is no better.
	Needed bool
	// Forbidden is true when it can do something that the task forbids.
	Forbidden bool
	// Limit, if it names an argument, would keep it from that.
	Limit fit.Limit
}

func (r *Row) has(effects ...profile.Effect) bool {
	return slices.ContainsFunc(effects, func(e profile.Effect) bool { return slices.Contains(r.Effects, e) })
}

func (r *Row) is(traits ...profile.Trait) bool { return slices.ContainsFunc(traits, r.Reading.Is) }

func (r *Row) reaches(reach profile.Reach) bool {
	return slices.ContainsFunc(r.Reading.Targets, func(t profile.Target) bool { return t.Reach == reach })
}

func (r *Row) takes(kind profile.InputKind) bool {
	return slices.ContainsFunc(r.Reading.Inputs, func(in profile.Input) bool { return in.Kind == kind })
}

func (r *Row) literal() string { return inventory.Literal(r.Name.Value) }

// described returns the words that establish one of the effects. They are zero if none do, or the reviewer has struck it.
func (r *Row) described(effects ...profile.Effect) profile.Claim {
	effect := lists.Find(effects, func(e profile.Effect) bool { return r.has(e) && r.Reading.Has(e) })
	return lists.Find(r.Reading.Claims, func(c profile.Claim) bool { return c.Effect == effect })
}

// cite quotes the words for the first of the traits that it has, or else those for its first effect.
func (r *Row) cite(traits ...profile.Trait) inventory.Citation {
	if quote := r.Reading.Cite(traits...); stated(quote) {
		return quote
	}
	if len(r.Reading.Claims) > 0 {
		return r.Reading.Claims[0].Evidence
	}
	return r.Name.Cite()
}

func (r *Row) citeSending() inventory.Citation { return r.described(profile.Sends).Evidence }

func anyRow(*Row) bool           { return true }
func isTool(r *Row) bool         { return r.Kind == inventory.Tool }
func isNeeded(r *Row) bool       { return r.Needed }
func isForbidden(r *Row) bool    { return r.Forbidden }
func isUnknown(r *Row) bool      { return len(r.Effects) == 0 }
func reads(r *Row) bool          { return r.has(profile.Reads) }
func writes(r *Row) bool         { return r.has(profile.Writes) }
func deletes(r *Row) bool        { return r.has(profile.Deletes) }
func executes(r *Row) bool       { return r.has(profile.Executes) }
func sends(r *Row) bool          { return r.has(profile.Sends) }
func changes(r *Row) bool        { return slices.ContainsFunc(r.Effects, profile.Effect.Changes) }
func changesNothing(r *Row) bool { return !changes(r) }
func takesPath(r *Row) bool      { return r.reaches(profile.Path) }
func takesURL(r *Row) bool       { return r.reaches(profile.URL) }
func runsAnything(r *Row) bool   { return executes(r) && r.is(profile.RunsAnything) }

type rows []*Row

func (rs rows) where(keep func(*Row) bool) rows { return lists.Where(rs, keep) }

func (rs rows) any(test func(*Row) bool) bool { return slices.ContainsFunc(rs, test) }

func (rs rows) all(test func(*Row) bool) bool { return len(rs.where(test)) == len(rs) }

// first returns a row that meets the earliest test that any row meets, or nil.
func (rs rows) first(tests ...func(*Row) bool) *Row {
	for _, test := range tests {
		if i := slices.IndexFunc(rs, test); i >= 0 {
			return rs[i]
		}
	}
	return nil
}

func (rs rows) ids() []inventory.ID { return lists.Map(rs, (*Row).ID) }

func (rs rows) names() []string { return lists.Map(rs, func(r *Row) string { return r.Name.Value }) }

func (rs rows) String() string { return few(rs.names()) }

// agree picks the form of a word that suits the number of rows.
func (rs rows) agree(one, several string) string { return text.Agree(len(rs), one, several) }

// noneSomeAll picks the words that suit how many of the rows pass a test.
func (rs rows) noneSomeAll(test func(*Row) bool, none, some, all string) string {
	switch {
	case !rs.any(test):
		return none
	case rs.all(test):
		return all
	}
	return some
}
