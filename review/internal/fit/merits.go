package fit

import (
	"math"
	"slices"

	"github.com/mcpvet/mcpvet/inventory"
)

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
		if best = max(best, s.chance); s.chance >= likely && profiles[tool].Kind == inventory.Tool {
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
