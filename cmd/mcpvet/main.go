// Command mcpvet reviews an MCP server from its manifest, tool list and README,
// offline. It holds the flags, the output files and the exit codes.
package main

import (
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	_ "github.com/mcpvet/mcpvet/cmd/mcpvet/internal/ballast"
	"github.com/mcpvet/mcpvet/cmd/mcpvet/internal/quietterm"
	"github.com/mcpvet/mcpvet/secretgate"
)

// streams are the process's standard streams.
type streams struct {
	in       io.Reader
	out, err io.Writer
}

func main() {
	quietterm.Restore()
	if err := denyNetworkAndExec(); err != nil {
		fmt.Fprintln(os.Stderr, "mcpvet: note: this system refused the filter that denies mcpvet sockets and programs; it uses neither")
	}
	// A closed pipe becomes a write error with exit code 1, not a silent death.
	signal.Ignore(syscall.SIGPIPE)
	os.Exit(run(os.Args[1:], streams{in: os.Stdin, out: os.Stdout, err: os.Stderr}))
}

func run(args []string, std streams) int {
	// The arguments pass the gate first, because a usage error would echo them.
	if err := secretgate.ClearArgs(args); err != nil {
		return explain(std.err, err, "")
	}
	root := (&cli{streams: std}).root()
	// An error that comes before a command has started is one of cobra's usage errors.
	started := false
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }
	root.SetArgs(args)
	command, err := root.ExecuteC()
	if err == nil {
		return exitDone
	}
	if !started {
		err = &usageError{cause: strings.TrimSpace(err.Error())}
	}
	return explain(std.err, err, command.CommandPath())
}
