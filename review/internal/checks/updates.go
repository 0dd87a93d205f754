package checks

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/launch"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
)

func checkUpdates(in *Input, f *Finding) {
	d, reviewed := in.Chosen(), in.Origin.Version
	name := inventory.Literal(d.Artefact.String())
	switch pin := d.Artefact.Pin(); {
	case in.isHosted():
		f.say("the operator can change a hosted server at any time.")
		if d.IsBridge() && d.Artefact.Name != "" && pin == launch.Floating {
			f.say("the bridge is unpinned too.", d.Cite())
		}
	case d.IsBridge():
		f.say("the launch starts only a bridge, so the server's version is whatever was installed at its address.", d.Cite())
	case d.Artefact.Name == "" && len(d.Command) > 0:
		f.say("the launch runs a copy on disk, so its version is whatever was installed.", d.Cite())
	case d.Artefact.Name == "":
	case !d.Package.SHA256.IsZero():
		f.say("the manifest pins the file by its SHA-256.", d.Package.SHA256.Cite())
	case in.pinsReviewedVersion():
		f.say("pinned to "+name+".", d.Cite(), d.Package.Version.Cite())
	case pin == launch.Pinned:
		f.say(fmt.Sprintf("the launch is pinned to %s, but the version under review is %s.", name, inventory.Literal(reviewed.Value)), d.Cite(), reviewed.Evidence)
	case pin == launch.Tagged:
		f.say(name+" is held by a tag, which its publisher can move.", d.Cite())
	case d.Artefact.Registry == launch.Source:
		f.say("the launch fetches "+name+" at no fixed commit, so any start can bring an update.", d.Cite())
	case d.Artefact.Registry != launch.OCI && strings.ContainsAny(d.Artefact.Version, "0123456789"):
		f.say(inventory.Literal(d.Artefact.Version)+" is a range and no pin, so any start can bring an update.", d.Cite())
	case d.Artefact.Registry == launch.OCI:
		f.say("the image is unpinned, so any pull can bring an update.", d.Cite())
	case reviewed.Value != "":
		f.say("the version under review is "+inventory.Literal(reviewed.Value)+", but the launch is unpinned, so any start can bring an update.", reviewed.Evidence, d.Cite())
	default:
		f.say("the launch is unpinned, so any start can bring an update.", d.Cite())
	}
	if d.Standing != deployment.Configured && !in.isHosted() {
		describeOtherRunners(in, f)
	}
	if captured, version := in.Rows.first(isCaptured), in.Server.Version; f.observes() && captured != nil && !version.IsZero() && version.File != captured.Name.File {
		f.assume(fmt.Sprintf("%s was captured from version %s; the list itself states no version.", inventory.Literal(captured.Name.File), inventory.Literal(version.Value)))
	}
}

func (in *Input) pinsReviewedVersion() bool {
	artefact, reviewed := in.Chosen().Artefact, in.Origin.Version.Value
	return artefact.Pin() == launch.Pinned && (reviewed == "" || reviewed == artefact.Version)
}

func describeOtherRunners(in *Input, f *Finding) {
	seen := []launch.Registry{in.Chosen().Artefact.Registry}
	for _, d := range in.Deployments {
		if d.Launch.Artefact.Name != "" && d.Artefact.Name != "" && !slices.Contains(seen, d.Artefact.Registry) {
			seen = append(seen, d.Artefact.Registry)
			runner := inventory.Literal(launch.Program(d.Launch.Command[0].Text))
			f.say(fmt.Sprintf("the launch through %s is %s.", runner, strings.Replace(d.Pin(), "floating", "unpinned", 1)), d.Cite())
		}
	}
}

func checkChanges(in *Input, f *Finding) {
	f.sayIf(in.Quote(cue.UpdatesItself), "automatic updates are described.")
	f.sayIf(in.Quote(cue.DynamicTools), "tools are described as being made at run time, so the list can differ from the one reviewed.")
	if len(in.Server.ListChanged) > 0 {
		f.say("the server announces that its lists can change while it runs.", in.Server.ListChanged[0])
	}
}

func controlVersion(in *Input, f *Finding) {
	const again = ", and review again before changing it."
	switch artefact := in.Chosen().Artefact; {
	case in.isHosted():
		f.say("A hosted server takes no pin: capture its tool list regularly, and compare it with `mcpvet diff`.")
	case artefact.Name == "", in.Chosen().IsBridge():
		f.say("Pin the exact version that was reviewed" + again)
	case !in.Chosen().Package.SHA256.IsZero():
		f.say("Install only the file with the manifest's SHA-256" + again)
	case in.pinsReviewedVersion():
		f.say("Keep " + inventory.Literal(artefact.String()) + again)
	case artefact.Registry == launch.OCI:
		f.say("Launch " + inventory.Literal(artefact.Name) + " by its digest" + again)
	case artefact.Registry == launch.Source:
		f.say("Launch " + inventory.Literal(artefact.Name) + " at a full commit hash" + again)
	case in.Origin.Version.Value != "":
		artefact.Version = in.Origin.Version.Value
		f.say("Launch " + inventory.Literal(artefact.String()) + again)
	default:
		f.say("No version is named: find out which release of " + inventory.Literal(artefact.Name) + " these files describe, launch exactly that" + again)
	}
}
