// Package profile reads what one capability does, takes and touches. It reads the
// description and arguments once, and takes no effect from the name. Start with [Read].
package profile

import (
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/effect"
)

// Effect is something that a call can do.
type Effect = effect.Effect

// The effects, in the order in which reports list them.
const (
	Reads    Effect = "read"
	Writes   Effect = "write"
	Deletes  Effect = "delete"
	Executes Effect = "execute"
	Sends    Effect = "egress"
)

// All lists the effects in report order.
var All = []Effect{Reads, Writes, Deletes, Executes, Sends}

// Reach is what an argument can address.
type Reach = effect.Reach

// The kinds of reach.
const (
	Path   Reach = "path"
	URL    Reach = "url"
	Tenant Reach = "tenant"
)

// Claim is one effect and the words that establish it.
type Claim struct {
	Effect   Effect
	Evidence inventory.Citation
	// Words are the deciding words inside the quote.
	Words string
	// Argument names the argument that chooses or adds the effect, if one does.
	Argument string
	// InCode is true when only the source shows it.
	InCode bool
}

// Target is an argument that can address a path, a URL or a tenant.
type Target struct {
	Reach    Reach
	Argument string // its [inventory.Argument.Path]
	Evidence inventory.Citation
}

// InputKind is a sort of argument that raises a question.
type InputKind string

// The kinds of input. The last three are the [Target]s, and what a tool without documented arguments is said to work on.
const (
	Command    InputKind = "command"   // commands or code
	Statement  InputKind = "statement" // in a language that can change data
	Query      InputKind = "query"     // in a language that only reads
	Template   InputKind = "template"
	Credential InputKind = "credential"
	CatchAll   InputKind = "catch-all" // an object that takes any properties
	Unbounded  InputKind = "unbounded" // a count with no ceiling
	AnyPath              = InputKind(Path)
	AnyURL               = InputKind(URL)
	AnyTenant            = InputKind(Tenant)
)

// Input is an argument of one of those kinds.
type Input struct {
	Kind     InputKind
	Argument string // its [inventory.Argument.Path]; empty when the tool is documented without its arguments
	Noun     string // what it holds: "SQL", "workspace"
	Stated   bool   // a description says so, and not only its name
	Evidence inventory.Citation
}

// Selector is an argument, such as action or method, that chooses what a call does.
type Selector struct {
	Argument string // its [inventory.Argument.Path]
	Choices  []Choice
}

// Choice is one value of a selector. No effects means unknown.
type Choice struct {
	Value    string
	Effects  []Effect
	Evidence inventory.Citation
}

// Reading is what one capability's text establishes.
type Reading struct {
	// Claims holds at most one claim for each effect, in the order of [All]. None means unknown.
	Claims  []Claim
	Targets []Target
	// Suggested are effects that only the name hints at. They raise questions and establish nothing.
	Suggested []Effect
	// Unknown says why there is no claim, such as "no description".
	Unknown   string
	Inputs    []Input
	Selectors []Selector
	Notes     map[Trait]inventory.Citation // the words that show each trait
	// Writing is a thing that people write and a tester can make, if the description opens with one: "ticket".
	Writing string
}

// Has reports whether the text establishes the effect.
func (r Reading) Has(e Effect) bool {
	return slices.ContainsFunc(r.Claims, func(c Claim) bool { return c.Effect == e })
}

// Taking returns the inputs of one kind.
func (r Reading) Taking(kind InputKind) []Input {
	return lists.Where(r.Inputs, func(in Input) bool { return in.Kind == kind })
}

// Is reports whether the text shows the trait.
func (r Reading) Is(trait Trait) bool {
	_, shown := r.Notes[trait]
	return shown
}

// Cite quotes the words for the first of the traits that the text shows. The quote is empty if it shows none.
func (r Reading) Cite(traits ...Trait) inventory.Citation {
	for _, trait := range traits {
		if r.Is(trait) {
			return r.Notes[trait]
		}
	}
	return inventory.Citation{}
}

// addInput also lists as a target an argument that has a reach.
func (r *Reading) addInput(in Input) {
	r.Inputs = append(r.Inputs, in)
	if in.Argument != "" && slices.Contains(allReach, Reach(in.Kind)) {
		r.Targets = append(r.Targets, Target{Reach(in.Kind), in.Argument, in.Evidence})
	}
}
