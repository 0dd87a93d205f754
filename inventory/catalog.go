package inventory

import (
	"fmt"
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

// isCatalogEntry recognises the server.yaml of Docker's catalog.
func isCatalogEntry(root *tree.Node) bool {
	runsImage := root.Get("image").Is(tree.String) && root.Has("type", "source", "run", "config")
	isEntry := runsImage || root.Get("about").Is(tree.Object) || root.At("remote", "url") != nil
	return isEntry && root.Get("name") != nil && !isToolHiveCatalog(root)
}

func (r *reading) readCatalog(root *tree.Node) {
	r.identities = append(r.identities, identity{authority: byCatalog, name: textOf(root.Get("name")), description: textOf(root.At("about", "description"))})
	p := &r.Provenance
	p.Repositories = appendStated(p.Repositories, textOf(root.At("source", "project")))
	p.Commits = appendStated(p.Commits, textOf(root.At("source", "commit")))

	run, remote := root.Get("run"), root.Get("remote")
	d := Deployment{
		URL: textOf(remote.Get("url")), Volumes: textsOf(run.Get("volumes")), AllowedHosts: textsOf(run.Field("allowHosts")),
		Arguments: textsOf(run.Get("command")), Settings: catalogSettings(root), OAuth: keyOf(root.Get("oauth")),
	}
	if disabled := run.Field("disableNetwork"); disabled.True() {
		d.NoNetwork = writtenAs(disabled)
	}
	r.addImage(&d, root.Get("image"))
	if remote != nil {
		d.setTransport(textOf(remote.Field("transportType")))
	}
	containers := r.toolContainers(root, d)
	if len(containers) == 0 || d.Transport != "" {
		r.Deployments = append(r.Deployments, d)
	}
	r.Deployments = append(r.Deployments, containers...)

	if dynamic := root.At("dynamic", "tools"); dynamic.True() {
		r.generated = append(r.generated, mention{Tool, writtenAs(dynamic).Cite()})
	}
	r.addPassages(Paragraph, textOf(root.At("config", "description")))
	r.readLists(root, Declared, page{})
}

func (r *reading) addImage(d *Deployment, image *tree.Node) {
	if name := textOf(image); !name.IsZero() {
		d.Package = Package{Registry: "oci", Identifier: name}
		d.Transport, d.Evidence = Stdio, writtenAs(image).Cite()
		r.Provenance.Packages = append(r.Provenance.Packages, d.Package)
	}
}

// toolContainers reads an entry that starts a container for each call of a tool.
func (r *reading) toolContainers(root *tree.Node, shared Deployment) []Deployment {
	var found []Deployment
	seen := map[string]bool{}
	for _, tool := range root.Get("tools").Items() {
		container, d := tool.Get("container"), shared
		d.Volumes = slices.Concat(shared.Volumes, textsOf(container.Get("volumes")))
		if key := fmt.Sprint(container.Get("image").Str(), values(d.Volumes)); container != nil && !seen[key] {
			seen[key] = true
			r.addImage(&d, container.Get("image"))
			found = append(found, d)
		}
	}
	return found
}

func catalogSettings(root *tree.Node) []Setting {
	config := root.Get("config")
	secrets := lists.Map(config.Get("secrets").Items(), func(secret *tree.Node) Setting {
		return Setting{Kind: Variable, Name: textOf(secret.Field("env", "name")),
			Description: textOf(secret.Get("description")), Value: textOf(secret.Get("example")), Secret: true, Required: secret.Get("required").True()}
	})
	return slices.Concat(secrets, namedValues(config.Get("env"), Variable), namedValues(root.At("run", "env"), Variable),
		namedValues(root.At("remote", "headers"), Header), formSettings(config.Get("parameters")), flagSettings(textsOf(root.At("run", "command"))))
}

// formSettings reads a configuration form that is written as a JSON Schema.
func formSettings(schema *tree.Node) []Setting {
	return lists.Map(walkSchema(schema, usedNodes{}).arguments, func(field Argument) Setting {
		return Setting{Kind: Option, Name: field.Name, Description: field.Description,
			Value: field.Default, Default: field.Default, Required: field.Required, Secret: field.Format.Value == "password"}
	})
}
