// Package filetype says what a file's extension promises, both to the walk
// that selects files and to the readers that parse them.
package filetype

import (
	"path"
	"strings"
)

// Syntax is how a file is written.
type Syntax int

// The syntaxes. Those from JSON on hold data rather than prose.
const (
	Unknown Syntax = iota
	Text
	Markdown
	JSON
	YAML
	TOML
	Table
)

// Of returns the syntax that a name's extension stands for.
func Of(name string) Syntax { return byExtension[strings.ToLower(path.Ext(name))] }

var byExtension = map[string]Syntax{
	".txt": Text, ".log": Text,
	".md": Markdown, ".markdown": Markdown, ".mdx": Markdown,
	".json": JSON, ".jsonc": JSON, ".jsonl": JSON, ".ndjson": JSON, ".sse": JSON,
	".yaml": YAML, ".yml": YAML,
	".toml": TOML,
	".csv":  Table, ".tsv": Table,
}

// IsData reports whether the syntax holds data rather than prose.
func (s Syntax) IsData() bool { return s >= JSON }
