package task

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/review/internal/fit/lexicon"
	"github.com/mcpvet/mcpvet/review/internal/words"
)

// opensObject reports whether a term shows that the word before it is a verb.
func opensObject(t lexicon.Term) bool {
	return t.Is(lexicon.Determiner|lexicon.Pronoun|lexicon.Person|lexicon.Anything|lexicon.Question) && !t.Has(words.Hyphen)
}

// readVerb reads a chunk that opens with its verb, and reports whether it does.
func (r *reader) readVerb(c chunk) bool {
	i := c.firstWord()
	if last := *r.last(); last.passive && c.at(i).Form == words.Ed && len(c.at(i).Verb) > 0 && !names(c.at(i+1)) {
		last.verb, last.rest = c.at(i).Base(r.text), c.phrase[i+1:]
		r.add(c, last)
		return true
	}
	if at, found := c.nominalised(); found {
		r.add(c, clause{verb: actionName(c.at(at)), object: c.phrase[at+1:].afterPreposition().beforeWish(), role: r.mood})
		return true
	}
	if !r.isVerb(c, i) {
		return false
	}
	switch last := r.last(); {
	case last.role == topic && c.linkedBy("and", "then"):
		last.role = needed
	case last.role == topic, last.role == needed && c.marks&words.Colon != 0 && len(r.clauses) <= 2:
		last.role = background // a heading, which what follows spells out: "Triage tickets: read ..."
	}
	r.addVerb(c, i)
	return true
}

// firstWord passes over "please", "then", "every night" and "help me".
func (p phrase) firstWord() int {
	i := 0
	for {
		switch t := p.at(i); {
		case t.Key == "help" && (p.at(i+1).Is(lexicon.Person) || p.at(i+1).Key == "with"),
			t.Is(lexicon.Every) && p.at(i+1).Is(lexicon.Time) && len(p.at(i+2).Verb) > 0 && opensObject(p.at(i+3)):
			i += 2
		case t.Is(lexicon.Filler) && t.Key != "use" && t.Key != "let", t.Key == "to" && len(p.at(i+1).Verb) > 0 && i > 0:
			i++
		default:
			return i
		}
	}
}

// isVerb decides whether the word that opens a chunk is a verb, or one more noun of a list.
func (r *reader) isVerb(c chunk, i int) bool {
	t, next, last := c.at(i), c.at(i+1), r.last()
	fresh := r.opening && last.role != topic || last.verb == "" && last.role == background || c.marks&(words.Colon|words.Dash) != 0
	agrees := t.Form == words.Base || t.Form == last.form || fresh && t.Form == words.Ing || fresh && t.Form == words.S && !t.Is(lexicon.Nounlike)
	switch {
	case t.Key == "" || t.Is(lexicon.Grammar|lexicon.Wish|lexicon.Adding) || next.Has(words.Hyphen|words.Joined) || t.Has(words.Possessive):
		return false
	case permits(t) && c.hasCue():
		return false
	case len(t.Verb) == 0:
		return agrees && t.Form != words.Ing && (t.Form == words.Base || !t.IsThing()) && t.Roles == 0 && (fresh || last.verb != "") &&
			(opensObject(next) && !next.Is(lexicon.Question|lexicon.Person) && next.Key != "each" || next.Key == "each" && !c.at(i+2).Is(lexicon.Time) ||
				fresh && next.Key == "" && c.beforeVerb)
	case !fresh && last.endsInModifier() && (names(next) || next.Key == "" || next.Key == "one") && t.Form == words.Base:
		return false // "the restart and scale events"
	case opensObject(next) && next.Key != "that" && !next.Is(lexicon.Person) && t.Form != words.Ed:
		return agrees || !t.Is(lexicon.Nounlike) && !strings.Contains(t.Key, " ")
	case !agrees || next.Key == "of" || next.Is(lexicon.Auxiliary|lexicon.Modal|lexicon.Wish) || t.Key == "new" || next.Is(lexicon.Agent) && fresh:
		return false
	case c.phrase[i:].hasOwnSubject():
		return false
	case !t.Is(lexicon.Nounlike) || fresh || c.linkedBy("then", "and then") || r.mood == forbidden && last.verb != "":
		return true
	}
	return last.verb != "" && last.listsVerbs(t, next)
}

