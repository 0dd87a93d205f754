package checks

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/check"
	"github.com/mcpvet/mcpvet/review/internal/setting"
)

// A report has room for this much. What comes first in the table stays.
const (
	mostQuotes     = 4
	MostHighlights = 3
	mostSteps      = 8
	// mostOnTools bounds the observations on arguments and claims together.
	mostOnTools = 6
)

// Result is what all checks report, each list in the order of the report.
type Result struct {
	// Deployment and Authentication are two clauses for the head of the report.
	Deployment, Authentication string
	Highlights                 []inventory.Note
	Observations               []Finding
	Questions                  []Finding // those with one check's id are one question
	Controls                   []check.Control
	Steps                      []check.Step
	Assumptions                []string
	Flow                       check.Flow
	Settings                   []setting.Row
	Rulings                    []Ruling
	// Forbidden names what is forbidden outside the subset, the most plainly first.
	Forbidden []string
	// TurnedOff gives, for each look-up that an advised limit is documented to turn off, the name of that limit.
	TurnedOff map[string]string
}

// Run runs every check, and rules on each house rule.
func Run(in Input) Result { return run(in, table()) }

func run(in Input, checks []Check) Result {
	in.needed, in.others = lists.Split(in.Rows, isNeeded)
	in.forbidden = in.plainlyForbidden()
	in.weighSettings()
	result := Result{Deployment: deploymentInWords(&in), Authentication: authenticationInWords(in.Place), Flow: drawFlow(&in), Settings: in.settingRows()}
	result.Forbidden, result.TurnedOff = in.forbidden.names(), map[string]string{}
	for _, a := range lists.Where(in.advice, func(a *advice) bool { return a.Role == setting.Scope }) {
		for _, name := range a.tools.names() {
			result.TurnedOff[name] = a.Name
		}
	}
	findings := slices.Concat(lists.Map(checks, func(c Check) []Finding { return c.findings(&in) })...)
	for _, f := range findings {
		result.add(f)
	}
	result.Highlights, result.Steps = highlights(findings), lists.First(result.Steps, mostSteps)
	result.Rulings = lists.Map(in.Rules, in.judge)
	result.arrange()
	return result
}

func (r *Result) add(f Finding) {
	switch {
	case !f.observes():
	case f.Topic == control:
		r.Controls = append(r.Controls, check.Control{Label: f.Label, Text: f.Text, Evidence: f.Evidence})
	default:
		r.observe(f)
	}
	if f.Subject == nil && len(f.About) == 0 {
		f.Subject = f.Evidence
	}
	if f.Question != "" {
		r.Questions = append(r.Questions, f)
	}
	r.Controls = append(r.Controls, f.controls...)
	r.Steps = append(r.Steps, f.steps...)
	r.Assumptions = append(r.Assumptions, f.assumptions...)
}

// observe quotes once a sentence that answers two checks.
func (r *Result) observe(o Finding) {
	if n := len(r.Observations); n > 0 && o.Text == "" {
		if last := &r.Observations[n-1]; last.Text == "" && slices.Equal(last.Evidence, o.Evidence) {
			last.Label = strings.Replace(last.Label, " and ", ", ", 1) + " and " + strings.ToLower(o.Label)
			return
		}
	}
	r.Observations = append(r.Observations, o)
}

// arrange groups the observations by topic, with the asides last, and keeps those that there is room for.
func (r *Result) arrange() {
	asides, others := lists.Split(r.Observations, func(o Finding) bool { return o.Aside })
	onTools, onServer := lists.Split(append(others, asides...), func(o Finding) bool { return o.Topic == check.Arguments || o.Topic == check.Claims })
	r.Observations = append(onServer, lists.First(onTools, mostOnTools)...)
	topics := []check.Topic{check.Authentication, check.DataFlow, check.Provenance, check.Arguments, check.Claims, check.PlantedText}
	slices.SortStableFunc(r.Observations, func(a, b Finding) int { return slices.Index(topics, a.Topic) - slices.Index(topics, b.Topic) })
}

// headOrder says whose headlines an approver reads first: what makes the review moot, what
// no tool list can limit, what the subset can do, and then what is only good to know.
// A check that is not named stands at the star.
var headOrder = strings.Fields(`origin-deprecated origin-lookalike transport
	claim-offline http-listen http-plain code-listener argument-command control-tools auth-scope auth-identity flow-credential argument-statement launch-grants launch-command flow-logins
	flow-chain * flow-out flow-sensitive reach-path
	argument-query flow-telemetry flow-back origin-caution`)

// highlights picks the headlines that there is room for, one of each check.
func highlights(findings []Finding) (picked []inventory.Note) {
	headlines := lists.Where(findings, func(f Finding) bool { return f.Headline != "" })
	headlines = slices.CompactFunc(headlines, func(a, b Finding) bool { return a.Check == b.Check })
	if slices.ContainsFunc(headlines, func(f Finding) bool { return f.Check == "flow-chain" }) { // it stands for these two of its links
		headlines = slices.DeleteFunc(headlines, func(f Finding) bool { return f.Check == "flow-out" || f.Check == "flow-back" })
	}
	place := func(f Finding) int {
		return cmp.Or(slices.Index(headOrder, f.Check)+1, slices.Index(headOrder, "*")+1)
	}
	slices.SortStableFunc(headlines, func(a, b Finding) int { return place(a) - place(b) })
	for _, f := range lists.First(headlines, MostHighlights) {
		if stated(f.basis) {
			f.Evidence = []inventory.Citation{f.basis}
		}
		picked = append(picked, inventory.Note{Text: f.Headline, Evidence: lists.First(f.Evidence, 1)})
	}
	return picked
}
