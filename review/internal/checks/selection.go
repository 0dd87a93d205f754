package checks

import (
	"cmp"
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/profile"
)

// inputs are a row's arguments of one kind, less those that its effects show to be harmless.
func (r *Row) inputs(kind profile.InputKind) []profile.Input {
	inputs := r.Reading.Taking(kind)
	switch kind {
	case profile.Command: // a `code` may as well be a country's
		return slices.DeleteFunc(inputs, func(in profile.Input) bool {
			isUnexplained := isUnknown(r) && in.Noun == "commands"
			return !in.Stated && !executes(r) && !isUnexplained
		})
	case profile.AnyURL: // one that is only stored is no destination
		if isUndocumented := isTool(r) && len(r.Arguments) == 0; !sends(r) && !isUnknown(r) && !isUndocumented {
			return nil
		}
	}
	return inputs
}

// selection is the rows that have inputs of one kind, and those inputs.
type selection struct {
	rows
	inputs []profile.Input
}

func (rs rows) taking(kind profile.InputKind) (s selection, found bool) {
	for _, r := range rs {
		if inputs := r.inputs(kind); len(inputs) > 0 {
			s.rows, s.inputs = append(s.rows, r), append(s.inputs, inputs...)
		}
	}
	return s, len(s.rows) > 0
}

// documented names the inputs, each once. It is empty when the tools are described without their arguments.
func (s selection) documented() string {
	names := lists.Map(s.inputs, func(in profile.Input) string { return in.Argument })
	return few(text.Distinct(lists.Without(names, []string{""})))
}

// arguments names the inputs, or else the tools.
func (s selection) arguments() string { return cmp.Or(s.documented(), s.String()) }

// in gives " in `a` and `b`", or nothing.
func (s selection) in() string {
	if names := s.documented(); names != "" {
		return " in " + names
	}
	return ""
}

// noun says what the inputs hold, naming two sorts at most.
func (s selection) noun() string {
	nouns := text.Distinct(lists.Map(s.inputs, func(in profile.Input) string { return in.Noun }))
	return text.Join("or", lists.First(nouns, 2))
}

// quotes are the first input's, and the first that differs, which may be empty.
func (s selection) quotes() []inventory.Citation {
	first := s.inputs[0].Evidence
	return []inventory.Citation{first, lists.Find(s.inputs, func(in profile.Input) bool { return in.Evidence.Quote != first.Quote }).Evidence}
}
