// Package conduct finds what source visibly does, and which tool does it. What a
// dependency does on its own stays unseen. Start with [Find].
package conduct

import (
	"path"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/program"
	"github.com/mcpvet/mcpvet/inventory/internal/sdk"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// Kind is a sort of thing that code does, as shapes.toml spells it.
type Kind string

// The kinds, with what a fact's Name holds.
const (
	Host       Kind = "host"       // the host
	Variable   Kind = "variable"   // its name
	Shell      Kind = "shell"      // as Program
	Program    Kind = "program"    // the first words of the command, where they are written out
	Helper     Kind = "helper"     // the library that starts a program
	Code       Kind = "code"       // the function that evaluates it
	Write      Kind = "write"      // of a file
	Delete     Kind = "delete"     // of a file
	Read       Kind = "read"       // of a file
	Request    Kind = "request"    // over HTTP
	Connect    Kind = "connect"    // by another protocol
	Upload     Kind = "upload"     // to cloud storage
	Service    Kind = "service"    // whose client library is used
	Statement  Kind = "statement"  // for a database
	Change     Kind = "change"     // the HTTP method or the statement's first word
	Removal    Kind = "removal"    // as Change
	Listen     Kind = "listen"     // the address
	Telemetry  Kind = "telemetry"  // the library or the host, if one is known
	Unverified Kind = "unverified" // "optional", if a condition decides whether certificates are checked
	Fetched    Kind = "fetched"    // the tool whose description holds a reply from the network
	open       Kind = "open"       // becomes Read or Write
)

const optional = "optional"

// Fact is one place at which the code does something.
type Fact struct {
	Kind Kind
	Name string
	At   *program.Node
	// Tools are those whose handlers lead here.
	Tools []string
	// DependsOn is the variable that a condition around a host reads.
	DependsOn string
	// operands are the command, path, URL or statement, and then whatever else the call takes.
	operands []*program.Node
}

// Found is what the code does.
type Found struct {
	Facts []*Fact
	Deeds []Deed
	// IsCut is true when a limit was reached, so that there may be more.
	IsCut bool
}

// Work is counted in steps. One that splits names into words costs more.
const mostWork, namingCost = 20_000_000, 50

type reader struct {
	*program.Program
	Found
	at     map[*program.Node][]*Fact // by the node whose running causes them
	bodies map[*program.Node][]step
	// files are those of the server. A chore joins them when one of them imports it.
	files          []*program.File
	isListed       map[*program.File]bool
	work           int
	importsService map[*program.File]bool
	names          map[*program.Node]map[string][]*program.Node // the uses of each name in a function
}

// Find reads every file that is part of the server, and then follows each tool's handlers.
func Find(p *program.Program, definitions []*sdk.Definition) Found {
	r := &reader{Program: p, at: map[*program.Node][]*Fact{}, bodies: map[*program.Node][]step{}, names: map[*program.Node]map[string][]*program.Node{}}
	defining := lists.Set(lists.Map(definitions, func(d *sdk.Definition) *program.File { return d.At.File }))
	// Beside a server in another language, JavaScript is its npm launcher or a web page.
	isInScript := len(definitions) == 0 || slices.ContainsFunc(definitions, func(d *sdk.Definition) bool { return d.At.File.Language == source.JavaScript })
	isBeside := func(f *program.File) bool { return !isInScript && f.Language == source.JavaScript }
	r.files = lists.Where(p.Files, func(f *program.File) bool { return defining[f] || !isChore(f.Path) && !isBeside(f) })
	r.isListed = lists.Set(r.files)
	r.importsService = map[*program.File]bool{}
	for i := 0; i < len(r.files); i++ {
		r.files[i].Root.Walk(r.visit)
	}
	r.readViper()
	r.follow(lists.Where(definitions, func(d *sdk.Definition) bool { return d.Kind == "tool" }))
	for _, f := range r.Facts {
		// A class that no tool leads to is most often an adapter that a setting picks.
		if f.Kind == Unverified && f.Tools == nil && f.At.Enclosing(program.Class) != nil {
			f.Name = optional
		}
	}
	r.IsCut = !r.spend(0) || slices.ContainsFunc(r.files, func(f *program.File) bool { return f.Cut != nil })
	return r.Found
}

// spend counts work that is not the resolver's, and reports whether any more may be done.
func (r *reader) spend(steps int) bool {
	r.work += steps
	return r.work < mostWork && !r.IsSpent()
}

// isChore knows the files that build, check or document a project.
func isChore(file string) bool {
	name := path.Base(file)
	stem := strings.TrimSuffix(name, path.Ext(name))
	configuresTool := name == "setup.py" || slices.Contains([]string{".config", ".setup"}, path.Ext(stem)) && !strings.Contains(file, "src/")
	isScript := shapes().ChoreFolders.HasAny(strings.Split(path.Dir(file), "/")) && !strings.HasPrefix(file, "src/") && !isNamed(stem, shapes().EntryWords)
	return sdk.IsAside(file) || configuresTool || isScript
}

func (r *reader) add(kind Kind, name string, at *program.Node, operands ...*program.Node) *Fact {
	r.spend(len(r.at[at]))
	if i := slices.IndexFunc(r.at[at], func(f *Fact) bool { return f.Kind == kind && f.Name == name }); i >= 0 {
		return r.at[at][i]
	}
	f := &Fact{Kind: kind, Name: name, At: at, operands: operands}
	r.Facts, r.at[at] = append(r.Facts, f), append(r.at[at], f)
	return f
}

func (r *reader) visit(n *program.Node) bool {
	switch n.Kind {
	case program.Call:
		r.readCall(n)
		if r.importsService[n.File] {
			r.readService(n)
		}
	case program.String:
		r.readAddress(n)
		r.readVerb(n)
	case program.Member, program.Index:
		r.readEnvironment(n)
		r.readVerb(n)
	case program.Assign, program.Pair:
		r.readSetting(n)
	case program.Class:
		r.readSettingsClass(n)
	case program.Import:
		r.readImport(n)
	}
	return r.work < mostWork
}

func (r *reader) readImport(n *program.Node) {
	imported := r.Eval(program.At(n))
	if imported.Is(program.Import) && shapes().Telemetry.Within(n.Text) {
		r.add(Telemetry, n.Text, n)
	}
	if serviceOf(imported) != "" {
		r.importsService[n.File] = true
	}
	if len(r.files) < len(r.Files) && n.Parent.Is(program.Member) {
		imported = r.Eval(program.At(n.Parent))
	}
	if !r.isListed[imported.File] {
		r.isListed[imported.File], r.files = true, append(r.files, imported.File)
	}
}

// Line is where to quote a fact from: the start of its line, unless that is far away.
func (f *Fact) Line() *program.Node {
	const near, longestChain = 60, 2000
	at := program.Node{Line: f.At.Line, Offset: f.At.Offset, File: f.At.File}
	if callee, first := f.At.Kid(0), f.At.Kid(1); f.At.Is(program.Call) && callee.Is(program.Member) && first != nil && first.Offset > at.Offset {
		// A chain of calls starts lines above the one that matters.
		chain := at.File.Source[at.Offset:min(first.Offset, at.Offset+longestChain)]
		chain = chain[:max(strings.LastIndex(chain, "."+callee.Text), 0)]
		at.Line, at.Offset = at.Line+int32(strings.Count(chain, "\n")), at.Offset+int32(len(chain))
	}
	before := at.File.Source[max(at.Offset-near, 0):at.Offset]
	if start := strings.LastIndexByte(before, '\n'); start >= 0 || at.Offset <= near {
		at.Offset -= int32(len(before) - start - 1)
	} else if at.Line == f.At.Line {
		return f.At
	}
	return &at
}

func (r *reader) readSetting(n *program.Node) {
	name, value := nameOf(n), n.Kid(0)
	if n.Kind == program.Assign {
		value = n.Kid(1)
	}
	if value == nil {
		return
	}
	if shapes().VariableKeys.Has(name) {
		r.addVariables(n, value)
	}
	if len(value.Text) < len("CERT_NONE_") && shapes().Unverified.Has(name+"="+value.Text) {
		r.addUnverified(n)
	}
}

func (r *reader) addUnverified(n *program.Node) {
	name := ""
	for by := n; by != nil && by.Kind != program.Func; by = by.Parent {
		isBranch := by.Kind == program.If && !slices.Contains([]string{"try", "with", "finally"}, by.Text)
		if isBranch || by.Kind == program.Op || by.IsParameter() {
			name = optional
		}
	}
	r.add(Unverified, name, n)
}
