package main

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mcpvet/mcpvet/review/report"
	"github.com/mcpvet/mcpvet/secretgate"
)

var listFormats = []report.Format{report.Markdown, report.CSV, report.JSON}

func (c *cli) listCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "list DIR",
		Short: "Print the register of saved reviews",
		Long: `Lists the saved reviews in a folder and beneath it: server, version, decision,
by whom, lapse date and open findings. A record that cannot be read gets a row
that says why.`,
		Example: `  mcpvet list reviews/
  mcpvet list reviews/ -o register.csv`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			chosen, err := chooseFormat(c.format, c.output, listFormats)
			if err != nil {
				return err
			}
			entries, records, err := readRegister(args[0])
			if err != nil {
				return err
			}
			if len(entries) == 0 {
				tell(c.err, args[0]+" holds no saved review")
			}
			content, err := report.Register(entries, chosen)
			if err != nil {
				return err
			}
			return c.deliver(content, c.output, records)
		},
	}
	command.Flags().StringVar(&c.format, "format", "", "`markdown|csv|json` (default: by the extension of -o, else markdown)")
	c.addOutput(command)
	completeWith(command, "format", listFormats)
	return command
}

// readRegister goes on past a record that it cannot read, but not past a secret.
func readRegister(folder string) (entries []report.Entry, records []string, err error) {
	if _, err := os.ReadDir(folder); err != nil {
		return nil, nil, &secretgate.InputError{File: folder, Cause: "not a folder that can be read", Hint: "name the folder that holds the saved reviews"}
	}
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, found fs.DirEntry, err error) error {
		file, entry := filepath.Join(folder, name), report.Entry{Status: "unreadable", File: name, Problem: "the folder cannot be opened"}
		switch {
		case err != nil:
		case found.IsDir() && slices.Contains([]string{".git", "node_modules"}, found.Name()):
			return fs.SkipDir
		case found.IsDir(), !mayBeRecord(file):
			return nil
		default:
			if entry, err = readEntry(file, name); err != nil {
				return err
			}
		}
		entries, records = append(entries, entry), append(records, file)
		_, err = secretgate.ClearVerbatim("the name of a file in "+folder, name)
		return err
	})
	return entries, records, err
}

func readEntry(file, name string) (report.Entry, error) {
	saved, err := readRecord(file, nil)
	if unreadable, ok := errors.AsType[*secretgate.InputError](err); ok {
		return report.Entry{Status: "unreadable", File: name, Problem: unreadable.Cause}, nil
	} else if err != nil {
		return report.Entry{}, err
	}
	saved.Answers.Today = today()
	return report.EntryOf(name, saved), nil
}

// mayBeRecord passes over other JSON, such as a tool list or a diff, but not a record that was cut short or emptied.
func mayBeRecord(file string) bool {
	if !strings.EqualFold(filepath.Ext(file), ".json") || isSpecial(file) {
		return false
	}
	content, _ := os.ReadFile(file)                     // one that cannot be read counts as empty
	content = bytes.ReplaceAll(content, []byte{0}, nil) // UTF-16
	has := func(key string) bool { return bytes.Contains(content, []byte(`"`+key+`"`)) }
	if has("mcpvet_version") {
		return !has("suggestion_before")
	}
	isStub := !bytes.ContainsAny(content, "}]")
	return isStub || has("format") && has("suggestion")
}
