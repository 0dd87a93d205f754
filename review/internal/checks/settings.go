package checks

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment"
	"github.com/mcpvet/mcpvet/review/internal/setting"
)

// advice is what to do with one setting. The table shows its action and value, and a control its sentence.
type advice struct {
	*deployment.Setting
	action   setting.Action
	value    string
	sentence string
	// quotes are the words that it rests on, beside the setting's own description.
	quotes             []inventory.Citation
	question, headline string
	// tools are those that a limit turns off, or that a list of places turns on.
	tools rows
}

// advise adds advice, unless the reviewer has given a value for that setting.
func (in *Input) advise(s *deployment.Setting, action setting.Action, value, sentence string, quotes ...inventory.Citation) *advice {
	a := &advice{Setting: s, action: action, value: value, sentence: sentence, quotes: quotes}
	if s.Kind == inventory.Option && action == setting.Set {
		a.sentence += " It is neither a flag nor a variable: see its documentation for where it goes."
		a.question = "Where is " + s.Literal() + " set, and does that change the launch?"
	}
	if in.adviceOn(s) == nil {
		in.advice = append(in.advice, a)
	}
	return a
}

func (in *Input) adviceOn(s *deployment.Setting) *advice {
	return lists.Find(in.advice, func(a *advice) bool { return a.Setting == s })
}

// readOnlyMode words the read-only setting that is advised, or is empty.
func (in *Input) readOnlyMode() string {
	if a := lists.Find(in.advice, func(a *advice) bool { return a.Role == setting.ReadOnly && a.action == setting.Set }); a != nil {
		return a.Set(a.value)
	}
	return ""
}

// sayAdvice words the advice on the settings of some roles, and reports whether there is any.
func (in *Input) sayAdvice(f *Finding, roles ...setting.Role) bool {
	const mostSaid = 8
	worded := lists.Where(in.advice, func(a *advice) bool { return slices.Contains(roles, a.Role) })
	var unset []string
	for _, a := range lists.First(worded, mostSaid) {
		if a.sentence == staysUnset(a.Name) {
			unset = append(unset, a.Name)
			continue
		}
		f.say(a.sentence, lists.Without(a.quotes, []inventory.Citation{a.Cite()})...) // the table quotes its description
		if a.headline != "" {
			f.Headline, f.basis = a.headline, a.Cite()
		}
		f.Question = strings.TrimSpace(f.Question + " " + a.question)
	}
	if len(unset) > 0 {
		f.say(staysUnset(unset...))
	}
	if len(worded) > mostSaid {
		f.say(fmt.Sprintf("The table of settings advises on %d more.", len(worded)-mostSaid))
	}
	return len(worded) > 0
}

func staysUnset(names ...string) string {
	return "Leave " + inventory.Literals(names, len(names)) + " unset."
}

// isGiven reports whether the launch under review gives a setting.
func (in *Input) isGiven(s *deployment.Setting) bool {
	_, isGiven := s.ValueIn(in.Chosen())
	return isGiven
}

// requested is the value that the supplied client configuration gives a setting. A credential's is only "set".
func (in *Input) requested(s *deployment.Setting) inventory.Text {
	value, isGiven := s.ValueIn(in.Chosen())
	switch {
	case !isGiven || in.Chosen().Standing != deployment.Configured:
		return inventory.Text{}
	case s.IsSecret() || value.IsZero():
		return inventory.Text{Value: "(set)"}
	}
	return value
}

// correction is the value that the reviewer gave a setting under any of its names.
func (in *Input) correction(s *deployment.Setting) (value string, isCorrected bool) {
	for _, name := range append([]string{s.Name}, s.Aliases...) {
		if value, isCorrected = in.Advised[name]; isCorrected {
			break
		}
	}
	return value, isCorrected
}

// weighSettings decides on every setting. The reviewer's values come first, and stand.
func (in *Input) weighSettings() {
	for _, s := range in.Table.OfRole(setting.Roles()...) {
		switch value, _ := in.correction(s); value {
		case "":
		case setting.Absent:
			in.advise(s, setting.Unset, "", "Leave "+s.Literal()+" unset, as the reviewer decided.")
		default:
			in.advise(s, setting.Set, value, "Set "+s.Set(value)+", as the reviewer decided.")
		}
	}
	tools := in.needed.where(isTool)
	adviseToolFilter(in, adviseScopes(in, tools))
	adviseReadOnly(in, tools)
	adviseOptIns(in, tools)
	adviseCredentials(in)
	adviseNoCredential(in)
	adviseListener(in)
	adviseSwitches(in)
}

// settingRows is the table of the report: by role, with those for another deployment last.
func (in *Input) settingRows() []setting.Row {
	var table []setting.Row
	for _, s := range in.Table.OfRole(setting.Roles()...) {
		row := setting.Row{Name: s.Name, Kind: s.Kind, Aliases: s.Aliases, Role: s.Role, Requested: in.requested(s).Value, Elsewhere: !in.Takes(s), WithValue: s.WithValue}
		if _, row.ByReviewer = in.correction(s); !s.IsSecret() {
			row.Default = s.Default
		}
		var cited Finding
		cited.cite(s.Cite())
		if a := in.adviceOn(s); a != nil {
			row.Action, row.Advised, row.Advice = a.action, a.value, a.sentence
			cited.cite(a.quotes...)
		}
		if in.Site == deployment.Local && !in.isGiven(s) && row.Advice == "" {
			row.Elsewhere = row.Elsewhere || s.Role == setting.ListenAddress || s.Role == setting.ClientAuth
		}
		row.Evidence = append([]inventory.Citation{}, cited.Evidence...)
		table = append(table, row)
	}
	slices.SortStableFunc(table, func(a, b setting.Row) int {
		return slices.Index(setting.Roles(), a.Role) - slices.Index(setting.Roles(), b.Role)
	})
	elsewhere, here := lists.Split(table, func(row setting.Row) bool { return row.Elsewhere })
	return append(here, elsewhere...)
}

// claimReadOnlySet notes tools that change things in the list of a server that the request makes read-only.
func claimReadOnlySet(in *Input, f *Finding) {
	changers := in.Rows.where(func(r *Row) bool { return isCaptured(r) && changesData(r) })
	for _, s := range in.Settings.OfRole(setting.ReadOnly) {
		if value := in.requested(s); len(changers) > 0 && value.Value == readOnlyValue(s, value.Value) {
			f.Headline = fmt.Sprintf("The request sets %s, yet the tool list has %s, which %s changes.", s.Set(value.Value), changers, changers.agree("makes", "make"))
			f.say(f.Headline, s.Cite(), changers[0].cite())
			f.ask(changers, fmt.Sprintf("Was the tool list captured with %s? If so, does the server refuse %s when called?", s.Set(value.Value), changers))
			return
		}
	}
}

// stepLaunch is there because a server can ignore a setting without a word, in one transport or one way of starting it.
func stepLaunch(in *Input, f *Finding) {
	limits := lists.Where(in.advice, func(a *advice) bool {
		return a.Role == setting.ToolFilter && (a.action == setting.Set || a.action == setting.Fill)
	})
	if len(limits) > 0 && in.others.any(isTool) {
		f.try("Launch the server exactly as it will be deployed, and list its tools with no allowlist in the client.",
			"the list is cut down by "+few(lists.Map(limits, func(a *advice) string { return a.Name }))+". A server can ignore a setting silently in one way of launching.")
	}
}
