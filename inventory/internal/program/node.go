// Package program reads TypeScript, JavaScript, Python and Go into one small model, and
// resolves names and values in it within fixed bounds. Nothing is run. Start with [Read].
package program

import (
	"iter"
	"slices"
	"strings"
)

// Kind is what a [Node] is. Kinds can be joined with |, to ask for any of them.
type Kind uint32

// The kinds of node, with what Text and Kids hold. A kid that the source leaves out is nil.
const (
	Block     Kind = 1 << iota // Kids: statements
	Name                       // Text. The receiver of a method is bound to the name "this" in every language
	String                     // Text, decoded: one line of a literal
	Number                     // Text
	Template                   // Kids: the parts of a literal that spans lines or holds expressions
	Member                     // Kids[0].Text
	Index                      // Kids[0][Kids[1]]
	Call                       // Kids[0](Kids[1:]); also new, a tagged template, a Go struct literal and a decorator
	Pair                       // Text: Kids[0], in an Object or a Call; Kids[1] is the key if it is computed
	Object                     // Kids: Pair and Spread
	List                       // Kids; also a tuple, a set and a Go slice
	Spread                     // ...Kids[0]; among a file's statements, an import of every name
	Op                         // Text is the operator, Kids the operands; "?" has then, else and condition
	Assign                     // Kids: target, value, type. Also a parameter, a field (in Go with its tag as value) and an import
	Import                     // Text is the module, as written
	Func                       // Text is the name; Kids: List of parameters, Block, List of decorator calls
	Class                      // as Func, with bases for parameters; also a struct and an enum
	Decorated                  // the argument of a decorator's call: the Func or Class that it stands on
	Return                     // Kids[0]
	If                         // Kids: condition, then, else; also one case of a switch
	For                        // Kids: target, what is iterated, body; in a List or Object, a comprehension
)

// Node is one piece of source.
type Node struct {
	Kind   Kind
	Line   int32
	Offset int32 // where it starts in File.Source
	scope  int32 // its place in File.scopes, if it binds anything
	Text   string
	Kids   []*Node
	Parent *Node
	File   *File
}

// Is reports whether the node exists and is of one of these kinds.
func (n *Node) Is(kinds Kind) bool { return n != nil && n.Kind&kinds != 0 }

// IsOp reports whether the node is one of these operators.
func (n *Node) IsOp(operators ...string) bool { return n.Is(Op) && slices.Contains(operators, n.Text) }

// IsMember reports whether the node is a Member of one of these names.
func (n *Node) IsMember(names ...string) bool { return n.Is(Member) && slices.Contains(names, n.Text) }

// IsFirstIn reports whether the node is the first kid of one of these kinds: the target of an Assign, or what a Call calls.
func (n *Node) IsFirstIn(kinds Kind) bool { return n.Parent.Is(kinds) && n.Parent.Kid(0) == n }

// Kid returns a kid, or nil.
func (n *Node) Kid(i int) *Node {
	if n == nil || i < 0 || i >= len(n.Kids) {
		return nil
	}
	return n.Kids[i]
}

// Last returns the last kid, or nil.
func (n *Node) Last() *Node { return n.Kid(len(n.From(0)) - 1) }

// From returns the kids from the i-th on.
func (n *Node) From(i int) []*Node {
	if n == nil || i > len(n.Kids) {
		return nil
	}
	return n.Kids[i:]
}

// KidWhere returns the first kid that meets a condition, or nil.
func (n *Node) KidWhere(meets func(*Node) bool) *Node {
	return n.Kid(slices.IndexFunc(n.From(0), meets))
}

// Enclosing returns the nearest node of one of these kinds around n, or nil.
func (n *Node) Enclosing(kinds Kind) *Node {
	for n != nil {
		if n = n.Parent; n.Is(kinds) {
			break
		}
	}
	return n
}

// Word returns the last word of a name, a member or what a call calls: "tool" for server.tool(…).
func (n *Node) Word() string {
	for n.Is(Call | Index) {
		n = n.Kid(0)
	}
	if n.Is(Name | Member) {
		return n.Text
	}
	return ""
}

// All yields n and everything inside it, outermost first.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		isLast := func(inner *Node) bool { return !yield(inner) }
		n.Contains(isLast)
	}
}

// Contains reports whether n, or anything inside it, meets a condition.
func (n *Node) Contains(meets func(*Node) bool) bool {
	return n != nil && (meets(n) || slices.ContainsFunc(n.Kids, func(kid *Node) bool { return kid.Contains(meets) }))
}

// Walk visits n, and the kids of each node for which visit returns true.
func (n *Node) Walk(visit func(*Node) bool) {
	if n != nil && visit(n) {
		for _, kid := range n.Kids {
			kid.Walk(visit)
		}
	}
}

// with makes a node that starts where n does.
func (n *Node) with(kind Kind, text string, kids ...*Node) *Node {
	return n.File.node(kind, n.Line, n.Offset, text, kids)
}

// add appends kids, and returns n.
func (n *Node) add(kids ...*Node) *Node {
	n.Kids = append(n.Kids, kids...)
	return n
}

// IsEnum reports whether a node is TypeScript's enum, or a Python class that derives from one.
func (n *Node) IsEnum() bool {
	bases := n.Kid(0)
	return n.Is(Class) && (bases == nil || strings.HasSuffix(bases.Last().Word(), "Enum"))
}

// IsField reports whether a statement of a class declares a typed field of its instances.
func (n *Node) IsField() bool {
	return n.Is(Assign) && n.Kid(2) != nil && n.Kid(2).Word() != "ClassVar"
}

// Statement returns the outermost node that starts on the same line, which makes a fuller quote.
func (n *Node) Statement() *Node {
	const near = 80
	for start := n.Offset; n.Parent != nil && n.Parent.Line == n.Line && start-n.Parent.Offset < near; {
		n = n.Parent
	}
	return n
}

// Holds reports whether inner lies within n.
func (n *Node) Holds(inner *Node) bool {
	for inner != nil && inner != n {
		inner = inner.Parent
	}
	return inner != nil
}
