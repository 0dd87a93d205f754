package program

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// maxProgramNodes bounds the memory of a whole project. Files beyond it are left empty, and cut at line 1.
const maxProgramNodes = 1_500_000

// Program is the source of one project. It is not safe for concurrent use.
type Program struct {
	Files []*File

	byStem     map[string][]*File     // scripts, by the last part of the name that imports them
	goModules  map[string]string      // a module's path to its folder
	goFolders  map[string]*Node       // the root of each package's first file
	goNames    map[[2]string][]*Node  // what binds each name of a package, by folder and name
	goMethods  map[[2]string][]string // by folder and type
	modules    map[*Node]*Node
	calls      map[string][]*Node // by Word
	methods    map[string][]*Node
	returns    map[*Node][]*Node
	subclasses map[*Node][]*Node
	additions  map[*Node][]*Node

	// results holds what calls gave that depended on no guess: no caller that was assumed or missing, and no limit.
	results map[*Node]Value
	guesses int

	budget
	chosen []*frame // what [Program.Each] has assumed
	needs  []*Node  // the scopes whose values were asked for, and not known
}

// Read parses the files that hold source.
func Read(all []source.Code) *Program {
	p := &Program{
		byStem: map[string][]*File{}, goModules: map[string]string{}, goNames: map[[2]string][]*Node{}, goFolders: map[string]*Node{},
		modules: map[*Node]*Node{}, calls: map[string][]*Node{}, methods: map[string][]*Node{}, returns: map[*Node][]*Node{},
		goMethods: map[[2]string][]string{}, results: map[*Node]Value{},
	}
	var readable []source.Code
	for _, code := range all {
		switch code.Kind {
		case source.JavaScript, source.Python, source.Go:
			readable = append(readable, code)
		case source.Dependencies:
			for line := range strings.Lines(code.Text.String()) {
				if module, found := strings.CutPrefix(line, "module "); found {
					p.goModules[strings.TrimSpace(module)] = path.Dir(code.InProject)
				}
			}
		}
	}
	nodes := 0
	for len(readable) > 0 {
		files := make([]*File, batchLength(readable))
		lists.InParallel(len(files), func(i int) { files[i] = parse(readable[i], nodes > maxProgramNodes) })
		readable = readable[len(files):]
		for _, f := range files {
			nodes += f.nodes
			p.add(f)
		}
	}
	p.relate()
	return p
}

// batchLength goes by the files alone, so that the limit is the same on every machine.
func batchLength(files []source.Code) (count int) {
	const fullBatch = 512 << 10
	for size := 0; count < len(files) && size < fullBatch; count++ {
		size += len(files[count].Text.String())
	}
	return count
}

func (p *Program) add(f *File) {
	p.Files = append(p.Files, f)
	for _, n := range f.Landmarks {
		if n.Is(Call) {
			p.calls[n.Word()] = append(p.calls[n.Word()], n)
		}
	}
	for _, method := range f.methods {
		p.methods[NameOf(method)] = append(p.methods[NameOf(method)], method)
	}
	if f.Language != source.Go {
		p.byStem[path.Base(f.stem())] = append(p.byStem[path.Base(f.stem())], f)
		return
	}
	folder := path.Dir(f.Path)
	p.goFolders[folder] = cmp.Or(p.goFolders[folder], f.Root)
	for _, name := range f.members[f.Root] {
		if receiver, method, isMethod := strings.Cut(name, "."); isMethod {
			key := [2]string{folder, receiver}
			p.goMethods[key] = append(p.goMethods[key], method)
		}
		if bound := f.Root.binds(name); !bound[0].Parent.Kid(1).Is(Import) {
			p.goNames[[2]string{folder, name}] = bound
		}
	}
}

// Calls returns the calls whose [Node.Word] is word, in the order of the source.
func (p *Program) Calls(word string) []*Node { return p.calls[word] }

// stem is the path by which a script is imported.
func (f *File) stem() string { return stem(f.Path) }

func stem(file string) string {
	if extension := path.Ext(file); strings.Contains(" .js .mjs .cjs .jsx .ts .mts .cts .tsx .py ", " "+extension+" ") {
		file = strings.TrimSuffix(file, extension)
	}
	if base := path.Base(file); base == "index" || base == "__init__" {
		return path.Dir(file)
	}
	return file
}

