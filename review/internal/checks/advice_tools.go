package checks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
	"github.com/mcpvet/mcpvet/review/internal/profile"
	"github.com/mcpvet/mcpvet/review/internal/setting"
)

// mostListed is the longest list that a sentence still writes out in full.
const mostListed = 25

// changesData leaves out a tool that only runs what it is given, which a read-only mode can confine.
func changesData(r *Row) bool {
	return r.has(profile.Writes, profile.Deletes) && !r.takes(profile.Statement)
}

// hasOddName is true of a name that would change the meaning of a list that someone pastes.
func hasOddName(r *Row) bool {
	return strings.ContainsFunc(r.Name.Value, func(c rune) bool { return c != '.' && words.SeparatesNames(c) })
}

// onValue and offValue spell a switch's value as the material does.
func onValue(s *deployment.Setting) string { return cmp.Or(s.Shown("true", "1"), "true") }

func offValue(s *deployment.Setting) string {
	if s.Default == "enabled" {
		return "disabled"
	}
	return cmp.Or(s.Shown("false", "disabled", "0"), "false")
}

// readOnlyValue is the value that makes a setting read-only, or empty if the material shows none. It keeps a current one that does.
func readOnlyValue(s *deployment.Setting, current string) string {
	switch {
	case s.Is(cue.AccessMode):
		return s.Shown("read-only", "readonly", "read_only", "restricted", "read")
	case setting.IsOn(current):
		return current
	}
	return onValue(s)
}

func (in *Input) toolFilters(test func(*deployment.Setting) bool) *deployment.Setting {
	return in.Settings.OfRole(setting.ToolFilter).Where(test).Best()
}

func (in *Input) takesNames(s *deployment.Setting) bool {
	return s.TakesToolNames(in.Server.Capabilities)
}

func subtracts(s *deployment.Setting) bool {
	return s.Is(cue.ToolDenylist, cue.GroupDenylist, cue.NonDestructive, cue.TurnsOff) || stated(s.Says(cue.SaidHidesTools))
}

// allowlist is the setting that takes the names of the tools to serve, or nil.
func (in *Input) allowlist() *deployment.Setting {
	return in.toolFilters(func(s *deployment.Setting) bool { return !subtracts(s) && in.takesNames(s) })
}

// adviseToolFilter uses the finest filter that there is: by name, by group, or by exclusion.
func adviseToolFilter(in *Input, tools rows) {
	others := in.others.where(isTool)
	groups := in.toolFilters(func(s *deployment.Setting) bool {
		listsGroups := s.Is(cue.ToolAllowlist, cue.ToolFilter) && stated(s.Says(cue.SaidGroups)) && !in.takesNames(s)
		return !subtracts(s) && (s.Is(cue.Toolsets) || listsGroups)
	})
	denylist := in.toolFilters(func(s *deployment.Setting) bool { return s.Is(cue.ToolDenylist) && in.takesNames(s) })
	switch allowlist := in.allowlist(); {
	case len(tools) == 0 || len(others) == 0:
	case allowlist != nil:
		adviseAllowlist(in, allowlist, groups, tools)
	case groups != nil:
		headings, what := text.Distinct(lists.Map(tools, func(r *Row) string { return r.Group.Value })), "the groups that the subset needs"
		adviseList(in, groups, text.Distinct(lists.Map(headings, func(heading string) string { return in.GroupValue(groups, heading) })), what)
		isGrouped := !slices.Contains(headings, "") && others.any(func(r *Row) bool { return r.Group.Value != "" && r.Group.Value != headings[0] })
		if a := in.adviceOn(groups); a.action == setting.Fill && isGrouped {
			a.sentence += " Its tools are documented under " + inventory.Literals(headings, 6) + "."
		} else if a.action == setting.Fill {
			suggestGroups(a, tools)
		}
	case denylist != nil && !others.any(hasOddName) && in.requested(denylist).IsZero() && denylist.Default == "":
		in.advise(denylist, setting.Set, strings.Join(others.names(), ","),
			fmt.Sprintf("Name the %d other %s in %s.", len(others), others.agree("tool", "tools"), denylist.Literal()))
	case denylist != nil:
		in.advise(denylist, setting.Ask, "", "Add the tools outside the subset to "+denylist.Literal()+".")
	}
}

