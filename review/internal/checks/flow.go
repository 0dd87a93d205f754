package checks

import (
	"cmp"
	"slices"

	"github.com/mcpvet/mcpvet/internal/launch"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/netname"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/check"
	"github.com/mcpvet/mcpvet/review/internal/deployment"
)

// drawFlow says who talks to whom, for the report's figure.
func drawFlow(in *Input) check.Flow {
	flow := check.Flow{Link: "transport unknown", Server: "location unknown", Downstream: downstream(in)}
	d := in.Chosen()
	if d.Transport != "" {
		flow.Link = transportName(d.Transport)
	}
	for _, c := range in.Identity.Callers {
		flow.Link += ", " + c.Name
	}
	switch {
	case in.isHosted() && !d.URL.IsZero():
		flow.Server = "hosted at " + inventory.Literal(d.Host())
	case in.isHosted(), in.Site == deployment.SelfHosted && stated(d.Evidence):
		flow.Server = in.Name()
	case in.Site == deployment.Local && cmp.Or(d.Artefact.Registry, d.Launch.Artefact.Registry) == launch.OCI:
		flow.Server = "local container"
	case in.Site == deployment.Local:
		flow.Server = "local process"
	}
	if through, excluded := in.through(returnsUntrusted); through != "" && !excluded {
		flow.Returns = []string{"outsiders' text" + through}
	}
	return flow
}

// through names the rows that pass a test, those of the subset if there are any. It is empty if none passes.
func (in *Input) through(test func(*Row) bool) (names string, excluded bool) {
	used, _ := in.subsetFirst(test)
	if len(used) == 0 {
		return "", false
	}
	return ", through " + inventory.Literals(used.names(), 2), len(in.needed) > 0 && !used[0].Needed
}

func downstream(in *Input) []check.Edge {
	edges, o := []check.Edge{}, in.Outbound
	add := func(to, carries string, test func(*Row) bool) {
		if through, excluded := in.through(test); through != "" {
			edges = append(edges, check.Edge{To: to, Carries: carries + through, Excluded: excluded})
		}
	}
	if hosts := slices.DeleteFunc(slices.Clone(in.Code.destinations), isSwitched); len(hosts) > 0 {
		edges = append(edges, check.Edge{To: new(Finding).named(hosts, 3), Carries: "requests seen in the code"})
	}
	services, drawsBackend := in.Code.Services, o.Backend != "" && !in.codeNamesBackend()
	if drawsBackend && o.Unnamed {
		services = in.Code.otherServices
	}
	if len(services) > 0 {
		edges = append(edges, check.Edge{To: new(Finding).named(services, 3), Carries: "requests by a client library"})
	}
	if len(in.Code.Uploads) > 0 {
		edges = append(edges, check.Edge{To: "cloud storage", Carries: "uploads"})
	}
	if drawsBackend {
		edge := check.Edge{To: o.Backend, Carries: "requests"}
		if o.Unnamed && len(o.Evidence) == 0 {
			edge.To = "backend service"
		}
		if backend := in.Identity.Backend; len(backend) > 0 {
			edge.Carries += ", " + backend[0].Name
		}
		edges = append(edges, edge)
	} else if o.Backend == "" && in.Site == deployment.Local {
		add("local files", "paths", takesPath)
	}
	add("interpreter or shell", "commands", runsAnything)
	add("any URL", "content", func(r *Row) bool { return sends(r) && takesURL(r) })
	add("other people or sites", "content", func(r *Row) bool { return sends(r) && !takesURL(r) })
	if stated(o.Telemetry) || len(in.Code.Telemetry) > 0 {
		edges = append(edges, check.Edge{To: cmp.Or(few(o.TelemetryHosts), few(lists.Where(namesOf(in.Code.Telemetry), netname.IsDomain)), "telemetry service"), Carries: "usage data"})
	}
	return edges
}
