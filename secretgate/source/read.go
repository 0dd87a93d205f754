package source

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/secretgate"
)

// Options adjusts [Read].
type Options struct {
	// Stdin is read for the path "-".
	Stdin io.Reader
	// Redact replaces secrets in the returned copies instead of blocking on them.
	Redact bool
}

// Read clears the review material in files, folders, archives and "-".
// The error is a [*secretgate.BlockedError] with the findings of every file,
// or a [*secretgate.InputError].
func Read(paths []string, opts Options) (Bundle, error) {
	if len(paths) == 0 {
		return Bundle{}, &secretgate.InputError{Cause: "no input was named", Hint: "name a file, a folder, or - for standard input"}
	}
	c := collector{stdin: opts.Stdin, redact: opts.Redact, seen: map[string]*input{}, unreadPages: map[string]string{}, passed: passedOver{}}
	for _, path := range paths {
		if err := c.addPath(path); err != nil {
			return Bundle{}, c.explain(err)
		}
	}
	return c.bundle()
}

// ReadFile clears one file that a flag names, or standard input for "-".
func ReadFile(path string, stdin io.Reader) (File, error) {
	return readOne(path, collector{stdin: stdin}, maxFileBytes)
}

// ReadRecord is [ReadFile] with the higher size limit of a saved review.
func ReadRecord(path string, stdin io.Reader) (File, error) {
	return readOne(path, collector{stdin: stdin, isRecord: true}, maxRecordBytes)
}

// Pasted clears text that was pasted in place of a file.
func Pasted(name, text string, redact bool) (File, error) {
	if len(text) > maxFileBytes {
		return File{}, tooLarge("pasted text", maxFileBytes)
	}
	c := collector{redact: redact}
	return c.only(&input{File: File{Named: true}, name: c.screen(name), raw: []byte(text)})
}

func readOne(path string, c collector, limit int) (File, error) {
	in, stream, err := c.open(path)
	if err == nil {
		defer stream.Close()
		in.raw, err = readAtMost(stream, in.name, limit)
	}
	if err == nil && c.isMessage {
		err = in.unwrapMail()
	}
	if err != nil {
		return File{}, c.explain(err)
	}
	return c.only(in)
}

// input is a selected file on its way to the gate.
type input struct {
	File         // its Document is set at the gate
	name  string // relative to the folder that was supplied, with slashes
	above string // the folders that name starts in, for telling inputs apart
	key   string // as in collector.seen
	raw   []byte
	code  *Code // nil for review material
}

// collector gathers the inputs of one call. Every name in it has been screened.
type collector struct {
	stdin                       io.Reader
	redact, isRecord, isMessage bool
	inputs                      []*input
	seen                        map[string]*input // by resolved path; nil for a folder or an archive
	unreadPages                 map[string]string // names, by the keys of seen
	passed                      passedOver
	inNames                     []secretgate.Finding
	unreadable                  []*secretgate.InputError
	bytes                       int
	entries, pageEntries        int
	taken                       int // files that a walk selected

	code                                  []*input
	codeBytes, codeEntries, fingerprinted int
}

func (c *collector) addPath(path string) error {
	key := resolved(path)
	if c.isRepeat(key, true) {
		return nil
	}
	if info, err := os.Stat(path); path != "-" && err == nil && info.IsDir() {
		return c.addFolder(path)
	}
	in, stream, err := c.open(path)
	if err != nil {
		return err
	}
	defer stream.Close()
	in.key = key
	return c.addStream(in, stream)
}

// isRepeat reports whether key was met before, and remembers it.
func (c *collector) isRepeat(key string, named bool) bool {
	earlier, met := c.seen[key]
	switch {
	case !met:
		c.seen[key] = nil
	case earlier != nil && named:
		earlier.Named, earlier.IsFurther = true, false
	}
	return met
}

// addStream takes a file, or the review material inside it if it is an archive.
func (c *collector) addStream(in *input, stream io.Reader) error {
	buffered := bufio.NewReader(stream)
	head, _ := buffered.Peek(len(zipSignature)) // an error comes again below
	switch {
	case bytes.HasPrefix(head, gzipSignature):
		return c.addTar(in, buffered)
	case !bytes.Equal(head, zipSignature):
		return c.add(in, buffered)
	}
	// A zip on disk is not read whole, since most of a bundle is code and dependencies.
	if disk, ok := stream.(*os.File); ok {
		if info, err := disk.Stat(); err == nil && info.Mode().IsRegular() {
			return c.addArchive(in, disk, info.Size())
		}
	}
	raw, err := readAtMost(buffered, in.name, maxFileBytes)
	if err != nil {
		return err
	}
	return c.addArchive(in, bytes.NewReader(raw), int64(len(raw)))
}

