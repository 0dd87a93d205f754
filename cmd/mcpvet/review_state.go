package main

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/tui"
)

// stateFolder holds what review keeps for the user: its own records in reviews/,
// pasted material in pasted/, and in recent/ which files each record is about.
// It is empty on a system that names no home folder.
type stateFolder string

func findStateFolder() stateFolder {
	var base string
	var err error
	switch xdg := os.Getenv("XDG_STATE_HOME"); {
	case filepath.IsAbs(xdg):
		base = xdg
	case runtime.GOOS == "windows", runtime.GOOS == "darwin":
		base, err = os.UserConfigDir()
	default:
		base, err = os.UserHomeDir()
		base = filepath.Join(base, ".local", "state")
	}
	if err != nil {
		return ""
	}
	return stateFolder(filepath.Join(base, "mcpvet"))
}

// place returns the path for a file in the folder, and makes the folders above it.
func (s stateFolder) place(parts ...string) (string, error) {
	if s == "" {
		return "", &secretgate.InputError{Cause: "there is no state folder to save in", Hint: "set XDG_STATE_HOME, or save to a file that you name"}
	}
	path := filepath.Join(string(s), filepath.Join(parts...))
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", notWritten(filepath.Dir(path), err)
	}
	return path, nil
}

func (s stateFolder) newRecord() (*recordFile, error) {
	path, err := s.place("reviews", strings.ToLower(rand.Text()[:10])+".json")
	return &recordFile{path: path}, err
}

func (s stateFolder) owns(record string) bool {
	return filepath.Dir(record) == filepath.Join(string(s), "reviews")
}

// keep writes a file in the folder, and returns its path.
func (s stateFolder) keep(content []byte, parts ...string) (string, error) {
	path, err := s.place(parts...)
	if err != nil {
		return "", err
	}
	return path, writeFile(path, content)
}

func (s stateFolder) remember(entry tui.Recent) error {
	content, err := json.Marshal(entry)
	if err == nil {
		_, err = s.keep(content, "recent", digestOf([]byte(entry.Record))[:10]+".json")
	}
	return err
}

// files has none if there is no state folder: [os.DirFS] does not take "" for the current one.
func (s stateFolder) files() fs.FS { return os.DirFS(string(s)) }

// reviewer is the name under which the user last decided, if any.
func (s stateFolder) reviewer() string {
	name, _ := fs.ReadFile(s.files(), "reviewer") // it is absent until the first decision
	return string(name)
}

// recent lists the remembered reviews whose records still exist, latest first.
func (s stateFolder) recent() []tui.Recent {
	folder := s.files()
	files, _ := fs.Glob(folder, "recent/*") // it is absent until the first save
	var entries []tui.Recent
	for _, file := range files {
		var entry tui.Recent
		content, err := fs.ReadFile(folder, file)
		if err == nil && json.Unmarshal(content, &entry) == nil && exists(entry.Record) {
			entries = append(entries, entry)
		}
	}
	slices.SortStableFunc(entries, func(a, b tui.Recent) int { return b.Time.Compare(a.Time) })
	return entries
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// absolute spells a path the same way from every working folder.
func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

// expandHome does for a path typed in a field what a shell would have done.
func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return filepath.Join(home, path[1:])
	}
	return path
}
