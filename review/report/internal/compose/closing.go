package compose

import (
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

func (c *composer) verification() {
	steps := lists.Map(take(c, partSteps, c.Verification), func(step review.Step) doc.Line {
		return doc.Spaced(sentence(doc.Sentence(step.Action)), sentence(under("Expected", doc.Sentence(step.Expected))))
	})
	c.introduced(doc.Text("For a separately authorized task, with synthetic data and the controls applied. None has been run."), numbered(steps))
	c.add(c.omitted(partSteps, len(c.Verification), "step"))
}

func (c *composer) assumptions() {
	c.add(bullets(lists.Map(take(c, partAssumptions, c.Assumptions), doc.Sentence)...), c.omitted(partAssumptions, len(c.Assumptions), "assumption"))
}
