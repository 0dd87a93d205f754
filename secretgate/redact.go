package secretgate

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/secretgate/internal/rules"
	"github.com/mcpvet/mcpvet/secretgate/internal/shape"
)

const (
	mark = "REDACTED"
	// mostRounds allows for a replacement that brings another value next to a name.
	mostRounds = 10
)

// Redact is [Clear], but returns a copy in which each secret is replaced, and what
// it replaced. The copy keeps its syntax and its line numbers. If it differs from
// the file, its digest is its own, since the original's could confirm a guessed password.
func Redact(name string, raw []byte) (Document, []Finding, error) {
	return new(Redactor).Redact(name, raw)
}

// RedactText returns typed text with each value replaced that [ClearText] stops on, or nothing if it cannot.
func RedactText(typed string) string {
	doc, _, _ := Redact("", []byte(typed)) // the copy is empty after an error
	return replace(doc.text, scanTyped(doc.text), replacement)
}

// RedactSource is [Redact] for a publisher's source code. The copy keeps the original's digest.
func RedactSource(name string, raw []byte) (Document, []Finding, error) {
	doc, found, err := (&Redactor{isSource: true}).Redact(name, raw)
	if err != nil {
		return Document{}, nil, err
	}
	return doc, slices.DeleteFunc(found, func(f Finding) bool { return f.Kind == "" }), nil
}

// Redactor redacts files that belong together: a value that one of them shows to be
// a secret is replaced in all. Let it learn every file first. The zero value is ready.
type Redactor struct {
	known    knownValues
	isSource bool
}

// Learn notes the secrets of one file. [Redactor.Redact] reports what is wrong with it.
func (r *Redactor) Learn(raw []byte) {
	if text, err := open("", raw); err == nil {
		r.search(text)
	}
}

// Redact is the function [Redact], and also replaces what was learnt from other files.
func (r *Redactor) Redact(name string, raw []byte) (Document, []Finding, error) {
	text, err := open(name, raw)
	if err != nil {
		return Document{}, nil, err
	}
	var replaced []Finding
	for round := 0; ; round++ {
		spans := r.search(text)
		spans = merged(append(spans, r.known.find(text)...))
		switch {
		case len(spans) == 0:
			return newDocument(name, text, raw), replaced, nil
		case round == mostRounds:
			return Document{}, nil, &BlockedError{findings(name, text, spans)}
		}
		replaced = append(replaced, findings(name, text, spans)...)
		text = replace(text, spans, replacement)
		if !r.isSource {
			raw = []byte(text)
		}
	}
}

var (
	plainName = shape.Only("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_.!?")
	quotes    = shape.Only("\"'`")
)

// search finds every secret in text, and notes its value.
func (r *Redactor) search(text string) (spans []rules.Span) {
	for span, value := range inLayers(text, byRules) {
		switch {
		case !r.isSource || !plainName.All(value) || shape.IsRandom(value, 12):
			r.known.add(value, span.Kind)
			r.known.add(text[span.Start:span.End], span.Kind)
		case !quotes.At(text, span.Start-1):
			// In code, password=entered names a variable. It goes unreported, but is
			// replaced, since a saved review that quoted it would not pass the gate.
			span.Kind = ""
		}
		spans = append(spans, span)
	}
	return spans
}

func replace(text string, spans []rules.Span, with func(before, secret string) string) string {
	var out strings.Builder
	copied := 0
	for _, span := range spans {
		before, secret := text[copied:span.Start], text[span.Start:span.End]
		// A backslash that escaped the secret's first character must not escape the mark's.
		if backslashes := len(before) - len(strings.TrimRight(before, `\`)); backslashes%2 == 1 {
			before = before[:len(before)-1]
		}
		out.WriteString(before)
		out.WriteString(with(before, secret))
		copied = span.End
	}
	out.WriteString(text[copied:])
	return out.String()
}

// lineFrame is what holds a line of a long secret in its string, list, block or comment.
var lineFrame = shape.Only(" \t\r\n\"',\\#>")

func replacement(before, secret string) string {
	if before = strings.TrimRight(before, " \t\r\n"); shape.Digits.All(secret) && strings.TrimRight(before, ":=[,.-") != before {
		return "0" // a bare number must stay one
	}
	if !strings.Contains(secret, "\n") {
		return mark
	}
	var out strings.Builder
	for line := range strings.Lines(secret) {
		start := lineFrame.Skip(line, 0)
		if start == len(line) {
			out.WriteString(line)
			continue
		}
		out.WriteString(strings.TrimRight(line[:start], `\`) + mark + line[lineFrame.SkipBack(line, len(line)):])
	}
	return out.String()
}
