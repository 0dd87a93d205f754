package inventory

import (
	"fmt"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
)

// Visible writes control, bidirectional and invisible characters as escapes such
// as \u{202E}, so that text can neither hide nor act. Newlines and tabs stay.
func Visible(supplied string) string { return text.Visible(supplied) }

// Literal marks supplied words inside one of mcpvet's own sentences by putting
// them between backticks. Backticks are the only markup that such a sentence has,
// and renderers escape the text on both sides of them.
func Literal(supplied string) string {
	return "`" + literalEscapes.Replace(Visible(supplied)) + "`"
}

var literalEscapes = strings.NewReplacer("`", `\u{0060}`, "\n", " ", "\t", " ")

// Literals lists supplied names as "`a`, `b` and `c`", or past most as "`a`, `b` and 5 more".
func Literals(names []string, most int) string {
	if len(names) <= most+1 {
		return text.Join("and", lists.Map(names, Literal))
	}
	items := append(lists.Map(names[:most], Literal), fmt.Sprintf("%d more", len(names)-most))
	return text.Join("and", items)
}

// mostNamed is how many names or citations a note gives.
const mostNamed = 4

func nameSome(texts []Text) string { return Literals(values(texts), mostNamed) }

func citeSome(texts []Text) []Citation { return lists.Map(lists.First(texts, mostNamed), Text.Cite) }
