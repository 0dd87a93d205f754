package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/secretgate/source"
	"github.com/mcpvet/mcpvet/tui"
)

// reviewHost does the interactive review's file work.
type reviewHost struct {
	flags     *inputFlags
	arguments []string
	given     stated
	state     stateFolder
	started   time.Time

	mu sync.Mutex
	// paths are the open material, and inputs all that no output may replace.
	paths, inputs []string
	// record is nil until the first save, unless one was named or found.
	record     *recordFile
	remembered tui.Recent
	// unsaved is the latest review if the record refused it.
	unsaved *review.Review
	exports []string
}

func newReviewHost(flags *inputFlags, arguments []string) (*reviewHost, error) {
	var g gatherer
	given := flags.state(&g)
	return &reviewHost{flags: flags, arguments: arguments, given: given, state: findStateFolder(), started: time.Now().Truncate(time.Second)}, g.err
}

func (h *reviewHost) recordPath() string {
	if h.record == nil {
		return ""
	}
	return h.record.path
}

func (h *reviewHost) Save(r *review.Review) (string, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.unsaved = r
	err := h.saveIn(h.record, r)
	return h.recordPath(), err
}

func (h *reviewHost) SaveAs(path string, r *review.Review) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if path = expandHome(path); path == "" || exists(path) {
		return &secretgate.InputError{File: path, Cause: "name a file that does not exist yet"}
	}
	return h.saveIn(&recordFile{path: path}, r)
}

// saveIn makes file the record once it holds the review. For nil it takes a new file in the state folder.
func (h *reviewHost) saveIn(file *recordFile, r *review.Review) (err error) {
	if file == nil {
		if file, err = h.state.newRecord(); err != nil {
			return err
		}
	}
	if err := file.write(r, h.inputs); err != nil {
		return err
	}
	h.record, h.unsaved = file, nil
	// Only a decision made in this run is the user's: an opened record may be a colleague's.
	if d := r.Decision; d != nil && !d.Time.Before(h.started) {
		_, _ = h.state.keep([]byte(d.Reviewer.String()), "reviewer") // at worst the name is asked for again
	}

	entry := tui.Recent{Server: r.Server.Name, Paths: h.paths, Record: absolute(file.path), Time: h.Now()}
	// A command line that names both the files and the record needs no help to find them again.
	named := file.path == h.flags.record && slices.Equal(lists.Map(h.arguments, absolute), h.paths)
	if named || entry.Record == h.remembered.Record && entry.Server == h.remembered.Server {
		return nil
	}
	if err := h.state.remember(entry); err != nil && h.state.owns(entry.Record) {
		return err
	}
	h.remembered = entry
	return nil
}

func (h *reviewHost) Export(path string, content []byte, replace bool) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	path = expandHome(path)
	if err := refuseLoss(path, content, append(slices.Clone(h.inputs), h.recordPath())); err != nil {
		return err
	}
	if !replace && exists(path) {
		return fs.ErrExist
	}
	if err := writeFile(path, content); err != nil {
		return err
	}
	if !slices.Contains(h.exports, path) {
		h.exports = append(h.exports, path)
	}
	return nil
}

func (h *reviewHost) Paste(text string, redact bool) (string, error) {
	file, err := source.Pasted("pasted.txt", text, redact)
	if err != nil {
		return "", err
	}
	// Each text has a folder of its own, so that the same paste finds the same review.
	content := []byte(file.String())
	return h.state.keep(content, "pasted", digestOf(content)[:10], file.Name())
}

func (h *reviewHost) Read(path string) (secretgate.Document, error) {
	path = expandHome(path)
	file, err := source.ReadMessage(absolute(path), nil)
	h.mu.Lock()
	defer h.mu.Unlock()
	h.inputs = append(h.inputs, path)
	return file.Document, err
}

func (h *reviewHost) List(folder string) ([]string, error) {
	folder = expandHome(folder)
	entries, err := os.ReadDir(folder)
	return lists.Map(entries, func(entry fs.DirEntry) string {
		if info, err := os.Stat(filepath.Join(folder, entry.Name())); err == nil && info.IsDir() {
			return entry.Name() + "/"
		}
		return entry.Name()
	}), err
}

func (h *reviewHost) Now() time.Time { return time.Now() }

// finish rescues a review that the record refused, and says where everything is.
func (h *reviewHost) finish() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	var lines []string
	switch {
	case h.unsaved != nil:
		if h.saveIn(nil, h.unsaved) == nil {
			lines = append(lines, "the review is saved in "+h.record.path+" instead")
		}
	case h.record == nil:
	case h.record.current:
		lines = append(lines, "the review is saved in "+h.record.path)
	case h.record.digest != "":
		lines = append(lines, "nothing was saved: "+h.record.path+" is still the review of the earlier files, "+
			"and any decision in it is about those. An edit, or ctrl+s, moves it to these")
	}
	for _, path := range h.paths {
		if filepath.Dir(filepath.Dir(path)) == filepath.Join(string(h.state), "pasted") {
			lines = append(lines, "pasted material is kept in "+path)
		}
	}
	for _, path := range h.exports {
		lines = append(lines, "exported "+path)
	}
	return lines
}
