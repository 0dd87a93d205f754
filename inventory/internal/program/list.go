package program

import (
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
)

// Sides evaluates what a value may be: both sides of a condition count.
func (p *Program) Sides(v Value) []Value {
	defer p.leave()
	if !p.enter() {
		return []Value{v}
	}
	if v.Is(Name) {
		if bound := p.named(v); bound.Is(Op) {
			v = bound
		}
	}
	switch {
	case v.IsOp("?", "||"):
		return append(p.Sides(v.Part(0)), p.Sides(v.Part(1))...)
	case v.IsOp("&&"):
		return p.Sides(v.Part(1))
	}
	return []Value{p.Eval(v)}
}

// Items lists every element that a collection can hold, not evaluated. A part that it cannot list is one Spread.
func (p *Program) Items(v Value) (all []Value) {
	if v.Node == nil {
		return nil
	}
	defer p.leave()
	if !p.enter() {
		return unlisted(v)
	}
	for _, side := range p.Sides(v) {
		switch {
		case side.IsNull():
		case side.Is(List):
			all = append(all, p.elements(side, side.Kids)...)
			all = append(all, p.added(side)...)
		case side.IsOp("+"):
			all = append(all, p.joined(side, side.Kids)...)
		case side.Is(Class):
			for _, member := range side.Kid(1).Kids {
				if member.Is(Assign) {
					all = append(all, side.To(member.Kid(1)))
				}
			}
		case side.Is(Object):
			all = append(all, p.viewed(side, "keys")...)
		case side.Is(Call):
			all = append(all, p.derived(side)...)
		default:
			all = append(all, unlisted(side)...)
		}
	}
	p.spend(len(all) / 8)
	return all
}

func unlisted(v Value) []Value {
	if v.Node == nil {
		return nil
	}
	return []Value{v.To(v.with(Spread, "", v.Node))}
}

func (p *Program) elements(in Value, list []*Node) (all []Value) {
	for _, n := range list {
		switch v := in.To(n); {
		case n.Is(Spread):
			all = append(all, p.Items(v.Part(0))...)
		case n.Is(For):
			all = append(all, p.comprehended(v)...)
		case n != nil:
			all = append(all, v)
		}
	}
	return all
}

func (p *Program) joined(in Value, lists []*Node) (all []Value) {
	for _, list := range lists {
		all = append(all, p.Items(in.To(list))...)
	}
	return all
}

func (p *Program) comprehended(loop Value) (all []Value) {
	for _, item := range p.Items(loop.Part(1)) {
		all = append(all, p.elements(Value{frame: &frame{loop.Node, item, loop.frame}}, []*Node{loop.Kid(2)})...)
	}
	return all
}

// added lists what is pushed onto a list after it is made.
func (p *Program) added(list Value) (all []Value) {
	for _, call := range p.additions[list.Node] {
		if call.Word() == "extend" {
			all = append(all, p.joined(list, call.From(1))...)
		} else {
			all = append(all, p.elements(list, call.From(1))...)
		}
	}
	return all
}

// derived lists the result of one of the languages' own operations on collections.
func (p *Program) derived(call Value) (all []Value) {
	receiver := call.Part(0).Part(0)
	if receiver.Word() == "Object" || receiver.Word() == "slices" || receiver.Node == nil {
		receiver, call = call.Part(1), call.To(call.with(Call, "", call.Kid(0)).add(call.From(2)...))
	}
	switch word := call.Word(); word {
	case "keys", "values", "entries", "items", "enumerate":
		return p.viewed(p.Eval(receiver), word)
	case "filter", "slice", "sort", "toSorted", "copy", "Set", "Clone":
		return p.Items(receiver)
	case "make":
		return nil
	case "append":
		return append(p.Items(receiver), p.elements(call, call.From(1))...)
	case "concat", "Concat":
		return append(p.Items(receiver), p.joined(call, call.From(1))...)
	case "map", "flatMap", "flat":
		callback := p.Eval(call.Part(1))
		for _, item := range p.Items(receiver) {
			if callback.Is(Func) && !item.Is(Spread) {
				item = p.Returned(callback.called(callWith(item)))
			}
			if word != "map" && p.Eval(item).Is(List) {
				all = append(all, p.Items(item)...)
			} else if item.Node != nil {
				all = append(all, item)
			}
		}
		return all
	}
	return unlisted(call)
}

// callWith makes the call that gives a callback one element.
func callWith(item Value) Value { return item.To(item.with(Call, "", nil, item.Node)) }

// viewed lists the keys, the values or the pairs of an object or a list.
func (p *Program) viewed(of Value, view string) (all []Value) {
	var entries []Entry
	if of.Is(Object) && len(of.Kids) > 0 {
		entries = p.Entries(of)
	} else if of.Is(Object | Block) { // a registry that is filled later, or a module
		return unlisted(of)
	} else {
		entries = lists.Map(p.Items(of), func(item Value) Entry { return Entry{At: item.Node, Value: item} })
	}
	for _, entry := range slices.DeleteFunc(entries, func(e Entry) bool { return e.Value.Node == nil }) {
		key := entry.At.with(String, entry.Key)
		if entry.Key == "" {
			key.Kind = Spread
		}
		switch view {
		case "keys":
			all = append(all, At(key))
		case "values":
			all = append(all, entry.Value)
		default:
			all = append(all, entry.Value.To(key.with(List, "", key, entry.Value.Node)))
		}
	}
	return all
}

// Arguments lists those of a call that have no key, with what is spread into them.
func (p *Program) Arguments(call Value) []Value {
	return p.elements(call, slices.DeleteFunc(slices.Clone(call.From(1)), isKeyword))
}
