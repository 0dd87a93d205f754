package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/review/allowlist"
)

func (c *cli) allowlistCommand() *cobra.Command {
	var client, serverKey string
	command := &cobra.Command{
		Use:   "allowlist RECORD --client NAME",
		Short: "Print the subset as a snippet for a client's configuration",
		Long: `Prints the decided subset, or the suggested one if nobody has decided, in a
client's own syntax, with an entry that is pinned, confined and refers to its
credentials. What that client cannot enforce goes to standard error, and so does
any part that belongs in a second file. It refuses a hold, a rejection, a lapsed
decision and an empty subset, and it edits no file.`,
		Example: `  mcpvet allowlist review.json --client claude-code
  mcpvet allowlist review.json --client codex --server helpdesk`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if !slices.Contains(allowlist.Clients(), allowlist.Client(client)) {
				return notOneOf("client", allowlist.Clients())
			}
			saved, err := readRecord(args[0], c.in)
			if err != nil {
				return err
			}
			saved.Answers.Today = today()
			snippet, err := allowlist.For(saved, allowlist.Client(client), serverKey)
			if err != nil {
				return err
			}
			for _, caveat := range snippet.Caveats {
				tell(c.err, caveat)
			}
			if err := c.deliver([]byte(snippet.Text), "", nil); err != nil || snippet.Companion == "" {
				return err
			}
			_, err = fmt.Fprint(c.err, "\nThe second part:\n", snippet.Companion)
			return err
		},
	}
	command.Flags().StringVar(&client, "client", "", "the client's `NAME`: "+strings.Join(lists.Strings(allowlist.Clients()), ", "))
	command.Flags().StringVar(&serverKey, "server", "", "the server's `KEY` in that client's configuration (default: from the record)")
	completeWith(command, "client", allowlist.Clients())
	return command
}
