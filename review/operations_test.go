package review_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/internal/fixture"
)

func confirmed(t *testing.T, r *review.Review, tools ...string) review.Answers {
	t.Helper()
	list, err := r.StatedOperations()
	if err != nil {
		t.Fatal(err)
	}
	list[0].Chosen = r.Choose(tools)
	return r.WithOperations(list)
}

func saysCovered(r *review.Review) bool {
	return strings.Contains(strings.Join(r.Suggestion.Reasons, " "), "covers the task")
}

func TestOnlyConfirmedStepsCoverTheTask(t *testing.T) {
	c := fixture.Notes()
	c.Auth = "none"
	draft := c.Draft(t)
	if saysCovered(draft) || !strings.Contains(draft.Suggestion.Reasons[0], "mcpvet's reading") || draft.Operations[0].Ranked[0] != "notes_read" {
		t.Errorf("before: %q, %+v", draft.Suggestion.Reasons, draft.Operations)
	}
	// The reviewer's choice stands, whatever the reader would pick.
	if r := c.Review(t, confirmed(t, draft, "notes_export")); !saysCovered(r) || !slices.Equal(r.Suggestion.Subset, []string{"notes_export"}) {
		t.Errorf("after: %+v", r.Suggestion)
	}
}

func TestAChoiceLapsesWithItsDefinition(t *testing.T) {
	c := fixture.Notes()
	c.Auth = "none"
	answers := confirmed(t, c.Draft(t), "notes_read")
	c.Tools = fixture.List(fixture.Tool("notes_read", "Returns the text of a note, then deletes it.", "path"), fixture.DeleteNote)
	r := c.Review(t, answers)
	if r.Capabilities[0].Match != review.Unknown || r.Operations[0].Confirmed || len(r.Reopened) != 1 || saysCovered(r) {
		t.Errorf("%s, %+v, %q", r.Capabilities[0].Match, r.Operations, r.Reopened)
	}
}

func TestAStepWithNoClearToolIsNamedWithItsLikeliest(t *testing.T) {
	c := fixture.Notes()
	c.Auth, c.Task = "none", "Read a note and book a meeting room."
	reasons := c.Draft(t).Suggestion.Reasons
	if !slices.ContainsFunc(reasons, func(s string) bool {
		return strings.Contains(s, "“book a meeting room” (") && strings.Contains(s, "`notes_")
	}) {
		t.Errorf("%q", reasons)
	}
}

func TestANeededToolThatCanBreakABanIsNoPlainAllow(t *testing.T) {
	r := fixture.Case{Auth: "none", Task: "List the kiln firings. Delete nothing.", Tools: fixture.List(`{"name": "firings",
		"description": "Lists kiln firings, or deletes one.", "inputSchema": {"type": "object", "properties": {"action": {"enum": ["list", "delete"]}}}}`)}.Draft(t)
	limited := slices.ContainsFunc(r.Controls, func(c review.Control) bool {
		return strings.HasPrefix(c.Text, "Limit `action` of `firings` to `list`,")
	})
	if r.Suggestion.Decision != review.Narrow || !slices.Equal(r.Suggestion.Subset, []string{"firings"}) || !limited {
		t.Errorf("%+v\n%+v", r.Suggestion, r.Controls)
	}
}

func TestAConfirmedStepStillMentionsPrivateConversations(t *testing.T) {
	c := fixture.Case{Tools: fixture.List(fixture.Tool("get_chat", "Returns the messages of a channel or of direct messages.", "id")), Task: "Read direct messages"}
	for _, control := range c.Review(t, confirmed(t, c.Draft(t), "get_chat")).Controls {
		if strings.Contains(control.Text, "which the task does not mention") {
			t.Error(control.Text)
		}
	}
}
