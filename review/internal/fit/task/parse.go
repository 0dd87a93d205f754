package task

import (
	"slices"

	"github.com/mcpvet/mcpvet/review/internal/fit/lexicon"
	"github.com/mcpvet/mcpvet/review/internal/words"
)

// Request is what one operation asks for.
type Request struct {
	// Verb is as written. It is empty when the operation only names a thing.
	Verb string
	// Word is the verb as a word to look for: "label" in "label issues".
	Word Word
	// Actions are what the verb can mean. None means that it is missing or not in the vocabulary.
	Actions lexicon.Actions
	// Parts are the things that it lists, each of which may need its own tool. There is at least one.
	Parts []Part
}

// Part is one of the things that an operation lists.
type Part struct {
	// Text is as written.
	Text  string
	Words []Word
	// Subject is the thing itself, as written: "the HR handbook".
	Subject string
	// Brief is Text up to the end of the subject.
	Brief string
	// Added is true after "with" or "including".
	Added bool
	// Many is true when it asks for several things or has to find one, and Deep when it asks for details.
	Many, Deep bool
	// Fresh is true for "a page" or "new pages", as against ones that exist.
	Fresh bool
	// Actions are the request's, unless the part brings its own: "a page, with the notes appended".
	Actions lexicon.Actions
	// Anything is true for "anything", and Other for "anything else".
	Anything, Other bool
}

// Place is how central a word is to its part.
type Place int

// The places.
const (
	Head     Place = iota // "alerts" in "open security alerts in the payments repository"
	Modifier              // "security"
	Near                  // "payments repository"
	Far                   // anything after that
)

// Link is what introduces a noun.
type Link int

// The links.
const (
	Plain  Link = iota
	Every       // "all clusters"
	New         // "a new branch"
	Source      // "from the tickets"
)

// Word is a word that names something.
type Word struct {
	lexicon.Term
	// Text is as written.
	Text string
	// Noun is the noun phrase that it ends: "the HR handbook".
	Noun  string
	Place Place
	Link  Link
	// Last is true when it ends its noun phrase.
	Last bool
	// Describes is true for a participle that only describes its noun, as in "merged pull requests".
	Describes bool
}

// Words lists the words of a text that name something.
func Words(text string) []Word {
	return phrase(lexicon.Terms(words.Split(text))).part(text).Words
}

// Parse reads one operation, whether [Read] or a person wrote it.
func Parse(text string) Request {
	p := phrase(lexicon.Terms(words.Split(text)))
	var request Request
	if at := p.firstWord(); p.opensWithVerb(at) {
		request.Verb = p[at : at+1].source(text)
		request.Word, p = p.splitVerb(text, at)
		request.Actions = request.Word.Verb
		if name := request.Word.Names; name != nil {
			request.Actions = request.Actions.With(name)
		}
	}
	request.Actions = p.reconsider(request)
	if request.Actions.Kinds()&lexicon.Look != 0 {
		p = p.withoutListener(request.Word.Key)
	}
	for i, piece := range p.pieces(request.Actions.Has("compare") || request.Word.Key == "match") {
		part := piece.part(text)
		// In "with a title and a due date", both are added.
		part.Added = part.Added || i > 0 && request.Parts[i-1].Added && !piece.at(0).Has(words.Pause)
		part.Fresh = part.Fresh && (request.Actions.Has("create") || request.Actions.Has("add"))
		part.Actions = request.Actions
		if i > 0 && request.Actions.Kinds()&lexicon.Changing != 0 || request.Verb == "" && request.Actions.Kinds()&lexicon.Look == 0 {
			part.Actions = piece.participle(request.Actions)
		}
		request.Parts = append(request.Parts, part)
	}
	return request
}

func (p phrase) opensWithVerb(at int) bool {
	t, next := p.at(at), p.at(at+1)
	if len(t.Verb) == 0 {
		return t.Names != nil && next.Key == "of" || names(t) && t.Form == words.Base && t.Roles == 0 && opensObject(next) && !next.Is(lexicon.Question)
	}
	return t.Key != "new" && t.Form != words.Ed && !next.Has(words.Hyphen) && (t.Form != words.S || !t.Is(lexicon.Nounlike)) && (next.Key != "of" || t.Form == words.Ing)
}

// splitVerb takes the verb out of the phrase, with a particle that stands apart: "turn the lights off".
func (p phrase) splitVerb(text string, at int) (Word, phrase) {
	verb := Word{Term: p[at], Text: p[at : at+1].source(text)}
	rest := p[at+1:]
	for i, t := range rest {
		if t.Is(lexicon.Question | lexicon.Conjunction) {
			break
		}
		if next := rest.at(i + 1); !t.Is(lexicon.Particle) || t.Key != "into" && (names(next) && !next.Is(lexicon.Time) || opensObject(next)) {
			continue
		}
		if entry := lexicon.Lookup(verb.Key + " " + t.Key); len(entry.Actions) > 0 {
			verb.Key, verb.Entry, verb.Verb = verb.Key+" "+t.Key, entry, entry.Actions
			break
		}
	}
	return verb, rest
}

