package main

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/record"
	"github.com/mcpvet/mcpvet/secretgate"
)

// documentedScripts returns the commands of the manual's workflow, and its hook.
func documentedScripts(t *testing.T) (workflow, hook string) {
	t.Helper()
	blocks := regexp.MustCompile("(?s)```yaml\n(.*?)```.*```sh\n(.*?)```").FindSubmatch(contentOf(t, projectRoot+"/docs/policy.md"))
	var parsed struct {
		Jobs map[string]struct{ Steps []struct{ Run string } }
	}
	if err := yaml.Unmarshal(blocks[1], &parsed); err != nil {
		t.Fatal(err)
	}
	for _, step := range parsed.Jobs["mcp"].Steps {
		workflow += step.Run + "\n"
	}
	return workflow, string(blocks[2])
}

func TestTheManualsWorkflowAndHook(t *testing.T) {
	needProgram(t, "sh")
	workflow, hook := documentedScripts(t)
	server := os.DirFS(absolute(projectRoot + "/examples/notes-test"))
	t.Chdir(t.TempDir())
	t.Setenv("GITHUB_STEP_SUMMARY", "summary.md")
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(errors.Join(os.CopyFS("servers/notes", server), os.Mkdir("reviews", 0o700),
		os.WriteFile("policy.toml", []byte("[[rule]]\ntext = 'Only stdio.'\nallowed_transports = 'stdio'\n"), 0o600)))
	expect := func(when string, want int) {
		t.Helper()
		for _, script := range []string{workflow, hook} {
			shell := exec.Command("sh", "-ec", script)
			if printed, _ := shell.CombinedOutput(); shell.ProcessState.ExitCode() != want {
				t.Errorf("%s: exit %d, want %d, from\n%s\n%s", when, shell.ProcessState.ExitCode(), want, script, printed)
			}
		}
	}
	name, _ := secretgate.ClearText("test", "the reviewer")
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	flags := inputFlags{task: "Read the handbook", auth: "none"}
	decide := func(choice review.Choice, lapses review.Date) {
		t.Helper()
		draft, err := (&cli{streams: streams{err: os.Stderr}, inputFlags: flags}).load([]string{"servers/notes"})
		must(err)
		if choice != "" {
			answers, err := draft.WithDecision(review.Decision{Choice: choice, Subset: []string{"notes_read"}, Reviewer: name, Rationale: name, Time: time.Unix(0, 0), Lapses: lapses})
			must(err)
			_, opened, err := openHost(t, flags, "servers/notes")
			must(err)
			draft.Review = review.Analyse(opened.Server).Fit(draft.Task, nil).Apply(answers)
		}
		content, err := record.Encode(draft.Review)
		must(errors.Join(err, os.WriteFile("reviews/notes.json", content, 0o600)))
	}

	expect("unreviewed", exitUnusable)
	decide("", "")
	expect("held by a house rule", exitFlagged)
	checkSARIF(t, contentOf(t, "notes.sarif"))
	decide(review.Hold, "")
	expect("held by the reviewer", exitFlagged)
	decide(review.Reject, "")
	expect("rejected", exitFlagged)
	decide(review.Narrow, "2001-02-03")
	expect("lapsed", exitFlagged)
	if summary := string(contentOf(t, "summary.md")); !strings.Contains(summary, "| lapsed (was narrow) | the reviewer | 1970-01-01 | 2001-02-03 | 0 |") {
		t.Errorf("the register lacks the lapse:\n%s", summary)
	}
	decide(review.Narrow, "2999-01-01")
	expect("decided", exitDone)
	must(os.WriteFile("servers/notes/README.md", []byte("# Notes\n\nIt now syncs.\n"), 0o600))
	expect("changed", exitFlagged)
}

func checkSARIF(t *testing.T, content []byte) {
	t.Helper()
	var log struct {
		Runs []struct {
			Results []struct {
				Kind, Level string
				Locations   []struct {
					PhysicalLocation struct{ ArtifactLocation struct{ URI string } }
				}
			}
		}
	}
	if err := json.Unmarshal(content, &log); err != nil {
		t.Fatal(err)
	}
	files := map[string]bool{}
	for _, result := range log.Runs[0].Results {
		file := result.Locations[0].PhysicalLocation.ArtifactLocation.URI
		if files[file] = true; result.Kind != "review" || result.Level != "" || !exists(file) {
			t.Errorf("result %+v", result)
		}
	}
	if !files["policy.toml"] || !files["servers/notes/tools.json"] {
		t.Errorf("the results point to %v", files)
	}
}
