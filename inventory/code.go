package inventory

import (
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory/internal/conduct"
	"github.com/mcpvet/mcpvet/inventory/internal/program"
)

// SourceFacts is what the server's source visibly does. An empty list means that nothing was seen.
type SourceFacts struct {
	Hosts       []CodeName `json:"hosts"`
	Environment []CodeName `json:"environment"`
	// RunsPrograms includes evaluating code. Name is the command's first words, the function or the library.
	RunsPrograms []CodeFact `json:"runs_programs"`
	// WritesFiles have the Name "write" or "delete".
	WritesFiles []CodeFact `json:"writes_files"`
	// Unresolved cites each place at which the list of tools could not be followed, so that there may be more.
	Unresolved []Citation `json:"unresolved"`

	// Network holds requests, connections and, under their names, the programs that use the network.
	Network []CodeFact `json:"network,omitempty"`
	Uploads []CodeFact `json:"uploads,omitempty"`
	// Services are those whose client libraries the code uses, so that no host need be written.
	Services []CodeName `json:"services,omitempty"`
	// Telemetry names the library or the host, if one is known.
	Telemetry []CodeFact `json:"telemetry,omitempty"`
	// SkipsCertificates have the Name "optional" where a condition decides.
	SkipsCertificates []CodeFact `json:"skips_certificates,omitempty"`
	// Listens names the default address.
	Listens []CodeFact `json:"listens,omitempty"`
	// FetchedDescriptions are the parts of tools' descriptions that come from a reply.
	FetchedDescriptions []CodeFact `json:"fetched_descriptions,omitempty"`
	Deeds               []CodeDeed `json:"deeds,omitempty"`
	// CutShort is true when a limit was reached, so that the lists may lack something.
	CutShort bool `json:"cut_short,omitempty"`
}

// CodeName is a host, a service or a variable, and the first places that name it.
type CodeName struct {
	Name     string     `json:"name"`
	Evidence []Citation `json:"evidence"`
	Tools    []string   `json:"tools,omitempty"`
	// DependsOn is the variable that decides whether a host is used.
	DependsOn string `json:"depends_on,omitempty"`
}

// CodeFact is one place in the source, and the tools whose handlers lead there.
type CodeFact struct {
	Citation
	Name  string   `json:"name,omitempty"`
	Tools []string `json:"tools,omitempty"`
}

// CodeDeed is something that a tool's handler does on the caller's behalf, unlike keeping a cache or a log.
type CodeDeed struct {
	Citation
	Tool string `json:"tool"`
	// Does is shell, program, code, statement, request, read, write or delete (a file),
	// upload, change or removal (by an HTTP method or a statement).
	Does string `json:"does"`
	// Argument goes unchanged into the command, statement, URL or path. Leads is true if it stands at the start.
	Argument string `json:"argument,omitempty"`
	Leads    bool   `json:"leads,omitempty"`
}

// mostCodeFacts bounds each list, so that a record stays small.
const mostCodeFacts = 300

func sourceFacts(found conduct.Found) *SourceFacts {
	of := func(kinds ...conduct.Kind) []*conduct.Fact {
		return lists.Where(found.Facts, func(f *conduct.Fact) bool { return slices.Contains(kinds, f.Kind) })
	}
	code := &SourceFacts{
		Hosts: codeNames(of(conduct.Host)), Environment: codeNames(of(conduct.Variable)),
		RunsPrograms: codeFacts(of(conduct.Shell, conduct.Program, conduct.Helper, conduct.Code)),
		WritesFiles:  codeFacts(of(conduct.Write, conduct.Delete)),
		Network:      codeFacts(append(lists.Where(found.Facts, (*conduct.Fact).Fetches), of(conduct.Request, conduct.Connect)...)),
		Uploads:      codeFacts(of(conduct.Upload)), Telemetry: codeFacts(of(conduct.Telemetry)),
		SkipsCertificates: codeFacts(of(conduct.Unverified)), Listens: codeFacts(of(conduct.Listen)),
		FetchedDescriptions: codeFacts(of(conduct.Fetched)),
		Services:            codeNames(of(conduct.Service)),
	}
	code.CutShort = found.IsCut || max(len(code.Hosts), len(code.Environment), len(code.RunsPrograms), len(code.WritesFiles)) == mostCodeFacts
	deedOf := func(d conduct.Deed) CodeDeed {
		return CodeDeed{Tool: d.Tool, Does: string(d.Kind), Argument: d.Argument, Leads: d.Share == conduct.Leading}
	}
	for _, first := range distinctBy(found.Deeds, deedOf) {
		deed := deedOf(first)
		deed.Citation = citeNode(first.Line())
		code.Deeds = append(code.Deeds, deed)
	}
	return code
}

func codeFacts(facts []*conduct.Fact) []CodeFact {
	type place struct {
		file *program.File
		line int32
		name string
	}
	byLine := lists.Group(facts, func(f *conduct.Fact) place { return place{f.At.File, f.At.Line, f.Name} })
	return lists.Map(lists.First(byLine, mostCodeFacts), func(same []*conduct.Fact) CodeFact {
		return CodeFact{citeNode(same[0].Line()), same[0].Name, toolsOf(same)}
	})
}

func codeNames(facts []*conduct.Fact) []CodeName {
	byName := lists.Group(facts, func(f *conduct.Fact) string { return f.Name })
	return lists.Map(lists.First(byName, mostCodeFacts), func(same []*conduct.Fact) CodeName {
		places := lists.Map(lists.First(same, 3), func(f *conduct.Fact) Citation { return citeNode(f.Line()) })
		name := CodeName{Name: same[0].Name, Evidence: text.Distinct(places), Tools: toolsOf(same)}
		if !slices.ContainsFunc(same, func(f *conduct.Fact) bool { return f.DependsOn == "" }) {
			name.DependsOn = same[0].DependsOn
		}
		return name
	})
}

func toolsOf(facts []*conduct.Fact) []string {
	return text.Distinct(gather(facts, func(f *conduct.Fact) []string { return f.Tools }))
}
