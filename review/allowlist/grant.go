package allowlist

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
)

// mostNames is how many names a caveat lists.
const mostNames = 50

// grant is what a review lets an agent use, in terms that no client is particular to.
type grant struct {
	key        string
	keyAssumed bool
	// tools is the subset, of which confirmed need a person's consent and unattended do not.
	tools, confirmed, unattended []string
	excluded                     []string
	resources, prompts           []string
	// uncaptured are tools of the subset whose names the server itself did not give.
	uncaptured []string
	// gone are names that were decided on, and that a later release no longer reads as tools.
	gone []string
}

func newGrant(r *review.Review, d dialect, serverKey string) (*grant, error) {
	subset, err := subsetOf(r)
	if err != nil {
		return nil, err
	}
	g := &grant{keyAssumed: serverKey == "", key: cmp.Or(serverKey, r.Server.Launch.Key, keyFromName(r.Server.Name))}
	// A key is never respelled, since rules under another spelling would limit nothing.
	isSyntax := !isPlain(g.key) || strings.ContainsAny(g.key, ":"+d.separators)
	if hides(g.key) || d.needsPlainKey && isSyntax {
		return nil, refusal("the server key "+inventory.Literal(g.key)+" cannot be written for this client",
			"rename the server in the client, with letters, digits and hyphens, and give that name with --server")
	}
	g.sortCapabilities(r.Capabilities, text.Distinct(subset))
	if len(g.tools) == 0 {
		return nil, refusal("the subset names "+inventory.Literal(g.gone[0])+", which is not a tool of the review",
			"open the record with mcpvet review and decide again")
	}
	return g, g.checkNames(d)
}

func (g *grant) sortCapabilities(capabilities []review.Capability, subset []string) {
	chosen := lists.Set(subset)
	var listed, changing []string
	for _, c := range capabilities {
		switch {
		case c.Kind == inventory.Prompt:
			g.prompts = append(g.prompts, c.Name)
		case c.Kind != inventory.Tool:
			g.resources = append(g.resources, c.Name)
		case !chosen[c.Name]:
			g.excluded = append(g.excluded, c.Name)
		default:
			listed = append(listed, c.Name)
			if !slices.Equal(c.Effects, []review.Effect{review.Read}) {
				changing = append(changing, c.Name)
			}
			if c.Origin != inventory.Captured {
				g.uncaptured = append(g.uncaptured, c.Name)
			}
		}
	}
	g.gone = lists.Without(subset, listed)
	g.tools = lists.Without(subset, g.gone)
	g.unattended = lists.Without(g.tools, changing)
	g.confirmed = lists.Without(g.tools, g.unattended)
}

func subsetOf(r *review.Review) ([]string, error) {
	// Neither is undone by new files: a reopened one must not give way to the mere suggestion.
	switch last := cmp.Or(r.Decision, r.Answers.Decision); {
	case last == nil:
	case last.Choice == review.Reject:
		return nil, refusal("the reviewer rejected this server on "+last.Time.Format(time.DateOnly),
			"leave it out of the client, or record a new decision with mcpvet review")
	case last.LapsedBy(r.Answers.Today):
		return nil, refusal("the decision lapsed on "+string(last.Lapses), "review the server again, and record a new decision with mcpvet review")
	}
	choice, subset, whose := r.Suggestion.Decision, r.Suggestion.Subset, "the suggestion"
	if r.Decision != nil {
		choice, subset, whose = r.Decision.Choice, r.Decision.Subset, "the reviewer's decision"
	}
	if choice != review.Allow && choice != review.Narrow {
		return nil, refusal(whose+" is hold, so no tool is allowed yet",
			"get the blocking questions answered (mcpvet questions), or record a decision with mcpvet review")
	}
	if len(subset) == 0 {
		return nil, refusal(whose+" allows no tool, and in some clients an empty list exposes every tool",
			"leave the server out of the client, or choose its tools with mcpvet review")
	}
	return subset, nil
}

// authority says whose subset the snippet holds, and for which version.
func authority(r *review.Review) string {
	name := cmp.Or(literal("", r.Server.Name), "the reviewed server")
	version := cmp.Or(literal(" at version ", r.Server.Version), ", whose version was not stated")
	subject := " It is for " + name + version + "; after an update, run mcpvet diff."
	switch decision := r.Decision; {
	case decision != nil:
		subject += when(decision.Lapses != "", " The decision lapses on "+string(decision.Lapses)+".")
		for _, condition := range decision.Conditions {
			subject += " Condition, which the snippet does not enforce: " + inventory.Literal(condition.String()) + "."
		}
		who := cmp.Or(literal("", decision.Reviewer.String()), "the reviewer")
		return "This is the subset that " + who + " decided on, on " + decision.Time.Format(time.DateOnly) + "." + subject
	case r.Answers.Decision != nil:
		return "This is only mcpvet's suggestion, not an approval: the saved decision no longer applies." + subject
	}
	return "This is only mcpvet's suggestion, not an approval: no reviewer has decided." + subject
}

// literal is supplied words after a lead, or is empty when they are.
func literal(lead, words string) string { return when(words != "", lead+inventory.Literal(words)) }

// caveats are those that hold for every client. Some may be empty.
func (g *grant) caveats(d dialect) []string {
	return []string{
		about("These names in the subset are not tools of the review, and are left out: ", g.gone),
		about("These names do not come from a captured tool list, so check their spelling against the server's: ", g.uncaptured),
		about("These tools are left out, but differ from one in the subset only in case or punctuation, so check that the client hides them: ", g.lookAlikes()),
		when(!d.toolsOnly, about("The snippet limits tools only, so these resources stay exposed: ", g.resources)),
		when(!d.toolsOnly, about("The snippet limits tools only, so these prompts stay exposed: ", g.prompts)),
		when(g.keyAssumed, "The server is assumed to be configured as "+inventory.Literal(g.key)+". Under another name, the snippet does not limit it."),
	}
}
