package conduct

import (
	"cmp"
	"slices"

	"github.com/mcpvet/mcpvet/inventory/internal/program"
	"github.com/mcpvet/mcpvet/inventory/internal/sdk"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

// Share is how much of a value an argument makes up.
type Share int8

// The shares, least first.
const (
	none    Share = iota
	derived       // something was done to it, which may be a check
	Within        // it stands unchanged behind other text
	Leading       // it stands unchanged at the start, and so chooses the program, the host or the statement
)

// origin is the argument that a value comes from. Without a name, the value holds all the arguments.
type origin struct {
	argument string
	share    Share
}

func (o origin) isAll() bool { return o.share != none && o.argument == "" }

func (o origin) atMost(share Share) origin { return origin{o.argument, min(o.share, share)} }

// or prefers one argument to all of them, and then the greater share.
func (o origin) or(other origin) origin {
	if isBetter := other.argument != "" && (o.argument == "" || other.share > o.share); isBetter || o.share == none {
		return other
	}
	return o
}

// tracer says where values come from while one tool runs. It takes no branch into account.
type tracer struct {
	*reader
	arguments  []sdk.Argument           // those that take free text
	parameters map[*program.Node]origin // of the functions that were entered
	// followsReplies makes a reply from the network count as an argument.
	followsReplies bool
	steps          int
}

// part is what a member of a value comes from.
func (t *tracer) part(whole origin, key string) origin {
	if i := slices.IndexFunc(t.arguments, func(a sdk.Argument) bool { return tree.SameKey(a.Name[0].Value, key) }); whole.isAll() && i >= 0 {
		whole.argument = t.arguments[i].Path
	}
	return whole
}

func (t *tracer) originOf(parts ...*program.Node) origin {
	t.steps = mostSteps
	return t.joined(parts)
}

func (t *tracer) trace(n *program.Node) (from origin) {
	if t.steps--; n == nil || t.steps < 0 || !t.spend(1) {
		return from
	}
	switch {
	case n.Is(program.Name):
		return t.bound(t.Binding(n))
	case n.Is(program.Member | program.Index):
		return t.part(t.trace(n.Kid(0)), cmp.Or(n.Text, keyOf(n)))
	case n.Is(program.Call):
		return t.result(n)
	case n.Is(program.Pair | program.Spread):
		return t.trace(n.Kid(0))
	case n.Is(program.Object): // its members are known by their keys from here on
		return origin{share: min(t.joined(n.Kids).share, 1) * Leading}
	case n.Is(program.Template | program.List), n.IsOp("+", "%", "/"):
		return t.joined(n.Kids)
	case n.IsOp("||", "?"):
		return t.trace(n.Kid(0)).or(t.trace(n.Kid(1)))
	}
	return from
}

func (t *tracer) joined(parts []*program.Node) (from origin) {
	most := Leading
	for _, part := range parts {
		if t.steps < 0 {
			break
		} else if !part.Is(program.String) || part.Text != "" {
			from, most = from.or(t.trace(part).atMost(most)), Within
		}
	}
	return from
}

// bound traces a variable, a parameter or a part of a pattern.
func (t *tracer) bound(target *program.Node) origin {
	if t.steps--; target == nil || target.Parent == nil || t.steps < 0 {
		return origin{}
	}
	switch by := target.Parent; {
	case by.IsParameter():
		return t.parameters[by]
	case by.Is(program.Assign) && !by.Parent.Is(program.Pair), by.Is(program.For):
		return t.trace(by.Kid(1))
	case by.Is(program.Pair):
		return t.part(t.bound(by.Parent), by.Text)
	case by.Is(program.Assign | program.List | program.Spread):
		return t.bound(by)
	}
	return origin{}
}

func (t *tracer) result(call *program.Node) origin {
	if t.followsReplies && t.reachesRequest(call) {
		return origin{"reply", Leading}
	}
	operands := call.From(1)
	if callee := call.Kid(0); callee.Is(program.Member) {
		if receiver := t.Eval(program.At(callee.Kid(0))); !receiver.Is(program.Import) && receiver.Word() != "path" {
			operands = slices.Concat(callee.Kids, operands)
		}
	}
	from, word := t.joined(operands), call.Word()
	switch {
	case from.isAll(): // as in arguments.get("path") and schema.parse(arguments)
		if key := call.KidWhere(func(n *program.Node) bool { return n.Is(program.String) }); key != nil {
			return t.part(origin{share: Leading}, key.Text)
		}
		return origin{share: Leading}
	case word == "URL" && len(operands) > 1: // against a base
		return from.atMost(Within)
	case shapes().Unchanged.Has(word), shapes().Joining.Has(word):
		return from
	}
	return from.atMost(derived)
}
