package compose

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

// These keep the head to half a page. What they leave out stands in a later section.
const (
	headTaskLength = 600
	headNames      = 12
	headReasons    = 5
	headSteps      = 6
	headFindings   = 3
	headSecrets    = 12 // a file may be full of keys
)

func (c *composer) title() doc.Line {
	name := bounded(c.Server.Name, "a server with an overlong name")
	if strings.TrimSpace(name) == "" {
		name = "unnamed server"
	}
	status := "draft"
	if c.Lapsed() {
		status = "lapsed"
	} else if c.Decision != nil {
		status = "decided"
	}
	subject := strings.TrimSpace(name + " " + bounded(c.Server.Version, ""))
	return doc.Text("MCP server review: " + subject + " (" + status + ")")
}

// head answers an approver's questions in order: what is asked, what is decided or suggested, on which terms, and what to know.
func (c *composer) head() {
	c.labelled("Task", c.headTask())
	know := "Before deciding"
	if d := c.Decision; d != nil {
		decision := sentence(doc.Label("Decision: "+choiceWords(d.Choice)), c.headSubset(d.Choice, d.Subset))
		c.add(decision.Between("", " Decided "+c.signature(d)+".").Stated())
		rationale := strings.TrimSpace(d.Rationale.String())
		if d.Choice != c.Suggestion.Decision && len(rationale) <= headTaskLength && !c.summary {
			c.labelled("Rationale", doc.Quote(rationale))
		}
		know = "Worth knowing"
	}
	c.labelled("Reopened", when(len(c.Reopened) > 0, doc.Text("the evidence or the task has changed since this review was saved; see Suggested decision.")))
	c.headStanding()
	c.headSuggestion()
	c.labelled("Effects", doc.Text(c.effects))
	c.headRules()
	c.headControls()
	c.labelled("Deployment", when(len(c.Authentication.Summary) <= headTaskLength, doc.Sentence(c.deployment())))
	c.secretsInSource()
	c.labelled(know, points(c, partHighlights, c.Highlights, "point", func(n inventory.Note) doc.Line { return c.cited(n.Text, lists.First(n.Evidence, 1)) })...)
	c.add(when(c.summary, doc.Text("This is a summary. The full report is the attachment.")))
}

func (c *composer) deployment() string {
	for _, o := range c.Observations {
		if o.Check == "transport" && c.answered(o) != o.Text {
			return strings.Replace(c.Authentication.Summary, "runs is unknown", "runs is answered in "+questionLabel(o.Question), 1)
		}
	}
	return c.Authentication.Summary
}

func (c *composer) task() string { return strings.TrimSpace(c.Task.String()) }

func (c *composer) taskIsLong() bool { return utf8.RuneCountInString(c.task()) > headTaskLength }

// headTask gives the steps of a ticket that is too long to quote.
func (c *composer) headTask() doc.Line {
	switch {
	case c.task() == "" && len(c.Operations) == 0:
		return doc.Text("none was stated.")
	case c.room(partTask) == 0:
		return doc.Text("see the attachment.")
	case c.task() != "" && !c.taskIsLong():
		return doc.Quote(c.task())
	}
	rest := len(c.Operations) - headSteps
	return doc.Spaced(
		c.steps(lists.First(c.Operations, headSteps), func(op review.Operation) doc.Line { return doc.Text(op.Text) }),
		when(rest > 0, doc.Text("That leaves out "+count(rest, "more point")+".")),
		when(c.task() != "", doc.Text("The whole request is under Capabilities.")),
	)
}

// reasons divides the suggestion's between the head and its own section.
func (c *composer) reasons() (leading, further []string) {
	given := take(c, partReasons, c.Suggestion.Reasons)
	leading = lists.First(lists.Without(given, c.Suggestion.Further), headReasons)
	return leading, lists.Without(given, leading)
}

func (c *composer) headSuggestion() {
	s := c.Suggestion
	subset := c.headSubset(s.Decision, s.Subset)
	switch replaced := doc.Text(". The decision above takes its place"); {
	case c.Decision == nil:
	case len(c.difference(s.Decision, s.Subset)) == 0:
		subset = doc.Text(", as decided")
	case slices.Equal(s.Subset, c.Decision.Subset):
		subset = replaced
	default:
		subset = doc.Join(subset, replaced)
	}
	c.add(sentence(doc.Label("Suggestion: "+choiceWords(s.Decision)), subset))
	leading, further := c.reasons()
	more := when(len(further) > 0, doc.Spaced(c.blocking(), doc.Text("See Suggested decision for "+count(len(further), "more reason")+".")))
	c.add(bullets(append(lists.Map(leading, doc.Sentence), more, c.omitted(partReasons, len(s.Reasons), "reason"))...))
}

// headSubset follows a choice with the tools that it covers.
func (c *composer) headSubset(choice review.Choice, subset []string) doc.Line {
	all := count(len(c.Capabilities), "capability")
	intro := fmt.Sprintf(", %d of %s: ", len(subset), all)
	switch hasUnseen := c.Decision != nil && len(c.Decision.Grounds.Unseen) > 0; {
	case choice == review.Hold:
		intro = ". Afterwards, consider" + intro[1:]
	case choice != review.Allow || hasUnseen:
	case len(subset) == len(c.Capabilities):
		intro = ", " + count(len(subset), "tool") + ": "
	default:
		intro = ", all " + all + ". The tools: "
	}
	return names(subset, min(headNames, c.room(partSubset))).Between(intro, "")
}

func (c *composer) secretsInSource() {
	shown := take(c, partSubset, lists.First(c.SecretsInSource, headSecrets))
	var places []doc.Line
	for i, s := range shown {
		if i > 0 && s.File == shown[i-1].File && s.Kind == shown[i-1].Kind {
			places = append(places, doc.Code("line "+strconv.Itoa(s.Line)).Between("another at ", ""))
		} else {
			places = append(places, doc.Code(s.File+":"+strconv.Itoa(s.Line)).Between(s.Kind+" at ", ""))
		}
	}
	if rest := len(c.SecretsInSource) - len(shown); rest > 0 {
		places = append(places, doc.Text(count(rest, "value")+" listed in the JSON report"))
	}
	c.labelled("Secrets in the source",
		doc.Series(places).Between("the code appears to hold ", ". No value is repeated here. Ask the publisher to rotate each one that is real."))
}
