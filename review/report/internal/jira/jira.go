// Package jira writes a document as Jira wiki markup in which no text can become
// an effect, a link, an image, a mention, a macro or an icon.
package jira

import (
	"strconv"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

// Write returns the blocks as wiki markup.
func Write(blocks ...doc.Block) string { return doc.Write(syntax{}, blocks...) }

type syntax struct{}

func (s syntax) Heading(h doc.Heading) string { return s.Line("h"+strconv.Itoa(h.Level)+". ", h.Text) }

func (syntax) Line(marker string, line doc.Line) string { return marker + inline(line, false) + "\n" }

// noformatTag would end the block, so its brace is shown as an escape.
var noformatTag = lexicon.Pattern(`(?i)\{(noformat)`)

func (syntax) Verbatim(v doc.Verbatim) string {
	return "{noformat}\n" + noformatTag().ReplaceAllString(string(v), `\u{007B}$1`) + "\n{noformat}\n"
}

func (syntax) Markers(number int) (item, point string) {
	if number > 0 {
		return "# ", "#* "
	}
	return "* ", "** "
}

func (syntax) Table(table doc.Table) string {
	return "||" + strings.Join(table.Titles(), "||") + "||\n" + table.Piped(func(cell doc.Line) string { return inline(cell, true) + " " })
}

func inline(line doc.Line, inCell bool) string {
	var out strings.Builder
	strong := ""
	for _, span := range line.Runs() {
		text := escape(span.String(), inCell)
		if span.Literal() {
			text = "{{" + text + "}}"
		}
		if span.Strong {
			strong += text
			continue
		}
		out.WriteString(bold(strong))
		if startsWithBracket := strings.IndexAny(text, "()") == 0; startsWithBracket && endsFace(byteAt(out.String(), out.Len()-1)) {
			out.WriteByte('\\')
		}
		out.WriteString(text)
		strong = ""
	}
	return out.String() + bold(strong)
}

// bold leaves text with an escape plain: the parser reads bold text twice, the second time without its backslashes.
func bold(text string) string {
	if text == "" || strings.Contains(text, `\`) {
		return text
	}
	return "*" + text + "*"
}
