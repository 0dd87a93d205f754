package inventory

import (
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

// isBundleManifest recognises MCPB and DXT. A browser extension's manifest_version is a number.
func isBundleManifest(root *tree.Node) bool {
	version := root.Get("manifest_version")
	isVersioned := version.Is(tree.String) || version != nil && root.Get("server") != nil
	return isVersioned || root.Get("dxt_version") != nil || root.At("server", "mcp_config") != nil
}

func (r *reading) readBundleManifest(root *tree.Node) {
	bundle := r.readPackage(byBundle, "mcpb", root)
	r.Provenance.PrivacyPolicies = append(r.Provenance.PrivacyPolicies, textsOf(root.Get("privacy_policies"))...)
	launch := root.At("server", "mcp_config")
	r.addBundleDeployment(root, launch, bundle)
	for _, override := range launch.Get("platform_overrides").Members() {
		r.addBundleDeployment(root, overridden(launch, override), bundle)
	}
	r.addBlocks(textOf(root.Get("long_description")))

	for _, kind := range [...]Kind{Tool, Prompt} {
		if flag := root.Get(kind.listKey() + "_generated"); flag.True() {
			r.generated = append(r.generated, mention{kind, writtenAs(flag).Cite()})
		}
	}
	r.readLists(root, Declared, page{})
	for _, response := range root.Get("_meta").Get("com.microsoft.windows").Get("static_responses").Members() {
		r.readHandshake(response)
		r.readLists(response, Declared, page{})
	}
}

// addBundleDeployment joins the launch command with the form that fills it in.
func (r *reading) addBundleDeployment(root, launch *tree.Node, bundle Package) {
	d := clientEntry(launch)
	bundle.Index = d.Package.Index
	d.Key, d.Package = Text{}, bundle
	if entry := textOf(root.Get("server").Field("entry_point", "type")); d.Transport == "" && !entry.IsZero() {
		d.Transport, d.Evidence = Stdio, entry.Cite()
	}
	filledBy := map[string]*Setting{}
	for i := range d.Settings {
		if key, found := referenceIn(d.Settings[i].Value, "${user_config."); found {
			filledBy[key] = &d.Settings[i]
		}
	}
	var options []Setting
	for _, field := range root.Get("user_config").Members() {
		initial := firstStated(textsOf(field.Get("default"))...)
		option := Setting{
			Kind: Option, Name: keyOf(field), Description: textOf(field.Field("description", "title")), Value: initial,
			Default: initial, Secret: field.Get("sensitive").True(), Required: field.Get("required").True(),
		}
		if setting := filledBy[field.Key]; setting != nil {
			setting.Description, setting.Secret, setting.Required = option.Description, option.Secret, option.Required
			setting.Value, setting.Default = firstStated(option.Value, setting.Value), option.Default
		} else {
			options = append(options, option)
		}
	}
	d.Settings = append(d.Settings, options...)
	r.Deployments = append(r.Deployments, d)
}

// overridden is an object with another's members in place of its own. Objects within them are joined likewise.
func overridden(base, override *tree.Node) *tree.Node {
	kept := lists.Where(base.Members(), func(own *tree.Node) bool { return override.Get(own.Key) == nil })
	joined := *override
	joined.Children = slices.Concat(override.Members(), kept)
	for i, member := range override.Members() {
		if own := base.Get(member.Key); own.Is(tree.Object) && member.Is(tree.Object) {
			joined.Children[i] = overridden(own, member)
		}
	}
	return &joined
}
