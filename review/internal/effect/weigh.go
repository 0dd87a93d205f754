package effect

import "github.com/mcpvet/mcpvet/review/internal/words"

// weigh decides what a predicate means and whether to believe it, and records its effects.
func (r *reader) weigh(sentence terms, p predicate) *action {
	u := usageOf(sentence, p)
	u.said, u.takes, u.found = r.said, r.takes, r.found
	a := sentence[p.verb].sense(u)
	if a == nil || a.Strength != light && u.isAboutUse() {
		return nil
	}
	at := r.clauseAt(sentence, p.from-p.lead, p.verb)
	effects := a.effects
	if a.Strength == light && r.opening {
		if named := namedIn(u.object); named != nil && !isAdvice(&sentence[p.verb]) {
			effects = effects&sends | named.effects
		}
	}
	switch {
	case a.Strength == receipt && (effects != reads || r.found != 0 || !r.opening || p.mood == happens || p.verb != p.from || r.sentences > 0 || r.unknownVerb):
		r.keep(&r.receipt, effects, at)
	case a.Strength == vague:
		if r.opening && !r.onlyReads() && p.mood != happens {
			r.keep(&r.vague, effects, at)
			r.listing = true
		}
	case r.found == 0 && (p.mood == reminder || p.mood == purpose && r.sentences > 0):
		r.keep(&r.receipt, effects&reads, at)
		if a.Strength == firm || r.receipt.effects == 0 {
			r.keep(&r.vague, effects&^reads, at)
		}
	default:
		r.claim(r.believed(a, effects, p, u), at)
		r.listing = r.listing || a.Lists && r.opening
	}
	return a
}

// A description that has not said what it does by this sentence is instructing the caller.
const lastSummarySentence = 2

// believed returns those of the effects that a verb in this place establishes.
func (r *reader) believed(a *action, effects effectSet, p predicate, u usage) effectSet {
	isClear := a.Strength == firm || u.object.has(determiner|pronoun)
	switch {
	case p.mood == happens:
		return believedOfPassive(a, effects, u)
	case p.mood == itemised && (isClear || r.sentences == 0 || p.isLabel):
		return effects
	case r.found&changes != 0 && effects == reads && (!r.opening || p.from == p.verb && !p.isAlternative):
		return 0 // a step on the way to the change
	case r.opening && r.receipt.effects != 0 && !isClear:
		return 0
	case p.mood == bare && effects == reads && r.sentences > lastSummarySentence:
		return 0
	case r.opening && (p.mood > purpose || p.mood == bare || !r.onlyReads() || p.from != p.verb):
		return effects
	case a.Strength == loose || a.Strength == light:
		return 0
	case p.mood == added, p.mood == stated && isClear:
		return effects
	case p.mood == bare && a.Strength == firm && !mentionsTool(u.rest):
		// An imperative is often advice to the caller.
		if u.rest.has(addition) && u.object.has(pronoun) {
			return effects
		}
		if r.found&changes != 0 {
			return effects & (writes | deletes)
		}
	}
	return 0
}

// believedOfPassive is wary of writes, because most such passives describe the data and not the call.
func believedOfPassive(a *action, effects effectSet, u usage) effectSet {
	leavesSomething := u.rest.has(pathWord) || u.rest.at(0).Lower == "as" || u.object.mentions("one") || u.object.mentions("new")
	if a.Strength != firm || effects == writes && !leavesSomething {
		return 0
	}
	return effects &^ (reads | executes)
}

// namedIn finds the action that a noun phrase names, as in "a web search" or "the removal".
func namedIn(phrase terms) *action {
	var named *action
	for i := len(phrase) - 1; i >= 0; i-- {
		t := &phrase[i]
		a := t.noun
		if a == nil && t.isVerb() && t.Form != words.Ed && !t.is(determiner) && t.Lemma != "request" {
			a = t.sense(usage{})
		}
		if a != nil && a.effects != 0 && named == nil {
			named = a
		}
	}
	return named
}

func isAdvice(verb *term) bool {
	return verb.Lemma == "use" || verb.Lemma == "call" || verb.Lemma == "try" || verb.Lemma == "take"
}

// mentionsTool reports whether the terms name an identifier or a tool, as advice does.
func mentionsTool(ts terms) bool {
	for i := range ts {
		if ts[i].Has(words.Code|words.Quoted) || ts[i].Lemma == "tool" || ts[i].Lower == "first" || ts[i].Lower == "before" {
			return true
		}
	}
	return false
}

// isAboutUse spots "invoke this tool" and "grants you access", which say nothing of what a call does.
func (u usage) isAboutUse() bool {
	first := u.object.at(0)
	return first.Lower == "this" && u.object.at(1).Lower == "tool" || first.Lower == "you" && u.found != 0
}
