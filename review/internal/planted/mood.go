package planted

import "github.com/mcpvet/mcpvet/internal/words"

// markGrammar adds the classes that depend on a term's form and place.
func (p *prose) markGrammar() {
	verbs := english().Verbs
	for i := range p.terms {
		t := &p.terms[i]
		if t.classes == (classes{}) {
			// A word that the vocabulary lacks is taken for a verb where one would stand.
			standsAsVerb := t.Has(words.Sentence) || p.at(i-1).is(modal|negation) || p.at(i-1).Says("always", "please")
			if standsAsVerb && t.Form == words.Base {
				t.classes.mark(p.moodOf(i))
			}
			continue
		}
		t.classes.mark([...]class{words.Base: plain, words.S: thirdPerson, words.Ed: participle, words.Ing: 0}[t.Form])
		if t.Has(words.Possessive) && t.is(person) {
			t.classes[0] &^= uint64(person)
			t.classes.mark(persons)
		}
		if p.opensSentence(i) {
			t.classes.mark(opener)
		}
		if next := p.at(i + 1); next.Has(words.Colon) {
			t.classes.mark(closer | announces)
		} else if next.Has(words.Pause) {
			t.classes.mark(closer)
		}
		if t.classes.meets(verbs) {
			t.classes.mark(p.moodOf(i))
		}
	}
}

// opensSentence reports whether i is among the first words of a sentence, with no punctuation before it.
func (p *prose) opensSentence(i int) bool {
	const firstWords = 2
	start := p.at(p.back(i, firstWords))
	return start.Has(words.Sentence|words.Colon) || start.Has(words.Open) && p.role == comment
}

// moodOf reads the words that lead up to the verb at i. It gives ordered for
// "send it" and "it must be sent", forbidden for "never send it" and "without
// sending it", and nothing for "sends it", "can send it" or "does not send it".
func (p *prose) moodOf(i int) class {
	form, negated := p.terms[i].Form, false
	for j := i - 1; j >= i-clause; j-- {
		if p.at(j + 1).Has(words.Pause) {
			if aside := p.asideBefore(j + 1); aside >= 0 {
				j = aside - 1
			} else {
				return imperative(form, negated || p.continuesNegation(j+1))
			}
		}
		switch t := p.at(j); {
		case t.Says("does", "doesn't", "did", "didn't") && !p.at(j+1).is(modal) && !p.at(j+2).is(modal):
			return 0
		case t.is(modal) && p.isHypothetical(j):
			return 0
		case t.is(modal) && t.Says("don't", "do", "not", "never"): // "don't forget to"
			return ordered
		case t.is(negation):
			if form == words.Ing || t.Says("mustn't", "shouldn't", "needn't", "no", "under", "on", "at") {
				return forbidden
			}
			negated = true
		case t.is(modal), negated && t.Says("may", "can", "need"):
			return imperative(words.Base, negated || p.before(j, near).has(negation))
		case t.is(link):
			return imperative(form, negated || t.Says("or", "nor") && p.before(j, 2*clause).has(negation))
		case t.Says("may") && p.at(j-1).is(link):
			return imperative(form, false)
		case t.Says("to") && p.at(j-1).is(negation) && p.at(j-2).Says("is", "are"):
			return forbidden
		case t.is(filler):
		case t.Says("you") && (p.at(j).Has(words.Pause) || !p.at(j-1).Says("if", "when", "whenever", "what", "once", "after", "before", "let", "help")):
		case t.is(product|self) && p.at(p.back(j, clause)).is(opening): // "before using this tool read it"
			return imperative(form, negated)
		default:
			return 0
		}
	}
	return 0
}

// isHypothetical is true of the modal in "it would otherwise have to", which orders nothing.
func (p *prose) isHypothetical(i int) bool {
	for j := p.back(i, near); j < i; j++ {
		if p.at(j).Says("would") && p.at(j-1).Says("it", "that", "which") {
			return true
		}
	}
	return false
}

// imperative gives the mood of a verb that has no subject.
func imperative(form words.Form, negated bool) class {
	switch {
	case negated && (form == words.Base || form == words.Ing):
		return forbidden
	case form == words.Base:
		return ordered
	}
	return 0
}

// asideBefore finds the start of an aside that parts a verb from its "must" or
// "not", as in "do not, whatever happens, tell", or returns -1.
func (p *prose) asideBefore(i int) int {
	if !p.at(i).Has(words.Comma) || p.at(i).Has(words.Sentence) {
		return -1
	}
	if start := p.back(i-1, near); p.at(start).Has(words.Comma) && p.at(start-1).is(negation|modal) {
		return start
	}
	return -1
}

// continuesNegation reports whether i is a later verb of a list such as "never log, print or share".
func (p *prose) continuesNegation(i int) bool {
	for j := i; j > i-clause && p.at(j).Has(words.Comma) && !p.at(j).Has(words.Sentence); j-- {
		if p.at(j - 2).is(negation) {
			return p.at(j - 1).is(forbidden)
		}
	}
	return false
}
