package inventory

import (
	"slices"

	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

// readWrapped looks inside a dump that files its results under names of its own, such as "tools/list".
// Other files also have "tools" somewhere, so only a dump that holds a schema is searched to any depth.
func (r *reading) readWrapped(dump *tree.Node) {
	var results []*tree.Node
	var labels []Text
	isDeep := holdsSchema(dump)
	dump.Walk(func(n *tree.Node) bool {
		switch {
		case n == dump:
			return true
		case isListKey(n.Key) || n.Key == "capabilities":
		case isMessage(n) || holdsList(n) || n.Has("serverInfo"):
			results = append(results, n)
			if n.Has("tools") && !n.Has("nextCursor") {
				labels = appendDistinct(labels[:min(len(labels), mostNamed)], firstStated(textOf(n.Field("name")), keyOf(n)))
			}
		case isDeep && isDefinitionList(n):
			results = append(results, n)
		default:
			return isDeep
		}
		return false
	})
	if len(labels) > 1 {
		r.note(Literal(dump.File)+" holds tool lists under several names, such as "+nameSome(labels[:2])+
			". They are reviewed as one server's.", citeSome(labels)...)
	}
	r.readMessages(results)
}

func holdsSchema(value *tree.Node) bool {
	return tree.SameKey(value.Key, "inputSchema") || slices.ContainsFunc(value.All(), holdsSchema)
}

func isDefinitionList(n *tree.Node) bool {
	return n.Is(tree.Array) && len(n.Children) > 0 && isLoneDefinition(n.Children[0], false)
}

// ungrouped is the definitions of a group, such as a toolset, or else the entry itself.
func ungrouped(entry *tree.Node) []*tree.Node {
	if grouped := entry.Field("tools"); grouped.Is(tree.Array) && !entry.Has("inputSchema") {
		return grouped.Children
	}
	if isDefinitionList(entry) {
		return entry.Children
	}
	return []*tree.Node{entry}
}
