package fit

import (
	"slices"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/review/internal/profile"
)

// rule is what a ban forbids in so many words, whatever the reader makes of it.
type rule struct {
	// effects are forbidden outright: "read-only", "delete nothing".
	effects     []profile.Effect
	acts        []act
	credentials bool
	// sparesSteps is true for "change nothing else", which leaves what the steps ask for.
	sparesSteps bool
}

// act is some verbs and one thing that they are forbidden on: "never close or merge pull requests".
type act struct{ verbs, object phrase }

// ruleOf reads a ban. around is the rest of its sentence.
func ruleOf(ban, around phrase) rule {
	v := vocabulary()
	r := rule{sparesSteps: ban.has(v.Bans.Exceptions) || around.has(v.Bans.Exceptions)}
	for at := range ban {
		if ban.isReadOnly(at) {
			r.effects = []profile.Effect{profile.Writes, profile.Deletes, profile.Executes}
			// "Read-only on billing" speaks of part of the server.
			r.sparesSteps = r.sparesSteps || len(ban.content()) > 1 || around.has(v.Acts.Change)
			return r
		}
	}
	if at := ban.rulingStart(); at > 0 {
		ban = ban[:at]
	}
	r.acts = ban.acts()
	for _, a := range r.acts {
		isOfReading := len(a.verbs) == 0 || a.verbs.has(v.Acts.Read)
		r.credentials = r.credentials || isOfReading && a.object.has(v.Bans.Credentials)
		if len(a.object) == 0 {
			r.effects = append(r.effects, plainEffects(a.verbs)...)
		}
	}
	return r
}

func (r *rule) bansChanges() bool {
	v := vocabulary()
	isOnAllData := func(a act) bool {
		return a.verbs.has(v.Acts.Change) && !slices.ContainsFunc(a.object, func(t words.Token) bool { return !isIn(v.Bans.Everything, t) })
	}
	isReadOnly := len(r.acts) == 0 && len(r.effects) > 0
	return isReadOnly || !r.sparesSteps && slices.ContainsFunc(r.acts, isOnAllData)
}

// acts splits a ban at each further verb or object: "never close tickets, or change rotas or teams" has three.
func (p phrase) acts() []act {
	v, acts := vocabulary(), []act{{}}
	startsItem := false
	for at, t := range p {
		last := &acts[len(acts)-1]
		startsItem = startsItem || p.opensClause(at)
		isVerb := t.Form == words.Base && (p[at:at+1].namesAct() || isIn(v.Acts.Read, t))
		switch {
		case p.is(at, "them", "it") && len(acts) > 1 && len(last.object) == 0:
			last.object = acts[len(acts)-2].object
		case len(p[at:at+1].content()) == 0 || isIn(v.Bans.Exceptions, t) || t.Lemma == "make":
			continue
		case startsItem && len(last.object) == 0 && !isIn(v.Bans.Credentials, t):
			last.verbs = append(last.verbs, t)
		case startsItem && len(last.object) > 0 && isVerb:
			acts = append(acts, act{verbs: phrase{t}})
		case startsItem && len(last.object) > 0:
			acts = append(acts, act{last.verbs, phrase{t}})
		default:
			last.object = append(last.object, t)
		}
		startsItem = false
	}
	return acts
}

// isOfActs reports whether a ban forbids changing, running or sending and no reading, as "never email customers" does.
func (p phrase) isOfActs() bool {
	return (p.namesAct() || p.has(vocabulary().Plain.Sending)) && !p.has(vocabulary().Acts.Read)
}

func plainEffects(verbs phrase) []profile.Effect {
	v := vocabulary()
	var effects []profile.Effect
	for _, kind := range []struct {
		words   lexicon.Set
		effects []profile.Effect
	}{
		{v.Acts.Change, []profile.Effect{profile.Writes, profile.Deletes}},
		{v.Plain.Delete, []profile.Effect{profile.Deletes}},
		{v.Plain.Run, []profile.Effect{profile.Executes}},
		{v.Plain.Send, []profile.Effect{profile.Sends}},
	} {
		if verbs.has(kind.words) {
			effects = append(effects, kind.effects...)
		}
	}
	return effects
}

// forbids reports whether the ban covers an act, given its verbs, its effects and the words for what it acts on.
func (r *rule) forbids(verbs phrase, effects []profile.Effect, about phrase) bool {
	if slices.ContainsFunc(r.effects, func(e profile.Effect) bool { return slices.Contains(effects, e) }) {
		return true
	}
	v := vocabulary()
	changes, deletes := slices.ContainsFunc(effects, profile.Effect.Changes), slices.Contains(effects, profile.Deletes)
	return slices.ContainsFunc(r.acts, func(a act) bool {
		// Every word of the object must be the tool's: "never delete paid invoices" leaves the others.
		isOn := func(said phrase) bool {
			return !slices.ContainsFunc(a.object, func(t words.Token) bool { return !said.says(t.Lemma) })
		}
		bothDelete := deletes && a.verbs.has(v.Plain.Delete)
		isSameAct := bothDelete || changes && len(a.verbs.sharedWith(verbs)) > 0
		isAnyChange := a.verbs.has(v.Acts.Change) && (deletes || slices.Contains(effects, profile.Writes))
		if isSameAct {
			return isOn(about)
		}
		return isAnyChange && isOn(about.beforePreposition())
	})
}

// beforePreposition keeps a verb and its own object: "Adds a note" of "Adds a note to a ticket".
func (p phrase) beforePreposition() phrase {
	if at := slices.IndexFunc(p, func(t words.Token) bool { return isIn(vocabulary().Prepositions, t) }); at >= 0 {
		return p[:at]
	}
	return p
}

// breach is how a tool can do what a rule forbids.
type breach struct {
	found bool
	// limit names an argument if some of its values keep within the rule.
	limit Limit
	// inCredentials is true when what it returns is the breach.
	inCredentials bool
}

func (r *rule) breachBy(t *tool) breach {
	if r.credentials && (t.Is(profile.ReturnsCredential) || t.Is(profile.IssuesCredential)) {
		return breach{found: true, inCredentials: true}
	}
	if len(t.lead) == 0 || len(r.effects)+len(r.acts) == 0 {
		return breach{}
	}
	for _, selector := range t.Selectors {
		limit := Limit{Argument: selector.Argument}
		for _, choice := range selector.Choices {
			value := phrase(words.SplitName(choice.Value))
			if r.forbids(value, choice.Effects, slices.Concat(value, t.lead)) {
				limit.Refused, limit.Evidence = append(limit.Refused, choice.Value), choice.Evidence
			} else {
				limit.Allowed = append(limit.Allowed, choice.Value)
			}
		}
		if len(limit.Refused) > 0 && len(limit.Allowed) > 0 {
			return breach{found: true, limit: limit}
		}
	}
	// A statement can change anything in its database.
	isOpenEnded := t.Has(profile.Executes) && len(t.Taking(profile.Statement)) > 0
	changesData := slices.ContainsFunc(r.acts, func(a act) bool { return slices.Contains(plainEffects(a.verbs), profile.Deletes) })
	effects := lists.Map(t.Claims, func(c profile.Claim) profile.Effect { return c.Effect })
	return breach{found: isOpenEnded && changesData || r.forbids(t.verbs(), effects, t.lead)}
}

// verbs are the words with which a description says what its tool does: "Opens, moves or closes a ticket".
func (t *tool) verbs() phrase {
	verbs := t.lead.where(t.lead.opensClause)
	for _, claim := range t.Claims {
		verbs = append(verbs, words.Split(claim.Words)...)
	}
	return verbs
}
