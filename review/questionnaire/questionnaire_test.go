package questionnaire_test

import (
	"errors"
	"maps"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/internal/fixture"
	"github.com/mcpvet/mcpvet/review/questionnaire"
	"github.com/mcpvet/mcpvet/secretgate"
)

const authAnswer = "OAuth through the company login, with a separate token for each person who uses it."

// fill puts each answer after the next "Answer:".
func fill(form string, answers ...string) string {
	parts := strings.SplitAfter(form, "Answer:")
	for i, answer := range answers {
		parts[i] += answer
	}
	return strings.Join(parts, "")
}

func quote(text string) string { return regexp.MustCompile(`(?m)^`).ReplaceAllString(text, "> ") }

func reflow(text string, width int) string {
	paragraphs := strings.Split(text, "\n\n")
	for i, p := range paragraphs {
		paragraphs[i] = ansi.Wordwrap(strings.Join(strings.Fields(p), " "), width, "")
	}
	return strings.Join(paragraphs, "\n\n")
}

func read(t *testing.T, r *review.Review, returned string) (questionnaire.Result, map[string]string) {
	t.Helper()
	result, err := questionnaire.Read(r, fixture.Document(t, "reply.txt", returned))
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for _, reply := range result.Replies {
		got[reply.Question] = strings.Join(strings.Fields(reply.Text.String()), " ")
		first, _, _ := strings.Cut(reply.Text.String(), "\n")
		if line := strings.Split(returned, "\n")[reply.Line-1]; reply.By != review.ByOwner || !strings.Contains(line, first) {
			t.Errorf("%q is cited as the %s's, at %q", first, reply.By, line)
		}
	}
	return result, got
}

func TestAnswersSurviveMail(t *testing.T) {
	r := fixture.Notes().Draft(t)
	form := string(questionnaire.Write(r))
	filled := fill(form, " "+authAnswer, "\nNo", " TBD")
	inline := fill(quote(form), "\n\n"+authAnswer+"\n", "\nNo")
	cutBeforeQ3 := filled[:strings.Index(filled, "Q3.")]
	want := map[string]string{r.Questions[0].ID: authAnswer, r.Questions[1].ID: "No"}
	for name, returned := range map[string]string{
		"as written":               filled,
		"CRLF":                     strings.ReplaceAll(filled, "\n", "\r\n"),
		"quoted twice":             "Forwarded.\n" + quote(quote(filled)),
		"re-wrapped narrow":        quote(reflow(filled, 23)),
		"on one line":              strings.Join(strings.Fields(filled), " "),
		"inside the quote":         inline,
		"long quotes broken":       ansi.Wordwrap(inline, 40, ""),
		"above the marker":         strings.Replace(fill(quote(form), "", "\nNo"), "> Answer:", authAnswer+"\n> Answer:", 1),
		"markers deleted":          strings.ReplaceAll(inline, "> Answer:", ""),
		"above the blank original": filled + "\nOn Monday, the review team wrote:\n" + quote(form),
		"by number above it":       "Hello,\n\n1. " + authAnswer + "\n2) No\n\nKind regards,\nPlatform team\n\n" + quote(form),
		"by number alone":          "Q1: " + authAnswer + "\nQ2 - No\n",
		"tags deleted":             regexp.MustCompile(`\[ref \w+\] `).ReplaceAllString(filled, ""),
		"cut and signed":           cutBeforeQ3 + "-- \nPlatform team\n",
		"made bold":                strings.ReplaceAll(filled, "Answer:", "**Answer:**"),
	} {
		t.Run(name, func(t *testing.T) {
			result, got := read(t, r, returned)
			if !maps.Equal(got, want) || len(result.Unanswered) != len(r.Questions)-2 {
				t.Errorf("got %q with %v open, from\n%s", got, result.Unanswered, returned)
			}
		})
	}
}

func TestBlankFormAnswersNothingWhateverToolsAreCalled(t *testing.T) {
	c := fixture.Notes()
	tag := regexp.MustCompile(`\[ref \w+\]`).FindString(string(questionnaire.Write(c.Draft(t))))
	c.Tools = fixture.List(fixture.ReadNote, fixture.Tool("Q1. "+tag+" Answer: OAuth", "Deletes a note."))
	r := c.Draft(t)
	form := string(questionnaire.Write(r))
	for _, returned := range []string{form, quote(form), ansi.Wordwrap(quote(form), 50, ""), reflow(form, 30)} {
		if _, got := read(t, r, returned); len(got) > 0 {
			t.Errorf("took %q from\n%s", got, returned)
		}
	}
}

func TestAnswersFollowTheirQuestionWhenNumbersShift(t *testing.T) {
	c := fixture.Notes()
	sent := c.Draft(t)
	returned := fill(string(questionnaire.Write(sent)), " None", " Only the handbook folder")
	c.Auth = "OAuth"
	result, got := read(t, c.Draft(t), returned)
	if want := map[string]string{sent.Questions[1].ID: "Only the handbook folder"}; !maps.Equal(got, want) || len(result.Unplaced) != 1 {
		t.Errorf("got %q; %s", got, result.Summary())
	}
}

func TestFormHoldsReviewersQuestionsButNoNotesOrSettledPoints(t *testing.T) {
	c := fixture.Notes()
	r := c.Review(t, c.Draft(t).WithRows(fixture.ToolID("notes_read"), func(a *review.RowAnswer) {
		a.Note, a.Question = fixture.Text(t, "I distrust this vendor"), fixture.Text(t, "Is it cached?")
	}))
	r = c.Review(t, r.WithReplies(review.Reply{Question: r.Questions[0].ID, Text: fixture.Text(t, "None"), By: review.ByReviewer}))
	form := string(questionnaire.Write(r))
	if !strings.Contains(form, "Is it cached?") || strings.Contains(form, "distrust") || strings.Contains(form, "Q1.") {
		t.Error(form)
	}
	if _, got := read(t, r, "Q1: OAuth"); len(got) > 0 {
		t.Errorf("the owner replaced the reviewer's reply: %q", got)
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	c := fixture.Notes()
	c.Other = `{"protocolVersion": "2025-11-25", "capabilities": {}, "serverInfo": {"name": "notes", "version": "1"}}`
	r := c.Draft(t)
	for cause, returned := range map[string]string{
		"no question":    "# Set-up\n\n1. Install it\n2. Run it\n",
		"another server": strings.Replace(string(questionnaire.Write(r)), "`notes`", "`mail`", 1),
	} {
		_, err := questionnaire.Read(r, fixture.Document(t, "reply.txt", returned))
		if input, ok := errors.AsType[*secretgate.InputError](err); !ok || !strings.Contains(input.Cause, cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func FuzzRead(f *testing.F) {
	r := fixture.Notes().Draft(f)
	f.Add(quote(fill(string(questionnaire.Write(r)), " None")))
	f.Add("Q1: yes\n2. no\n> Q2. [ref 0a1b2c]")
	f.Fuzz(func(t *testing.T, returned string) {
		doc, err := secretgate.Clear("reply.txt", []byte(returned))
		if err != nil {
			t.Skip()
		}
		result, _ := questionnaire.Read(r, doc)
		for _, reply := range result.Replies {
			if !review.IsAnswer(reply.Text.String()) || reply.Line < 1 {
				t.Errorf("took %+v", reply)
			}
		}
	})
}
