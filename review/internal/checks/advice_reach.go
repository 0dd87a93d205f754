package checks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
	"github.com/mcpvet/mcpvet/review/internal/setting"
)

// adviseScopes asks for the server's own limits on folders, addresses and content. It returns the tools that are still needed then.
func adviseScopes(in *Input, tools rows) rows {
	const mostAdvised = 3
	limits := in.Settings.OfRole(setting.Scope).Where(func(s *deployment.Setting) bool {
		return !s.Is(cue.ContentDenylist) && (!s.Is(cue.AddressLimit) || in.needed.any(sends))
	})
	if sure := limits.Where(func(s *deployment.Setting) bool { return !isOnlyNamed(s) }); len(sure) > 0 {
		limits = sure
	}
	for _, s := range lists.First(limits, mostAdvised) {
		withheld := tools.where(func(r *Row) bool { return stated(withholds(s, r)) })
		lookUps := tools.where(func(r *Row) bool { return !changes(r) && strings.HasSuffix(r.Name.Value, placesOf(s)) })
		switch adds, admits := s.Says(cue.SaidAdds), s.Says(cue.SaidAdmits); {
		case stated(admits):
			confine(in, s, "the callers' "+placesOf(s), " It is described as choosing who may call; test whether it also limits what they reach.", admits)
		case stated(adds):
			in.advise(s, setting.Ask, "", "Leave "+s.Literal()+" as it is for now: it may add to what is allowed.", adds).
				question = "Does " + s.Literal() + " narrow what the server can reach, or add to it?"
		case isOnlyNamed(s):
			more, comment := " Its description leaves open whether that is a limit or a default, so test it.", s.CodeSays(cue.SaidLimits)
			if stated(comment) {
				more, tools = " A comment in the code suggests that this confines the server; test it.", lists.Without(tools, lookUps)
			}
			if len(lookUps) > 0 {
				more += fmt.Sprintf(" If it turns off %s, keep the limit.", lookUps)
			}
			confine(in, s, "the task's "+placesOf(s), more, comment).
				question = fmt.Sprintf("Does %s keep the server from other %s, or only choose a default?", s.Literal(), placesOf(s))
		case len(withheld) > 0 && len(lists.Without(withheld, lookUps)) == 0:
			tools = lists.Without(tools, withheld)
			confine(in, s, "the task's "+placesOf(s), fmt.Sprintf(" That turns off %s, which only looks them up: keep the limit, and drop the tool.", withheld), withholds(s, withheld[0])).tools = withheld
		case len(withheld) > 0:
			in.advise(s, setting.Ask, "", fmt.Sprintf("Set %s to the task's %s if the task can do without %s, which it may turn off.",
				s.Literal(), placesOf(s), withheld), s.Cite(), withholds(s, withheld[0]))
		default:
			confine(in, s, "the task's "+placesOf(s), "", s.Cite())
		}
	}
	return tools
}

// isOnlyNamed is true of a setting that names a project or the like, without a word on whether that is a limit.
func isOnlyNamed(s *deployment.Setting) bool {
	return s.Is(cue.Tenant) && !s.Is(cue.ContentLimit, cue.FolderLimit) && !stated(s.Says(cue.SaidLimits))
}

// withholds quotes a sentence on a setting which says that a tool, or its group, is turned off.
func withholds(s *deployment.Setting, r *Row) inventory.Citation {
	group, _, _ := strings.Cut(r.Group.Value, " ")
	return s.Says(cue.SaidWithholds, r.Name.Value, group, strings.ToLower(group))
}

func placesOf(s *deployment.Setting) string {
	switch {
	case s.Is(cue.FolderLimit):
		return "folders"
	case s.Is(cue.AddressLimit):
		return "destinations"
	}
	return cmp.Or(s.Container(), "content")
}

// confine asks for a value that only the team knows, unless the request has one.
func confine(in *Input, s *deployment.Setting, to, more string, quote inventory.Citation) *advice {
	caveat := s.Says(cue.Caveat)
	if stated(caveat) {
		more += " Its documentation warns against relying on it alone."
	}
	if value := in.requested(s).Value; value != "" && value != "*" && !setting.IsOn(value) {
		return in.advise(s, setting.Ask, "", fmt.Sprintf("Check that %s covers only %s.%s", s.Set(value), to, more), quote, caveat)
	}
	return in.advise(s, setting.Fill, "<"+to+">", fmt.Sprintf("Set %s to %s only.%s", s.Literal(), to, more), quote, caveat)
}

// adviseNoCredential tries the least access of all, where a manifest does not require the backend's one token.
func adviseNoCredential(in *Input) {
	tokens := in.Settings.OfRole(setting.Credential).Where(func(s *deployment.Setting) bool { return s.IsOptional })
	hasOther := in.Identity.All().Has(cue.OAuth) || slices.ContainsFunc(in.Settings, func(s *deployment.Setting) bool { return s.IsRequired && s.IsSecret() })
	if len(tokens) == 1 && in.onlyReads() && !hasOther && !stated(in.Identity.PerCaller) {
		in.advise(tokens[0], setting.Ask, "", "Try the subset without "+tokens[0].Literal()+" first: the manifest does not require it. Check that no stored log-in takes its place.")
	}
}

