//go:build manpage

package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"

	"github.com/mcpvet/mcpvet/review"
)

// The release script builds with this tag to get the man pages, so that the
// binary which ships does not carry their generator.
func init() {
	buildCommands = append(buildCommands, &cobra.Command{
		Use:    "man FOLDER",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			root := command.Root()
			root.DisableAutoGenTag = true
			return doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "mcpvet " + review.Version, Manual: "mcpvet"}, args[0])
		},
	})
}
