package fit

import (
	"math"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/fit/task"
)

// ranking is how every capability fares against every demand of a task.
type ranking struct {
	index    *Index
	cues     cues
	demands  []demand
	whole    *wording
	outcomes []outcome // parallel to demands
	// skipped are the operations that are not in English.
	skipped  []int
	cutShort bool
}

// outcome is the result of one contest. Its slices are parallel to the capabilities.
type outcome struct {
	scores []float64
	// shares sum to less than 1; the rest is the chance that no tool answers the demand.
	shares   []float64
	competes []bool
	winner   int
	// served is the sum of the tools' shares.
	served float64
}

// newRanking lists the demands of the needed operations.
func (x *Index) newRanking(operations []Operation) *ranking {
	r := &ranking{index: x, cues: cues{x, map[cueKey]*cue{}}}
	var all []placed
	forbidden := map[string]bool{}
	for i, operation := range operations {
		if r.cutShort = len(r.demands) >= mostDemands; r.cutShort {
			break
		}
		if !task.IsEnglish(operation.Text) {
			r.skipped = append(r.skipped, i)
			continue
		}
		if operation.Forbidden {
			for _, word := range task.Words(operation.Text) {
				forbidden[word.Key] = true
			}
			continue
		}
		demands := r.cues.demandsOf(i, operation.Text)
		all = append(all, demands[0].whole.words...)
		if x.browses && (demands[0].actions.Has("connect") || demands[0].request.Word.Key == "test") {
			// A browser signs in to a site, or tests it, as a person would.
			for _, step := range []string{"go to a URL", "type text", "click a button"} {
				demands = append(demands, r.cues.demandsOf(i, step)...)
			}
		}
		for _, d := range demands {
			r.demands = append(r.demands, x.expand(d)...)
		}
	}
	if len(operations) > 0 {
		all = append(all, r.cues.contextOf(operations[0].context, forbidden)...)
	}
	r.demands = r.demands[:min(len(r.demands), mostDemands)]
	r.whole = x.wordingOf(all)
	return r
}

// contextOf gives the words around the operations, which count for little, or for nothing in a prohibition.
func (cs cues) contextOf(context string, forbidden map[string]bool) []placed {
	var found []placed
	for _, word := range task.Words(context) {
		if len(found) < mostDemands && !forbidden[word.Key] && (!word.Verb.Plain() || word.IsThing()) {
			found = append(found, placed{cue: cs.of(word, false), weight: 0.3 * weightOf(&word.Term), place: task.Far})
		}
	}
	return found
}

// measure calls visit with the signals of each capability against a demand.
func (r *ranking) measure(demand int, visit func(tool int, s *signals)) {
	contest := r.index.contestFor(&r.demands[demand], r.whole)
	var s signals
	for tool := range r.index.profiles {
		s = signals{}
		contest.measure(&s, tool, &r.index.profiles[tool])
		visit(tool, &s)
	}
}

// hold runs the contests.
func (r *ranking) hold(m *model) {
	profiles := r.index.profiles
	r.outcomes = make([]outcome, len(r.demands))
	for d := range r.demands {
		o := outcome{scores: make([]float64, len(profiles)), shares: make([]float64, len(profiles))}
		// What cannot be put in the subset for this demand takes no share from what can.
		competes, total := make([]bool, len(profiles)), 1.0
		o.competes = competes
		r.measure(d, func(tool int, s *signals) {
			o.scores[tool], competes[tool] = m.score(s), profiles[tool].Kind == inventory.Tool && s[refused]+s[ruledOut] == 0
			o.shares[tool] = math.Exp(o.scores[tool])
			total += truth(competes[tool]) * o.shares[tool]
		})
		for tool := range o.shares {
			o.shares[tool] /= total + truth(!competes[tool])*o.shares[tool]
			if competes[tool] && (!competes[o.winner] || o.scores[tool] > o.scores[o.winner]) {
				o.winner = tool
			}
		}
		o.served = 1 - 1/total
		r.outcomes[d] = o
	}
}

// standing is how one capability fared over all the contests.
type standing struct {
	// demand is the one of which it took the largest share.
	demand int
	// chance is that it answers at least one demand.
	chance float64
}

func (r *ranking) standings() []standing {
	standings := make([]standing, len(r.index.profiles))
	for tool := range standings {
		s, missed, best := &standings[tool], 1.0, 0.0
		for d, o := range r.outcomes {
			missed *= 1 - o.shares[tool]
			if claim := o.shares[tool] * (1 + 3*truth(o.competes[tool])); claim > best {
				s.demand, best = d, claim
			}
		}
		s.chance = 1 - missed
	}
	return standings
}
