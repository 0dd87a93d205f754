package main

import (
	"github.com/spf13/cobra"

	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/questionnaire"
)

var (
	parties        = []string{"owner", "requester"}
	questionnaires = map[string]func(*review.Review) []byte{
		"": questionnaire.Write, "owner": questionnaire.ForOwner, "requester": questionnaire.ForRequester,
	}
)

func (c *cli) questionsCommand() *cobra.Command {
	var party string
	command := &cobra.Command{
		Use:   "questions PATH...",
		Short: "Write the questionnaire for the owner and the requester",
		Long: `Writes the open questions, the owner's and then the requester's, with room for the
answers and without the reviewer's notes. Give the filled-in text to --answers.`,
		Example: `  mcpvet questions vendor/ --task "Read the handbook" -o questions.txt
  mcpvet draft vendor/ --task "Read the handbook" --answers reply.txt`,
		RunE: func(_ *cobra.Command, paths []string) error {
			write, known := questionnaires[party]
			if !known {
				return notOneOf("for", parties)
			}
			result, err := c.load(paths)
			if err != nil {
				return err
			}
			return c.deliver(write(result.Review), c.output, result.inputs)
		},
	}
	c.addAll(command, appliesRecord)
	c.addOutput(command)
	command.Flags().StringVar(&party, "for", "", "write only the part for the `owner|requester`: on the server, or on need")
	completeWith(command, "for", parties)
	return command
}
