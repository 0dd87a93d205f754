package inventory

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// SupplyChain is what the manifests, or a bill of materials, say of the code that the server depends on.
type SupplyChain struct {
	// Lists come with those that name an SDK first.
	Lists     []DependencyList `json:"lists"`
	Lockfiles []string         `json:"lockfiles"`
	// SDKs are the MCP libraries, and Unregistered the packages that come from Git or a URL.
	SDKs         []Dependency `json:"sdks,omitempty"`
	Unregistered []Dependency `json:"unregistered,omitempty"`
}

// DependencyList counts what a manifest needs at run time, or all that a bill of materials holds.
type DependencyList struct {
	File   string `json:"file"`
	Count  int    `json:"count"`
	IsBill bool   `json:"bill_of_materials,omitempty"`
}

// Dependency is one package.
type Dependency struct {
	Name string `json:"name"`
	// Version is as written: exact, a range or an address.
	Version  string   `json:"version,omitempty"`
	Evidence Citation `json:"evidence"`
	isListed bool
}

var (
	address     = lexicon.Pattern(`://|^git[@+]|^(github|gitlab|bitbucket|gist):|^\w[\w.-]*/[\w.-]+(#.*)?$`)
	requirement = lexicon.Pattern(`^(\w[\w.-]*)\s*(?:\[[^\]]*\])?\s*(?:$|[;#]|\(?\s*([<>=~!][^;#)\\]*)|@\s*(\S+))`)
	goModule    = lexicon.Pattern(`^(?:require\s+)?(\S+\.\S+)\s+(v\S+)$`)
)

func (r *reading) depend(name, version string, at Text) {
	if strings.HasPrefix(version, "catalog:") { // it stands in a file of the workspace
		version = ""
	}
	r.dependencies = append(r.dependencies, Dependency{Name: name, Version: strings.TrimSpace(version), Evidence: at.Cite()})
}

// readDependencies reads a table of names and versions, as npm and Poetry write it, or a list of Python requirements.
func (r *reading) readDependencies(table *tree.Node) {
	for _, entry := range table.Members() {
		if name := keyOf(entry); name.Value != "python" {
			r.depend(name.Value, cmp.Or(entry.Str(), entry.Field("git", "url", "version").Str()), name)
		}
	}
	if table.Is(tree.Array) {
		for _, line := range textsOf(table) {
			r.readRequirement(line)
		}
	}
}

func (r *reading) readRequirement(line Text) {
	written := strings.TrimPrefix(line.Value, "-e ")
	if found := requirement().FindStringSubmatch(written); found != nil {
		r.depend(found[1], found[2]+found[3], line)
	} else if strings.HasPrefix(written, "git+") || strings.HasPrefix(written, "http") {
		r.depend(path.Base(written), written, line)
	}
}

// readDependencyFile reads go.mod, a file of requirements, or a manifest that lies among the source.
func (r *reading) readDependencyFile(whole Text) {
	switch name := baseName(whole.File); {
	case name == "package.json":
		r.readSyntax(whole, tree.JSON)
	case name == "pyproject.toml":
		r.readSyntax(whole, tree.TOML)
	case words.HasAny(name, "dev", "test", "doc", "lint"):
	default:
		for i, written := range strings.Split(whole.Value, "\n") {
			line := Text{Value: strings.TrimSpace(written), File: whole.File, Line: i + 1}
			if _, replacement, isReplaced := strings.Cut(line.Value, "=> "); name != "go.mod" {
				r.readRequirement(line)
			} else if found := goModule().FindStringSubmatch(line.Value); found != nil {
				r.depend(found[1], found[2], line)
			} else if found := goModule().FindStringSubmatch(replacement); found != nil && isReplaced {
				r.depend(found[1], found[2], line)
			}
		}
	}
}

func isBill(root *tree.Node) bool {
	return root.Get("bomFormat").Str() == "CycloneDX" || root.Get("spdxVersion") != nil
}

// readBill reads the components of CycloneDX or the packages of SPDX, less the one that it describes.
func (r *reading) readBill(root *tree.Node) {
	r.isIncidental = true
	described := values(textsOf(root.Get("documentDescribes")))
	for _, relation := range root.Get("relationships").Items() {
		if relation.Get("relationshipType").Str() == "DESCRIBES" {
			described = append(described, relation.Get("relatedSpdxElement").Str())
		}
	}
	var read func(*tree.Node)
	read = func(parent *tree.Node) {
		for _, part := range parent.Field("components", "packages").Items() {
			read(part)
			name, version := textOf(part.Get("name")), part.Field("version", "versionInfo").Str()
			if name.IsZero() || part.Get("type").Str() == "file" || slices.Contains(described, part.Get("SPDXID").Str()) {
				continue
			}
			if location := part.Get("downloadLocation").Str(); strings.HasPrefix(location, "git+") {
				version = location
			}
			r.depend(path.Join(part.Get("group").Str(), name.Value), version, name)
			r.dependencies[len(r.dependencies)-1].isListed = true
		}
	}
	read(root)
}

// readSupplyChain leaves [Server.SupplyChain] nil if no file speaks of it.
func (a *assembly) readSupplyChain() {
	chain := &SupplyChain{Lists: []DependencyList{}, Lockfiles: []string{}}
	all := a.dependencies
	for _, code := range a.Sources {
		if code.Kind == source.Lockfile {
			chain.Lockfiles = append(chain.Lockfiles, code.Name)
		} else if r := (reading{}); code.Kind == source.Dependencies {
			r.readDependencyFile(wholeFile(code.Text))
			all = append(all, r.dependencies...)
		}
	}
	name := func(d Dependency) string { return strings.ToLower(d.Name) }
	for _, same := range lists.Group(all, name) {
		if i := slices.IndexFunc(same, func(d Dependency) bool { return address().MatchString(d.Version) }); i >= 0 {
			chain.Unregistered = append(chain.Unregistered, same[i])
		}
		if listed := lists.Where(same, func(d Dependency) bool { return d.isListed }); vocabulary().SDK.Has(name(same[0])) {
			chain.SDKs = append(chain.SDKs, append(listed, same...)[0]) // a bill has the exact version
		}
	}
	var others []DependencyList
	for _, file := range lists.Group(all, func(d Dependency) string { return d.Evidence.File }) {
		list := DependencyList{file[0].Evidence.File, len(lists.Group(file, name)), file[0].isListed}
		if vocabulary().SDK.HasAny(lists.Map(file, name)) {
			chain.Lists = append(chain.Lists, list)
		} else {
			others = append(others, list)
		}
	}
	chain.Lists = append(chain.Lists, others...)
	if len(all)+len(chain.Lockfiles) > 0 {
		a.SupplyChain = chain
	}
}
