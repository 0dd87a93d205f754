package inventory

import (
	"strings"
)

// parseParameters reads a parameter list as people type one: `path, limit: int = 10, tag?`.
func parseParameters(list Text, kind Kind) []Argument {
	var arguments []Argument
	for _, parameter := range splitOutsideBrackets(list) {
		if argument := parseParameter(parameter.trim("`")); !argument.Name.IsZero() {
			argument.Required = argument.Required && kind == Tool
			arguments = append(arguments, argument)
		}
	}
	return arguments
}

func parseParameter(parameter Text) Argument {
	declared, fallback, hasDefault := parameter.cut("=")
	declared = declared.trim("")
	name := declared.trim("[{*`\"'")
	length := nameLength(name.Value)
	if length == 0 || name.Value == "self" || isNone(name.Value) {
		return Argument{}
	}
	detail := name.slice(length, len(name.Value))
	optional := hasDefault || declared.Value[0] == '[' || strings.HasPrefix(detail.Value, "?") ||
		strings.Contains(strings.ToLower(detail.Value), "optional")
	written, _, _ := strings.Cut(strings.Trim(detail.Value, "?:()`* "), ",")
	return Argument{
		Name: name.slice(0, length), Path: name.Value[:length], Type: schemaType(written),
		Required: !optional && !strings.HasPrefix(declared.Value, "*"), Default: fallback.trim(`"'`),
		CatchAll: strings.HasPrefix(declared.Value, "**") && !strings.HasSuffix(declared.Value, "**"),
	}
}

func isNone(word string) bool {
	switch strings.ToLower(strings.Trim(word, " .()")) {
	case "none", "n/a", "-", "—", "no arguments", "no parameters":
		return true
	}
	return false
}

// nameLength measures the identifier that text starts with.
func nameLength(text string) int {
	rest := strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.")
	return len(strings.TrimRight(text[:len(text)-len(rest)], "-."))
}

// splitOutsideBrackets splits at commas, semicolons and newlines that no bracket encloses.
func splitOutsideBrackets(list Text) []Text {
	var parts []Text
	depth, start := 0, 0
	for at, c := range list.Value {
		switch c {
		case '(', '[', '{', '<':
			depth++
		case ')', ']', '}', '>':
			depth = max(0, depth-1)
		case ',', ';', '\n':
			if depth == 0 {
				parts, start = append(parts, list.slice(start, at)), at+1
			}
		}
	}
	return append(parts, list.slice(start, len(list.Value)))
}
