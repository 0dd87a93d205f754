// Package launch splits written command lines into words. It runs and expands nothing.
package launch

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/mcpvet/mcpvet/inventory/internal/span"
)

// The shell parser recurses, so it gets no more than a real command needs.
const maxCommandBytes = 8 << 10

// Command is one simple command. Each word is as written, less the quotes around it.
type Command struct {
	Assignments []span.Span // the NAME=value words before the program
	Words       []span.Span
}

// Lines splits a script into its lines, keeping together those that a backslash joins.
func Lines(script span.Span) []span.Span {
	var lines []span.Span
	joined := false
	for line := range script.Lines() {
		if joined {
			lines[len(lines)-1] = script.Through(lines[len(lines)-1], line)
		} else {
			lines = append(lines, line.TrimLeft("$>"))
		}
		joined = strings.HasSuffix(strings.TrimRight(line.Text, " "), `\`)
	}
	return lines
}

// Commands returns the simple commands of one line.
func Commands(line span.Span) []Command {
	if len(line.Text) > maxCommandBytes {
		return nil
	}
	script, err := syntax.NewParser().Parse(strings.NewReader(withoutPlaceholders(line.Text)), "")
	if err != nil {
		return []Command{{Words: line.Split(" \t\n\\")}}
	}
	piece := func(node syntax.Node) span.Span {
		end := min(int(node.End().Offset()), len(line.Text))
		return unquote(line.Slice(min(int(node.Pos().Offset()), end), end))
	}
	var commands []Command
	syntax.Walk(script, func(node syntax.Node) bool {
		call, isCall := node.(*syntax.CallExpr)
		if isCall && len(call.Args) > 0 {
			var command Command
			for _, assignment := range call.Assigns {
				command.Assignments = append(command.Assignments, piece(assignment))
			}
			for _, word := range call.Args {
				command.Words = append(command.Words, piece(word))
			}
			commands = append(commands, command)
		}
		return !isCall
	})
	return commands
}

// withoutPlaceholders masks each <your value>, which a shell would take for two redirections.
func withoutPlaceholders(line string) string {
	masked := []byte(line)
	open := -1
	for at, c := range masked {
		switch {
		case c == '<' && at+1 < len(line) && line[at+1] != ' ':
			open = at
		case c == '>' && open >= 0:
			copy(masked[open:], strings.Repeat("_", at+1-open))
			open = -1
		case c == '\n' || c == '"' || c == '\'':
			open = -1
		}
	}
	return string(masked)
}

func unquote(word span.Span) span.Span {
	for _, quote := range [...]string{`"`, "'"} {
		if len(word.Text) >= 2 && strings.HasPrefix(word.Text, quote) && strings.HasSuffix(word.Text, quote) {
			return word.Slice(1, len(word.Text)-1)
		}
	}
	return word
}
