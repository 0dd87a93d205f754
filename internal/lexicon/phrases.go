package lexicon

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
)

// Cue names something that a sentence can say.
type Cue string

// Lexicon is a file of cues. In a phrase, "a|b" is either word, "$name" is any word of a
// class, "..." passes over up to four words, and "^" and "." are the start and the end
// of the sentence. A word stands for its plural and its third person too.
type Lexicon struct {
	byFirstWord map[string][]*phrase
}

// rule says that one of Phrases gives its cue, unless it is negated. One of With,
// if there are any, must occur in the sentence too, and none of Unless.
// A Topic is given by negated phrases too.
type rule struct {
	Phrases, With, Unless []*phrase
	Topic                 bool
	cue                   Cue
}

const longestGap = 4

// phrase is the alternatives for each word in turn. A gap has none.
type phrase struct {
	steps          [][]string
	atStart, atEnd bool
	rule           *rule
}

// Phrases returns a function that reads an embedded file of cues on first use.
func Phrases(file string) func() *Lexicon {
	return Once(func() (*Lexicon, error) { return parse(file) })
}

func parse(text string) (*Lexicon, error) {
	var file struct {
		Classes map[string]Set
		Cues    map[Cue]*rule
	}
	if err := Decode(text, &file); err != nil {
		return nil, err
	}
	l := &Lexicon{byFirstWord: map[string][]*phrase{}}
	for _, cue := range slices.Sorted(maps.Keys(file.Cues)) {
		r := file.Cues[cue]
		r.cue = cue
		for _, p := range slices.Concat(r.Phrases, r.With, r.Unless) {
			if err := p.expand(file.Classes); err != nil {
				return nil, fmt.Errorf("cue %s: %w", cue, err)
			}
		}
		for _, p := range r.Phrases {
			p.rule = r
			for _, first := range p.steps[0] {
				l.byFirstWord[first] = append(l.byFirstWord[first], p)
			}
		}
	}
	return l, nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (p *phrase) UnmarshalText(text []byte) error {
	var source string
	source, p.atStart = strings.CutPrefix(string(text), "^ ")
	source, p.atEnd = strings.CutSuffix(source, " .")
	p.steps = lists.Map(strings.Fields(source), func(step string) []string { return strings.Split(step, "|") })
	return nil
}

// expand turns each step as it was written into the words that it accepts.
func (p *phrase) expand(classes map[string]Set) error {
	for i, step := range p.steps {
		var accepted []string
		for _, word := range step {
			name, isClass := strings.CutPrefix(word, "$")
			switch class, known := classes[name]; {
			case isClass && !known:
				return fmt.Errorf("no class is named %q", name)
			case isClass:
				accepted = append(accepted, class.list...)
			case word != "...":
				accepted = append(accepted, word)
			}
		}
		p.steps[i] = lists.Map(accepted, func(word string) string {
			lemma, form := words.Lemma(word)
			return singular(&words.Token{Lower: word, Lemma: lemma, Form: form})
		})
	}
	return nil
}

// singular drops a final s, but not from a word as short as "is" or "aws".
func singular(t *words.Token) string {
	if t.Form == words.S && len(t.Lower) > 3 {
		return t.Lemma
	}
	return t.Lower
}

// Match is a cue, and the offsets in the text of the phrase that gave it.
type Match struct {
	Cue        Cue
	Start, End int
}

// Find gives the first place of each cue in one sentence, in the order of the words.
func (l *Lexicon) Find(sentence []words.Token) []Match {
	var found []Match
	var settled []*rule
	for at := range sentence {
		for _, p := range l.byFirstWord[singular(&sentence[at])] {
			r, end := p.rule, p.match(sentence, 0, at)
			if end < 0 || slices.Contains(settled, r) {
				continue
			}
			if !r.Topic && words.Negated(sentence, at) {
				continue
			}
			settled = append(settled, r)
			if (len(r.With) == 0 || occurs(r.With, sentence)) && !occurs(r.Unless, sentence) {
				found = append(found, Match{r.cue, sentence[at].Start, sentence[end-1].End})
			}
		}
	}
	return found
}

// Cues is [Lexicon.Find] without the places.
func (l *Lexicon) Cues(sentence []words.Token) []Cue {
	return lists.Map(l.Find(sentence), func(match Match) Cue { return match.Cue })
}

func occurs(phrases []*phrase, sentence []words.Token) bool {
	for _, p := range phrases {
		for at := range sentence {
			if p.match(sentence, 0, at) >= 0 {
				return true
			}
		}
	}
	return false
}

// match returns the index after the phrase if, from the given step on, it begins at sentence[at], and else -1.
// No gap passes over a negation, so "key ... required" does not match "key is not required".
func (p *phrase) match(sentence []words.Token, step, at int) int {
	if p.atStart && step == 0 && at > 0 {
		return -1
	}
	for ; step < len(p.steps); step, at = step+1, at+1 {
		if len(p.steps[step]) == 0 {
			for next := at; next <= at+longestGap && next < len(sentence); next++ {
				if end := p.match(sentence, step+1, next); end >= 0 || words.IsNegation(sentence, next) {
					return end
				}
			}
			return -1
		}
		if at >= len(sentence) || !slices.Contains(p.steps[step], singular(&sentence[at])) {
			return -1
		}
	}
	if p.atEnd && at < len(sentence) {
		return -1
	}
	return at
}
