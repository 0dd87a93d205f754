package checks

import (
	"fmt"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
)

func checkDeprecated(in *Input, f *Finding) {
	if f.sayIf(in.Origin.Deprecated, "the publisher marks this server as deprecated or no longer maintained.") {
		f.stress()
		f.Question = "Who will fix security defects in this server, and should its successor be reviewed instead?"
	}
}

// checkCautions repeats what the publisher says against relying on the server.
func checkCautions(in *Input, f *Finding) {
	var cautions []string
	note := func(c lexicon.Cue, caution string) {
		if quote := in.Caution(c); stated(quote) {
			f.cite(quote)
			cautions = append(cautions, caution)
		}
	}
	note(cue.UpkeepDoubt, "doubts that it can be kept up")
	note(cue.Disguise, "offers a mode that hides from the service what it is")
	note(cue.Early, "says that it is not yet mature")
	note(cue.Unofficial, "says that it is unofficial")
	note(cue.Warning, "warns of a risk in using it")
	note(cue.WarnedUse, "warns against some uses")
	if cautions != nil {
		f.say("the publisher " + text.Join("and", cautions) + ".")
		f.stress()
	}
}

func checkOrigin(in *Input, f *Finding) {
	var known, unknown []string
	note := func(what string, fact deployment.Fact, expected bool) {
		if fact.Value != "" {
			known = append(known, what+" "+inventory.Literal(fact.Value))
			f.cite(fact.Evidence)
		} else if expected {
			unknown = append(unknown, what)
		}
	}
	o := in.Origin
	note("publisher", o.Publisher, o.Namespace.Value == "")
	note("publisher namespace", o.Namespace, false)
	note("source", o.Source, true)
	note("commit", o.Commit, false)
	note("licence", o.Licence, true)
	note("package", o.PackageURL, false)
	if len(known) > 0 {
		f.say(strings.Join(known, "; ") + ".")
	}
	if len(unknown) > 0 {
		f.say(text.Join("and", unknown) + " unknown.")
	}
	switch {
	case in.isHosted():
		f.assume("The hosted service behaves as described.")
		if len(known) == 0 {
			f.Question = "Who operates this service?"
		}
	case o.Source.Value == "":
		f.Question = "Who publishes this server, where is its source, and how do updates arrive?"
	case in.Server.Code == nil:
		f.assume("What is installed is built from the named source, and behaves as described.")
	}
}

func checkMismatch(in *Input, f *Finding) {
	if compareOwners(in.Server.Provenance, f); in.Origin.Rival.Value != "" {
		d, rival := in.Chosen(), in.Origin.Rival
		f.say(fmt.Sprintf("the launch fetches %s, but the manifest publishes %s.", inventory.Literal(d.Artefact.Name), inventory.Literal(rival.Value)), d.Cite(), rival.Evidence)
	}
	if f.observes() {
		f.Question = "Which package and repository are the publisher's own?"
	}
	if reviewed, other := in.Origin.Version, in.Origin.OtherVersion; other.Value != "" && reviewed.Value != "" {
		f.say(fmt.Sprintf("this review is of version %s, but a manifest names %s, which may be other code.", inventory.Literal(reviewed.Value), inventory.Literal(other.Value)), reviewed.Evidence, other.Evidence)
	}
	if files, named := in.Server.Provenance.LicenceFiles, in.Origin.Licence; len(files) > 0 {
		family, _, _ := strings.Cut(files[0].Name, "-")
		if isKnown := !strings.Contains(family, " "); isKnown && !strings.Contains(strings.ToUpper(named.Value), strings.ToUpper(family)) {
			f.say("the manifest names the licence "+inventory.Literal(named.Value)+", but the licence file reads as "+files[0].Name+".", named.Evidence, deployment.LicenceIn(files[0]).Evidence)
		}
	}
}

// compareOwners leaves names alone: a package's name or scope often differs honestly from its repository's.
func compareOwners(p inventory.Provenance, f *Finding) {
	if len(p.Repositories) == 0 || deployment.OwnerOf(p.Repositories[0].Value) == "" {
		return
	}
	source, owner := p.Repositories[0], deployment.OwnerOf(p.Repositories[0].Value)
	for _, name := range p.RegistryNames {
		namespace, _, _ := strings.Cut(strings.ToLower(name.Value), "/")
		if account, onGitHub := strings.CutPrefix(namespace, "io.github."); onGitHub && owner != "github.com/"+account {
			f.say(fmt.Sprintf("the registry name belongs to %s, but the source to %s.", inventory.Literal(account), inventory.Literal(owner)), name.Cite(), source.Cite())
			break
		}
	}
	for _, repository := range p.Repositories {
		if other := deployment.OwnerOf(repository.Value); other != "" && other != owner {
			f.say(fmt.Sprintf("the source is given under both %s and %s.", inventory.Literal(owner), inventory.Literal(other)), source.Cite(), repository.Cite())
			break
		}
	}
}

func isBill(list inventory.DependencyList) bool { return list.IsBill }

func checkDependencies(in *Input, f *Finding) {
	chain := in.Server.SupplyChain
	if chain == nil {
		return
	}
	var parts []string
	bills, manifests := lists.Split(chain.Lists, isBill)
	if manifests != nil {
		parts = append(parts, fmt.Sprintf("%d direct in %s", manifests[0].Count, inventory.Literal(manifests[0].File)))
		if n := len(manifests) - 1; n > 0 {
			parts[0] += fmt.Sprintf(", and more in %d other %s", n, text.Agree(n, "manifest", "manifests"))
		}
	}
	if bills != nil {
		parts = append(parts, fmt.Sprintf("%d in the bill of materials", bills[0].Count))
	}
	if len(chain.Lockfiles) > 0 {
		parts = append(parts, text.Agree(len(chain.Lockfiles), "the lockfile is ", "the lockfiles are ")+inventory.Literals(chain.Lockfiles, 1))
	} else if in.Server.Code != nil {
		parts = append(parts, "no lockfile came with the source")
	}
	f.say(strings.Join(parts, "; ") + ".")
	if sdks := lists.First(chain.SDKs, 2); len(sdks) > 0 {
		spelled := lists.Map(sdks, func(d inventory.Dependency) string { return strings.TrimSpace(d.Name + " " + d.Version) })
		f.say("it is built on "+few(spelled)+".", sdks[0].Evidence)
	}
}

func checkUnregistered(in *Input, f *Finding) {
	if chain := in.Server.SupplyChain; chain != nil && len(chain.Unregistered) > 0 {
		names := few(lists.Map(chain.Unregistered, func(d inventory.Dependency) string { return d.Name }))
		f.say(names+text.Agree(len(chain.Unregistered), " comes", " come")+" from Git or a URL, not from a registry.", chain.Unregistered[0].Evidence)
		f.Question = "Who controls the source of " + names + ", and is it pinned to a commit or a checksum?"
	}
}
