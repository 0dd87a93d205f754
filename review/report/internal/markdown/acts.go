package markdown

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
)

var live = lexicon.Pattern(strings.Join([]string{
	"[`*~\\[\\]<|\\\\$@]",
	`^#|#[[:alnum:]]`,                     // a heading or its closing marks, or an issue, but not "C#"
	`(^|[^[:alnum:]])_|_($|[^[:alnum:]])`, // emphasis, except inside a word
	`^&.|&[^a-zA-Z]|&[a-zA-Z][[:alnum:]]`, // an entity, but not "Q&A": none has a name of one letter
	`:/|:.*:`,                             // a URL or an emoji shortcode
	`(?i:www)\.|.\.[a-zA-Z]{2}`,           // a host name, but not "e.g." or "1.2"
	`(?i:GHSA-|(GH|CVE)-\d)`,              // an advisory or an issue
}, "|"))

var commit = lexicon.Pattern(`[0-9a-f]{7}`)

// acts reports whether Markdown, or a site that renders it, could give the word a meaning.
func acts(word string) bool {
	if strings.ContainsAny(word, "0123456789") && commit().MatchString(word) {
		return true
	}
	return strings.ContainsAny(word, "`*~[]<|\\$@#_&:.-") && live().MatchString(word)
}

// opensBlock matches a first word that could start a list, a quotation, a definition or a rule.
var opensBlock = lexicon.Pattern(`^([-+>=:]|\d+[.)]$)`)

// withCodeSpans matches a quote whose only markup is code spans that stand apart. Those are set as code in place.
var withCodeSpans = lexicon.Pattern("^([^`*<[]*[ (])?`[^`]+`(([ ,.:)][^`*<[]*)?[ (]`[^`]+`)*([ ,.:;)][^`*<[]*)?$")
