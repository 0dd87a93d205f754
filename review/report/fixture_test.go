package report_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/internal/check"
	"github.com/mcpvet/mcpvet/review/report"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

var sections = []string{
	"Evidence reviewed and evidence missing", "Capabilities", "Authentication and data flow notes",
	"Suggested decision", "Verification steps", "Unverified assumptions",
}

func cleared(tb testing.TB, typed string) secretgate.Text {
	tb.Helper()
	text, err := secretgate.ClearText("test", typed)
	if err != nil {
		tb.Fatal(err)
	}
	return text
}

func render(tb testing.TB, r *review.Review, f report.Format) string {
	tb.Helper()
	out, err := report.Render(r, f)
	if err != nil {
		tb.Fatal(err)
	}
	return string(out)
}

func cite(file string, line int, quote string) []inventory.Citation {
	return []inventory.Citation{{File: file, Line: line, Quote: quote}}
}

// depot is a draft review of an invented server, with something in every part.
func depot(tb testing.TB) *review.Review {
	tb.Helper()
	return &review.Review{
		Format: review.Format, Version: review.Version,
		Server:     review.Server{Name: "parcel-depot", Version: "2.1.0", Transport: "stdio"},
		Task:       cleared(tb, "Track parcels, flag late ones and print labels. Never cancel shipments."),
		Highlights: []inventory.Note{{Text: "The token can cancel shipments, which the task forbids.", Evidence: cite("README.md", 14, "One token covers every endpoint")}},
		Inputs: []review.Input{
			{File: "tools.json", ReadAs: "captured lists: 4 tools, 1 prompt", SHA256: strings.Repeat("1a", 32)},
			{File: "README.md", ReadAs: "documentation", SHA256: strings.Repeat("2b", 32)},
		},
		Skipped: []source.Skipped{{Name: "van.png", Reason: "an image"}, {Name: "map.png", Reason: "an image"}},
		Missing: []review.Missing{{What: "the text of `late_notice`", HowToGet: "Ask the owner to capture it."}},
		Notes:   []inventory.Note{{Text: "The README leaves out `reroute`."}},
		Operations: []review.Operation{
			{Text: "track parcels", Capabilities: []string{"track_parcel"}},
			{Text: "flag late parcels", Capabilities: []string{"set_flag"}},
			{Text: "print labels", Candidates: []string{"reroute"}},
			{Text: "cancel shipments", Forbidden: true, Capabilities: []string{"cancel_shipment"}},
		},
		Capabilities:   depotRows(),
		Authentication: review.Authentication{Status: review.AuthDocumented},
		Observations: []review.Observation{
			{Topic: check.Authentication, Label: "Transport", Text: "stdio.", Evidence: cite("README.md", 6, "speaks stdio")},
			{Topic: check.Authentication, Label: "Expiry", Text: "unknown.", Question: 4},
			{Topic: check.DataFlow, Label: "What leaves", Text: "arguments go to `api.depot.example`.", Evidence: cite("README.md", 18, "It calls https://api.depot.example/v2 for each tool")},
			{Topic: check.Provenance, Label: "Pin", Text: "the launch command floats.", Evidence: cite("README.md", 9, "npx @depot/mcp")},
		},
		Flow: review.Flow{Link: "stdio", Server: "local process", Returns: []string{"senders' delivery notes"}, Downstream: []review.Edge{
			{To: "`api.depot.example`", Carries: "tool arguments"}, {To: "any URL", Carries: "cancellation notices", Excluded: true},
		}},
		Questions: []review.Question{
			{Number: 1, Text: "Which depots can `depot` name?"}, {Number: 2, Text: "What is this access for?"},
			{Number: 3, Text: "What does `reroute` do?"}, {Number: 4, Text: "When does the token expire?"},
			{Number: 5, Text: "Are calls rate-limited?"},
		},
		Suggestion:   review.Suggestion{Decision: review.Narrow, Subset: []string{"track_parcel", "set_flag"}, Reasons: []string{"Two tools serve the task.", "`cancel_shipment` does what the task forbids."}},
		Controls:     []review.Control{{Label: "Tools", Text: "Set `DEPOT_TOOLS` to the subset.", Evidence: cite("README.md", 22, "Set `DEPOT_TOOLS` to **limit** the tools")}},
		Verification: []review.Step{{Action: "Call `cancel_shipment`.", Expected: "the call is refused."}},
		Assumptions:  []string{"`tools.json` came from version 2.1.0."},
	}
}

