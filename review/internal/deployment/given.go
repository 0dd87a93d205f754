package deployment

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/launch"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
	"github.com/mcpvet/mcpvet/review/internal/setting"
)

// Given lists what a client's entry for the deployment sets: all that a launch does, and what a manifest requires.
func (d *Deployment) Given() (all []setting.Given) {
	for _, s := range d.Settings {
		isAsked := len(d.Command) == 0 || !s.Description.IsZero() // a bundle's command also has fixed ones
		isOnlyOffered := d.Standing == Manifested && isAsked && !s.Required && s.Kind != inventory.Header
		if s.Kind == inventory.Option || isOnlyOffered {
			continue
		}
		given := setting.Given{Kind: s.Kind, Name: s.Name.Value, Value: s.Value.Value, IsWide: d.Standing != Manifested && wideSetting(s) != ""}
		if given.IsCredential = holdsCredential(s); given.IsCredential {
			given.Value = schemeOf(s.Value.Value)
		} else if given.IsWide && settingNamed(given.Name).Is(cue.IsolationOff, cue.AuthOff) {
			given.Value = "" // it is a switch, so a word after it is another argument
		}
		all = append(all, given)
	}
	if name := credentialInQuery(d.URL.Value); name != "" {
		all = append(all, setting.Given{Kind: inventory.URLParameter, Name: name, IsCredential: true})
	}
	return all
}

// gives reports whether a setting is among those of [Deployment.Given].
func (d *Deployment) gives(s *Setting) bool {
	return slices.ContainsFunc(d.Given(), func(given setting.Given) bool { return given.Name == s.Name })
}

func holdsCredential(s inventory.Setting) bool {
	isBareFlag := s.Kind == inventory.Flag && s.Value.IsZero()
	isNamedSo := settingNamed(s.Name.Value).Is(cue.APIKey, cue.AccessToken, cue.Bearer, cue.Password, cue.ConnectionString, cue.CloudKey, cue.AnyCredential)
	isShownSo := s.Secret || carriesCredential(s.Value.Value)
	return isShownSo || isNamedSo && !isBareFlag
}

func schemeOf(credential string) string {
	if scheme, _, found := strings.Cut(credential, " "); found && lists.Among(scheme, "Bearer", "Basic", "Token") {
		return scheme
	}
	return ""
}

// Equivalent is a command that starts a manifest's package over stdio. It is nil where the deployment has a command of its own.
func (d *Deployment) Equivalent() []string {
	if len(d.Command) > 0 || d.Transport != inventory.Stdio {
		return nil
	}
	var flags []string
	for _, grant := range d.Grants {
		if flag := strings.Trim(grant.Name, "`"); strings.HasPrefix(flag, "--") {
			flags = append(flags, flag)
		}
	}
	for _, volume := range d.Volumes {
		flags = append(flags, "-v", volume.Value)
	}
	return launch.CommandFor(d.Artefact, d.Package.Index.Value, flags, values(d.Arguments))
}

// given lists the deployment's settings, with those in its address.
func (d *Deployment) given() []inventory.Setting {
	return slices.Concat(d.Settings, queryOf(d.URL, 0, len(d.URL.Value)))
}
