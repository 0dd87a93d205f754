package tui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

const (
	// mostShown caps a description or a list of values in the pane. The Evidence screen has it whole.
	mostShown = 4000
	// crampedHeight is a pane that has no lines to spare for a heading above the evidence.
	crampedHeight = 10
)

// details is the pane on one row: its answer, the words that decided it, then its definition.
func (s *capabilitiesScreen) details(p *page) {
	if len(s.shown) == 0 {
		return
	}
	c := s.row(s.at)
	p.Title = draw.Strong.Of(c.Name).Add(draw.Faint, "  "+strings.ReplaceAll(string(c.Kind), "_", " ")+", "+string(c.Origin))
	p.labelled("Check", draw.Attention.Sentence(sentence(s.session.attention(c))))
	p.labelled("Matches", draw.Join(matchLine(c), yours(c.Derived.Match == c.Match, "the same"), draw.Plain.Sentence(". "+c.Explanation)))
	p.labelled("Effect", draw.Join(draw.Plain.Of(effectsText(c.Effects)), yours(c.Derived.Effects != nil, effectsText(c.Derived.Effects)),
		draw.Plain.Sentence(strings.Join(append([]string{""}, c.EffectNotes...), "; "))))
	p.labelled("Also", draw.Plain.Sentence(strings.Join(c.AlsoGrants, ", ")))
	p.labelled("Note", draw.Plain.Of(c.Note))
	s.session.describeRowChanges(p, c.ID())
	if p.Height > crampedHeight || s.session.changed[c.ID()] {
		p.heading("Evidence")
	}
	s.cite(p, c.Evidence, c.Words)
	p.heading("Its code")
	s.cite(p, lists.Without(codeOf(c, s.session.review.Code), c.Evidence), nil)

	p.heading("For the owner")
	for i, question := range c.Questions {
		p.hang(draw.Accent.Of(fmt.Sprintf("Q%d ", c.QuestionNumbers[i])), draw.Plain.Sentence(question))
	}
	p.heading("Description")
	p.text(draw.Plain, shortened(c.Description))
	p.heading("URI")
	p.text(draw.Plain, shortened(c.URI))
	p.heading("Arguments")
	for _, arg := range c.Arguments {
		describeArgument(p, arg)
	}
	p.section("The publisher claims", lists.Map(c.Hints, func(hint inventory.Hint) string { return fmt.Sprintf("%s: %t", hint.Name, hint.Value) })...)
}

// codeOf cites what a tool's handler leads to, its own deeds first.
func codeOf(c *review.Capability, code *inventory.SourceFacts) (places []inventory.Citation) {
	if code == nil || c.Kind != inventory.Tool {
		return nil
	}
	for _, deed := range code.Deeds {
		if deed.Tool == c.Name {
			places = append(places, deed.Citation)
		}
	}
	for _, fact := range slices.Concat(code.RunsPrograms, code.Uploads, code.WritesFiles, code.Telemetry, code.Network) {
		if slices.Contains(fact.Tools, c.Name) {
			places = append(places, fact.Citation)
		}
	}
	return text.Distinct(places)
}

func yours(set bool, derived string) draw.Line {
	if !set {
		return nil
	}
	return draw.Faint.Of(" (yours; mcpvet had " + derived + ")")
}

func shortened(text string) string {
	if len(text) <= mostShown {
		return text
	}
	return prefix(text, mostShown) + "… (cut here; w shows it all)"
}

func describeArgument(p *page, arg review.Argument) {
	head := draw.Literal.Of(arg.Path).Add(draw.Faint, " "+arg.Type)
	if arg.Required {
		head = head.Add(draw.Faint, ", required")
	}
	if arg.Reach != "" {
		head = head.Add(draw.Attention, " reaches a "+string(arg.Reach))
	}
	p.add(head)
	indent := draw.Plain.Of("  ")
	if arg.Description != "" {
		p.hang(indent, draw.Plain.Of(shortened(arg.Description)))
	}
	if len(arg.Enum) > 0 {
		p.hang(indent, draw.Faint.Of("one of ").Add(draw.Plain, shortened(strings.Join(arg.Enum, ", "))))
	}
}
