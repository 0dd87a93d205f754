package profile

import (
	"cmp"

	"github.com/mcpvet/mcpvet/internal/words"
)

// readDescription reads what the outlined description says that the call does.
func (r *reader) readDescription(p place) {
	const enough = 200
	r.text, r.said = p.text, p.terms.first(enough)
	r.sentences, r.listing, r.unknownVerb = 0, false, false
	for _, sentence := range r.outline.behaviour {
		r.opening = r.found == 0 && (r.vague.effects == 0 || r.sentences == 0)
		r.readSentence(sentence)
		r.readMethods(sentence)
		r.readLabel(sentence)
		r.readAnswer(sentence)
		if r.isSilent() && r.sentences == 0 && !r.unknownVerb {
			r.readNouns(sentence)
		}
		r.sentences++
	}
	if results := r.outline.results; results != nil {
		r.receipt.keep(reads, r.clauseAt(results, 0, 0))
		r.readAnswer(results)
	}
}

// readNouns reads an opening sentence that has no verb: "Full-text search of the wiki".
func (r *reader) readNouns(sentence terms) {
	first := &sentence[0]
	opensWithVerb := first.isVerb() && first.Lemma != "use" && first.Form == words.S
	if opensWithVerb || first.Lower == "you" || sentence.has(negator) {
		return
	}
	start := 0
	for i := range sentence {
		t := &sentence[i]
		if t.Has(words.Dash) {
			start = i // what came before is a label: "Wiki | Page history"
		}
		// A verb of change counts only if it is never an ordinary noun, as "order" is.
		isChange := (t.noun != nil || t.is(verbOnly)) && !sentence.at(i+1).isReadingNoun()
		switch effects, at := t.asNoun().effects, r.clauseAt(sentence, start, i); {
		case t.Has(words.Code):
		case effects == reads:
			r.receipt.keep(effects, at)
		case isChange && r.receipt.effects == 0:
			r.vague.keep(effects, at)
		}
	}
}

// asNoun returns the action that a word names where no verb is expected.
func (t *term) asNoun() *action {
	if t.noun != nil || t.Form == words.Ed || t.is(determiner) {
		return cmp.Or(t.noun, noAction)
	}
	return t.sense(usage{})
}

// readLabel reads the publisher's own word that the call is a change: "(write operation)", "This is a mutating tool".
func (r *reader) readLabel(sentence terms) {
	for i := range sentence {
		kind, call := &sentence[i], sentence.at(i+1)
		if !call.Says("operation", "action", "tool") || !r.Changing.Has(kind.Lower) {
			continue
		}
		subject := sentence.at(i - 3) // "this", or the "tool" of "this tool"
		opensClause := subject.Has(words.Pause) || sentence.at(i-4).Says("this")
		isDeclared := subject.is(self) && opensClause && sentence.at(i-2).Says("is") && sentence.at(i-1).Says("a")
		standsAlone := kind.Has(words.Pause&^words.Comma) && sentence.at(i+2).Has(words.Pause)
		if isDeclared || standsAlone {
			r.vague.keep(writes, r.clauseAt(sentence, i, i))
		}
	}
}

// readMethods reads the HTTP methods of a generated description: "DELETE /pets/{id}".
func (r *reader) readMethods(sentence terms) {
	for i := range sentence {
		t := &sentence[i]
		if t.is(negator) || t.Lower == "use" && !sentence.at(i+1).is(self) {
			return
		}
		if !isMethod(sentence, i) {
			continue
		}
		switch effects, at := methodEffects[t.Lower], r.clauseAt(sentence, i, i); {
		case effects == reads:
			r.receipt.keep(effects, at)
		case t.Lower != "post":
			r.claim(effects, at)
		case r.found&^sends == 0:
			// Searches are often posted too, so any other word on the matter outranks it.
			r.vague.keep(effects, at)
		}
	}
}

func isMethod(sentence terms, i int) bool {
	if !sentence[i].Has(words.Upper) || methodEffects[sentence[i].Lower] == 0 {
		return false
	}
	before, next := sentence.at(i-1), sentence.at(i+1)
	isBeforeRoute := next.Has(words.Slash) && !next.Has(words.Upper)
	isLabel := i == 0 && sentence[0].Has(words.Open)
	return isBeforeRoute || isLabel || next.Lemma == "request" || before.Lower == "http"
}

var methodEffects = map[string]effectSet{"get": reads, "head": reads, "post": writes, "put": writes, "patch": writes, "delete": deletes}
