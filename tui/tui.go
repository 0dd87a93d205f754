// Package tui is the interactive review. Start with [Run]. Its screens only present
// a review; an edit is an answer that goes back through package review. It touches
// no file and reads no clock: a [Host] does that.
package tui

import (
	"context"
	"errors"
	"io"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/report"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// Host does the work that needs files or a clock. It is called from several goroutines.
type Host interface {
	// Open reads the material, and the saved review that belongs to it.
	Open(Request) (Opened, error)
	// Paste gates pasted material and keeps it in a file, whose path it returns.
	Paste(text string, redact bool) (string, error)
	// Recent lists the reviews that can be resumed, latest first.
	Recent() []Recent
	// List names what a folder holds. The name of a folder ends in a slash.
	List(folder string) ([]string, error)
	// Read reads one file through the gate.
	Read(path string) (secretgate.Document, error)
	// Save writes the record, and returns its path.
	Save(*review.Review) (string, error)
	// SaveAs makes a new file the record.
	SaveAs(path string, r *review.Review) error
	// Export writes a file. Unless told to replace it, it refuses one that exists with [io/fs.ErrExist].
	Export(path string, content []byte, replace bool) error
	Now() time.Time
}

// Request says what to open.
type Request struct {
	Paths  []string
	Redact bool
	// ServerKey chooses among several servers in the material.
	ServerKey secretgate.Text
	// Record names the saved review to resume, if it is not left to the host.
	Record string
	// Current is the review so far, if any. Its task, facts and answers carry over.
	Current *review.Review
}

// Opened is the material, and what has been said about it so far.
type Opened struct {
	Bundle  source.Bundle
	Server  *inventory.Server
	Task    secretgate.Text
	Answers review.Answers
	// Saved is the review that was found for the material, if any.
	Saved *review.Review
	// OwnerAnswers is a filled-in questionnaire to load, if any.
	OwnerAnswers *source.File
}

// Recent is an earlier review.
type Recent struct {
	Server string    `json:"server"`
	Paths  []string  `json:"paths"`
	Record string    `json:"record"`
	Time   time.Time `json:"time"`
}

// Options say where a review starts, and on which terminal.
type Options struct {
	// Start is the material to open. Without it, the first screen asks for some.
	Start *Request
	// Reviewer is the name to propose for a decision.
	Reviewer string
	// Style chooses the colours; the default is [report.Native].
	Style  report.Style
	Input  io.Reader
	Output io.Writer
}

// Run shows the review until the reviewer quits or ctx ends, and returns once the
// last change is saved. If the material in [Options] cannot be used, or the reviewer
// leaves at a secret, the error is the host's.
func Run(ctx context.Context, host Host, opts Options) error {
	a := newApp(host, opts, lipgloss.NewRenderer(opts.Output).ColorProfile())
	_, err := tea.NewProgram(a, tea.WithContext(ctx), tea.WithoutSignalHandler(),
		tea.WithAltScreen(), tea.WithInput(opts.Input), tea.WithOutput(opts.Output)).Run()
	if ctx.Err() != nil {
		err = nil
	}
	if unsaved := a.saver.flush(); unsaved != nil {
		return &secretgate.InputError{Cause: "the last changes are not in the record: " + unsaved.Error()}
	}
	return errors.Join(err, a.failure)
}
