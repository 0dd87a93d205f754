package secretgate

import (
	"fmt"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
)

// Finding is the place and kind of an apparent secret. It holds no part of the value.
type Finding struct {
	File string
	Line int    // 0 where the text has no lines, such as a file name or a flag
	Kind string // a noun phrase, such as "a password"
}

func (f Finding) String() string { return located(f.File, f.Line, "looks like "+f.Kind) }

// BlockedError reports that text appears to hold a secret.
type BlockedError struct {
	Findings []Finding
}

// mostShown keeps the message for a file full of secrets to one screen.
const mostShown = 20

func (e *BlockedError) Error() string {
	lines := lists.Map(lists.First(e.Findings, mostShown), Finding.String)
	if more := len(e.Findings) - mostShown; more > 0 {
		lines = append(lines, fmt.Sprintf("and at least %d more", more))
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

func (e *InputError) Error() string { return located(e.File, e.Line, e.Cause) }

func located(file string, line int, message string) string {
	switch {
	case file == "":
		return message
	case line == 0:
		return file + ": " + message
	}
	return fmt.Sprintf("%s:%d: %s", file, line, message)
}
