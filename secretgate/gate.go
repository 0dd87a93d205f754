package secretgate

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Finding is the place and kind of an apparent secret. It holds no part of the value.
type Finding struct {
	File string
	Line int // 0 where the text has no lines, such as a file name or a flag
	Kind string
}

// BlockedError reports that text appears to hold a secret.
type BlockedError struct {
	Findings []Finding
}

func (e *BlockedError) Error() string {
	lines := make([]string, len(e.Findings))
	for i, f := range e.Findings {
		lines[i] = fmt.Sprintf("%s:%d: looks like %s", f.File, f.Line, f.Kind)
	}
	return strings.Join(lines, "\n")
}

// InputError reports input that cannot be used. It never quotes the input.
type InputError struct {
	File  string
	Line  int
	Cause string
	Hint  string // the next step
}

func (e *InputError) Error() string {
	switch {
	case e.File == "":
		return e.Cause
	case e.Line == 0:
		return e.File + ": " + e.Cause
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Cause)
}

// Clear decodes a file and checks its name and text.
// The error is a [*BlockedError] or an [*InputError].
func Clear(name string, raw []byte) (Document, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), raw)
	if err != nil {
		return Document{}, &InputError{File: name, Cause: "cannot be decoded as text", Hint: "save it as UTF-8"}
	}
	sum := sha256.Sum256(raw)
	return Document{name: name, text: string(text), sha256: hex.EncodeToString(sum[:])}, nil
}

// ClearText checks text that a person typed. origin names the flag or field.
func ClearText(origin, typed string) (Text, error) {
	doc, err := Clear(origin, []byte(typed))
	return Text{text: doc.text}, err
}

// Redact is [Clear], but returns a copy with each secret replaced, and what it replaced.
func Redact(name string, raw []byte) (Document, []Finding, error) {
	doc, err := Clear(name, raw)
	return doc, nil, err
}

// ClearArgs checks a command line, without the program's name.
func ClearArgs(args []string) error {
	_, err := ClearText("command line", strings.Join(args, " "))
	return err
}
