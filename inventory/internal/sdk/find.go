// Package sdk finds the tools, prompts and resources that a server's source defines. Start with [Find].
package sdk

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/inventory/internal/program"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// The kinds of definition, as shapes.toml and the protocol spell them.
const (
	tool     = "tool"
	prompt   = "prompt"
	resource = "resource"
	server   = "server"
)

// Found is what the source defines.
type Found struct {
	Definitions []*Definition
	// Servers are the places that make one, with Name, Version and Instructions.
	Servers []*Definition
	// Unresolved are the reasons to think that there are more tools.
	Unresolved []Doubt
	// Unnamed are the other kinds of which a definition's name could not be followed.
	Unnamed []string
}

// Doubt is a place at which the list of tools could not be followed.
type Doubt struct {
	At  *program.Node
	Why string // a clause
}

type finder struct {
	*program.Program
	Found
	byName   map[[2]string]*Definition
	claimed  map[*program.Node]bool // the literals and functions that have named a definition
	prefixes map[*program.Node]mount
	inFolder map[string]int // how many definitions
	// forwarded are the places that register a tool which was defined out of sight.
	forwarded []*program.Node
	// library is the first import of an MCP library.
	library *program.Node
	tools   int // how many of the definitions
	size    int // of all definitions
}

// site is a place that may define something.
type site struct {
	kind string
	*program.Node
}

// Find looks in three ways, each for what the one before left: what is given to a server, what is
// built with a library's types, and, if some tool came from out of sight, what has the shape of one.
func Find(p *program.Program) Found {
	f := &finder{Program: p, byName: map[[2]string]*Definition{}, claimed: map[*program.Node]bool{}, prefixes: map[*program.Node]mount{}, inFolder: map[string]int{}}
	registrations, definitions, shaped := f.survey()
	for _, s := range registrations {
		f.register(s)
	}
	registered := f.tools
	for _, s := range definitions {
		f.define(s, func(r *reading) bool { return r.name.IsStated() })
	}
	if at := slices.IndexFunc(definitions, func(s site) bool { return s.kind == tool }); at >= 0 && f.tools == 0 {
		f.forwarded = append(f.forwarded, definitions[at].Node)
	}
	isUnseen := len(f.forwarded) == 0 && f.tools == 0
	if len(f.forwarded) > 0 || isUnseen {
		for _, n := range shaped {
			if r := f.read(tool, program.At(n)); r.has("description") || r.has("inputSchema") || n.Kid(1).Is(program.Decorated) {
				f.define(site{tool, n}, func(r *reading) bool { return r.isShaped(n) })
			}
		}
	}
	hasOnlyOtherKinds := f.tools == 0 && len(f.Definitions) > 0
	if isUnseen && f.library != nil && f.Unresolved == nil && !hasOnlyOtherKinds {
		f.doubt(f.library, "the code that gives the server its tools was not found")
	}
	f.findHandlers()
	f.doubtTheRest(f.tools > registered)
	return f.Found
}

func (f *finder) register(s site) {
	var items []program.Value
	var isList bool
	f.Each(func() { items, isList = f.items(s) }, func() {
		for _, item := range items {
			var r *reading
			f.Each(func() {
				if isList {
					r = f.read(s.kind, f.Eval(item))
				} else {
					r = f.read(s.kind, item)
				}
			}, func() {
				r.takeCallers()
				if isPlausible := s.kind == tool || r.handlers != nil || r.has("description") || r.has("uri"); isPlausible {
					f.add(r, s.Node)
				}
			})
		}
	})
}

// items lists what a handler returns, or what one call registers several of.
func (f *finder) items(s site) (all []program.Value, isList bool) {
	call := program.At(s.Node)
	if f.listed(s.Node) == "" {
		if !strings.HasSuffix(s.Word(), "s") {
			return []program.Value{call}, false
		}
		for _, argument := range f.Arguments(call) {
			if v := f.Eval(argument); v.Is(program.List) {
				all = append(all, f.Items(v)...)
			} else {
				all = append(all, v)
			}
		}
		return all, true
	}
	if handlers := f.Wrapped(call.To(s.Last())); len(handlers) > 0 {
		handler := handlers[len(handlers)-1]
		for _, result := range f.Returns(handler.Node) {
			list := handler.To(result)
			for _, entry := range f.Entries(list) {
				if strings.HasPrefix(strings.ToLower(entry.Key), s.kind) {
					list = entry.Value
				}
			}
			all = append(all, f.Items(list)...)
		}
	}
	if all == nil { // it is filled in a way that was not seen
		all = []program.Value{call.Part(0)}
	}
	return all, true
}

// define adds what a place defines, unless a registration has led to it already.
func (f *finder) define(s site, isDefinition func(*reading) bool) {
	selves := append([]*program.Node{s.Node}, f.Subclasses(s.Node)...)
	for _, class := range selves {
		if s.kind == server && class.Kind == program.Class {
			selves = append(selves, f.Calls(class.Text)...)
		}
	}
	for _, self := range selves {
		var r *reading
		f.Each(func() { r = f.readAt(s.kind, self) }, func() {
			if known := f.byName[[2]string{s.kind, r.name.String()}]; known.isComplete() && !f.outranks(self, known) {
				return
			}
			r.takeCallers()
			r.takeSiblings(self)
			switch {
			case s.kind == server:
				if r.name.IsWhole() && !f.claimed[r.name[0].At] || r.has("instructions") {
					f.Servers = append(f.Servers, r.definition(self))
				}
				f.claim(r.name)
			case isDefinition(r) && !f.isClaimed(r):
				f.add(r, self)
			}
		})
	}
}

// isClaimed reports whether every literal of a name is part of a name that was found.
func (f *finder) isClaimed(r *reading) bool {
	if f.byName[[2]string{r.kind, r.name.String()}] != nil {
		return false // what it adds is merged
	}
	return !slices.ContainsFunc(r.name, func(part program.Part) bool { return !f.claimed[part.At] })
}

func (f *finder) add(r *reading, at *program.Node) {
	const longestName = 200
	name := r.name.String()
	switch {
	case strings.Contains(name, "REDACTED"):
		f.doubt(r.name[0].At, "a name looks like a secret, and was not read")
	case r.name.IsWhole() && strings.TrimSpace(name) != "" && len(name) <= longestName, r.kind == resource && r.name.IsStated():
		f.merge(r.definition(at), f.prefix(at))
	case r.isFactory(at):
	case r.kind != tool:
		f.Unnamed = append(f.Unnamed, r.kind)
	case r.name.IsStated():
		f.doubt(r.name[0].At, "a tool's name is computed")
	default:
		f.forwarded = append(f.forwarded, at)
	}
}

// isFactory reports whether a call only makes a decorator, which is read where it is applied.
func (r *reading) isFactory(call *program.Node) bool {
	return r.name == nil && call.File.Language == source.Python && !call.Parent.Is(program.Block) && call.Word() == tool
}
