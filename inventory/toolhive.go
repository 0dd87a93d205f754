package inventory

import (
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

// toolHiveEntries finds an entry of ToolHive's catalog, or those of its whole registry.
func toolHiveEntries(root *tree.Node) []*tree.Node {
	entries := slices.Concat([]*tree.Node{root}, root.Get("servers").Members(), root.Get("remote_servers").Members())
	return lists.Where(entries, func(entry *tree.Node) bool {
		isMarked := entry.Has("tier", "repository_url", "permissions", "oauth_config")
		return isMarked && entry.Get("transport") != nil && entry.Field("image", "url").Is(tree.String)
	})
}

func isToolHiveCatalog(root *tree.Node) bool { return len(toolHiveEntries(root)) > 0 }

func (r *reading) readToolHiveCatalog(root *tree.Node) {
	for _, entry := range toolHiveEntries(root) {
		name := firstStated(keyOf(entry), textOf(entry.Get("name")))
		r.alternatives = append(r.alternatives, alternative{name, func() { r.readToolHiveEntry(entry, name) }})
	}
}

func (r *reading) readToolHiveEntry(entry *tree.Node, name Text) {
	r.identities = append(r.identities, identity{authority: byCatalog, name: name, description: textOf(entry.Get("description"))})
	p := &r.Provenance
	p.Repositories = appendStated(p.Repositories, textOf(entry.Get("repository_url")))
	p.Statuses = appendStated(p.Statuses, textOf(entry.Get("status")))

	permissions := entry.Get("permissions")
	outbound := permissions.At("network", "outbound")
	d := Deployment{
		URL: textOf(entry.Get("url")), OAuth: keyOf(entry.Get("oauth_config")), Arguments: textsOf(entry.Get("args")),
		Volumes:      slices.Concat(textsOf(permissions.Get("read")), textsOf(permissions.Get("write"))),
		AllowedHosts: textsOf(outbound.Get("allow_host")),
	}
	d.Settings = slices.Concat(registryInputs(entry.Get("env_vars"), Variable), registryInputs(entry.Get("headers"), Header), flagSettings(d.Arguments))
	d.grantIf(permissions.Get("privileged"), "`--privileged`")
	d.grantIf(outbound.Get("insecure_allow_all"), "an open network")
	if mode := permissions.At("network", "mode"); mode.Str() == "host" {
		d.Grants = append(d.Grants, Named{"`--network=host`", writtenAs(mode)})
	}
	r.addImage(&d, entry.Get("image"))
	d.setTransport(textOf(entry.Get("transport")))
	r.Deployments = append(r.Deployments, d)
	r.readAddedLists(entry)
}
