package fit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/fit/lexicon"
)

// row puts a decision into words.
func (r *ranking) row(tool int, decisions []decision, operations []Operation) Row {
	d, p := &decisions[tool], &r.index.profiles[tool]
	row := Row{Verdict: d.ground.verdict(), ByName: d.ground == nameOnly}
	for _, b := range d.breaches {
		if !slices.Contains(row.Violates, b.demand.operation) {
			row.Violates = append(row.Violates, b.demand.operation)
		}
	}
	switch d.ground {
	case serving, nearlyServing, nameOnly:
		r.explainServing(&row, tool, decisions, operations)
	case supporting, possibleLookUp:
		r.explainLookUp(&row, d, p)
	case unreadable:
		row.Reason = p.unread
		row.Explanation = "Its purpose is unknown: " + p.unread + "."
	case onlyForbidden:
		found := r.matchesOf(tool, d.breaches[0].demand)
		row.Reason, row.Evidence, row.Words = "forbidden", found.evidence, found.words
		row.Explanation = fmt.Sprintf("The task forbids %s, which it can do.", quoted(operations[row.Violates[0]].Text))
	case outdone, unasked:
		r.explainRefusal(&row, tool, decisions)
	default:
		row.Explanation = noMatch
	}
	return row
}

const noMatch = "No operation of the task matches what it describes."

func quoted(text string) string { return "“" + plain(text) + "”" }

// plain keeps the task's words from reading as markup, which in mcpvet's sentences is the backtick.
func plain(text string) string { return strings.ReplaceAll(text, "`", "") }

func (r *ranking) explainServing(row *Row, tool int, decisions []decision, operations []Operation) {
	d, p := &decisions[tool], &r.index.profiles[tool]
	best := &r.demands[d.demands[0]]
	var uses []string
	for _, i := range d.demands {
		if demand := &r.demands[i]; !slices.Contains(row.Serves, demand.operation) && (demand.implied == stated || demand == best) {
			row.Serves, uses = append(row.Serves, demand.operation), append(uses, demand.phrase(operations, p))
		}
	}
	found := r.matchesOf(tool, best)
	row.Evidence, row.Words = found.evidence, found.words
	use := uses[0]
	switch d.ground {
	case nameOnly:
		row.Reason = "fits " + quoted(use) + " by name alone"
		row.Evidence = append(row.Evidence, p.Name.Cite())
		row.Explanation = fmt.Sprintf("Its name suggests %s, but a name establishes nothing: %s.", quoted(use), cmp.Or(p.unread, "its description has no word of that operation"))
	case nearlyServing:
		row.Reason = "may serve " + quoted(use)
		row.Explanation = fmt.Sprintf("A near call for %s: %s, but %s.", quoted(use), found, r.doubt(tool, decisions))
	default:
		row.Reason = plain(strings.Join(uses[:min(len(uses), 2)], "; "))
		row.Explanation = fmt.Sprintf("Serves %s: %s.", quoted(use), found)
		row.AlsoGrants = r.alsoGrants(tool, d)
		if len(row.Violates) > 0 {
			row.Explanation += fmt.Sprintf(" The task forbids %s, which it can also do.", quoted(operations[row.Violates[0]].Text))
		}
	}
	if best.implied != stated && best.request.Actions.Kinds()&(lexicon.Look|lexicon.Make) == 0 && best.request.Verb != "" {
		row.Serves = nil // a step before it does not carry out the change that the operation asks for
	}
}

// phrase words the demand for a table cell: the operation, or its part if it lists several things.
func (d *demand) phrase(operations []Operation, p *profile) string {
	const shortOperation = 48
	text := operations[d.operation].Text
	switch {
	case d.implied == beforeChanging && p.lists:
		return "find " + d.Subject + " to " + d.request.Verb
	case d.implied == beforeChanging:
		return "read " + d.Subject + " to " + d.request.Verb
	case d.implied == toOpenPage:
		return "open " + d.Subject
	case d.implied != stated:
		return d.actions[0].Name + " " + d.Subject
	case len(text) <= shortOperation || d.Text == "":
		return text
	case len(d.request.Verb)+len(d.Text) <= shortOperation || d.Subject == "":
		text = d.Text
	default:
		text = d.Brief
	}
	if d.further && d.Added || d.request.Verb == "" {
		return text
	}
	return d.request.Verb + " " + text
}

// doubt says what keeps a near call from being a yes.
func (r *ranking) doubt(tool int, decisions []decision) string {
	best, p := decisions[tool].demands[0], &r.index.profiles[tool]
	winner := r.outcomes[best].winner
	switch {
	case !r.demands[best].asksFor(p) && p.onlyReads():
		return "it only reads, and the task does not say that it is needed"
	case !r.demands[best].asksFor(p):
		return "the operation asks for no such change"
	case winner != tool && decisions[winner].ground == serving:
		return inventory.Literal(r.index.profiles[winner].Name.Value) + " fits better"
	case r.demands[best].implied != stated:
		return "the task does not say that it is needed"
	}
	return "the match is weak"
}

func (r *ranking) explainLookUp(row *Row, d *decision, p *profile) {
	var names []string
	for _, tool := range d.supports {
		names = append(names, r.index.profiles[tool].Name.Value)
	}
	needers, argument := inventory.Literals(names, 2), inventory.Literal(d.argument)
	row.Evidence = []inventory.Citation{p.citeLead()}
	if d.ground == supporting {
		row.Supports, row.Reason = names, "look-up for "+needers
		row.Explanation = fmt.Sprintf("A read-only look-up that supplies %s, which %s requires.", argument, inventory.Literal(names[0]))
		return
	}
	row.Reason = "possible look-up for " + needers
	row.Explanation = fmt.Sprintf("It may supply %s for %s, unless the agent is given that value.", argument, inventory.Literal(names[0]))
}

// explainRefusal says why a capability that shares words with an operation is still not needed.
func (r *ranking) explainRefusal(row *Row, tool int, decisions []decision) {
	const closeScore = 4
	d, p := &decisions[tool], &r.index.profiles[tool]
	demand, o := &r.demands[d.demands[0]], r.outcomes[d.demands[0]]
	winner := &r.index.profiles[o.winner]
	same, broader, _ := relate(demand.actions, p.described)
	switch {
	case d.ground == unasked:
		row.Explanation = "No operation of the task asks for the change that it makes."
	case decisions[o.winner].ground != serving || o.scores[o.winner]-o.scores[tool] > closeScore &&
		(!same || p.nameHead != winner.nameHead) || !same && !broader:
		row.Explanation = noMatch
	case p.breadth() > winner.breadth():
		row.Reason = inventory.Literal(winner.Name.Value) + " serves with less access"
		row.Explanation = fmt.Sprintf("For %s, %s.", quoted(demand.brief()), row.Reason)
	default:
		row.Explanation = fmt.Sprintf("For %s, %s fits better.", quoted(demand.brief()), inventory.Literal(winner.Name.Value))
	}
}

func (d *demand) brief() string { return strings.TrimSpace(d.request.Verb + " " + d.Brief) }

// breadth counts the kinds of change that a capability grants.
func (p *profile) breadth() float64 {
	return truth(p.writes) + truth(p.deletes) + 2*truth(p.executes) + truth(len(p.choices) > 1 && p.changes())
}
