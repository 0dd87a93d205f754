//go:build unix

package source_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestLinksAndPipesInAFolder(t *testing.T) {
	t.Chdir(write(t, files{"outside/a.json": token(), "in/sub/page.md": "a", "in/tools.json": "{}"}))
	outside, _ := filepath.Abs("outside/a.json")
	for link, target := range map[string]string{
		"absolute.json": outside, "relative.json": "../outside/a.json", "broken.json": "absent",
		"out": "../outside", "loop.json": ".", "README.md": "sub/page.md",
	} {
		must(t, os.Symlink(target, filepath.Join("in", link)))
	}
	must(t, syscall.Mkfifo("in/pipe.json", 0o600))

	bundle := wantFiles(t, "README.md tools.json", "in")
	if got, want := skipped(bundle), "absolute.json, broken.json, out, relative.json\nloop.json, pipe.json"; got != want {
		t.Errorf("skipped\n%s\nwant\n%s", got, want)
	}
}

func TestNamedPipeIsRead(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "capture")
	must(t, syscall.Mkfifo(pipe, 0o600))
	written := make(chan error)
	go func() { written <- os.WriteFile(pipe, []byte("{}"), 0) }()
	if bundle := wantFiles(t, "capture", pipe); bundle.Files[0].String() != "{}" {
		t.Errorf("got %+v", bundle)
	}
	must(t, <-written)
}