// module returns the root of the project's file that an import names, or nil for a dependency.
func (p *Program) module(n *Node) *Node {
	found, isKnown := p.modules[n]
	if !isKnown {
		found = p.findModule(n.File, n.Text)
		p.modules[n] = found
	}
	return found
}

func (p *Program) findModule(from *File, module string) *Node {
	folder := path.Dir(from.Path)
	switch name := strings.TrimLeft(module, "."); {
	case from.Language == source.Go:
		for prefix := module; strings.Contains(prefix, "/") || p.goModules[prefix] != ""; prefix = path.Dir(prefix) {
			if root, found := p.goModules[prefix]; found {
				return p.goFolders[path.Join(root, module[len(prefix):])]
			} else if prefix == path.Dir(prefix) {
				break
			}
		}
		return nil
	case from.Language == source.Python && name != module:
		return p.fileAt(from, path.Join(folder, strings.Repeat("../", len(module)-len(name)-1), strings.ReplaceAll(name, ".", "/")))
	case from.Language == source.Python && strings.HasPrefix(name+".", "mcp."): // the SDK, whatever the project calls its folders
		return nil
	case from.Language == source.Python:
		// Inside a package, only a neighbour can be imported by its bare name.
		ending := strings.ReplaceAll(name, ".", "/")
		found := p.nearest(from, ending, func(root string) bool {
			isPackage := p.fileAt(from, root) != nil
			return !isPackage || root == folder && from.stem() != path.Join(root, name)
		})
		if _, inside, _ := strings.Cut(ending, "/"); found == nil && p.fileAt(from, ".") != nil { // the package itself was supplied
			return p.fileAt(from, inside)
		}
		return found
	case name != module:
		return p.fileAt(from, stem(path.Join(folder, module)))
	}
	// An alias such as @/tools or src/tools, or another package of the workspace.
	first, rest, _ := strings.Cut(stem(module), "/")
	anywhere := func(string) bool { return true }
	if first = strings.TrimLeft(first, "@~#$"); first == "" {
		return p.nearest(from, rest, anywhere)
	}
	if rest == "" && first == module {
		return nil
	}
	return cmp.Or(p.nearest(from, path.Join(first, rest), anywhere), p.nearest(from, rest+"/src", anywhere))
}

func (p *Program) fileAt(from *File, at string) *Node {
	for _, f := range p.byStem[path.Base(at)] {
		if f.Language == from.Language && f.stem() == at {
			return f.Root
		}
	}
	return nil
}

// nearest finds the file whose path ends so, and which shares most of its path with from.
func (p *Program) nearest(from *File, ending string, isRoot func(string) bool) (best *Node) {
	most := -1
	for _, f := range p.byStem[path.Base(ending)] {
		root, found := strings.CutSuffix("/"+f.stem(), "/"+ending)
		shared := 0
		for shared < min(len(f.Path), len(from.Path)) && f.Path[shared] == from.Path[shared] {
			shared++
		}
		if found && shared > most && f.Language == from.Language && isRoot(path.Join(".", root)) {
			best, most = f.Root, shared
		}
	}
	return best
}

// exported returns what binds a name at the top of a file, or of one whose names it takes over.
func (p *Program) exported(f *File, name string, seen []*File) []*Node {
	if bound := f.Root.binds(name); bound != nil {
		return bound
	}
	if f.Language == source.Go {
		return p.goNames[[2]string{path.Dir(f.Path), name}]
	}
	for _, star := range f.stars {
		if other := p.module(star); other != nil && !slices.Contains(seen, other.File) && p.spend(1+len(seen)) {
			if bound := p.exported(other.File, name, append(seen, f)); bound != nil {
				return bound
			}
		}
	}
	return nil
}

// NameOf returns the name of a function or class, or that of what it is assigned to.
func NameOf(n *Node) string {
	switch {
	case n.Text != "":
		return n.Text[strings.LastIndexByte(n.Text, '.')+1:]
	case n.Parent.Is(Pair):
		return n.Parent.Text
	case n.Parent.Is(Assign):
		return n.Parent.Kid(0).Word()
	}
	return ""
}
