package program

import (
	"path"
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// Field returns a member of a module, an object, a class or an instance, or a call's keyword argument.
// It is not evaluated, and its Node is nil if there is none.
func (p *Program) Field(of Value, name string) Value {
	defer p.leave()
	if of = p.Eval(of); !p.enter() || of.Node == nil {
		return Value{}
	}
	switch of.Kind {
	case Block:
		return p.moduleField(of.File, name)
	case String:
		if name == "value" { // of a member of an enum
			return of
		}
	case Func, Class:
		switch decorator := of.Kid(2).Kid(0).Kid(0); {
		case decorator.Word() == "wraps":
			return p.Field(of.To(decorator.Kid(1)), name)
		case name == "__name__" && of.File.Root.binds(name) != nil && of.Enclosing(Func) != nil: // it is renamed
			return p.bound(of.To(of.File.Root.binds(name)[0]))
		case name == "__name__", name == "name" && of.Is(Func):
			return At(of.with(String, NameOf(of.Node)))
		case name == "__doc__":
			return Docstring(of)
		}
	case Object, Call:
		for _, entry := range slices.Backward(p.Entries(of)) {
			if entry.Key == name {
				return entry.Value
			}
		}
	}
	for _, class := range p.Lineage(of) {
		if found := p.declared(class, name); found.Node != nil {
			return found
		}
	}
	return Value{}
}

func (p *Program) moduleField(f *File, name string) Value {
	if bound := p.exported(f, name, nil); bound != nil {
		return p.bound(At(bound[len(bound)-1]))
	}
	if whole := f.Root.binds("default"); whole != nil {
		return p.Field(p.bound(At(whole[0])), name)
	}
	if f.Language == source.Python && path.Base(f.Path) == "__init__.py" {
		return p.submodule(f, ".", name)
	}
	return Value{}
}

// declared returns what a class itself gives a member: in its constructor, its body or another method.
func (p *Program) declared(class Value, name string) Value {
	bound := class.binds(name)
	if class.File.Language == source.Go && bound == nil {
		bound = p.exported(class.File, class.Text+"."+name, nil)
	}
	if bound == nil {
		return Value{}
	}
	best := bound[0]
	for _, n := range bound[1:min(len(bound), maxChoices)] {
		if isBetter := !hasValue(best) || n.Is(Func) || isConstructor(n.Enclosing(Func)); isBetter && hasValue(n) {
			best = n
		}
	}
	return p.bound(class.To(best))
}

func isConstructor(n *Node) bool {
	return n.Is(Func) && (n.Text == "constructor" || n.Text == "__init__")
}

func constructor(class *Node) *Node {
	for _, name := range [...]string{"constructor", "__init__"} {
		if bound := class.binds(name); bound != nil && bound[len(bound)-1].Is(Func) {
			return bound[len(bound)-1]
		}
	}
	return nil
}

// Docstring returns that of a Python function or class, if it has one.
func Docstring(v Value) Value {
	if first := v.Kid(1).Kid(0); first.Is(String|Template) && v.File.Language == source.Python {
		return v.To(first)
	}
	return Value{}
}

// ClassOf returns a class itself, or the project's class of which a value is an instance.
func (p *Program) ClassOf(v Value) Value {
	if v = p.Eval(v); v.class != nil {
		return *v.class
	}
	if !v.Is(Class) {
		return Value{}
	}
	return v
}

// Lineage lists the class of an evaluated value and its bases in the project, nearest first.
// In each, the receiver stands for that value, and a constructor has its arguments.
func (p *Program) Lineage(self Value) []Value {
	const mostBases = 16
	own := p.ClassOf(self)
	if own.Node == nil {
		return nil
	}
	var call Value
	if self.Is(Call) {
		call = self
	}
	all, bound := []Value{own}, own.frame
	for i := 0; i < len(all); i++ {
		class := all[i]
		bound = &frame{class.Node, self, bound}
		if made := constructor(class.Node); made != nil {
			if call.Node != nil {
				bound = &frame{made, call, bound}
			}
			call = Value{Node: superCall(made), frame: bound}
		}
		all[i].frame = bound
		for _, base := range class.Kid(0).From(0) {
			if base := p.ClassOf(class.To(base)); base.Node != nil && len(all) < mostBases {
				all = append(all, base)
			}
		}
	}
	return all
}

func superCall(constructor *Node) *Node {
	return constructor.Kid(1).KidWhere(func(n *Node) bool { return n.Is(Call) && (n.Word() == "super" || n.Word() == "__init__") })
}

// Entry is one member of an object.
type Entry struct {
	Key   string // "" if it is computed or spread from something unknown
	At    *Node  // where the key is written
	Value Value
}

// Entries lists the members of an object, or the named arguments of a call, with those that are spread into it.
func (p *Program) Entries(of Value) (all []Entry) {
	defer p.leave()
	if of = p.Eval(of); !p.enter() || !of.Is(Object|Call) {
		return nil
	}
	var fields []*Node // a class without a constructor takes its fields in order
	if class := p.ClassOf(of); class.Node != nil && constructor(class.Node) == nil {
		fields = lists.Where(class.Kid(1).Kids, func(n *Node) bool { return n.Is(Assign) && n.Kid(2) != nil })
	}
	p.spend((len(of.Kids) + len(fields)) / 8)
	for i, n := range of.Kids {
		switch v := of.To(n); {
		case n.Is(Pair) && n.Kid(1) == nil:
			all = append(all, Entry{n.Text, n, v.Part(0)})
		case n.Is(Pair):
			all = append(all, p.computedEntry(v))
		case n.Is(For) && of.Is(Object):
			all = append(all, lists.Map(p.comprehended(v), p.computedEntry)...)
		case n.Is(Spread) && n.Text != "*":
			all = append(all, p.spreadEntries(v.Part(0))...)
		case i > 0 && i <= len(fields) && n != nil:
			all = append(all, Entry{fields[i-1].Kid(0).Word(), n, v})
		}
	}
	return all
}

func (p *Program) computedEntry(pair Value) Entry {
	entry := Entry{At: pair.Node, Value: pair.Part(0)}
	if key := p.Key(pair); key.IsWhole() {
		entry.Key = key.String()
	}
	return entry
}

func (p *Program) spreadEntries(spread Value) (all []Entry) {
	for _, side := range p.Sides(spread) {
		if side.Is(Object) {
			all = append(all, p.Entries(side)...)
		} else if !side.IsNull() {
			all = append(all, Entry{At: spread.Node, Value: side})
		}
	}
	return all
}

// Key returns the key of a Pair, written or computed.
func (p *Program) Key(pair Value) Text {
	if pair.Kid(1) != nil {
		return p.Text(pair.Part(1))
	}
	return Text{{Value: pair.Text, At: pair.Node}}
}

// Members lists the names that a module binds, or a class and its bases.
func (p *Program) Members(of Value) (names []string) {
	if of.Is(Block) {
		return of.File.members[of.Node]
	}
	for _, class := range p.Lineage(of) {
		names = append(names, class.File.members[class.Node]...)
		if class.File.Language == source.Go {
			names = append(names, p.goMethods[[2]string{path.Dir(class.File.Path), class.Text}]...)
		}
	}
	return names
}
