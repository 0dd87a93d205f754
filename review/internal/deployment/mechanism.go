package deployment

import (
	"slices"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
)

// mechanism is a way to authenticate.
type mechanism struct {
	kind          lexicon.Cue
	article, Name string
}

// mechanisms are in order of precedence, for a name or a sentence that fits several.
var mechanisms = []mechanism{
	{cue.OAuth, "", "OAuth"},
	{cue.Ambient, "", "ambient credentials"},
	{cue.Session, "the user's ", "signed-in session"},
	{cue.CloudKey, "a ", "cloud access key"},
	{cue.ConnectionString, "a ", "connection string"},
	{cue.APIKey, "an ", "API key"},
	{cue.AccessToken, "an ", "access token"},
	{cue.Bearer, "an ", "authorization header"},
	{cue.Password, "a ", "password"},
	{cue.Certificate, "a ", "client certificate"},
	{cue.SignOn, "", "single sign-on"},
	{cue.LogIn, "an ", "interactive log-in"},
	{cue.ProcessIdentity, "the ", "operating-system user"},
	{cue.AnyCredential, "a ", "secret"},
}

// Credential is a mechanism in use, and the settings that carry it.
type Credential struct {
	mechanism
	names    []string
	Evidence inventory.Citation
}

func (c Credential) String() string {
	switch {
	case len(c.names) == 0 && c.kind == cue.AnyCredential:
		return "a credential of unstated kind"
	case len(c.names) == 0:
		return c.article + c.Name
	}
	return c.article + c.Name + " (" + inventory.Literals(c.names, 2) + ")"
}

type Credentials []Credential

func (all *Credentials) add(m mechanism, name string, evidence inventory.Citation) {
	i := slices.IndexFunc(*all, func(c Credential) bool { return c.kind == m.kind })
	if i < 0 {
		i, *all = len(*all), append(*all, Credential{mechanism: m, Evidence: evidence})
	}
	const mostNames = 25
	if name != "" && len((*all)[i].names) < mostNames {
		(*all)[i].names = append((*all)[i].names, name)
	}
}

func (all Credentials) Has(kind lexicon.Cue) bool {
	return slices.ContainsFunc(all, func(c Credential) bool { return c.kind == kind })
}

// mechanismOf is the mechanism of highest precedence among cues. Its kind is empty if there is none.
func mechanismOf(cues ...lexicon.Cue) mechanism {
	return lists.Find(mechanisms, func(m mechanism) bool { return slices.Contains(cues, m.kind) })
}

func (all Credentials) String() string { return text.Join("and", lists.Map(all, Credential.String)) }

func (all Credentials) Evidence() []inventory.Citation {
	return lists.Map(all, func(c Credential) inventory.Citation { return c.Evidence })
}

// Beyond leaves out the credentials that only repeat one of the others.
func (all Credentials) Beyond(others Credentials) Credentials {
	return lists.Where(all, func(c Credential) bool { return len(c.names) > 0 || !others.Has(c.kind) })
}

// Kinds names the mechanisms without their settings.
func (all Credentials) Kinds() string {
	var kinds []string
	for _, c := range all {
		if c.kind == cue.AnyCredential && len(c.names) == 0 {
			c.article, c.Name = "a ", "credential"
		}
		kinds = append(kinds, c.article+c.Name)
	}
	return text.Join("or", text.Distinct(kinds))
}
