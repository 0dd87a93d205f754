package launch

import (
	"path"
	"slices"
	"strings"

	"github.com/package-url/packageurl-go"
)

// Registry is where an artefact is published, by the names that manifests use.
type Registry string

// The registries.
const (
	NPM    Registry = "npm"
	PyPI   Registry = "pypi"
	OCI    Registry = "oci"
	NuGet  Registry = "nuget"
	Go     Registry = "golang"
	Bundle Registry = "mcpb"
	// Source is an address from which code is fetched, such as a Git repository.
	Source Registry = "source"
)

// Artefact is a published package or image.
type Artefact struct {
	Registry Registry
	Name     string
	// Version is whatever follows the name: a version, a range, a tag, a branch or a digest.
	Version string
	// Index is the host of the registry that it comes from, if that is not the usual one.
	Index string
}

// Pin says how firmly a version is held.
type Pin int

// The pins, weakest first.
const (
	Floating Pin = iota
	Tagged       // an image's version tag, which its publisher can move
	Pinned
)

// ParseArtefact reads a name with its version, as a runner of the registry takes it.
// A path on disk is no artefact.
func ParseArtefact(registry Registry, spec string) Artefact {
	spec = withoutAlias(spec)
	a := Artefact{Registry: registry, Name: spec}
	cut := func(at, skip int) {
		if at > 0 {
			a.Name, a.Version = spec[:at], spec[at+skip:]
		}
	}
	afterSlash := func(separators string) int {
		if at := strings.LastIndexAny(spec, separators); at > strings.LastIndex(spec, "/") {
			return at
		}
		return -1
	}
	switch {
	case spec == "" || strings.IndexAny(spec, `./\~$<`) == 0:
		return Artefact{}
	case registry == Bundle:
	case isSourceAddress(registry, spec):
		return parseSource(spec)
	case registry == OCI && strings.Contains(spec, "@"):
		cut(strings.Index(spec, "@"), 1)
		a.Name = ParseArtefact(OCI, a.Name).Name
	case registry == OCI:
		cut(afterSlash(":"), 1)
	case registry == PyPI && strings.ContainsAny(spec, "<>~!"):
		cut(strings.IndexAny(spec, "<>~!="), 0)
	case strings.Contains(spec, "=="):
		cut(strings.Index(spec, "=="), 2)
	default:
		cut(afterSlash("@"), 1)
	}
	return a
}

// withoutAlias drops the name under which something else is installed, as in notes@npm:other or "notes @ git+https://...".
func withoutAlias(spec string) string {
	if alias, real, found := strings.Cut(spec[min(1, len(spec)):], "@"); found && !strings.Contains(alias, ":") {
		real = strings.TrimSpace(real)
		if scheme, _, _ := strings.Cut(real, ":"); scheme == "npm" || strings.Contains(real, "://") || slices.Contains(forges, scheme) {
			spec = real
		}
	}
	return strings.TrimPrefix(spec, "npm:")
}

// forges are npm's short forms of a repository's address.
var forges = []string{"github", "gitlab", "bitbucket", "gist"}

func isSourceAddress(registry Registry, spec string) bool {
	scheme, _, hasScheme := strings.Cut(spec, ":")
	isShortForm := hasScheme && (slices.Contains(forges, scheme) || strings.HasPrefix(spec, "git@"))
	isOwnerAndName := spec[0] != '@' && strings.Count(spec, "/") == 1 && !slices.Contains(scriptExtensions, path.Ext(spec))
	isNPMForm := registry == NPM && (isShortForm || isOwnerAndName)
	return isNPMForm || strings.Contains(spec, "://")
}

// parseSource finds the revision of an address: after # for npm, and after an @ in its path for Python.
func parseSource(spec string) Artefact {
	address, fragment, _ := strings.Cut(spec, "#")
	a := Artefact{Registry: Source, Name: address}
	if !strings.Contains(fragment, "=") {
		a.Version = fragment
	}
	_, afterScheme, _ := strings.Cut(address, "://")
	_, folders, _ := strings.Cut(afterScheme, "/")
	if at := strings.LastIndex(folders, "@"); at > 0 && folders[at-1] != '/' {
		a.Name, a.Version = address[:len(address)-len(folders)+at], folders[at+1:]
	}
	return a
}

// Pin says how firmly the artefact's version is held.
func (a Artefact) Pin() Pin {
	const commitLength = 40
	switch {
	case a.Registry == OCI && strings.HasPrefix(a.Version, "sha256:"):
		return Pinned
	case a.Registry == Source && len(a.Version) == commitLength && strings.Trim(a.Version, "0123456789abcdef") == "":
		return Pinned
	case !IsExact(a.Version):
		return Floating
	case a.Registry == OCI || a.Registry == Source:
		return Tagged
	case (a.Registry == NPM || a.Registry == Go) && strings.Count(a.Version, ".") < 2:
		return Floating // they read 1.2 as a range
	}
	return Pinned
}

// IsExact reports whether a version is one release, rather than a range, a tag or a placeholder.
func IsExact(version string) bool {
	version = strings.TrimPrefix(version, "v")
	return strings.IndexAny(version, "0123456789") == 0 && strings.Contains(version, ".") &&
		!strings.ContainsAny(version, "*| ,$") && !strings.Contains(strings.ToLower(version), ".x")
}

// String writes the artefact as its runner takes it.
func (a Artefact) String() string {
	switch {
	case a.Version == "" || a.Registry == Bundle:
		return a.Name
	case a.Registry == OCI && !strings.HasPrefix(a.Version, "sha256:"):
		return a.Name + ":" + a.Version
	case a.Registry == PyPI && strings.IndexAny(a.Version, "<>~!=") == 0:
		return a.Name + a.Version
	}
	return a.Name + "@" + a.Version
}

// PackageURL is the artefact's purl, or empty where its registry has none.
func (a Artefact) PackageURL() string {
	name, _, _ := strings.Cut(a.Name, "[")
	namespace, name := path.Split(name)
	purl := packageurl.PackageURL{Type: string(a.Registry), Namespace: strings.TrimSuffix(namespace, "/"), Name: name}
	if a.Pin() != Floating {
		purl.Version = a.Version
	}
	switch a.Registry {
	case NPM, PyPI, NuGet, Go:
		if a.Index != "" {
			purl.Qualifiers = packageurl.Qualifiers{{Key: "repository_url", Value: a.Index}}
		}
	case OCI:
		purl.Type = packageurl.TypeDocker
		if host, rest, _ := strings.Cut(purl.Namespace, "/"); strings.Contains(host, ".") {
			purl.Namespace, purl.Qualifiers = rest, packageurl.Qualifiers{{Key: "repository_url", Value: host}}
		}
	default:
		return ""
	}
	if purl.Normalize() != nil {
		return ""
	}
	return purl.ToString()
}
