package main

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/tui"
)

// reviewFolder moves to a new folder that holds the examples and the state folder.
func reviewFolder(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(projectRoot+"/examples")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	t.Setenv("XDG_STATE_HOME", filepath.Join(folder, "state"))
	return folder
}

func putFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func openHost(t *testing.T, flags inputFlags, paths ...string) (*reviewHost, tui.Opened, error) {
	t.Helper()
	host, err := newReviewHost(&flags, paths)
	if err != nil {
		t.Fatal(err)
	}
	opened, err := host.Open(*host.start())
	return host, opened, err
}

// openAndSave does what the screens do on starting.
func openAndSave(t *testing.T, flags inputFlags, paths ...string) (*reviewHost, *review.Review) {
	t.Helper()
	host, opened, err := openHost(t, flags, paths...)
	if err != nil {
		t.Fatal(err)
	}
	r := review.Analyse(opened.Server).Fit(opened.Task, opened.Answers.Operations).Apply(opened.Answers)
	if _, err := host.Save(r); err != nil {
		t.Fatal(err)
	}
	return host, r
}

func TestReviewWithoutATerminal(t *testing.T) {
	var stdout, stderr bytes.Buffer
	code := run([]string{"review", projectRoot + "/examples/tides"}, streams{in: strings.NewReader(""), out: &stdout, err: &stderr})
	if code != exitUsage || stdout.Len() > 0 || !strings.Contains(stderr.String(), "mcpvet draft") {
		t.Errorf("exit %d, printed %q and %q", code, &stdout, &stderr)
	}
}

func TestOwnRecordIsFoundForTheSameServerOnly(t *testing.T) {
	reviewFolder(t)
	first, _ := openAndSave(t, inputFlags{task: "Read the handbook", auth: "none"}, "notes-test")
	openAndSave(t, inputFlags{task: "Something else", record: "named.json"}, "notes-test")

	t.Chdir("notes-test")
	again, r := openAndSave(t, inputFlags{}, ".")
	if again.recordPath() != first.recordPath() || r.Task.String() != "Read the handbook" || r.Facts.Auth.String() != "none" {
		t.Errorf("resumed %s with task %q and facts %v", again.recordPath(), r.Task, r.Facts)
	}

	putFile(t, "tools.json", string(contentOf(t, "../tides/tools.json")))
	putFile(t, "initialize.json", "{}")
	other, r := openAndSave(t, inputFlags{}, ".")
	if other.recordPath() == first.recordPath() || !r.Facts.Auth.IsZero() {
		t.Errorf("another server at the same path took over %s, with facts %v", other.recordPath(), r.Facts)
	}
}

func TestARecordThatChangedOnDiskIsKept(t *testing.T) {
	reviewFolder(t)
	flags := inputFlags{task: "Read tides", record: "review.json"}
	host, r := openAndSave(t, flags, "tides")
	flags.task = "Find stations"
	openAndSave(t, flags, "tides")
	theirs := contentOf(t, "review.json")

	if _, err := host.Save(r); err == nil || !strings.Contains(err.Error(), "not overwritten") {
		t.Errorf("Save: %v", err)
	}
	if err := host.SaveAs("review.json", r); err == nil {
		t.Error("SaveAs took a file that exists")
	}
	if lines := host.finish(); len(lines) != 1 || !strings.HasSuffix(lines[0], host.recordPath()+" instead") {
		t.Errorf("on exit: %q", lines)
	}
	if !bytes.Contains(contentOf(t, host.recordPath()), []byte("Read tides")) || !bytes.Equal(contentOf(t, "review.json"), theirs) {
		t.Error("one of the two reviews was lost")
	}
}

