package fit

import (
	"math"
	"slices"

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
	for i, operation := range operations {
		if r.cutShort = len(r.demands) >= mostDemands; r.cutShort {
			break
		}
		if !task.IsEnglish(operation.Text) {
			r.skipped = append(r.skipped, i)
			continue
		}
		if operation.Forbidden {
			continue
		}
		demands := r.cues.demandsOf(i, operation.Text)
		all = append(all, demands[0].whole.words...)
		for _, d := range demands {
			r.demands = append(r.demands, x.expand(d)...)
		}
	}
	if len(operations) > 0 {
		all = append(all, r.cues.contextOf(operations[0].context)...)
	}
	r.demands = r.demands[:min(len(r.demands), mostDemands)]
	r.whole = x.wordingOf(all)
	return r
}

// contextOf gives the words around the operations, which count for little.
func (cs cues) contextOf(context string) []placed {
	var found []placed
	for _, word := range task.Words(context) {
		if len(found) < mostDemands && (!word.Verb.Plain() || word.IsThing()) {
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

// merits say, once the contests are held, whether a capability is needed.
type merits [meritCount]float64

const (
	base = iota
	chanceOfAnswering
	bestScore
	behindWinner
	won
	wonServed // it won, and some tool very likely answers the demand
	bestOfAll
	ownWords // words of the task that no likelier capability accounts for
	nameAskedFor
	harmless
	companion // it lists what a likely tool reads one of, or the reverse
	feeder    // it lists what a likely tool has to be given
	serverSize

	meritCount
)

// likely is the chance from which a capability bears on the merits of others.
const likely = 0.4

func (r *ranking) merits(standings []standing) []merits {
	profiles := r.index.profiles
	var leaders []int
	best := 1e-9
	for tool, s := range standings {
		if best = max(best, s.chance); s.chance >= likely {
			leaders = append(leaders, tool)
		}
	}
	all := make([]merits, len(profiles))
	for tool, s := range standings {
		m, p, o := &all[tool], &profiles[tool], r.outcomes[s.demand]
		m[base] = 1
		m[chanceOfAnswering] = logit(s.chance) / 4
		m[bestScore] = max(o.scores[tool], -8) / 4
		m[behindWinner] = min(max(o.scores[o.winner]-o.scores[tool], 0), 6) / 4
		m[won] = truth(o.winner == tool)
		m[wonServed] = m[won] * o.served
		m[bestOfAll] = s.chance / best
		m[ownWords] = r.ownWords(tool, leaders, standings)
		m[nameAskedFor], _ = r.whole.covers(p.name)
		m[harmless] = truth(p.onlyReads())
		m[serverSize] = math.Log(float64(len(profiles))) / 3
		for _, leader := range leaders {
			other := &profiles[leader]
			if leader == tool || !p.onlyReads() {
				continue
			}
			if other.onlyReads() && other.lists != p.lists && p.isAbout(other.nameHead) {
				m[companion] = max(m[companion], standings[leader].chance)
			}
			if p.lists && slices.ContainsFunc(other.needs, func(n need) bool { return p.isAbout(n.thing) }) {
				m[feeder] = max(m[feeder], standings[leader].chance)
			}
		}
	}
	return all
}

func (r *ranking) ownWords(tool int, leaders []int, standings []standing) float64 {
	sum := 0.0
	for _, word := range r.whole.words {
		own := word.at(tool).strength()
		if own == 0 {
			continue
		}
		taken := 0.0
		for _, leader := range leaders {
			if standings[leader].chance > standings[tool].chance {
				taken = max(taken, word.at(leader).strength())
			}
		}
		sum += word.weight * word.rarity * max(own-taken, 0)
	}
	return math.Sqrt(sum)
}

// score weighs the signals. Two weights are set by rule, since the corpus has too few cases to fit them.
func (m *model) score(s *signals) float64 {
	return dot(m.contest[:], s[:]) - 30*s[ruledOut] - 3*s[superseded]
}

func dot(weights, values []float64) float64 {
	sum := 0.0
	for i, value := range values {
		sum += weights[i] * value
	}
	return sum
}

func logit(p float64) float64 {
	const margin = 1e-3
	return math.Log((p + margin) / (1 - p + margin))
}

func sigmoid(z float64) float64 { return 1 / (1 + math.Exp(-z)) }
