package compose

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

func (c *composer) operations() {
	if len(c.Operations) == 0 {
		if c.task() != "" {
			c.paragraph(doc.Text("No operation could be read from the task."))
		}
		return
	}
	shown := take(c, partOperations, c.Operations)
	allStated := !slices.ContainsFunc(c.Operations, func(op review.Operation) bool { return !op.ByReviewer })
	var needs, forbids, unserved []doc.Line
	for _, op := range shown {
		line := doc.Label(strings.TrimSpace(op.Text))
		if op.ByReviewer && !allStated {
			line = doc.Join(line, doc.Text(" "), doc.Text("(set by the reviewer)").Stated())
		}
		if op.Forbidden {
			forbids = append(forbids, line)
			continue
		}
		needs = append(needs, line)
		if len(op.Capabilities) == 0 && len(c.Capabilities) > 0 {
			unserved = append(unserved, doc.Label(strings.TrimSpace(op.Text)))
		}
	}

	var sentences []doc.Line
	subject := "The task"
	if len(needs) > 0 {
		sentences, subject = append(sentences, sentence(doc.Text("The task needs: "), doc.Separated(", ", needs))), "It"
	}
	if len(forbids) > 0 {
		sentences = append(sentences, sentence(doc.Text(subject+" forbids: "), doc.Separated(", ", forbids)))
	}
	if allStated && len(shown) > 0 {
		sentences = append(sentences, doc.Text("These operations were set by the reviewer.").Stated())
	}
	if len(unserved) > 0 {
		sentences = append(sentences, sentence(doc.Text("No capability is known to serve "), doc.Separated(" or ", unserved)))
	}
	c.paragraph(doc.Separated(" ", append(sentences, c.omitted(partOperations, len(c.Operations), "operation"))))
}
