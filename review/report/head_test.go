package report_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/internal/fixture"
	"github.com/mcpvet/mcpvet/review/report"
)

func headOf(t *testing.T, r *review.Review) (head, body string) {
	t.Helper()
	head, body, _ = strings.Cut(render(t, r, report.Markdown), "\n## ")
	return head, body
}

func TestManyHoldsLeaveRoomForAStepWithoutATool(t *testing.T) {
	var rules string
	for i := range 6 {
		rules += fmt.Sprintf("[[rule]]\ntext = 'Is point %d settled?'\nask = true\n", i)
	}
	policy, err := review.ReadPolicy("policy.toml", "", fixture.Text(t, rules))
	if err != nil {
		t.Fatal(err)
	}
	c := fixture.Case{Tools: fixture.Notes().Tools, Task: "Read notes and book a flight to Oslo.", Auth: "none"}
	head, body := headOf(t, c.Review(t, review.Answers{Policy: policy}))
	contains(t, head, "point 2", "serves “book a flight", "Q5 and Q6 block", "6 cannot be told")
	contains(t, body, "Further reasons", "point 5")
	if strings.Contains(head, "point 3") || strings.Contains(head, "Controls") {
		t.Errorf("the head of a hold says too much:\n%s", head)
	}
}

func TestTheHeadIsAboutTheSubset(t *testing.T) {
	c := fixture.Case{
		Tools:  fixture.List(fixture.ReadNote, fixture.Tool("shell", "Runs a shell command.", "command")),
		README: "# Notes\n\nAn MCP server. It collects anonymous usage data.\n", Task: "Read notes", Auth: "none",
	}
	r := c.Draft(t)
	head, _ := headOf(t, r)
	contains(t, head, "the subset is described as only reading", "1 capability can execute", "enable only these tools", "reports on its use")
	if strings.Contains(head, "free-form") {
		t.Errorf("the head dwells on a tool that is left out:\n%s", head)
	}
	head, _ = headOf(t, c.Review(t, r.WithRows(fixture.ToolID("shell"), func(a *review.RowAnswer) { a.Match = review.Yes })))
	contains(t, head, "1 can execute.", "confine its commands", "`shell` takes free-form commands", "reports on its use")
}

func TestSuppliedTextStaysTextInTheRegisterAndSARIF(t *testing.T) {
	const hostile = "=cmd|[x](https://a.example) {0}\n@all\x1b[2J"
	entries := []report.Entry{{Server: hostile, Version: " +1", Reviewer: `a;"-1`}}
	table, _ := report.Register(entries, report.Markdown)
	sheet, _ := report.Register(entries, report.CSV)
	contains(t, string(sheet), "\n'=cmd|", ` @all\u{001B}[2J,' +1,`, `"a;'""-1"`)
	if shown := parseMarkdown(string(table)).shown; strings.Count(string(table), "\n") != 3 || !strings.Contains(shown, "[x](https://a.example)") {
		t.Errorf("the table became markup:\n%s", table)
	}

	r := depot(t)
	r.Suggestion.Reasons = []string{hostile}
	var log struct {
		Runs []struct {
			Results []struct{ Message struct{ Text string } }
		}
	}
	if err := json.Unmarshal([]byte(render(t, r, report.SARIF)), &log); err != nil {
		t.Fatal(err)
	}
	contains(t, log.Runs[0].Results[0].Message.Text, `\[x\](https\[:\]//a.example) {{0}}`, "001B")
}

func TestAQuestionOnPartOfAGroupStandsInTheBody(t *testing.T) {
	r := grown(t, 60)
	r.Capabilities[30].QuestionNumbers = []int{5}
	contains(t, render(t, r, report.Markdown), "more capabilities", " more |", "**Q5.", "## Authentication", "## Appendix")
}

func TestADecisionMakesTheControlsItsTerms(t *testing.T) {
	r := decidedDepot(t)
	contains(t, render(t, r, report.Markdown), "Controls to put in place:", "Controls to put in place for the tools")
	r.Decision.Choice = review.Reject
	contains(t, render(t, r, report.Markdown), "Controls to put in place if the server is allowed later")
}

func TestOnlyAnAcceptedAnswerTakesThePlaceOfUnknown(t *testing.T) {
	for reading, want := range map[review.Reading][]string{
		review.Accepted:     {"runs is answered in Q", "**Transport:** answered by the owner", "licence answered by the owner"},
		review.Unacceptable: {"runs is unknown", "**Transport:** unknown.", "licence unknown."},
		"":                  {"runs is unknown", "**Transport:** unknown.", "licence unknown."},
	} {
		r := fixture.Notes().Draft(t)
		for i := range r.Questions {
			r.Questions[i].Reply = &review.Reply{Text: cleared(t, "See our page."), By: review.ByOwner, Reading: reading}
		}
		contains(t, render(t, r, report.Markdown), want...)
	}
}