// endsInModifier reports whether a clause that only looks ends in a word that may be waiting for its noun.
func (c *clause) endsInModifier() bool {
	last := c.object.at(len(c.object) - 1)
	looks := c.verb == "" || lexicon.Lookup(c.verb).Actions.Kinds()&lexicon.Look != 0
	return looks && last.Form == words.Base && last.Verb.Kinds()&lexicon.Changing != 0 && !last.Is(lexicon.Container|lexicon.Store) &&
		c.object.index(lexicon.Determiner) >= 0 && !c.object.at(len(c.object)-2).IsThing()
}

// listsVerbs guesses whether a word that may be a noun goes on with a list of verbs.
func (c *clause) listsVerbs(t, next lexicon.Term) bool {
	object := c.object
	switch {
	case object.onlyPreposition() || object.isPronoun(len(object)-1):
		return true
	case t.Plural:
		return c.form == words.S && names(next) && !object.hasList()
	case next.Key == "":
		return object.at(len(object)-1).Plural && !object.hasList()
	case t.Verb.Kinds() == lexicon.Look && !t.IsThing(), next.Has(words.Capital|words.Quoted) && !t.IsThing():
		return true
	case next.Is(lexicon.Preposition) || t.Key == "answer" || t.Key == "check":
		return !object.hasList()
	}
	return !object.hasList() && (next.Form == words.Ed || next.Is(lexicon.Light|lexicon.Filler) || !t.IsThing() ||
		object.at(len(object)-1).Plural && !object.at(0).Is(lexicon.Determiner))
}

// hasList reports whether the phrase already lists things.
func (p phrase) hasList() bool {
	for i, t := range p {
		if t.Is(lexicon.Conjunction|lexicon.Adding) || i > 0 && t.Has(words.Comma|words.Colon) {
			return true
		}
	}
	return false
}

// hasOwnSubject spots the noun at the start of "Support staff need to ...".
func (p phrase) hasOwnSubject() bool {
	for i := 1; i < len(p); i++ {
		switch t := p[i]; {
		case t.Is(lexicon.Modal|lexicon.Wish) && !t.Is(lexicon.Preposition), t.Key == "be" && t.Form == words.S:
			return p[0].Is(lexicon.Nounlike) || p[0].Form != words.Base
		case t.Is(lexicon.Question | lexicon.Person | lexicon.Determiner | lexicon.Pronoun):
			return false
		}
	}
	return false
}

// nominalised finds the noun that names the action in "nightly removal of old files".
func (p phrase) nominalised() (int, bool) {
	i := p.skip(0, lexicon.Time|lexicon.Filler|lexicon.Determiner)
	if p.at(i).Key == "with" || p.at(i).Key == "follow" {
		i++
	}
	t, next := p.at(i), p.at(i+1)
	return i, t.Names != nil && (next.Key == "of" || next.Key == "" && i == 0 && t.Has(words.Sentence)) ||
		t.Form == words.Ing && len(t.Verb) > 0 && next.Key == "of"
}

// permits reports whether the verb can open "allow the agent to ...".
func permits(t lexicon.Term) bool { return t.Key == "allow" || t.Key == "permit" || t.Key == "enable" }

func (p phrase) hasCue() bool {
	_, found := p.cue()
	return found
}

