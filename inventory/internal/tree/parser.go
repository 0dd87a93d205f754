package tree

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/secretgate"
)

// Limits on one document. They lie well above real use.
const (
	maxValues = 1_000_000
	maxItems  = 50_000 // of one JSON array or object, or one run of JSON values
	// The YAML and TOML parsers need far more time and memory for a value than the JSON one.
	maxYAMLBytes    = 4 << 20
	maxYAMLValues   = 250_000
	maxAliasedBytes = 16 << 20 // the text that aliases may repeat
)

// Source is text to parse: a file, or a block that starts on some line of one.
type Source struct {
	File string
	Line int
	Text string
}

// LimitError reports a document that is too deep or too large to read.
type LimitError struct{ secretgate.InputError }

func (e *LimitError) Unwrap() error { return &e.InputError }

// parser is what the readers of all syntaxes keep track of.
type parser struct {
	Source
	roots  []*Node
	values int
	err    error // the first fault
	// offset is the last that was asked about, and newlines are those before it.
	offset, newlines int
}

func (p *parser) result() ([]*Node, error) {
	if p.err != nil {
		return nil, p.err
	}
	return p.roots, nil
}

// lineAt finds the lines of offsets that mostly rise, without counting any text twice.
func (p *parser) lineAt(offset int) int {
	if offset >= p.offset {
		p.newlines += strings.Count(p.Text[p.offset:offset], "\n")
	} else {
		p.newlines -= strings.Count(p.Text[offset:p.offset], "\n")
	}
	p.offset = offset
	return p.Line + p.newlines
}

func (p *parser) pastLimit(line int, format string, limits ...any) {
	p.err = cmp.Or[error](p.err, &LimitError{secretgate.InputError{File: p.File, Line: line, Cause: fmt.Sprintf(format, limits...),
		Hint: "ask the owner for a plain export of the server's lists"}})
}

// checkLimits refuses a value that lies too deep, or that is one too many.
func (p *parser) checkLimits(line, depth int) {
	if depth > MaxDepth {
		p.pastLimit(line, "nests deeper than the limit of %d levels", MaxDepth)
	} else if p.values > maxValues {
		p.pastLimit(line, "holds more than the limit of %d values", maxValues)
	}
}

func (p *parser) checkSize(syntax string) {
	values := strings.Count(p.Text, "\n") + strings.Count(p.Text, ",") + strings.Count(p.Text, "[") + strings.Count(p.Text, "- -")
	if len(p.Text) > maxYAMLBytes || values > maxYAMLValues {
		p.pastLimit(0, "is past the limit for %s of %d MiB or %d lines and values", syntax, maxYAMLBytes>>20, maxYAMLValues)
	}
}

func (p *parser) malformed(line int, syntax, why string) {
	number := p.Line
	for content := range strings.Lines(p.Text) {
		isNear := number == line || number == line-1 // the parsers often notice a fault one line late
		if isNear && words.HasAny("\n"+strings.TrimLeft(content, " "), ":\u00a0", "=\u00a0", "\u00a0=", "\n\u00a0") {
			line, why = number, "a non-breaking space stands in place of a plain one"
			break
		}
		number++
	}
	p.err = cmp.Or[error](p.err, &secretgate.InputError{File: p.File, Line: line, Cause: "is not valid " + syntax + ": " + why,
		Hint: "correct the file at that line, or ask the owner to export it again"})
}

// written ends a member's source after a short scalar. Other members are left open-ended.
func written(fromKey string, member *Node) string {
	near := fromKey[:min(len(fromKey), len(member.Value)+80)]
	if colon := strings.IndexAny(near, ":="); colon >= 0 && member.Value != "" {
		if at := strings.Index(near[colon:], member.Value); at >= 0 {
			end := colon + at + len(member.Value)
			if end < len(fromKey) && (fromKey[end] == '"' || fromKey[end] == '\'') {
				end++
			}
			return fromKey[:end]
		}
	}
	return fromKey
}

// rewording is mcpvet's own words for a parser's message that holds a phrase.
type rewording struct{ phrase, why string }

// reword takes the first rewording that fits. The last must have no phrase.
func reword(message string, all []rewording) string {
	return all[slices.IndexFunc(all, func(r rewording) bool { return strings.Contains(message, r.phrase) })].why
}
