package fit

import (
	"cmp"
	"slices"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/fit/lexicon"
)

// The fitted chance of being needed from which a capability is a yes, or a near call.
const (
	yesToRead       = 0.33
	yesToChange     = 0.45
	yesWithoutWords = 0.6 // when only its kind of action matches
	nearCall        = 0.08
)

// ground is why a capability got its verdict.
type ground int

const (
	unrelated ground = iota
	serving
	supporting     // it supplies a required argument of a needed tool
	nearlyServing  // a near call
	nameOnly       // only its name fits
	unreadable     // it has no description that can be read
	possibleLookUp // it may supply an argument of a needed tool
	outdone        // another capability serves the operation better
	unasked        // it changes something, and no operation asks for that change
	onlyForbidden
)

func (g ground) verdict() Verdict {
	switch g {
	case serving, supporting:
		return Yes
	case nearlyServing, nameOnly, unreadable, possibleLookUp:
		return Unknown
	}
	return No
}

// decision is the answer for one capability, before it is put into words.
type decision struct {
	ground ground
	// chance is the fitted chance that the task needs it.
	chance float64
	// demands are those that it answers or may answer, the best first.
	demands []int
	// supports are the needed tools that it is a look-up for, and argument is what it supplies to the first.
	supports []int
	argument string
	breaches []breach
}

func (r *ranking) decide(m *model, operations []Operation) []decision {
	decisions := make([]decision, len(r.index.profiles))
	if len(r.demands) > 0 && len(decisions) > 0 {
		r.hold(m)
		standings := r.standings()
		for tool, merits := range r.merits(standings) {
			decisions[tool] = r.judge(tool, standings[tool].demand, sigmoid(dot(m.verdict[:], merits[:])))
		}
		r.dropSeconds(decisions)
		r.handOver(decisions)
		r.fillGaps(decisions)
		r.hedge(decisions)
	}
	for tool, p := range r.index.profiles {
		if d := &decisions[tool]; d.ground.verdict() == No && p.unread != "" {
			d.ground = unreadable
		}
	}
	r.applyProhibitions(decisions, operations)
	r.addLookUps(decisions)
	return decisions
}

// judge applies the rules that no weight may override.
func (r *ranking) judge(tool, best int, chance float64) decision {
	p, demand := &r.index.profiles[tool], &r.demands[best]
	d := decision{chance: chance, demands: r.demandsFor(tool, best)}
	described, named := r.evidence(tool, demand)
	for _, object := range []keyID{p.leadHead, p.nameHead} { // the task may name its object elsewhere
		described = described || p.unread == "" && r.whole.has(object) >= lexicon.Synonym && r.index.fieldsOf(object, tool)&inLead != 0
	}
	enough := yesToChange
	if !described {
		enough = yesWithoutWords
	} else if p.onlyReads() && !p.sends && !p.canChange() {
		enough = yesToRead
	}
	sameAction, _, _ := relate(demand.actions, p.described)
	related := described || named || sameAction || demand.seeks(p) || p.runs != "" || chance >= enough
	asked := demand.asksFor(p)
	switch {
	case chance < nearCall || !related || !asked && (chance < enough || !described):
		d.ground = r.refusal(tool, best)
	case p.unread != "" && chance < enough:
		d.ground = unreadable
	case p.unread != "" || named && !described:
		d.ground = nameOnly
	case r.isNoise(tool, best, chance):
		d.ground = outdone
	case chance < enough || !asked || !described && !demand.seeks(p):
		d.ground = nearlyServing
	default:
		d.ground = serving
	}
	return d
}

// isNoise reports whether a near call would only waste the reviewer's time: it is
// far behind the winner, and either deprecated or wanted for an implied step alone.
func (r *ranking) isNoise(tool, best int, chance float64) bool {
	const slight, farBehind = 0.24, 4
	o := r.outcomes[best]
	isMinor := r.demands[best].implied != stated || r.index.profiles[tool].deprecated
	return isMinor && chance < slight && o.shares[o.winner] > farBehind*o.shares[tool]
}

// refusal says why a capability is not needed.
func (r *ranking) refusal(tool, best int) ground {
	p := &r.index.profiles[tool]
	described, _ := r.evidence(tool, &r.demands[best])
	switch o := r.outcomes[best]; {
	case described && o.competes[tool] && o.winner != tool && r.demands[best].implied == stated:
		return outdone
	case p.changes() && !o.competes[tool] && !r.demands[best].isVague():
		return unasked
	}
	return unrelated
}