// cue finds the verb that follows "should", "wants to" or "the agent".
func (p phrase) cue() (int, bool) {
	for i, t := range p {
		at := p.skip(i+1, lexicon.Filler|lexicon.Modal)
		if p.at(at).Key == "be" && p.at(at+1).Key == "able to" {
			at += 2
		}
		next := p.at(at)
		isVerb := len(next.Verb) > 0 && !next.Is(lexicon.Wish) && !p.at(at+1).Has(words.Hyphen)
		switch {
		case t.Is(lexicon.Question) && !p.at(i-1).Is(lexicon.Agent), t.Is(lexicon.Condition) && i > 0 && p.at(i-1).Key != "":
			return 0, false
		case t.Is(lexicon.Modal) || t.Key == "to" && p[:i].leadsToVerb():
			if next.Form == words.Base && (isVerb || names(next) && !next.Is(lexicon.Wish) && (!next.IsThing() || p.at(i-1).Is(lexicon.Agent))) {
				return at, true
			}
		case t.Is(lexicon.Agent) || t.Key == "that" || t.Is(lexicon.Person) && i == 0:
			if isVerb && at+1 < len(p) && next.Form != words.Ed && (next.Form != words.Ing || t.Key != "it") && !p[at:].hasOwnSubject() {
				return at, true
			}
		case t.Key == "for" && p.at(i-1).Is(lexicon.Agent|lexicon.Wish|lexicon.Filler):
			if isVerb && next.Form == words.Ing {
				return at, true
			}
		case t.Key == "help" || t.Key == "let":
			if verb := p.helpedVerb(i + 1); verb > 0 {
				return verb, true
			}
		}
	}
	return 0, false
}

// leadsToVerb reports whether a "to" after the phrase brings the request: "wants the agent to".
func (p phrase) leadsToVerb() bool {
	last := p.at(len(p) - 1)
	switch last.Key {
	case "be", "access", "permission", "ability", "way", "use":
		return true
	}
	asks := p.index(lexicon.Wish) >= 0 || p.at(0).Key == "use" || permits(p.at(0)) || p.at(0).Key == "help"
	return last.Is(lexicon.Wish|lexicon.Agent) || asks && (p.index(lexicon.Wish) < 0 || last.Is(lexicon.Person|lexicon.Pronoun))
}

// helpedVerb finds the verb in "help Python developers search" or "help finding".
func (p phrase) helpedVerb(from int) int {
	const longestSubject = 4
	for i := from; i < min(len(p), from+longestSubject); i++ {
		if t := p[i]; len(t.Verb) > 0 && !p.at(i-1).Is(lexicon.Determiner) && (t.Form == words.Base || t.Form == words.Ing && i <= from+1) {
			return i
		}
	}
	return -1
}

// readSubject reads a chunk in which someone needs something, or something is to be done.
func (r *reader) readSubject(c chunk) bool {
	if !r.opening && c.at(0).Is(lexicon.Question) {
		return false
	}
	subject := c.phrase
	if last := r.last(); last.role == topic && c.marks&words.Colon == 0 {
		subject = last.object.through(c.phrase)
	}
	var found bool
	before := len(r.clauses)
	if at, isRequest := c.cue(); isRequest {
		r.addRequest(c, at)
		found = true
	} else {
		found = r.readPassive(c, subject, needed) || r.readWish(c, subject)
	}
	if found && before > 0 && r.clauses[before-1].role == topic {
		r.clauses[before-1].role = background
	}
	return found
}

// addRequest adds the clause whose verb follows a subject.
func (r *reader) addRequest(c chunk, at int) {
	subject, verb := c.phrase[:at], c.at(at)
	forOthers := slices.ContainsFunc(subject, func(t lexicon.Term) bool { return t.Key == "own" }) && subject.index(lexicon.Agent|lexicon.Wish) < 0
	switch modal := subject.index(lexicon.Modal); {
	case verb.Key == "go to" && modal > 0 && subject.index(lexicon.Agent|lexicon.Person) < 0:
		r.add(c, clause{verb: "send", object: subject[:modal], rest: c.phrase[at+1:], preposition: "to", passive: true})
		return
	case forOthers || c.at(at+1).Key == "the" && c.at(at+2).Is(lexicon.Agent) && opensObject(c.at(at+3)):
		r.mood = background // "our own job will run it", "staff give the agent a link"
	case at == 1 && subject[0].Is(lexicon.Person):
		r.mood = topic // "we keep a register" may only describe
	default:
		r.mood = needed
	}
	r.addVerb(c, at)
	r.mood = needed
}

