package fit

import (
	"slices"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/fit/lexicon"
	"github.com/mcpvet/mcpvet/review/internal/fit/task"
)

// asksFor reports whether the demand asks for the kind of thing that the
// capability does. No weight overrides it: a change needs an operation that asks for that change.
func (d *demand) asksFor(p *profile) bool {
	kinds := d.actions.Kinds()
	same, _, opposite := relate(d.actions, p.described)
	gives := kinds == 0 || kinds&(lexicon.Look|lexicon.Make) != 0
	switch {
	case p.Kind != inventory.Tool:
		return gives && (d.implied == stated || d.implied == toReadWriting)
	case d.implied != stated:
		return d.admits(p)
	case slices.Contains(p.verbs, "un"+d.request.Word.Key):
		return false
	case p.onlyReads():
		return gives || same || kinds&p.actions.Kinds() != 0 || p.sends
	case kinds == lexicon.Look:
		return p.executes && (!p.isShell() || d.actions.Has("query") || p.actions.Has("query") || d.whole.has(p.leadHead) >= lexicon.Synonym) ||
			p.reads && !p.executes && (p.switches || p.chief.Has("export") || p.described.Kinds()&lexicon.Changing == 0) || same && !p.reads && !p.isShell()
	case d.putsInto(p) || d.happensOn(p):
		return false
	case same || !p.changes() && !d.isVague():
		return true
	case opposite || p.deletes && !p.writes && !p.reads && kinds&lexicon.Remove == 0:
		return false
	case kinds == 0: // a verb that the vocabulary lacks, unless there is no verb at all
		return d.request.Verb != "" || p.reads || p.executes && !p.chief.Has("start") || len(d.words) > 0 && slices.Contains(p.verbs, d.words[0].Key)
	}
	return d.asksOtherwise(p)
}

// asksOtherwise reports whether a change can be meant although the task and the description use unlike verbs.
func (d *demand) asksOtherwise(p *profile) bool {
	same, broader, _ := relate(d.actions, p.actions)
	switch {
	case same || p.executes || len(p.actions) == 0 || d.whole.asksTo(p.verbID) || d.amountsTo(p):
		return true
	case p.verbID != noKey && !p.reads, d.actions.Kinds()&lexicon.Changing == 0:
		return broader || d.actions.Kinds()&p.actions.Kinds()&lexicon.Make != 0 // a tool that merges or restarts has to be asked to
	case broader || d.actions.Kinds()&p.actions.Kinds() != 0 || d.actions.Plain():
		return true
	}
	return d.whole.has(p.nameHead) > 0 || d.whole.has(p.leadHead) > 0
}

// amountsTo reports whether the demand's object makes its verb the tool's: to change a name is to rename.
func (d *demand) amountsTo(p *profile) bool {
	return slices.ContainsFunc(d.words, func(w placed) bool {
		same, _, _ := relate(d.actions.Upon(w.Key), p.described)
		return same
	})
}

// putsInto reports whether the tool would create what the demand takes to exist: the page of "add a line to the page".
func (d *demand) putsInto(p *profile) bool {
	if !p.chief.Has("create") || p.chief.Has("add") || len(p.choices) > 1 || p.nameHead != p.leadHead {
		return false
	}
	at := slices.IndexFunc(d.words, func(w placed) bool {
		return slices.ContainsFunc(w.links, func(l link) bool { return l.id == p.leadHead && l.closeness >= lexicon.Synonym })
	})
	return at >= 0 && d.words[at].place >= task.Near && d.words[at].last && d.words[at].isDefinite() && d.words[at].isUsed()
}

// happensOn reports whether the tool changes what the demand merely happens on: the branch of "fix it on a new branch".
func (d *demand) happensOn(p *profile) bool {
	return !p.actions.Has("create") && d.actions.Kinds()&lexicon.Create == 0 && slices.ContainsFunc(d.words, func(w placed) bool {
		return w.link == task.New && w.place > task.Modifier && slices.ContainsFunc(w.links, func(l link) bool {
			return l.id == p.nameHead && l.closeness == lexicon.Exact
		})
	})
}

// isVague reports whether the demand names a thing and no action.
func (d *demand) isVague() bool { return len(d.actions) == 0 && d.request.Verb == "" }

// seeks reports whether the demand is for information that the capability could hold, whatever its words.
func (d *demand) seeks(p *profile) bool {
	return (d.isVague() || d.actions.Kinds()&lexicon.Look != 0) && (p.onlyReads() || p.runs != "") && p.Kind == inventory.Tool
}
