package inventory

import (
	"path"
	"strings"
)

func baseName(file string) string { return strings.ToLower(path.Base(file)) }

func isDataFile(file string) bool {
	switch path.Ext(baseName(file)) {
	case ".json", ".jsonc", ".jsonl", ".ndjson", ".sse", ".yaml", ".yml", ".toml", ".csv", ".tsv":
		return true
	}
	return false
}

func isREADME(file string) bool { return strings.Contains(baseName(file), "readme") }

func isMarkdown(file string) bool {
	extension := path.Ext(baseName(file))
	return extension == ".md" || extension == ".markdown" || extension == ".mdx" || isREADME(file)
}

// stem is a file's name without its extension, case and punctuation.
func stem(file string) string {
	name := baseName(file)
	return foldName(strings.TrimSuffix(name, path.Ext(name)))
}

func isListName(file string) bool {
	name := stem(file)
	return name == "tools" || hasAny(name, "toolslist", "toollist", "listtools")
}
