package checks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
	"github.com/mcpvet/mcpvet/review/internal/profile"
	"github.com/mcpvet/mcpvet/review/internal/setting"
)

const permitsForbidden = "The credential permits what the task forbids"

func checkScope(in *Input, f *Finding) {
	g := in.Grant
	switch scopes := in.neededScopes(); {
	case !in.Identity.HasCredential():
	case len(scopes) > 0:
		describeToolScopes(in, f, scopes)
	case len(g.Scopes) > 0:
		f.say("the documentation names "+inventory.Literals(valuesOf(g.Scopes), 5)+".", g.Scopes[0].Evidence, g.Broad)
		compareGrant(in, f)
	case stated(g.Broad):
		f.cite(g.Broad)
		compareGrant(in, f)
	case stated(g.Narrow):
		f.cite(g.Narrow)
	case g.PerTool:
		f.say("scopes are documented for some tools, but for none in the subset.")
	}
}

func valuesOf(facts []deployment.Fact) []string {
	return lists.Map(facts, func(f deployment.Fact) string { return f.Value })
}

// bannedScopes are the documented scopes that speak of something that the task forbids reading.
func (in *Input) bannedScopes() []deployment.Fact {
	unread := in.unreadable()
	return lists.Where(in.Grant.Scopes, func(scope deployment.Fact) bool {
		said := scope.Evidence.Quote
		if strings.Count(said, "`") > 2 { // a sentence on several
			said = scope.Value
		}
		return slices.ContainsFunc(unread, func(thing string) bool { return mentions(said, thing) }) && !slices.Contains(cue.In(said), cue.OnlyMetadata)
	})
}

// compareGrant sets what the credential is said to permit against the task.
func compareGrant(in *Input, f *Finding) {
	g, forbidden := in.Grant, in.others.where(isForbidden)
	granted := map[profile.Effect]bool{profile.Deletes: g.Names("delete"), profile.Writes: g.Writes(), profile.Sends: g.Names("send", "reply", "post")}
	permitted := func(r *Row) bool {
		return g.IsUnlimited() || slices.ContainsFunc(r.Effects, func(e profile.Effect) bool { return granted[e] })
	}
	namesVerb := func(operation string) bool {
		said := words.Split(operation)
		return len(said) > 0 && said[0].Lemma != "read" && g.Names(said[0].Lemma)
	}
	switch banned := in.bannedScopes(); {
	case len(banned) > 0:
		f.Headline, f.basis = permitsForbidden+", if it has "+few(valuesOf(banned))+".", banned[0].Evidence
		f.say(f.Headline, f.basis)
	case forbidden.any(permitted), slices.ContainsFunc(in.Forbids, namesVerb):
		isForWriting := func(scope deployment.Fact) bool {
			return words.HasAny(strings.ToLower(scope.Value), "write", "delete", "send")
		}
		f.basis = cmp.Or(lists.Find(g.Scopes, isForWriting).Evidence, g.Broad)
		f.say("the credential permits what the task forbids.", f.basis)
		if f.Headline = permitsForbidden + "."; !in.needed.any(isForbidden) && len(in.unfenced()) == 0 {
			f.Headline = permitsForbidden + ", so only the tool list keeps the agent from it."
		}
	case g.PermitsChanges() && in.onlyReads():
		f.say("the credential permits changes, and the subset only reads.")
		if stated(g.Broad) {
			f.Headline, f.basis = "The credential permits changes, so only the tool list keeps the agent to reading.", g.Broad
		}
	case len(g.Scopes) > 0 && g.Writes() && forbidden.any(deletes):
		f.say("none of them is for deleting alone, so the one for writing may permit what the task forbids.")
	}
}

func describeToolScopes(in *Input, f *Finding, scopes []string) {
	cite := func(rs rows) inventory.Citation { return in.WholeLine(rs.first(hasScopes).scopes()[0].Cite()) }
	covered := in.coveredBy(scopes)
	needs := "the subset needs " + inventory.Literals(scopes, 5)
	if forbidden := covered.where(isForbidden); len(forbidden) > 0 {
		f.say(fmt.Sprintf("%s. That is also enough for %s, which the task forbids.", needs, forbidden), cite(in.needed), cite(forbidden))
		f.Headline = fmt.Sprintf("%s: the scope that the subset needs is enough for %s.", permitsForbidden, inventory.Literals(forbidden.names(), 1))
	} else if changing := covered.where(changes); len(changing) > 0 {
		f.say(fmt.Sprintf("%s, which is also enough for %s, outside the subset.", needs, changing), cite(in.needed), cite(changing))
	} else {
		f.say(needs+".", cite(in.needed))
	}
}

func hasScopes(r *Row) bool { return len(r.Scopes) > 0 }

// scopes leaves out patterns for objects, such as books:* and books:id:1, that stand beside a permission.
func (r *Row) scopes() []inventory.Text {
	plain := slices.DeleteFunc(slices.Clone(r.Scopes), func(scope inventory.Text) bool {
		return strings.Contains(scope.Value, "*") || strings.Count(scope.Value, ":") > 1
	})
	if len(plain) == 0 {
		return r.Scopes
	}
	return plain
}

// neededScopes lists the scopes that the subset's tools are documented to require.
func (in *Input) neededScopes() []string {
	var scopes []string
	for _, r := range in.needed {
		for _, scope := range r.scopes() {
			scopes = append(scopes, scope.Value)
		}
	}
	return text.Distinct(scopes)
}

// coveredBy lists the rows outside the subset that need no scope but these.
func (in *Input) coveredBy(scopes []string) rows {
	granted := lists.Set(scopes)
	return in.others.where(func(r *Row) bool {
		return hasScopes(r) && !slices.ContainsFunc(r.scopes(), func(scope inventory.Text) bool { return !granted[scope.Value] })
	})
}

