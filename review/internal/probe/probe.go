// Package probe asks what the subset's arguments can reach, sets the publisher's
// claims against its own descriptions, and writes the steps and owner questions
// that would settle what documents cannot. Start with [Inspect], which reads the
// text once, then call [Inspection.Assess] on every edit. It runs none of the steps.
package probe

import (
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/check"
	"github.com/mcpvet/mcpvet/review/internal/effect"
)

// Inspection is what a server's text says, whatever the task.
type Inspection struct {
	targets [][]effect.Target
}

// Inspect reads the server's text. Readings are parallel to its capabilities.
func Inspect(_ *inventory.Server, readings []effect.Reading) *Inspection {
	inspection := &Inspection{}
	for _, reading := range readings {
		inspection.targets = append(inspection.targets, reading.Targets)
	}
	return inspection
}

// Assess reports on the subset that scope marks as needed.
func (in *Inspection) Assess(scope check.Scope) check.Findings {
	var findings check.Findings
	for _, ask := range []struct {
		reach    effect.Reach
		id, text string
	}{
		{effect.Path, "reach-path", "Which folders can "},
		{effect.Tenant, "reach-tenant", "Which tenants can "},
		{effect.URL, "reach-destination", "Which destinations can "},
	} {
		question := check.Question{ID: ask.id}
		for i, row := range scope.Rows {
			for _, target := range in.targets[i] {
				if target.Reach == ask.reach && (row.Needed || ask.reach == effect.URL) {
					question.About = append(question.About, row.ID())
					question.Text = ask.text + inventory.Literal(target.Argument) + " address?"
					break
				}
			}
		}
		if question.About != nil {
			findings.Questions = append(findings.Questions, question)
		}
	}
	return findings
}
