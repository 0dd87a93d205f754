package effect

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/review/internal/words"
)

// effectsOfName reads an identifier such as "delete_row" or "rowDelete" by its first verb.
func (r *reader) effectsOfName(name terms) effectSet {
	var asNoun effectSet
	for i := range name {
		t := &name[i]
		if !t.isVerb() || t.Form != words.Base {
			continue
		}
		u := usage{object: name[i+1:].nounPhrase(), rest: name[i+1:], takes: r.takes}
		if len(u.rest) == 0 && i > 0 {
			u.object, u.rest = name[:i], name[:i]
		}
		a := t.sense(u)
		switch {
		case a == nil:
			if t.is(verbOnly) || t.Lemma == "run" || t.Lemma == "exec" {
				return executes
			}
		case a.effects == 0:
		case t.is(verbOnly) || a.effects == reads && i == 0 || t.Lemma == "list":
			return a.effects
		case asNoun == 0:
			asNoun = a.effects
		}
	}
	return asNoun
}

// readSelectors gives the effect of every action that an argument can choose, and reports whether there was one.
func (r *reader) readSelectors() (chosen bool) {
	for i := range r.arguments {
		a := &r.arguments[i]
		if len(a.name) == 0 || !a.isSelector() || r.onlyReads() && (!a.Required || a.about.terms.has(filterWord)) && !a.choosesMethod() {
			continue
		}
		for j := range a.Enum {
			value := r.identifier(a.Enum[j].Value)
			effects := r.effectsOfValue(a, value)
			at := whole(&a.Enum[j])
			at.argumentPath = a.Path
			r.claim(effects, at)
			chosen = chosen || effects != 0
		}
		if len(a.Enum) == 0 && a.head().Lemma != "command" && a.head().Lemma != "cmd" {
			chosen = r.readListedValues(a) || chosen
		}
	}
	return chosen
}

func (a *argument) isSelector() bool {
	head := a.head()
	if head.Lemma == "type" && len(a.name) == 2 {
		head = &a.name[0]
	}
	return head.is(selectorWord) && (head.Lemma != "method" && head.Lemma != "mode" || len(a.name) == 1 || a.name[0].Lower == "http")
}

func (a *argument) choosesMethod() bool {
	return a.head().Lemma == "method" && !a.about.terms.has(filterWord)
}

func (r *reader) effectsOfValue(a *argument, value terms) effectSet {
	if len(value) == 1 && value[0].Has(words.Upper) && methodEffects(value[0].Lower) != 0 {
		return methodEffects(value[0].Lower)
	}
	effects := r.effectsOfName(value)
	if effects == 0 && value.at(len(value)-1).isReadingNoun() {
		effects = reads
	}
	if a.head().Lemma == "mode" && !value.at(0).is(verbOnly) {
		return 0
	}
	if value.at(0).Lemma == "select" && r.found&changes != 0 {
		return 0
	}
	return effects
}

// readListedValues reads the actions that a description lists in place of an enum: "One of add, list or remove".
func (r *reader) readListedValues(a *argument) (chosen bool) {
	about := a.about.terms
	for i := range about {
		t := &about[i]
		if t.Has(words.Joined) || !t.Has(words.Quoted|words.Comma|words.Colon|words.Open|words.Slash|words.Dash) && !about.at(i-1).is(conjunction) && !about.at(i+1).Has(words.Comma) {
			continue
		}
		end := i + 1
		for about.at(end).Has(words.Joined) {
			end++
		}
		if t.Lemma == "perform" || about.at(i-1).Lower == "to" {
			continue
		}
		if effects := r.effectsOfValue(a, about[i:end]); effects != 0 {
			r.claim(effects, place{text: a.about.text, terms: about, deciding: i, argumentPath: a.Path})
			chosen = true
		}
	}
	return chosen
}

// readPurposes falls back on arguments that say what they are for: "The ID of the note to delete".
func (r *reader) readPurposes() {
	var reading finding
	for i := range r.arguments {
		a := &r.arguments[i]
		if a.isFlag() || r.receipt.effects != 0 && r.unknownVerb == "" && !a.Required {
			continue
		}
		switch f := r.purposeOf(a); {
		case f.effects == reads:
			r.keep(&reading, f.effects, f.place)
		case a.Required:
			r.claim(f.effects, f.place)
		}
	}
	if r.found&^sends == 0 && r.receipt.effects == 0 && r.unknownVerb == "" {
		r.claim(reading.effects, reading.place)
	}
}