// reconsider lets the object correct the verb: to "build an inventory" is to read.
func (p phrase) reconsider(r Request) lexicon.Actions {
	start := p.skip(0, lexicon.Grammar&^lexicon.Preposition&^lexicon.Question)
	end := start
	for end < len(p) && p.continuesNoun(start, end) {
		end++
	}
	read := lexicon.Actions{lexicon.Named("read"), lexicon.Named("list")}
	object := p.at(end - 1)
	isReport := end > start && object.Is(lexicon.Report) && object.Key != "account" && (object.Key != "picture" || p.at(end).Key == "of" && r.Verb == "")
	// In "take a backup" and "wants a refund", the noun is the action.
	isDeed := end > start && len(object.Verb) > 0 && !object.Verb.Plain() && !object.Plural && isIndefinite(p.at(start-1))
	switch {
	case r.Verb == "" && (isReport || p.at(0).Is(lexicon.Question)):
		return read
	case (r.Verb == "" || r.Word.Key == "provide") && slices.ContainsFunc(p[:end], isFresh):
		return lexicon.Actions{lexicon.Named("create")}
	case r.Verb == "" && object.Is(lexicon.Sent) && isIndefinite(p.at(0)):
		return lexicon.Actions{lexicon.Named("send")}
	case r.Word.Key == "answer" && slices.ContainsFunc(p[:end], func(t lexicon.Term) bool { return t.Key == "question" }) && p.index(lexicon.Sent) < 0 && p.at(end).Key != "in":
		return lexicon.Actions{lexicon.Named("query"), lexicon.Named("search")}
	case r.Word.Key == "answer" && end > start && !slices.ContainsFunc(p, func(t lexicon.Term) bool { return t.Key == "from" || t.Key == "use" || t.Is(lexicon.Question) }):
		return lexicon.Actions{lexicon.Named("reply")}
	case object.Names != nil && (r.Verb == "" || r.Word.Key == "give" || r.Actions.Has("manage") || r.Actions.Has("run")) && object.Names.Kind != lexicon.Look:
		return r.Actions.With(object.Names)
	case isReport && (r.Word.Key == "give" || r.Word.Key == "keep"):
		return read
	case isReport && r.Actions.Has("generate"):
		return read.With(lexicon.Named("generate"))
	case r.Verb != "" && r.Word.Is(lexicon.Empty) && len(object.Verb) > 0 && !object.IsThing():
		return object.Verb
	case r.Verb != "" && r.Word.Is(lexicon.Empty) && object.Verb.Telling():
		return r.Actions.With(object.Verb...)
	case r.Actions.Has("read") && r.Actions.Has("upload") && !slices.ContainsFunc(p, func(t lexicon.Term) bool { return t.Key == "into" || t.Key == "to" }) && r.Word.Key != "load":
		return slices.DeleteFunc(slices.Clone(r.Actions), func(a *lexicon.Action) bool { return a.Kind == lexicon.Create })
	case isDeed && (r.Verb == "" || r.Actions.Plain() && r.Actions.Kinds()&(lexicon.Look|lexicon.Remove) == 0):
		return r.Actions.With(object.Verb...)
	case p.at(0).Is(lexicon.Question) && p.at(0).Key != "that" && r.Actions.Kinds()&lexicon.Look == 0:
		return r.Actions.With(read...)
	case r.Actions.Kinds()&lexicon.Create != 0 && slices.ContainsFunc(p, func(t lexicon.Term) bool { return t.Key == "into" }):
		return slices.DeleteFunc(slices.Clone(r.Actions), func(a *lexicon.Action) bool { return a.Kind == lexicon.Look || a.Name == "navigate" })
	case r.Actions.Has("start") && p.at(0).Is(lexicon.Determiner) && !isIndefinite(p.at(0)): // "open the file" makes none
		return slices.DeleteFunc(slices.Clone(r.Actions), func(a *lexicon.Action) bool { return a.Kind == lexicon.Create })
	}
	return r.Actions
}

func isFresh(t lexicon.Term) bool {
	return t.Key == "extra" || t.Key == "additional" || t.Key == "own" || t.Key == "fresh" || t.Key == "new" && !t.Has(words.Sentence)
}

// withoutListener drops "shoppers" from "tell shoppers which store is open".
func (p phrase) withoutListener(verb string) phrase {
	if verb != "tell" && verb != "show" && verb != "give" && verb != "ask" {
		return p
	}
	const longestListener = 5
	for i := 1; i < min(len(p), longestListener); i++ {
		if p[i].Is(lexicon.Preposition|lexicon.Conjunction) || p[i].Has(words.Pause) {
			break
		}
		if p[i].Is(lexicon.Question|lexicon.Determiner) && !p[i-1].Is(lexicon.Determiner) {
			return p[i:]
		}
	}
	return p
}

