package sdk

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/inventory/internal/program"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// reading is the parts of one definition. SDKs differ in the order of their arguments, and
// wrappers more so, so a part is known by its key or by what kind of value it is.
type reading struct {
	*finder
	kind     string
	parts    map[string]program.Entry
	handlers []program.Value // outermost wrapper first
	options  []program.Value // Go's WithString and its like
	name     program.Text
	depth    int
}

const (
	maxParts   = 6 // how deep definitions hold one another
	maxOptions = 500
)

// read lets only the name and the description send [program.Program.Each] to the callers, unless
// there is no name: a logger or a client that is passed down would multiply the ways for nothing.
func (f *finder) read(kind string, v program.Value) *reading {
	r := &reading{finder: f, kind: kind, parts: map[string]program.Entry{}}
	f.Aside(func() { r.take(v) })
	r.name = r.text("name")
	if last := len(r.handlers) - 1; r.name == nil && last >= 0 && v.Is(program.Call) && v.File.Language == source.Python {
		r.name = f.Text(f.Field(r.handlers[last], "__name__"))
	}
	if r.name == nil {
		r.name = r.text("uri")
	}
	if r.name == nil {
		r.take(v)
	} else {
		f.Eval(r.part("description"))
	}
	return r
}

func (r *reading) part(role string) program.Value { return r.parts[role].Value }

func (r *reading) has(role string) bool { return r.parts[role].At != nil }

func (r *reading) set(role string, at *program.Node, v program.Value) {
	if !r.has(role) && !r.Eval(v).IsNull() {
		r.parts[role] = program.Entry{At: at, Value: v}
	}
}

// text reads a string, or a method that returns one.
func (r *reading) text(role string) program.Text { return r.Text(r.called(r.part(role))) }

// take reads a call, an object, a class or a module that defines something.
func (r *reading) take(v program.Value) {
	if r.depth++; r.depth < maxParts && v.Node != nil {
		for _, entry := range r.Entries(v) {
			r.takeEntry(entry)
		}
		if r.ClassOf(v).Node != nil || v.Is(program.Block) {
			r.takeMembers(v)
		} else if v.Is(program.Call) {
			r.takeCall(v)
		}
	}
	r.depth--
}

func (r *reading) takeMembers(v program.Value) {
	for _, name := range r.Members(v) {
		if shapes().Parts.of(name) == "" || r.kind == server {
			continue
		}
		if member := r.Field(v, name); member.Node != nil {
			r.takeEntry(program.Entry{Key: name, At: member.Node, Value: member})
		}
	}
	if doc := program.Docstring(r.ClassOf(v)); doc.Node != nil && r.has("name") && r.has("handler") {
		r.set("description", doc.Node, doc)
	}
}

func (r *reading) takeEntry(entry program.Entry) {
	switch role := shapes().Parts.of(entry.Key); role {
	case "":
		if entry.Key == "" && !r.has("spread") {
			r.parts["spread"] = entry
		}
	case "nested":
		r.take(r.called(entry.Value))
	case "handler":
		r.set(role, entry.At, entry.Value)
		r.takeHandler(entry.Value)
	case "schema":
		if inner := r.called(entry.Value); r.isDefinition(inner) && r.Field(inner, "name").Node != nil {
			r.take(inner)
			return
		}
		fallthrough
	default:
		r.set(role, entry.At, entry.Value)
	}
}

// called evaluates a value, or the method that gives it.
func (f *finder) called(v program.Value) program.Value {
	if v = f.Eval(v); v.Is(program.Func) {
		return f.Eval(f.Returned(v))
	}
	return v
}

// isDefinition tells an object that holds parts from a map of arguments, one of which may be called "description".
func (r *reading) isDefinition(v program.Value) bool {
	return slices.ContainsFunc(r.Entries(v), func(entry program.Entry) bool {
		value := r.Eval(entry.Value)
		switch role := shapes().Parts.of(entry.Key); role {
		case "":
			return false
		case "inputSchema":
			return true
		case "nested", "schema":
			return value.Is(program.Object) && r.Field(value, "type").Node == nil
		}
		isSchema := value.Is(program.Object) || value.Is(program.Call|program.Member) && r.Root(value).Is(program.Import)
		return !isSchema
	})
}

func (r *reading) takeHandler(v program.Value) bool {
	found := r.Wrapped(v)
	for _, function := range found {
		if !slices.ContainsFunc(r.handlers, func(known program.Value) bool { return known.Node == function.Node }) {
			r.handlers = append(r.handlers, function)
		}
	}
	return found != nil
}

// takeCall reads the arguments without a key. In factory(…)(function), both calls count.
func (r *reading) takeCall(call program.Value) {
	if factory := r.Eval(call.Part(0)); factory.Is(program.Call) {
		r.take(factory)
	} else if call.Kid(0).Is(program.Call) {
		r.take(call.Part(0))
	}
	for _, keyword := range call.From(1) {
		if keyword.Is(program.Pair) {
			r.takeEntry(program.Entry{Key: keyword.Text, At: keyword, Value: call.To(keyword.Kid(0))})
		}
	}
	for i, argument := range r.Arguments(call) {
		v := r.Eval(argument)
		switch {
		case r.takeOption(v):
		case v.Is(program.Object) && r.isDefinition(v), v.Is(program.Class), v.Is(program.Call) && r.holdsParts(v):
			r.take(v)
		case r.takeHandler(argument):
		case v.Is(program.Object), i > 0 && r.isSchemaCall(v):
			r.set("schema", v.Node, v)
		default:
			r.takeText(argument, i == 0 && !r.isServer(v, call))
		}
	}
}

