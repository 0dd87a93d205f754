package main

import (
	"bytes"
	"os"
	"os/exec"
	"testing"
)

func TestInterruptLeavesNoHalfFile(t *testing.T) {
	needProgram(t, "strace")
	folder := t.TempDir()
	args := []string{"draft", projectRoot + "/examples/helpdesk"}
	// strace raises the interrupt at the worst moment: the temporary file is written, and not yet renamed.
	interrupted := exec.Command("strace", append([]string{"-f", "-qq", "-o", os.DevNull, "-e", "trace=fsync",
		"-e", "inject=fsync:signal=INT", "mcpvet"}, append(args, "-o", folder+"/r.md")...)...)
	printed, _ := interrupted.CombinedOutput()
	if !bytes.Contains(printed, []byte("interrupted")) {
		t.Errorf("the interrupt was not reported: %s", printed)
	}
	left, err := os.ReadDir(folder)
	if err != nil || len(left) != 1 || !bytes.Equal(contentOf(t, folder+"/r.md"), output(t, args...)) {
		t.Errorf("want the whole report alone, got %v, %v", left, err)
	}
}
