package inventory

import (
	"cmp"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/prose"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

// readValues recognises the top-level values of a file or of a block in one.
func (r *reading) readValues(roots []*tree.Node) {
	var messages, entries []*tree.Node
	for _, root := range roots {
		first := cmp.Or(root.Items()...) // root itself, unless it is an array
		switch {
		case isOwnRecord(root):
			r.skipped = OwnOutput
			return
		case isPolicy(root):
			r.skipped = strayPolicy
			return
		case isMessage(first), root.Is(tree.Array) && holdsList(first):
			messages = append(messages, root.Items()...)
		case isLoneDefinition(root, len(roots) > 1):
			entries = append(entries, root)
		default:
			r.readValue(root)
		}
	}
	r.readMessages(messages)
	if len(entries) > 0 {
		r.addList(list{kind: Tool, origin: Captured}, entries)
	}
	r.noteRepeatedKeys(roots)
}

func isOwnRecord(root *tree.Node) bool {
	return root.Get("format") != nil && root.Has("mcpvet_version", "suggestion")
}

// readAddedLists reads the lists that someone added to a format that has no place for them.
func (r *reading) readAddedLists(holder *tree.Node) {
	for _, kind := range kinds {
		if added := holder.Field(kind.listKey()); added.Is(tree.Array) {
			r.readList(list{kind: kind, origin: Declared}, added)
		}
	}
}

// mapsNamesToTools recognises a file that is one map from each tool's name to its description or definition.
func (r *reading) mapsNamesToTools(root *tree.Node) bool {
	if isExpected := r.file.Named || isListName(root.File); !isExpected || holdsList(root) || isRequest(root) {
		return false
	}
	tools := lists.Where(root.Members(), func(member *tree.Node) bool {
		isNamedLikeTool := strings.ContainsAny(member.Key, "_(") && !prose.IsVariable(member.Key)
		mayDescribe := member.Has("description") || member.Is(tree.String) || member.Is(tree.Null)
		return member.Has("inputSchema") || isNamedLikeTool && mayDescribe
	})
	return 2*len(tools) > len(root.Children) && !root.Has("serverInfo", "protocolVersion")
}

// noteRepeatedKeys reports keys that an object has twice, since parsers disagree on which one wins.
func (r *reading) noteRepeatedKeys(roots []*tree.Node) {
	shadowed := gather(roots, func(root *tree.Node) []*tree.Node { return root.Find(func(n *tree.Node) bool { return n.Shadowed }) })
	if keys := appendStated(nil, lists.Map(shadowed, keyOf)...); len(keys) > 0 {
		r.note("Duplicate key in one object: "+nameSome(appendDistinct(nil, keys...))+
			". The last value is shown, as most clients would use it, but some use the first.", citeSome(keys)...)
	}
}

// members returns every value that an object gives a key, also those that a later one shadows.
func members(object *tree.Node, key string) []*tree.Node {
	return lists.Where(object.All(), func(member *tree.Node) bool { return member.Kind != tree.Null && tree.SameKey(member.Key, key) })
}

// stringsWithin is every string in a value.
func stringsWithin(value *tree.Node) []Text {
	return lists.Map(value.Find(func(n *tree.Node) bool { return n.Is(tree.String) && n.Value != "" }), textOf)
}
