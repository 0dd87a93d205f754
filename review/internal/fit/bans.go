package fit

import "github.com/mcpvet/mcpvet/internal/words"

// stretch is part of a ticket, in bytes.
type stretch struct{ start, end int }

func (s stretch) overlaps(other stretch) bool { return s.start < other.end && other.start < s.end }

// explicitBans finds the clauses that forbid in so many words.
func explicitBans(text string) []stretch {
	var bans []stretch
	for sentence := range words.Sentences(words.Split(text)) {
		p := phrase(sentence)
		for at := 0; at < len(p); at++ {
			first, last := at, at
			switch {
			case p.isReadOnly(at):
				if p.lower(at+1) == "only" {
					last++
				}
			case p.isNever(at):
				first, last = p.clauseStart(at), p.clauseEnd(at, true)
			case p.isNothing(at):
				first, last = p.clauseStart(at), p.clauseEnd(at, false)
			default:
				continue
			}
			if len(p[first:last+1].content()) > 0 {
				bans = append(bans, stretch{p[first].Start, p[last].End})
			}
			at = last
		}
	}
	return bans
}

// isReadOnly does not take "read only the summary".
func (p phrase) isReadOnly(at int) bool {
	if p.lower(at) != "read" || p.lower(at+1) != "only" {
		return p.lower(at) == "readonly"
	}
	ends := at+2 == len(p) || p[at+2].Has(words.Pause|words.Line)
	isOneTerm := p[at+1].Has(words.Hyphen) || ends || p.is(at+2, "access", "use", "mode")
	return isOneTerm && !words.Negated(p, at)
}

// isNever tells an order from a complaint ("we never get round to it") and from a description ("users who never logged in").
func (p phrase) isNever(at int) bool {
	before := p.lower(at - 1)
	switch {
	case p[at].Lemma == "never":
		isOrder := p.opensClause(at) && (at+1 == len(p) || p[at+1].Form != words.Ed)
		isRuled := vocabulary().Bans.Modals.Has(before) && p.lower(at-2) != "i" && !p.isCondition(at)
		return isOrder || isRuled || p.isOfAgent(at)
	case p[at].Lemma != "not", p.isReminder(at):
		return false
	case p.isContrast(at), p.isEnsured(at):
		return true
	case p.is(at, "don't"):
		return p.opensClause(at) && !p[:at].says("we")
	case before == "do":
		return p.opensClause(at-1) && !p[:at].says("we")
	}
	isRuled := p.is(at-1, "must", "should", "may", "shall") || p.is(at, "mustn't", "shouldn't", "mayn't", "shan't")
	return isRuled && !p.is(at+1, "have") && !p.isCondition(at)
}

// isReminder takes "don't forget to", which asks for what follows.
func (p phrase) isReminder(at int) bool {
	return p[at].Lemma == "not" && at+2 < len(p) && isIn(vocabulary().Bans.Reminders, p[at+1]) && p.is(at+2, "to", "that", "it")
}

// isEnsured takes "make sure that it can't", which unlike "make sure it doesn't miss one" is about what the agent may do.
func (p phrase) isEnsured(at int) bool {
	clause := p[p.clauseStart(at):at]
	isAskedFor := clause.says("sure") || clause.says("ensure")
	return isAskedFor && p.is(at, "cannot", "can't") && p.isAgent(at-1)
}

func (p phrase) isAgent(at int) bool { return p.is(at, "it", "agent", "assistant", "bot") }

// isContrast takes what is set against a need: "tail logs, not restart pods" and "so that it can read but cannot reply".
// Without the purpose, "it can read but cannot reply" may as well be a complaint.
func (p phrase) isContrast(at int) bool {
	v := vocabulary()
	if p.is(at, "cannot", "can't") {
		return p.is(at-1, "but") && p[:at].says("so") && !p[:at].says("we") && !p.has(v.Bans.Present)
	}
	if at == 0 || at+1 == len(p) || p.lower(at) != "not" {
		return false
	}
	isSetOff := p[at].Has(words.Dash|words.Comma) || p.is(at-1, "but")
	return isSetOff && p[at+1].Form == words.Base && p[at+1:at+2].has(v.Acts.Delete, v.Acts.Code, v.Acts.Job, v.Acts.Send, v.Acts.Change)
}

func (p phrase) isOfAgent(at int) bool {
	return p.isAgent(at-1) && at+1 < len(p) && p[at+1].Form != words.Ed && !p.isCondition(at)
}

// isNothing takes "delete nothing" and "nothing may be deleted", but not "so that nothing is missed".
func (p phrase) isNothing(at int) bool {
	if p.lower(at) != "nothing" || p.isCondition(at) {
		return false
	}
	if p.opensClause(at) {
		rest := p[at : p.clauseEnd(at, false)+1]
		return rest.has(vocabulary().Bans.Modals) || rest.namesAct()
	}
	isOrder := p.opensClause(at-1) || vocabulary().Bans.Modals.Has(p.lower(at-2))
	isAct := p[at-1].Form != words.Ed && p[at-1:at].namesAct()
	return isAct || isOrder && p[at-1].Form == words.Base
}

func (p phrase) namesAct() bool {
	v := vocabulary()
	return p.has(v.Acts.Change, v.Plain.Delete, v.Plain.Run, v.Plain.Send)
}

func (p phrase) isCondition(at int) bool {
	return p[p.clauseStart(at):at].has(vocabulary().Bans.Conditions)
}

func (p phrase) clauseStart(at int) int {
	for !p.opensClause(at) {
		at--
	}
	return at
}

// clauseEnd returns a ban's last word. A list may follow: "never merge, close or delete".
func (p phrase) clauseEnd(at int, takesList bool) int {
	for ; at+1 < len(p); at++ {
		next := p[at+1]
		opens := next.Has(words.Comma) || next.Lower == "and"
		isNewSubject := p.is(at+1, "it", "we", "that", "they", "i") && next.Has(words.Comma)
		switch {
		case next.Has(words.Dash | words.Line | words.Open | words.Close | words.Colon), isNewSubject, isIn(vocabulary().Bans.Endings, next):
			return at
		case opens && !takesList, next.Has(words.Comma) && !p[at+1:].says("or") && !p[at+1:].says("nor"):
			return at
		}
	}
	return at
}
