// Package plain writes a document as plain text for a ServiceNow field or an
// e-mail. It leaves the wrapping of lines to whatever shows them.
package plain

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

var (
	// codeTag is ServiceNow's, whose content would be rendered as HTML.
	codeTag = lexicon.Pattern(`\[([/ ]*(?i:code))\b`)
	// mailHost is the host of an address, but not a version such as 1.2.3 or the scope of a package.
	mailHost = lexicon.Pattern(`@(\[|[\w.\-[:^ascii:]]*\.[a-zA-Z[:^ascii:]])`)
	webHost  = lexicon.Pattern(`([wW]{3})\.`)
)

// Write returns the blocks as plain text. It brackets the one character that would make
// a mail client or a ticket system see a link or a mention.
func Write(blocks ...doc.Block) string {
	text := codeTag().ReplaceAllString(doc.Write(syntax{}, blocks...), `\u{005B}$1`)
	text = mailHost().ReplaceAllString(text, `[@]$1`)
	text = strings.ReplaceAll(text, "://", "[:]//")
	return webHost().ReplaceAllString(text, `$1[.]`)
}

type syntax struct{}

func (syntax) Line(marker string, line doc.Line) string { return marker + line.String() + "\n" }

func (syntax) Heading(h doc.Heading) string {
	rule := map[int]string{2: "==", 3: "--"}[h.Level]
	return strings.TrimSpace(rule+" "+h.Text.String()+" "+rule) + "\n"
}

func (syntax) Markers(number int) (item, point string) {
	item = doc.Marker(number, "-")
	return item, strings.Repeat(" ", len(item))
}

func (s syntax) Table(table doc.Table) string { return doc.Write(s, table.Records()) }

// Verbatim has a gutter, so that no line of the block can pass for one of the report's own.
func (syntax) Verbatim(v doc.Verbatim) string {
	return "| " + strings.ReplaceAll(string(v), "\n", "\n| ") + "\n"
}
