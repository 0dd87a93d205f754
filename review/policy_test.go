package review_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/internal/fixture"
	"github.com/mcpvet/mcpvet/secretgate"
)

func underRules(t *testing.T, written string) review.Answers {
	t.Helper()
	policy, err := review.ReadPolicy("policy.toml", "", fixture.Text(t, written))
	if err != nil {
		t.Fatal(err)
	}
	return review.Answers{Policy: policy}
}

func TestEachConditionHasItsStates(t *testing.T) {
	const met, notMet, untold = review.Met, review.NotMet, review.CannotBeTold
	notes := func(task, readme, entry string) fixture.Case {
		c := fixture.Case{Tools: fixture.List(fixture.ReadNote, fixture.DeleteNote, fixture.Tool("fetch", "Fetches a URL and returns the web page.", "url")), Task: task}
		if c.README = "# Notes\n\nAn MCP server.\n\n" + readme + "\n"; entry != "" {
			c.Other = `{"mcpServers": {"notes": ` + entry + `}}`
		}
		return c
	}
	const read = "Read notes"
	bare, deleting := notes(read, "", ""), notes("Delete notes", "", "")
	said := func(readme string) fixture.Case { return notes(read, readme, "") }
	floating, pinned := notes(read, "", `{"command": "npx", "args": ["notes-mcp"]}`), notes(read, "", `{"command": "npx", "args": ["notes-mcp@1.2.0"]}`)
	const address = `{"type": "http", "url": "https://mcp.notes.example/mcp"`
	hosted, guarded := notes(read, "", address+"}"), notes(read, "", address+`, "headers": {"Authorization": "Bearer ${TOKEN}"}}`)
	open := notes(read, "No authentication is required.", address+"}")
	for _, c := range []struct {
		condition string
		server    fixture.Case
		want      review.RuleState
	}{
		{`subset_effect = "delete"`, bare, met},
		{`subset_effect = ["execute", "delete"]`, deleting, notMet},
		{`subset_effect = "delete"`, fixture.Case{Tools: fixture.List(fixture.Tool("notes_read", "", "path")), Task: read}, untold},
		{`subset_effect = "delete"`, fixture.Case{Tools: fixture.List(fixture.Tool("shell", "Runs a shell command.", "command")), Task: "Run shell commands"}, untold},
		{`subset_effect = "delete"`, notes("", "", ""), untold},
		{`allowed_transports = "stdio"`, floating, met},
		{`allowed_transports = "stdio"`, hosted, notMet},
		{`allowed_transports = "stdio"`, bare, untold},
		{`callers_authenticate = true`, floating, met},
		{`callers_authenticate = true`, guarded, met},
		{`callers_authenticate = true`, open, notMet},
		{`callers_authenticate = true`, hosted, untold},
		{`callers_authenticate = true`, bare, untold},
		{`pinned = true`, pinned, met},
		{`pinned = true`, floating, notMet},
		{`pinned = true`, hosted, notMet},
		{"pinned = true\nwhen_transport = 'stdio'", hosted, met},
		{`pinned = true`, bare, untold},
		{`allowed_hosts = "*.Notes.example"`, hosted, met},
		{`allowed_hosts = "*.tes.example"`, hosted, notMet},
		{`allowed_hosts = "notes.example"`, said("Requests go to `api.notes.example`."), notMet},
		{`allowed_hosts = "*.notes.example"`, notes("Fetch web pages", "", address+"}"), untold},
		{`allowed_hosts = "notes.example"`, bare, untold},
		{`check = "origin-deprecated"`, bare, met},
		{`check = ["auth-storage", "origin-deprecated"]`, said("This project is deprecated."), notMet},
		{"check = 'origin-deprecated'\nwhen_transport = 'http'", said("This project is deprecated."), untold},
		{`check = "flow-sensitive"`, bare, met},
		{`check = "flow-sensitive"`, deleting, notMet},
		{`check = "reach-destination"`, bare, met},
		{`check = "reach-destination"`, notes("Fetch web pages", "", ""), notMet},
		{`check = "flow-telemetry"`, said("It does not collect usage data."), met},
		{`check = "flow-telemetry"`, said("It collects anonymous usage data."), notMet},
		{`check = "flow-telemetry"`, bare, untold},
		{`check = "auth-storage"`, guarded, untold},
		{`ask = true`, bare, untold},
	} {
		r := c.server.Review(t, underRules(t, "# Ours\n[[rule]]\ntext = 'A rule.'\n"+c.condition))
		got := r.Policy.Rulings[0]
		if got.State != c.want || got.Source.File != "policy.toml" || got.Source.Line != 3 {
			t.Errorf("%s on %+v: got %+v, want %s", c.condition, c.server, got, c.want)
		}
		if holds := got.Question > 0 && r.Questions[got.Question-1].Holds(); holds != (c.want != met && c.server.Task != "") {
			t.Errorf("%s, %s: holds is %t", c.condition, got.State, holds)
		}
	}
}

