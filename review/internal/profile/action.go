package profile

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
)

// effectSet holds one bit for each effect, in the order of [All].
type effectSet uint8

func only(e Effect) effectSet { return 1 << slices.Index(All, e) }

const (
	reads effectSet = 1 << iota
	writes
	deletes
	executes
	sends

	changes = writes | deletes | executes
)

func (set effectSet) list() []Effect {
	return lists.Where(All, func(e Effect) bool { return set&only(e) != 0 })
}

// strength says where in a description a verb can be believed.
type strength string

const (
	firm    strength = ""        // anywhere
	plain   strength = "plain"   // past the opening sentence, only in a clear statement
	loose   strength = "loose"   // only in the opening sentence, or in a list of actions
	vague   strength = "vague"   // only in the opening sentence, and if nothing is more precise
	receipt strength = "receipt" // only if the call does nothing else
	light   strength = "light"   // its object or the next verb says what is done
)

// action is one sense of some verbs. docs/contributing.md explains the fields.
type action struct {
	ID           string
	Verbs, Nouns lexicon.List

	Head, Object, Clause, Goal, Source, Unless, Anywhere, Nowhere condition

	Takes            string
	After            Effect
	Singular, Lists  bool
	NeedsObject      bool `toml:"needs_object"`
	Effects          []Effect
	Strength         strength
	Matches, Ignores []string

	takes   inputSet
	effects effectSet
}

func (v *vocabulary) addAction(a *action) error {
	if slices.ContainsFunc(v.actions, func(other *action) bool { return other.ID == a.ID }) {
		return errors.New("the id is used twice")
	}
	if !slices.Contains([]strength{firm, plain, loose, vague, receipt, light}, a.Strength) {
		return fmt.Errorf("unknown strength %q", a.Strength)
	}
	for _, e := range a.Effects {
		if !slices.Contains(All, e) {
			return fmt.Errorf("unknown effect %q", e)
		}
		a.effects |= only(e)
	}
	if i := slices.Index(inputNames, a.Takes); i >= 0 {
		a.takes = 1 << i
	} else if a.Takes != "" {
		return fmt.Errorf("unknown kind of argument %q", a.Takes)
	}
	for _, verb := range a.Verbs {
		e := &v.entries.Add(verb).Known
		e.actions = append(e.actions, a)
	}
	for _, noun := range a.Nouns {
		v.entries.Add(noun).Known.noun = a
	}
	v.actions = append(v.actions, a)
	return v.expand(a.Head, a.Object, a.Clause, a.Goal, a.Source, a.Unless, a.Anywhere, a.Nowhere)
}

// usage is the words around a verb, and what is known of the tool so far.
type usage struct {
	object terms // what the verb acts on
	rest   terms // the rest of its clause, usually with the object
	said   terms // the whole description
	takes  inputSet
	found  effectSet
}

// sense chooses among the verb's actions. If none fits, it gives one without effects.
func (m *meaning) sense(u usage) *action {
	for _, a := range m.actions {
		if a.fits(u) {
			return a
		}
	}
	return noAction
}

var noAction = &action{}

func (a *action) fits(u usage) bool {
	hasObject := len(u.object) > 0 && !u.object[0].is(adverb)
	switch {
	case u.takes&a.takes != a.takes,
		!a.Head.allows(u.object.tail()), !a.Object.allows(u.object), !a.Clause.allows(u.rest),
		a.Goal != nil && !u.rest.anyPhraseAfter(func(t *term) bool { return t.is(goal) }, a.Goal.foundIn),
		a.Source != nil && !u.rest.anyPhraseAfter(opensSource, a.Source.foundIn) && !a.Source.foundIn(u.rest.sources()),
		a.After != "" && u.found != only(a.After),
		a.Singular && u.object.last().Form == words.S,
		a.NeedsObject && !hasObject:
		return false
	}
	return a.Anywhere.allows(u.said) && !a.Unless.foundIn(u.rest) && !a.Nowhere.foundIn(u.said)
}

func opensSource(t *term) bool { return t.Says("from", "of", "at") }

// firmEffects are those of an action that can be believed anywhere.
func (a *action) firmEffects() effectSet {
	if a.Strength != firm {
		return 0
	}
	return a.effects
}
