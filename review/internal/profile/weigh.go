package profile

import (
	"slices"

	"github.com/mcpvet/mcpvet/internal/words"
)

// weigh decides what the latest verb means and whether to believe it, and records its effects.
func (w *clauseWalker) weigh() *action {
	verb, u := &w.sentence[w.last], w.usage()
	a := verb.sense(u)
	if a == noAction || a.Strength != light && u.object.isThisTool() { // "invoke this tool"
		return noAction
	}
	at := w.clauseAt(w.sentence, w.from, w.last)
	isOwn := !u.rest.anyPhraseAfter((*term).isMeans, namesOtherTool) // and not "with remove_note"
	if isOwn && (w.opening || w.mood >= stated) {
		w.readCredential(verb, u.rest, at)
	}
	effects := a.effects
	if a.Strength == light && w.opening && !isAdvice(verb) && namedIn(u.object) != 0 {
		effects = effects&(sends|executes) | namedIn(u.object)
	}
	isInstruction := w.mood == reminder || w.mood == purpose && w.sentences > 0
	isFirstSaid := w.sentences == 0 && w.found == 0 && !w.unknownVerb && w.mood != happens && !w.inSeries
	switch {
	case a.Strength == receipt && (effects != reads || !isFirstSaid):
		w.receipt.keep(effects, at)
	case a.Strength == vague:
		if w.opening && !w.onlyReads() && w.mood != happens {
			w.vague.keep(effects, at)
			w.listing = true
		}
	case w.found == 0 && isInstruction:
		w.receipt.keep(effects&reads, at)
		w.vague.keep(effects&^reads, at)
	case !w.opening && !isOwn: // it is left to another tool
	case w.mood == happens:
		w.claim(w.believedOfPassive(a, effects, u), at)
	default:
		w.claim(w.believed(a, effects, u), at)
		w.listing = w.listing || a.Lists && w.opening
	}
	return a
}

// usage gathers the words around the latest verb. What a passive acts on stands before it.
func (w *clauseWalker) usage() usage {
	u := usageOf(w.sentence[w.last:])
	if w.mood == happens {
		u.object, u.rest = w.sentence[w.from:].nounPhrase(), w.sentence[w.last+1:].first(longestClause)
	}
	u.said, u.takes, u.found = w.said, w.takes, w.found
	return u
}

// believed returns those of the effects that a verb in this place establishes.
func (w *clauseWalker) believed(a *action, effects effectSet, u usage) effectSet {
	isClear := a.Strength == firm || u.object.has(determiner|pronoun)
	isItem := isClear || w.sentences == 0 || w.inSeries
	isOnlyAUse := (w.mood == purpose || w.mood == reminder) && w.onlyReads()
	switch {
	case w.mood == itemised && isItem:
		return effects
	case w.found&changes != 0 && effects == reads && !w.opening:
		return 0 // a step on the way to the change
	case w.opening && w.receipt.effects != 0 && !isClear:
		return 0
	case w.opening && (!isOnlyAUse || w.joined):
		return effects
	case a.Strength == loose || a.Strength == light:
		return 0
	case w.mood == added, w.mood == stated && (isClear || u.rest.has(addition)):
		return effects
	case w.mood == offered && a.Strength == firm:
		return effects & deletes
	case w.mood != bare, a.Strength != firm, w.inRemark, slices.ContainsFunc(u.rest, isOfAdvice):
		return 0 // an imperative is often advice to the caller
	case u.rest.has(addition) && u.object.has(pronoun):
		return effects
	case w.found&changes != 0:
		return effects & (writes | deletes)
	}
	return 0
}

// namedIn gives the effects that a noun phrase names, as in "a web search" or "the removal".
func namedIn(phrase terms) effectSet {
	for _, t := range slices.Backward(phrase) {
		if effects := t.asNoun().effects; effects != 0 {
			return effects
		}
	}
	return 0
}

func isAdvice(verb *term) bool { return verb.Means("use", "call") }

// isOfAdvice accepts an identifier, a tool or a word of order, as advice has.
func isOfAdvice(t term) bool {
	return t.Has(words.Code|words.Quoted) || t.Means("tool", "first", "before")
}

// namesOtherTool spots "remove_note" and "the merge tool".
func namesOtherTool(phrase terms) bool {
	isIdentifier := phrase.at(0).Has(words.Code) && phrase.at(0).is(verbOnly)
	return isIdentifier || phrase.last().Lower == "tool" && !phrase.isThisTool()
}

func (ts terms) isThisTool() bool { return ts.at(0).Lower == "this" && ts.at(1).Lower == "tool" }
