package review

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/secretgate"
)

// Reject is only ever a person's decision, never a suggestion.
const Reject Choice = "reject"

// NewestFormat replaces [Format] where a reader of that would take the review for more permissive
// than it is: with a rejection, conditions, a lapse date, an unacceptable answer or a house rule that holds.
const NewestFormat = 2

// Decision is the reviewer's own decision.
type Decision struct {
	Choice     Choice            `json:"decision"`
	Subset     []string          `json:"subset"`
	Rationale  secretgate.Text   `json:"rationale"`
	Reviewer   secretgate.Text   `json:"reviewer"`
	Time       time.Time         `json:"time"`
	Conditions []secretgate.Text `json:"conditions,omitempty"`
	// Lapses is the first day on which the decision no longer holds.
	Lapses Date `json:"lapses,omitempty"`
	// Version is that of the server decided on.
	Version string `json:"server_version,omitempty"`
	// Withdrawn is true, in the history, for one that was taken back and not replaced.
	Withdrawn bool `json:"withdrawn,omitempty"`
	// Suggested and SuggestedSubset are mcpvet's suggestion at that time.
	Suggested       Choice   `json:"suggested"`
	SuggestedSubset []string `json:"suggested_subset"`
	Digest          string   `json:"digest"`
	Grounds         Grounds  `json:"grounds,omitzero"`
}

// Allows reports whether the decision lets its subset be used.
func (d *Decision) Allows() bool { return d.Choice == Allow || d.Choice == Narrow }

// LapsedBy reports whether the decision has lapsed by that day.
func (d *Decision) LapsedBy(today Date) bool { return d.Lapses != "" && today >= d.Lapses }

// Lapsed reports whether the standing decision has lapsed by [Answers.Today].
func (r *Review) Lapsed() bool { return r.Decision != nil && r.Decision.LapsedBy(r.Answers.Today) }

// Grounds is what a decision rested on, beyond what its Digest covers.
type Grounds struct {
	// Files is a digest of the files' SHA-256, and Fingerprints one of [Review.Fingerprints].
	Files        string `json:"files"`
	Fingerprints string `json:"fingerprints,omitempty"`
	// Blockers are the ids of the questions that held at the time.
	Blockers []string `json:"blockers,omitempty"`
	// Unseen are the capabilities that only a later release found in the same files.
	Unseen []inventory.ID `json:"unseen,omitempty"`
	// WithoutSource is true when the source was first fingerprinted after the decision.
	WithoutSource bool `json:"without_source,omitempty"`
}

// WithDecision returns the answers with the reviewer's decision, of which it
// takes Choice, Subset, Rationale, Reviewer, Time, Conditions and Lapses.
// To allow is to allow every tool. An earlier decision goes into the history.
func (r *Review) WithDecision(decision Decision) (Answers, error) {
	tools := r.toolNames(func(int) bool { return true })
	if strangers := lists.Without(decision.Subset, tools); len(strangers) > 0 {
		return Answers{}, fmt.Errorf("the subset names %s, which is not a tool of this server", inventory.Literal(strangers[0]))
	}
	if chosen := decision.Subset; decision.Choice != Allow {
		tools = slices.DeleteFunc(tools, func(name string) bool { return !slices.Contains(chosen, name) })
	}
	if decision.Subset = tools; decision.Choice == Reject {
		decision.Subset = []string{}
	}

	suggested := r.Suggestion
	differs := decision.Choice != suggested.Decision || decision.Choice == Narrow && !slices.Equal(tools, suggested.Subset)
	switch {
	case !slices.Contains([]Choice{Allow, Narrow, Hold, Reject}, decision.Choice):
		return Answers{}, errors.New("choose allow, narrow, hold or reject")
	case decision.LapsedBy(DateOf(decision.Time)):
		return Answers{}, errors.New("a decision must lapse after the day on which it is made")
	case decision.Choice == Narrow && len(tools) == 0 && differs:
		return Answers{}, errors.New("a narrower subset needs at least one tool")
	case strings.TrimSpace(decision.Reviewer.String()) == "":
		return Answers{}, errors.New("a decision needs the reviewer's name")
	case differs && strings.TrimSpace(decision.Rationale.String()) == "":
		return Answers{}, errors.New("a decision that differs from the suggestion needs a rationale")
	}
	decision.Time = decision.Time.UTC().Truncate(time.Second)
	decision.Suggested, decision.SuggestedSubset, decision.Digest = suggested.Decision, suggested.Subset, r.stamps.decision
	decision.Grounds = Grounds{Files: r.stamps.files, Fingerprints: r.stamps.fingerprints, Blockers: r.blockers()}
	decision.Version, decision.Withdrawn = r.Server.Version, false
	return r.Answers.replacingDecision(&decision), nil
}

