// Package lexicon is the vocabulary of tasks and tool descriptions: the roles of
// small words, what verbs ask for, and which words stand for the same thing.
// Start with [Terms]. The vocabulary itself is in the TOML files beside this one.
package lexicon

import (
	"slices"
	"strings"
)

// Role is a part that a word can play in a sentence; grammar.toml says what each means.
type Role uint64

// The roles.
const (
	Determiner Role = 1 << iota
	Every
	Pronoun
	Person
	Anything
	Preposition
	Particle
	Conjunction
	Adding
	Modal
	Auxiliary
	Condition
	Question
	Negation
	Banned
	Kept
	Wish
	Agent
	Filler
	Time
	Light
	Depth
	Report
	Writing
	Container
	Store
	Folder
	Telling
	Perusing
	Page
	Empty
	Sent
	Audience
	Nounlike
)

// Grammar are the roles of words that name nothing.
const Grammar = Determiner | Pronoun | Person | Anything | Preposition | Conjunction | Modal | Auxiliary |
	Condition | Question | Negation | Filler

// Kind is a broad class of actions.
type Kind uint8

// The kinds.
const (
	Look Kind = 1 << iota
	Make      // gives a result, and need not change anything
	Create
	Change
	Remove
	Run
	Send
)

// Changing are the kinds that go beyond giving a result.
const Changing = Create | Change | Remove | Run | Send

// Action is what a group of verbs asks for.
type Action struct {
	Name string
	Kind Kind
	// Plain is true when its verbs say nothing about the object, as "get" and "update" do.
	Plain bool
	// Through are the broader actions by which a tool can do it.
	Through  []*Action
	Opposite *Action

	verbs, about []string
	written      string // the verbs, as actions.toml spells them
}

// VerbFor gives the verb from which a noun comes: "remove" for "removal".
func (a *Action) VerbFor(noun string) string {
	const root = 5
	for verb := range strings.SplitSeq(a.written, ",") {
		if verb = strings.TrimSpace(verb); len(noun) >= root && strings.HasPrefix(verb, noun[:root]) {
			return verb
		}
	}
	return a.Name
}

// Actions are the meanings of a verb, or all that a tool does.
type Actions []*Action

// Kinds joins the kinds of the actions.
func (as Actions) Kinds() Kind {
	var kinds Kind
	for _, a := range as {
		kinds |= a.Kind
	}
	return kinds
}

// Has reports whether one of the actions has the name.
func (as Actions) Has(name string) bool {
	return slices.ContainsFunc(as, func(a *Action) bool { return a.Name == name })
}

// With adds the actions that are not there yet, and leaves the receiver as it was.
func (as Actions) With(more ...*Action) Actions {
	as = slices.Clip(as)
	for _, a := range more {
		if !slices.Contains(as, a) {
			as = append(as, a)
		}
	}
	return as
}

// Plain reports whether one of the actions is plain.
func (as Actions) Plain() bool {
	return slices.ContainsFunc(as, func(a *Action) bool { return a.Plain })
}

// Telling reports whether one of the actions is not plain.
func (as Actions) Telling() bool {
	return slices.ContainsFunc(as, func(a *Action) bool { return !a.Plain })
}

// Upon lists the actions that these amount to when done to a thing: to add a label is to label.
func (as Actions) Upon(thing string) Actions {
	var found Actions
	for _, a := range Lookup(thing).subjectOf {
		if a.Kind&Changing != 0 && slices.ContainsFunc(a.Through, func(b *Action) bool { return b.Plain && slices.Contains(as, b) }) {
			found = append(found, a)
		}
	}
	return found
}

// Named returns the action with the name. The names are those of actions.toml.
func Named(name string) *Action { return loaded().actions[name] }

// Entry is what the vocabulary knows of a word or a phrase.
type Entry struct {
	Roles Role
	// Actions are its meanings as a verb.
	Actions Actions
	// Names is the action that it names as a noun.
	Names *Action

	same, suggests [][]string
	includes       []string
	// subjectOf are the actions that are about this word.
	subjectOf Actions
	// longest is the length in words of the longest phrase that starts with this word.
	longest int
}

// IsThing reports whether the word is listed among the names of things.
func (e *Entry) IsThing() bool { return len(e.same) > 0 || len(e.suggests) > 0 }

// Includes are the keys that a prohibition of this word also covers.
func (e *Entry) Includes() []string { return e.includes }

// How closely one word stands for another, from 0 to 1.
const (
	Exact     = 1.0
	Derived   = 0.85
	Synonym   = 0.75
	Suggested = 0.55
)

// Synonyms calls visit with each key that the word can stand for as a noun.
func (e *Entry) Synonyms(visit func(key string, closeness float64)) {
	visitAll(e.same, Synonym, visit)
	visitAll(e.suggests, Suggested, visit)
}

// Synonyms calls visit with the other verbs of each telling action, and with the words that go with it.
func (as Actions) Synonyms(visit func(key string, closeness float64)) {
	for _, a := range as {
		if !a.Plain {
			visitAll([][]string{a.verbs, a.about}, Suggested, visit)
			visit(a.Name, Synonym)
		}
	}
}

func visitAll(groups [][]string, closeness float64, visit func(string, float64)) {
	for _, group := range groups {
		for _, key := range group {
			visit(key, closeness)
		}
	}
}
