package program

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// The limits on resolving. They also end cycles of imports, calls and definitions.
const (
	maxDepth         = 120
	maxQuestionSteps = 50_000
	maxChoiceSteps   = 3_000_000 // for all the ways to one place
	maxProgramSteps  = 30_000_000
)

type budget struct{ depth, questionEnd, choiceStart, steps int }

// enter counts a step of a question, or starts a new one. Pair it with leave.
func (b *budget) enter() bool {
	if b.depth++; b.depth == 1 {
		b.questionEnd = b.steps + maxQuestionSteps
	}
	return b.spend(1) && b.depth < maxDepth
}

func (b *budget) leave() { b.depth-- }

func (b *budget) spend(steps int) bool {
	b.steps += steps
	return b.steps < b.questionEnd && !b.IsSpent()
}

// IsSpent reports whether the project has used up its steps, so that nothing more resolves.
func (b *budget) IsSpent() bool { return b.steps >= maxProgramSteps }

// Value is a node, with what the parameters, loop variables and receivers around it stand for.
type Value struct {
	*Node
	frame *frame
	// isEvaluated and class, which is set for an instance, spare a chain of calls from being evaluated over and over.
	isEvaluated bool
	class       *Value
}

// frame binds one scope: a Func to its call, a For to an element, or a Class to an instance or subclass.
type frame struct {
	scope *Node
	value Value
	outer *frame
}

func (f *frame) find(scope *Node) *frame {
	for f != nil && f.scope != scope {
		f = f.outer
	}
	return f
}

// At is a node of which no caller is known.
func At(n *Node) Value { return Value{Node: n} }

// To moves to another node of the same function.
func (v Value) To(n *Node) Value { return Value{Node: n, frame: v.frame} }

// called is a function with its parameters bound to the arguments of a call.
func (v Value) called(call Value) Value {
	return Value{Node: v.Node, frame: &frame{v.Node, call, v.frame}}
}

// Part moves to a kid.
func (v Value) Part(i int) Value { return v.To(v.Kid(i)) }

// Parts moves to each kid from the i-th on.
func (v Value) Parts(i int) []Value { return lists.Map(v.From(i), v.To) }

// Given lists the calls, elements and receivers that a value was reached through.
func (v Value) Given() (all []Value) {
	for f := v.frame; f != nil && len(all) < maxChoices; f = f.outer {
		all = append(all, f.value)
	}
	return all
}

// IsNull reports whether the value is missing, or is a language's word for nothing.
func (v Value) IsNull() bool {
	return v.Node == nil || v.Is(Name) && slices.Contains([]string{"null", "undefined", "None", "nil"}, v.Text)
}

// Eval follows names, imports, members and the project's own functions as far as it can. What it
// returns is a literal, Func or Class, a Call of a class or of a dependency, or what it could not follow.
func (p *Program) Eval(v Value) Value {
	if v.Node == nil || v.isEvaluated {
		return v
	}
	defer p.leave()
	if !p.enter() {
		p.guesses++
		return v
	}
	if v.frame != nil || v.Kind != Call {
		return p.step(v)
	}
	found, isKnown := p.results[v.Node]
	if guesses := p.guesses; !isKnown {
		if found = p.step(v); p.guesses == guesses {
			p.results[v.Node] = found
		}
	}
	return found
}

func (p *Program) step(v Value) Value {
	var found Value
	switch v.Kind {
	case Name:
		found = p.named(v)
	case Import:
		found = At(p.module(v.Node))
	case Member:
		if found = p.Field(v.Part(0), v.Text); found.Node == nil && v.Kid(0).Is(Import) && v.File.Language == source.Python {
			found = p.submodule(v.File, v.Kid(0).Text, v.Text)
		}
	case Index:
		found = p.indexed(v)
	case Assign:
		found = v.Part(1)
	case Decorated:
		return v.To(v.Parent.Parent.Parent)
	case Op:
		if v.IsOp("||", "?") {
			found = p.alternative(v)
		}
	case Call:
		found = p.result(v)
	}
	if found.Node == nil {
		v.isEvaluated = true
		return v
	}
	return p.Eval(found)
}

func (p *Program) submodule(from *File, module, name string) Value {
	if strings.Trim(module, ".") != "" {
		module += "."
	}
	return At(p.findModule(from, module+name))
}

func (p *Program) named(v Value) Value {
	if v.Text != "this" {
		bound := v.To(p.binding(v))
		if bound.Node != nil && bound.Enclosing(Func|For|Class) == nil {
			bound.frame = nil
		}
		return p.bound(bound)
	}
	class := v.Enclosing(Class)
	if v.File.Language == source.Go {
		class = p.Eval(v.To(v.Parent.Kid(2))).Node
	}
	if !class.Is(Class) {
		return Value{}
	}
	return cmp.Or(p.given(v.To(class)), v.To(class))
}