// suggestGroups only suggests, since it goes by the names of files.
func suggestGroups(a *advice, tools rows) {
	var values []string
	var quote inventory.Citation
	for _, r := range tools {
		value, at := a.GroupInCode(r.Description.File)
		values, quote = append(values, value), cmp.Or(quote, at)
	}
	if !slices.Contains(values, "") {
		a.sentence += " By the files that define its tools, they may be " + inventory.Literals(text.Distinct(values), 6) + "."
		a.quotes = append(a.quotes, quote)
	}
}

// mayServe lists the tools outside the subset that are likely for a step which has no tool, or none to make its change.
func (in *Input) mayServe() (likely rows) {
	if in.ForbidsChanges {
		return nil
	}
	named := func(names []string) func(*Row) bool {
		return func(r *Row) bool { return isTool(r) && slices.Contains(names, r.Name.Value) }
	}
	for _, step := range in.Steps {
		asksChange := slices.Contains(cue.OfDescriptions().Cues(words.Split(step.Text)), cue.OpensWithChange)
		if serving := in.needed.where(named(step.Serving)); len(serving) == 0 || asksChange && !serving.any(changes) {
			likely = append(likely, lists.Without(in.others.where(named(step.Likely)), likely)...)
		}
	}
	return likely
}

// placesFor is the setting that turns a tool on for a list of places, or nil.
func (in *Input) placesFor(r *Row) *deployment.Setting {
	return in.Settings.OfRole(setting.EnablesChanges).Where(func(s *deployment.Setting) bool {
		return slices.Contains(s.Tools, r.Name.Value) && stated(s.Says(cue.SaidTakesList))
	}).Best()
}

func adviseAllowlist(in *Input, s, groups *deployment.Setting, tools rows) {
	lifts, keeps := s.Says(cue.SaidLiftsLimit), s.Says(cue.SaidKeepsLimit)
	staysLimited := func(r *Row) bool { return stated(keeps) && in.placesFor(r) != nil }
	if changers := tools.where(func(r *Row) bool { return changes(r) && !staysLimited(r) }); stated(lifts) && len(changers) > 0 {
		in.advise(s, setting.Ask, "", fmt.Sprintf("Do not name %s in %s yet: the documentation says that this can lift another limit.", changers, s.Literal()), lifts).
			question = fmt.Sprintf("Do the other limits on %s still hold when %s names %s?", changers, s.Literal(), changers.agree("it", "them"))
		return
	}
	names := tools.names()
	if tools.any(hasOddName) {
		names = []string{""}
	}
	adviseList(in, s, names, "the tools of the subset")
	if a, changer := in.adviceOn(s), tools.first(changes); stated(lifts) && changer != nil {
		a.sentence += fmt.Sprintf(" Naming %s there can lift the limit on it, so never do that without %s, and test that limit.", changer.literal(), in.placesFor(changer).Literal())
		a.quotes = append(a.quotes, lifts, keeps)
	} else if stated(lifts) {
		a.sentence, a.quotes = a.sentence+" Naming a tool that writes there can lift another limit on it.", append(a.quotes, lifts)
	}
	switch adds := s.Says(cue.SaidAdds); {
	case in.adviceOn(s).action != setting.Set || groups == nil || !stated(adds):
	case in.requested(groups).IsZero():
		in.advise(groups, setting.Unset, "", fmt.Sprintf("Leave %s unset, since %s adds to it.", groups.Literal(), s.Literal()), adds)
	default: // without the request's groups, wider default ones may return
		in.advise(groups, setting.Ask, "", fmt.Sprintf("The request's %s adds whole groups to that list; try without it, and compare the tool lists.", groups.Literal()), adds)
	}
}

// adviseList sets a list of what to serve, but never to more than the request lists. An empty item is one that is not known.
func adviseList(in *Input, s *deployment.Setting, items []string, what string) {
	value, requested := strings.Join(items, ","), in.requested(s).Value
	lacking := slices.DeleteFunc(slices.Clone(items), func(item string) bool {
		return slices.Contains(strings.FieldsFunc(requested, words.SeparatesNames), item) || slices.Contains([]string{"", "all", "*"}, requested)
	})
	switch {
	case slices.Contains(items, "") && requested != "":
		in.advise(s, setting.Ask, "", fmt.Sprintf("Check that %s names only %s.", s.Set(requested), what))
	case slices.Contains(items, ""):
		in.advise(s, setting.Fill, "<"+what+">", fmt.Sprintf("In %s, name only %s.", s.Literal(), what))
	case len(lacking) > 0:
		in.advise(s, setting.Ask, "", fmt.Sprintf("The request's %s does not name %s, which the subset needs; settle that with the requester.", s.Literal(), few(lacking)))
	case len(items) > mostListed:
		in.advise(s, setting.Set, value, fmt.Sprintf("In %s, name only %s.", s.Literal(), what))
	default:
		in.advise(s, setting.Set, value, "Set "+s.Set(value)+".")
	}
}

