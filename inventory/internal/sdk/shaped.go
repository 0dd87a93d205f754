package sdk

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/inventory/internal/program"
)

// mayBeShaped is a quick test for a landmark that could define a tool in a project's own terms.
func mayBeShaped(n *program.Node) bool {
	if n.Is(program.Call) && strings.Contains(strings.ToLower(n.Word()), tool) && len(n.Kids) > 1 {
		return !n.IsFirstIn(program.Call)
	}
	return n.Is(program.Class|program.Block) || slices.ContainsFunc(n.Kids, func(entry *program.Node) bool {
		return entry.Is(program.Pair) && slices.Contains([]string{"description", "inputSchema"}, shapes().Parts.of(entry.Text))
	})
}

// readAt reads a definition where it stands. One without a name has that of its function, or of its key.
func (f *finder) readAt(kind string, n *program.Node) *reading {
	r := f.read(kind, program.At(n))
	if decorated := program.At(n.Kid(1)); decorated.Is(program.Decorated) && !r.name.IsStated() {
		r.name = f.Text(f.Field(decorated, "__name__"))
	}
	if n.Parent.Is(program.Call) && n.Parent.Kid(1) == n {
		n = n.Parent
	}
	if r.name == nil && r.has("description") && n.Parent.Is(program.Pair) && shapes().Parts.of(n.Parent.Text) == "" {
		r.name = f.Key(program.At(n.Parent))
	}
	return r
}

// isShaped reports whether a reading has enough of a tool's parts. Commands, options and
// prompts have a name and a description too, so the words around it count.
func (r *reading) isShaped(n *program.Node) bool {
	name := r.name.String()
	isPrompt := r.has("arguments") && !r.has("handler")
	if name == "" || strings.ContainsAny(name, " \n{") || r.has("uri") || isPrompt {
		return false
	}
	if !r.name.IsWhole() { // only to be doubted
		return r.has("inputSchema") && r.name.IsStated()
	}
	if n.Kid(1).Is(program.Decorated) {
		isToolDecorator := strings.HasSuffix(fold(n.Word()), tool) && fold(n.Word()) != "calltool"
		return r.library != nil && !r.Root(program.At(n.Kid(0))).Is(program.Import) && !r.claimed[n.Parent.Parent] && isToolDecorator
	}
	hasSchema, hasHandler := r.has("schema") || r.options != nil, r.has("handler") || r.handlers != nil
	switch topic := topicOf(n); {
	case topic == prompt:
		return false
	case r.has("inputSchema"):
		return r.library != nil || topic == tool
	case r.library == nil, !r.has("description"):
		return false
	case topic == tool:
		return hasSchema || hasHandler || r.has("readOnlyHint")
	}
	return hasSchema && hasHandler
}

// topicOf returns the kind of definition that the nearest name around a node speaks of, or else its path.
func topicOf(n *program.Node) string {
	var names []string
	for at := n; at != nil; at = at.Parent {
		switch at.Kind {
		case program.Call:
			names = append(names, at.Word())
		case program.Assign:
			names = append(names, at.Kid(2).Word(), at.Kid(0).Word())
		case program.Class:
			names = append(names, at.Kid(0).Kid(0).Word(), at.Text)
		case program.Pair, program.Func:
			names = append(names, at.Text)
		}
	}
	folders := strings.Split(n.File.Path, "/")
	slices.Reverse(folders)
	for _, name := range append(names, folders...) {
		for _, kind := range [...]string{tool, prompt} {
			if strings.Contains(strings.ToLower(name), kind) {
				return kind
			}
		}
	}
	return ""
}
