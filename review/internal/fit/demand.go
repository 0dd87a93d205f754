package fit

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/review/internal/fit/lexicon"
	"github.com/mcpvet/mcpvet/review/internal/fit/task"
)

// demand is one action on one thing. An operation makes a demand for each thing
// that it lists, and the capabilities compete for each.
type demand struct {
	task.Part
	operation int
	request   *task.Request
	actions   lexicon.Actions
	// further is true for all but the first thing of an operation.
	further bool
	// implied says why the task needs it without saying so, if it does.
	implied implication
	// verb is nil when the verb says nothing about the object.
	verb  *cue
	words []placed
	// whole is every word of the operation.
	whole *wording
}

// cue is a word of the task, with the capabilities that use it or a word like it.
type cue struct {
	task.Word
	links []link
	// hits is parallel to the capabilities, and nil when none uses the word.
	hits   []hit
	rarity float64
}

// hit says how closely a capability's name, lead and other text match one word, from 0 to 1.
type hit struct{ name, lead, other float32 }

// strength joins the places into one figure, from 0 to 1.
func (h hit) strength() float64 {
	return float64(max(0.6*h.name+0.4*h.lead, 0.8*h.name, 0.7*h.lead, h.other))
}

func (c *cue) at(tool int) hit {
	if c == nil || c.hits == nil {
		return hit{}
	}
	return c.hits[tool]
}

// placed is a cue with the weight of its place in a phrase.
type placed struct {
	*cue
	weight float64
	place  task.Place
	// These are of this one use of the word; see [task.Word].
	noun string
	link task.Link
	last bool
}

// isDefinite reports whether the word is a noun for something known: "the board", "our wiki".
func (w placed) isDefinite() bool {
	article, _, _ := strings.Cut(w.noun, " ")
	return isAny(strings.ToLower(article), "the", "our", "my", "their")
}

// isUsed reports whether the server has the very word, in any form.
func (c *cue) isUsed() bool {
	return slices.ContainsFunc(c.links, func(l link) bool { return l.closeness >= lexicon.Derived })
}

// wording is a set of the task's words, seen from the server's side.
type wording struct {
	words []placed
	// closeness is indexed by keyID.
	closeness []float32
}

func (x *Index) wordingOf(words []placed) *wording {
	w := &wording{closeness: make([]float32, len(x.postings))}
	for _, word := range words {
		if i := slices.IndexFunc(w.words, func(p placed) bool { return p.cue == word.cue }); i >= 0 {
			w.words[i].weight = max(w.words[i].weight, word.weight)
			continue
		}
		w.words = append(w.words, word)
		for _, l := range word.links {
			w.closeness[l.id] = max(w.closeness[l.id], float32(l.closeness))
		}
	}
	return w
}

func (w *wording) has(id keyID) float64 {
	if id == noKey {
		return 0
	}
	return float64(w.closeness[id])
}

// covers gives the weighted share of a capability's words that the wording has, and the weight of those that it lacks.
func (w *wording) covers(words []weighted) (share, lacking float64) {
	total := 0.0
	for _, word := range words {
		share += word.weight * w.has(word.id)
		total += word.weight
		if w.has(word.id) == 0 {
			lacking += word.weight
		}
	}
	return share / max(total, 0.3), lacking
}

// Limits keep a pasted document from costing more than a long task.
const (
	mostDemands      = 120
	mostWordsPerPart = 16
)

// cues finds each word of a task in the index once.
type cues struct {
	index *Index
	found map[cueKey]*cue
}

type cueKey struct {
	key               string
	asVerb, describes bool
}

func (cs cues) of(word task.Word, asVerb bool) *cue {
	if c := cs.found[cueKey{word.Key, asVerb, word.Describes}]; c != nil {
		return c
	}
	c := &cue{Word: word, links: cs.index.links(word, asVerb)}
	cs.found[cueKey{word.Key, asVerb, word.Describes}] = c
	cs.index.locate(c)
	return c
}

// locate fills in where the server uses the word.
func (x *Index) locate(c *cue) {
	if len(c.links) == 0 {
		return
	}
	c.hits = make([]hit, len(x.profiles))
	for _, l := range c.links {
		closeness := float32(l.closeness)
		for _, p := range x.postings[l.id] {
			if c.Describes && x.profiles[p.tool].verbID == l.id && !x.profiles[p.tool].onlyReads() {
				continue // "merged" in "merged pull requests" is no request to merge
			}
			h := &c.hits[p.tool]
			if p.fields&inName != 0 {
				h.name = max(h.name, closeness)
			}
			if p.fields&inLead != 0 || p.fields&inName != 0 && x.profiles[p.tool].unread != "" {
				h.lead = max(h.lead, closeness)
			}
			switch {
			case p.fields&(inBody|inArgument) != 0:
				h.other = max(h.other, 0.4*closeness*closeness)
			case p.fields&inArgumentText != 0:
				h.other = max(h.other, 0.25*closeness*closeness)
			}
		}
	}
	users, most := 0.0, 0.0
	for _, h := range c.hits {
		users += h.strength()
		most = max(most, h.strength())
	}
	c.rarity = x.rarity(users / max(most, 0.01))
}

// demandsOf lists what an operation demands.
func (cs cues) demandsOf(operation int, text string) []demand {
	request := task.Parse(text)
	var verb *cue
	var all []placed
	if request.Verb != "" && (len(request.Word.Verb) == 0 || request.Word.Verb.Telling() ||
		request.Word.IsThing() && !request.Word.Is(lexicon.Container|lexicon.Report)) {
		verb = cs.of(request.Word, true)
		all = append(all, placed{cue: verb, weight: 1, place: task.Modifier})
	}
	var demands []demand
	for i, part := range request.Parts[:min(len(request.Parts), mostDemands)] {
		d := demand{Part: part, operation: operation, request: &request, actions: part.Actions, further: i > 0, verb: verb}
		for _, word := range part.Words[:min(len(part.Words), mostWordsPerPart)] {
			weight := [...]float64{task.Head: 1, task.Modifier: 0.8, task.Near: 0.6, task.Far: 0.4}[word.Place] * weightOf(&word.Term)
			if word.Place == task.Head && !word.Is(lexicon.Time) {
				weight = max(weight, lightHead)
			}
			if word.Is(lexicon.Report) && (word.Place > task.Modifier || word.Key == "answer" || word.Key == "question") {
				weight /= 2
			}
			d.words = append(d.words, placed{cs.of(word, false), weight, word.Place, word.Noun, word.Link, word.Last})
		}
		demands, all = append(demands, d), append(all, d.words...)
	}
	whole := cs.index.wordingOf(all)
	for i := range demands {
		demands[i].whole = whole
	}
	return demands
}

// asksTo reports whether the wording has the verb, other than to describe a noun.
func (w *wording) asksTo(verb keyID) bool {
	return w.has(verb) > 0 && slices.ContainsFunc(w.words, func(word placed) bool {
		return !word.Describes && slices.ContainsFunc(word.links, func(l link) bool { return l.id == verb })
	})
}
