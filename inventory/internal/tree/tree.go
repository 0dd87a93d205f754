// Package tree parses JSON, JSONC, YAML and TOML into one kind of tree that keeps
// each value's place, so that a format is read once whatever its syntax.
// Its errors never quote the input.
package tree

import (
	"slices"
	"strings"
)

// MaxDepth is how deep a document may nest.
const MaxDepth = 200

// Kind is the type of a value.
type Kind uint8

// The kinds of value.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

// Node is a value. Its methods accept a nil node, which stands for an absent value.
// The lists that they return may be its own, and must not be altered.
type Node struct {
	Kind Kind
	// Shadowed is true for a member whose key is used again later in its object.
	Shadowed bool
	File     string
	Line     int
	Value    string // of a scalar, with escapes decoded
	Breaks   []int  // the offsets in Value at which a new line of the file begins
	Children []*Node

	// A member of an object also has these.
	Key     string
	KeyLine int
	Written string // the source from the key on, such as `"readOnlyHint": true`
}

// Is reports whether the value is present and of that kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Str returns the text of a scalar, and "" for anything else.
func (n *Node) Str() string {
	if n == nil || n.Kind == Null {
		return ""
	}
	return n.Value
}

// Bool reads a boolean, also as people type one. ok is false for anything else.
func (n *Node) Bool() (value, ok bool) {
	switch strings.ToLower(n.Str()) {
	case "true", "yes":
		return true, true
	case "false", "no":
		return false, true
	}
	return false, false
}

// True reports whether the value is a true boolean.
func (n *Node) True() bool {
	value, _ := n.Bool()
	return value
}

// Get returns the member with exactly this key. A null member counts as absent.
func (n *Node) Get(key string) *Node {
	return n.member(func(written string) bool { return written == key })
}

// Field returns the member named by the first of keys that has one. Where no key is
// spelled exactly so, another spelling serves: input_schema for inputSchema.
func (n *Node) Field(keys ...string) *Node {
	for _, key := range keys {
		if found := n.Get(key); found != nil {
			return found
		}
		if found := n.member(func(written string) bool { return SameKey(written, key) }); found != nil {
			return found
		}
	}
	return nil
}

// Has reports whether [Node.Field] finds one of the keys.
func (n *Node) Has(keys ...string) bool { return n.Field(keys...) != nil }

// At follows [Node.Field] down a path.
func (n *Node) At(path ...string) *Node {
	for _, key := range path {
		n = n.Field(key)
	}
	return n
}

func (n *Node) member(matches func(key string) bool) *Node {
	if !n.Is(Object) {
		return nil
	}
	for _, child := range n.Children {
		if !child.Shadowed && child.Kind != Null && matches(child.Key) {
			return child
		}
	}
	return nil
}

// All lists the elements of an array or the members of an object, shadowed or not.
func (n *Node) All() []*Node {
	if n == nil {
		return nil
	}
	return n.Children
}

// Members lists the members of an object that take effect, in order.
func (n *Node) Members() []*Node {
	isShadowed := func(member *Node) bool { return member.Shadowed }
	switch {
	case !n.Is(Object):
		return nil
	case slices.ContainsFunc(n.Children, isShadowed):
		return slices.DeleteFunc(slices.Clone(n.Children), isShadowed)
	}
	return n.Children
}

// Items lists the elements of an array, or a lone value as though it stood in one.
func (n *Node) Items() []*Node {
	if n == nil || n.Kind == Array || n.Kind == Null {
		return n.All()
	}
	return []*Node{n}
}

// Walk visits the value and all within it. visit returns false to pass over a value's children.
func (n *Node) Walk(visit func(*Node) bool) {
	if n != nil && visit(n) {
		for _, child := range n.Children {
			child.Walk(visit)
		}
	}
}

// Find lists those of the value and all within it that meet a condition.
func (n *Node) Find(meets func(*Node) bool) (found []*Node) {
	n.Walk(func(within *Node) bool {
		if meets(within) {
			found = append(found, within)
		}
		return true
	})
	return found
}

// SameKey compares keys without regard to ASCII case, underscores, hyphens and spaces.
func SameKey(a, b string) bool {
	for ; ; a, b = a[1:], b[1:] {
		if a, b = strings.TrimLeft(a, "_- "), strings.TrimLeft(b, "_- "); a == "" || b == "" {
			return a == b
		}
		if a[0] != b[0] && !strings.EqualFold(a[:1], b[:1]) {
			return false
		}
	}
}

// markShadowed lets the last of several members with one key win, as clients do.
func markShadowed(members []*Node) {
	later := map[string]bool{}
	for _, member := range slices.Backward(members) {
		member.Shadowed, later[member.Key] = later[member.Key], true
	}
}
