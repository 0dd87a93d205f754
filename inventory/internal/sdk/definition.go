package sdk

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/program"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

const (
	maxDefinitions = 5000
	maxTextBytes   = 8 << 20
	maxVariants    = 16
)

// Definition is one tool, prompt or resource, or a server.
type Definition struct {
	Kind string
	At   *program.Node // its name

	Name, Title, Description, URI, Body, Version, Instructions program.Text
	// OtherDescriptions are those of further definitions under the same name.
	OtherDescriptions []program.Text
	Arguments         []Argument
	// HasAllArguments is false if a part of the input schema could not be followed.
	HasAllArguments bool
	Hints           []Hint
	// Handlers are the functions that run it, wrappers first, or the bodies of its branches in a shared one.
	Handlers []*program.Node
}

// Hint is an annotation, under the protocol's name.
type Hint struct {
	Name  string
	Value bool
	At    *program.Node
}

func (r *reading) definition(at *program.Node) *Definition {
	d := &Definition{
		Kind: r.kind, At: at, Name: r.name, Title: r.text("title"), Description: r.text("description"),
		URI: r.text("uri"), Version: r.text("version"), Instructions: r.text("instructions"),
	}
	for _, handler := range r.handlers {
		d.Handlers = append(d.Handlers, handler.Node)
		if doc := program.Docstring(handler); doc.Node != nil && !r.has("description") {
			d.Description = r.Text(doc)
		}
		if r.kind == prompt {
			d.Body = r.longestText(handler)
		}
	}
	if r.kind != tool && r.kind != prompt {
		return d
	}
	for _, role := range slices.Sorted(maps.Keys(r.parts)) {
		// A hint that a wrapper sets under some condition may not be this tool's.
		branch := r.parts[role].At.Enclosing(program.If)
		if !strings.HasSuffix(role, "Hint") || branch != nil && !branch.Holds(r.name[len(r.name)-1].At) {
			continue
		}
		if value, isKnown := r.Bool(r.part(role)); isKnown {
			d.Hints = append(d.Hints, Hint{role, value, r.parts[role].At})
		}
	}
	d.Arguments, d.HasAllArguments = r.arguments(at.File.Language == source.Python)
	return d
}

// longestText takes the longest string in a prompt's handler for the prompt.
func (f *finder) longestText(handler program.Value) (longest program.Text) {
	const shortest = 30
	handler.Kid(1).Walk(func(n *program.Node) bool {
		isText := n.Is(program.String|program.Template|program.Name) || n.IsOp("+")
		if isText && n != program.Docstring(handler).Node {
			if text := f.Text(handler.To(n)); len(text.String()) > max(len(longest.String()), shortest) {
				longest = text
			}
		}
		return !isText
	})
	return longest
}

func (d *Definition) isComplete() bool {
	return d != nil && d.Handlers != nil && len(d.Arguments) > 0 && d.Description.IsWhole()
}

// size counts the text, of which one constant can give each definition a copy.
func (d *Definition) size() (bytes int) {
	texts := slices.Concat(d.Title, d.Description, d.URI, d.Body)
	for _, a := range d.Arguments {
		texts = append(texts, slices.Concat(append(a.Enum, a.Name, a.Description, a.Default, a.Pattern)...)...)
	}
	for _, part := range texts {
		bytes += len(part.Value)
	}
	return bytes
}

func (f *finder) claim(name program.Text) {
	for _, part := range name {
		f.claimed[part.At] = true
	}
}

// merge keeps one definition for each name. Variants, as for two editions of a server, fill in each other.
func (f *finder) merge(d *Definition, prefix string) {
	f.claim(slices.Concat(d.Name, d.URI))
	for _, handler := range d.Handlers {
		f.claimed[handler] = true
	}
	if prefix != "" {
		d.Name = slices.Insert(d.Name, 0, program.Part{Value: prefix, At: d.Name[0].At})
	}
	d.At = d.Name[len(d.Name)-1].At
	key := [2]string{d.Kind, d.Name.String()}
	known := f.byName[key]
	if f.size += d.size(); f.size > maxTextBytes || len(f.Definitions) >= maxDefinitions {
		f.doubt(d.At, "the source defines more than can be reviewed")
		return
	}
	if known == nil {
		f.byName[key], f.Definitions = d, append(f.Definitions, d)
		f.inFolder[path.Dir(d.At.File.Path)]++
		if d.Kind == tool {
			f.tools++
		}
		return
	}
	if d.Description.IsStated() && f.outranks(d.At, known) {
		d.OtherDescriptions = known.OtherDescriptions
		*known, *d = *d, *known
	}
	if len(known.Handlers)+len(known.OtherDescriptions) > maxVariants {
		return
	}
	isSaid := func(t program.Text) bool { return t.String() == d.Description.String() }
	if !known.Description.IsStated() {
		known.Description = d.Description
	} else if d.Description.IsWhole() && !isSaid(known.Description) && !slices.ContainsFunc(known.OtherDescriptions, isSaid) {
		known.OtherDescriptions = append(known.OtherDescriptions, d.Description)
	}
	if len(d.Arguments) > len(known.Arguments) {
		known.Arguments, known.HasAllArguments = d.Arguments, d.HasAllArguments
	}
	// The handlers are pooled, so a claim that only the read-only variant makes would seem belied.
	alsoChanges := known.claimsReadOnly() && d.Hints != nil && !d.claimsReadOnly()
	if known.Hints == nil || alsoChanges {
		known.Hints = d.Hints
	}
	known.Handlers = append(known.Handlers, lists.Without(d.Handlers, known.Handlers)...)
}

func (d *Definition) claimsReadOnly() bool {
	return slices.ContainsFunc(d.Hints, func(h Hint) bool { return h.Name == "readOnlyHint" && h.Value })
}

// outranks prefers the folder with more definitions: the other may hold the start of a second implementation.
func (f *finder) outranks(at *program.Node, known *Definition) bool {
	return f.inFolder[path.Dir(at.File.Path)] > f.inFolder[path.Dir(known.At.File.Path)]
}

// findHandlers serves the definitions that name none: a shared handler picks them by name, in a branch or from a map.
func (f *finder) findHandlers() {
	wanted := map[string]*Definition{}
	for _, d := range f.Definitions {
		if d.Handlers == nil {
			wanted[d.Name.String()] = cmp.Or(wanted[d.Name.String()], d)
		}
	}
	serve := func(name program.Text, handler *program.Node) {
		if d := wanted[name.String()]; d != nil && handler != nil {
			d.Handlers = append(d.Handlers, handler)
		}
	}
	for i := 0; i < len(f.Files) && len(wanted) > 0; i++ {
		for n := range f.Files[i].Root.All() {
			if n.Kind == program.Pair && wanted[f.Key(program.At(n)).String()] != nil {
				for _, function := range f.Wrapped(program.At(n.Kid(0))) {
					serve(f.Key(program.At(n)), function.Node)
				}
			}
			if n.Kind == program.If {
				eachLabel(n, func(label, body *program.Node) { serve(f.Text(program.At(label)), body) })
			}
		}
	}
}

// eachLabel visits what an If compares with, and the code that runs when they are equal.
func eachLabel(branch *program.Node, visit func(label, body *program.Node)) {
	branch.Kid(0).Walk(func(n *program.Node) bool {
		if n.IsOp("!=") { // a guard: the rest of the function is the handler
			visit(n.Kid(1), branch.Enclosing(program.Func))
		} else if !n.Is(program.Op | program.List) {
			visit(n, branch.Kid(1))
		}
		return n.Is(program.List) || n.IsOp("==", "in", "||", "&&", "|")
	})
}
