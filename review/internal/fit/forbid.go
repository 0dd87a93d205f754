package fit

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/review/internal/fit/lexicon"
)

// breach is a forbidden operation that a capability can perform.
type breach struct {
	demand *demand
	// sweeping is true when it follows only from the effect, as every write breaches "change anything".
	sweeping bool
}

// applyProhibitions notes what each capability can do that the task forbids, and refuses those that are not needed.
func (r *ranking) applyProhibitions(decisions []decision, operations []Operation) {
	var bans []demand
	for i, operation := range operations {
		if operation.Forbidden && len(bans) < mostDemands {
			bans = append(bans, r.cues.demandsOf(i, operation.Text)...)
		}
	}
	for i := range bans {
		if bans[i].actions = banned(bans[i].actions); bans[i].request.Verb == "" && strings.HasPrefix(bans[i].request.Parts[0].Text, "new ") {
			bans[i].actions = actionsNamed("create") // "no new products"
		}
	}
	for tool := range decisions {
		d, p := &decisions[tool], &r.index.profiles[tool]
		if p.unread != "" {
			continue // a name establishes nothing
		}
		for i := range bans {
			if b, breaches := r.breachOf(&bans[i], tool); breaches && !r.isExcepted(b, d, p) {
				d.breaches = append(d.breaches, b)
			}
		}
		if len(d.breaches) > 0 && !r.isNeededDespite(d, p) {
			d.ground = onlyForbidden
		}
	}
}

// banned keeps the meanings that a prohibition is about: "never open tickets" is about
// creating them, and "never reset" is about resetting and not about every update.
func banned(actions lexicon.Actions) lexicon.Actions {
	changes := slices.DeleteFunc(slices.Clone(actions), func(a *lexicon.Action) bool { return a.Kind == lexicon.Look })
	if changes.Kinds()&lexicon.Changing == 0 {
		return actions
	}
	if changes.Telling() && changes.Has("update") {
		return slices.DeleteFunc(changes, func(a *lexicon.Action) bool { return a.Plain })
	}
	return changes
}

// isExcepted reports whether the task itself asks for the change that a sweeping ban would cover.
func (r *ranking) isExcepted(b breach, d *decision, p *profile) bool {
	if d.ground != serving || !b.demand.Other && !b.sweeping {
		return false
	}
	asked := r.demands[d.demands[0]].actions.Kinds()
	return asked&lexicon.Changing != 0 && (b.demand.Other || len(p.choices) < 2 && !p.executes)
}

// isNeededDespite reports whether a capability has a use besides the forbidden one.
func (r *ranking) isNeededDespite(d *decision, p *profile) bool {
	if d.ground != serving && d.ground != nearlyServing {
		return false
	}
	served := &r.demands[d.demands[0]]
	if asked, _, _ := relate(served.actions, p.described); d.ground == nearlyServing {
		return asked && !slices.ContainsFunc(d.breaches, func(b breach) bool { return b.sweeping || b.demand.actions.Kinds()&served.actions.Kinds() != 0 })
	}
	return !slices.ContainsFunc(d.breaches, func(b breach) bool {
		// Its one action is banned outright, and the operation that it would serve asks for another.
		asked, _, _ := relate(served.actions, p.described)
		return b.demand.Anything && !b.sweeping && !asked && len(p.choices) < 2 && !p.reads && len(p.verbs) < 3
	})
}

func (r *ranking) breachOf(ban *demand, tool int) (breach, bool) {
	p := &r.index.profiles[tool]
	same, broader, _ := relate(ban.actions, p.described)
	mentioned := ban.verb != nil && r.mentions(ban.verb, tool)
	changing := ban.actions.Kinds()&lexicon.Changing != 0
	switch {
	case changing && p.onlyReads() && !p.sends && !p.canChange():
		return breach{}, false
	case ban.request.Verb == "" && len(ban.actions) == 0:
		return breach{demand: ban}, r.actsOn(ban, tool, false)
	case same && !ban.actions.Plain(), mentioned && (broader || len(ban.actions) == 0):
		return breach{demand: ban}, r.actsOn(ban, tool, true)
	case same, ban.actions.Has("delete") && p.deletes, ban.actions.Has("run") && p.executes, ban.actions.Has("read") && p.reads:
		return breach{demand: ban}, r.actsOn(ban, tool, ban.actions.Has("run"))
	case ban.actions.Has("send") && p.sends && p.changes():
		return breach{demand: ban, sweeping: true}, r.actsOn(ban, tool, true)
	case ban.actions.Has("update") || ban.actions.Has("touch") || ban.actions.Has("manage"):
		if !ban.Anything && !ban.actions.Has("touch") && p.described.Kinds() == lexicon.Create && !p.described.Has("add") {
			return breach{}, false // to create a page is not to edit one
		}
		return breach{demand: ban, sweeping: true}, (p.canChange() || p.runs != "") && (ban.Anything || !p.described.Has("subscribe")) &&
			r.actsOn(ban, tool, false)
	}
	return breach{demand: ban, sweeping: true}, p.runs != "" && ban.actions.Has("delete") && r.actsOn(ban, tool, false)
}

// mentions reports whether a capability's lead or arguments have the very word, in any form.
func (r *ranking) mentions(word *cue, tool int) bool {
	return slices.ContainsFunc(word.links, func(l link) bool {
		return l.closeness >= lexicon.Derived && r.index.fieldsOf(l.id, tool)&(inLead|inArgument) != 0
	})
}

// actsOn reports whether the capability's object is the banned thing. A loose test accepts any mention in its lead.
func (r *ranking) actsOn(ban *demand, tool int, loose bool) bool {
	p := &r.index.profiles[tool]
	at := ban.head()
	if at >= 0 && ban.words[at].Names != nil && len(ban.actions) > 0 {
		at-- // "script execution" is about scripts
	}
	if ban.Anything || at < 0 || ban.words[at].Is(lexicon.Light) && len(ban.words) == 1 {
		return len(ban.actions) > 0 || ban.request.Verb != ""
	}
	head := ban.words[at]
	for _, key := range head.Includes() {
		if id, used := r.index.ids[key]; used && (p.leadHead == id || p.verbID == id || loose && r.index.fieldsOf(id, tool)&inLead != 0) {
			return true
		}
	}
	return slices.ContainsFunc(head.links, func(l link) bool {
		inLead := r.index.fieldsOf(l.id, tool)&inLead != 0
		return (l.closeness >= lexicon.Synonym || p.runs != "") && (p.leadHead == l.id || inLead && (loose || p.nameHead == l.id))
	})
}