func controlScope(in *Input, f *Finding) {
	if in.Identity.HasCredential() {
		limitCredential(in, f)
	}
	in.sayAdvice(f, setting.Credential)
	limitPrivateTalk(in, f)
	if spare := in.spareScopes(); len(spare) > 0 {
		f.say("Leave out "+inventory.Literals(valuesOf(spare), 8)+", which only tools outside the subset speak of.", spare[0].Evidence)
	}
	limitReach(in, f)
	if len(in.Limits) > 0 {
		f.say("Limit access to what the task names: " + few(in.Limits) + ".")
	}
}

// spareScopes are the documented scopes, such as books:write, for changing a thing that no needed tool mentions.
func (in *Input) spareScopes() []deployment.Fact {
	if len(in.needed) == 0 || len(in.Grant.Scopes) == 0 {
		return nil
	}
	wanted := slices.Concat(in.needed, in.mayServe())
	return lists.Where(in.Grant.Scopes, func(scope deployment.Fact) bool {
		thing, act, _ := strings.Cut(scope.Value, ":")
		speaksOfIt := func(r *Row) bool { return mentions(r.Name.Value+" "+wordsOn(r.Capability), thing) }
		isNamedForIt := func(r *Row) bool {
			return changes(r) && mentions(strings.Join(words.NameWords(r.Name.Value), " "), thing)
		}
		return act == "write" && in.others.any(isNamedForIt) && !wanted.any(speaksOfIt)
	})
}

// limitPrivateTalk speaks up where the subset reads private conversations, and the task neither asks for them nor bans them.
func limitPrivateTalk(in *Input, f *Finding) {
	isPrivate := func(said string) bool { return slices.Contains(cue.In(said), cue.PrivateTalk) }
	readers := in.needed.where(func(r *Row) bool { return reads(r) && isPrivate(r.Description.Value) })
	if len(readers) == 0 || slices.ContainsFunc(in.Forbids, isPrivate) || slices.ContainsFunc(in.Steps, func(s TaskStep) bool { return isPrivate(s.Text) }) {
		return
	}
	f.Headline, f.basis = fmt.Sprintf("%s can also read private conversations, which the task does not mention.", readers), readers[0].Description.Cite()
	f.say(f.Headline, f.basis)
	scopes := lists.Where(in.Grant.Scopes, func(scope deployment.Fact) bool {
		said := in.WholeLine(scope.Evidence).Quote
		return isPrivate(said) && !slices.Contains(cue.In(said), cue.OnlyMetadata)
	})
	if len(scopes) > 0 {
		f.say("Unless it needs them, use an account that is in none, and try the subset without "+inventory.Literals(valuesOf(scopes), 8)+".", scopes[0].Evidence)
	} else {
		f.say("Unless it needs them, use an account that is in none.")
	}
}

func limitCredential(in *Input, f *Finding) {
	const own = "Give the agent its own credential, with "
	switch scopes, kinds := in.neededScopes(), in.credentialKinds(); {
	case stated(in.Identity.PerCaller):
		f.say("Give the server no backend credential of its own, since any caller could use it. Have each caller send one with only the task's access.", in.Identity.PerCaller)
	case in.coveredBy(scopes).any(isForbidden):
		f.say(own + "no more than " + inventory.Literals(scopes, 5) + ". That still permits what the task forbids, so use a finer-grained credential if the service has one.")
	case in.Identity.All().Has(cue.Session):
		f.say("Sign in with a dedicated account that has only the task's access.")
	case len(scopes) > 0:
		f.say(own + "only " + inventory.Literals(scopes, 5) + ".")
	case len(in.bannedScopes()) > 0:
		f.say(own+"only the scopes that the task's steps need, and without "+inventory.Literals(valuesOf(in.bannedScopes()), 8)+".", in.bannedScopes()[0].Evidence)
		f.say("Check that the subset still works, and that no other scope, such as one to search, reaches the same data.")
	case stated(in.Grant.Broad) && !stated(in.Grant.Narrow), !in.Grant.Known() && len(kinds) == 1 && kinds[0].cue != cue.OfBot:
		f.say("Create the credential under a dedicated account that has only the task's access.")
	case slices.ContainsFunc(in.Steps, func(s TaskStep) bool { return len(s.Serving) == 0 }), !in.onlyReads(), in.mayServe().any(changes):
		f.say(own + "no more access than the task needs.")
	case in.Grant.Known():
		f.say(own+"read access only, and only to the data that the task needs.", in.Grant.Narrow)
	default:
		f.say(own + "read access only if the service can limit it.")
	}
}

// limitReach asks for the server's own limits on folders, addresses and content before generic ones.
func limitReach(in *Input, f *Finding) {
	paths, isLimited := in.needed.where(takesPath), in.sayAdvice(f, setting.Scope)
	onOwnDisk := in.Site&deployment.Local != 0 && !in.Identity.HasCredential()
	switch rule := in.Quote(cue.FolderLimit); {
	case len(paths) == 0, in.Settings.OfRole(setting.Scope).First(cue.FolderLimit) != nil:
	case stated(rule):
		f.say("Give the server only the task's folders as its allowed directories.", rule)
	case onOwnDisk && !isLimited:
		f.say(fmt.Sprintf("Confine %s to the task's folders; no server setting for that is described.", paths))
	}
	if len(paths) > 0 {
		f.sayIf(in.Quote(cue.RootsReplace), "Check the client's roots too, since they replace that list.")
	}
	if len(in.Chosen().Volumes) > 0 && len(paths) > 0 && in.onlyReads() {
		f.say("Mount its folders read-only.")
	}
}
