package main

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mcpvet/mcpvet/review/report"
)

var themes = []string{"native", "dark", "light", "none"}

func (c *cli) addTheme(command *cobra.Command) {
	command.Flags().StringVar(&c.theme, "theme", "",
		"colours for a terminal's background: `native|dark|light|none` (default: by NO_COLOR and COLORFGBG, else native, the terminal's own)")
	completeWith(command, "theme", themes)
}

// styleFor does not ask the terminal for its background: one that never answers would stall the start.
func styleFor(theme string) (report.Style, error) {
	background := os.Getenv("COLORFGBG")
	switch {
	case theme == "none", theme == "" && (os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb"):
		return report.NoColour, nil
	case theme == "light", theme == "" && (strings.HasSuffix(background, ";15") || strings.HasSuffix(background, ";7")):
		return report.Light, nil
	case theme == "dark", theme == "" && strings.HasSuffix(background, ";0"):
		return report.Dark, nil
	case theme == "native", theme == "":
		return report.Native, nil
	}
	return report.NoColour, notOneOf("theme", themes)
}
