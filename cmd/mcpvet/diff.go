package main

import (
	"github.com/spf13/cobra"

	"github.com/mcpvet/mcpvet/review/diff"
	"github.com/mcpvet/mcpvet/review/report"
)

var diffFormats = []report.Format{report.Markdown, report.JSON}

func (c *cli) diffCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "diff RECORD PATH...",
		Short: "Show what changed since a review",
		Long: `Compares a saved review with a server's present files, and says which answers
reopen. Order and formatting are no change. The record is not altered.`,
		Example: `  mcpvet diff review.json vendor-next/
  mcpvet diff review.json vendor/ --exit-code --format json`,
		Args: cobra.MinimumNArgs(1),
		RunE: c.diff,
	}
	command.Flags().StringVar(&c.format, "format", "", "`markdown|json` (default: by the extension of -o, else markdown)")
	command.Flags().BoolVar(&c.exitCode, "exit-code", false, "exit with 4 if anything changed")
	c.addOutput(command)
	c.addFacts(command)
	completeWith(command, "format", diffFormats)
	return command
}

func (c *cli) diff(_ *cobra.Command, args []string) error {
	c.record, c.ofAnyServer = args[0], true
	format, err := chooseFormat(c.format, c.output, diffFormats)
	if err != nil {
		return err
	}
	result, err := c.load(args[1:])
	if err != nil {
		return err
	}
	changes := diff.Compare(result.saved, result.Review)
	content := changes.Markdown()
	if format == report.JSON {
		if content, err = changes.JSON(); err != nil {
			return err
		}
	}
	if err := c.deliver(content, c.output, result.inputs); err != nil {
		return err
	}
	if c.exitCode && changes.Changed {
		return errFlagged
	}
	return nil
}
