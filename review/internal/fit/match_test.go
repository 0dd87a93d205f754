package fit

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/corpus"
)

// answer is a result with its rows by name.
type answer struct {
	Result
	rows map[string]Row
	yes  []string
}

func ask(server *inventory.Server, task string) answer {
	index := indexOf(server)
	a := answer{Result: index.Match(index.ReadTask(task)), rows: map[string]Row{}}
	for i, row := range a.Rows {
		name := server.Capabilities[i].Name.Value
		if a.rows[name] = row; row.Verdict == Yes {
			a.yes = append(a.yes, name)
		}
	}
	slices.Sort(a.yes)
	return a
}

func wantYes(t *testing.T, server *inventory.Server, task, names string) answer {
	t.Helper()
	a := ask(server, task)
	if got := strings.Join(a.yes, " "); got != names {
		t.Errorf("%q: yes for [%s], want [%s]", task, got, names)
	}
	return a
}

func notes(read, remove, export string) *inventory.Server {
	return serverOf(tool("notes_read", read, "path"), tool("notes_delete", remove, "path"), tool("notes_export", export, "url"))
}

var handbookTasks = []string{
	"Read the handbook", "Reading the handbook", "The agent only needs to read the team handbook.",
	"Answer questions from the employee handbook", "Staff need to look things up in our handbook.",
	"Search the handbook for leave rules", "Read-only access to the handbook", "Handbook lookup", "Handbook Q&A",
	"Answer staff questions from the HR handbook pages.", "Use the handbook to answer questions from new hires",
	"Tell staff what the handbook says about leave", "Help staff with questions about the handbook",
	"Answer policy questions from the handbook",
}

func TestHandbookIsReadFromNotes(t *testing.T) {
	for _, reader := range []string{
		"Returns the text of a note", "Returns the title and text of a note.", "Read a note by path",
		"Returns the text of a note. Also updates its last-read date.",
	} {
		for _, task := range handbookTasks {
			a := wantYes(t, notes(reader, "Deletes a note", "Sends the notes to a URL"), task, "notes_read")
			if a.rows["notes_delete"].Verdict != No || a.rows["notes_export"].Verdict != No {
				t.Errorf("%q: the other two must be no: %+v", task, a.rows)
			}
			if len(a.ScopeLimits) != 1 || !strings.HasSuffix(strings.ToLower(a.ScopeLimits[0]), "handbook") || len(a.Assumptions) != 1 {
				t.Errorf("%q: limits %q and assumptions %q must name the handbook", task, a.ScopeLimits, a.Assumptions)
			}
		}
	}
}

func TestBareSignaturesFitByNameAlone(t *testing.T) {
	for _, task := range handbookTasks {
		for name, row := range ask(notes("", "", ""), task).rows {
			if isReader := name == "notes_read"; row.Verdict != Unknown || row.ByName != isReader || (row.Serves != nil) != isReader {
				t.Errorf("%q: %s is %+v", task, name, row)
			}
		}
	}
}

func TestNameNeverEstablishesYes(t *testing.T) {
	for _, description := range []string{"", "Returns the tide for a harbour", "Deletes an invoice", "Devuelve las facturas de la empresa"} {
		wantYes(t, serverOf(tool("list_invoices", description)), "List invoices", "")
	}
}

func library() *inventory.Server {
	return serverOf(
		tool("search_books", "Searches books by title", "query"),
		tool("list_loans", "Lists the loans of the library"),
		tool("renew_loan", "Renews a loan", "loan_id"),
		tool("edit_loan", "Manages a loan", "loan_id", "action=renew|transfer|delete"),
		tool("add_review", "Adds a review to a book", "title"),
		tool("merge_records", "Merges two book records"),
		tool("send_notice", "Emails a notice to a borrower", "address"),
		tool("shell", "Runs a shell command on the library host", "command"),
	)
}

func TestLeastPrivilege(t *testing.T) {
	for task, names := range map[string]string{
		"Find books":                     "search_books",
		"Find deleted and merged books":  "search_books",
		"Review overdue loans":           "list_loans",
		"Write reviews of merged books":  "add_review",
		"Renew a loan":                   "list_loans renew_loan",
		"Paint walls":                    "",
		"Refund payments":                "",
		"Find books and refund payments": "search_books",
	} {
		wantYes(t, library(), task, names)
	}
}