// WithoutDecision returns the answers with the decision withdrawn into the history.
func (r *Review) WithoutDecision() Answers { return r.Answers.replacingDecision(nil) }

func (a Answers) replacingDecision(next *Decision) Answers {
	if a.Decision != nil {
		earlier := *a.Decision
		earlier.Withdrawn = next == nil
		a.History = append(slices.Clip(a.History), earlier)
	}
	a.Decision = next
	return a
}

// format is the oldest one whose readers honour these answers.
func (a Answers) format() int {
	d := cmp.Or(a.Decision, &Decision{})
	restricts := d.Choice == Reject || d.Lapses != "" || len(d.Conditions) > 0
	refuses := slices.ContainsFunc(a.Replies, func(r Reply) bool { return r.Reading == Unacceptable })
	if restricts || refuses || len(a.holding()) > 0 {
		return NewestFormat
	}
	return Format
}

// blockers lists the ids of the questions, and the labels of the findings, that hold.
func (r *Review) blockers() []string {
	questions := lists.Where(r.Questions, func(q Question) bool { return q.Holds() })
	return slices.Concat(lists.Map(questions, func(q Question) string { return q.ID }),
		lists.Map(r.Answers.holding(), func(f Finding) string { return f.Label() }))
}

// applyDecision lets the decision stand unless the evidence or the task has changed.
// A new blocker in other files is such a change; in the same files it is only newly seen.
func (d *draft) applyDecision() {
	if d.Answers.Decision == nil {
		return
	}
	decision := *d.Answers.Decision
	grounds := &decision.Grounds
	if grounds.Files == "" {
		grounds.Blockers = d.blockers()
	}
	blockers := lists.Map(lists.Without(d.blockers(), grounds.Blockers), func(id string) string {
		if q := d.question(id); q != nil {
			return fmt.Sprintf("Q%d", q.Number)
		}
		return id
	})
	furtherChanged := grounds.Fingerprints != "" && grounds.Fingerprints != d.stamps.fingerprints
	newlyBlocked := len(blockers) > 0 && grounds.Files != d.stamps.files
	if decision.Digest != d.stamps.decision || furtherChanged || newlyBlocked {
		d.reopen("The decision (" + string(decision.Choice) + ", " + decision.Time.Format(time.DateOnly) +
			") is reopened: the evidence or the task changed after it was made.")
		return
	}
	grounds.Files, grounds.Fingerprints = d.stamps.files, d.stamps.fingerprints
	d.Decision, d.Answers.Decision = &decision, &decision
	d.noteSinceDecision(blockers)
}

func (d *draft) noteSinceDecision(blockers []string) {
	note := func(sentence string) { d.NewSince = append(d.NewSince, sentence) }
	if n := len(blockers); n > 0 {
		note(text.Join("and", blockers) + text.Agree(n, " blocks", " block") + " now, and did not when the decision was made.")
	}
	if names := namesOf(d.Decision.Grounds.Unseen); len(names) > 0 {
		note(inventory.Literals(names, 8) + text.Agree(len(names), " is", " are") + " newly seen in the same files, and not part of the decision.")
	}
	allowed := lists.Set(d.Decision.Subset)
	withdrawn := d.toolNames(func(i int) bool {
		c := &d.Capabilities[i]
		setToNo := c.Match == No && c.Derived.Match != ""
		return setToNo && allowed[c.Name] && slices.Contains(d.Decision.SuggestedSubset, c.Name)
	})
	if len(withdrawn) > 0 && d.Decision.Allows() {
		note("The decision still allows " + inventory.Literals(withdrawn, 8) + ", which the reviewer has since set to no.")
	}
	if d.Decision.Grounds.WithoutSource {
		note("The source code was first fingerprinted after the decision, so it may not be the code that was decided on.")
	}
}

// decided returns a test for the rows that the standing decision lets in.
func (d *draft) decided() func(row int) bool {
	tools := lists.Set(d.Decision.Subset)
	unseen := lists.Set(d.Decision.Grounds.Unseen)
	return func(row int) bool {
		c := &d.Capabilities[row]
		if c.Kind == inventory.Tool {
			return tools[c.Name]
		}
		return !unseen[c.ID()] && (d.Decision.Choice == Allow || c.Match == Yes)
	}
}
