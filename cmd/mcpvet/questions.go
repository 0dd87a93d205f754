package main

import (
	"github.com/spf13/cobra"

	"github.com/mcpvet/mcpvet/review/questionnaire"
)

func newQuestions(std streams) *cobra.Command {
	var flags inputFlags
	var output string
	command := &cobra.Command{
		Use:   "questions PATH...",
		Short: "Write the questionnaire for the server's owner",
		Long: `Writes the open questions, blocking ones first, with room for the answers and
without the reviewer's notes. Give the filled-in text to --answers.`,
		Example: `  mcpvet questions vendor/ --task "Read the handbook" -o questions.txt
  mcpvet draft vendor/ --task "Read the handbook" --answers reply.txt`,
		RunE: action(func(paths []string) error {
			result, err := flags.load(paths, std)
			if err != nil {
				return err
			}
			if err := sameServer(result.saved, result.server, flags.record); err != nil {
				return err
			}
			return deliver(questionnaire.Write(result.Review), output, result.inputs, std.out)
		}),
	}
	flags.addAll(command, appliesRecord)
	command.Flags().StringVarP(&output, "output", "o", "", "write to `FILE` instead of standard output")
	return command
}
