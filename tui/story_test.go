package tui

import (
	"strings"
	"testing"

	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/allowlist"
	"github.com/mcpvet/mcpvet/review/record"
	"github.com/mcpvet/mcpvet/review/report"
	"github.com/mcpvet/mcpvet/secretgate"
)

// reopen starts a new run on the host, with the record as it would come from disk.
func (d *driver) reopen() *driver {
	d.Helper()
	encoded, _ := record.Encode(d.host.saved)
	doc, err := secretgate.Clear("record.json", encoded)
	if err == nil {
		d.host.saved, err = record.Decode(doc)
	}
	if err != nil {
		d.Fatal(err)
	}
	return drive(d.TB, d.host, "README.md", "tools.json")
}

// reports checks that the saved review's report says each phrase or, after a "!", does not.
func (d *driver) reports(phrases ...string) *driver {
	d.Helper()
	rendered, _ := report.Render(d.host.saved, report.Markdown)
	for _, phrase := range phrases {
		if words, absent := strings.CutPrefix(phrase, "!"); strings.Contains(string(rendered), words) == absent {
			d.Fatalf("want %q in\n%s", phrase, rendered)
		}
	}
	return d
}

// fill types into one field after another.
func (d *driver) fill(values ...string) *driver {
	d.Helper()
	for _, value := range values {
		d.press("ctrl+u").paste(value).press("enter")
	}
	return d
}

// moveTo goes down the list until the row under the cursor holds the words.
func (d *driver) moveTo(words string) *driver {
	d.Helper()
	d.press("g")
	for range 60 {
		for line := range strings.Lines(d.app.View()) {
			if strings.Contains(line, "│ > ") && strings.Contains(line, words) {
				return d
			}
		}
		d.press("j")
	}
	d.Fatalf("no row holds %q\n%s", words, d.app.View())
	return d
}

func (d *driver) allowlistSays(want string) {
	d.Helper()
	snippet, err := allowlist.For(d.host.saved, allowlist.Codex, "library")
	said := strings.Join(snippet.Caveats, " ")
	if err != nil {
		said = "refused: " + err.Error()
	}
	if !strings.Contains(said, want) {
		d.Fatalf("the allowlist says %q, want %q", said, want)
	}
}

func TestFromRequestThroughLapseToANewVersion(t *testing.T) {
	d := driveLibrary(t)
	d.press("4 e enter E enter")
	owner, requester := d.host.files["library-server-questions.txt"], d.host.files["library-server-requester-questions.txt"]
	if strings.Contains(owner, "justification") || !strings.Contains(requester, "justification") || strings.Contains(requester, "authenticated") {
		t.Fatalf("the owner gets\n%s\nand the requester\n%s", owner, requester)
	}

	// A bad answer is unread, and then a finding that holds.
	const bad = "No authentication. The port is open to everyone."
	d.host.files["reply.txt"] = strings.Replace(strings.Replace(owner, "Answer:", "Answer: "+bad, 1), "Answer:\n", "Answer: It sorts shelves.\n", 1)
	d.press("l").fill("reply.txt").shows("unread").reports("has not yet read 2 answers", "claim, not yet read")
	d.press("space y").reports("has not yet read 1 answer ", "accepted by the reviewer")
	d.press("space").shows(bad, "It bears on").press("n").fill("Anyone can call it", "Loans are changed by strangers", "Put it behind the gateway", "Library IT")
	d.fill("3/4/31").shows("year-month-day").fill("30 days").shows("The suggestion is now hold")
	d.press("5 G v F j enter").shows("Cited in F1")
	d.reports("!Unread answers", "F1: Anyone can call it", "due 3 April 2031", "`reply.txt:", "`README.md:5`", "A retest that resolves F1")
	d.equal(d.host.saved.Format, review.NewestFormat)
	d.allowlistSays("refused")

	// The remedy is retested, and the decision has conditions and an end.
	d.press("7 g t").fill("Call it without a login").press("j enter").shows("resolved")
	d.press("4").moveTo("How is access").press("enter").fill("OAuth at the gateway", "the retest")
	d.press("6 n enter").fill("Only loans").paste("Security team").press("tab").fill("Staff only; log every call", "2031-03-04")
	d.shows("must lapse after").fill("6 months").shows("lapses 2031-09-04")
	d.reports("- Staff only.", "- Log every call.", "on 4 September 2031", "F1 (resolved)", "!Open findings")
	d.allowlistSays("`log every call`")

	d.host.later = 183
	d.reopen().reports("(decided)")
	d.host.later = 184
	d = d.reopen().shows("lapsed on 2031-09-04").reports("(lapsed)", "a new one is due")
	d.allowlistSays("refused: the decision lapsed")

	// The next version is rejected. The name is remembered, and so is what went before.
	d.host.files["tools.json"] = toolList(append(libraryTools(), tool{"run_script", "Runs a shell script.", "script"}))
	d = d.reopen().shows("1 capability is new").press("6 r").shows("Security team").fill("It now runs scripts").press("enter")
	d.reports("Decision: reject", "Earlier decisions", "Conditions: Staff only", "Call it without a login")
	d.equal(len(d.host.saved.Answers.History), 1)
	d.allowlistSays("refused: the reviewer rejected")
	d.host.files["README.md"] += "\nNow faster.\n"
	d.reopen().press("ctrl+s").allowlistSays("refused: the reviewer rejected")
}