// purposeOf reads the "to" and verb that follow the subject of an argument's description.
func (r *reader) purposeOf(a *argument) finding {
	about := a.about.terms
	for i := 1; i+1 < len(about) && !about[i].Has(words.Pause) && !about[i].is(subordinator|negator); i++ {
		verb := &about[i+1]
		if about[i].Lower != "to" || !verb.isVerb() || verb.Form != words.Base {
			continue
		}
		u := usage{object: about[:i], rest: about, takes: r.takes}
		if own := about[i+2:].nounPhrase(); len(own) > 0 && !own[0].Has(words.Pause) {
			u.object = own
		}
		if sense := verb.sense(u); sense != nil && (sense.Strength == firm || sense.Strength == plain && len(u.object) == i) {
			return finding{sense.effects, place{text: a.about.text, terms: about, deciding: i + 1, argumentPath: a.Path}}
		}
		break
	}
	return finding{}
}

// readSideEffects adds what single arguments make a call do besides.
func (r *reader) readSideEffects() {
	onlyReads := r.found&changes == 0
	for i := range r.arguments {
		a := &r.arguments[i]
		switch {
		case len(a.name) == 0:
		case a.isFlag():
			r.readFlag(a, onlyReads)
		case slices.Contains(a.reach, URL) && a.isContacted(r.found):
			r.claim(sends, a.place())
		case slices.Contains(a.reach, Path) && onlyReads && a.isOutput():
			r.claim(writes, a.place())
		case a.head().is(codeWord) && len(a.Enum) == 0 && !onlyReads:
			if f := r.purposeOf(a); f.effects&executes != 0 {
				r.claim(executes, f.place)
			}
		}
	}
}

// isContacted tells an address that the call uses from a link that it stores.
func (a *argument) isContacted(found effectSet) bool {
	if found&(writes|deletes) == 0 {
		return true
	}
	about := a.about.terms
	if a.name.has(stored) {
		return false
	}
	return a.name.has(contacted) || about[:min(len(about), mostQuoted)].has(contacted) && !about.has(stored) ||
		slices.Contains(a.reach, Path)
}

// isOutput reports whether a path says where the result is saved.
func (a *argument) isOutput() bool {
	about := a.about.terms
	for i := range about {
		switch t := &about[i]; {
		case t.Has(words.Sentence) && i > 0:
		case t.Lemma == "save" && (t.Form == words.Base || about.at(i-1).Lemma == "be"), t.Lemma == "write" && about.at(i-1).Lower == "to":
			return true
		}
	}
	return len(a.name) > 1 && a.name[0].is(outputWord) && !a.mentions("read") || a.name[0].is(outputWord) && a.name[0].is(pathWord)
}

// readFlag reads a switch such as delete_source, or one described as "Whether to e-mail the guests".
func (r *reader) readFlag(a *argument, onlyReads bool) {
	if a.name.has(filterWord|negator) || a.about.terms.at(0).is(filterWord) {
		return
	}
	if !onlyReads && a.name.at(len(a.name)-1).Lemma == "trash" {
		r.claim(deletes, a.place())
		return
	}
	about := a.about.terms
	verb := slices.IndexFunc(about, func(t term) bool { return !leadsToVerb(t) })
	at := a.place()
	if verb < 0 || !about[verb].isVerb() || about[verb].Form > words.S {
		if len(about) > 0 || !a.name[0].isVerb() || a.name[0].Form != words.Base {
			return
		}
		about, verb = a.name, 0
	} else {
		at.deciding = verb
	}
	u := usageOf(about, predicate{from: verb, verb: verb})
	u.found = r.found
	sense := about[verb].sense(u)
	if sense == nil || sense.Strength != firm {
		return
	}
	effects := sense.effects & (deletes | sends)
	if onlyReads {
		// On a tool that reads, most switches shape the answer.
		effects = 0
		if sense.effects&deletes != 0 && (about[verb].Lemma == "delete" || about[verb].Lemma == "purge") {
			effects = deletes
		} else if sense.effects&writes != 0 && (about[verb].Lemma == "save" || about[verb].Lemma == "mark" || about[verb].Lemma == "create") {
			effects = writes
		}
	}
	r.claim(effects, at)
}

func leadsToVerb(t term) bool {
	return t.is(addition|adverb) || strings.Contains(" whether to if when true set will it ", " "+t.Lower+" ")
}
