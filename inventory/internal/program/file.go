package program

import (
	"path"
	"strings"

	"github.com/mcpvet/mcpvet/secretgate/source"
)

// The limits on one file. What lies beyond them is dropped, and [File.Cut] says so.
const (
	maxNesting = 200 // of brackets and expressions
	maxHeight  = 1000
	maxTokens  = 400_000
)

// File is one parsed source file.
type File struct {
	Name     string // for citations
	Path     string // in the project
	Language source.CodeKind
	Source   string
	Root     *Node
	// Cut is the first place from which a part could not be read, or nil.
	Cut *Node
	// Landmarks are its root, imports, classes, calls and objects, outermost first.
	Landmarks []*Node

	scopes   []scope            // the first is empty
	members  map[*Node][]string // the names that the root and each class bind
	methods  []*Node
	stars    []*Node // the modules of which it imports every name
	nodes    int
	isParsed bool
	free     []Node
	freeKids []*Node
}

// scope holds the Name, Member, Func and Class nodes that bind each name, in the order of the source.
type scope map[string][]*Node

// binds returns what binds a name in a function, a class, a loop or a file.
func (n *Node) binds(name string) []*Node { return n.File.scopes[n.scope][name] }

// parse reads one file. It never fails: what it does not understand, it passes over.
func parse(code source.Code, isBeyondLimit bool) *File {
	f := newFile(code.Name, code.Kind, code.Text.String(), 1)
	f.Path = path.Clean(code.InProject)
	switch {
	case isBeyondLimit:
		f.cut(0)
	case f.Language == source.Go:
		parseGo(f)
	default:
		parseScript(f)
	}
	f.finish()
	return f
}

// ParseValue reads JSON that a string holds, as if it were written in its place.
func ParseValue(text Text) *Node {
	f := newFile(text[0].At.File.Name, source.JavaScript, "("+text.String()+")", text[0].At.Line)
	parseScript(f)
	f.finish()
	if !f.Root.Kid(0).Is(Object) {
		return nil
	}
	return f.Root.Kid(0)
}

func newFile(name string, language source.CodeKind, text string, firstLine int32) *File {
	f := &File{Name: name, Language: language, Source: text, scopes: []scope{nil}, members: map[*Node][]string{}}
	f.Root = &Node{Kind: Block, Line: firstLine, File: f}
	return f
}

// finish indexes the parsed tree, and lets go of the blocks that were not used up.
func (f *File) finish() {
	f.index(f.Root, f.Root, 0)
	f.isParsed, f.free, f.freeKids = true, nil, nil
}

// Quote returns the source from the start of n to the end of that line, and the line's number.
func (n *Node) Quote() (string, int) {
	const enough = 400
	rest := n.File.Source[n.Offset:]
	quote, _, _ := strings.Cut(rest[:min(len(rest), enough)], "\n")
	return strings.TrimSpace(strings.ToValidUTF8(quote, "")), int(n.Line)
}

// node allocates nodes and their kids in blocks, as there are very many. Those that
// the resolver makes are short-lived, and would keep whole blocks alive.
func (f *File) node(kind Kind, line, offset int32, text string, kids []*Node) *Node {
	if f.isParsed {
		return &Node{Kind: kind, Line: line, Offset: offset, Text: text, Kids: append([]*Node(nil), kids...), File: f}
	}
	n := &take(&f.free, 1, 37)[0] // with the allocator's header, these fill one of its sizes
	n.Kind, n.Line, n.Offset, n.Text, n.File = kind, line, offset, text, f
	if len(kids) > 0 {
		n.Kids = append(take(&f.freeKids, len(kids), 64)[:0], kids...)
	}
	return n
}

func take[T any](free *[]T, count, block int) []T {
	if len(*free) < count {
		*free = make([]T, max(count, block))
	}
	taken := (*free)[:count:count]
	*free = (*free)[count:]
	return taken
}

func (f *File) cut(offset int) {
	if f.Cut == nil {
		before := f.Source[:min(offset, len(f.Source))]
		f.Cut = &Node{Kind: Block, Line: int32(strings.Count(before, "\n")) + 1, Offset: int32(strings.LastIndexByte(before, '\n')) + 1, File: f}
	}
}

// index gives each node its parent, and records what it binds.
func (f *File) index(n, scope *Node, height int) {
	f.nodes++
	if height > maxHeight && len(n.Kids) > 0 {
		n.Kids = nil
		f.cut(int(n.Offset))
	}
	if n == f.Root || n.Is(Import|Class|Call|Object) {
		f.Landmarks = append(f.Landmarks, n)
	}
	if n.Is(Func) && (scope.Is(Class) || strings.Contains(n.Text, ".")) {
		f.methods = append(f.methods, n)
	}
	switch {
	case n.Is(Assign):
		f.bindTarget(n.Kid(0), scope)
	case n.Is(For):
		f.bindTarget(n.Kid(0), n)
	case n.Is(Spread) && n.Kid(0).Is(Import):
		f.stars = append(f.stars, n.Kid(0))
	case n.Is(Func|Class) && n.Text != "":
		f.bind(scope, n.Text, n)
	}
	if n.Is(Func | Class | For) {
		scope = n
	}
	for _, kid := range n.Kids {
		if kid != nil {
			kid.Parent = n
			f.index(kid, scope, height+1)
		}
	}
}

func (f *File) bind(in *Node, name string, n *Node) {
	if in.scope == 0 {
		in.scope, f.scopes = int32(len(f.scopes)), append(f.scopes, scope{})
	}
	if in.Is(Block|Class) && in.binds(name) == nil {
		f.members[in] = append(f.members[in], name)
	}
	f.scopes[in.scope][name] = append(in.binds(name), n)
}

func (f *File) bindTarget(target, scope *Node) {
	switch {
	case target.Is(Name):
		f.bind(scope, target.Text, target)
	case target.Is(Member):
		owner := target.Kid(0).Word()
		if class := scope.Enclosing(Class); class != nil && (owner == "this" || owner == "self") {
			f.bind(class, target.Text, target)
		} else if owner == "exports" || target.Text == "__name__" {
			f.bind(f.Root, target.Text, target)
		} else if owner == "module" {
			f.bind(f.Root, "default", target)
		}
	case target.Is(Pair | Spread):
		f.bindTarget(target.Kid(0), scope)
	case target.Is(List | Object):
		for _, part := range target.Kids {
			f.bindTarget(part, scope)
		}
	}
}
