package main

import (
	"github.com/spf13/cobra"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/review"
)

// buildCommands are added by build tags.
var buildCommands []*cobra.Command

// cli is one run: its streams, and the flags of whichever command it names.
type cli struct {
	streams
	inputFlags
	format, output, theme string
	exitCode              bool
	// ofAnyServer lets the record be that of another server than the files are.
	ofAnyServer bool
}

func (c *cli) root() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "mcpvet",
		Short: "Review an MCP server from its manifest, tool list and README, offline",
		Long: `mcpvet reads what you were sent about an MCP server, maps each capability to
your task, and writes a cited report with the unknowns and a suggestion: allow,
narrow or hold. It never starts or contacts the server, and it stops if a secret
was pasted. A person decides.

Exit codes: 0 done, whatever the suggestion; 1 input unusable or output not
written; 2 wrong usage; 3 a secret appears to have been pasted; 4 diff
--exit-code found changes, or draft --exit-code ended on a hold, a rejection or
a lapsed decision.`,
		Example: `  mcpvet review vendor/ --task "Read new tickets and tag them"
  mcpvet draft vendor/ --task "Read new tickets and tag them" -o review.pdf
  mcpvet diff review.json vendor-next/ --exit-code`,
		Version:       review.Version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("mcpvet {{.Version}}\n")
	root.SetIn(c.in)
	root.SetOut(c.out)
	root.SetErr(c.err)
	root.AddCommand(c.reviewCommand(), c.draftCommand(), c.redactCommand(), c.questionsCommand(),
		c.mappingCommand(), c.allowlistCommand(), c.diffCommand(), c.listCommand())
	root.AddCommand(buildCommands...)
	return root
}

// addOutput declares where a command writes its result.
func (c *cli) addOutput(command *cobra.Command) {
	command.Flags().StringVarP(&c.output, "output", "o", "", "write to `FILE` instead of standard output")
}

// completeWith offers a flag's fixed values to the shell.
func completeWith[T ~string](command *cobra.Command, flag string, values []T) {
	// Registering fails only for a flag that the command lacks, which the completion test would show.
	_ = command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(lists.Strings(values), cobra.ShellCompDirectiveNoFileComp))
}
