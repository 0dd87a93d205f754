package profile

import "github.com/mcpvet/mcpvet/internal/words"

// leadsIn passes over a word that can stand between the start of a clause and its verb.
func (w *clauseWalker) leadsIn(i int) bool {
	t, next := &w.sentence[i], w.sentence.at(i+1)
	leadsToVerb := !t.isVerb() || t.Form == words.Ed || next.is(person) || next.Form == words.Ing
	switch {
	case t.is(adverb), t.Lemma == "force" && next.isVerb():
		if t.Says("first", "always") && next.Form == words.Base {
			w.mood = reminder
		}
	case t.is(auxiliary) && (t.Lemma != "do" || next.is(negator)):
		if w.slot == finite && t.Lemma != "be" {
			w.mood = max(w.mood, stated)
		}
		w.slot = infinitive
	case t.is(enabler) && leadsToVerb:
		w.slot, w.bridged = infinitive, true
		if w.mood != added {
			w.mood = purpose
			if t.Lemma == "support" {
				w.mood = stated
			}
		}
	case w.slot == infinitive && t.is(person) && !t.isVerb():
	case w.slot == infinitive && t.Says("to", "of"):
	case w.slot == finite && t.Says("that", "which"):
	default:
		return false
	}
	return true
}

// opensFurtherStep finds "by deleting the row" and "after saving it".
func (w *clauseWalker) opensFurtherStep(i int) bool {
	word := w.sentence[i].Lower
	isInTime := word == "after" || word == "before" && w.sentences == 0
	return word == "by" || isInTime && w.sentence.at(i+2).is(pronoun)
}

// pass notes what a word that is not a predicate does to the words after it.
func (w *clauseWalker) pass(i int) {
	t := &w.sentence[i]
	was, isFirstVerb := w.slot, w.found == 0 && w.last < 0
	canBeSubject := w.last < 0 || was == conjunct
	w.slot, w.examples = closed, w.examples || t.is(enumerator)
	switch {
	case t.Lower == "to" && w.bridged, was == finite && t.Says("to", "for"):
		w.slot, w.embedded = infinitive, false
	case t.Lower == "for" && (w.bridged || isFirstVerb):
		w.slot = infinitive
	case t.Lower == "that" && w.last < 0 && w.sentence.at(i-1).is(notice) && w.sentence[i-1].Form != words.S:
		w.open(i + 1)
	case t.Lower == "which" && t.Has(words.Comma) && !w.embedded && w.sentence[i:].first(fewestQuoted+1).has(pronoun):
		w.slot = finite // "opens a thread, which marks it read"
	case t.is(subordinator):
		w.embedded = w.embedded || t.Lower != "that" || !w.bridged
	case w.last >= 0 && w.opensFurtherStep(i), t.Lower == "of" && w.sentence.at(i-1).is(addition):
		w.slot = gerund
	case w.embedded:
	case t.is(self) && canBeSubject && !w.sentence.at(i-1).Has(words.Code):
		w.slot = finite
		w.foreign = w.found != 0 && t.Lower == "tool" && w.sentence.at(i-1).is(verbOnly) // "the delete tool"
	case t.is(person) && w.last < 0 && w.sentence.at(i+1).is(auxiliary|obligation):
		w.slot, w.mood = infinitive, purpose
	case t.is(obligation) && w.last < 0 && w.found != 0:
		w.foreign = true
	case i == 0 && w.found == 0 && w.sentences == 0:
		w.unknownVerb = seemsVerb(t, w.sentence.at(1))
	}
}
