package main

import (
	"bytes"
	"crypto/rand"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// patience bounds a wait for something that should come at once.
const patience = 30 * time.Second

func eventually(t *testing.T, want string, read func() string) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for got := read(); !strings.Contains(got, want); got = read() {
		if time.Now().After(deadline) {
			t.Fatalf("never saw %q in:\n%s", want, got)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// tmux is a real terminal of 80x24, on a server of its own.
type tmux struct {
	*testing.T
	socket string
}

func startTmux(t *testing.T, command string) tmux {
	t.Helper()
	needProgram(t, "tmux")
	// The test's own folder can be too long a path for a socket.
	terminal := tmux{t, filepath.Join(os.TempDir(), "mcpvet-"+rand.Text()[:8])}
	terminal.do("new-session", "-d", "-x", "80", "-y", "24", command+`; echo "exit $?"; read line`)
	t.Cleanup(func() {
		_ = exec.Command("tmux", "-S", terminal.socket, "kill-server").Run() // the test may have done so
		_ = os.Remove(terminal.socket)
	})
	return terminal
}

func (x tmux) do(args ...string) string {
	x.Helper()
	command := exec.Command("tmux", append([]string{"-u", "-f", os.DevNull, "-S", x.socket}, args...)...)
	command.Env = append(os.Environ(), "SHELL=/bin/sh")
	printed, err := command.CombinedOutput()
	if err != nil {
		x.Fatalf("tmux %v: %v\n%s", args, err, printed)
	}
	return string(printed)
}

// at waits for a phrase on the screen, then sends the keys.
func (x tmux) at(phrase string, keys ...string) {
	x.Helper()
	eventually(x.T, phrase, func() string { return x.do("capture-pane", "-p", "-J", "-S", "-") })
	for _, key := range keys {
		x.do("send-keys", key)
	}
}

func TestReviewInATerminalFromStartToExport(t *testing.T) {
	reviewFolder(t)
	terminal := startTmux(t, "mcpvet review --record review.json")
	terminal.at("Add a file or folder", "a", "notes-test", "Enter")
	terminal.at("What does the agent need", "Read the handbook", "Enter")
	terminal.at("Suggestion: hold", "4", "Enter", "A key for each user", "Enter", "the owner, by telephone", "Enter")
	terminal.at("Suggestion: narrow", "3", "/", "export", "Enter", "c", "Asked why", "Enter")
	terminal.do("resize-window", "-x", "200", "-y", "50")
	terminal.at(strings.Repeat("─", 40)+"╮╭─ notes_export", "6")
	terminal.at("MCP server review: notes-test", "n", "Enter", "Reading is enough", "Enter", "Reviewer One", "Enter")
	terminal.at("(x) narrow", "e", "Enter", "Enter")
	terminal.at("Exported", "q")
	terminal.at("mcpvet: the review is saved in review.json\nmcpvet: exported notes-test-review.md\nexit 0")

	exported := contentOf(t, "notes-test-review.md")
	if !bytes.Contains(exported, []byte("Reviewer One")) || !bytes.Contains(exported, []byte("Asked why")) {
		t.Errorf("the export lacks what was typed:\n%s", exported)
	}
	if drafted := output(t, "draft", "notes-test", "--record", "review.json"); !bytes.Equal(drafted, exported) {
		t.Errorf("draft gives:\n%s\nbut the export is:\n%s", drafted, exported)
	}

	terminal = startTmux(t, "mcpvet review notes-test-next --record review.json")
	terminal.at("new or changed since the saved review", "q")
	terminal.at("exit 0")
}

func TestAKilledTerminalLosesNeitherAnswersNorPastes(t *testing.T) {
	folder := reviewFolder(t)
	terminal := startTmux(t, "mcpvet review --task 'Read the handbook'")
	terminal.at("Paste material", "p")
	terminal.at("Waiting for the paste")
	terminal.do("load-buffer", "notes-test/tools.json", ";", "paste-buffer", "-p")
	terminal.at("pasted.txt", "3", "c", "Typed just before", "Enter")
	terminal.at("Set the note")
	terminal.do("kill-server")
	eventually(t, "Typed just before", func() string {
		records, _ := filepath.Glob(filepath.Join(folder, "state", "mcpvet", "reviews", "*.json"))
		return string(contentOf(t, records[0]))
	})

	terminal = startTmux(t, "mcpvet review")
	terminal.at("Resume", "G", "Enter")
	terminal.at("Typed just before", "q")
	terminal.at("pasted material is kept in")
}

func TestQuittingAtASecretExitsWith3(t *testing.T) {
	reviewFolder(t)
	putFile(t, "tides/README.md", "Log in with ghp"+"_"+rand.Text()+strings.ToLower(rand.Text())[:10]+"\n")
	terminal := startTmux(t, "mcpvet review tides")
	terminal.at("README.md:1 looks like", "q")
	terminal.at("exit 3")
	if exists("state") {
		t.Error("something was written")
	}
}