func TestSayAndUnsay(t *testing.T) {
	d := driveLibrary(t).press("7").reports("Have the client ask a person")
	d.moveTo("Confirmation").press("d").shows("struck").reports("!Have the client ask a person", "struck 1 statement")
	d.equal(strings.Contains(d.host.saved.Answers.Edits[0].Original, "Have the client ask"), true)
	d.moveTo("Transport").press("enter").fill("stdio, as the demo showed").press("h")
	d.press("a j j j j j j enter").fill("Renew a loan twice. Expected: one new date.")
	d.press("a enter").fill("A pilot for one branch")
	d = d.reopen().reports("!Have the client ask a person", "**Transport:** Corrected by the reviewer: stdio, as",
		"- Transport. Corrected by the reviewer: stdio", "Added by the reviewer: A pilot", "Renew a loan twice. **Expected:** one new date")
	d.equal(d.host.saved.Format, review.Format)

	// What was struck of one tool is said again once it is about two.
	d.row("create_shelf").press("y").reports("Have the client ask a person", "no longer makes in those words")
	d.press("z 7").moveTo("Confirmation").press("r").reports("Have the client ask a person", "!struck 1")
	d.press("F").shows("Confirmation: Have the client").press("enter enter enter enter enter").reports("F1 (open).")
	d.press("g d").reports("!Risk record")
}

func TestAQuestionCanBeStruckUnlessItBlocks(t *testing.T) {
	d := driveLibrary(t).press("4 x").shows("Only an answer lifts a hold").moveTo("Needs justification").press("x")
	d.reports("!what requires this access", "struck 1 statement (a question)")
	d.press("7 a G k enter").fill("Who is on call for it?").press("4 e enter")
	d.equal(strings.Contains(d.host.files["library-server-questions.txt"], "Who is on call for it?"), true)
	d.row("search_books").press("n").reports("what requires this access")
}

func TestAnApprovedRowSetToNoWarns(t *testing.T) {
	d := driveLibrary(t).press("6 n enter").fill("A pilot", "Security team")
	d.row("search_books").press("n").shows("The decision still allows search_books").reports("still allows `search_books`")
}

func TestNamesStayRecognisableAt80Columns(t *testing.T) {
	host, start := library(), strings.Repeat("catalogue_", 6)
	host.files["tools.json"] = toolList([]tool{{start + "get", "Gets a book."}, {start + "drop", "Deletes a book."}})
	host.files["package.json"] = `{"name": "lending-library", "version": "3.1.0"}`
	d := drive(t, host, "package.json", "tools.json").shows("catalogue_get", "catalogue_drop")
	for _, key := range strings.Fields("1 2 3 4 5 6 7") {
		if head := strings.SplitN(d.press(key).app.View(), "\n", 3); !strings.Contains(head[0]+head[1], "lending-library 3.1.0") {
			t.Errorf("screen %s does not name the server: %q", key, head[:2])
		}
	}
}

func TestAFindingCanBeStartedOnEveryScreen(t *testing.T) {
	d := driveLibrary(t)
	for key := range strings.FieldsSeq("1 2 3 4 5 6 7 8") {
		d.press(key + " F").shows("New finding").press("esc")
	}
}
