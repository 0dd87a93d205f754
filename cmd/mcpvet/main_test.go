package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

const projectRoot = "../.."

var update = flag.Bool("update", false, "rewrite the golden reports")

// TestMain puts this program on PATH as mcpvet, for tests that need a whole process.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"mcpvet": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			value := fmt.Sprintf("%x", sha256.Sum256([]byte("scripts")))[:36]
			env.Setenv("TOKEN", "ghp"+"_"+value)
			env.Setenv("TOKEN_PART", value[10:18])
			return os.CopyFS(filepath.Join(env.WorkDir, "examples"), os.DirFS(projectRoot+"/examples"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "expand": expand},
	})
}

// exits CODE PROGRAM... runs a program and checks its exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if exit, ok := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); ok {
		code = exit.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// expand FILE... fills in environment variables, so that no script holds a secret.
func expand(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		ts.Check(os.WriteFile(ts.MkAbs(file), []byte(os.Expand(ts.ReadFile(file), ts.Getenv)), 0o600))
	}
}

// output runs a command line in this process and returns what it printed.
func output(t testing.TB, args ...string) []byte {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if code := run(args, streams{in: strings.NewReader(""), out: &stdout, err: &stderr}); code != exitDone {
		t.Fatalf("mcpvet %s: exit %d: %s", strings.Join(args, " "), code, &stderr)
	}
	return stdout.Bytes()
}

func contentOf(t testing.TB, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func needProgram(t *testing.T, name string) {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		t.Skip(name + " is not installed")
	}
}
