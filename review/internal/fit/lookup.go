package fit

import (
	"cmp"
	"slices"

	"github.com/mcpvet/mcpvet/inventory"
)

// addLookUps finds, for each identifier that a needed tool requires, a read-only tool that can supply it.
func (r *ranking) addLookUps(decisions []decision) {
	profiles := r.index.profiles
	var queue []int
	for tool, d := range decisions {
		if d.ground == serving {
			queue = append(queue, tool)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, n := range profiles[queue[0]].needs {
			source, certain := r.lookUpFor(n, queue[0], decisions)
			if source < 0 {
				continue
			}
			d := &decisions[source]
			switch {
			case d.ground == serving && (!n.identifier || !r.onlyPrepares(d) || !profiles[source].lists || profiles[source].canChange()):
				continue
			case certain && d.ground != supporting:
				d.ground, d.supports, d.argument = supporting, nil, n.argument
				queue = append(queue, source)
			case !certain && d.ground.verdict() == No:
				d.ground, d.argument = possibleLookUp, n.argument
			}
			if certain == (d.ground == supporting) && !slices.Contains(d.supports, queue[0]) {
				d.supports = append(d.supports, queue[0])
			}
		}
	}
}

// onlyPrepares reports whether a yes is needed only to find the things that an operation acts on.
func (r *ranking) onlyPrepares(d *decision) bool {
	return !slices.ContainsFunc(d.demands, func(i int) bool { return r.demands[i].implied != beforeChanging })
}

// lookUpFor returns the plainest tool that lists the thing, or -1. It is certain if its description says so.
func (r *ranking) lookUpFor(n need, needer int, decisions []decision) (source int, certain bool) {
	profiles := r.index.profiles
	var sources []int
	for _, posting := range r.index.postings[n.thing] {
		tool := int(posting.tool)
		p, d := &profiles[tool], decisions[tool]
		requiresIt := slices.ContainsFunc(p.needs, func(own need) bool { return own.thing == n.thing })
		if tool == needer || !p.isAbout(n.thing) || requiresIt || p.Kind != inventory.Tool || p.unread != "" || d.ground == onlyForbidden {
			continue
		}
		if d.ground == serving {
			return tool, true // it lists the thing, or creates it and so returns its identifier
		}
		if p.onlyReads() && !p.canChange() && p.lists {
			sources = append(sources, tool)
		}
	}
	if len(sources) == 0 {
		return -1, false
	}
	source = slices.MinFunc(sources, func(a, b int) int {
		return cmp.Or(cmp.Compare(len(profiles[a].name), len(profiles[b].name)), cmp.Compare(decisions[b].chance, decisions[a].chance))
	})
	p := &profiles[source]
	// One that needs a further identifier is only worth having if the task is about that thing too.
	strays := slices.ContainsFunc(p.needs, func(own need) bool {
		return own.identifier && r.whole.has(own.thing) == 0 &&
			!slices.ContainsFunc(profiles[needer].needs, func(n need) bool { return n.thing == own.thing })
	})
	return source, n.identifier && p.leadHead == n.thing && len(p.reading.Claims) > 0 && !strays
}
