package main

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/charmbracelet/x/term"
	"github.com/natefinch/atomic"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mcpvet/mcpvet/review/questionnaire"
	"github.com/mcpvet/mcpvet/review/record"
	"github.com/mcpvet/mcpvet/secretgate"
)

// deliver sends a command's result to the file that -o names, or to standard output.
func (std streams) deliver(content []byte, path string, inputs []string) error {
	if path == "" || path == "-" {
		if _, err := std.out.Write(content); err != nil {
			return notWritten("standard output", err)
		}
		return nil
	}
	if err := refuseLoss(path, content, inputs); err != nil {
		return err
	}
	// An interrupt waits for the write, so that it leaves no temporary file behind.
	interrupts := make(chan os.Signal, 1)
	if !isSpecial(path) {
		signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	}
	err := writeFile(path, content)
	signal.Stop(interrupts) // returns once a signal on its way has arrived
	if err == nil && len(interrupts) > 0 {
		return &secretgate.InputError{File: path, Cause: "written whole, then interrupted"}
	}
	return err
}

// isSpecial is true of what exists but is no plain file, such as a device or a pipe.
func isSpecial(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

// writeFile replaces path in one step or not at all.
func writeFile(path string, content []byte) (err error) {
	if isSpecial(path) {
		// A device or a pipe is written to; renaming over it would destroy it.
		err = os.WriteFile(path, content, 0o600)
	} else {
		target, _ := filepath.EvalSymlinks(path) // empty if there is none yet
		err = atomic.WriteFile(cmp.Or(target, path), bytes.NewReader(content))
	}
	if err != nil {
		return notWritten(path, err)
	}
	return nil
}

// refuseInput compares files rather than names, so links and other spellings count.
func refuseInput(path string, inputs []string) error {
	output, err := os.Stat(path)
	if err != nil || !output.Mode().IsRegular() {
		return nil //nolint:nilerr // what does not exist is no input
	}
	for _, input := range inputs {
		if info, err := os.Stat(input); err == nil && os.SameFile(output, info) {
			return &secretgate.InputError{File: path, Cause: "not written: it is one of the inputs", Hint: "choose another name or folder for the output"}
		}
	}
	return nil
}

// refuseLoss keeps an output from replacing an input, or anything that a person entered.
func refuseLoss(path string, content []byte, inputs []string) error {
	if err := refuseInput(path, inputs); err != nil {
		return err
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil //nolint:nilerr // nothing is there to lose
	}
	old, err := os.ReadFile(path)
	if err != nil {
		return notWritten(path, err)
	}
	old, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), old) // as a Windows shell or editor saves it
	if lost := record.Loses(old, content); lost != "" {
		return &secretgate.InputError{
			File: path, Cause: "not written: it is a saved review with " + lost + ", which would be lost",
			Hint: "choose another name for the output; `mcpvet review --record` continues the saved one",
		}
	}
	if questionnaire.FilledIn(string(old)) {
		return &secretgate.InputError{
			File: path, Cause: "not written: it is a questionnaire with answers, which would be lost",
			Hint: "choose another name for the output; --answers reads this one",
		}
	}
	return nil
}

func notWritten(path string, err error) error {
	// The system's reason comes last; before it stands a temporary file's name, which would only confuse.
	steps := strings.Split(err.Error(), ": ")
	cause := steps[len(steps)-1]
	hint := "check that its folder exists, is writable and has room; an earlier file of that name is unchanged"
	if errors.Is(err, syscall.EPIPE) {
		hint = "the reading program stopped early; -o FILE keeps the whole output"
	}
	return &secretgate.InputError{File: path, Cause: "not written: " + cause, Hint: hint}
}

// terminalWidth reports whether a stream is a terminal, and how wide.
func terminalWidth(stream io.Writer) (int, bool) {
	file, ok := stream.(*os.File)
	if !ok || !term.IsTerminal(file.Fd()) {
		return 0, false
	}
	if width, _, err := term.GetSize(file.Fd()); err == nil && width > 0 {
		return width, true
	}
	return 80, true
}
