package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/report"
)

const appliesRecord = "apply the saved review in `FILE`: its task, facts, answers and decision"

type draftFlags struct {
	inputFlags
	format, output, theme string
}

func newDraft(std streams) *cobra.Command {
	var flags draftFlags
	command := &cobra.Command{
		Use:   "draft PATH...",
		Short: "Write the report without asking anything",
		Long: `Writes the review of one server. PATH is a file, a folder, a bundle, or - for
standard input. On a terminal, Markdown is rendered; piped, it is plain.`,
		Example: `  mcpvet draft examples/helpdesk --task "Read new tickets and tag them"
  mcpvet draft tools.json README.md --task-file ticket.txt -o review.pdf
  mcpvet draft vendor/ --record review.json --answers reply.txt --format jira`,
		RunE: action(func(paths []string) error { return flags.run(paths, std) }),
	}
	flags.addAll(command, appliesRecord)
	command.Flags().StringVar(&flags.format, "format", "",
		"`FORMAT`: markdown, brief, json, html, pdf, jira or text (default: by the extension of -o, else markdown)")
	command.Flags().StringVarP(&flags.output, "output", "o", "", "write to `FILE` instead of standard output")
	completeWith(command, "format", report.Formats())
	addTheme(command, &flags.theme)
	return command
}

func (f *draftFlags) run(paths []string, std streams) error {
	format, err := chooseFormat(f.format, f.output, report.Formats())
	if err != nil {
		return err
	}
	style, err := styleFor(f.theme)
	if err != nil {
		return err
	}
	width, onTerminal := terminalWidth(std.out)
	onTerminal = onTerminal && f.output == ""
	if onTerminal && format == report.PDF {
		return &usageError{cause: "a PDF cannot be shown on a terminal", hint: "add -o review.pdf"}
	}
	result, err := f.load(paths, std)
	if err != nil {
		return err
	}
	if err := sameServer(result.saved, result.server, f.record); err != nil {
		return err
	}

	stop := showProgress(std.err, "writing the report")
	var content []byte
	if onTerminal && format == report.Markdown {
		content, err = renderOnTerminal(result.Review, width, style)
	} else {
		content, err = report.Render(result.Review, format)
	}
	stop()
	if err != nil {
		return err
	}
	return deliver(content, f.output, result.inputs, std.out)
}

func renderOnTerminal(r *review.Review, width int, style report.Style) ([]byte, error) {
	text, err := report.Terminal(r, width, style)
	return []byte(text), err
}

// chooseFormat takes --format, else the extension of -o, else Markdown.
func chooseFormat(flag, output string, offered []report.Format) (report.Format, error) {
	if flag == "" {
		if format, known := report.FormatFor(output); known && slices.Contains(offered, format) {
			return format, nil
		}
		return report.Markdown, nil
	}
	if format := report.Format(flag); slices.Contains(offered, format) {
		return format, nil
	}
	return "", notOneOf("format", offered)
}
