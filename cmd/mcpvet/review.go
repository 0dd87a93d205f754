package main

import (
	"context"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"github.com/mcpvet/mcpvet/tui"
)

func (c *cli) reviewCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "review [PATH...]",
		Short: "Check the draft against its evidence, correct it and decide",
		Long: `Opens the review in the terminal, and asks for what is missing. Every change is
saved, and the same command resumes it. Press ? there for the keys.`,
		Example: `  mcpvet review
  mcpvet review examples/helpdesk --task "Read new tickets and tag them"
  mcpvet review vendor-next/ --record review.json`,
		RunE: c.review,
	}
	c.addAll(command, "keep the review in `FILE`, which is resumed or created (default: a file in the user's state folder)")
	c.addTheme(command)
	return command
}

func (c *cli) review(_ *cobra.Command, paths []string) error {
	style, err := styleFor(c.theme)
	if err != nil {
		return err
	}
	if err := c.check(paths); err != nil {
		return err
	}
	if !c.interactive() || slices.Contains(slices.Concat(paths, c.files()), "-") {
		return &usageError{
			cause: "review needs a terminal for both its input and its output",
			hint:  "`mcpvet draft PATH --task TEXT` writes the report without one, and reads - too",
		}
	}
	host, err := newReviewHost(&c.inputFlags, paths)
	if err != nil {
		return err
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	err = tui.Run(ctx, host, tui.Options{
		Start: host.start(), Style: style, Input: c.in, Output: c.out,
		Reviewer: host.state.reviewer(),
	})
	for _, line := range host.finish() {
		tell(c.err, line)
	}
	return err
}

func (c *cli) interactive() bool {
	in, isFile := c.in.(*os.File)
	_, toTerminal := terminalWidth(c.out)
	return isFile && term.IsTerminal(in.Fd()) && toTerminal && os.Getenv("TERM") != "dumb"
}