// Binding returns the Name, Func or Class that a name refers to, or nil. The Parent of a Name
// is the Assign, the For or the pattern that binds it.
func (p *Program) Binding(name *Node) *Node {
	defer p.leave()
	p.enter()
	return p.binding(At(name))
}

func (p *Program) binding(use Value) *Node {
	var within *Node // the assignment whose value is being computed
	inFunction := false
	for scope := use.Parent; scope != nil; scope = scope.Parent {
		if scope.Kind == Assign && !inFunction {
			within = scope
		}
		var bound []*Node
		switch {
		case scope.Parent == nil:
			bound = p.exported(use.File, use.Text, nil)
		case scope.Is(Func | For), scope.Is(Class) && use.File.Language == source.Python && !inFunction:
			bound = scope.binds(use.Text)
		}
		if found := p.latest(use, bound, within); found != nil {
			return found
		}
		inFunction = inFunction || scope.Kind == Func
	}
	return nil
}

// latest picks the last binding before a use that gives a value and is not known to be skipped.
func (p *Program) latest(use Value, bound []*Node, within *Node) *Node {
	before := sort.Search(len(bound), func(i int) bool { return bound[i].File == use.File && bound[i].Offset > use.Offset })
	for i := before - 1; i > 0 && p.spend(1); i-- {
		if n := bound[i]; n.Parent != within && hasValue(n) && p.reaches(use.To(n)) != no {
			return n
		}
	}
	if bound == nil || within.Kid(0) == bound[0] && use.Node != bound[0] {
		return nil
	}
	return bound[0]
}

func hasValue(bound *Node) bool {
	return !bound.Parent.Is(Assign) || !At(bound.Parent.Kid(1)).IsNull()
}

// IsParameter reports whether an Assign is one.
func (n *Node) IsParameter() bool {
	return n.Is(Assign) && n.Parent.Is(List) && n.Parent.Parent.Is(Func)
}

// bound returns the value that a name, or a part of a pattern, is given.
func (p *Program) bound(target Value) Value {
	if target.Node == nil || target.Is(Func|Class) {
		return p.decorated(target)
	}
	switch by := target.To(target.Parent); by.Kind {
	case Assign:
		return p.assigned(by)
	case For:
		return p.given(by)
	case Pair:
		whole := p.bound(by.To(by.Parent))
		if whole.Node != nil {
			return whole.To(whole.with(Member, by.Text, whole.Node))
		}
	case List:
		whole, at := p.Eval(p.bound(by)), slices.Index(by.Kids, target.Node)
		if whole.Is(List) {
			return whole.Part(at)
		} else if at == 0 && by.File.Language == source.Go {
			return whole
		}
	case Spread:
		if by.Parent.IsParameter() {
			return p.assigned(by.To(by.Parent))
		}
		return p.bound(by.To(by.Parent))
	}
	return Value{}
}

// decorated returns a function, or the object that the project's own decorator makes of it.
func (p *Program) decorated(v Value) Value {
	if outermost := v.Kid(2).Kid(0); v.Is(Func) && outermost != nil {
		if outermost.Word() == "property" {
			return p.Returned(v)
		}
		if made := p.Eval(v.To(outermost)); p.ClassOf(made).Node != nil && made.Is(Call) {
			return made
		}
	}
	return v
}

// assigned returns the value of a variable, a parameter or a field. Failing that, its class stands for it.
func (p *Program) assigned(by Value) Value {
	switch {
	case by.Parent.Is(Pair): // a default in a pattern
		if given := p.Eval(p.bound(by)); given.Node != nil && !given.Is(Member) {
			return given
		}
		return by.Part(1)
	case by.IsParameter():
		if call := p.given(by.To(by.Parent.Parent)); call.Node != nil {
			return argumentFor(by, call)
		}
	case by.Kid(1) != nil && (by.File.Language != source.Go || !by.Parent.Parent.Is(Class)):
		return by.Part(1)
	}
	if class := p.Eval(by.Part(2)); class.Is(Class) {
		return class
	}
	return Value{}
}

// given returns what a scope is bound to. If it is not bound, [Program.Each] is told.
func (p *Program) given(scope Value) Value {
	if f := scope.frame.find(scope.Node); f != nil {
		return f.value
	}
	p.guesses++
	for _, chosen := range slices.Backward(p.chosen) {
		if f := chosen.find(scope.Node); f != nil {
			return f.value
		}
	}
	if len(p.needs) < maxChoices {
		p.needs = append(p.needs, scope.Node)
	}
	return Value{}
}

