package deployment

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/launch"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/netname"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
)

// Host is the host of the deployment's address.
func (d *Deployment) Host() string { return netname.Host(d.URL.Value) }

// IsUnencrypted reports whether plain HTTP goes to another machine.
func (d *Deployment) IsUnencrypted() bool {
	return strings.HasPrefix(strings.ToLower(d.URL.Value), "http://") && isOtherHost(d.URL.Value)
}

// AsksForStdio reports whether an argument or a setting chooses that transport.
func (d *Deployment) AsksForStdio() bool {
	isStdio := func(t inventory.Text) bool { return strings.HasSuffix(t.Value, "stdio") }
	return slices.ContainsFunc(d.words, isStdio) || slices.ContainsFunc(d.Settings, func(s inventory.Setting) bool { return isStdio(s.Value) })
}

// PlainCredential is the name of a credential whose value is written in a client's configuration.
func (d *Deployment) PlainCredential() inventory.Text {
	for _, given := range d.Settings {
		if d.Key.IsZero() || given.Kind == inventory.Flag || given.Value.IsZero() || strings.ContainsAny(given.Value.Value, "${%") {
			continue
		}
		s := settingNamed(given.Name.Value)
		if s.secret = carriesCredential(given.Value.Value); s.isCredential() && !s.Is(cue.OAuth, cue.Ambient) {
			return given.Name
		}
	}
	return inventory.Text{}
}

// CredentialInAddress quotes an address that holds a credential.
func (d *Deployment) CredentialInAddress() inventory.Citation {
	return citeFirst([]inventory.Text{d.URL}, func(url string) bool { return credentialInQuery(url) != "" || carriesCredential(url) })
}

// CredentialOnCommandLine quotes an argument that holds a credential.
func (d *Deployment) CredentialOnCommandLine() inventory.Citation {
	return citeFirst(d.words, func(word string) bool {
		if carriesCredential(word) {
			return !d.IsBridge() || !strings.Contains(word, "${") // a bridge expands the variable itself
		}
		name, value, _ := strings.Cut(word, "=")
		kind := kindOfName(name)
		hasValue, onlyPoints := kind == inventory.Flag || value != "", words.HasAnySuffix(name, "file", "arn")
		return kind != "" && hasValue && !onlyPoints && settingNamed(name).Is(cue.APIKey, cue.AccessToken, cue.Bearer, cue.Password, cue.AnyCredential)
	})
}

// WideGrants lists what the launch gives the server beyond the usual, each as a noun phrase.
func (d *Deployment) WideGrants() (grants []Fact) {
	add := func(what string, place inventory.Text) {
		if what != "" {
			grants = append(grants, Fact{what, place.Cite()})
		}
	}
	for _, grant := range d.Grants {
		add(grant.Name, grant.Place)
	}
	for _, volume := range d.Volumes {
		add(launch.WideFolder(launch.MountSource(volume.Value)), volume)
	}
	for _, word := range d.Arguments {
		if _, value, _ := strings.Cut(word.Value, "="); len(d.Volumes) == 0 { // otherwise the path is inside a container
			add(cmp.Or(launch.WideFolder(word.Value), launch.WideFolder(value)), word)
		}
	}
	for _, given := range d.Settings {
		if d.Standing != Manifested {
			add(wideSetting(given), given.Name)
		}
	}
	return grants
}

func wideSetting(given inventory.Setting) string {
	switch s, value := settingNamed(given.Name.Value), given.Value.Value; {
	case strings.EqualFold(value, "false"), value == "0":
	case s.Is(cue.IsolationOff, cue.AuthOff):
		return s.Literal()
	case s.Is(cue.AccessMode) && lists.Among(value, "unrestricted", "full", "admin"),
		value == "*" && len(s.roles) > 0,
		given.Kind == inventory.Variable && s.Is(cue.FolderLimit) && launch.WideFolder(value) != "":
		return inventory.Literal(s.Name + "=" + value)
	case s.Is(cue.EnvironmentFile):
		return "every variable of a file"
	}
	return ""
}

// IsContainer reports whether the deployment runs an image.
func (d *Deployment) IsContainer() bool {
	return d.Launch.Registry == launch.OCI || d.Artefact.Registry == launch.OCI
}
