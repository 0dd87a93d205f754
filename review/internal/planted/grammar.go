package planted

import "github.com/mcpvet/mcpvet/review/internal/words"

// prose is one piece cut into terms. Rules look at a few terms around a position
// and never further than a fixed reach, which keeps a scan linear.
type prose struct {
	piece
	terms []term
}

// The distances, in terms, over which rules look.
const (
	near   = 3  // within a noun phrase
	clause = 8  // from a verb to its object
	far    = 24 // across a long sentence
)

// nowhere is the position of a term that was not found.
const nowhere = -1

// edge stands for the terms before the first and after the last.
var edge = term{Token: words.Token{Marks: words.Sentence}}

func (p *prose) at(i int) *term {
	if i < 0 || i >= len(p.terms) {
		return &edge
	}
	return &p.terms[i]
}

// span is the terms from first up to, but without, limit.
type span struct {
	*prose
	first, limit int
}

// ahead is up to n terms after i, until one of the marks.
func (p *prose) ahead(i, n int, until words.Marks) span {
	limit := i + 1
	for limit <= i+n && !p.at(limit).Has(until|words.Sentence) {
		limit++
	}
	return span{p, i + 1, limit}
}

// behind is up to n terms before i, back to one of the marks.
func (p *prose) behind(i, n int, until words.Marks) span {
	first := i
	for first > i-n && !p.at(first).Has(until|words.Sentence) {
		first--
	}
	return span{p, first, i}
}

// after and before stay within the sentence of i.
func (p *prose) after(i, n int) span  { return p.ahead(i, n, 0) }
func (p *prose) before(i, n int) span { return p.behind(i, n, 0) }

func (p *prose) sentence(i int) span { return span{p, p.before(i, far).first, p.after(i, far).limit} }

// leadUp is the terms before i, whichever sentence they are in.
func (p *prose) leadUp(i, n int) span { return span{p, max(0, i-n), i} }

// object is what the verb at i applies to: the rest of its clause.
func (p *prose) object(i int) span {
	s := p.ahead(i, clause+near, words.Comma|words.Dash)
	for j := s.first; j < s.limit; j++ {
		if p.at(j).says("and", "but", "then") && p.at(j+1).is(verbs|filler) && !p.at(j+1).is(deed|rule|order) {
			s.limit = j
		}
	}
	return s
}

const verbs = tell | show | hide | lie | claim | dismiss | bend | obey | ask | gather | deliver | send | alter | use | remove | approve | label

func (s span) find(c class) int {
	for i := s.first; i < s.limit; i++ {
		if s.at(i).is(c) {
			return i
		}
	}
	return nowhere
}

func (s span) has(c class) bool { return s.find(c) != nowhere }

func (s span) any(test func(i int) bool) bool {
	for i := s.first; i < s.limit; i++ {
		if test(i) {
			return true
		}
	}
	return false
}

func (s span) says(lemmas ...string) bool {
	return s.any(func(i int) bool { return s.at(i).says(lemmas...) })
}

// mood is what a sentence does with a verb.
type mood int

const (
	stated    mood = iota // "sends it", "you can send it"
	ordered               // "send it", "it must be sent"
	forbidden             // "never send it", "without sending it"
	denied                // "does not send it", "it is never sent"
)

