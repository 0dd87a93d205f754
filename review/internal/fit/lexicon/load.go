package lexicon

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
)

var (
	//go:embed grammar.toml
	grammarFile []byte
	//go:embed actions.toml
	actionsFile []byte
	//go:embed things.toml
	thingsFile []byte
)

// Example is an operation, a description that serves it, and one that does not.
type Example [3]string

type actionSpec struct {
	Name, Kind, Verbs, Nouns, Through, About, Opposite string
	Plain                                              bool
	Example                                            Example
}

type domainSpec struct {
	Same               []string
	Suggests, Includes map[string]string
	Examples           []Example
}

type vocabulary struct {
	entries  map[string]*Entry
	actions  map[string]*Action
	examples []Example
	// spare are entries allocated at once, which keeps start-up short.
	spare []Entry
}

const expectedEntries = 3500

var loaded = sync.OnceValue(func() *vocabulary {
	v, err := load(grammarFile, actionsFile, thingsFile)
	if err != nil {
		panic("lexicon: " + err.Error()) // the files are embedded, so every test would fail
	}
	return v
})

// Examples returns the examples that the vocabulary carries as its tests.
func Examples() []Example { return loaded().examples }

func load(grammar, actions, things []byte) (*vocabulary, error) {
	var (
		roles   map[string]string
		specs   struct{ Action []actionSpec }
		domains map[string]domainSpec
	)
	if err := errors.Join(decode(grammar, &roles), decode(actions, &specs), decode(things, &domains)); err != nil {
		return nil, err
	}
	v := &vocabulary{entries: make(map[string]*Entry, expectedEntries), spare: make([]Entry, expectedEntries), actions: map[string]*Action{}}
	for _, name := range slices.Sorted(maps.Keys(domains)) {
		v.addDomain(domains[name])
	}
	return v, errors.Join(v.addRoles(roles), v.addActions(specs.Action))
}

func decode[T any](file []byte, into *T) error {
	return toml.NewDecoder(bytes.NewReader(file)).DisallowUnknownFields().Decode(into)
}

func (v *vocabulary) addRoles(lists map[string]string) error {
	names := strings.Fields(`determiner every pronoun person anything preposition particle conjunction adding modal
		auxiliary condition question negation banned kept wish agent filler time light depth report writing container store folder telling perusing page empty sent audience nounlike`)
	for name, list := range lists {
		bit := slices.Index(names, name)
		if bit < 0 {
			return fmt.Errorf("unknown role %q", name)
		}
		for _, key := range v.keys(list) {
			v.entries[key].Roles |= 1 << bit
		}
	}
	containers := v.keys(lists["container"])
	for _, key := range v.keys(lists["writing"]) {
		v.entries[key].suggests = append(v.entries[key].suggests, containers)
	}
	return nil
}

func (v *vocabulary) addActions(specs []actionSpec) error {
	kinds := strings.Fields("look make create change remove run send")
	for _, spec := range specs {
		bit := slices.Index(kinds, spec.Kind)
		if bit < 0 || v.actions[spec.Name] != nil {
			return fmt.Errorf("action %q is repeated or has an unknown kind", spec.Name)
		}
		action := &Action{Name: spec.Name, Kind: 1 << bit, Plain: spec.Plain, verbs: v.keys(spec.Verbs), about: v.keys(spec.About), written: spec.Verbs}
		v.actions[spec.Name] = action
		v.examples = append(v.examples, spec.Example)
		for _, key := range action.verbs {
			v.entries[key].Actions = v.entries[key].Actions.With(action)
		}
		for _, key := range action.about {
			v.entries[key].subjectOf = append(v.entries[key].subjectOf, action)
		}
		for _, key := range v.keys(spec.Nouns) {
			v.entries[key].Names = action
		}
	}
	for _, spec := range specs {
		action := v.actions[spec.Name]
		for name := range strings.FieldsSeq(strings.ReplaceAll(spec.Through, ",", " ")) {
			action.Through = append(action.Through, v.actions[name])
		}
		action.Opposite = v.actions[spec.Opposite]
		if slices.Contains(action.Through, nil) || action.Opposite == nil && spec.Opposite != "" {
			return fmt.Errorf("action %q refers to an unknown action", spec.Name)
		}
	}
	return nil
}

func (v *vocabulary) addDomain(domain domainSpec) {
	v.examples = append(v.examples, domain.Examples...)
	for _, line := range domain.Same {
		group := v.keys(line)
		for _, key := range group {
			v.entries[key].same = append(v.entries[key].same, group)
		}
	}
	for _, from := range slices.Sorted(maps.Keys(domain.Suggests)) {
		group := v.keys(domain.Suggests[from])
		for _, key := range v.keys(from) {
			v.entries[key].suggests = append(v.entries[key].suggests, group)
		}
	}
	for _, from := range slices.Sorted(maps.Keys(domain.Includes)) {
		group := v.keys(domain.Includes[from])
		for _, key := range v.keys(from) {
			v.entries[key].includes = append(v.entries[key].includes, group...)
		}
	}
}

// keys makes sure that each item of a list has an entry, and returns their keys.
func (v *vocabulary) keys(list string) []string {
	keys := make([]string, 0, strings.Count(list, ",")+1)
	for item := range strings.SplitSeq(list, ",") {
		if item = strings.TrimSpace(item); item == "" {
			continue
		}
		key := itemKey(item)
		v.entry(key)
		if first, _, isPhrase := strings.Cut(key, " "); isPhrase {
			start := v.entry(first)
			start.longest = max(start.longest, strings.Count(key, " ")+1)
		}
		keys = append(keys, key)
	}
	return keys
}

func (v *vocabulary) entry(key string) *Entry {
	entry := v.entries[key]
	if entry == nil {
		if len(v.spare) == 0 {
			v.spare = make([]Entry, expectedEntries/8)
		}
		entry, v.spare = &v.spare[0], v.spare[1:]
		v.entries[key] = entry
	}
	return entry
}
