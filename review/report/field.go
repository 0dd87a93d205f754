package report

import (
	"bytes"

	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
	"github.com/mcpvet/mcpvet/review/report/internal/jira"
	"github.com/mcpvet/mcpvet/review/report/internal/markdown"
	"github.com/mcpvet/mcpvet/review/report/internal/plain"
)

// field is a place in a ticket system that holds a limited number of characters.
type field struct {
	write func(*doc.Document) []byte
	limit int
}

var (
	gitHubComment         = field{markdown.Write, 65536}
	jiraComment           = field{jira.Write, 32767}
	serviceNowDescription = field{plain.Write, 4000}
)

func (f field) fill(r *review.Review, compose func(*review.Review, func(*doc.Document) bool) *doc.Document) []byte {
	return f.write(compose(r, f.fits))
}

// fits counts the strictest way: in bytes, and a line break as the two that a browser submits.
func (f field) fits(d *doc.Document) bool {
	text := f.write(d)
	return len(text)+bytes.Count(text, []byte("\n")) <= f.limit
}
