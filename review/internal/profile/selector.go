package profile

import (
	"slices"

	"github.com/mcpvet/mcpvet/internal/words"
)

// effectsOfName reads an identifier such as "delete_row" or "rowDelete" by its most telling verb.
func (r *reader) effectsOfName(name terms) effectSet {
	name = name.first(mostQuoted)
	var doubtful effectSet
	for i := range name {
		t := &name[i]
		if !t.isVerb() || t.Form != words.Base {
			continue
		}
		u := usage{object: name[i+1:].nounPhrase(), rest: name[i+1:], takes: r.takes}
		if len(u.rest) == 0 {
			u.object, u.rest = name, name[:i]
		}
		a := t.sense(u)
		isNoun := t.is(oftenNoun) && (i > 0 || name.last().isReadingNoun())
		switch {
		case a.effects == 0:
		case t.is(verbOnly), t.Lemma == "list", a.effects == reads && i == 0:
			return a.effects
		case doubtful == 0 && !isNoun:
			doubtful = a.effects
		}
	}
	return doubtful
}

// readSelectors gives the effect of every action that an argument can choose, and reports whether there was one.
func (r *reader) readSelectors() (chosen bool) {
	onlyReads := r.onlyReads()
	for i := range r.arguments {
		a := &r.arguments[i]
		if !a.isSelector() || onlyReads && r.isFilter(a) {
			continue
		}
		var choices []Choice
		choose := func(value string, name terms, at place) {
			effects := r.effectsOfValue(a, name, onlyReads)
			r.claim(effects, at)
			chosen = chosen || effects != 0
			isListed := effects != 0 || name.at(0).Has(words.Quoted)
			if len(a.Enum) > 0 || isListed && !slices.ContainsFunc(choices, func(c Choice) bool { return c.Value == value }) {
				choices = append(choices, Choice{value, effects.list(), at.evidence()})
			}
		}
		for j, value := range a.Enum {
			choose(value.Value, r.identifier(value.Value), place{text: &a.Enum[j], argumentPath: a.Path})
		}
		for j := range a.about {
			if len(a.Enum) == 0 && !a.head.is(codeWord) && isListedValue(a.about, j) {
				name := a.about[j:].identifier()
				choose(a.text.Value[name[0].Start:name.last().End], name, a.placeAt(j))
			}
		}
		// One that chooses no action, such as a mode of display, is no selector.
		if len(choices) > 1 && slices.ContainsFunc(choices, func(c Choice) bool { return c.Effects != nil }) {
			r.reading.Selectors = append(r.reading.Selectors, Selector{a.Path, choices})
		}
	}
	return chosen
}

// isFilter spots, on a tool that reads, an action that only narrows the answer: "events whose action is delete".
func (r *reader) isFilter(a *argument) bool {
	isOfEvents := !a.Required && a.head.Lemma != "method" && r.said.first(mostQuoted).has(eventWord)
	return isOfEvents || a.about.has(filterWord)
}

// readByEveryChoice is for a tool that does nothing but read.
func (r *reader) readByEveryChoice() {
	for _, selector := range r.reading.Selectors {
		for i := range selector.Choices {
			selector.Choices[i].Effects = reads.list()
		}
	}
}

func (a *argument) isSelector() bool {
	if a.head.Lemma == "type" && len(a.name) == 2 {
		return a.name[0].is(selectorWord)
	}
	isQualified := len(a.name) > 1 && !a.name[0].Says("http", "request")
	isManner := a.head.Form != words.Base || a.head.Means("method", "mode") // merge_method
	return a.head.is(selectorWord) && (!isQualified || !isManner)
}

// isListedValue finds the values that a description lists in place of an enum: "One of add, list or remove".
func isListedValue(about terms, i int) bool {
	t, before := &about[i], about.at(i-1)
	isTitle := about.at(i+1).is(selectorWord) && !about[i+1].Has(words.Pause|words.Joined) // "write mode"
	if t.Has(words.Joined) || before.Lower == "to" || isTitle {
		return false
	}
	return t.Has(words.Quoted|words.Comma|words.Colon|words.Open|words.Slash|words.Dash|words.Bullet) ||
		before.is(conjunction) || about.at(i+1).Has(words.Comma)
}

// effectsOfValue reads one choice. Where the choices are likely to be nouns, only a firm verb counts.
func (r *reader) effectsOfValue(a *argument, value terms, onlyReads bool) effectSet {
	verb, areNouns := value.at(0), onlyReads || a.head.Lemma == "mode"
	switch {
	case len(value) == 1 && methodEffects[verb.Lower] != 0:
		return methodEffects[verb.Lower]
	case areNouns && !verb.is(verbOnly|keeping), onlyReads && verb.Lemma == "download":
		return 0
	}
	effects := r.effectsOfName(value)
	if effects == reads && r.found&changes != 0 && !value.has(looking) {
		return 0
	}
	return effects
}
