package sdk

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/inventory/internal/program"
)

// survey sorts the nodes that are worth a closer look.
func (f *finder) survey() (registrations, definitions []site, shaped []*program.Node) {
	for _, file := range f.Files {
		if IsAside(file.Path) {
			continue
		}
		isChore := strings.HasPrefix(file.Path, "scripts/") || strings.HasPrefix(file.Path, "docs/")
		for _, n := range file.Landmarks {
			switch n.Kind {
			case program.Import:
				if f.library == nil && isLibrary(n.Text) && f.Eval(program.At(n)).Is(program.Import) {
					f.library = n
				}
			case program.Class:
				for _, base := range n.Kid(0).From(0) {
					if kind := shapes().Definers[base.Word()]; kind != "" && f.isFromLibrary(program.At(base)) {
						definitions = append(definitions, site{kind, n})
					}
				}
			case program.Call:
				if kind, isRegistration := f.classify(n); isRegistration {
					registrations = append(registrations, site{kind, n})
				} else if kind != "" {
					definitions = append(definitions, site{kind, n})
				}
			}
			if !isChore && mayBeShaped(n) {
				shaped = append(shaped, n)
			}
		}
	}
	return registrations, definitions, shaped
}

// IsAside knows a project's own checks and chores, which the walk cannot tell from its server.
// A server for a test service has tools of such names, and Go marks its tests itself.
func IsAside(file string) bool {
	return aside().MatchString(file) && !strings.HasSuffix(file, ".go") && !strings.Contains(file, "tools/")
}

var aside = lexicon.Pattern(`(^|/)(test|mock|example)s?([-_.]|[A-Z])`)

func (f *finder) isFromLibrary(v program.Value) bool {
	root := f.Root(v)
	return root.Is(program.Import) && isLibrary(root.Text)
}

// classify says what a call of a library defines, and whether it also registers it.
func (f *finder) classify(call *program.Node) (kind string, isRegistration bool) {
	word, words := call.Word(), shapes()
	if call.Kid(0).Is(program.Name) || call.Kid(1).Is(program.Decorated) && words.Registrars.of(word) == "" {
		word = f.Eval(program.At(call.Kid(0))).Word() // under whatever name it was imported
	} else if word == "from_function" {
		word = call.Kid(0).Kid(0).Word()
	}
	switch {
	case word == "" || call.IsFirstIn(program.Call):
	case slices.Contains(words.Generators, word):
		f.doubt(call, "tools are generated at run time")
	case slices.Contains(words.Mounts, word):
		f.noteMount(call)
	case words.Definers[word] != "":
		if f.isFromLibrary(program.At(call.Kid(0))) {
			return words.Definers[word], false
		}
	case words.Registrars.of(word) != "":
		if f.isRegistrar(call) {
			return words.Registrars.of(word), true
		}
	default:
		kind = f.listed(call)
		return kind, kind != ""
	}
	return "", false
}

// isRegistrar reports whether a call with a registrar's name may be the library's. The project's own
// function is followed from its inside instead, unless it only overrides the library's.
func (f *finder) isRegistrar(call *program.Node) bool {
	switch callee := f.Eval(program.At(calleeOf(call))); {
	case callee.Is(program.Func):
		isOverridden := func(n *program.Node) bool { return n.IsMember(callee.Text) && n.Kid(0).Word() == "super" }
		return f.isFromLibrary(program.At(callee.Enclosing(program.Class).Kid(0).Kid(0))) && callee.Contains(isOverridden)
	case callee.Is(program.Name): // a parameter, or a variable that happens to be called tool
		return f.Text(program.At(call.Kid(1))).IsStated() || call.Kid(1).Is(program.Decorated)
	default:
		return callee.Kid(0).Word() != "super" && !callee.Is(program.Class) && !f.isOtherLibrary(callee)
	}
}

// calleeOf returns f for f(…)(…).
func calleeOf(call *program.Node) *program.Node {
	for call.Is(program.Call) {
		call = call.Kid(0)
	}
	return call
}

// listed returns the kind of list whose handler a call sets.
func (f *finder) listed(call *program.Node) string {
	switch request := call.Kid(1); {
	case request.Is(program.Decorated):
		return shapes().Listers.of(call.Word())
	case call.Word() != "setRequestHandler":
		return ""
	case request.Is(program.String):
		return shapes().Listers.of(request.Text)
	default:
		return shapes().Listers.of(request.Word())
	}
}
