package prose

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Cue names a rule of a lexicon.
type Cue string

// Rule says when a sentence has a cue. In a phrase, "a|b" is either word, "$name"
// is any word of a set, "..." passes over up to four words, and "^" and "." are
// the start and the end of the sentence. A phrase that is negated does not count.
type Rule struct {
	Phrases []string `json:"phrases"`
	// With, if given, must occur in the sentence too, and Unless must not.
	With   []string `json:"with"`
	Unless []string `json:"unless"`
}

const longestGap = 4

// phrase is the alternatives for each word in turn. A gap has none.
type phrase struct {
	steps          [][]string
	atStart, atEnd bool
}

type rule struct {
	cue          Cue
	with, unless []phrase
}

type entry struct {
	phrase
	rule *rule
}

// Lexicon is a set of rules, indexed by the first word of each phrase.
type Lexicon struct {
	byFirstWord map[string][]*entry
}

// NewLexicon reads JSON with the members "sets" (name to "a|b") and "rules" (cue to [Rule]).
func NewLexicon(data []byte) (*Lexicon, error) {
	var file struct {
		Sets  map[string]string `json:"sets"`
		Rules map[Cue]Rule      `json:"rules"`
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, err
	}
	c := compiler{sets: file.Sets, steps: map[string][]string{}}
	lexicon := &Lexicon{byFirstWord: map[string][]*entry{}}
	for _, cue := range slices.Sorted(maps.Keys(file.Rules)) {
		source := file.Rules[cue]
		r := &rule{cue: cue, with: c.phrases(source.With), unless: c.phrases(source.Unless)}
		for _, p := range c.phrases(source.Phrases) {
			e := &entry{p, r}
			for _, first := range p.steps[0] {
				lexicon.byFirstWord[first] = append(lexicon.byFirstWord[first], e)
			}
		}
	}
	return lexicon, c.err
}

type compiler struct {
	sets  map[string]string
	steps map[string][]string
	err   error
}

func (c *compiler) phrases(sources []string) []phrase {
	phrases := make([]phrase, len(sources))
	for i, source := range sources {
		p := &phrases[i]
		source, p.atStart = strings.CutPrefix(source, "^ ")
		source, p.atEnd = strings.CutSuffix(source, " .")
		for step := range strings.FieldsSeq(source) {
			p.steps = append(p.steps, c.alternatives(step))
		}
	}
	return phrases
}

func (c *compiler) alternatives(step string) []string {
	words, known := c.steps[step]
	if known || step == "..." {
		return words
	}
	for alternative := range strings.SplitSeq(step, "|") {
		name, isSet := strings.CutPrefix(alternative, "$")
		switch {
		case !isSet:
			words = append(words, fold(alternative))
		case c.sets[name] == "":
			c.err = fmt.Errorf("no word set is named %q", name)
		default:
			words = append(words, c.alternatives(c.sets[name])...)
		}
	}
	c.steps[step] = words
	return words
}

// hit is where a cue's phrase stands in the text.
type hit struct {
	cue        Cue
	start, end int
}

// hits finds the first place of each cue among the words of one sentence.
func (l *Lexicon) hits(words []word) []hit {
	var hits []hit
	var settled []*rule
	for at, w := range words {
		for _, e := range l.byFirstWord[w.text] {
			if e.atStart && at > 0 {
				continue
			}
			end := e.matchFrom(words, 1, at+1)
			if end < 0 || slices.Contains(settled, e.rule) || negated(words, at) {
				continue
			}
			settled = append(settled, e.rule)
			if (len(e.rule.with) == 0 || occurs(e.rule.with, words)) && !occurs(e.rule.unless, words) {
				hits = append(hits, hit{e.rule.cue, w.start, words[end-1].end})
			}
		}
	}
	return hits
}

func occurs(phrases []phrase, words []word) bool {
	for _, p := range phrases {
		for at := range words {
			if (at == 0 || !p.atStart) && p.matchFrom(words, 0, at) >= 0 {
				return true
			}
		}
	}
	return false
}

// matchFrom matches the steps from step on at words[at], and returns the index after them, or -1.
// A gap never passes over a negation, so "key ... required" does not match "key is not required".
func (p phrase) matchFrom(words []word, step, at int) int {
	for ; step < len(p.steps); step, at = step+1, at+1 {
		if p.steps[step] == nil {
			for next := at; next <= at+longestGap && next < len(words); next++ {
				if end := p.matchFrom(words, step+1, next); end >= 0 || isNegation(words[next].text) {
					return end
				}
			}
			return -1
		}
		if at >= len(words) || !slices.Contains(p.steps[step], words[at].text) {
			return -1
		}
	}
	if p.atEnd && at < len(words) {
		return -1
	}
	return at
}
