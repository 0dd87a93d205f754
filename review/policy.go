package review

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/checks"
	"github.com/mcpvet/mcpvet/secretgate"
)

// Policy is a team's house rules. Make one with [ReadPolicy].
type Policy struct {
	File   string          `json:"file"`
	SHA256 string          `json:"sha256"`
	Text   secretgate.Text `json:"text"`
	// Rulings say, in a review, how each rule stands. A rule that is a control is among the controls instead.
	Rulings []Ruling `json:"rules,omitempty"`

	rules []checks.Rule
}

// RuleState is met, not_met or cannot_be_told.
type RuleState = checks.State

// The states of a rule.
const (
	Met          = checks.Met
	NotMet       = checks.NotMet
	CannotBeTold = checks.Untold
)

// Ruling is how one house rule stands, for the decided subset if there is one.
type Ruling struct {
	Text     string             `json:"text"`
	Source   inventory.Citation `json:"source"`
	Blocking bool               `json:"blocking"`
	// Standing is true for a standing question, which is met once the reviewer gives or accepts an answer.
	Standing bool                 `json:"standing_question,omitempty"`
	State    RuleState            `json:"state"`
	Reason   string               `json:"reason"`
	Evidence []inventory.Citation `json:"evidence,omitempty"`
	// Question is the number of the question that goes with it, or 0.
	Question int `json:"question,omitempty"`
}

// ReadPolicy reads house rules. The error is or wraps a [*secretgate.InputError].
func ReadPolicy(file, sha256 string, written secretgate.Text) (*Policy, error) {
	tables, err := inventory.ReadRules(file, written)
	if err != nil {
		return nil, err
	}
	p := &Policy{File: file, SHA256: sha256, Text: written, rules: make([]checks.Rule, len(tables))}
	for i, entries := range tables {
		if p.rules[i], err = checks.ParseRule(entries); err != nil {
			return nil, err
		}
	}
	return p, nil
}

const ruleQuestion = "rule-"

// ruleID rests on what a rule says and not on its line, so a reply outlasts edits to other rules.
func ruleID(rule checks.Rule) string {
	return ruleQuestion + digest(append([]string{rule.Text.Value, "key " + rule.Key}, rule.Values...)...)[:8]
}

// wordsOf keeps a rule's backticks from reading as those around supplied words.
func wordsOf(rule checks.Rule) string {
	return strings.ReplaceAll(strings.Join(strings.Fields(rule.Text.Value), " "), "`", "'")
}

// ruleQuestions asks about each rule that is not met. The reviewer's answer is an exception to it.
func ruleQuestions(rulings []checks.Ruling) (questions []Question) {
	for _, r := range rulings {
		awaitsSubset := r.Rule.Key == "subset_effect" && len(r.About) == 0
		if r.State == Met || r.Rule.Key == checks.KeyControl || awaitsSubset {
			continue
		}
		rule := quoted(strings.TrimSuffix(wordsOf(r.Rule), "."))
		q := Question{ID: ruleID(r.Rule), About: r.About, Evidence: append([]inventory.Citation{r.Rule.Text.Cite()}, r.Evidence...)}
		switch {
		case r.Rule.Key == checks.KeyAsk:
			q.Text, q.hold = wordsOf(r.Rule), "A standing question is open: "+quoted(wordsOf(r.Rule))+" An accepted answer would lift this."
		case r.State == NotMet:
			fact := "The house rule " + rule + " is not met: " + r.Text
			q.Text, q.hold = fact+" How will it be met?", fact+" Meeting it, or the reviewer's exception, would lift this."
		default:
			fact := "It cannot be told whether the house rule " + rule + " is met: " + r.Text
			q.Text, q.hold = fact+" What shows that it is?", fact+" An accepted answer would lift this."
		}
		if !r.Rule.Blocking {
			q.hold = ""
		}
		questions = append(questions, q)
	}
	return questions
}

// applyPolicy reports each rule against what was decided, and puts the standing controls first.
func (d *draft) applyPolicy(rulings []checks.Ruling) {
	if d.Answers.Policy == nil {
		return
	}
	policy := *d.Answers.Policy
	var controls []Control
	for _, r := range rulings {
		ruling := Ruling{
			Text: wordsOf(r.Rule), Source: r.Rule.Text.Cite(), Blocking: r.Rule.Blocking, Standing: r.Rule.Key == checks.KeyAsk,
			State: r.State, Reason: r.Text, Evidence: r.Evidence,
		}
		q := d.question(ruleID(r.Rule))
		if q != nil && r.State != Met {
			ruling.Question = q.Number
		}
		switch {
		case r.Rule.Key == checks.KeyControl && r.Applies:
			controls = append(controls, Control{Label: "House rule", Text: ruling.Text, Evidence: []inventory.Citation{ruling.Source}})
			continue
		case q == nil || q.Reply == nil || !ruling.Standing:
		case q.Reply.Reading == Unacceptable:
			ruling.State = NotMet
		case !q.Unread():
			ruling.State = Met
		}
		policy.Rulings = append(policy.Rulings, ruling)
	}
	d.Policy, d.Controls = &policy, append(controls, d.Controls...)
	// A release that knows no house rules would lift the hold.
	if slices.ContainsFunc(d.blockers(), func(id string) bool { return strings.HasPrefix(id, ruleQuestion) }) {
		d.Format = NewestFormat
	}
}
