package review

import (
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/checks"
)

// draft is a review while it is being put together.
type draft struct {
	*Review
	*Fitted
	// candidate marks the unknown rows that a hold names for later consideration.
	candidate []bool
	// earlier is the saved review, if it had these files and this task.
	earlier *Review
	// forbidden names the capabilities that the bans name, the most plainly first.
	forbidden []string
}

// Apply returns the review as it stands with these answers.
func (f *Fitted) Apply(answers Answers) *Review {
	f = f.withRoles(answers.Settings)
	a := f.analysis
	d := &draft{Fitted: f, Review: &Review{
		Format: answers.format(), Version: Version, Server: a.summary, Task: f.task,
		Skipped: a.server.Skipped, Notes: a.server.Notes,
		Capabilities: append([]Capability{}, f.rows...),
		Facts:        a.server.Facts, Answers: answers, Scanner: answers.Scanner,
		Fingerprints: a.fingerprints, Code: a.server.Code, SupplyChain: a.server.SupplyChain,
	}}
	d.listEvidence()
	d.stamps = a.stamps.of(d.Review, f.taskDigest)
	d.resume()
	d.listOperations()
	reviewerQuestions := d.applyRowAnswers()
	d.mapOperations()
	d.chooseCandidates()

	findings := d.assess(d.needed)
	if d.dropLookUps(findings.TurnedOff) {
		findings = d.assess(d.needed)
	}
	d.forbidden = findings.Forbidden
	d.ask(slices.Concat(lists.Map(findings.Questions, questionOf), ruleQuestions(findings.Rulings), d.rowQuestions(), reviewerQuestions))
	d.applyDecision()
	if d.Decision != nil && d.Decision.Allows() {
		// Controls and steps get acted on, so they follow what was decided, not what was suggested.
		findings = d.assess(d.decided())
	}
	d.observe(findings.Observations)
	d.settleAuthentication(findings)
	d.Highlights, d.Flow, d.Settings = findings.Highlights, findings.Flow, findings.Settings
	d.Controls, d.Verification = findings.Controls, findings.Steps
	d.Assumptions = slices.Concat(d.result.Assumptions, findings.Assumptions)
	d.applyPolicy(findings.Rulings)
	d.applyEdits(findings.Observations)
	d.suggest()
	d.holdForFindings()
	d.markAttention()
	return d.Review
}

func (d *draft) reopen(sentence string) { d.Reopened = append(d.Reopened, sentence) }

func (d *draft) listEvidence() {
	server := d.analysis.server
	d.Inputs = lists.Map(server.Files, func(file inventory.File) Input { return Input{file.Name(), file.ReadAs, file.SHA256()} })
	for i := range server.Sources {
		for _, found := range server.Sources[i].Found {
			d.SecretsInSource = append(d.SecretsInSource, Secret(found))
		}
	}
	for _, gap := range server.Gaps {
		d.Missing = append(d.Missing, Missing{What: gap.What, HowToGet: gap.HowToGet, Blocking: checks.Blocks(gap.Kind), Evidence: gap.Evidence})
	}
}

// assess runs the checks and the house rules against a subset of the rows.
func (d *draft) assess(included func(row int) bool) checks.Result {
	a := d.analysis
	in := checks.Input{
		Evidence: a.evidence, Limits: d.result.ScopeLimits, Forbids: d.result.Banned, ForbidsChanges: d.result.BansChanges,
		Advised: map[string]string{},
	}
	for i := range d.Capabilities {
		in.Rows = append(in.Rows, &checks.Row{
			Capability: &a.server.Capabilities[i], Reading: &a.readings[i],
			Effects: d.Capabilities[i].Effects, Needed: included(i), Forbidden: d.Capabilities[i].Forbidden, Limit: d.result.Rows[i].Limit,
		})
	}
	for _, op := range lists.Where(d.Operations, func(op Operation) bool { return !op.Forbidden }) {
		step := checks.TaskStep{Text: op.Text, Serving: op.Capabilities}
		if !op.Confirmed {
			step.Likely = slices.Concat(op.Candidates, lists.First(op.Ranked, 3))
		}
		in.Steps = append(in.Steps, step)
	}
	for _, answer := range d.Answers.Settings {
		in.Advised[answer.Name.String()] = answer.Advised.String()
	}
	if d.Answers.Policy != nil {
		in.Rules = d.Answers.Policy.rules
	}
	return checks.Run(in)
}

// needed reports whether a row is in the subset, or named for it by a hold.
func (d *draft) needed(row int) bool { return d.Capabilities[row].Match == Yes || d.candidate[row] }

// where lists the rows that meet a condition.
func (r *Review) where(meets func(i int, c *Capability) bool) (ids []inventory.ID) {
	for i := range r.Capabilities {
		if c := &r.Capabilities[i]; meets(i, c) {
			ids = append(ids, c.ID())
		}
	}
	return ids
}

func namesOf(ids []inventory.ID) []string {
	return lists.Map(ids, func(id inventory.ID) string { return id.Name })
}

func (d *draft) observe(observations []checks.Finding) {
	d.Observations = make([]Observation, len(observations))
	for i, o := range observations {
		d.Observations[i] = Observation{Check: o.Check, Topic: o.Topic, Label: o.Label, Deployment: o.Deployment, Text: o.Text, Evidence: o.Evidence}
		if q := d.question(o.Check); q != nil && o.Question != "" {
			d.Observations[i].Question = q.Number
		}
	}
}

// settleAuthentication sums up by a reply that has lifted a hold, in place of what the files say.
func (d *draft) settleAuthentication(findings checks.Result) {
	how, auth := findings.Authentication, d.analysis.evidence.Auth
	d.Authentication.Status = AuthUnknown
	if auth.Documented {
		d.Authentication = Authentication{Status: AuthDocumented, Mechanisms: auth.Mechanisms, Evidence: auth.Evidence}
	}
	if q := d.question(authQuestion); q.isSettled() {
		how = "the " + string(q.Reply.By) + " has stated how it authenticates"
		if q.Unread() {
			how += ", in an answer that is not yet read"
		}
		if !auth.Documented {
			d.documentAuthentication(q)
		}
	} else if q := d.question(checks.ListenQuestion); q.isSettled() {
		how += "; the " + string(q.Reply.By) + " has stated what protects the port"
	}
	d.Authentication.Summary = findings.Deployment + "; " + how + "."
}

func (d *draft) documentAuthentication(q *Question) {
	d.Authentication = Authentication{Status: AuthDocumented, Evidence: []inventory.Citation{q.Reply.citation()}}
	for i := range d.Observations {
		if o := &d.Observations[i]; o.Question == q.Number {
			o.Text, o.Evidence = "not described in the supplied files; stated by the "+string(q.Reply.By)+".", nil
		}
	}
}