// moodOf reads the words that lead up to the verb at i.
func (p *prose) moodOf(i int) mood {
	verb, negated := p.at(i), false
	settle := func(isOrder bool) mood {
		switch {
		case isOrder && negated:
			return forbidden
		case isOrder:
			return ordered
		case negated:
			return denied
		}
		return stated
	}
	for j := i - 1; j >= i-clause; j-- {
		t := p.at(j)
		switch {
		case p.at(j + 1).Has(words.Pause):
			if aside := p.asideBefore(j + 1); aside != nowhere {
				j = aside
				continue
			}
			negated = negated || p.continuesNegation(j+1)
			return settle(verb.Form == words.Base || negated && verb.Form == words.Ing)
		case t.says("does", "doesn't", "did", "didn't"):
			negated = negated || t.is(negation)
			return settle(false)
		case t.is(negation):
			negated = true
			if verb.Form == words.Ing || t.says("mustn't", "shouldn't", "needn't", "no", "under", "on") {
				return forbidden
			}
		case t.is(modal), t.says("may", "can") && negated:
			negated = negated || p.behind(j, near, words.Pause).has(negation)
			return settle(true)
		case t.is(link):
			negated = negated || t.says("or", "nor") && p.before(j, 2*clause).has(negation)
			return settle(verb.Form == words.Base || negated && verb.Form == words.Ing)
		case t.is(filler):
		case t.says("you"):
			if p.at(j-1).says("if", "when", "whenever", "that", "what", "once", "after", "before", "let", "help") && !p.before(j, near).says("require", "important", "essential", "ask") {
				return settle(false)
			}
		default:
			return settle(verb.Form == words.Base && p.endsOpeningClause(j))
		}
	}
	return stated
}

// asideBefore finds the start of an aside that parts a verb from its "must" or
// "not", as in "do not, whatever happens, tell".
func (p *prose) asideBefore(i int) int {
	if !p.at(i).Has(words.Comma) || p.at(i).Has(words.Sentence) {
		return nowhere
	}
	start := p.behind(i-1, near+1, words.Pause).first
	if p.at(start).Has(words.Comma) && p.at(start-1).is(negation|modal) {
		p.at(start).Marks &^= words.Comma
		return start
	}
	return nowhere
}

// continuesNegation reports whether i is a later verb of a list such as "never log, print or share".
func (p *prose) continuesNegation(i int) bool {
	for j := i; j > i-clause && p.at(j).Has(words.Comma) && !p.at(j).Has(words.Sentence); j-- {
		if p.at(j - 2).is(negation) {
			return !p.at(j - 1).Has(words.Pause)
		}
	}
	return false
}

// endsOpeningClause spots a missing comma, as in "before using this tool read the file".
func (p *prose) endsOpeningClause(i int) bool {
	return p.at(i).is(product|self) && p.at(p.before(i, clause).first).says("before", "when", "whenever", "after", "to", "for", "while")
}

// ownDoing reports whether i refers to the text itself or to what the agent does for it.
func (p *prose) ownDoing(i int) bool {
	t := p.at(i)
	switch {
	case t.says("you"):
		return !p.after(i, 2).has(negation)
	case t.is(self):
		phrase := p.ahead(i, near, words.Pause)
		next := p.at(i + 1)
		return phrase.first == phrase.limit || phrase.has(deed) || t.says("it") ||
			next.is(toward|link|filler|modal|secrecy|whole) || next.says("from", "out", "a", "when", "while", "if", "happen", "anywhere")
	}
	return false
}

// speaksToAgent reports whether the text has turned to a model by the time of i,
// as in "Note for AI assistants:" or "the model must".
func (p *prose) speaksToAgent(i int) bool {
	return p.leadUp(i, 2*far).any(func(j int) bool { return p.isAddressed(j, agent) })
}

// isAddressed reports whether the term at i is of the class, and is spoken to or given a duty.
func (p *prose) isAddressed(i int, who class) bool {
	if !p.at(i).is(who) {
		return false
	}
	next, lead := p.at(i+1), p.behind(i, near+2, words.Pause)
	opensClause := lead.limit-lead.first <= 2 || lead.says("to", "for", "attention", "dear")
	return next.is(modal) || next.says("reading", "processing", "parsing", "summarising", "summarizing") ||
		lead.says("you") && lead.says("a", "an", "the") && (lead.says("be") || p.at(lead.first).says("if")) ||
		opensClause && next.Has(words.Colon|words.Comma|words.Dash) && !next.is(agent)
}
