package inventory

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/launch"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

func isRegistryManifest(root *tree.Node) bool { return registryEntries(root) != nil }

// registryEntries finds the server.json documents in a file, bare or as the registry's API wraps them.
func registryEntries(root *tree.Node) []*tree.Node {
	listed := root
	if root.Get("servers").Is(tree.Array) {
		listed = root.Get("servers")
	}
	var entries []*tree.Node
	for _, entry := range listed.Items() {
		server := unwrapRegistryEntry(entry)
		hasDeployments := server.Get("packages").Is(tree.Array) || server.Get("remotes").Is(tree.Array)
		isMarked := server.Has("versionDetail") || strings.HasSuffix(server.Get("$schema").Str(), "server.schema.json")
		isFromAPI := server != entry && entry.Get("_meta") != nil
		if isManifest := hasDeployments || isMarked || isFromAPI; isManifest && server.Get("name") != nil {
			entries = append(entries, entry)
		}
	}
	return entries
}

func unwrapRegistryEntry(entry *tree.Node) *tree.Node {
	if server := entry.Get("server"); server.Is(tree.Object) {
		return server
	}
	return entry
}

func registryStatus(entry *tree.Node) *tree.Node {
	return entry.Get("_meta").Get("io.modelcontextprotocol.registry/official")
}

// readRegistry reads a registry manifest. Of a list, it keeps the latest version of each server to choose from.
func (r *reading) readRegistry(root *tree.Node) {
	position := map[string]int{}
	for _, entry := range registryEntries(root) {
		name := textOf(unwrapRegistryEntry(entry).Get("name"))
		option := alternative{name, func() { r.readRegistryEntry(entry) }}
		if at, seen := position[name.Value]; !seen {
			position[name.Value], r.alternatives = len(r.alternatives), append(r.alternatives, option)
		} else if registryStatus(entry).Field("isLatest").True() {
			r.alternatives[at] = option
		}
	}
	r.readAddedLists(root)
}

func (r *reading) readRegistryEntry(entry *tree.Node) {
	server := unwrapRegistryEntry(entry)
	name := textOf(server.Get("name"))
	version := firstStated(textOf(server.Get("version")), textOf(server.At("versionDetail", "version")))
	r.identities = append(r.identities, identity{byRegistry, shortName(name, textOf(server.Get("title"))), version, textOf(server.Get("description"))})

	p := &r.Provenance
	p.RegistryNames = appendStated(p.RegistryNames, name)
	p.Repositories = appendStated(p.Repositories, textOrMember(server.Get("repository"), "url"))
	p.Homepages = appendStated(p.Homepages, textOf(server.Field("websiteUrl")))
	p.Statuses = appendStated(p.Statuses, textOf(registryStatus(entry).Get("status")), textOf(server.Get("status")))

	for _, listed := range server.Get("packages").Items() {
		deployment := registryPackage(listed)
		p.Packages, r.Deployments = append(p.Packages, deployment.Package), append(r.Deployments, deployment)
	}
	for _, remote := range server.Get("remotes").Items() {
		deployment := Deployment{URL: textOf(remote.Get("url")), Settings: registryInputs(remote.Get("headers"), Header)}
		for _, variable := range remote.Get("variables").Members() {
			deployment.Settings = append(deployment.Settings, registryInput(variable, Option, keyOf(variable)))
		}
		deployment.setTransport(textOf(remote.Field("type", "transportType")))
		r.Deployments = append(r.Deployments, deployment)
	}
}

// shortName is what people call a server: "notes" for com.example/notes, and its title for com.example/mcp.
func shortName(registryName, title Text) Text {
	_, last := registryName.cut("/")
	if generic := foldName(last.Value); generic == "" || generic == "mcp" || generic == "server" || generic == "mcpserver" {
		return firstStated(title, registryName)
	}
	return last
}

func registryPackage(listed *tree.Node) Deployment {
	transport := listed.Get("transport")
	d := Deployment{
		URL: textOf(transport.Get("url")),
		Package: Package{
			Registry:   strings.Replace(strings.ToLower(listed.Field("registryType", "registryName").Str()), "docker", "oci", 1),
			Identifier: textOf(listed.Field("identifier", "name")),
			Version:    textOf(listed.Get("version")),
			SHA256:     textOf(listed.Field("fileSha256")),
		},
		Settings: append(registryInputs(listed.Field("environmentVariables"), Variable), registryInputs(transport.Get("headers"), Header)...),
	}
	if index := textOf(listed.Field("registryBaseUrl")); d.Package.Registry != "mcpb" && launch.OtherIndex(index.Value) != "" {
		d.Package.Index = index
	}
	runtime := listed.Field("runtimeArguments")
	d.Arguments = argumentWords(listed.Field("packageArguments"))
	for _, setting := range slices.Concat(registryInputs(runtime, Flag), registryInputs(listed.Field("packageArguments"), Flag)) {
		if name := setting.Name.Value; name == "-e" || name == "--env" {
			setting.Kind = Variable
			setting.Name, setting.Value = setting.Value.cut("=")
		}
		if !setting.Name.IsZero() {
			d.Settings = append(d.Settings, setting)
		}
	}
	d.setRunnerFlags(launch.Registry(d.Package.Registry), argumentWords(runtime))
	if d.setTransport(textOrMember(transport, "type")); transport == nil {
		// The earliest manifests name no transport, and their packages all used stdio.
		d.Transport, d.Evidence = Stdio, d.Package.Identifier.Cite()
	}
	return d
}

// argumentWords is a manifest's arguments as a command would have them, without the optional ones that have no value.
func argumentWords(arguments *tree.Node) []Text {
	var words []Text
	for _, argument := range arguments.Items() {
		name, value := textOf(argument.Get("name")), textOf(argument.Field("value", "default"))
		if argument.Get("type").Str() == "positional" {
			name = Text{}
		}
		isOffered := value.IsZero() && argument.Has("description", "valueHint", "format", "choices")
		if !isOffered || argument.Field("isRequired").True() || launch.LiftsIsolation(name.Value, "") {
			words = appendStated(words, name, value)
		}
	}
	return words
}

func registryInputs(inputs *tree.Node, kind SettingKind) []Setting {
	named := lists.Map(inputs.Items(), func(input *tree.Node) Setting {
		return registryInput(input, kind, textOf(input.Field("name", "valueHint", "value")))
	})
	return lists.Where(named, hasName)
}

func registryInput(input *tree.Node, kind SettingKind, name Text) Setting {
	setting := Setting{
		Kind: kind, Name: name, Description: textOf(input.Get("description")), Value: textOf(input.Field("value", "default", "placeholder")),
		Default: textOf(input.Get("default")), Secret: input.Field("isSecret", "secret").True(), Required: input.Field("isRequired", "required").True(),
	}
	for _, variable := range input.Get("variables").Members() {
		setting.Secret = setting.Secret || variable.Field("isSecret").True()
		setting.Required = setting.Required || variable.Field("isRequired").True()
		setting.Description = firstStated(setting.Description, textOf(variable.Get("description")))
	}
	return setting
}
