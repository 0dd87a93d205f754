package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/checks"
	"github.com/mcpvet/mcpvet/review/internal/fit"
)

// leadingHolds leaves room in the head for the steps that have no tool.
const leadingHolds = 3

func (d *draft) suggest() {
	d.Suggestion = Suggestion{Decision: Narrow, Subset: d.toolNames(d.needed)}
	holds, limits := d.holds(), d.limits()
	switch {
	case len(holds) > 0:
		d.Suggestion.Decision = Hold
		if !d.anyMatch() && !slices.Contains(d.candidate, true) {
			limits = nil
		}
		d.Suggestion.Reasons = slices.Concat(holds, d.shortfalls(), limits)
		if len(d.Suggestion.Reasons) > leadingHolds+1 {
			d.Suggestion.Further = slices.Concat(holds[min(len(holds), leadingHolds):], limits)
		}
	case len(limits) == 0:
		d.Suggestion.Decision = Allow
		d.Suggestion.Reasons = append([]string{d.onItsBasis("every capability serves the task")}, d.shortfalls()...)
	default:
		d.Suggestion.Reasons = slices.Concat([]string{d.coverage()}, d.shortfalls(), limits)
	}
}

// holds lists what blocks, each with the answer that would lift it.
func (d *draft) holds() []string {
	var reasons []string
	candidates, noInventory := d.candidates(), d.question(checks.GapQuestion(inventory.NoInventory))
	switch {
	case len(d.Operations) == 0 && strings.TrimSpace(d.task.String()) == "":
		reasons = append(reasons, "No task is stated. One sentence on what the agent needs this server for (`--task`) would lift this.")
	case len(d.Capabilities) == 0 && noInventory == nil:
		reasons = append(reasons, "The server lists no capability, so nothing matches the task. A list taken with the intended credential and settings would lift this.")
	case len(d.Capabilities) == 0:
		if !noInventory.Holds() {
			reasons = append(reasons, "There is still no tool inventory. Supplying it as a file would lift this.")
		}
	case !d.anyMatch() && len(candidates) == 0:
		reasons = append(reasons, "mcpvet finds nothing described that matches the task. Steps stated outright (`--needs`), or a row marked yes by the reviewer, would lift this.")
	}
	for _, q := range d.Questions {
		switch {
		case !q.Holds():
		case q.Reply != nil && !q.AnsweredBy(q.Reply.Text.String()):
			reasons = append(reasons, fmt.Sprintf("%s The owner's reply to Q%d does not answer it.", q.hold, q.Number))
		case q.Reply != nil:
			reasons = append(reasons, fmt.Sprintf("%s The owner has replied to Q%d; the hold stays until the reviewer accepts that reply.", q.hold, q.Number))
		default:
			reasons = append(reasons, fmt.Sprintf("%s (Q%d).", strings.TrimSuffix(q.hold, "."), q.Number))
		}
	}
	undescribed := d.question(neededEffectQuestion)
	if len(candidates) > 0 && (undescribed == nil || undescribed.Reply != nil) {
		reasons = append(reasons, inventory.Literals(candidates, 3)+" may serve the task, but the supplied text does not establish it. "+
			"The reviewer's yes or no on "+text.Agree(len(candidates), "that row", "those rows")+" would lift this.")
	}
	return reasons
}

// coverage never says that the task is covered before a person has confirmed its steps.
func (d *draft) coverage() string {
	switch {
	case len(d.unserved()) > 0:
		return d.onItsBasis("only some steps have a tool")
	case d.Basis() != "":
		return d.onItsBasis("each step has a likely tool")
	case len(d.missingLookUps()) > 0:
		return d.onItsBasis("each step has a tool")
	}
	return d.onItsBasis("the subset covers the task")
}

func (d *draft) onItsBasis(claim string) string {
	lead := "The reviewer has confirmed the steps: "
	if basis := d.Basis(); basis != "" {
		lead = "By " + basis + ", not yet confirmed by the reviewer, "
	}
	return lead + claim + "."
}

// shortfalls names each step that has no clear tool, with its likeliest ones.
func (d *draft) shortfalls() []string {
	const mostSteps, mostTools = 4, 3
	candidates := d.candidates()
	var unclear, impossible []string
	for _, op := range d.Operations {
		step := quoted(op.Text)
		likeliest := slices.DeleteFunc(slices.Clone(op.Ranked), func(name string) bool { return !slices.Contains(op.Candidates, name) })
		switch {
		case op.Forbidden || len(op.Capabilities) > 0 || len(d.Capabilities) == 0:
		case slices.ContainsFunc(op.Candidates, func(name string) bool { return slices.Contains(candidates, name) }):
		case len(likeliest) > 0 && len(d.where(func(_ int, c *Capability) bool { return c.Name == likeliest[0] && c.Forbidden })) > 0:
			unclear = append(unclear, step+" ("+inventory.Literal(likeliest[0])+" may, but the task also rules it out)")
		case len(likeliest) > 0:
			unclear = append(unclear, step+" (perhaps "+inventory.Literals(lists.First(likeliest, mostTools), mostTools)+")")
		case op.Confirmed || op.Supplied || len(op.Ranked) == 0:
			impossible = append(impossible, step)
		default:
			unclear = append(unclear, step+" (nearest: "+inventory.Literals(lists.First(op.Ranked, 2), 2)+")")
		}
	}
	reasons := d.missingLookUps()
	if more := len(unclear) - mostSteps; more > 1 {
		unclear = append(unclear[:mostSteps], fmt.Sprintf("%d more steps", more))
	}
	if len(unclear) > 0 {
		reasons = append(reasons, "No tool clearly serves "+text.Join("or", unclear)+".")
	}
	if len(impossible) > 0 {
		reasons = append(reasons, "No tool serves "+text.Join("or", impossible)+".")
	}
	return reasons
}

