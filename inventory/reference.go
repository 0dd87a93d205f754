package inventory

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

// references resolves $ref and $dynamicRef within one schema, and loads nothing. It works on
// the tree, since a compiled schema has no lines and real schemas do not all compile.
type references struct {
	// bases holds the address against which each reference is resolved.
	bases map[*tree.Node]*url.URL
	// named holds each resource by its $id, and each anchor by that and its fragment.
	named map[string]*tree.Node
	// dynamic holds every $dynamicAnchor of a name, since the path of evaluation chooses among them.
	dynamic map[string][]*tree.Node
	members map[*tree.Node]map[string]*tree.Node
}

func referencesIn(root *tree.Node) *references {
	base := &url.URL{Scheme: "mem", Path: "/"}
	r := &references{
		bases: map[*tree.Node]*url.URL{}, named: map[string]*tree.Node{base.String(): root},
		dynamic: map[string][]*tree.Node{}, members: map[*tree.Node]map[string]*tree.Node{},
	}
	r.index(root, base)
	return r
}

func (r *references) index(n *tree.Node, base *url.URL) {
	if id := n.Get("$id"); id.Is(tree.String) {
		if address, err := base.Parse(id.Value); err == nil {
			r.named[address.String()] = n // an older draft's anchor is an $id with a fragment
			address.Fragment, base = "", address
		}
	}
	for _, member := range n.Children {
		switch {
		case !member.Is(tree.String):
			r.index(member, base)
		case isReference(member.Key):
			r.bases[member] = base
		case member.Key == "$dynamicAnchor":
			r.dynamic[member.Value] = append(r.dynamic[member.Value], n)
			fallthrough
		case member.Key == "$anchor":
			r.named[base.String()+"#"+member.Value] = n
		}
	}
}

func isReference(key string) bool {
	return key == "$ref" || key == "$dynamicRef" || key == "$recursiveRef"
}

// targets returns what a reference can lead to: nothing, if that lies outside the schema.
func (r *references) targets(ref *tree.Node) []*tree.Node {
	if r.bases[ref] == nil {
		return nil
	}
	address, err := r.bases[ref].Parse(ref.Value)
	if err != nil {
		return nil
	}
	fragment := address.Fragment
	if anchors := r.dynamic[fragment]; ref.Key == "$dynamicRef" && anchors != nil {
		return anchors
	}
	target := r.named[address.String()]
	if pointer, isPointer := strings.CutPrefix(fragment, "/"); isPointer {
		address.Fragment = ""
		target = r.named[address.String()]
		for token := range strings.SplitSeq(pointer, "/") {
			target = r.child(target, strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~"))
		}
	}
	if target == nil {
		return nil
	}
	return []*tree.Node{target}
}

func (r *references) child(parent *tree.Node, token string) *tree.Node {
	if index, err := strconv.Atoi(token); err == nil && parent.Is(tree.Array) && index >= 0 && index < len(parent.Children) {
		return parent.Children[index]
	}
	if r.members[parent] == nil {
		r.members[parent] = map[string]*tree.Node{}
		for _, member := range parent.Members() {
			r.members[parent][member.Key] = member
		}
	}
	return r.members[parent][token]
}
