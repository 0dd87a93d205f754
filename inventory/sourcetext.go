package inventory

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/program"
	"github.com/mcpvet/mcpvet/secretgate"
)

// citeNode quotes a line of source from where a node starts.
func citeNode(n *program.Node) Citation {
	quote, line := n.Quote()
	return Citation{File: n.File.Name, Line: line, Quote: shorten(quote)}
}

// sourceText joins the parts of a string, each with its own place, and takes off the indentation of the code.
func sourceText(parts program.Text) Text {
	if !parts.IsStated() {
		return Text{}
	}
	var t Text
	var joined strings.Builder
	indent, isGlued := indentOf(parts), false
	for _, part := range parts {
		value, before := part.Value, joined.String()
		if before == "" {
			value = strings.TrimLeft(value, " \t\r\n")
		} else if strings.HasSuffix(before, "\n") {
			value = strings.TrimPrefix(value, indent)
		}
		if value == "" {
			continue
		}
		next := piece{start: len(before), quote: Citation{File: part.At.File.Name, Line: int(part.At.Line)}}
		if part.IsGap || !strings.Contains(part.At.Text, value) {
			next.quote = citeNode(part.At)
		}
		touches := before != "" && before[len(before)-1] > ' ' && value[0] > ' '
		isGlued = isGlued || touches
		t.pieces = append(t.pieces, next)
		joined.WriteString(value)
	}
	t.Value, t.File, t.Line = strings.TrimRight(joined.String(), " \t\r\n"), t.pieces[0].quote.File, t.pieces[0].quote.Line
	// The gate saw the parts, but not what they make together.
	if isGlued {
		if redacted := secretgate.RedactText(t.Value); redacted != t.Value {
			t.Value, t.pieces = redacted, []piece{{quote: citeNode(parts[0].At)}}
		}
	}
	return t
}

// indentOf returns the white space that all lines after the first start with.
func indentOf(parts program.Text) string {
	var indents []string
	for i := 1; i < len(parts); i++ {
		if text := strings.TrimLeft(parts[i].Value, " \t"); strings.HasSuffix(parts[i-1].Value, "\n") && strings.TrimSpace(text) != "" {
			indents = append(indents, strings.TrimSuffix(parts[i].Value, text))
		}
	}
	if indents == nil {
		return ""
	}
	return slices.Min(indents)
}

// nameText cites a name that is put together at its last part, which is its own where a prefix is shared.
func nameText(parts program.Text) Text {
	t := sourceText(parts)
	if len(t.pieces) > 1 {
		own := citeNode(lists.Where(parts, func(part program.Part) bool { return part.Value != "" })[len(t.pieces)-1].At)
		t.File, t.Line, t.pieces = own.File, own.Line, []piece{{quote: own}}
	}
	return t
}

func wholeText(parts program.Text) Text {
	if !parts.IsWhole() {
		return Text{}
	}
	return sourceText(parts)
}
