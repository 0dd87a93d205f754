package main

import (
	"cmp"
	"errors"
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/secretgate/source"
	"github.com/mcpvet/mcpvet/tui"
)

// start is what the command line asks to open, if anything.
func (h *reviewHost) start() *tui.Request {
	if len(h.arguments) > 0 || h.given.intake != nil {
		return &tui.Request{Paths: h.arguments}
	}
	for _, earlier := range h.state.recent() {
		if h.flags.record != "" && earlier.Record == absolute(h.flags.record) && !slices.ContainsFunc(earlier.Paths, isGone) {
			return &tui.Request{Paths: earlier.Paths}
		}
	}
	return nil
}

func isGone(path string) bool { return !exists(path) }

func (h *reviewHost) Recent() []tui.Recent {
	if h.flags.record != "" {
		return nil
	}
	return h.state.recent()
}

func (h *reviewHost) Open(request tui.Request) (tui.Opened, error) {
	paths := lists.Map(request.Paths, expandHome)
	bundle, err := h.given.read(paths, source.Options{Redact: request.Redact})
	if err != nil {
		return tui.Opened{}, err
	}
	if h.flags.intake != "" {
		paths = append(paths, h.flags.intake)
	}
	paths = lists.Map(paths, absolute)

	h.mu.Lock()
	defer h.mu.Unlock()
	result, file, err := h.resume(request, paths, bundle)
	if err != nil {
		return tui.Opened{}, err
	}
	h.record, h.paths, h.remembered = file, paths, tui.Recent{}
	h.inputs = slices.Concat(paths, result.inputs,
		[]string{h.flags.taskFile, h.flags.scannerResults, h.flags.answers, h.flags.policy, h.flags.mapping})
	result.Bundle.Files = asReviewed(result.Bundle.Files, result.Server)
	return result.Opened, nil
}

// asReviewed gives each file the text that the review read, which lacks the random values of launch entries.
func asReviewed(files []source.File, server *inventory.Server) []source.File {
	return lists.Map(files, func(file source.File) source.File {
		if at := slices.IndexFunc(server.Files, func(read inventory.File) bool { return read.Name() == file.Name() }); at >= 0 {
			file.Document = server.Files[at].Document
		}
		return file
	})
}

// resume finds what has been said about the material, and the record that it goes in.
func (h *reviewHost) resume(request tui.Request, paths []string, bundle source.Bundle) (material, *recordFile, error) {
	given := h.given
	if request.Current != nil {
		given = stated{}.over(request.Current)
	}
	given.facts.ServerKey = cmp.Or(request.ServerKey, given.facts.ServerKey)
	if request.Current != nil {
		result, err := given.open(bundle, nil, h.recordPath())
		return result, h.record, err
	}

	if named := cmp.Or(request.Record, h.flags.record); named != "" {
		file, saved, err := openRecord(named)
		if err != nil {
			return material{}, nil, err
		}
		result, err := given.open(bundle, saved, named)
		if err == nil {
			err = sameServer(saved, result.Server, named)
		}
		return result, file, err
	}
	for _, path := range h.ownRecords(paths) {
		file, saved, err := openRecord(path)
		if unreadable, ok := errors.AsType[*secretgate.InputError](err); ok {
			unreadable.File, unreadable.Hint = path, "it is left as it is; move it away to start afresh, or name another file with --record"
		}
		if err != nil {
			return material{}, nil, err
		}
		// One of the user's own records that does not fit is passed over.
		if result, err := given.open(bundle, saved, path); err == nil && sameServer(saved, result.Server, path) == nil {
			return result, file, nil
		}
	}
	result, err := given.open(bundle, nil, "")
	return result, nil, err
}

// ownRecords lists the records in the state folder that were made from these paths, latest first.
func (h *reviewHost) ownRecords(paths []string) []string {
	sorted := func(paths []string) []string { return slices.Sorted(slices.Values(paths)) }
	var records []string
	for _, earlier := range h.state.recent() {
		if h.state.owns(earlier.Record) && slices.Equal(sorted(earlier.Paths), sorted(paths)) {
			records = append(records, earlier.Record)
		}
	}
	return records
}
