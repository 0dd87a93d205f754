// Package report writes a review as a document. Start with [Render], or with
// [Terminal] for a screen. Every format comes from one document model, treats all
// text in the review as untrusted, and gives the same bytes for the same review.
package report

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/record"
	"github.com/mcpvet/mcpvet/review/report/internal/compose"
	"github.com/mcpvet/mcpvet/review/report/internal/htmlpage"
	"github.com/mcpvet/mcpvet/review/report/internal/jira"
	"github.com/mcpvet/mcpvet/review/report/internal/markdown"
	"github.com/mcpvet/mcpvet/review/report/internal/pdf"
	"github.com/mcpvet/mcpvet/review/report/internal/plain"
)

// Format is an output format.
type Format string

// The formats. Brief, Jira and Text are for pasting: where the report would not
// fit their field, they summarise it and point to an attachment.
const (
	Markdown Format = "markdown"
	Brief    Format = "brief" // short Markdown for a GitHub comment
	JSON     Format = "json"  // also the saved review
	HTML     Format = "html"
	PDF      Format = "pdf"
	Jira     Format = "jira"  // wiki markup
	Text     Format = "text"  // for ServiceNow and e-mail
	SARIF    Format = "sarif" // the points that need a person, for CI
)

// Formats lists the formats, the default first.
func Formats() []Format { return []Format{Markdown, Brief, JSON, HTML, PDF, Jira, Text, SARIF} }

// FormatFor returns the format that a file name's extension stands for.
func FormatFor(filename string) (Format, bool) {
	format, known := extensions[strings.ToLower(filepath.Ext(filename))]
	return format, known
}

var extensions = map[string]Format{
	".md": Markdown, ".markdown": Markdown, ".json": JSON, ".html": HTML, ".htm": HTML,
	".pdf": PDF, ".jira": Jira, ".txt": Text, ".text": Text, ".sarif": SARIF,
}

var (
	gitHubComment         = compose.Field{Write: markdown.Write, Limit: 65536}
	jiraComment           = compose.Field{Write: jira.Write, Limit: 32767}
	serviceNowDescription = compose.Field{Write: plain.Write, Limit: 4000}
)

// Render returns the review in a format.
func Render(r *review.Review, f Format) ([]byte, error) {
	switch f {
	case Markdown:
		return []byte(markdown.Write(compose.Full(r).Blocks()...)), nil
	case Brief:
		return compose.Short(r, gitHubComment), nil
	case JSON:
		return record.Encode(r)
	case SARIF:
		return RenderSARIF(r, nil)
	case HTML:
		return htmlpage.Write(compose.Paged(r))
	case PDF:
		return pdf.Write(compose.Paged(r))
	case Jira:
		return compose.Within(r, jiraComment), nil
	case Text:
		return compose.Within(r, serviceNowDescription), nil
	}
	return nil, fmt.Errorf("unknown report format %q", f)
}
