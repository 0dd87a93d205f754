package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/mapping"
)

func (c *cli) mappingCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "mapping PATH...",
		Short: "Write a request for the task's steps and their tools, to fill in elsewhere",
		Long: `Writes the task and the server's tools as a request that the requester, or a
language model that your team already uses, can answer. mcpvet sends it nowhere.
Give the reply to --mapping.`,
		Example: `  mcpvet mapping vendor/ --task-file ticket.txt -o request.md
  mcpvet draft vendor/ --task-file ticket.txt --mapping reply.json`,
		RunE: func(_ *cobra.Command, paths []string) error {
			result, err := c.load(paths)
			if err != nil {
				return err
			}
			if result.Task.IsZero() && len(result.Operations) == 0 {
				return &usageError{cause: "there is no task to map", hint: "add --task, --task-file or --needs"}
			}
			request, err := mapping.Request(result.Review)
			if err != nil {
				return err
			}
			return c.deliver(request, c.output, result.inputs)
		},
	}
	c.addAll(command, appliesRecord)
	c.addOutput(command)
	return command
}

// withSteps returns the answers with the stated steps added to the task's own. analyse is called only if there are any.
func (s stated) withSteps(analyse func() *review.Analysis) (review.Answers, error) {
	answers := s.answers
	current := func() *review.Review { return analyse().Fit(s.task, answers.Operations).Apply(answers) }
	if len(s.steps) > 0 {
		r := current()
		list, err := r.StatedOperations()
		if err != nil {
			return answers, err
		}
		for _, op := range s.steps {
			if !slices.ContainsFunc(list, func(old review.StatedOperation) bool { return old.Text == op.Text && old.Forbidden == op.Forbidden }) {
				list = append(list, op)
			}
		}
		answers.Operations = r.WithOperations(list).Operations
	}
	if s.mapping != nil {
		r := current()
		list, err := mapping.Read(r, s.mapping.Document)
		if err != nil {
			return answers, err
		}
		answers.Operations = r.WithOperations(list).Operations
	}
	return answers, nil
}
