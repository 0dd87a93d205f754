package compose

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/internal/check"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

// mostEdges is how many destinations the drawing shows; the notes name the rest.
const mostEdges = 8

// otherTopics stands for those that have no subheading of their own.
const otherTopics review.Topic = ""

var subheadings = map[review.Topic]string{
	check.Authentication: "Transport and authentication",
	check.DataFlow:       "Data flow",
	check.Provenance:     "Supply chain",
	otherTopics:          "Arguments and claims",
	check.PlantedText:    "Text aimed at the agent or the reviewer",
}

func topicOf(o review.Observation) review.Topic {
	if subheadings[o.Topic] == "" {
		return otherTopics
	}
	return o.Topic
}

func (c *composer) observations() {
	shown := take(c, partObservations, c.Observations)
	for _, topic := range []review.Topic{check.Authentication, check.DataFlow, check.Provenance, otherTopics, check.PlantedText} {
		items := c.observationItems(lists.Where(shown, func(o review.Observation) bool { return topicOf(o) == topic }))
		if len(items) > 0 {
			c.add(heading(3, subheadings[topic]))
		}
		if topic == check.DataFlow && c.room(partDrawing) > 0 {
			c.add(drawing(c.Flow))
		}
		c.add(doc.List{Items: items})
	}
	clear(c.noted)
	c.add(c.omitted(partObservations, len(c.Observations), "note"))
}

// observationItems gathers the observations that have one label under it.
func (c *composer) observationItems(observations []review.Observation) (items []doc.Item) {
	labelOf := func(o review.Observation) string {
		if o.Deployment != "" {
			return o.Label + " (" + o.Deployment + ")"
		}
		return o.Label
	}
	for _, group := range lists.Group(observations, labelOf) {
		label, lines := lead(labelOf(group[0]), ":"), said(lists.Map(group, c.observation)...)
		if len(lines) > 1 && len(label) > 0 {
			items = append(items, doc.Item{Text: label, Points: lists.Map(lines, doc.Line.Capitalised)})
		} else {
			items = append(items, lists.Map(lines, func(line doc.Line) doc.Item { return doc.Item{Text: doc.Spaced(label, line)} })...)
		}
	}
	return items
}

// answered is the observation's text, with who has settled it in place of "unknown".
func (c *composer) answered(o review.Observation) string {
	q := c.questions[o.Question]
	isFact := o.Topic == check.Authentication || o.Topic == check.Provenance
	if !isFact || q == nil || q.Reply == nil || strings.Contains(o.Text, " by the reviewer: ") {
		return o.Text
	}
	isAccepted := q.Reply.Reading == review.Accepted || q.Reply.By == review.ByReviewer && q.Reply.Reading != review.Unacceptable
	if !isAccepted {
		return o.Text
	}
	return bareUnknown().ReplaceAllString(o.Text, "answered by the "+string(q.Reply.By)+" rather than read from the files$1$2")
}

var bareUnknown = lexicon.Pattern(`^unknown([.;])|\bunknown(\.)$`)

func (c *composer) observation(o review.Observation) doc.Line {
	line := c.cited(c.answered(o), o.Evidence)
	for _, e := range take(c, partQuotes, lists.First(o.Evidence, mostQuotes)) {
		c.noted[e] = true
	}
	switch q := c.questions[o.Question]; {
	case q == nil || !c.asked[q.Number]:
		return doc.Spaced(line, doc.Spaced(c.question(o.Question)...))
	case q.Reply != nil && !c.summary: // an answer stands beside each statement that it bears on
		return doc.Spaced(line, doc.Text(questionLabel(q.Number)+":"), reply(q.Reply, "Owner"))
	}
	return doc.Spaced(line, doc.Text("See "+questionLabel(o.Question)+"."))
}

func drawing(flow review.Flow) doc.Drawing {
	plain := func(label string) string { return doc.Sentence(label).String() }
	d := doc.Drawing{Link: plain(flow.Link), Server: plain(flow.Server), Returns: plain(strings.Join(flow.Returns, "; "))}
	edges := flow.Downstream
	if len(edges) > mostEdges {
		edges = append(lists.First(edges, mostEdges-1), review.Edge{To: count(len(edges)-mostEdges+1, "more destination")})
	}
	for _, e := range edges {
		caption := doc.Sentence(e.Carries)
		if e.Excluded {
			caption = firstSaid(caption.Between("", " (only outside the subset)"), doc.Text("only outside the subset"))
		}
		d.Edges = append(d.Edges, doc.Edge{To: plain(e.To), Caption: caption.String(), Excluded: e.Excluded})
	}
	return d
}
