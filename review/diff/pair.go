package diff

import (
	"maps"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
)

const (
	// renameLikeness is the share of their words that two definitions need in common to be one capability.
	renameLikeness = 0.7
	// mostComparisons bounds the search for renames; past it they show as removed and added.
	mostComparisons = 250_000
)

// pairOff finds for each of after the first free one of before that has its key, or nil. gone are those left free.
func pairOff[T any, Key comparable](before, after []T, key func(T) Key) (formers []*T, gone []T) {
	free := map[Key][]int{}
	for i, item := range before {
		free[key(item)] = append(free[key(item)], i)
	}
	formers = make([]*T, len(after))
	for i, item := range after {
		if same := free[key(item)]; len(same) > 0 {
			formers[i], free[key(item)] = &before[same[0]], same[1:]
		}
	}
	left := slices.Concat(slices.Collect(maps.Values(free))...)
	slices.Sort(left)
	return formers, lists.Map(left, func(i int) T { return before[i] })
}

func idOf(row review.Capability) inventory.ID { return row.ID() }

// pairRenamed gives a former to rows that have none. It needs like words and equal effects:
// a reader that became a deleter is a new capability. It returns those that are still gone.
func pairRenamed(gone, rows []review.Capability, formers []*review.Capability) []review.Capability {
	newRows := len(lists.Where(formers, func(former *review.Capability) bool { return former == nil }))
	if len(gone)*newRows > mostComparisons {
		return gone
	}
	vocabularies := lists.Map(gone, vocabulary)
	for i, row := range rows {
		if formers[i] != nil || row.Description == "" {
			continue
		}
		words, best, bestLikeness := vocabulary(row), -1, renameLikeness
		for j := range gone {
			if gone[j].Kind != row.Kind || !slices.Equal(derivedEffects(&gone[j]), derivedEffects(&row)) {
				continue
			}
			if like := likeness(words, vocabularies[j]); like > bestLikeness {
				best, bestLikeness = j, like
			}
		}
		if best >= 0 {
			formers[i] = new(gone[best])
			gone, vocabularies = slices.Delete(gone, best, best+1), slices.Delete(vocabularies, best, best+1)
		}
	}
	return gone
}

func derivedEffects(row *review.Capability) []review.Effect {
	if row.Derived.Effects != nil {
		return row.Derived.Effects
	}
	return row.Effects
}

func vocabulary(row review.Capability) map[string]bool {
	arguments := lists.Map(row.Arguments, func(a review.Argument) string { return "argument " + a.Path })
	return lists.Set(strings.Fields(strings.ToLower(row.Description)), arguments)
}

func likeness(a, b map[string]bool) float64 {
	shared := 0
	for word := range a {
		if b[word] {
			shared++
		}
	}
	return float64(shared) / float64(max(1, len(a)+len(b)-shared))
}