// adviseReadOnly checks the mode against the subset: it is wrong advice for a task that writes.
func adviseReadOnly(in *Input, tools rows) {
	writers := tools.where(changesData)
	unsure := tools.where(func(r *Row) bool { return isUnknown(r) || changes(r) })
	modes := in.Settings.OfRole(setting.ReadOnly).Where(func(s *deployment.Setting) bool { return readOnlyValue(s, "") != "" })
	s := cmp.Or(modes.Where(in.isGiven).Best(), modes.With(cue.ReadOnly).Best(), modes.Best())
	lacksMode, destroysNothing := s == nil || len(writers) > 0, len(tools) > 0 && !tools.any(deletes) && !tools.any(runsAnything)
	if safer := in.Settings.First(cue.NonDestructive); safer != nil && lacksMode && destroysNothing {
		in.advise(safer, setting.Set, onValue(safer), "Use "+safer.Set(onValue(safer))+", since no deletion is described for the subset.")
	}
	if s == nil {
		return
	}
	value := readOnlyValue(s, in.requested(s).Value)
	switch mode, isRequested := s.Set(value), in.requested(s).Value == value; {
	case len(writers) > 0 && isRequested:
		in.advise(s, setting.Ask, "", fmt.Sprintf("The request sets %s, which may stop %s; settle that with the requester.", mode, writers))
	case len(writers) > 0 && in.ForbidsChanges:
		in.advise(s, setting.Ask, "", fmt.Sprintf("The task forbids changes, yet %s would stop %s; settle that with the requester.", mode, writers))
	case len(writers) > 0:
		in.advise(s, "", "", fmt.Sprintf("Do not use %s: the subset changes state with %s.", mode, writers))
	case isRequested:
		in.advise(s, setting.Set, value, "Keep "+mode+", which the request sets.")
	case in.ForbidsChanges:
		in.advise(s, setting.Set, value, "Use "+mode+", since the task forbids changes.")
		sayWhatItBinds(in.adviceOn(s), tools.where(changes))
	case len(unsure) == 0 && in.mayServe().any(changes):
		in.advise(s, setting.Ask, value, fmt.Sprintf("Use %s unless a step of the task turns out to need %s.", mode, in.mayServe().where(changes)))
	case len(unsure) > 0:
		in.advise(s, setting.Ask, value, fmt.Sprintf("Use %s if the task only reads through %s.", mode, unsure))
	case len(tools) > 0:
		in.advise(s, setting.Set, value, "Use "+mode+", since the subset only reads.")
	}
}

// sayWhatItBinds ties a read-only mode to the needed tools that run whatever they are given.
func sayWhatItBinds(a *advice, runners rows) {
	if len(runners) == 0 {
		return
	}
	if quote := a.Says(cue.SaidStopsWrites, runners.names()...); stated(quote) {
		a.sentence, a.quotes = a.sentence+fmt.Sprintf(" It is the documented way to keep %s from writing.", runners), append(a.quotes, quote)
	} else {
		a.sentence += fmt.Sprintf(" It may be what keeps %s from writing, so test that with it on.", runners)
	}
}

