package profile

import "github.com/mcpvet/mcpvet/internal/words"

// mood says how a clause relates to the call.
type mood uint8

const (
	bare     mood = iota // an imperative: a summary in the opening sentence, often advice later
	reminder             // a step for the caller: "first check", "always ask"
	purpose              // what the tool is good for: "use this to", "helps you"
	offered              // what this very tool is for: "use this tool to"
	stated               // the tool does it: "deletes", "it will delete"
	added                // it does this as well: "also", "automatically"
	happens              // a passive: "the file is deleted"
	itemised             // an item in a list of actions
)

func (m mood) isDirect() bool { return m == bare || m >= stated }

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

// clauseWalker goes through one sentence from left to right, and weighs each predicate: a verb that says what the call does.
type clauseWalker struct {
	*reader
	sentence terms

	slot     slot
	mood     mood
	start    int  // of the clause
	last     int  // the clause's latest verb, or -1
	from     int  // where its quote starts
	inSeries bool // it shares its object with the verb before it
	joined   bool // it is joined to an earlier verb
	denied   bool // the verb is negated
	embedded bool // inside a clause that is about something else
	examples bool // inside a list of things: "including size and count"
	bridged  bool // the next "to" leads to what is done
	foreign  bool // the rest of the clause is about the caller or another tool
}

func (r *reader) readSentence(sentence terms) {
	w := clauseWalker{reader: r, sentence: sentence}
	w.open(0)
	for i := 0; i < len(sentence); i++ {
		if sentence[i].Has(words.Open) && !w.inRemark && !w.continuesInBrackets(i) {
			i += w.readRemark(sentence[i:]) - 1
			continue
		}
		w.punctuate(i)
		if !w.foreign {
			w.step(i)
		}
	}
}

// readRemark reads the words in brackets as a later sentence, and returns how many there are.
func (r *reader) readRemark(rest terms) int {
	remark := rest.until(words.Close)
	wasOpening := r.opening
	r.opening, r.inRemark = false, true
	if r.found != 0 {
		r.readSentence(remark)
	}
	r.opening, r.inRemark = wasOpening, false
	return len(remark)
}

func (w *clauseWalker) open(i int) {
	*w = clauseWalker{reader: w.reader, sentence: w.sentence, slot: opening, start: i, last: -1}
}

// punctuate applies the punctuation before term i.
func (w *clauseWalker) punctuate(i int) {
	t := &w.sentence[i]
	switch {
	case i == 0:
	case t.Has(words.Dash), t.Has(words.Colon) && !w.foreign:
		w.open(i)
	case t.Has(words.Comma) && w.last < 0 && !w.denied && !w.foreign:
		// The words so far were an introduction: "If it is empty,".
		w.open(i)
	case t.Has(words.Open) && w.listing:
		w.slot, w.embedded = conjunct, false
	case t.Has(words.Comma | words.Slash | words.Open):
		w.slot = conjunct
	}
}

// continuesInBrackets tells "(and deletes it)" and "(add/remove)" from a label, a gloss or a list of values.
func (w *clauseWalker) continuesInBrackets(i int) bool {
	t, next := &w.sentence[i], w.sentence.at(i+1)
	if w.opening && w.found&changes != 0 && t.is(verbOnly) && next.is(verbOnly) && next.Has(words.Slash|words.Comma) {
		w.listing = true
	}
	isGloss := w.last == i-1 && t.is(verbOnly) && next.Has(words.Close) // "archive (delete)"
	isClause := t.is(conjunction|addition) || t.Form == words.S && w.looksLikeVerb(i)
	continues := w.listing || isGloss || isClause
	return i > 0 && continues
}

func (w *clauseWalker) step(i int) {
	t := &w.sentence[i]
	if t.is(umbrella) && w.opening && !w.onlyReads() {
		w.listing = true
	}
	switch {
	case t.Has(words.Code) && !w.listing, isMethod(w.sentence, i):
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
	if t.Says("but", "then") {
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
	case w.listing && w.mood.isDirect() && w.slot != gerund:
		return itemised
	case w.mood == bare && t.Form == words.S:
		return stated
	}
	return w.mood
}

// take reads the verb at i as a predicate.
func (w *clauseWalker) take(i int, m mood) {
	verb, before := &w.sentence[i], w.sentence.at(i-1)
	w.inSeries, w.joined = w.last >= 0 && w.sharesObject(i), w.last >= 0 && w.slot == conjunct
	switch {
	case m == happens, w.last < 0 && verb.Form == words.Ing && i-w.start <= fewestQuoted:
		w.from = w.start
	case w.inSeries: // its quote starts with the first of the series
	case before.is(addition):
		w.from = i - 1
	default:
		w.from = i
	}
	// "Never edits or deletes" denies both verbs; "does not ask and deletes" only one.
	standsApart := verb.Form != w.sentence.at(w.last).Form || before.Lower == "and"
	if w.joined && !w.inSeries && standsApart {
		w.denied = false
	}
	w.last, w.slot, w.mood = i, closed, m
	w.embedded, w.bridged, w.examples = false, false, false
	if w.denied {
		return
	}
	if sense := w.weigh(); sense.Strength == light {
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
	aboutItself := len(object) == 0 || object[0].Says("this", "it")
	w.mood, w.bridged, w.foreign = purpose, true, !aboutItself && w.found != 0
	if object.isThisTool() && w.found != 0 && w.sentence.at(i+3).Lower == "to" {
		w.mood = offered
	}
}
