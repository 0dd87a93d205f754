// Package allowlist writes the subset of a review, and a hardened entry for its server, in the configuration syntax of
// an MCP client. Start with [For]. It returns text and edits no file.
package allowlist

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/secretgate"
)

// Client is a program that can limit which tools of a server an agent may call.
type Client string

// The clients.
const (
	ClaudeCode Client = "claude-code"
	Codex      Client = "codex"
	Gemini     Client = "gemini"
	Copilot    Client = "copilot"
	OpenAI     Client = "openai"
	Docker     Client = "docker"
	ToolHive   Client = "toolhive"
	Cursor     Client = "cursor"
	VSCode     Client = "vscode"
)

// Clients lists the clients.
func Clients() []Client { return lists.Map(dialects(), func(d dialect) Client { return d.client }) }

// Snippet is configuration to paste.
type Snippet struct {
	Text string
	// Companion is what belongs in a second file, for a client that keeps a server and its tools apart.
	Companion string
	// Caveats say, a sentence or two each, whose subset it is, where the text goes
	// and what the client does not enforce.
	Caveats []string
}

// For returns the reviewer's subset for a client or, until there is a decision, the
// suggested one. serverKey is the server's name in the client's configuration; if
// it is empty, the review supplies one. A refusal is a [*secretgate.InputError].
func For(r *review.Review, c Client, serverKey string) (Snippet, error) {
	at := slices.Index(Clients(), c)
	if at < 0 {
		return Snippet{}, refusal("there is no allowlist syntax for that client", "choose one of "+strings.Join(lists.Strings(Clients()), ", "))
	}
	d := dialects()[at]
	g, err := newGrant(r, d, serverKey)
	if err != nil {
		return Snippet{}, err
	}
	snippet := d.write(g, newEntry(r, g.key, func(variable string) string { return strings.Replace(d.reference, "NAME", variable, 1) }))
	snippet.Caveats = lists.Without(slices.Concat([]string{authority(r)}, snippet.Caveats, []string{gapsIn(snippet)}, g.caveats(d)), []string{""})
	return snippet, nil
}

func refusal(cause, hint string) error { return &secretgate.InputError{Cause: cause, Hint: hint} }
