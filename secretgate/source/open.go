package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/mcpvet/mcpvet/secretgate"
)

// The limits lie well above real use. docs/secrets.md lists them.
const (
	maxFileBytes   = 16 << 20
	maxRecordBytes = 64 << 20
	maxTotalBytes  = 48 << 20
	maxFiles       = 1000
	maxEntries     = 100_000
	maxDepth       = 8

	// Past these, further pages of a checkout are listed as unread.
	maxPages     = 16
	maxPageBytes = 256 << 10

	// Past these, code is only fingerprinted or is listed as unread.
	maxCodeFileBytes      = 2 << 20
	maxCodeBytes          = 32 << 20
	maxFingerprintedBytes = 512 << 20
	maxCodeDepth          = 20
)

// open opens a file that the reviewer named. It may be a pipe.
func (c *collector) open(path string) (*input, io.ReadCloser, error) {
	if path == "-" {
		if c.stdin == nil {
			return nil, nil, fault(stdinName, "is not available here", "save the text and name the file")
		}
		return &input{File: File{Named: true}, name: stdinName}, io.NopCloser(c.stdin), nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, c.unopened(path, err)
	}
	above, name := filepath.Split(absolute(path))
	if above == "/dev/fd/" || above == "/proc/self/fd/" { // a shell passes a bare number for <(command)
		name = "pipe-" + name
	}
	return &input{File: File{Path: path, Named: true}, name: c.screen(name), above: filepath.ToSlash(above)}, file, nil
}

func (c *collector) unopened(path string, err error) error {
	shown := c.screen(filepath.ToSlash(path))
	_, typedKey := secretgate.ClearText("a path", shown)
	switch {
	case typedKey != nil && errors.Is(err, fs.ErrNotExist):
		return typedKey
	case path == "":
		return &secretgate.InputError{Cause: "a path is empty", Hint: "check the shell variable that should hold it"}
	case strings.HasPrefix(path, "https://"), strings.HasPrefix(path, "http://"):
		return fault(shown, "is a link, and mcpvet fetches nothing", "save what it leads to and name the saved file")
	}
	return unreadable(shown, err)
}

// readAtMost reads a stream to its end, unless that takes more than limit bytes.
func readAtMost(stream io.Reader, name string, limit int) ([]byte, error) {
	if file, ok := stream.(fs.File); ok {
		switch info, err := file.Stat(); {
		case err != nil:
			return nil, unreadable(name, err)
		case info.IsDir():
			return nil, fault(name, "is a folder", "name one file")
		case info.Size() > int64(limit):
			return nil, tooLarge(name, limit)
		}
	}
	raw, err := io.ReadAll(io.LimitReader(stream, int64(limit)+1))
	switch {
	case err != nil:
		return nil, unreadable(name, err)
	case len(raw) > limit:
		return nil, tooLarge(name, limit)
	}
	return raw, nil
}

// unreadable drops the path from a system error, because that path was not screened.
func unreadable(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fault(name, "no such file or folder", "check the path, and quote it if it holds spaces")
	case errors.Is(err, fs.ErrPermission):
		return fault(name, "permission to read it is denied", "change its permissions, or name a copy")
	}
	return fault(name, "cannot be read: "+err.Error(), "get a fresh copy and name that")
}

func fault(name, cause, hint string) error {
	return &secretgate.InputError{File: name, Cause: cause, Hint: hint}
}

func tooLarge(name string, limit int) error {
	return fault(name, fmt.Sprintf("is larger than the limit of %d MiB for one file", limit>>20), "split it, or leave it out by naming the other files one by one")
}

func overLimit(name, cause string, limit int) error {
	return fault(name, fmt.Sprintf(cause, limit), "name the manifest, the tool list and the README one by one")
}

// resolved is the same for every spelling of a path. An empty one is a mistake, not the current folder.
func resolved(path string) string {
	if path == "-" || path == "" {
		return path
	}
	if target, err := filepath.EvalSymlinks(absolute(path)); err == nil {
		return target
	}
	return absolute(path)
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}