func argumentFor(parameter, call Value) Value {
	at, target := slices.Index(parameter.Parent.Kids, parameter.Node), parameter.Kid(0)
	positional, keywords := call.with(List, ""), call.with(Object, "")
	for _, argument := range call.From(1) {
		switch {
		case !isKeyword(argument):
			positional.add(argument)
		case argument.Text == target.Word():
			return call.To(argument.Kid(0))
		default:
			keywords.add(argument)
		}
	}
	switch {
	case target.Is(Spread) && target.Text == "**":
		return call.To(keywords)
	case target.Is(Spread):
		return call.To(call.with(List, "", positional.From(at)...))
	case positional.Kid(at) != nil:
		return call.To(positional.Kid(at))
	case parameter.Kid(1) != nil:
		return parameter.Part(1)
	}
	return At(call.with(Name, "undefined"))
}

func isKeyword(argument *Node) bool {
	return argument.Is(Pair) || argument.Is(Spread) && argument.Text == "**"
}

func (p *Program) indexed(v Value) Value {
	whole, key := p.Eval(v.Part(0)), p.Eval(v.Part(1))
	switch {
	case whole.Is(Func), whole.Is(Class) && !key.Is(String): // type arguments
		return whole
	case whole.Is(List) && key.Is(Number):
		at, _ := strconv.Atoi(key.Text)
		return whole.Part(at)
	case whole.Is(Object | Class):
		return p.Field(whole, p.Text(key).String())
	}
	return Value{}
}

// passedOn are the functions of the languages and their libraries that return what they are given.
var passedOn = strings.Fields("freeze string str String list tuple sorted set frozenset from Ptr RawMessage promisify partial deepcopy lazy")

// result returns what a call of one of the project's functions gives.
func (p *Program) result(call Value) Value {
	callee := p.Eval(call.Part(0))
	switch word := call.Word(); {
	case callee.Is(Func):
		return p.Returned(callee.called(call))
	case callee.IsEnum():
		return call.Part(1)
	case callee.Is(Class):
		call.isEvaluated, call.class = true, &callee
		return call
	case word == "bind" && call.Kid(0).Is(Member):
		return call.Part(0).Part(0)
	case word == "cast":
		return call.Part(2)
	case word == "find" && call.File.Language == source.JavaScript:
		return p.sought(call, p.Eval(call.Part(1)))
	case word == "super":
		bases := call.Enclosing(Class).Kid(0)
		return p.ClassOf(call.To(bases.Kid(0)))
	case slices.Contains(passedOn, word) && !call.Kid(0).Is(Call), callee.Is(Name) && callee.Text == "string":
		return call.Part(1)
	}
	return Value{}
}

// sought returns the element for which a callback is known to hold.
func (p *Program) sought(call, callback Value) Value {
	if callback.Is(Func) {
		for _, item := range p.Items(call.Part(0).Part(0)) {
			if p.truth(p.Returned(callback.called(callWith(item)))) == yes {
				return item
			}
		}
	}
	return Value{}
}

// Returns lists what a function returns.
func (p *Program) Returns(function *Node) []*Node {
	all, isKnown := p.returns[function]
	if !isKnown {
		function.Kid(1).Walk(func(n *Node) bool {
			if n.Kind == Return && n.Kid(0) != nil {
				all = append(all, n.Kid(0))
			}
			return n.Is(Block | If | For)
		})
		p.returns[function] = all
	}
	return all
}

// Returned picks the first return that is certain, or else the last that is possible: early ones are for errors.
func (p *Program) Returned(function Value) (last Value) {
	defer p.leave()
	p.enter()
	for _, n := range p.Returns(function.Node) {
		v := function.To(n)
		reaches := p.reaches(v)
		if isEmpty := v.IsNull() || v.Is(List) && v.Part(0).IsNull(); reaches != no && (!isEmpty || last.Node == nil) {
			last = v
		}
		if reaches == yes || !p.spend(1) {
			break
		}
	}
	return last
}

// Path names what a dependency or the language provides, however it was imported or renamed:
// "node:child_process.exec", "os/exec.Command", "httpx.Client().get", "process.env.HOME".
func (p *Program) Path(v Value) string {
	defer p.leave()
	if !p.enter() {
		return ""
	}
	switch v = p.Eval(v); {
	case v.Is(Name | Import):
		return v.Text
	case v.IsMember("default"):
		return p.Path(v.Part(0))
	case v.Is(Member):
		return p.Path(v.Part(0)) + "." + v.Text
	case v.Is(Call):
		return p.Path(v.Part(0)) + "()"
	}
	return ""
}
