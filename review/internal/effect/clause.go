package effect

import "github.com/mcpvet/mcpvet/review/internal/words"

// mood says how a clause relates to the call.
type mood uint8

const (
	bare     mood = iota // an imperative: a summary in the opening sentence, often advice later
	reminder             // a step for the caller: "first check", "always ask"
	purpose              // what the tool is good for: "use this to", "helps you"
	stated               // the tool does it: "deletes", "it will delete"
	added                // it does this as well: "also", "automatically"
	happens              // a passive: "the file is deleted"
	itemised             // an item in a list of actions
)

// slot is the kind of verb that the next word could be.
type slot uint8

const (
	closed     slot = iota
	opening         // the start of a clause
	finite          // after the tool as subject: "this tool deletes"
	infinitive      // "will delete", "lets you delete", "for deleting"
	gerund          // "by deleting"
	conjunct        // after "and", "or", a comma or a slash
)

// predicate is a verb that says what the call does.
type predicate struct {
	from, verb    int // where its quote starts, and the verb
	mood          mood
	lead          int  // how many words before the verbs belong in the quote
	isAlternative bool // it follows "or"
	isLabel       bool // it heads an item: "- close: ends the chat"
}

// clauseWalker goes through one sentence from left to right, and hands each predicate to its reader.
type clauseWalker struct {
	*reader
	sentence terms

	slot     slot
	mood     mood
	start    int  // of the clause
	last     int  // the clause's latest verb, or -1
	series   int  // the first of the verbs that share an object with it
	denied   bool // the verb is negated
	embedded bool // inside a clause that is about something else
	examples bool // inside a list of things: "including size and count"
	bridged  bool // the next "to" leads to what is done
	foreign  bool // the rest of the clause is about the caller or another tool
	brackets int  // the depth of the brackets that are being passed over
}

func (r *reader) readSentence(sentence terms) {
	w := clauseWalker{reader: r, sentence: sentence}
	w.open(0)
	for i := range sentence {
		if w.punctuate(i) && !w.foreign {
			w.step(i)
		}
	}
}

func (w *clauseWalker) open(i int) {
	*w = clauseWalker{reader: w.reader, sentence: w.sentence, slot: opening, start: i, last: -1}
}

// punctuate applies the punctuation before term i, and reports whether the term is to be read.
func (w *clauseWalker) punctuate(i int) bool {
	t := &w.sentence[i]
	if t.Has(words.Close) && w.brackets > 0 {
		w.brackets--
	}
	if t.Has(words.Open) && (w.brackets > 0 || !w.bracketMatters(i)) {
		w.brackets++
	}
	switch {
	case w.brackets > 0:
		return false
	case i == 0:
	case t.Has(words.Colon|words.Dash) && !(w.foreign && t.Has(words.Colon)), t.Has(words.Close) && w.last < 0 && w.sentence[0].Has(words.Open):
		w.open(i)
	case t.Has(words.Comma) && w.last < 0 && !w.denied && !w.foreign:
		carried := w.mood
		w.open(i)
		if carried == added {
			w.mood = added
		}
	case t.Has(words.Comma | words.Slash | words.Open):
		w.slot = conjunct
		w.embedded = w.embedded && !(t.Has(words.Open) && w.listing)
	}
	return true
}

// bracketMatters tells "(and deletes it)" from a label, a gloss or a list of values.
func (w *clauseWalker) bracketMatters(i int) bool {
	t := &w.sentence[i]
	if i == 0 {
		return false
	}
	next := w.sentence.at(i + 1)
	if w.opening && w.found&changes != 0 && t.is(verbOnly) && next.is(verbOnly) && next.Has(words.Slash|words.Comma) {
		w.listing = true // "(insert/delete pages)"
	}
	return w.listing || t.is(conjunction|addition) || t.Form == words.S && w.looksLikeVerb(i)
}

func (w *clauseWalker) step(i int) {
	t := &w.sentence[i]
	if t.is(umbrella) && !w.onlyReads() && (w.opening || w.found&executes == 0 && w.sentence.last() == t) {
		w.listing = true
	}
	switch {
	case t.Has(words.Code) && !w.listing:
		w.slot = closed
	case t.is(conjunction):
		w.join(t)
	case t.is(negator) && !w.embedded:
		w.negate()
	case t.is(addition):
		if w.slot != closed || w.last < 0 {
			w.mood = added
		}
	case w.slot != closed && w.leadsIn(i):
	case w.isPassive(i):
		w.take(i, happens)
	case w.slot != closed && w.isPredicate(i), w.followsSubject(i):
		w.take(i, w.moodOf(t))
	default:
		w.pass(i)
	}
}

func (w *clauseWalker) join(t *term) {
	if t.Lower == "but" || t.Lower == "then" {
		w.denied, w.embedded = false, w.embedded && w.last < 0
	}
	if w.slot == closed || w.last >= 0 {
		w.slot = conjunct
	}
}

func (w *clauseWalker) negate() {
	if w.slot == closed && w.last >= 0 {
		w.embedded = true
		return
	}
	w.denied = true
	if w.slot != closed {
		w.slot = opening
	}
}

func (w *clauseWalker) moodOf(t *term) mood {
	switch {
	case w.listing && w.mood != purpose && w.mood != reminder && w.slot != gerund:
		return itemised
	case w.mood == bare && t.Form == words.S:
		return stated
	}
	return w.mood
}

// take reads the verb at i as a predicate.
func (w *clauseWalker) take(i int, m mood) {
	t := &w.sentence[i]
	if w.slot == conjunct && w.last >= 0 && !w.sharesObject(i) && (t.Form != w.sentence[w.last].Form || w.sentence[i-1].Lower == "and") {
		w.denied = false
	}
	if w.last < 0 || !w.sharesObject(i) {
		w.series = i
	}
	p := predicate{from: w.series, verb: i, mood: m, isLabel: t.Has(words.Bullet|words.Quoted) && w.sentence.at(i+1).Has(words.Colon|words.Dash) || w.series < i}
	p.isAlternative = w.sentence.at(i-1).Lower == "or"
	if m == happens {
		p.from = w.start
	} else if w.sentence.at(p.from - 1).is(addition) {
		p.lead = 1
	}
	w.last, w.slot, w.mood, w.embedded, w.bridged, w.examples = i, closed, m, false, false, false
	if w.denied {
		return
	}
	if a := w.weigh(w.sentence, p); a != nil && a.Strength == light {
		w.bridge(i)
	}
}

// bridge follows a light verb to what is really done, unless it points at another tool.
func (w *clauseWalker) bridge(i int) {
	t, object := &w.sentence[i], w.sentence[i+1:].nounPhrase()
	if t.Form != words.Base || !isAdvice(t) {
		w.bridged = true
		return
	}
	aboutItself := len(object) == 0 || object[0].Lower == "this" || object[0].Lower == "it"
	w.mood, w.bridged, w.foreign = purpose, true, !aboutItself && w.found != 0
}
