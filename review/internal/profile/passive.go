package profile

import "github.com/mcpvet/mcpvet/internal/words"

// isPassive finds "is deleted" and "will be sent", but not "can be deleted" or "has been sent".
func (w *clauseWalker) isPassive(i int) bool {
	t := &w.sentence[i]
	isParticiple := t.Form == words.Ed || t.Says("run", "reset")
	if !isParticiple || !t.isVerb() {
		return false
	}
	if w.slot == conjunct && w.mood == happens && !w.embedded {
		return true
	}
	j := i - 1
	for i-j < 4 && w.sentence.at(j).is(adverb|addition|conjunction) {
		j--
	}
	switch before := w.sentence.at(j - 1); w.sentence.at(j).Lower {
	case "is", "are":
		return w.isMainVerb(j)
	case "get", "gets":
		object := w.sentence[i+1:].nounPhrase()
		hasObject := len(object) > 0 && !object[0].is(adverb|addition) // "gets deleted drafts"
		return w.isMainVerb(j) && j > w.start && !hasObject
	case "be":
		if before.Lower == "to" {
			return !w.embedded && j > w.start && w.sentence[w.start:j].first(mostQuoted).mentions("cause")
		}
		isForetold := before.Says("will", "may") || before.is(addition)
		return isForetold && w.isMainVerb(j-1)
	}
	return false
}

// isMainVerb tells the second "are" of "rows that are stale are dropped" from the first.
func (w *clauseWalker) isMainVerb(i int) bool {
	if !w.embedded || w.last >= 0 || i <= w.start || i-w.start > mostQuoted {
		return !w.embedded
	}
	subject := w.sentence[w.start:i]
	aside := subject[len(subject.nounPhrase()):]
	isRelative := len(aside) > 2 && aside[0].Says("that", "which")
	return isRelative && !aside[1:].has(subordinator) && !aside.last().is(conjunction)
}

// believedOfPassive is wary, because most passives describe the data and not the call: "prices are updated daily".
func (w *clauseWalker) believedOfPassive(a *action, effects effectSet, u usage) effectSet {
	verb := &w.sentence[w.last]
	lead, clause := w.sentence[:w.from].first(mostQuoted), w.sentence[w.from:].first(mostQuoted)
	isFallback := lead.mentions("if") && lead.has(negator) // "if it does not exist, it is created"
	isAs := u.rest.at(0).Lower == "as"
	isByCall := isFallback || isAs || lead.mentions("side effect") || clause.has(addition) || clause.mentions("cause") || u.rest.mentions("call")
	goesFurther := effects == executes || effects&sends != 0
	leavesSomething := isAs || u.rest.has(pathWord) || u.rest.mentions("disk") || verb.Means("modify", "overwrite")
	switch {
	case u.rest.has(period) && !u.rest.mentions("old"):
		return 0
	case verb.is(consequence) && isByCall:
		return effects &^ reads
	case u.found&writes != 0 && a.Head != nil && goesFurther:
		return effects
	case a.Strength != firm, effects == writes && !leavesSomething:
		return 0
	case isAs || u.object.has(codeWord):
		return effects &^ reads
	}
	return effects &^ (reads | executes)
}