// adviseOptIns keeps off what no needed tool is said to need. It turns nothing on, except for a list of places.
func adviseOptIns(in *Input, tools rows) {
	changers := tools.where(func(r *Row) bool { return changes(r) || isUnknown(r) })
	runners := changers.where(func(r *Row) bool { return r.takes(profile.Statement) })
	optIns := in.Settings.OfRole(setting.EnablesChanges)
	for _, s := range optIns {
		isBehind := func(r *Row) bool { return slices.Contains(s.Tools, r.Name.Value) }
		gated := tools.where(isBehind)
		value, isGiven := s.ValueIn(in.Chosen())
		likely := in.mayServe().where(func(r *Row) bool { return isBehind(r) || len(s.Tools) == 0 && changes(r) })
		switch takesList := s.Says(cue.SaidTakesList); {
		case len(tools) == 0:
		case len(runners) > 0 && len(runners) == len(changers) && !gated.any(changesData):
			adviseStatementSwitch(in, s, runners)
		case len(gated) > 0 && stated(takesList):
			all := in.Rows.where(isTool).where(isBehind)
			if filter := in.adviceOn(in.allowlist()); filter != nil && filter.action == setting.Set {
				all = gated
			}
			confine(in, s, writtenTo(s), fmt.Sprintf(" By the documentation, that turns on %s there.", all), takesList).tools = gated
		case len(gated) > 0:
			adviseNeededSwitch(in, s, gated, in.forbidden.where(isBehind), true)
		case len(changers) > 0 && len(s.Tools) == 0:
			isForAllWrites := len(optIns) == 1 && namedWith("write")(s) && stated(s.Says(cue.SaidEnablesChanges))
			adviseNeededSwitch(in, s, changers, in.forbidden.where(changesData), isForAllWrites && changers.all(changesData))
		case len(likely) > 0 && stated(takesList):
			also := ""
			if filter := in.allowlist(); filter != nil {
				also = " and add the tool to " + filter.Literal()
			}
			in.advise(s, setting.Ask, "", fmt.Sprintf("A step of the task may need %s. If so, set %s to %s only%s; if not, leave it unset.", likely, s.Literal(), writtenTo(s), also), takesList)
		case len(likely) > 0:
			in.advise(s, setting.Ask, "", fmt.Sprintf("Leave %s off unless a step of the task turns out to need %s.", s.Literal(), likely))
		case setting.IsOn(s.Default):
			in.advise(s, setting.Set, offValue(s), "Set "+s.Set(offValue(s))+", since it is on by default.")
		case isGiven && !setting.IsOff(value.Value) && in.Chosen().Standing != deployment.Manifested:
			launch := "The documented launch"
			if in.Chosen().Standing == deployment.Configured {
				launch = "The request"
			}
			in.advise(s, setting.Unset, "", "Remove "+s.Literal()+" from the launch.").
				headline = launch + " turns on changes with " + s.Literal() + ", which the subset does not need."
		case len(s.Tools) == 0 && !s.Is(cue.WriteOptIn):
			in.advise(s, setting.Unset, "", "Leave "+s.Literal()+" unset. Its description names no tools, so some that write may stay without it.")
		default:
			in.advise(s, setting.Unset, "", staysUnset(s.Name))
		}
	}
}

// adviseStatementSwitch is for tools that can read without the switch, and can write only with it.
func adviseStatementSwitch(in *Input, s *deployment.Setting, runners rows) {
	switch {
	case !in.ForbidsChanges:
		in.advise(s, setting.Ask, "", fmt.Sprintf("Keep %s off if the task only reads through %s.", s.Literal(), runners))
	case in.isGiven(s) || setting.IsOn(s.Default):
		in.advise(s, setting.Set, offValue(s), "Set "+s.Set(offValue(s))+", since the task forbids changes.")
	default:
		in.advise(s, setting.Unset, "", staysUnset(s.Name))
	}
}

// writtenTo leaves out the places that the task only reads.
func writtenTo(s *deployment.Setting) string {
	return "the task's destination " + placesOf(s)
}

// adviseNeededSwitch says what else comes with a switch for changes that some tools of the subset need, or may.
func adviseNeededSwitch(in *Input, s *deployment.Setting, needing, forbidden rows, isSure bool) {
	needs, turns := "may need", "can turn"
	if isSure {
		needs, turns = needing.agree("needs", "need"), "turns"
	}
	sentence := fmt.Sprintf("%s %s %s, which ", needing, needs, s.Literal())
	if len(forbidden) == 0 {
		in.advise(s, setting.Ask, "", sentence+"can turn on other changes too.")
		return
	}
	keeper := "the client's allowlist"
	if in.allowlist() != nil {
		keeper = "a list of tools"
	}
	sentence += fmt.Sprintf("also %s on what the task forbids, such as %s. Only %s, a gateway or the credential then enforces the ban.", turns, forbidden[0].literal(), keeper)
	in.advise(s, setting.Ask, "", sentence).headline = sentence
}
