package allowlist

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
)

func keyed[T any](key string, value T) map[string]T { return map[string]T{key: value} }

// under returns a JSON object with one member.
func under[T any](key string, value T) string { return indented(keyed(key, value)) }

func indented[T any](value T) string {
	encoded, _ := text.JSON(value) // strings and structs always encode
	return string(encoded)
}

// quoted is a string in JSON, whose escapes TOML and YAML share.
func quoted(text string) string { return strings.TrimSuffix(indented(text), "\n") }

func quotedList(texts []string) string {
	return "[" + strings.Join(lists.Map(texts, quoted), ", ") + "]"
}

// commandLine stays on one line, because shells differ in how they continue one.
func commandLine(words []string) string { return strings.Join(lists.Map(words, shellWord), " ") }

// shellWord gives a plain word the one kind of quotes that every shell reads alike.
func shellWord(word string) string {
	switch isInert := isPlain("a" + strings.NewReplacer("=", "", ",", "", "@", "").Replace(word) + "a"); {
	case isInert && word != "" && !strings.Contains(word, " "):
		return word
	case isInert:
		return `"` + word + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