// participle gives the actions of "appended" in "with the notes appended to it".
func (p phrase) participle(otherwise lexicon.Actions) lexicon.Actions {
	_, end := p.nounPhrase()
	if t := p.at(end); t.Form == words.Ed && len(t.Verb) > 0 && p.at(end+1).Key != "by" && !names(p.at(end+1)) {
		return t.Verb
	}
	return otherwise
}

// pieces cuts an object into the things that it lists, or that it compares.
func (p phrase) pieces(compares bool) []phrase {
	var pieces []phrase
	start := 0
	for i, t := range p {
		breaks := t.Has(words.Pause|words.Slash) || t.Is(lexicon.Conjunction|lexicon.Adding) || compares && (t.Key == "against" || t.Key == "to")
		qualifies := t.Form == words.Ed && p.at(i+1).Is(lexicon.Preposition) // "alerts, grouped by team"
		if breaks && !qualifies && !t.Has(words.Hyphen) && p[start:i].namesSomething() && p[i:].namesSomethingSoon() {
			pieces, start = append(pieces, p[start:i]), i
		}
	}
	return append(pieces, p[start:])
}

func (p phrase) namesSomethingSoon() bool {
	const soon = 8
	return p[:min(len(p), soon)].namesSomething()
}

func (p phrase) part(text string) Part {
	var part Part
	for p.at(0).Is(lexicon.Conjunction | lexicon.Adding) {
		part.Added = part.Added || p[0].Is(lexicon.Adding)
		p = p[1:]
	}
	part.Text = closeBrackets(p.source(text))
	part.Brief = part.Text
	start, end := p.nounPhrase()
	if start < end {
		part.Brief = closeBrackets(p[:end].source(text))
		from := start
		for p.at(from - 1).Is(lexicon.Determiner) {
			from--
		}
		part.Subject = p[from:end].source(text)
	}
	head := end - 1
	for head > start && p[head].Is(lexicon.Light|lexicon.Time|lexicon.Grammar) {
		head--
	}
	prepositions := 0
	for i, t := range p {
		if i >= end && t.Is(lexicon.Preposition|lexicon.Question) {
			prepositions++
		}
		part.Many = part.Many || i < end && (t.Is(lexicon.Every) || i == head && t.Plural)
		part.Fresh = part.Fresh || i < end && (isIndefinite(t) && i <= start || t.Key == "new")
		part.Deep = part.Deep || t.Is(lexicon.Depth) && prepositions < 2
		part.Anything = part.Anything || i == 0 && t.Is(lexicon.Anything)
		part.Other = part.Other || t.Key == "anything else" || t.Key == "other"
		if !names(t) && !(t.IsThing() && t.Is(lexicon.Question|lexicon.Person)) {
			continue
		}
		word := Word{Term: t, Text: p[i : i+1].source(text), Place: Far}
		word.Noun = p[p.nounStart(i) : i+1].source(text)
		word.Describes = t.Form == words.Ed && names(p.at(i+1)) && !p.at(i+1).Has(words.Pause)
		if word.Last = !names(p.at(i+1)) || t.Plural && !t.Has(words.Possessive) && !p.at(i+1).Is(lexicon.Store) || p.at(i+1).Is(lexicon.Time|lexicon.Report) || p.at(i+1).Key == "lookup"; word.Last {
			word.Link = p.introduced(i)
		}
		if t.Has(words.Possessive) && p.at(i+1).Key == "question" || t.Plural && p.at(i+1).Key == "question" {
			continue // whose questions they are does not matter
		}
		switch {
		case i == head:
			word.Place = Head
		case i >= start && i < end:
			word.Place = Modifier
		case prepositions < 2:
			word.Place = Near
		}
		part.Words = append(part.Words, word)
	}
	return part
}

func isIndefinite(t lexicon.Term) bool { return t.Key == "a" || t.Key == "an" }

// introduced says what comes before the noun that ends at i.
func (p phrase) introduced(i int) Link {
	const longestNoun = 4
	for j := i - 1; j >= max(i-longestNoun, 0); j-- {
		switch t := p[j]; {
		case t.Is(lexicon.Every) && t.Key != "which" && t.Key != "any" || t.Key == "per" && !p[j+1].Has(words.Hyphen):
			return Every
		case t.Key == "new" && isIndefinite(p.at(j-1)):
			return New
		case t.Key == "from":
			return Source
		case t.Is(lexicon.Preposition | lexicon.Conjunction):
			return Plain
		}
	}
	return Plain
}

// nounStart goes back from a noun over its modifiers and its article.
func (p phrase) nounStart(i int) int {
	const longestNoun = 4
	start := i
	for start > max(i-longestNoun, 0) && (names(p[start-1]) || p[start-1].Key == "existing") && !p[start].Has(words.Pause) {
		start--
	}
	if p.at(start - 1).Is(lexicon.Determiner) {
		start--
	}
	return start
}
