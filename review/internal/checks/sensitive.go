package checks

import (
	"fmt"

	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
	"github.com/mcpvet/mcpvet/review/internal/profile"
)

func checkSavedLogins(in *Input, f *Finding) {
	f.sayIf(in.Quote(cue.KeepsLogins), "the browser keeps its sign-ins, so the agent can act on any site that is signed in.")
	f.stress()
}

func givesCredential(r *Row) bool { return r.is(profile.IssuesCredential, profile.ReturnsCredential) }

// checkCredentialsInResults notes a tool whose result is a credential: with it, the agent needs no tool.
func checkCredentialsInResults(in *Input, f *Finding) {
	givers, lead := in.subsetFirst(givesCredential)
	if len(givers) == 0 {
		return
	}
	verb := "return"
	if givers.all(func(r *Row) bool { return r.is(profile.IssuesCredential) }) {
		verb = "issue"
	}
	gives := fmt.Sprintf("%s can %s a credential", givers, verb)
	f.say(lead+gives+", which would pass through the model and its transcripts.", givers[0].cite(profile.IssuesCredential, profile.ReturnsCredential))
	if f.Aside = !givers[0].Needed; !f.Aside {
		f.Headline = "In the subset, " + gives + ", whose use no tool list limits."
		f.ask(givers, fmt.Sprintf("What does a credential from %s permit, and can it be left out of the result?", givers))
	}
}

// checkSensitive names the tools that touch what is costly to get wrong.
func checkSensitive(in *Input, f *Finding) {
	for _, kind := range []struct {
		trait   profile.Trait
		can     string
		counted func(*Row) bool
	}{
		{profile.Money, "can change payments or billing", changes},
		{profile.Irreversible, "can make changes that cannot be undone", changes},
		{profile.HandlesCredentials, "can handle credentials", func(r *Row) bool { return !givesCredential(r) }},
		{profile.PersonalData, "can handle personal data", anyRow},
	} {
		if found, lead := in.subsetFirst(func(r *Row) bool { return r.is(kind.trait) && kind.counted(r) }); len(found) > 0 {
			f.say(fmt.Sprintf("%s%s %s.", lead, found, kind.can), found[0].cite(kind.trait))
			if f.Aside = !found[0].Needed; !f.Aside && kind.trait != profile.HandlesCredentials {
				f.stress()
			}
			f.next()
		}
	}
}
