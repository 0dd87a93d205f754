package profile

import (
	"slices"

	"github.com/mcpvet/mcpvet/internal/words"
)

// isPredicate reports whether term i is a verb that fits the open slot.
func (w *clauseWalker) isPredicate(i int) bool {
	t, next := &w.sentence[i], w.sentence.at(i+1)
	if !t.isVerb() || t.Form == words.Ed || t.Has(words.Possessive) || next.Lower == "of" {
		return false
	}
	switch w.slot {
	case opening:
		return w.opensClause(i)
	case finite:
		return t.Form == words.S || t.is(verbOnly) && t.Form == words.Base
	case infinitive:
		return t.Form == words.Ing || t.Form == words.Base && w.sentence.at(i-1).Lemma != "be"
	case gerund:
		return t.Form == words.Ing && !w.embedded && w.looksLikeVerb(i)
	}
	return w.isConjunct(i)
}

// opensClause tells "Update a row" from "Update time is in UTC" and from the label "Update:".
func (w *clauseWalker) opensClause(i int) bool {
	t, next := &w.sentence[i], w.sentence.at(i+1)
	switch {
	case t.Form == words.Ing:
		return w.found == 0 || w.listing
	case next.is(determiner | pronoun):
		return true
	case t.is(oftenNoun) && w.standsAsNoun(i):
		return false
	case next.Has(words.Colon) && i+1 < len(w.sentence) && !w.listing:
		return w.found == 0 && t.is(verbOnly)
	case !t.is(verbOnly) && w.opensSubject(i):
		return false
	}
	if i == 0 || w.found == 0 || w.listing || w.mood == added {
		return true
	}
	opensSeries := w.opening && t.Form == words.Base && next.is(conjunction) && w.sentence.at(i+2).is(verbOnly)
	return opensSeries || t.is(verbOnly) && !next.Has(words.Pause)
}

// opensSubject spots "Commit messages are".
func (w *clauseWalker) opensSubject(i int) bool {
	rest := w.sentence[i+1:].nounPhrase()
	after := w.sentence.at(i + 1 + len(rest))
	return len(rest) <= 2 && after.is(auxiliary) && !after.Has(words.Pause)
}

// standsAsNoun spots "Step 2:", "emails, calls and notes" and "Order history".
func (w *clauseWalker) standsAsNoun(i int) bool {
	next := w.sentence.at(i + 1)
	isNumbered := next.isNumeral() && i+2 < len(w.sentence) && w.sentence[i+2].endsPhrase()
	isListed := w.sentence[i].Form == words.S && next.Has(words.Comma)
	isModifier := next.isReadingNoun() && len(w.sentence[i+1:].nounPhrase()) == 1
	return isNumbered || isListed || isModifier || next.Has(words.Sentence)
}

// isConjunct tells "gets a post and updates it" from "gets posts and updates".
func (w *clauseWalker) isConjunct(i int) bool {
	t, next, before := &w.sentence[i], w.sentence.at(i+1), w.sentence.at(i-1)
	if w.last < 0 {
		isStatement := t.Form == words.S || t.Form == words.Base && w.found == 0
		isAsserted := isStatement && !w.embedded && !w.denied
		return w.listing || isAsserted && w.looksLikeVerb(i)
	}
	agrees := t.Form == w.sentence[w.last].Form
	switch {
	case w.embedded:
		hasObject := next.is(pronoun) || t.Form == words.S && next.is(determiner)
		isMarked := hasObject || before.is(addition)
		return agrees && isMarked || w.endsCondition(i)
	case w.listing:
		hasObject := w.sharesObject(i) || w.looksLikeVerb(i)
		return t.Form != words.S || agrees && hasObject
	case w.sharesObject(i):
		return agrees || t.is(verbOnly)
	case next.opensObject(), before.is(addition):
		return true
	}
	return agrees && w.looksLikeVerb(i) && !w.examples && !w.bridged && !t.Has(words.Slash)
}

// endsCondition finds the second verb of "check whether they are done and mark the list".
func (w *clauseWalker) endsCondition(i int) bool {
	between := w.sentence[w.last+1 : i].first(mostQuoted)
	return between.at(0).Says("if", "whether") && between.mentions("be") && !between.mentions("to") && w.sentence.at(i+1).is(determiner)
}

// followsSubject finds the verb of a subject that stands for the call: "opening a thread marks it".
func (w *clauseWalker) followsSubject(i int) bool {
	t, subject := &w.sentence[i], &w.sentence[w.start]
	if t.Form != words.S || w.last >= 0 || w.embedded || i == w.start || !t.isVerb() || !w.sentence.at(i+1).is(determiner|pronoun) {
		return false
	}
	return subject.Form == words.Ing || subject.Says("each", "every") || w.sentence[i-1].is(addition|calling)
}

// seemsVerb guesses whether an opening word that the vocabulary lacks is a verb.
func seemsVerb(t, next *term) bool {
	if t.Form > words.S || t.roles != 0 || t.noun != nil {
		return false
	}
	return next.opensObject() || words.HasAnySuffix(t.Lemma, "ize", "ise", "ify", "ate")
}

// looksLikeVerb reports whether term i has an object after it, as a noun would not.
func (w *clauseWalker) looksLikeVerb(i int) bool {
	t, next := &w.sentence[i], w.sentence.at(i+1)
	hasObject := next.opensObject() || t.is(verbOnly) && !next.Has(words.Pause)
	return t.isVerb() && hasObject
}

func (t *term) opensObject() bool { return t.is(determiner|pronoun) && !t.Has(words.Pause) }

// sharesObject reports whether only joining words stand between the latest verb and term i.
func (w *clauseWalker) sharesObject(i int) bool {
	const longestJoin = 4
	return i-w.last <= longestJoin && !slices.ContainsFunc(w.sentence[w.last+1:i], func(t term) bool { return !t.is(conjunction | adverb | addition) })
}
