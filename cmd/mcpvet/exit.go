package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/secretgate"
)

const (
	exitDone = iota
	exitUnusable
	exitUsage
	exitSecret
	exitFlagged
)

// errFlagged ends a command with --exit-code once it has printed why.
var errFlagged = errors.New("the review needs a person")

// usageError is a wrong command line.
type usageError struct {
	cause, hint string
}

func (e *usageError) Error() string { return e.cause }

func notOneOf[T ~string](flag string, allowed []T) error {
	return &usageError{cause: "--" + flag + " takes one of " + strings.Join(lists.Strings(allowed), ", ")}
}

// explain prints an error with its next step, and returns its exit code.
func explain(w io.Writer, err error, command string) int {
	if errors.Is(err, errFlagged) {
		return exitFlagged
	}
	code, lines, hint := exitUnusable, []string{err.Error()}, ""
	if blocked, ok := errors.AsType[*secretgate.BlockedError](err); ok {
		code, lines = exitSecret, strings.Split(blocked.Error(), "\n")
		hint = "nothing was written. Redact each value (for files: `mcpvet redact PATH -o DIR`) and run again; if a value was real, rotate it"
	} else if usage, ok := errors.AsType[*usageError](err); ok {
		code, hint = exitUsage, cmp.Or(usage.hint, "see `"+command+" --help`")
	} else if input, ok := errors.AsType[*secretgate.InputError](err); ok {
		hint = input.Hint
	}
	for _, line := range lines {
		tell(w, line)
	}
	if hint != "" {
		fmt.Fprintln(w, "hint:", inventory.Visible(hint))
	}
	return code
}

// tell prints one message for a person. It may hold supplied names.
func tell(w io.Writer, message string) {
	fmt.Fprintln(w, "mcpvet:", inventory.Visible(message))
}
