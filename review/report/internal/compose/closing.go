package compose

import (
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

func (c *composer) verification() {
	if len(c.Verification) == 0 {
		c.paragraph(doc.Text("No step can be written from the supplied material."))
		return
	}
	steps := each(take(c, partSteps, c.Verification), func(step review.Step) doc.Line {
		line := sentence(doc.Sentence(step.Action))
		if step.Expected == "" {
			return line
		}
		return sentence(line, doc.Text(" "), lead("Expected", ":"), doc.Sentence(step.Expected))
	})
	if len(steps) > 0 {
		c.paragraph(doc.Text("For a separately authorized task, with synthetic data and the controls applied. None has been run."))
		c.list(true, steps)
	}
	c.paragraph(c.omitted(partSteps, len(c.Verification), "step"))
}

func (c *composer) assumptions() {
	if len(c.Assumptions) == 0 {
		c.paragraph(doc.Text("The server behaves as the supplied material describes."))
		return
	}
	c.list(false, each(take(c, partAssumptions, c.Assumptions), doc.Sentence))
	c.paragraph(c.omitted(partAssumptions, len(c.Assumptions), "assumption"))
}
