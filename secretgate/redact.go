package secretgate

import (
	"strings"

	"github.com/mcpvet/mcpvet/secretgate/internal/rules"
	"github.com/mcpvet/mcpvet/secretgate/internal/shape"
)

const (
	mark = "REDACTED"
	// mostRounds allows for a replacement that brings another value next to a name.
	mostRounds = 4
	// A value is also replaced where it stands alone, if it is too long to be there by chance.
	shortestRepeated = 8
	mostRepeated     = 64
)

// Redact is [Clear], but returns a copy in which each secret is replaced, and what
// it replaced. The copy keeps its syntax and its line numbers. If it differs from
// the file, its digest is its own, since the original's could confirm a guessed password.
func Redact(name string, raw []byte) (Document, []Finding, error) {
	text, err := open(name, raw)
	if err != nil {
		return Document{}, nil, err
	}
	var replaced []Finding
	for round := 0; ; round++ {
		spans := scan(text)
		switch {
		case len(spans) == 0:
			return newDocument(name, text, raw), replaced, nil
		case round == mostRounds:
			return Document{}, nil, &BlockedError{findings(name, text, spans)}
		}
		spans = withRepeats(text, spans)
		replaced = append(replaced, findings(name, text, spans)...)
		text = replace(text, spans)
		raw = []byte(text)
	}
}

// withRepeats adds the places where a value stands again with nothing to announce it.
func withRepeats(text string, spans []rules.Span) []rules.Span {
	sought := map[string]bool{}
	for _, span := range spans {
		value := text[span.Start:span.End]
		if len(value) < shortestRepeated || sought[value] || len(sought) == mostRepeated {
			continue
		}
		sought[value] = true
		for at := 0; ; {
			next := strings.Index(text[at:], value)
			if next < 0 {
				break
			}
			at += next + len(value)
			spans = append(spans, rules.Span{Start: at - len(value), End: at, Kind: span.Kind})
		}
	}
	return merged(spans)
}

func replace(text string, spans []rules.Span) string {
	var out strings.Builder
	copied := 0
	for _, span := range spans {
		before, secret := text[copied:span.Start], text[span.Start:span.End]
		// A backslash that escaped the secret's first character must not escape the mark's.
		if backslashes := len(before) - len(strings.TrimRight(before, `\`)); backslashes%2 == 1 {
			before = before[:len(before)-1]
		}
		out.WriteString(before)
		out.WriteString(replacement(before, secret))
		copied = span.End
	}
	out.WriteString(text[copied:])
	return out.String()
}

// lineFrame is what holds a line of a long secret in its string, list, block or comment.
var lineFrame = shape.Only(" \t\r\n\"',\\#>")

func replacement(before, secret string) string {
	if before = strings.TrimRight(before, " "); shape.Digits.All(secret) && strings.TrimRight(before, ":=") != before {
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