// holdsParts reports whether a call makes a definition or its annotations.
func (r *reading) holdsParts(call program.Value) bool {
	isDefiner := shapes().Definers[call.Word()] == r.kind || shapes().Definers[call.Kid(0).Kid(0).Word()] == r.kind
	isDescribed := r.ClassOf(call).Node != nil && r.kind != server && r.Field(call, "description").Node != nil
	return isDefiner || isDescribed || r.Field(call, "name").Node != nil
}

func (r *reading) isSchemaCall(v program.Value) bool {
	isOfLibrary := v.Is(program.Call) && r.Root(v).Is(program.Import) && !r.Text(v).IsStated()
	return r.ClassOf(v).Node != nil || v.IsMember("shape") || isOfLibrary
}

// isServer reports whether the first argument is the server, as in AddTool(server, tool, handler).
func (r *reading) isServer(first, call program.Value) bool {
	callee := r.Eval(call.Part(0))
	isFunction := callee.Kid(0).Is(program.Import) || r.Eval(callee.Part(0)).Is(program.Import)
	return isFunction && shapes().Registrars.of(callee.Text) != "" && !r.Text(first).IsStated()
}

// takeText gives a string the first role that is free. What cannot be read is the name only if it stands first.
func (r *reading) takeText(v program.Value, isFirst bool) {
	text := r.Text(v)
	written := text.String()
	mayBeName := isFirst || !strings.Contains(written, " ") || r.kind == resource
	switch {
	case !text.IsStated() && !isFirst:
	case r.kind == resource && strings.Contains(written, ":/") && !r.has("uri"):
		r.set("uri", v.Node, v)
	case !r.has("name") && mayBeName:
		r.set("name", v.Node, v)
	case r.kind == server:
		r.set("version", v.Node, v)
	case strings.HasPrefix(strings.TrimSpace(written), "{"):
		r.set("inputSchema", v.Node, v)
	default:
		r.set("description", v.Node, v)
	}
}

// takeOption reads one of Go's options, or a function of the project that applies some.
func (r *reading) takeOption(v program.Value) bool {
	if v.Is(program.Func) && len(v.Kid(0).Kids) == 1 && v.Kid(0).Kid(0).Kid(2).Word() == "Tool" {
		for n := range v.Kid(1).All() {
			if n.Is(program.Call) && n.Kid(0).Is(program.Call) {
				r.takeOption(v.To(n.Kid(0)))
			}
		}
		return true
	}
	key, isOption := strings.CutPrefix(v.Word(), "With")
	if !v.Is(program.Call) || !isOption || v.File.Language != source.Go || len(r.Wrapped(v)) > 0 {
		return false
	}
	key, value := strings.TrimSuffix(key, "Annotation"), v.Part(1)
	if v.Kid(0).Is(program.Index) { // WithInputSchema[T]()
		value = v.Part(0).Part(1)
	}
	if isArgument := shapes().Types.of(key) != "" || key == "Any" || key == "Argument"; isArgument && len(r.options) < maxOptions {
		r.options = append(r.options, v)
	}
	r.takeEntry(program.Entry{Key: key, At: v.Node, Value: value})
	return true
}

// takeCallers adds what was given to a wrapper or stands in a table's row, however it is passed on.
func (r *reading) takeCallers() {
	for _, v := range r.part("name").Given() {
		if v = r.Eval(v); r.isOwn(v) {
			r.take(v)
		}
	}
	for _, chosen := range r.Chosen() {
		given := []program.Value{program.At(chosen)}
		if chosen.Is(program.Call) && slices.ContainsFunc(r.name, func(part program.Part) bool { return chosen.Holds(part.At) }) {
			given = append(given, r.Arguments(given[0])...)
		}
		for i, v := range given {
			if v = r.Eval(v); r.isOwn(v) {
				r.take(v)
			} else if i > 0 && v.Is(program.List) {
				for _, item := range r.Items(v) {
					r.takeOption(item)
				}
			} else if i > 0 && !r.takeOption(v) {
				r.takeHandler(v)
			}
		}
	}
}

// isOwn reports whether an object or an instance carries the name that was read.
func (r *reading) isOwn(v program.Value) bool {
	return slices.ContainsFunc([]string{"name", "Name"}, func(key string) bool {
		name := r.Text(r.Field(v, key))
		return !v.Is(program.Func) && name.IsWhole() && name.IsStated() && strings.HasSuffix(r.name.String(), name.String())
	})
}

// takeSiblings finds the handler that stands beside a definition, as in "return tool, handler".
func (r *reading) takeSiblings(definition *program.Node) {
	if around := definition.Parent; r.handlers == nil && around.Is(program.List|program.Call) {
		for _, sibling := range around.From(1) {
			if r.Eval(program.At(sibling)).Is(program.Func) {
				r.takeHandler(program.At(sibling))
			}
		}
	}
}
