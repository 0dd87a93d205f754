package profile

import (
	"cmp"
	"slices"

	"github.com/mcpvet/mcpvet/inventory"
)

// deedEffects says what a handler's deed adds: always, and when an argument opens its operand.
var deedEffects = map[string]struct {
	always, led Effect
	input       InputKind
	noun        string
}{
	"shell":     {led: Executes, input: Command, noun: "commands"},
	"program":   {led: Executes, input: Command, noun: "commands"},
	"code":      {always: Executes, input: Command, noun: "code"},
	"statement": {led: Executes, input: Statement, noun: "SQL"},
	"request":   {led: Sends, input: AnyURL},
	"read":      {input: AnyPath},
	"write":     {always: Writes, input: AnyPath},
	"delete":    {always: Deletes, input: AnyPath},
	"upload":    {always: Writes},
	"change":    {always: Writes},
	"removal":   {always: Deletes},
}

// addDeeds adds what the tool's code does and its text does not say. It takes nothing away.
func (r *Reading) addDeeds(deeds []inventory.CodeDeed) {
	for _, deed := range deeds {
		adds := deedEffects[deed.Does]
		r.addFromCode(adds.always, deed)
		isDescribed := slices.ContainsFunc(r.Inputs, func(in Input) bool {
			return in.Argument == deed.Argument && (in.Kind == Statement || in.Kind == Query)
		})
		if !deed.Leads || adds.input == "" || isDescribed {
			continue
		}
		r.addFromCode(adds.led, deed)
		if i := slices.IndexFunc(r.Inputs, func(in Input) bool { return in.Kind == adds.input && in.Argument == deed.Argument }); i >= 0 {
			r.Inputs[i].Noun = cmp.Or(adds.noun, r.Inputs[i].Noun)
		} else {
			r.addInput(Input{Kind: adds.input, Argument: deed.Argument, Noun: adds.noun, Stated: true, Evidence: deed.Citation})
		}
	}
}

func (r *Reading) addFromCode(e Effect, deed inventory.CodeDeed) {
	if e == "" || r.Has(e) {
		return
	}
	claim := Claim{Effect: e, Evidence: deed.Citation, InCode: true}
	if deed.Leads {
		claim.Argument = deed.Argument
	}
	r.Claims = append(r.Claims, claim)
	slices.SortFunc(r.Claims, func(a, b Claim) int { return slices.Index(All, a.Effect) - slices.Index(All, b.Effect) })
}