func TestARecordThatCannotBeUsedStopsTheReview(t *testing.T) {
	reviewFolder(t)
	own, _ := openAndSave(t, inputFlags{}, "tides")
	for content, want := range map[string]string{
		`{"format": 1, "sugg`:             "cut short",
		`{"format": 3, "suggestion": {}}`: "format 3",
	} {
		for path, flags := range map[string]inputFlags{"review.json": {record: "review.json"}, own.recordPath(): {}} {
			putFile(t, path, content)
			if _, _, err := openHost(t, flags, "tides"); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
				t.Errorf("%s holding %s: %v", path, content, err)
			}
		}
	}
	openAndSave(t, inputFlags{record: "calendar.json"}, "calendar")
	if _, _, err := openHost(t, inputFlags{record: "calendar.json"}, "tides"); err == nil || !strings.Contains(err.Error(), "another server") {
		t.Errorf("a record of another server: %v", err)
	}
}

func TestExportSparesInputsAndTheRecord(t *testing.T) {
	reviewFolder(t)
	host, _ := openAndSave(t, inputFlags{taskFile: "tasks/tides.txt", record: "review.json"}, "tides")
	for _, path := range []string{"tides/tools.json", "tasks/tides.txt", "./review.json"} {
		if err := host.Export(path, []byte("report"), true); err == nil || string(contentOf(t, path)) == "report" {
			t.Errorf("%s was replaced", path)
		}
	}
	putFile(t, "old.md", "old")
	if err := host.Export("old.md", []byte("report"), false); !errors.Is(err, fs.ErrExist) {
		t.Errorf("an existing file: %v", err)
	}
	if err := host.Export("old.md", []byte("report"), true); err != nil || string(contentOf(t, "old.md")) != "report" {
		t.Errorf("replacing: %v", err)
	}
}

func TestExportSparesATicketInTheSuppliedFolder(t *testing.T) {
	reviewFolder(t)
	putFile(t, "tides/ticket.txt", "Read tides\n")
	host, _ := openAndSave(t, inputFlags{task: "Read tides"}, "tides")
	if err := host.Export("tides/ticket.txt", []byte("report"), true); err == nil {
		t.Error("the ticket was replaced")
	}
}

func TestARecordInTheSuppliedFolderLeavesTheReportAlone(t *testing.T) {
	reviewFolder(t)
	openAndSave(t, inputFlags{task: "Read tides", record: "tides/review.json"}, "tides")
	if !bytes.Equal(output(t, "draft", "tides", "--record", "tides/review.json", "--format", "json"), contentOf(t, "tides/review.json")) {
		t.Error("draft differs from the record")
	}
}

func TestLookingAtANewVersionDoesNotClaimToSaveIt(t *testing.T) {
	reviewFolder(t)
	host, _, err := openHost(t, inputFlags{record: "notes-test-review.json"}, "notes-test-next")
	if said := strings.Join(host.finish(), "\n"); err != nil || !strings.Contains(said, "still the review of the earlier files") {
		t.Errorf("got %q, %v", said, err)
	}
}

func TestOnlyTheUsersOwnNameIsRemembered(t *testing.T) {
	reviewFolder(t)
	host, r := openAndSave(t, inputFlags{record: "notes-test-review.json"}, "notes-test")
	if name := host.state.reviewer(); name != "" {
		t.Errorf("took %q from a colleague's record", name)
	}
	r.Decision.Time = host.Now()
	if _, err := host.Save(r); err != nil || host.state.reviewer() != "Security team" {
		t.Errorf("remembered %q, %v", host.state.reviewer(), err)
	}
}

func TestARecordThatIsAlsoAnInputIsNotReplaced(t *testing.T) {
	reviewFolder(t)
	openAndSave(t, inputFlags{task: "Read tides", record: "review.json"}, "tides")
	host, opened, err := openHost(t, inputFlags{scannerResults: "review.json", record: "review.json"}, "tides")
	if err != nil {
		t.Fatal(err)
	}
	_, err = host.Save(review.Analyse(opened.Server).Fit(opened.Task, nil).Apply(opened.Answers))
	if err == nil || !strings.Contains(err.Error(), "one of the inputs") {
		t.Errorf("saving over an input: %v", err)
	}
}
