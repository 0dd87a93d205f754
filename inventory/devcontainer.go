package inventory

import (
	"github.com/mcpvet/mcpvet/internal/launch"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

func isDevcontainer(root *tree.Node) bool {
	return clientEntries(root.At("customizations", "vscode")) != nil
}

// readDevcontainer reads the servers that VS Code starts inside a container, and so with all that the container is given.
func (r *reading) readDevcontainer(root *tree.Node) {
	r.offerEntries(root.At("customizations", "vscode"), func(d *Deployment) {
		if len(d.Command) == 0 {
			return
		}
		d.setRunnerFlags(launch.OCI, textsOf(root.Get("runArgs")))
		d.grantIf(root.Get("privileged"), "`--privileged`")
		for _, capability := range textsOf(root.Get("capAdd")) {
			d.Grants = append(d.Grants, Named{Literal("--cap-add=" + capability.Value), capability})
		}
		for _, option := range textsOf(root.Get("securityOpt")) {
			if launch.LiftsIsolation("--security-opt", option.Value) {
				d.Grants = append(d.Grants, Named{Literal("--security-opt=" + option.Value), option})
			}
		}
		for _, mount := range root.Get("mounts").Items() {
			d.Volumes = appendStated(d.Volumes, textOrMember(mount, "source"))
		}
		d.Settings = append(d.Settings, namedValues(root.Get("containerEnv"), Variable)...)
		d.Settings = append(d.Settings, namedValues(root.Get("remoteEnv"), Variable)...)
	})
}
