package checks

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/launch"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
)

func checkInstall(in *Input, f *Finding) {
	if in.isHosted() {
		return
	}
	if scripts := in.Server.Provenance.InstallScripts; len(scripts) > 0 {
		f.say("the package runs its "+inventory.Literal(scripts[0].Name.Value)+" script when it is installed.", scripts[0].Value.Cite())
	}
	f.sayIf(in.Origin.PipedInstaller, "one documented step runs a script straight from the network.")
}

func checkCommand(in *Input, f *Finding) {
	d := in.Chosen()
	if launch.RunsDownload(d.Script.Value) {
		f.say("every start runs a script straight from the network.", d.Script.Cite())
		f.stress()
	} else {
		f.sayIf(d.Script.Cite(), "a shell runs the command, so whatever else its script holds runs too.")
	}
	if d.Launch.Relative && d.Standing != deployment.Manifested {
		f.say(inventory.Literal(d.Launch.Target.Text)+" is a relative path, so the working directory decides what runs.", d.Cite())
	}
}

// checkOtherCode notes what runs beside the package under review, or in its place.
func checkOtherCode(in *Input, f *Finding) {
	for _, d := range in.Launches() {
		if index := d.Package.Index; !index.IsZero() {
			f.say("the package comes from another registry, "+inventory.Literal(launch.OtherIndex(index.Value))+", where its name may be someone else's.", index.Cite())
		}
		for _, extra := range lists.First(d.Extras, mostQuotes) {
			f.say("the launch also installs "+inventory.Literal(extra.Value)+".", extra.Cite())
		}
		for _, s := range d.Settings {
			if s.Kind == inventory.Variable && launch.LoadsCode(s.Name.Value, s.Value.Value) {
				f.say(inventory.Literal(s.Name.Value)+" can load code that is not the server's.", s.Name.Cite(), s.Value.Cite())
			}
		}
		if spec := d.Launch.Target.Text; d.Launch.Artefact.Name != "" && !strings.HasPrefix(strings.TrimPrefix(spec, "npm:"), d.Launch.Artefact.Name) {
			f.say("the name in the launch is an alias for "+inventory.Literal(d.Launch.Artefact.Name)+".", d.Cite())
		}
		if f.observes() {
			f.stress()
			f.Question = "Who controls that code, and can the launch do without it?"
			return
		}
	}
}

func checkGrants(in *Input, f *Finding) {
	var grants []string
	for _, d := range in.Launches() {
		for _, grant := range d.WideGrants() {
			if !slices.Contains(grants, grant.Value) {
				grants = append(grants, grant.Value)
				f.cite(grant.Evidence)
			}
		}
	}
	if len(grants) > 0 {
		f.say("the launch gives the server " + text.Join("and", lists.First(grants, mostListed)) + ".")
	}
	if !in.isHosted() {
		f.sayIf(in.Quote(cue.SystemGrant), "the server needs a wide permission from the operating system.")
	}
	f.stress()
}

func checkAutoApproval(in *Input, f *Finding) {
	for _, d := range in.Deployments {
		approved := lists.Map(d.AutoApprove, func(name inventory.Text) string { return name.Value })
		whose := "the configuration"
		if d.Example {
			whose = "an example configuration"
		}
		if len(approved) > 0 {
			f.say(whose+" has the client skip confirmation: "+few(approved)+".", d.AutoApprove[0].Cite())
		}
		if f.observes() || d.Standing == deployment.Configured {
			return
		}
	}
}

func controlLaunch(in *Input, f *Finding) {
	if in.finds(checkAutoApproval) {
		f.say("Leave auto-approval out of the client's configuration.")
	}
	if in.finds(checkGrants) {
		f.say("Remove the wide grants, or have the owner justify each.")
	}
	if in.finds(checkCommand) {
		f.say("Start the program directly, by its full path.")
	}
	if name := in.plainCredential(); !name.IsZero() {
		credential := inventory.Literal(name.Value)
		if len(in.credentialKinds()) > 1 { // the sample's is not the only choice
			credential = "the credential"
		}
		f.say("Give " + credential + " by a reference or a prompt; where the client needs it in its file, let only the user read that.")
	}
	if disguise := in.Quote(cue.Disguise); stated(disguise) {
		f.say("Do not use the mode that hides from the service what it is.", disguise)
		if names := in.VariablesIn(cue.Disguise); len(names) > 0 {
			f.say("Leave " + few(names) + " unset.")
		}
	}
	if stated(in.Chosen().CredentialInAddress()) {
		f.say("Send the credential in a header, if the server accepts one.")
	}
	if stated(in.Chosen().CredentialOnCommandLine()) {
		f.say("Keep the credential off the command line.")
		secrets := in.Settings.With(cue.APIKey, cue.AccessToken, cue.ConnectionString)
		if in.Chosen().Launch.Registry == launch.OCI {
			f.say("Pass it to the container by name alone, as `-e NAME`.")
		} else if s := lists.Find(secrets, func(s *deployment.Setting) bool { return s.Kind == inventory.Variable }); s != nil {
			f.say("The server also reads "+s.Literal()+".", s.Cite())
		}
	}
}
