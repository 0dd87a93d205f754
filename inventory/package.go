package inventory

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

func isPackageJSON(root *tree.Node) bool {
	isPackage := root.Has("bin", "scripts", "dependencies", "devDependencies", "main", "mcpName") || baseName(root.File) == "package.json"
	return isPackage && root.Get("name") != nil && !root.Has("tools", "task", "manifest_version", "dxt_version")
}

func (r *reading) readPackageJSON(root *tree.Node) {
	r.readPackage(byPackage, "npm", root)
	r.readDependencies(root.Get("dependencies"))
	r.readDependencies(root.Get("optionalDependencies"))
	r.readDependencies(root.Get("peerDependencies"))
	p := &r.Provenance
	p.RegistryNames = appendStated(p.RegistryNames, textOf(root.Get("mcpName")))
	if deprecated := root.Get("deprecated"); deprecated.Is(tree.String) || deprecated.True() {
		p.Statuses = append(p.Statuses, keyOf(deprecated))
	}
	for _, hook := range [...]string{"preinstall", "install", "postinstall"} {
		if script := root.Get("scripts").Get(hook); script != nil {
			p.InstallScripts = append(p.InstallScripts, Setting{Name: keyOf(script), Value: textOf(script)})
		}
	}
}

func isPyproject(root *tree.Node) bool {
	return root.At("project", "name") != nil || root.At("tool", "poetry", "name") != nil
}

func (r *reading) readPyproject(root *tree.Node) {
	project := root.Get("project")
	if project.Get("name") == nil {
		project = root.At("tool", "poetry")
	}
	r.readPackage(byPackage, "pypi", project)
	r.readDependencies(project.Get("dependencies"))
	r.readDependencies(root.At("tool", "uv", "sources"))
	p, links := &r.Provenance, project.Get("urls")
	p.Repositories = appendStated(p.Repositories, textOf(links.Field("repository", "source", "sourceCode", "github")))
	p.Homepages = appendStated(p.Homepages, textOf(links.Field("homepage")))
	for _, classifier := range textsOf(project.Get("classifiers")) {
		if status, isStatus := strings.CutPrefix(classifier.Value, "Development Status :: "); isStatus && words.HasAny(status, "Inactive", "Alpha", "Planning") {
			p.Statuses = append(p.Statuses, classifier)
		}
	}
}

// readPackage reads the fields that package and bundle manifests have in common.
func (r *reading) readPackage(by authority, registry string, manifest *tree.Node) Package {
	published := Package{Registry: registry, Identifier: textOf(manifest.Field("name", "display_name")), Version: textOf(manifest.Get("version"))}
	r.identities = append(r.identities, identity{by, published.Identifier, published.Version, textOf(manifest.Get("description"))})
	p := &r.Provenance
	p.Packages = append(p.Packages, published)
	for _, author := range manifest.Field("author", "authors", "publisher", "owner", "vendor").Items() {
		p.Publishers = appendStated(p.Publishers, textOrMember(author, "name"))
	}
	licence := manifest.Field("license", "licence")
	p.Licences = appendStated(p.Licences, firstStated(textOrMember(licence, "text"), textOf(licence.Get("type"))))
	p.Repositories = appendStated(p.Repositories, textOrMember(manifest.Field("repository"), "url"))
	p.Homepages = appendStated(p.Homepages, textOf(manifest.Field("homepage")))
	return published
}
