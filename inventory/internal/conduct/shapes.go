package conduct

import (
	"cmp"
	_ "embed"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory/internal/program"
)

//go:embed shapes.toml
var shapesFile string

// shape is one way to spell a call; shapes.toml explains the fields.
type shape struct {
	Does          Kind
	Of, On, Named lexicon.Set
	Takes         *int
	Key           string
}

type vocabulary struct {
	Calls                                    []shape
	VariableKeys                             lexicon.Set `toml:"variable_keys"`
	VariableTags                             lexicon.Set `toml:"variable_tags"`
	ChoreFolders                             lexicon.Set `toml:"chore_folders"`
	EntryWords                               lexicon.Set `toml:"entry_words"`
	Fetchers                                 lexicon.List
	Unverified, Telemetry, Shells, Ambiguous lexicon.Set
	Unchanged, Joining, Upkeep, Dispatching  lexicon.Set
	Hosts                                    struct{ Unreal, Shown, Contacted, Address, Audiences lexicon.Set }
	Exits                                    lexicon.Set
	Services                                 map[string]lexicon.Set

	byWord   map[string][]*shape
	byModule map[string]string
}

var shapes = lexicon.Once(func() (*vocabulary, error) {
	v := &vocabulary{byWord: map[string][]*shape{}, byModule: map[string]string{}}
	err := lexicon.Decode(shapesFile, v)
	for i, s := range v.Calls {
		for _, word := range s.Named.List() {
			v.byWord[word] = append(v.byWord[word], &v.Calls[i])
		}
	}
	for service, modules := range v.Services {
		for _, module := range modules.List() {
			v.byModule[module] = service
		}
	}
	return v, err
})

// serviceOf names the service whose client library an import is, or is a part of.
func serviceOf(imported program.Value) string {
	const longest = 200
	for module := imported.Text; imported.Is(program.Import) && module != "" && len(module) < longest; {
		if service, isKnown := shapes().byModule[module]; isKnown {
			return service
		}
		module = module[:max(strings.LastIndexAny(module, "/."), 0)]
	}
	return ""
}

// shapeOf finds the shape of a call under whatever name its callee was imported, or returns nil.
func (r *reader) shapeOf(call *program.Node) (found *shape, word string) {
	word, callee := call.Word(), program.At(call.Kid(0))
	isMethod := callee.Is(program.Member)
	mayMatch := callee.Is(program.Name) || isMethod && shapes().byWord[word] != nil
	if !mayMatch || call.Kid(1).Is(program.Decorated) {
		return nil, ""
	}
	if callee = r.Eval(callee); callee.Is(program.Func | program.Class) {
		return nil, ""
	}
	if callee.Is(program.Member) && callee.Text != "default" {
		word = callee.Text
	}
	if shapes().byWord[word] == nil {
		return nil, ""
	}
	module := r.moduleOf(callee)
	family, _, _ := strings.Cut(strings.TrimSuffix(module, "/promises"), ".")
	for _, s := range shapes().byWord[word] {
		isAnywhere := s.Of.List() == nil && s.On.List() == nil
		isOn := s.On.List() != nil && isMethod && isReceivedBy(call, s.On)
		if isAnywhere || isOn || s.Of.Has(module) || s.Of.Has(family) {
			return s, word
		}
	}
	return nil, ""
}

// isReceivedBy looks for a name before a method, and before the calls that it is chained to.
func isReceivedBy(call *program.Node, names lexicon.Set) bool {
	receiver := call.Kid(0).Kid(0)
	return isNamed(receiver.Word(), names) || receiver.Is(program.Call) && isReceivedBy(receiver, names)
}

// moduleOf names the dependency or the global that a value comes from.
func (r *reader) moduleOf(v program.Value) string {
	switch root := r.Root(v); {
	case root.Is(program.Import):
		return strings.TrimPrefix(root.Text, "node:")
	case !root.Is(program.Name) || r.Binding(root.Node) != nil:
		return ""
	case root.Node == v.Node:
		return "builtin"
	default:
		return root.Text
	}
}

// operand returns what a call of this shape acts on, or nil.
func (s *shape) operand(call *program.Node) *program.Node {
	at := 1
	if s.Takes != nil {
		at = *s.Takes
	}
	if at == 0 {
		return call.Kid(0).Kid(0)
	}
	if keyed := option(call, s.Key); keyed != nil {
		return keyed
	}
	if call.Word() == "request" && isVerb(call.Kid(at)) {
		at++
	}
	if argument := call.Kid(at); !argument.Is(program.Pair | program.Func) {
		return argument
	}
	return nil
}

// option returns a keyword argument, or a member of an object that is written in the call.
func option(call *program.Node, key string) *program.Node {
	if key == "" || !call.Is(program.Call) {
		return nil
	}
	hasKey := func(n *program.Node) bool { return n.Is(program.Pair) && n.Text == key }
	for _, argument := range call.From(1) {
		if argument.Is(program.Object) {
			argument = argument.KidWhere(hasKey)
		}
		if hasKey(argument) {
			return argument.Kid(0)
		}
	}
	return nil
}

// isNamed reports whether an identifier or a path holds one of the words.
func isNamed(name string, among lexicon.Set) bool { return among.HasAny(words.NameWords(name)) }

// nameOf returns what an assignment or a member of an object is called.
func nameOf(n *program.Node) string {
	if n.Is(program.Assign) {
		return cmp.Or(keyOf(n.Kid(0)), n.Kid(0).Word())
	}
	return n.Text
}

// keyOf returns the literal in x["key"].
func keyOf(n *program.Node) string {
	if n.Is(program.Index) && n.Kid(1).Is(program.String) {
		return n.Kid(1).Text
	}
	return ""
}