func TestToManageIsNotToDelete(t *testing.T) {
	server := serverOf(tool("a", "Lists events"), tool("b", "Creates an event"), tool("c", "Updates an event"), tool("d", "Deletes an event"))
	wantYes(t, server, "Manage events", "a b c")
}

func TestGeneralToolCoversWhatItsArgumentChooses(t *testing.T) {
	for _, general := range []inventory.Capability{
		tool("yard_get", "Lists assets", "asset_type=crane|barge"),
		tool("yard_list", "Lists assets", "method=list_cranes|list_barges"),
	} {
		server := serverOf(general, tool("get_crane_log", "Returns the log of a crane", "crane_id"), tool("list_shifts", "Lists shifts"))
		if row := ask(server, "Read a crane's log").rows[general.Name.Value]; row.Verdict == No {
			t.Errorf("%s can supply crane_id: %+v", general.Name.Value, row)
		}
	}
}

func TestWordsThatNoYesAccountsForLeaveDoubt(t *testing.T) {
	server := serverOf(tool("get_menu", "Returns the canteen menu"), tool("post_message", "Posts a message in a channel", "text"),
		tool("get_rota", "Returns the cleaning rota"), tool("delete_menu", "Deletes the canteen menu"))
	rows := ask(server, "Post the canteen menu in the channel").rows
	for name, want := range map[string]Verdict{"post_message": Yes, "get_menu": Unknown, "get_rota": No, "delete_menu": No} {
		if rows[name].Verdict != want {
			t.Errorf("%s is not %s: %+v", name, want, rows[name])
		}
	}
}

func TestShellThatReturnsOutputServesNoReading(t *testing.T) {
	server := serverOf(tool("exec_on_kiosk", "Executes a command on a kiosk and returns the output"), tool("get_devices", "Lists devices"))
	if row := ask(server, "Show which kiosks are running").rows["exec_on_kiosk"]; row.Verdict == Yes {
		t.Errorf("%+v", row)
	}
}

func TestSuperlativeMatchesItsAdjective(t *testing.T) {
	wantYes(t, serverOf(tool("a", "Lists the newest barges"), tool("b", "Lists the deepest barges")), "List deep barges", "b")
}

func TestRowsExplainThemselves(t *testing.T) {
	rows := ask(library(), "Renew a loan").rows
	for name, want := range map[string]Row{
		"renew_loan": {
			Verdict: Yes, Serves: []int{0}, Reason: "renew a loan", Explanation: "Serves “renew a loan”: it says `Renews` and `loan`.",
			Evidence: []inventory.Citation{{File: "tools.json", Line: 1, Quote: "Renews a loan"}}, Words: []string{"Renews", "loan"},
		},
		"list_loans": {
			Verdict: Yes, Supports: []string{"renew_loan"}, Reason: "look-up for `renew_loan`",
			Explanation: "A read-only look-up that supplies `loan_id`, which `renew_loan` requires.",
			Evidence:    []inventory.Citation{{File: "tools.json", Line: 1, Quote: "Lists the loans of the library"}},
		},
		"edit_loan": {
			Verdict: No, Reason: "`renew_loan` serves with less access", Explanation: "For “renew a loan”, `renew_loan` serves with less access.",
		},
	} {
		if !reflect.DeepEqual(rows[name], want) {
			t.Errorf("%s:\n got %+v\nwant %+v", name, rows[name], want)
		}
	}
}

func TestProhibitions(t *testing.T) {
	rows := wantYes(t, library(), "Transfer a loan. Never delete loans or contact borrowers.", "edit_loan list_loans").rows
	if row := rows["edit_loan"]; !slices.Equal(row.Violates, []int{1}) || !slices.Contains(row.AlsoGrants, "delete loans") {
		t.Errorf("a needed tool must say what else it grants: %+v", row)
	}
	if row := rows["send_notice"]; row.Verdict != No || row.Reason != "forbidden" || !slices.Equal(row.Violates, []int{2}) {
		t.Errorf("send_notice: %+v", row)
	}
	if row := rows["add_review"]; row.Violates != nil {
		t.Errorf("add_review does nothing that is forbidden: %+v", row)
	}
	if row := wantYes(t, library(), "Add a review. Do not change anything else.", "add_review").rows["add_review"]; row.Violates != nil {
		t.Errorf("the change that the task asks for is not forbidden: %+v", row)
	}
}

