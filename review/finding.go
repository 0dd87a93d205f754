package review

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/secretgate"
)

// Finding is a risk in the reviewer's words. It outlasts versions, until a retest resolves it.
type Finding struct {
	// Number is 0 for one that is yet to be added.
	Number   int                  `json:"number"`
	Subject  secretgate.Text      `json:"subject"`
	Evidence []inventory.Citation `json:"evidence,omitempty"`
	// Effect is what could credibly happen.
	Effect secretgate.Text `json:"effect,omitzero"`
	Remedy secretgate.Text `json:"remedy,omitzero"`
	Owner  secretgate.Text `json:"owner,omitzero"`
	Due    Date            `json:"due,omitempty"`
	Retest Retest          `json:"retest,omitzero"`
	// Version is the server's when the finding was made.
	Version string `json:"server_version,omitempty"`
	// Question is the id of the question that it came from, if any.
	Question string `json:"question,omitempty"`
	// Unacceptable is true when it comes from that question's answer. It then holds while it is open.
	Unacceptable bool `json:"unacceptable,omitempty"`
}

// Retest is how a remedy is checked and, once it has been, what came of it.
type Retest struct {
	Method secretgate.Text `json:"method,omitzero"`
	Result Result          `json:"result,omitempty"`
	Date   Date            `json:"date,omitempty"`
}

// Result is what a retest showed.
type Result string

// The results of a retest.
const (
	Resolved Result = "resolved"
	Persists Result = "persists"
)

// Label is how a report refers to the finding, such as F2.
func (f *Finding) Label() string { return fmt.Sprintf("F%d", f.Number) }

// Open reports whether no retest has resolved the finding.
func (f *Finding) Open() bool { return f.Retest.Result != Resolved }

// Holds reports whether the finding keeps the suggestion at hold.
func (f *Finding) Holds() bool { return f.Unacceptable && f.Open() }

// OpenFindings lists the findings that no retest has resolved.
func (r *Review) OpenFindings() []Finding {
	return lists.Where(r.Answers.Findings, func(f Finding) bool { return f.Open() })
}

func (a Answers) holding() []Finding {
	return lists.Where(a.Findings, func(f Finding) bool { return f.Holds() })
}

// WithFinding returns the answers with a finding added, or in place of the one with its number.
// A new one that is Unacceptable marks its question's answer so, and cites it first.
func (r *Review) WithFinding(finding Finding) (Answers, error) {
	if strings.TrimSpace(finding.Subject.String()) == "" {
		return Answers{}, errors.New("a finding needs a subject")
	}
	answers := r.Answers
	answers.Findings = slices.Clone(answers.Findings)
	if i := slices.IndexFunc(answers.Findings, func(f Finding) bool { return f.Number == finding.Number }); i >= 0 {
		answers.Findings[i] = finding
		return answers, nil
	}
	finding.Number, finding.Version = 1, r.Server.Version
	for _, earlier := range answers.Findings {
		finding.Number = max(finding.Number, earlier.Number+1)
	}
	if finding.Unacceptable {
		q := r.question(finding.Question)
		if q == nil || q.Reply == nil {
			return Answers{}, errors.New("only an answer can be found unacceptable")
		}
		finding.Evidence = append([]inventory.Citation{q.Reply.citation()}, finding.Evidence...)
		answers = answers.withReading(q.ID, Unacceptable)
	}
	answers.Findings = append(answers.Findings, finding)
	return answers, nil
}

// WithoutFinding returns the answers without a finding. An answer that it came from is unread again.
func (r *Review) WithoutFinding(number int) Answers {
	answers := r.Answers
	answers.Findings = nil
	for _, f := range r.Answers.Findings {
		if f.Number != number {
			answers.Findings = append(answers.Findings, f)
		} else if q := r.question(f.Question); f.Unacceptable && q != nil && q.Reply != nil && q.Reply.Reading == Unacceptable {
			answers = answers.withReading(q.ID, "")
		}
	}
	return answers
}

// holdForFindings makes the suggestion a hold while an unacceptable answer's finding is open.
func (d *draft) holdForFindings() {
	reasons := lists.Map(d.Answers.holding(), func(f Finding) string {
		subject := quoted(strings.TrimSuffix(f.Subject.String(), "."))
		return "The reviewer found an answer unacceptable: " + subject + ". A retest that resolves " + f.Label() + " would lift this."
	})
	if len(reasons) > 0 {
		d.Suggestion.Decision, d.Suggestion.Reasons = Hold, append(reasons, d.Suggestion.Reasons...)
	}
}