// missingLookUps names each look-up that the reviewer left out although a needed tool depends on it.
func (d *draft) missingLookUps() []string {
	var reasons []string
	for i := range d.Capabilities {
		row, supports := &d.Capabilities[i], d.result.Rows[i].Supports
		if row.Derived.Match != Yes || row.Match == Yes {
			continue
		}
		if dependants := d.where(func(_ int, c *Capability) bool { return c.Match == Yes && slices.Contains(supports, c.Name) }); dependants != nil {
			reasons = append(reasons, inventory.Literal(row.Name)+" is left out, so "+inventory.Literals(namesOf(dependants), 2)+
				" must get a required argument from elsewhere.")
		}
	}
	return reasons
}

// limits says what keeps the suggestion from being allow.
func (d *draft) limits() []string {
	var reasons []string
	if names := namesOf(d.where(func(_ int, c *Capability) bool { return c.Match == Yes && c.Forbidden })); len(names) > 0 {
		reasons = append(reasons, inventory.Literals(names, 3)+text.Agree(len(names), " is", " are")+
			" needed but can also do what the task forbids, which an allowlist does not prevent.")
	}
	unjustified := namesOf(d.where(d.needsJustification))
	switch n := len(unjustified); {
	case n > mostToJustify:
		reasons = append(reasons, fmt.Sprintf("%d other capabilities stay out%s.", n, d.forbiddenClause(n)))
	case n > 3:
		reasons = append(reasons, fmt.Sprintf("%d other capabilities need justification%s.", n, d.forbiddenClause(n)))
	case n > 0:
		reasons = append(reasons, inventory.Literals(unjustified, 3)+text.Agree(n, " needs", " need")+" justification"+d.forbiddenClause(n)+".")
	}
	if doubts := d.doubts(); doubts != "" {
		reasons = append(reasons, doubts)
	}
	if d.analysis.evidence.HasGap(inventory.Unresolved) {
		reasons = append(reasons, "The server may have more tools than were found, so only those named here can be allowed.")
	}
	if d.analysis.evidence.HasGap(inventory.UnlistedKind) {
		reasons = append(reasons, "Resources or prompts are advertised but not listed, so they are not reviewed and stay out.")
	}
	return reasons
}

// doubts names the likeliest unknown rows with their steps, since those are what a subset most often lacks.
func (d *draft) doubts() string {
	const mostNamed = 3
	isOpen := func(i int, c *Capability) bool {
		return c.Match == Unknown && !d.candidate[i] && !d.needsJustification(i, c)
	}
	unknown, served := namesOf(d.where(isOpen)), func(c fit.CloseCall) bool {
		return isOpen(c.Row, &d.Capabilities[c.Row]) && len(d.Operations[c.Step].Capabilities) > 0
	}
	likeliest := lists.First(lists.Where(d.result.CloseCalls, served), mostNamed)
	stay := text.Agree(len(unknown), "it stays", "they stay") + " out until settled."
	switch {
	case len(unknown) == 0:
		return ""
	case len(likeliest) == 0:
		return "Whether the task needs " + inventory.Literals(unknown, 2) + " is unknown, so " + stay
	}
	var parts []string
	for _, calls := range lists.Group(likeliest, func(c fit.CloseCall) int { return c.Step }) {
		names := lists.Map(calls, func(c fit.CloseCall) string { return d.Capabilities[c.Row].Name })
		parts = append(parts, inventory.Literals(names, mostNamed)+" for "+quoted(d.Operations[calls[0].Step].Text))
	}
	if more := len(unknown) - len(likeliest); more > 0 {
		parts = append(parts, fmt.Sprintf("and %d more", more))
	}
	return "The task may also need " + strings.Join(parts, "; ") + ". " + text.Capitalise(stay)
}

func (d *draft) forbiddenClause(unjustified int) string {
	names := namesOf(d.where(func(_ int, c *Capability) bool { return c.Match == No && c.Forbidden }))
	slices.SortStableFunc(names, func(a, b string) int { return slices.Index(d.forbidden, a) - slices.Index(d.forbidden, b) })
	doIt := text.Agree(len(names), "seems", "seem") + " to do what the task forbids"
	switch n := len(names); {
	case n == 0:
		return ""
	case n == unjustified:
		return text.Agree(n, ": it ", ": they ") + doIt
	case unjustified <= 3:
		return "; " + inventory.Literals(names, 2) + " " + doIt
	default:
		return ", including " + inventory.Literals(names, 2) + ", which " + doIt
	}
}

// quoted sets off a phrase of the task or of a person.
func quoted(phrase string) string { return "“" + strings.ReplaceAll(phrase, "`", "'") + "”" }
