package checks

import (
	"fmt"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
	"github.com/mcpvet/mcpvet/review/internal/profile"
)

func returnsUntrusted(r *Row) bool {
	fetches := takesURL(r) && sends(r) && r.is(profile.Fetches)
	readsOthers := reads(r) && r.is(profile.WebContent, profile.OthersText)
	mayBeOthers := fetches || readsOthers || r.is(profile.SaysUntrusted)
	return isTool(r) && mayBeOthers
}

func (r *Row) citeUntrusted() inventory.Citation {
	return r.cite(profile.SaysUntrusted, profile.WebContent, profile.OthersText, profile.Fetches)
}

func checkWhatComesBack(in *Input, f *Finding) {
	const can = "can return text that outsiders may have written."
	inside, outside := in.split(returnsUntrusted)
	outsiders, readers := in.Quote(cue.Outsiders), in.needed.where(reads)
	switch files := readers.where(takesPath); {
	case len(inside) > 0:
		f.say(fmt.Sprintf("%s %s", inside, can), append(lists.Map(lists.First(inside, mostQuotes-1), (*Row).citeUntrusted), outsiders)...)
		f.Headline = inside[0].literal() + " can return outsiders' text, which the agent may take for instructions."
		if len(inside) > 1 { // the head has room for one tool's quote
			f.Headline = fmt.Sprintf("%d tools of the subset, such as %s, can return outsiders' text, which the agent may take for instructions.", len(inside), inside[0].literal())
		}
		if len(outside) > 0 {
			f.say(fmt.Sprintf("so can %d %s outside the subset.", len(outside), outside.agree("tool", "tools")))
		}
		return
	case stated(outsiders):
		f.say("results can hold text that outsiders wrote.", outsiders)
	case len(files) > 0:
		f.say(fmt.Sprintf("anyone who can write to the files within reach can put text before the agent, through %s.", files), files[0].cite())
	case len(readers) > 0:
		f.say(fmt.Sprintf("treat what %s %s as untrusted, since who can write it is not described.", readers, readers.agree("returns", "return")))
	}
	if len(outside) > 0 {
		f.say(fmt.Sprintf("%s%s %s", in.outsideLead(), outside, can), outside[0].citeUntrusted())
	}
}

// readsPrivate returns a test for the rows that can read what is probably not public.
func (in *Input) readsPrivate() func(*Row) bool {
	onTheWeb := func(r *Row) bool { return r.is(profile.WebContent) }
	// The key of a server that mostly reads the web pays for the service and unlocks nothing.
	unlocks := in.Identity.HasCredential() && len(in.Rows.where(onTheWeb))*2 < len(in.Rows)
	signedIn := stated(in.Quote(cue.KeepsLogins)) || in.Identity.All().Has(cue.Session)
	return func(r *Row) bool {
		switch {
		case runsAnything(r):
			return true
		case !reads(r), r.Kind == inventory.Prompt:
			return false
		case signedIn, onTheWeb(r):
			return signedIn
		}
		readsFiles := takesPath(r) && !changes(r)
		return unlocks || readsFiles || r.is(profile.PrivateData, profile.PersonalData, profile.HandlesCredentials)
	}
}

func reachesOut(r *Row) bool { return sends(r) || runsAnything(r) }

func isWayOut(r *Row) bool { return reachesOut(r) || writes(r) && r.is(profile.Publishes) }

// checkChain looks for private data, untrusted text and a way out together: with all three,
// planted text can have the agent send the data away.
func checkChain(in *Input, f *Finding) {
	var lacking []string
	for _, link := range []struct {
		name string
		test func(*Row) bool
	}{{"private data", in.readsPrivate()}, {"untrusted text", returnsUntrusted}, {"way out", isWayOut}} {
		if !in.Rows.any(link.test) {
			return
		}
		if !in.needed.any(link.test) {
			lacking = append(lacking, link.name)
		}
	}
	inside, outside := in.split(isWayOut)
	if len(lacking) == 0 {
		sayChain(f, "the subset", inside)
		f.say("Planted text could have the agent send data out.")
		f.Headline = "The subset reads both private data and outsiders' text, so planted text could have the agent send data out through " +
			inventory.Literals(inside.names(), 1) + "."
		return
	}
	sayChain(f, "the full set", append(inside, outside...))
	switch unknown := in.needed.where(isUnknown); {
	case len(unknown) > 0:
		f.say(fmt.Sprintf("whether the subset breaks that chain depends on %s, whose effect is unknown.", unknown))
	case len(inside) > 0:
		f.say("the subset keeps a way out, but no " + text.Join("or", lacking) + " is described for it.")
		f.assume("The agent gets no " + text.Join("or", lacking) + " from elsewhere, such as another server.")
	case len(in.needed) > 0:
		proviso := ""
		if writers := in.needed.where(writes); len(writers) > 0 {
			proviso = fmt.Sprintf(", provided that outsiders cannot see what %s %s", writers, writers.agree("writes", "write"))
		}
		f.say("with no way out described, the subset breaks that chain" + proviso + ".")
		f.assume("The client offers no other way out, such as a browser or a shell.")
	}
}

func sayChain(f *Finding, subject string, waysOut rows) {
	how, evidence := "through "+waysOut.String(), waysOut[0].citeSending()
	if !waysOut.any(reachesOut) {
		how = fmt.Sprintf("since what %s %s may be public", waysOut, waysOut.agree("writes", "write"))
	}
	if !sends(waysOut[0]) {
		evidence = waysOut[0].cite(profile.Publishes, profile.RunsAnything)
	}
	f.say(subject+" joins private data, untrusted text and a way out, "+how+".", evidence)
}
