package fit

import (
	"cmp"
	"slices"

	"github.com/mcpvet/mcpvet/inventory"
)

// leftover is how far a capability accounts for words of the task that no yes does.
type leftover struct {
	tool   int
	weight float64
	// demand has the weightiest of those words.
	demand int
}

// The weights from which leftover words count.
const (
	someWords    = 0.08
	tellingWords = 0.2
	rareWords    = 0.5
)

// hedge moves doubt to where a needed tool is likeliest to hide: behind words that no
// yes accounts for, above all when part of the task has no yes or only a weak one.
func (r *ranking) hedge(decisions []decision) {
	const most, slight, fair, faint = 2, 0.14, 0.06, 0.02
	unserved, weak := r.gaps(decisions)
	var refused []leftover
	for _, l := range r.leftovers(decisions) {
		d, p := &decisions[l.tool], &r.index.profiles[l.tool]
		switch {
		case d.ground == nearlyServing && d.chance < slight && l.weight <= someWords && !unserved && (!weak || !p.onlyReads()):
			d.ground = r.refusal(l.tool, d.demands[0])
		case d.ground.verdict() == No && l.weight > someWords && (p.onlyReads() || r.demands[l.demand].asksFor(p)):
			refused = append(refused, l)
		}
	}
	slices.SortStableFunc(refused, func(a, b leftover) int { return cmp.Compare(b.weight, a.weight) })
	for place, l := range refused[:min(len(refused), most)] {
		d := &decisions[l.tool]
		named, _ := r.whole.covers(r.index.profiles[l.tool].name)
		standsOut := place == 0 && (l.weight >= rareWords || l.weight >= tellingWords && named >= 0.5)
		if standsOut || unserved || d.chance >= fair || weak && d.chance >= faint {
			d.ground, d.demands = nearlyServing, []int{l.demand}
		}
	}
}

// gaps reports whether some operation has no yes, and whether some stated demand has no strong answer.
func (r *ranking) gaps(decisions []decision) (unserved, weak bool) {
	const strong = 4
	served := map[int]bool{}
	for _, d := range decisions {
		for _, demand := range d.demands {
			if d.ground == serving {
				served[r.demands[demand].operation] = true
			}
		}
	}
	for i, o := range r.outcomes {
		if d := &r.demands[i]; d.implied == stated && !d.isOwnWork() {
			unserved, weak = unserved || !served[d.operation], weak || o.scores[o.winner] < strong
		}
	}
	return unserved, weak
}

// leftovers measures each described tool.
func (r *ranking) leftovers(decisions []decision) []leftover {
	all := make([]leftover, len(decisions))
	heaviest := make([]float64, len(decisions))
	for _, word := range r.whole.words {
		taken := 0.0
		for tool, d := range decisions {
			taken = max(taken, truth(d.ground == serving)*word.at(tool).strength())
		}
		demand := slices.IndexFunc(r.demands, func(d demand) bool {
			return d.verb == word.cue || slices.ContainsFunc(d.words, func(w placed) bool { return w.cue == word.cue })
		})
		for tool := range all {
			weight := word.weight * word.rarity * max(word.at(tool).strength()-taken, 0)
			all[tool].tool, all[tool].weight = tool, all[tool].weight+weight
			if demand >= 0 && weight > heaviest[tool] {
				all[tool].demand, heaviest[tool] = demand, weight
			}
		}
	}
	return slices.DeleteFunc(all, func(l leftover) bool {
		p := &r.index.profiles[l.tool]
		return p.Kind != inventory.Tool || p.unread != "" || p.deprecated
	})
}