// adviseListener closes a listener that the team starts. In a container, the published port decides where it listens.
func adviseListener(in *Input) {
	if in.Site != deployment.SelfHosted {
		return
	}
	for _, s := range in.Settings.OfRole(setting.ListenAddress).With(cue.ListenAddress) {
		given, _ := s.ValueIn(in.Chosen())
		if value := cmp.Or(given.Value, s.Default); strings.HasPrefix(value, "0.0.0.0") && !in.Chosen().IsContainer() && !in.Request.Shared {
			loopback := strings.Replace(value, "0.0.0.0", "127.0.0.1", 1)
			in.advise(s, setting.Set, loopback, "Set "+s.Set(loopback)+".")
		}
	}
	if s := in.Identity.Switch; in.Identity.Guard == deployment.Offered {
		s = cmp.Or(in.Table.Where(func(other *deployment.Setting) bool { return s.IsAlias && other.Name == s.Aliases[0] }).Best(), s)
		name := s.Name
		if s.Kind == inventory.Flag && len(s.Aliases) > 0 { // a command line shows its secrets
			name = s.Aliases[0]
		}
		in.advise(s, setting.Fill, "<the team's own>", "Set "+inventory.Literal(name)+", so that callers must authenticate.")
	}
	for _, s := range in.Settings.OfRole(setting.ClientAuth).With(cue.AuthOff) {
		in.advise(s, setting.Unset, "", "Do not use "+s.Literal()+".")
	}
}

// adviseSwitches covers the settings that do not depend on the subset's tools.
func adviseSwitches(in *Input) {
	for _, s := range in.Settings.OfRole(setting.TLSCheck) {
		isHeader := stated(s.AsHeader) || s.Kind == inventory.Header
		switch value, isGiven := s.ValueIn(in.Chosen()); {
		case s.Is(cue.TLSOff) && in.Site == deployment.SelfHosted && isHeader:
			in.advise(s, setting.Unset, "", "Leave "+s.Literal()+" unset, and have a gateway strip it from both the headers and the query of each request: callers are described as able to send it.", s.AsHeader)
		case s.Is(cue.TLSOff) && setting.IsOn(s.Default):
			in.advise(s, setting.Set, offValue(s), "Set "+s.Set(offValue(s))+", so that certificates are checked.")
		case s.Is(cue.TLSOff) && !isGiven: // some servers take any value for yes, even false
			in.advise(s, setting.Unset, "", staysUnset(s.Name))
		case s.Is(cue.TLSOff) && setting.IsOn(value.Value):
			in.advise(s, setting.Unset, "", "Remove "+s.Literal()+", so that certificates are checked.")
		case s.Is(cue.TLSOn) && isGiven && setting.IsOff(value.Value):
			in.advise(s, setting.Set, onValue(s), "Set "+s.Set(onValue(s))+", so that the connection is protected.")
		}
	}
	adviseTelemetry(in)
	if s := in.Settings.OfRole(setting.Logging).First(cue.AuditLog); s != nil {
		in.advise(s, setting.Ask, "", "Set "+s.Literal()+", and check that the log holds caller, tool and arguments.")
	}
	other := in.Settings.OfRole(setting.Other)
	if s := other.First(cue.FreshProfile); s != nil && stated(in.Quote(cue.KeepsLogins)) {
		in.advise(s, setting.Set, onValue(s), "Use "+s.Set(onValue(s))+", so that no saved sign-in is within reach.")
	}
	if s := other.First(cue.Lockdown); s != nil && in.needed.any(returnsUntrusted) {
		in.advise(s, setting.Ask, onValue(s), "Consider "+s.Literal()+", if the task can do without the content that it withholds.", s.Named, in.Quote(cue.ContentFilter))
	}
	widens := func(s *deployment.Setting) bool {
		return s.Is(cue.WiderOptIn) || stated(s.Says(cue.SaidRisky)) && !setting.IsOn(s.Default)
	}
	for _, s := range lists.First(other.Where(widens), 2) {
		in.advise(s, setting.Ask, "", "Leave "+s.Literal()+" off unless a needed tool requires it.", s.Says(cue.SaidRisky))
	}
}

// adviseTelemetry turns off what is on, by the switch that the material shows a value for.
func adviseTelemetry(in *Input) {
	switches := in.Settings.OfRole(setting.Telemetry)
	isSaidOff := stated(in.Quote(cue.OptionalTelemetry)) || stated(in.Quote(cue.NoTelemetry))
	isSent := stated(in.Outbound.Telemetry) || !isSaidOff
	on := switches.Where(func(s *deployment.Setting) bool {
		value := cmp.Or(in.requested(s).Value, s.Default)
		isShownOff := value == "" && isSent && s.Shown("false", "disabled") != "" && s.Kind != inventory.Flag && !s.Is(cue.TurnsOn)
		return !s.Is(cue.TurnsOff) && (setting.IsOn(value) || isShownOff)
	})
	if s := on.Best(); s != nil {
		in.advise(s, setting.Set, offValue(s), "Turn it off with "+s.Set(offValue(s))+".")
	} else if s := switches.First(cue.TurnsOff); s != nil && isSent {
		in.advise(s, setting.Set, onValue(s), "Turn it off with "+s.Set(onValue(s))+".")
	}
}
