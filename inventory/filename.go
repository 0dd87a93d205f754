package inventory

import (
	"path"
	"strings"

	"github.com/mcpvet/mcpvet/internal/filetype"
	"github.com/mcpvet/mcpvet/internal/words"
)

func baseName(file string) string { return strings.ToLower(path.Base(file)) }

func isDataFile(file string) bool { return filetype.Of(file).IsData() }

func isREADME(file string) bool { return strings.Contains(baseName(file), "readme") }

// stem is a file's name without its extension, case and punctuation.
func stem(file string) string {
	name := baseName(file)
	return foldName(strings.TrimSuffix(name, path.Ext(name)))
}

func isListName(file string) bool {
	name := stem(file)
	return name == "tools" || words.HasAny(name, "toolslist", "toollist", "listtools")
}
