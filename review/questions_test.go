package review_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/internal/fixture"
)

func TestTwoQuestionsOfOneCheckAreBothAsked(t *testing.T) {
	c := fixture.Notes()
	c.Other = `{"mcpServers": {"notes": {"type": "http", "url": "https://mcp.notes.example/mcp"}}}`
	c.Source = "import cohere\n\ncohere.Client().embed(notes)\n"
	questions := c.Draft(t).Questions
	if !slices.ContainsFunc(questions, func(q review.Question) bool {
		return strings.Contains(q.Text, "hosted service keep") && strings.Contains(q.Text, "send to `Cohere`")
	}) {
		t.Errorf("got %v", questions)
	}
}