func (c *collector) add(in *input, stream io.Reader) error {
	raw, err := readAtMost(stream, in.name, maxFileBytes)
	if err != nil {
		return err
	}
	in.raw = raw
	c.bytes += len(raw)
	switch {
	case in.Named && len(bytes.TrimSpace(in.raw)) == 0:
		return fault(in.name, "is empty", "check that the export or the command that made it worked")
	case c.bytes > maxTotalBytes:
		return overLimit(in.name, "takes the input past the limit of %d MiB in all", maxTotalBytes>>20)
	case len(c.inputs) == maxFiles:
		return overLimit(in.name, "takes the input past the limit of %d files", maxFiles)
	}
	c.inputs = append(c.inputs, in)
	c.seen[in.key] = in
	return nil
}

// explain puts a secret in a name before any other fault.
func (c *collector) explain(err error) error {
	if len(c.inNames) > 0 && !c.redact {
		return &secretgate.BlockedError{Findings: c.inNames}
	}
	return err
}

// bundle gates every input. Secrets outrank other faults, because they may need rotating.
func (c *collector) bundle() (Bundle, error) {
	// A source file that is also named is gated like any named file.
	c.code = slices.DeleteFunc(c.code, func(in *input) bool { return c.seen[in.key] != nil })
	tellApart(slices.Concat(c.inputs, c.code))
	slices.SortFunc(c.inputs, func(a, b *input) int { return strings.Compare(a.name, b.name) })

	var bundle Bundle
	findings := c.inNames
	var unusable error
	gate := c.gate()
	for _, in := range c.inputs {
		doc, found, err := gate(in.name, in.raw)
		switch findings = append(findings, found...); {
		case err == nil:
			in.Document = doc
			bundle.Files = append(bundle.Files, in.File)
		case in.IsFurther:
			c.passed.add(in.name, unreadPage)
		default:
			unusable = cmp.Or(unusable, c.setAside(in, err))
		}
	}
	switch {
	case len(findings) > 0 && !c.redact:
		return Bundle{}, &secretgate.BlockedError{Findings: findings}
	case unusable != nil:
		return Bundle{}, unusable
	case len(bundle.Files) == 0 && len(c.unreadable) > 0:
		return Bundle{}, c.unreadable[0]
	}
	for key, name := range c.unreadPages {
		if _, isNamed := c.seen[key]; !isNamed {
			c.passed.add(name, unreadPage)
		}
	}
	bundle.Code = c.gateCode(bundle.Files)
	bundle.Skipped, bundle.Replaced, bundle.UnreadPages = c.passed.summary(), findings, len(c.passed[unreadPage])
	for _, problem := range c.unreadable {
		bundle.Skipped = append(bundle.Skipped, Skipped{Name: problem.File, Reason: "not readable: it " + problem.Cause})
		bundle.Unreadable = append(bundle.Unreadable, problem.File)
	}
	return bundle, nil
}

func (c *collector) only(in *input) (File, error) {
	c.inputs = []*input{in}
	bundle, err := c.bundle()
	if err != nil {
		return File{}, err
	}
	return bundle.Files[0], nil
}

// gate redacts only once it has learnt every input, since a value may stand unannounced in another file.
func (c *collector) gate() func(name string, raw []byte) (secretgate.Document, []secretgate.Finding, error) {
	if !c.redact {
		return c.clearFile
	}
	var r secretgate.Redactor
	for _, in := range c.inputs[min(1, len(c.inputs)):] { // the first is redacted first, which learns it
		r.Learn(in.raw)
	}
	return r.Redact
}

func (c *collector) clearFile(name string, raw []byte) (secretgate.Document, []secretgate.Finding, error) {
	gate := secretgate.Clear
	if c.isRecord {
		gate = secretgate.ClearRecord
	}
	doc, err := gate(name, raw)
	if blocked, ok := errors.AsType[*secretgate.BlockedError](err); ok {
		return doc, blocked.Findings, nil
	}
	return doc, nil, err
}
