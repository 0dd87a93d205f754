package checks

import (
	"fmt"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
	"github.com/mcpvet/mcpvet/review/internal/profile"
)

// sayFreeText says "`a` takes free-form SQL in `b`", and what follows from it.
func (s selection) sayFreeText(f *Finding, consequence string) {
	f.say(fmt.Sprintf("%s %s free-form %s%s%s.", s, s.agree("takes", "take"), s.noun(), s.in(), consequence), s.quotes()...)
}

func (s selection) setAside(f *Finding) {
	f.say(s.agree("It is", "They are") + " outside the subset.")
	f.Aside = true
}

// noteLeftOut notes free-form text that only tools outside the subset take.
func noteLeftOut(in *Input, f *Finding, kind profile.InputKind) {
	if s, found := in.others.taking(kind); found {
		s.sayFreeText(f, "")
		s.setAside(f)
	}
}

func argumentCommand(in *Input, f *Finding) {
	s, found := in.needed.taking(profile.Command)
	if !found {
		noteLeftOut(in, f, profile.Command)
		return
	}
	s.sayFreeText(f, ", so leaving other tools out may not limit what the agent can do")
	f.stress()
	f.ask(s.rows, fmt.Sprintf("What limits the %s that %s can run, and with whose rights?", s.noun(), s))
	f.request("Commands", "Confine %s to a list of allowed commands, or to a disposable environment that holds no credentials.", s)
}

func argumentStatement(in *Input, f *Finding) {
	s, found := in.needed.taking(profile.Statement)
	backend := in.Identity.All()
	usesAPI := backend.Has(cue.AccessToken) || backend.Has(cue.APIKey) || in.isHosted() // and so has no database role to narrow
	hasRole := backend.Has(cue.ConnectionString) || backend.Has(cue.Password) || !usesAPI
	account, mode := "the credential", in.readOnlyMode()
	if hasRole {
		account = "the database account"
	}
	switch {
	case !found:
		noteLeftOut(in, f, profile.Statement)
		return
	case s.all(func(r *Row) bool { return r.is(profile.LimitsStatements) }):
		s.sayFreeText(f, ". That it only reads is the publisher's claim")
	case mode != "":
		s.sayFreeText(f, ", so without "+mode+" a call may change whatever "+account+" can")
	default:
		s.sayFreeText(f, ", so a call may read or change whatever "+account+" can, unless the server checks it")
	}
	f.stress()
	f.ask(s.rows, fmt.Sprintf("Which statements %s %s accept, and does the server or the database enforce that?", s.agree("does", "do"), s))
	if hasRole {
		f.request("Statements",
			"Run %s under a database role that permits only the statements and data that the task needs, with a row limit and a timeout.", s)
	} else if mode == "" { // else the mode and the credential have their own controls
		f.request("Statements",
			"Hold %s to the statements and data that the task needs, by the server's settings and the credential's permissions: no database log-in is described.", s)
	}
}

func argumentQuery(in *Input, f *Finding) {
	if s, found := in.needed.taking(profile.Query); found {
		s.sayFreeText(f, ", so a query may read whatever the credential can")
		f.stress()
		f.ask(s.rows, fmt.Sprintf("Can the %s of %s be confined to the data that the task needs?", s.noun(), s))
	}
}

func argumentTemplate(in *Input, f *Finding) {
	if s, found := in.needed.taking(profile.Template); found {
		s.sayFreeText(f, ", and some template engines can read files or run code")
		f.ask(s.rows, "Which engine renders "+s.arguments()+", and what can a template call?")
	}
}

func argumentCredential(in *Input, f *Finding) {
	say := func(s selection) {
		f.say(fmt.Sprintf("%s %s a credential%s, where it would pass through the model and its transcripts.", s, s.agree("takes", "take"), s.in()), s.quotes()...)
	}
	if s, found := in.needed.taking(profile.Credential); found {
		say(s)
		f.ask(s.rows, "Can "+s.arguments()+" come from the server's configuration instead of from the agent?")
	} else if s, found := in.others.taking(profile.Credential); found {
		say(s)
		s.setAside(f)
	}
}

// argumentLoose is silent about open schemas alone: nearly every server has them.
func argumentLoose(in *Input, f *Finding) {
	if s, found := in.needed.taking(profile.CatchAll); found {
		f.say(fmt.Sprintf("%s %s any properties%s.", s, s.agree("accepts", "accept"), s.in()), s.inputs[0].Evidence)
	}
	if s, found := in.needed.taking(profile.Unbounded); found {
		f.say(fmt.Sprintf("%s %s no maximum for %s.", s, s.agree("states", "state"), s.arguments()), s.inputs[0].Evidence)
	}
	switch open := in.needed.where(func(r *Row) bool {
		return r.HasSchema && r.Origin != inventory.Source && !r.Closed && len(r.Arguments) > 0
	}); {
	case !f.observes() || len(open) == 0:
	case len(open) == len(in.needed):
		f.say("No schema in the subset rejects unknown properties.")
	default:
		f.say(fmt.Sprintf("%s %s not reject unknown properties.", open, open.agree("does", "do")))
	}
}

func reachPath(in *Input, f *Finding) {
	if s, found := in.needed.taking(profile.AnyPath); found {
		f.ask(s.rows, "Which folders can "+s.arguments()+" address?")
	}
	// With a credential, a path is likely the backend's and not this machine's.
	s, found := in.needed.where(func(r *Row) bool { return !savesOnRequest(r) }).taking(profile.AnyPath)
	if found && in.Site == deployment.Local && !in.Identity.HasCredential() {
		f.Headline = fmt.Sprintf("The agent picks the path for %s, so it reaches whatever folders the server can.", s)
		f.basis = s.inputs[0].Evidence
	}
}

func reachTenant(in *Input, f *Finding) {
	if s, found := in.needed.taking(profile.AnyTenant); found {
		f.ask(s.rows, fmt.Sprintf("Which %ss can one credential address through %s?", s.inputs[0].Noun, s.arguments()))
	}
}

// reachDestination also asks about tools outside the subset: a limit on
// destinations is what could let one of them in.
func reachDestination(in *Input, f *Finding) {
	if s, found := in.Rows.taking(profile.AnyURL); found {
		f.ask(s.rows, "Can the destinations of "+s.arguments()+" be limited to named hosts?")
	}
	if s, found := in.needed.taking(profile.AnyURL); found {
		f.request("Destinations", "Limit %s to the hosts that the task needs, and refuse internal addresses, also after a redirect.", s)
	}
}

// reachRecipient covers a needed tool that sends somewhere without taking a URL, as mail does.
func reachRecipient(in *Input, f *Finding) {
	if senders := in.needed.where(func(r *Row) bool { return sends(r) && !r.takes(profile.AnyURL) }); len(senders) > 0 {
		f.ask(senders, fmt.Sprintf("Who or what can %s reach, and can those destinations be limited?", senders))
		if unlimited := senders.where(func(r *Row) bool { return in.placesFor(r) == nil }); len(unlimited) > 0 {
			f.request("Recipients", "Limit %s to the recipients or sites that the task needs.", unlimited)
		}
	}
}
