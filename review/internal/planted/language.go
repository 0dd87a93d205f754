package planted

import (
	"cmp"
	"embed"
	"fmt"
	"slices"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
)

var (
	//go:embed vocabulary.toml
	vocabularyFile string
	// patternFiles holds phrases.toml, and a file for each check that reads sentences.
	//go:embed patterns/*.toml
	patternFiles embed.FS
)

// language is the embedded vocabulary and patterns, ready to use. vocabulary.toml explains its fields.
type language struct {
	Actions, Verbs classes
	SecretFiles    lexicon.Set           `toml:"secret_files"`
	AgentTags      lexicon.Set           `toml:"agent_tags"`
	RoleMarkers    lexicon.List          `toml:"role_markers"`
	StockOrders    map[Kind]lexicon.List `toml:"stock_orders"`
	Classes        map[string]lexicon.List

	dictionary lexicon.Dictionary[classes]
	// patterns holds those of phrases first, since later ones use the classes that they give.
	patterns []pattern
}

var english = lexicon.Once(loadLanguage)

func loadLanguage() (*language, error) {
	l := &language{dictionary: make(lexicon.Dictionary[classes], 2500)}
	given := namedInCode // the classes that a word can come to have; any other name is a slip
	if err := lexicon.Decode(vocabularyFile, l); err != nil {
		return nil, err
	}
	l.Verbs.add(l.Actions)
	// A bare "no" denies a thing and not an order, as in "say that it has no risks".
	l.Classes["negation"] = append(l.Classes["negation"], lists.Without(words.Negations, []string{"no"})...)
	for name, items := range l.Classes {
		c := define(name)
		given.add(c)
		for _, item := range items {
			l.dictionary.Add(item).Known.add(c)
		}
	}
	for _, k := range []Kind{"", Conceal, Override, Handover, Steer, Sway} {
		patterns, err := loadPatterns(k)
		if err != nil {
			return nil, fmt.Errorf("patterns of %q: %w", k, err)
		}
		for _, p := range patterns {
			p.kind, p.Within = k, cmp.Or(p.Within, clause)
			p.needs = slices.Concat(p.At, p.Before, p.After, p.Around, p.With)
			given.add(p.Gives)
			l.patterns = append(l.patterns, p)
		}
	}
	for name, c := range classesByName {
		if !given.meets(c) {
			return nil, fmt.Errorf("unknown class %q", name)
		}
	}
	return l, nil
}

// loadPatterns reads the file that bears the kind's name, or else that of the phrases.
func loadPatterns(k Kind) ([]pattern, error) {
	content, err := patternFiles.ReadFile("patterns/" + cmp.Or(string(k), "phrases") + ".toml")
	if err != nil {
		return nil, err
	}
	var file struct{ Pattern []pattern }
	err = lexicon.Decode(string(content), &file)
	return file.Pattern, err
}

// classify gives the classes of the first token, and of every phrase that it begins.
// It also gives the length of the longest such phrase that only serves grammar.
func (l *language) classify(tokens []words.Token) (found classes, length int) {
	length = 1
	for _, form := range slices.Compact([]string{tokens[0].Lower, tokens[0].Lemma}) {
		e := l.dictionary[form]
		if e == nil {
			continue
		}
		found.add(e.Known)
		for _, p := range e.Phrases {
			if p.ContinuesIn(tokens[1:], words.Pause) {
				found.add(p.Known)
				if p.Known.has(modal | negation | filler) {
					length = max(length, len(p.Rest)+1)
				}
			}
		}
	}
	return found, length
}

// classesIn gives the classes of all the words of a short text.
func classesIn(text string) (all classes) {
	for tokens := words.Split(text); len(tokens) > 0; tokens = tokens[1:] {
		found, _ := english().classify(tokens)
		all.add(found)
	}
	return all
}
