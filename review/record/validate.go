package record

import (
	"reflect"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
)

// invalidField names the first field that steers a later run and holds an unknown word.
func invalidField(r *review.Review) (field string) {
	check := func(name string, valid bool) {
		if field == "" && !valid {
			field = name
		}
	}
	check("suggestion", lists.Among(r.Suggestion.Decision, review.Allow, review.Narrow, review.Hold))
	for _, d := range []*review.Decision{r.Decision, r.Answers.Decision} {
		check("decision", d == nil || lists.Among(d.Choice, review.Allow, review.Narrow, review.Hold, review.Reject))
	}
	check("facts.transport", lists.Among(r.Facts.Transport, "", inventory.Stdio, inventory.HTTP, inventory.SSE))
	for _, row := range r.Answers.Rows {
		check("answers.capabilities.matches_task", lists.Among(row.Match, "", review.Yes, review.No, review.Unknown))
		check("answers.capabilities.effects", len(lists.Without(row.Effects, review.Effects())) == 0)
	}
	if slices.ContainsFunc(r.Answers.Settings, func(s review.SettingAnswer) bool { return s.Name.IsZero() || !slices.Contains(review.Roles(), s.Role) }) {
		return "answers.settings"
	}
	for _, reply := range r.Answers.Replies {
		check("answers.replies.by", lists.Among(reply.By, review.ByOwner, review.ByReviewer))
		check("answers.replies.reading", lists.Among(reply.Reading, "", review.Accepted, review.Unacceptable))
	}
	for _, finding := range r.Answers.Findings {
		check("answers.findings.retest.result", lists.Among(finding.Retest.Result, "", review.Resolved, review.Persists))
	}
	return field
}

// decisionsAgree reports whether the standing decision is the one among the answers,
// or is absent because the record says that it was reopened.
func decisionsAgree(r *review.Review) bool {
	if r.Decision == nil && r.Answers.Decision != nil {
		return slices.ContainsFunc(r.Reopened, func(sentence string) bool { return strings.HasPrefix(sentence, "The decision ") })
	}
	return reflect.DeepEqual(r.Decision, r.Answers.Decision)
}