// fillGaps looks again at each stated demand that has no yes. If some tool clearly
// answers it, near-ties must not leave the subset unable to do the task, so the
// winner is a yes. If one may, the winner is a near call.
func (r *ranking) fillGaps(decisions []decision) {
	const clearly, leastShare, possibly = 0.9, 0.3, 0.06
	answered := make([]bool, len(r.demands))
	for tool, d := range decisions {
		for _, demand := range d.demands {
			answered[demand] = answered[demand] || d.ground == serving && r.index.profiles[tool].Kind == inventory.Tool
		}
	}
	for i, o := range r.outcomes {
		demand, d, p := &r.demands[i], &decisions[o.winner], &r.index.profiles[o.winner]
		if answered[i] || demand.implied != stated || demand.further || !o.competes[o.winner] || p.unread != "" {
			continue
		}
		described, _ := r.evidence(o.winner, demand)
		asked, _, _ := relate(demand.actions, p.described)
		switch share := o.shares[o.winner]; {
		case d.ground == nearlyServing && described && o.served >= clearly && share >= leastShare,
			d.ground == nearlyServing && asked && !p.onlyReads() && r.whole.has(p.leadHead) >= lexicon.Synonym && share >= leastShare:
			d.ground, d.demands = serving, r.demandsFor(o.winner, i)
		case d.ground.verdict() == No && (described || asked && !p.onlyReads()) && share >= possibly:
			d.ground, d.demands = nearlyServing, []int{i}
		}
	}
}

// handOver gives a demand to its close runner-up when the winner is really there for
// another: the tool that commits also speaks of changes, but it does not stage them.
func (r *ranking) handOver(decisions []decision) {
	const muchBetter, closeBehind = 1.5, 0.7
	for i, o := range r.outcomes {
		w, second := &decisions[o.winner], -1
		if r.demands[i].implied != stated || w.ground != serving || !slices.ContainsFunc(w.demands, func(other int) bool {
			return r.demands[other].operation != r.demands[i].operation && r.outcomes[other].scores[o.winner] > o.scores[o.winner]+muchBetter
		}) {
			continue
		}
		for tool, score := range o.scores {
			if tool != o.winner && o.competes[tool] && score > o.scores[o.winner]-closeBehind && (second < 0 || score > o.scores[second]) {
				second = tool
			}
		}
		if second < 0 || decisions[second].ground != nearlyServing {
			continue
		}
		if described, _ := r.evidence(second, &r.demands[i]); described {
			decisions[second].ground, decisions[second].demands = serving, []int{i}
			w.demands = slices.DeleteFunc(w.demands, func(demand int) bool { return demand == i })
		}
	}
}

// dropSeconds makes a near call of a yes that won nothing and does the same as the winner.
func (r *ranking) dropSeconds(decisions []decision) {
	for tool := range decisions {
		d, p := &decisions[tool], &r.index.profiles[tool]
		isWanted := func(demand int) bool {
			winner := r.outcomes[demand].winner
			return winner == tool || decisions[winner].ground != serving || r.complements(tool, winner, demand)
		}
		if d.ground == serving && p.Kind == inventory.Tool && !slices.ContainsFunc(d.demands, isWanted) {
			d.ground = nearlyServing
		}
	}
}

// complements reports whether a capability does a part of the job that the winner does not.
func (r *ranking) complements(tool, winner, demand int) bool {
	const realShare = 0.2
	p, w := &r.index.profiles[tool], &r.index.profiles[winner]
	return p.lists != w.lists || p.searches != w.searches && r.outcomes[demand].shares[tool] > realShare || r.addsWords(tool, winner, demand)
}

// addsWords reports whether a capability is named for a word of the operation that the winner does not account for.
func (r *ranking) addsWords(tool, winner, demand int) bool {
	return slices.ContainsFunc(r.demands[demand].whole.words, func(w placed) bool {
		return w.at(tool).name >= lexicon.Synonym && w.at(winner).name < w.at(tool).name && !w.Is(lexicon.Light)
	})
}

// demandsFor lists the best demand of a capability, then the others of which it took a fair share.
func (r *ranking) demandsFor(tool, best int) []int {
	const fairShare = 0.3
	demands := []int{best}
	for d, o := range r.outcomes {
		if d != best && o.shares[tool] >= fairShare && r.demands[d].asksFor(&r.index.profiles[tool]) {
			demands = append(demands, d)
		}
	}
	// What the task says outright makes the better reason.
	slices.SortStableFunc(demands, func(a, b int) int {
		return cmp.Compare(truth(r.demands[a].implied != stated), truth(r.demands[b].implied != stated))
	})
	return demands
}

// evidence reports whether the description, and whether the name, has a word of the operation.
func (r *ranking) evidence(tool int, d *demand) (described, named bool) {
	isChief, _, _ := relate(d.actions, r.index.profiles[tool].chief)
	least := float32(0)
	if !r.index.profiles[tool].onlyReads() {
		least = 0.2 // a loose association outside the lead is too little for a change
	}
	for _, word := range d.whole.words {
		h := word.at(tool)
		if word.cue == d.verb && h.lead < lexicon.Synonym && h.name < lexicon.Synonym && d.head() >= 0 && !isChief {
			continue // a kindred verb in passing says nothing about the object
		}
		described, named = described || h.lead > 0 || h.other > least, named || h.name > 0
	}
	return described, named
}