func TestOnlyTheReviewerExcusesARule(t *testing.T) {
	const rule = "[[rule]]\ntext = 'Nothing is deleted.'\nsubset_effect = 'delete'\n"
	c := fixture.Case{Tools: fixture.Notes().Tools, Task: "Delete notes", Auth: "none"}
	if r := c.Review(t, underRules(t, rule+"blocking = false")); r.Suggestion.Decision != review.Narrow || r.Format != review.Format {
		t.Errorf("a rule that does not block gives %s in format %d", r.Suggestion.Decision, r.Format)
	}
	held := c.Review(t, underRules(t, rule))
	id := held.Questions[0].ID
	claimed := c.Review(t, held.WithReplies(review.Reply{Question: id, By: review.ByOwner, Text: fixture.Text(t, "Notes go to a bin first.")}))
	if claimed.Suggestion.Decision != review.Hold || claimed.Format != review.NewestFormat {
		t.Errorf("the owner's word gives %s in format %d", claimed.Suggestion.Decision, claimed.Format)
	}
	answers := claimed.WithAccepted(id)
	answers.Policy = underRules(t, "[[rule]]\ntext = 'Log it.'\ncontrol = true\n"+rule).Policy
	excused := c.Review(t, answers)
	if excused.Suggestion.Decision != review.Narrow || excused.Policy.Rulings[0].State != review.NotMet || excused.Controls[0].Text != "Log it." {
		t.Errorf("accepted, with the rule moved down: %+v, %+v, %+v", excused.Suggestion, excused.Policy.Rulings, excused.Controls[0])
	}

	c.Tools = fixture.List(fixture.ReadNote, fixture.DeleteNote, fixture.Tool("notes_purge", "Deletes all notes.", "folder"))
	answers = c.Review(t, answers).WithRows(fixture.ToolID("notes_purge"), func(a *review.RowAnswer) { a.Match = review.Yes })
	if r := c.Review(t, answers); r.Suggestion.Decision != review.Hold {
		t.Errorf("the exception covers a second tool: %+v", r.Suggestion)
	}
}

func TestRulesFollowTheDecisionAndReopenNone(t *testing.T) {
	c := fixture.Case{Tools: fixture.Notes().Tools, Task: fixture.Task, Auth: "none"}
	who := fixture.Text(t, "the reviewer")
	answers, err := c.Draft(t).WithDecision(review.Decision{Choice: review.Allow, Reviewer: who, Rationale: who, Time: time.Unix(0, 0)})
	if err != nil {
		t.Fatal(err)
	}
	answers.Policy = underRules(t, "[[rule]]\ntext = 'No deleting.'\nsubset_effect = 'delete'\n[[rule]]\ntext = 'Where is it stored?'\nask = true").Policy
	r := c.Review(t, answers)
	if r.Decision == nil || len(r.NewSince) == 0 || r.Policy.Rulings[0].State != review.NotMet {
		t.Errorf("decision %v, new since %q, rulings %+v", r.Decision, r.NewSince, r.Policy.Rulings)
	}
	r = c.Review(t, r.WithReplies(review.Reply{Question: r.Questions[0].ID, By: review.ByReviewer, Text: fixture.Text(t, "On the user's own disk.")}))
	if got := r.Policy.Rulings[1].State; got != review.Met {
		t.Errorf("the answered question is %s", got)
	}
}

func TestAFaultyPolicyIsRefusedWithItsLine(t *testing.T) {
	const rule = "[[rule]]\ntext = 'A rule.'\n"
	for written, want := range map[string]string{
		rule + "subset_efect = 'execute'":           ":3: unknown key `subset_efect`",
		rule + "subset_effect = [\n'read',\n'run']": ":5: subset_effect cannot be `run`",
		rule + "subset_effect = []":                 ":3: subset_effect has no value",
		rule + "check = 'no-such-check'":            ":3: check cannot be",
		rule + "pinned = false":                     ":3: pinned cannot be",
		rule + "allowed_hosts = 'https://a.test'":   ":3: allowed_hosts cannot be",
		rule + "ask = true\npinned = true":          ":4: one rule has both",
		rule + "ask = true\ntext = 'Another.'":      ":4: one rule has `text` twice",
		rule:                                        ":2: the rule has no condition",
		"[[rule]]\nask = true":                      ":2: the rule has no text",
		"\n[[rules]]\nask = true":                   ":2: unknown key `rules`",
		rule + "ask = true\n[[rule]]":               ":4: the rule is empty",
		"[[rule]]\ntext = “A rule.”":                ": has curly quotation marks",
		"[[rule]]\ntext = A rule":                   ":2: ",
		"# nothing":                                 ": holds no rule",
	} {
		_, err := review.ReadPolicy("policy.toml", "", fixture.Text(t, written))
		if input, ok := errors.AsType[*secretgate.InputError](err); !ok || !strings.HasPrefix(err.Error(), "policy.toml"+want) || input.Hint == "" {
			t.Errorf("%q: got %v, want %s", written, err, want)
		}
	}
}

func TestARuleOnACheckFollowsTheReviewersSettings(t *testing.T) {
	c := fixture.Notes()
	c.README = "# Notes\n\n## Environment variables\n\n- `NOTES_READ_ONLY`: Set to `true` to turn off all writes.\n"
	answers := underRules(t, "[[rule]]\ntext = \"No tool needs a control.\"\ncheck = \"control-tools\"\n")
	answers.Settings = []review.SettingAnswer{{Name: fixture.Text(t, "NOTES_READ_ONLY"), Role: "read_only", Advised: fixture.Text(t, "unset")}}
	if reason := c.Review(t, answers).Policy.Rulings[0].Reason; !strings.Contains(reason, "unset, as the reviewer decided") {
		t.Error(reason)
	}
}