func TestResourcesAndPromptsOnlyServeReading(t *testing.T) {
	server := library()
	hours := tool("hours", "Opening hours of each branch")
	hours.Kind = inventory.Resource
	server.Capabilities = append(server.Capabilities, hours)
	wantYes(t, server, "Look up opening hours", "hours")
	wantYes(t, server, "Change the opening hours", "")
}

func TestWithoutOperationsEverythingIsUnknown(t *testing.T) {
	for _, task := range []string{"", "Buscar los libros de la biblioteca"} {
		for name, row := range ask(library(), task).rows {
			if row.Verdict != Unknown {
				t.Errorf("%q: %s is %s", task, name, row.Verdict)
			}
		}
	}
}

func TestLongTaskSaysThatItWasCutShort(t *testing.T) {
	operations := slices.Repeat([]Operation{{Text: "find books"}}, 2*mostDemands)
	if result := indexOf(library()).Match(operations); !slices.ContainsFunc(result.Assumptions, func(s string) bool { return strings.Contains(s, "long") }) {
		t.Errorf("assumptions: %q", result.Assumptions)
	}
}

func TestSamples(t *testing.T) {
	for _, c := range []struct{ sample, task, yes string }{
		{"github", "Triage new issues: read them, label them and comment. Never touch code.", "add_issue_comment issue_read list_issues update_issue_labels"},
		{"github", "Send invoices", ""},
		{"notion", "Answer questions from the HR handbook", "API-post-search API-retrieve-page-markdown"},
		{"notion", "Answer staff questions from the HR handbook pages. It must not edit anything.", "API-post-search API-retrieve-page-markdown"},
		{"notion", "Respond to staff questions using the HR handbook", "API-post-search API-retrieve-page-markdown"},
		{"github", "Investigate failing CI runs", "actions_list get_job_logs"},
		{"github", "Write release notes from merged pull requests", "list_pull_requests"},
		{"kubernetes", "List pods and read their logs", "kubectl_get kubectl_logs"},
		{"postgres", "Find slow queries and recommend indexes", "analyze_query_indexes get_top_queries"},
		{"git", "Show the history and diffs of the repository, read-only", "git_diff git_log"},
		{"git", "Stage the changes and commit them", "git_add git_commit"},
		{"github", "Fix typos in the docs on a new branch", "create_branch create_or_update_file"},
		{"memory", "Remember facts about customers", "add_observations create_entities"},
		{"playwright", "Log in to the portal", "browser_click browser_navigate browser_type"},
		{"playwright", "Scrape prices from supplier websites", "browser_navigate browser_snapshot"},
		{"filesystem", "Read and search the docs folder", "list_directory read_text_file search_files"},
		{"playwright", "Open our site, click through the checkout and take screenshots", "browser_click browser_navigate browser_take_screenshot"},
		{"stripe", "Give unhappy shoppers their money back", "create_refund"},
		{"brave-search", "Search the web and the news", "brave_news_search brave_web_search"},
	} {
		wantYes(t, corpus.Sample(t, c.sample), c.task, c.yes)
	}
}

func FuzzMatch(f *testing.F) {
	f.Add("Read the handbook and label it. Never delete.", "get_page", "[Wiki] Makes edits to, or lists, a page", "action=close|get_all")
	f.Fuzz(func(t *testing.T, task, name, description, argument string) {
		server := library()
		server.Capabilities = append(server.Capabilities, tool(name, description, argument))
		for _, row := range ask(server, task).Rows {
			if row.Explanation == "" || row.Verdict == Yes && (row.Reason == "" || len(row.Evidence) == 0) {
				t.Errorf("unexplained row: %+v", row)
			}
		}
	})
}