// readPassive reads "invoices are to be paid" and "needs the invoices paid".
func (r *reader) readPassive(c chunk, p phrase, as role) bool {
	start, embedded := 0, false
	for i, t := range p {
		if t.Is(lexicon.Question) {
			if embedded = true; i == 0 || start > 0 || !r.opening {
				break
			}
		}
		if t.Is(lexicon.Wish) && !t.Is(lexicon.Preposition) && p.at(i+1).Key != "be" {
			start = i + 1
		}
		participle := t.Form == words.Ed || t.Form == words.Base && p.at(i-1).Lower == "be" && len(t.Verb) > 0 && !names(p.at(i+1))
		if !participle || t.Is(lexicon.Wish|lexicon.Grammar) && t.Key != "given" || t.Has(words.Hyphen) {
			continue
		}
		end := i
		for p.at(end-1).Is(lexicon.Auxiliary|lexicon.Modal|lexicon.Negation|lexicon.Filler) || p.at(end-1).Key == "to" || p.at(end-1).Key == "get" {
			end--
		}
		demanded := p.at(i-1).Lower == "be" || p.at(i-1).Key == "get" || p.at(i-2).Lower == "be" || as == forbidden && end < i
		wished := start > 0 && i > start && names(p[i-1]) && len(t.Verb) > 0 && !names(p.at(i+1)) &&
			t.Verb.Kinds()&lexicon.Look == 0 && p[start:i].index(lexicon.Report|lexicon.Preposition) < 0
		if end < start || !demanded && !wished || embedded && p[end:i].index(lexicon.Modal) < 0 && p.at(i-2).Key != "to" {
			continue
		}
		next := clause{verb: t.Base(r.text), object: p[start:end].afterAdding(), rest: p[i+1:], role: as, passive: true}
		if strings.HasSuffix(t.Key, " into") || strings.HasSuffix(t.Key, " to") {
			next.verb, next.preposition, _ = strings.Cut(next.verb, " ")
		}
		switch t.Lemma {
		case "tell", "show":
			next = clause{verb: "find out", object: p[i+1:], role: as}
		case "give":
			next = clause{verb: "provide", object: p[i+1:], role: as}
		}
		r.add(c, next)
		return true
	}
	return false
}

func (p phrase) afterAdding() phrase {
	if p.at(0).Is(lexicon.Adding) {
		return p[1:]
	}
	return p
}

// readWish reads "Finance wants a report" and "a report is required".
func (r *reader) readWish(c chunk, subject phrase) bool {
	if wanted := subject.beforeWish(); len(wanted) < len(subject) {
		r.addWanted(c, wanted)
		return true
	}
	for i, t := range c.phrase {
		switch {
		case t.Is(lexicon.Question) || i > 0 && t.Is(lexicon.Preposition) && !t.Is(lexicon.Wish) && !r.opening:
			return false
		case t.Is(lexicon.Wish) && (t.Key != "like" || c.at(i-1).Is(lexicon.Person)):
			r.addWanted(c, c.phrase[c.skip(i+1, lexicon.Auxiliary):])
			return true
		}
	}
	return false
}

// beforeWish drops "is required" and what follows it.
func (p phrase) beforeWish() phrase {
	for i, t := range p {
		if t.Is(lexicon.Question) {
			break
		}
		if t.Form == words.Ed && (t.Is(lexicon.Wish) || t.Key == "request") && p.at(i-1).Key == "be" {
			return p[:i-1]
		}
	}
	return p
}

func (r *reader) addWanted(c chunk, wanted phrase) {
	if at, found := wanted.nominalised(); found {
		r.add(c, clause{verb: actionName(wanted[at]), object: wanted[at+1:].afterPreposition()})
		return
	}
	end, verb := wanted.dependentVerb()
	r.add(c, clause{object: wanted[:end]})
	r.addVerb(chunk{phrase: wanted}, verb)
}

// actionName gives the verb for a noun such as "removal" or "labelling".
func actionName(noun lexicon.Term) string {
	if noun.Names != nil {
		return noun.Names.VerbFor(noun.Lower)
	}
	return noun.Lemma
}
