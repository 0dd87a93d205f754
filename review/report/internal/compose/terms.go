package compose

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

// controlsInBrief are, by label, the controls on which an approval most depends.
var controlsInBrief = map[string]string{
	"Tools":        "enable only these tools",
	"Scope":        "limit the server's access to what the task needs",
	"Network":      "secure the connection to the server",
	"Commands":     "confine its commands",
	"Statements":   "limit its statements",
	"Destinations": "limit the hosts that it can reach",
	"Recipients":   "limit the recipients",
	"Confirmation": "have a person confirm calls that can act",
	"Version":      "review each new version",
}

// headControls sums up the controls, once there is something to allow.
func (c *composer) headControls() {
	label, allows := "Controls to request", c.Suggestion.Decision != review.Hold
	if c.Decision != nil {
		label, allows = "Controls to put in place", c.Decision.Allows() && !c.Lapsed()
	}
	var brief []string
	for _, control := range c.Controls {
		reworded := slices.ContainsFunc(c.Statements(), func(s review.Statement) bool {
			return s.Part == review.PartControl && s.Label == control.Label && !s.Text.IsZero()
		})
		if words := controlsInBrief[control.Label]; words != "" && !reworded {
			brief = append(brief, words)
		}
	}
	if allows && len(brief) > 0 {
		c.labelled(label, doc.Text(strings.Join(text.Distinct(brief), "; ")+
			fmt.Sprintf(". See Suggested decision for all %d.", len(c.Controls))))
	}
}

const unknownEffect review.Effect = "unknown"

// inWords completes "can".
func inWords(e review.Effect) string {
	if e == review.Egress {
		return "send content out"
	}
	return string(e)
}

// effectsInBrief says what the subset can do, what it is not described to do, and what is left out.
func (o *outline) effectsInBrief(rows []*review.Capability) (words string) {
	chosen := lists.Set(o.Suggestion.Subset)
	if o.Decision != nil {
		chosen = lists.Set(o.Decision.Subset)
	}
	inside, outside := lists.Split(rows, func(row *review.Capability) bool { return row.Kind == inventory.Tool && chosen[row.Name] })
	changes := review.Effects()[1:]
	switch lacking := lists.Where(changes, func(e review.Effect) bool { return countWith(inside, e) == 0 }); {
	case len(rows) == 0:
	case len(inside) == 0:
		return tally(outside, review.Effects(), "capability") + "."
	case countWith(inside, review.Execute)+countWith(inside, unknownEffect) > 0: // either may do anything
		words = "in the subset, " + tally(inside, review.Effects(), "tool") + "."
	case len(lacking) == len(changes):
		words = "the subset is described as only reading."
	default:
		words = "in the subset, " + tally(inside, review.Effects(), "tool") + "; none is described as able to " +
			text.Join("or", lists.Map(lacking, inWords)) + "."
	}
	if rest := tally(outside, changes, "capability"); rest != "" {
		words += " Outside the subset, " + rest + "."
	}
	return words
}

// tally counts the rows that have each of the effects, and those whose effect is unknown.
func tally(rows []*review.Capability, effects []review.Effect, noun string) string {
	var counts []string
	for _, effect := range append(slices.Clip(effects), unknownEffect) {
		n := countWith(rows, effect)
		subject, can := strconv.Itoa(n), " can "+inWords(effect)
		if len(counts) == 0 {
			subject = count(n, noun)
		}
		if effect == unknownEffect {
			can = text.Agree(n, " has", " have") + " an unknown effect"
		}
		if n > 0 {
			counts = append(counts, subject+can)
		}
	}
	return text.Join("and", counts)
}

func countWith(rows []*review.Capability, effect review.Effect) (n int) {
	for _, row := range rows {
		if slices.Contains(row.Effects, effect) || effect == unknownEffect && len(row.Effects) == 0 {
			n++
		}
	}
	return n
}
