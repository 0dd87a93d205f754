package program

import (
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
)

// maxChoices is how many callers, loops and subclasses one answer may depend on.
const maxChoices = 10

// relate finds the subclasses of each class, and what is pushed onto each list.
func (p *Program) relate() {
	p.subclasses, p.additions = map[*Node][]*Node{}, map[*Node][]*Node{}
	for _, f := range p.Files {
		for _, class := range lists.Where(f.Landmarks, func(n *Node) bool { return n.Is(Class) }) {
			for _, base := range p.Lineage(At(class))[1:] {
				p.subclasses[base.Node] = append(p.subclasses[base.Node], class)
			}
		}
	}
	for _, call := range slices.Concat(p.calls["push"], p.calls["append"], p.calls["extend"]) {
		if list := p.Eval(At(call.Kid(0).Kid(0))); list.Is(List) {
			p.additions[list.Node] = append(p.additions[list.Node], call)
		}
	}
	clear(p.results) // they were found without these
}

// Subclasses lists the classes that derive from one, directly or not.
func (p *Program) Subclasses(class *Node) []*Node { return p.subclasses[class] }

// Callees returns the project's functions that a call may reach. Where the
// receiver is not known, these are the methods of that name, if they are few
// and it does not come from a dependency or a literal.
func (p *Program) Callees(call *Node) []*Node {
	const fewMethods = 3
	switch callee := p.Eval(At(call.Kid(0))); {
	case callee.Is(Func):
		return []*Node{callee.Node}
	case callee.Is(Class) && constructor(callee.Node) != nil:
		return []*Node{constructor(callee.Node)}
	case callee.Is(Member) && len(p.methods[callee.Text]) <= fewMethods && !p.Root(callee).Is(Import|String|List|Object):
		return p.methods[callee.Text]
	}
	return nil
}

// Root returns what a chain of members and calls starts from: an Import, if it is a dependency's.
func (p *Program) Root(v Value) Value {
	defer p.leave()
	p.enter()
	for v = p.Eval(v); v.Is(Member|Call|Index) && v.Kid(0) != nil && p.spend(1); {
		v = p.Eval(v.Part(0))
	}
	return v
}

// Wrapped lists the function that a value is, and those that it was made from, as by withRetry(handler).
func (p *Program) Wrapped(v Value) (all []Value) {
	defer p.leave()
	if v = p.Eval(v); !p.enter() {
		return nil
	}
	made := v
	if v.Is(Func) {
		if all = []Value{v}; v.frame == nil || v.frame.scope != v.Enclosing(Func) {
			return all
		}
		made = v.frame.value
	}
	for i := 1; made.Is(Call) && i < len(made.Kids); i++ {
		if inner := p.Wrapped(made.Part(i)); inner != nil {
			return append(all, inner...)
		}
	}
	return all
}

// Each calls visit once for each way in which the code that probe asks about can be reached: for
// every caller of a function, element of a loop and instance of a class that the answer depends on.
func (p *Program) Each(probe, visit func()) {
	if p.needs = nil; len(p.chosen) == 0 {
		p.choiceStart = p.steps
	}
	if probe(); len(p.needs) == 0 || len(p.chosen) >= maxChoices || p.steps-p.choiceStart > maxChoiceSteps {
		visit()
		return
	}
	var need *Node
	var options []*frame
	// A loop's elements may in turn depend on a caller.
	for tries := 0; len(p.needs) > 0 && tries < maxChoices; tries++ {
		need, p.needs = p.needs[0], nil
		options = p.options(need)
	}
	if len(options) == 0 {
		options = []*frame{{scope: need}}
	}
	for i := 0; i < len(options) && !p.IsSpent(); i++ {
		p.chosen = append(p.chosen, options[i])
		p.Each(probe, visit)
		p.chosen = p.chosen[:len(p.chosen)-1]
	}
}

// Aside asks something for whose sake [Program.Each] need not try every caller.
func (p *Program) Aside(ask func()) {
	needs := p.needs
	ask()
	p.needs = needs
}

// Chosen lists the calls and elements that [Program.Each] is visiting, innermost first.
func (p *Program) Chosen() (all []*Node) {
	for _, f := range p.chosen {
		if f.value.Node != nil {
			all = append(all, f.value.Node)
		}
		if isConstructor(f.scope) && f.outer != nil && f.outer.value.Node != f.value.Node {
			all = append(all, f.outer.value.Node)
		}
	}
	return all
}

// options lists the ways to bind a scope.
func (p *Program) options(scope *Node) []*frame {
	switch around := scope.Parent; {
	case scope.Is(For):
		return lists.Map(p.Items(At(scope.Kid(1))), func(item Value) *frame { return &frame{scope: scope, value: item} })
	case scope.Is(Func) && around.Is(Call) && slices.Contains([]string{"forEach", "map", "flatMap", "some", "every", "find", "filter"}, around.Word()):
		return lists.Map(p.Items(At(around.Kid(0).Kid(0))), func(item Value) *frame { return &frame{scope: scope, value: callWith(item)} })
	}
	defer func() { p.needs = nil }()
	switch {
	case scope.Is(Class):
		return p.instances(scope)
	case isConstructor(scope) && scope.Enclosing(Class) != nil:
		return lists.Where(p.instances(scope.Enclosing(Class)), func(f *frame) bool { return f.find(scope) != nil })
	}
	return p.callers(scope)
}

// instances binds a class to each call that makes one, and to each subclass that is never seen to be called.
func (p *Program) instances(base *Node) (all []*frame) {
	for _, class := range append([]*Node{base}, p.subclasses[base]...) {
		selves := lists.Where(p.calls[NameOf(class)], func(call *Node) bool { return p.Eval(At(call.Kid(0))).Node == class })
		if selves == nil && p.subclasses[class] == nil {
			selves = []*Node{class}
		}
		for _, self := range selves {
			if lineage := p.Lineage(At(self)); len(lineage) > 0 {
				all = append(all, lineage[len(lineage)-1].frame)
			}
		}
	}
	return all
}

func (p *Program) callers(function *Node) (all []*frame) {
	calls := p.calls[NameOf(function)]
	if NameOf(function) == "" {
		calls = nil
	}
	// What a factory returns is called as factory(…)(…), as decorators are, or by the name that it is given.
	if factory := function.Enclosing(Func); factory != nil {
		for _, made := range p.calls[NameOf(factory)] {
			if made.Kid(0).Is(Call) {
				calls = append(slices.Clip(calls), made)
			} else if made.Parent.Is(Assign) {
				calls = append(slices.Clip(calls), p.calls[made.Parent.Kid(0).Word()]...)
			}
		}
	}
	for _, call := range text.Distinct(calls) {
		if call.Enclosing(Func) != function && !p.IsSpent() && slices.Contains(p.Callees(call), function) && p.agrees(call) {
			all = append(all, &frame{function, At(call), p.Eval(At(call.Kid(0))).frame})
		}
	}
	return all
}

// agrees reports whether a call of a factory's result comes from the call of the factory that was chosen.
func (p *Program) agrees(call *Node) bool {
	made := p.Eval(At(call.Kid(0))).frame
	return made == nil || !made.scope.Is(Func) || !slices.ContainsFunc(p.chosen, func(f *frame) bool {
		return f.scope == made.scope && f.value.Node != made.value.Node
	})
}
