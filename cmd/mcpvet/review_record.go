package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/record"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// recordFile is a saved review on disk. It replaces only bytes that it has itself read or written.
type recordFile struct {
	path string
	// digest is that of those bytes; it is empty until there are some.
	digest string
	// current is true once it holds the review that is open.
	current bool
}

// openRecord reads a record. One that is absent or empty is yet to be written, and has no review.
func openRecord(path string) (*recordFile, *review.Review, error) {
	info, err := os.Stat(path)
	isEmpty := err == nil && info.Mode().IsRegular() && info.Size() == 0
	if isEmpty || errors.Is(err, fs.ErrNotExist) {
		return &recordFile{path: path}, nil, nil
	}
	file, err := source.ReadRecord(path, nil)
	if err != nil {
		return nil, nil, err
	}
	saved, err := record.Decode(file.Document)
	return &recordFile{path: path, digest: file.SHA256()}, saved, err
}

func (f *recordFile) write(r *review.Review, inputs []string) error {
	content, err := record.Encode(r)
	if err != nil {
		return err
	}
	onDisk, err := os.ReadFile(f.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return notWritten(f.path, err)
	}
	switch found := digestOf(onDisk); {
	case bytes.Equal(onDisk, content):
	case found != f.digest && len(onDisk) > 0:
		return &secretgate.InputError{
			File: f.path, Cause: "not overwritten: something else has written it",
			Hint: "save under another name, or move that file away and try again",
		}
	default:
		if err := refuseInput(f.path, inputs); err != nil {
			return err
		}
		if err := writeFile(f.path, content); err != nil {
			return err
		}
	}
	f.digest, f.current = digestOf(content), true
	return nil
}

func digestOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }
