package fit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/fit/lexicon"
)

// assume adds what the reading of the task took on trust, and the content to which the task limits itself.
func (r *ranking) assume(result *Result, decisions []decision, operations []Operation) {
	servers := make([][]int, len(operations))
	for tool, row := range result.Rows {
		for _, operation := range row.Serves {
			if row.Verdict == Yes || row.ByName {
				servers[operation] = append(servers[operation], tool)
			}
		}
	}
	previous := -1
	for i := range r.demands {
		d := &r.demands[i]
		switch {
		case d.implied != stated && d.implied != toReadWriting:
		case len(servers[d.operation]) > 0:
			r.limitScope(result, d, servers[d.operation])
			previous = d.operation
		case previous >= 0 && !d.further && d.isOwnWork() && !r.hasCandidate(d.operation, decisions):
			for _, tool := range servers[previous] {
				result.Rows[tool].Serves = append(result.Rows[tool].Serves, d.operation)
			}
			result.Assumptions = append(result.Assumptions, fmt.Sprintf("To %s, the agent needs only what %s.",
				quoted(operations[d.operation].Text), r.names(servers[previous], "returns", "return")))
		}
	}
	for _, i := range r.skipped {
		result.Assumptions = append(result.Assumptions, fmt.Sprintf("%s is not in English, and was not matched.", quoted(operations[i].Text)))
	}
	if r.cutShort {
		result.Assumptions = append(result.Assumptions, "The task is long, and only its first operations were matched.")
	}
}

// isOwnWork reports whether the demand is to tell someone what the agent has already read.
func (d *demand) isOwnWork() bool {
	head := slices.IndexFunc(d.words, isQuestion)
	return d.request.Verb != "" && d.actions.Kinds()&lexicon.Look != 0 && (d.request.Word.Is(lexicon.Telling) || head >= 0)
}

func (r *ranking) hasCandidate(operation int, decisions []decision) bool {
	return slices.ContainsFunc(decisions, func(d decision) bool {
		return d.ground == nearlyServing && d.chance >= yesToRead && r.demands[d.demands[0]].operation == operation
	})
}

// limitScope notes writing or a store that the demand names and the server does not: "the HR handbook", "the sales board".
func (r *ranking) limitScope(result *Result, d *demand, tools []int) {
	for i, word := range d.words {
		qualifier := d.words[max(i-1, 0)]
		isQualified := i > 0 && strings.HasPrefix(word.noun, qualifier.noun) && !qualifier.isUsed() &&
			!qualifier.Is(lexicon.Light|lexicon.Time) && len(qualifier.Verb) == 0
		isWriting := word.Is(lexicon.Writing) && !word.Is(lexicon.Container) && !word.isUsed() && !d.Fresh
		if !word.last || !isWriting && (!word.Is(lexicon.Store) || !word.isDefinite() || !isQualified) {
			continue
		}
		limit := word.noun
		if _, rest, _ := strings.Cut(limit, " "); word.isDefinite() {
			limit = "the " + rest
		}
		if slices.Contains(result.ScopeLimits, limit) {
			continue
		}
		result.ScopeLimits = append(result.ScopeLimits, limit)
		if isWriting {
			result.Assumptions = append(result.Assumptions, fmt.Sprintf("No capability names %s; it is taken to be among what %s.",
				quoted(limit), r.names(tools, "can reach", "can reach")))
		}
	}
}

// names lists capabilities as the subject of a verb.
func (r *ranking) names(tools []int, singular, plural string) string {
	var names []string
	for _, tool := range tools {
		names = append(names, r.index.profiles[tool].Name.Value)
	}
	if len(names) == 1 {
		plural = singular
	}
	return inventory.Literals(names, 3) + " " + plural
}
