package main

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/report"
)

const appliesRecord = "apply the saved review in `FILE`: its task, facts, answers and decision"

func (c *cli) draftCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "draft PATH...",
		Short: "Write the report without asking anything",
		Long: `Writes the review of one server. PATH is a file, a folder, a bundle, or - for
standard input. On a terminal, Markdown is rendered; piped, it is plain.`,
		Example: `  mcpvet draft examples/helpdesk --task "Read new tickets and tag them"
  mcpvet draft tools.json README.md --task-file ticket.txt -o review.pdf
  mcpvet draft vendor/ --record review.json --answers reply.txt --format jira`,
		RunE: c.draft,
	}
	c.addAll(command, appliesRecord)
	command.Flags().StringVar(&c.format, "format", "",
		"`FORMAT`: markdown, brief, json, html, pdf, jira, text or sarif (default: by the extension of -o, else markdown)")
	c.addOutput(command)
	command.Flags().BoolVar(&c.exitCode, "exit-code", false, "exit with 4 on a hold, a rejection or a lapsed decision")
	completeWith(command, "format", report.Formats())
	c.addTheme(command)
	return command
}

func (c *cli) draft(_ *cobra.Command, paths []string) error {
	format, err := chooseFormat(c.format, c.output, report.Formats())
	if err != nil {
		return err
	}
	style, err := styleFor(c.theme)
	if err != nil {
		return err
	}
	width, onTerminal := terminalWidth(c.out)
	onTerminal = onTerminal && c.output == ""
	if onTerminal && format == report.PDF {
		return &usageError{cause: "a PDF cannot be shown on a terminal", hint: "add -o review.pdf"}
	}
	result, err := c.load(paths)
	if err != nil {
		return err
	}

	stop := showProgress(c.err, "writing the report")
	var content []byte
	switch {
	case onTerminal && format == report.Markdown:
		var styled string
		styled, err = report.Terminal(result.Review, width, style)
		content = []byte(styled)
	case format == report.SARIF:
		content, err = report.RenderSARIF(result.Review, locator(paths, result.inputs))
	default:
		content, err = report.Render(result.Review, format)
	}
	stop()
	if err != nil {
		return err
	}
	if err := c.deliver(content, c.output, result.inputs); err != nil || !c.exitCode {
		return err
	}
	for _, sentence := range result.NewSince {
		tell(c.err, sentence)
	}
	if why := whyStopped(result.Review); why != "" {
		tell(c.err, why)
		return errFlagged
	}
	return nil
}

// whyStopped puts a person's decision before the suggestion. New files undo neither a rejection nor a lapse.
func whyStopped(r *review.Review) string {
	switch last := cmp.Or(r.Decision, r.Answers.Decision); {
	case last != nil && last.Choice == review.Reject:
		return "the reviewer rejected this server"
	case last != nil && last.LapsedBy(r.Answers.Today):
		return "the decision lapsed on " + string(last.Lapses)
	case r.Decision != nil && !r.Decision.Allows():
		return "the reviewer's decision is hold"
	case r.Decision == nil && r.Suggestion.Decision == review.Hold:
		return "the suggestion is hold: " + r.Suggestion.Reasons[0]
	}
	return ""
}

// locator finds a cited file from the working folder, which CI takes for the repository's root.
func locator(folders, files []string) func(name string) string {
	return func(name string) string {
		named := lists.Where(files, func(path string) bool { return strings.HasSuffix("/"+filepath.ToSlash(path), "/"+name) })
		within := lists.Map(folders, func(folder string) string { return filepath.Join(folder, name) })
		for _, path := range slices.Concat(within, named) {
			relative, _ := filepath.Rel(absolute("."), absolute(path)) // empty, so not local, if there is none
			if _, err := os.Stat(path); err == nil && filepath.IsLocal(relative) {
				return filepath.ToSlash(relative)
			}
		}
		return name
	}
}

// chooseFormat takes --format, else the extension of -o, else Markdown.
func chooseFormat(flag, output string, offered []report.Format) (report.Format, error) {
	if flag != "" {
		if !slices.Contains(offered, report.Format(flag)) {
			return "", notOneOf("format", offered)
		}
		return report.Format(flag), nil
	}
	format, _ := report.FormatFor(output)
	if strings.EqualFold(filepath.Ext(output), ".csv") {
		format = report.CSV
	}
	if !slices.Contains(offered, format) {
		return report.Markdown, nil
	}
	return format, nil
}
