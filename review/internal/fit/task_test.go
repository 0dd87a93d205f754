package fit

import (
	"strings"
	"testing"
)

// stepsOf writes a task's operations on one line, with ! before a ban.
func stepsOf(task string) string {
	var texts []string
	for _, op := range indexOf(serverOf()).Read(task).Operations {
		texts = append(texts, map[bool]string{true: "!"}[op.Forbidden]+op.Text)
	}
	return strings.Join(texts, "; ")
}

func TestAListIsReadWithItsLead(t *testing.T) {
	const want = "list loans; !renew loans; !merge records"
	for _, task := range []string{
		"It has to:\n- list loans\n\nIt must never:\n- renew loans\n- merge records",
		"It has to:\r\n• List loans\r\n\r\nIt should not be able to:\r\n\r\n• Renew loans\r\n\r\n• Merge records\r\n",
		"## In scope\n1. List loans\n## Out of scope\n1. Renew loans\n2. Merge records",
		"h2. Needs\n* list loans\nh2. Excluded\n* renew loans\n* merge records",
		"**Wanted**\n- [ ] list loans\n\n**Not allowed**\n- [ ] renew loans\n- [ ] merge records",
		"- Needs:\n  - list loans\n- Forbidden:\n  - renew loans\n  - merge records",
		"In scope\nList loans\nOut of scope\nRenew loans\nMerge records",
		"✅ list loans\n❌ renew loans\n🚫 merge records",
		"- ✔️ list loans\n- ✗ renew loans\n- ✖️ merge records",
		"What should it do? List loans\nWhat must it never do? Renew loans\nWhat should it not do? Merge records",
		"What should it do?\nList loans\n\nWhat must it not do?\nRenew loans\nMerge records",
		"✅ Allowed\n- list loans\n❌ Forbidden\n- renew loans\n- merge records",
		"Needs: list loans\nOut of scope: renew loans\nProhibited: merge records",
	} {
		if got := stepsOf(task); got != want {
			t.Errorf("%q gives %q", task, got)
		}
	}
}

func TestTheLeadEndsWithItsList(t *testing.T) {
	task := "It must not:\n- renew loans\n\nWe need it to:\n- list loans"
	if got := stepsOf(task); got != "!renew loans; list loans" {
		t.Errorf("%q", got)
	}
}

func TestEachItemOfAListOfNeedsIsAStep(t *testing.T) {
	task := "Librarians should get:\n- Overdue loans\n- Shelf occupancy\n- Zzyzx\n- Fines by branch"
	if got := stepsOf(task); got != "overdue loans; shelf occupancy; zzyzx; fines by branch" {
		t.Errorf("%q", got)
	}
}

func TestAWrappedSentenceIsOneStep(t *testing.T) {
	task := "For the new reading room on the second floor we need it to list the\nloans that are overdue."
	if got := stepsOf(task); got != "list the loans that are overdue" {
		t.Errorf("%q", got)
	}
}

func TestALoneVerbSharesTheNextObject(t *testing.T) {
	if got, want := stepsOf("Search and read new loans, renew them and add reviews."), "search new loans; read new loans; renew them; add reviews"; got != want {
		t.Errorf("%q, want %q", got, want)
	}
}

func TestAStepStaysWhole(t *testing.T) {
	for task, want := range map[string]string{
		"It should post a daily summary to #front-desk.": "post a daily summary to #front-desk",
		"Don't forget to list the loans.":                "list the loans",
		"list loans, everything else is out of scope":    "list loans; !everything else is out of scope",
		"It should run read-only queries on the loans.":  "run read-only queries on the loans; !read-only",
	} {
		if got := stepsOf(task); got != want {
			t.Errorf("%q, want %q", got, want)
		}
	}
}

func TestExplicitBans(t *testing.T) {
	for sentence, want := range map[string]string{
		"Never merge, close or delete records.":                     "Never merge, close or delete records",
		"The bot must not write, just read.":                        "The bot must not write",
		"It shouldn't email anyone; reading is fine.":               "It shouldn't email anyone",
		"List loans and do not renew them.":                         "do not renew them",
		"List loans, change nothing, and report back.":              "change nothing",
		"Nothing may be deleted.":                                   "Nothing may be deleted",
		"Browse the shelves (read only).":                           "read only",
		"Readonly please":                                           "Readonly",
		"Read only the first page.":                                 "",
		"It is not read-only.":                                      "",
		"We never get round to the overdue loans.":                  "",
		"I can never find a thing.":                                 "",
		"List members who never borrowed a book.":                   "",
		"Check every shelf so that nothing gets deleted.":           "",
		"Today the agent cannot see the catalogue.":                 "",
		"We don't have a way to renew loans.":                       "",
		"List loans - not erase members.":                           "not erase members",
		"List loans that are open, not overdue.":                    "",
		"Set it up so it can list loans but cannot renew them.":     "cannot renew them",
		"It can list loans but cannot renew them, so we need this.": "",
		"Make sure the bot can't renew loans.":                      "Make sure the bot can't renew loans",
		"Make sure it doesn't miss a loan.":                         "",
		"Don't forget to renew the loans.":                          "",
	} {
		var got []string
		for _, ban := range explicitBans(sentence) {
			got = append(got, sentence[ban.start:ban.end])
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q gives %q, want %q", sentence, got, want)
		}
	}
}

func TestAComplaintForbidsNothing(t *testing.T) {
	for _, task := range []string{
		"At the moment the assistant can't see the catalogue, so it makes titles up. It should search books.",
		"Problems today:\n❌ cannot search books\n\nIt should search books.",
		"Today it cannot:\n- search books\n\nIt should search books.",
	} {
		if got := stepsOf(task); strings.Contains(got, "!") || !strings.Contains(got, "search books") {
			t.Errorf("%q gives %q", task, got)
		}
	}
}

func TestABanOnAllChanges(t *testing.T) {
	for ban, want := range map[string]bool{
		"No writes": true, "read-only": true, "it must not change anything": true, "never create or modify any data": true, "don't make changes": true,
		"never alter data or tables": true, "never write or delete data": true, "it must not change any data or schema": true,
		"no write access": true, "no write operations": true, "never change or drop anything": true,
		"never change billing data or invoices": false, "never change prices": false, "never delete anything": false,
		"no writes to production": false, "change nothing else": false,
	} {
		read := indexOf(serverOf(toolOf("list_books", "Lists the books."))).Read("")
		if read.Match([]Operation{{Text: ban, Forbidden: true}}).BansChanges != want {
			t.Errorf("%q: want %t", ban, want)
		}
	}
}

func TestTheWordsOfOneBanDoNotLoosenAnother(t *testing.T) {
	read := indexOf(serverOf(toolOf("list_books", "Lists the books."))).Read("List the books. It must not change any data, and must not see our other branches.")
	if !read.Match(read.Operations).BansChanges {
		t.Errorf("changes are not banned by %+v", read.Operations)
	}
}

func TestAShortOrderIsNoBan(t *testing.T) {
	for task, want := range map[string]bool{
		"Read notes. Refund payments.": false, "List loans. Delete books.": false, "List loans. Waive fines.": false,
		"List loans. No deletions.": true, "List loans. Leave fines alone.": true,
	} {
		operations := indexOf(library()).Read(task).Operations
		if len(operations) != 2 || operations[1].Forbidden != want {
			t.Errorf("%q: %+v", task, operations)
		}
	}
}
