package profile

import (
	"slices"

	"github.com/mcpvet/mcpvet/internal/words"
)

// readPurposes falls back on arguments that say what they are for: "The ID of the note to delete".
func (r *reader) readPurposes() {
	var reading finding
	for i := range r.arguments {
		a := &r.arguments[i]
		switch f := r.purposeOf(a); {
		case a.isFlag():
		case f.effects == reads:
			reading.keep(reads, f.place)
		case a.Required:
			r.claim(f.effects, f.place)
		}
	}
	if r.found&^sends == 0 && r.receipt.effects == 0 && !r.unknownVerb {
		r.claim(reading.effects, reading.place)
	}
}

// purposeOf reads the "to" and verb that follow the subject of an argument's description.
func (r *reader) purposeOf(a *argument) finding {
	for i := 1; i+1 < len(a.about) && !a.about[i].Has(words.Pause) && !a.about[i].is(subordinator|negator); i++ {
		verb := &a.about[i+1]
		if a.about[i].Lower == "to" && verb.isVerb() && verb.Form == words.Base {
			u := usage{object: a.about[:i], rest: a.about, said: r.said, takes: r.takes}
			return finding{verb.sense(u).firmEffects(), a.placeAt(i + 1)}
		}
	}
	return finding{}
}

// readSideEffects adds what single arguments make a call do besides.
func (r *reader) readSideEffects() {
	onlyReads := r.found&changes == 0
	for i := range r.arguments {
		switch a := &r.arguments[i]; {
		case a.isFlag(), len(a.Enum) > 0 && a.name.at(0).Says("send", "notify"):
			r.readFlag(a, onlyReads)
		case a.takes&urls != 0 && r.contacts(a):
			r.claim(sends, a.place())
		case a.takes&paths != 0 && onlyReads && a.isOutput():
			r.claim(writes, a.place())
		case a.takes&(programs|statements) != 0:
			r.readCode(a, onlyReads)
		case !onlyReads && a.head.is(missive|recipientWord):
			// "The address to send the invitation to"
			if f := r.purposeOf(a); f.effects&sends != 0 && a.about[f.deciding:].has(missive) {
				r.claim(sends, f.place)
			}
		}
	}
}

// readCode decides whether a statement or a program that the caller supplies is run.
func (r *reader) readCode(a *argument, onlyReads bool) {
	isInspected := r.said.first(mostQuoted).has(inspecting) || a.about.has(inspecting)
	isOnlyLookedAt := onlyReads && a.takes == statements && isInspected
	switch f := r.purposeOf(a); {
	case f.effects&executes != 0 && !isOnlyLookedAt:
		r.claim(executes, f.place)
	case a.takes == programs && a.Required && r.said.first(mostQuoted).anyPhraseAfter((*term).isMeans, namesCode): // "with a Python script"
		r.claim(executes, a.place())
	case isInspected || !a.Required || r.found&deletes != 0:
	case a.takes == statements && (onlyReads || a.about.hasKeyword()), !onlyReads && !r.keeps():
		r.claim(executes, a.place())
	}
}

func namesCode(phrase terms) bool { return phrase.last().is(codeWord) }

// hasKeyword finds a word of SQL that changes something, as in "a CREATE TABLE statement".
func (ts terms) hasKeyword() bool {
	return slices.ContainsFunc(ts, func(t term) bool { return t.Has(words.Upper) && t.is(keeping) })
}

// isOutput reports whether a path says where the result is saved.
func (a *argument) isOutput() bool {
	for i := range a.about {
		t := &a.about[i]
		isPurpose := i == 0 && t.Form == words.Base || a.about.at(i-1).Says("to", "be")
		if isPurpose && t.Means("save", "write") {
			return true
		}
	}
	return a.name.at(0).is(outputWord) && len(a.name) > 1 && !a.about.mentions("read")
}

// readFlag reads a switch such as delete_source, or one described as "Whether to e-mail the guests".
func (r *reader) readFlag(a *argument, onlyReads bool) {
	if a.name.has(filterWord|negator) || a.about.at(0).is(filterWord) {
		return
	}
	if at, found := r.runsStatement(a); found {
		r.claim(executes, at)
		return
	}
	if at, found := a.discards(); found && !onlyReads {
		r.claim(deletes, at)
		return
	}
	clause, at := a.name, a.place()
	if len(a.about) > 0 {
		verb := max(slices.IndexFunc(a.about, func(t term) bool { return !t.is(switchLead | addition | adverb) }), 0)
		clause, at = a.about[verb:], a.placeAt(verb)
	}
	verb := clause.at(0)
	isNamedAction := !onlyReads && a.name.at(0).isVerb()
	if verb.Form > words.S || !verb.is(lasting) && !isNamedAction {
		return
	}
	u := usageOf(clause)
	u.found = r.found
	r.claim(verb.sense(u).firmEffects()&(writes|deletes|sends), at)
}

// runsStatement spots a switch that has a supplied statement run, which the call would otherwise only look at.
func (r *reader) runsStatement(a *argument) (place, bool) {
	about := a.about.firstSentence()
	for i := 0; r.takes&statements != 0 && i < len(about) && !about[i].is(negator); i++ {
		isFinite := about[i].Form <= words.S && !about.at(i-1).isArticle()
		if isFinite && about[i].sense(usageOf(about[i:])).effects&executes != 0 {
			return a.placeAt(i), !r.reading.Is(LimitsStatements)
		}
	}
	return place{}, false
}

// discards spots in_trash, allow_deleting_rows and a switch described as "archive (delete) it".
func (a *argument) discards() (place, bool) {
	word := a.about.find("delete", "deletion")
	isNamed := a.head.Lemma == "trash" || a.name.at(0).Lower == "allow" && a.name.mentions("delete")
	if word < 0 {
		return a.place(), isNamed
	}
	return a.placeAt(word), isNamed || a.about[word].Has(words.Open)
}