func depotRows() []review.Capability {
	return []review.Capability{
		{
			Name: "cancel_shipment", Kind: inventory.Tool, Effects: []review.Effect{review.Delete, review.Egress}, Match: review.No,
			Forbidden: true, Evidence: cite("tools.json", 4, "Cancels a shipment and posts a notice"), QuestionNumbers: []int{2},
		},
		{Name: "reroute", Kind: inventory.Tool, Match: review.Unknown, EffectNotes: []string{"no description"}, Evidence: cite("tools.json", 11, "reroute"), QuestionNumbers: []int{3}},
		{
			Name: "track_parcel", Kind: inventory.Tool, Effects: []review.Effect{review.Read}, EffectNotes: []string{"`depot` selects a tenant"},
			Match: review.Yes, Reason: "track parcels", Description: "Looks a parcel up. Returns where a parcel is, with its scans.",
			Evidence:        append(cite("tools.json", 17, "Returns where a parcel is"), cite("tools.json", 25, `"readOnlyHint": true`)...),
			QuestionNumbers: []int{1},
		},
		{
			Name: "set_flag", Kind: inventory.Tool, Effects: []review.Effect{review.Write}, Match: review.Yes, Serves: []string{"flag late parcels"},
			AlsoGrants: []string{"clear flags"}, Evidence: cite("tools.json", 31, "Sets or clears a flag"), QuestionNumbers: []int{1},
		},
		{Name: "late_notice", Kind: inventory.Prompt, Effects: []review.Effect{review.Read}, Match: review.No, Evidence: cite("tools.json", 44, "Words an apology"), QuestionNumbers: []int{2}},
	}
}

// decidedDepot adds everything that people can state.
func decidedDepot(tb testing.TB) *review.Review {
	tb.Helper()
	r := depot(tb)
	r.Facts.Auth = cleared(tb, "a token from the vault")
	r.Observations = append(r.Observations, review.Observation{
		Topic: check.Authentication, Label: "Authentication", Deployment: "local", Text: "a token.", Evidence: cite(inventory.ReviewerFile, 0, "a token from the vault"),
	})
	r.Operations[2].ByReviewer = true
	row := &r.Capabilities[1]
	row.Match, row.Effects, row.Note = review.Yes, []review.Effect{review.Write}, "Seen in the demo."
	row.Derived = review.Derived{Match: review.Unknown, Effects: []review.Effect{}}
	r.Questions[0].Reply = &review.Reply{Text: cleared(tb, "Only ours."), By: review.ByOwner, Source: cleared(tb, "answers.txt"), Line: 7}
	r.Questions[3].Reply = &review.Reply{Text: cleared(tb, "After a day."), By: review.ByReviewer, Source: cleared(tb, "the vault's policy")}
	r.Reopened = []string{"`set_flag` has changed since its note was written."}
	r.Scanner = &review.ScannerResults{File: "scan.txt", SHA256: strings.Repeat("3c", 32), Text: cleared(tb, "HIGH  rule 7\n\t*two* findings <see below>\n")}
	r.Decision = &review.Decision{
		Choice: review.Narrow, Subset: []string{"track_parcel", "reroute"}, Rationale: cleared(tb, "Flags can wait."),
		Reviewer: cleared(tb, "Platform security"), Time: time.Date(2026, 3, 4, 9, 30, 0, 0, time.UTC),
		Suggested: review.Narrow, SuggestedSubset: r.Suggestion.Subset,
	}
	return r
}

// grown adds tools to the depot, of which every tenth matches the task.
func grown(tb testing.TB, tools int) *review.Review {
	tb.Helper()
	r := depot(tb)
	for i := range tools {
		row := review.Capability{
			Name: fmt.Sprintf("bay_tool_%d", i), Kind: inventory.Tool, Match: review.No, Effects: review.Effects()[i%3 : i%3+1+i%2],
			EffectNotes: []string{"`depot` selects a tenant"}, QuestionNumbers: []int{2},
			Evidence: append(cite("tools.json", 50+9*i, "Counts the parcels that wait in one loading bay of a depot, by carrier"), cite("tools.json", 55+9*i, "The depot's code")...),
		}
		if i%10 == 0 {
			row.Match, row.Reason, row.QuestionNumbers = review.Yes, "track parcels", []int{1}
			r.Suggestion.Subset = append(r.Suggestion.Subset, row.Name)
		}
		r.Capabilities = append(r.Capabilities, row)
	}
	return r
}
