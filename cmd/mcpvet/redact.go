package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

func (c *cli) redactCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "redact PATH... -o DIR",
		Short: "Write copies with apparent secrets replaced",
		Long: `Writes a copy of each file that a review would read, with every apparent secret
replaced. The copies keep their line numbers; the originals are not touched.`,
		Example: `  mcpvet redact vendor/ -o vendor-redacted
  mcpvet draft vendor-redacted --task "Read the handbook"`,
		Args: cobra.MinimumNArgs(1),
		RunE: c.redact,
	}
	command.Flags().StringVarP(&c.output, "output", "o", "", "the folder for the copies (`DIR`); it is made if need be")
	return command
}

func (c *cli) redact(_ *cobra.Command, paths []string) error {
	if c.output == "" || c.output == "-" {
		return &usageError{cause: "name a folder for the copies with -o DIR"}
	}
	bundle, err := source.Read(paths, source.Options{Stdin: c.in, Redact: true})
	if err != nil {
		return err
	}
	bundle = withCode(bundle)
	targets, err := copyPaths(bundle, c.output)
	if err != nil {
		return err
	}
	for i, file := range bundle.Files {
		if err := os.MkdirAll(filepath.Dir(targets[i]), 0o700); err != nil {
			return notWritten(targets[i], err)
		}
		if err := c.deliver([]byte(file.String()), targets[i], nil); err != nil {
			return err
		}
	}
	return c.deliver(redactionList(bundle, c.output), "", nil)
}

// withCode counts the code among the files to copy. A lock file is copied empty, since only its presence is read.
func withCode(bundle source.Bundle) source.Bundle {
	material := bundle.Files
	for _, code := range bundle.Code {
		if code.Kind == source.Lockfile {
			code.Text, _ = secretgate.Clear(code.Name, nil) // its name has passed
		}
		isNamed := slices.ContainsFunc(material, func(f source.File) bool { return f.Name() == code.Name })
		if code.Text.Name() != "" && !isNamed {
			bundle.Files = append(bundle.Files, source.File{Document: code.Text})
			bundle.Replaced = append(bundle.Replaced, code.Found...)
		}
	}
	bundle.Skipped = slices.DeleteFunc(bundle.Skipped, func(s source.Skipped) bool { return s.Reason == source.NotAnalysed })
	return bundle
}

// copyPaths checks every place before the first copy is written. It replaces no
// file at all: one that was passed over unread could be an original too.
func copyPaths(bundle source.Bundle, folder string) ([]string, error) {
	targets := make([]string, len(bundle.Files))
	for i, file := range bundle.Files {
		name := filepath.FromSlash(file.Name())
		if !filepath.IsLocal(name) {
			return nil, &secretgate.InputError{File: file.Name(), Cause: "its copy would lie outside " + folder, Hint: "redact this file on its own"}
		}
		targets[i] = filepath.Join(folder, name)
		if _, err := os.Lstat(targets[i]); err == nil {
			return nil, &secretgate.InputError{File: targets[i], Cause: "nothing was written: this file exists", Hint: "choose a new or empty folder for the copies"}
		}
	}
	return targets, nil
}

func redactionList(bundle source.Bundle, folder string) []byte {
	var lines []string
	for _, found := range bundle.Replaced {
		lines = append(lines, fmt.Sprintf("%s:%d: replaced %s", found.File, found.Line, found.Kind))
	}
	for _, skipped := range bundle.Skipped {
		lines = append(lines, fmt.Sprintf("%s: not copied: %s", skipped.Name, skipped.Reason))
	}
	lines = append(lines, fmt.Sprintf("Values replaced: %d. Copies in %s: %d. The originals are unchanged.", len(bundle.Replaced), folder, len(bundle.Files)))
	if len(bundle.Replaced) > 0 {
		lines = append(lines, "Rotate each value that was real: it has been shared, and the originals still hold it.")
	}
	return []byte(inventory.Visible(strings.Join(lines, "\n") + "\n"))
}
