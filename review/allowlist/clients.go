package allowlist

import (
	"cmp"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
)

// dialect is one client's way of naming and allowing tools.
type dialect struct {
	client Client
	write  func(*grant, *entry) Snippet
	// reference is how it refers to a variable, with NAME for the name.
	reference string
	// normalise, if any, maps a tool's name to what the client compares.
	normalise func(string) string
	// separators are otherwise plain characters that have a meaning in its list.
	separators string
	// needsPlainKey is true where the key stands in a command line, or before each tool's name.
	needsPlainKey bool
	// toolsOnly is true for a client that uses no resources or prompts.
	toolsOnly bool
}

func dialects() []dialect {
	const none = gapPrefix + "NAME"
	return []dialect{
		{client: ClaudeCode, write: claudeCode, reference: "${NAME}", normalise: underscored},
		{client: Codex, write: codex, reference: none},
		{client: Gemini, write: gemini, reference: "${NAME}"},
		{client: Copilot, write: copilot, reference: "${COPILOT_MCP_NAME}", separators: "/", toolsOnly: true},
		{client: OpenAI, write: openAI, reference: none},
		{client: Docker, write: docker, reference: none, normalise: caseless, separators: ":", needsPlainKey: true},
		{client: ToolHive, write: toolHive, reference: none, needsPlainKey: true},
		{client: Cursor, write: cursor, reference: "${env:NAME}", normalise: caseless, separators: ":", needsPlainKey: true},
		{client: VSCode, write: vsCode, reference: "${env:NAME}", separators: "/", needsPlainKey: true},
	}
}

// serverEntry is an entry for the clients that use JSON.
type serverEntry struct {
	Type    string            `json:"type,omitempty"`
	Command string            `json:"command,omitempty"`
	Args    []string          `json:"args,omitzero"`
	Env     map[string]string `json:"env,omitempty"`
	URL     string            `json:"url,omitempty"`
	Headers map[string]string `json:"headers,omitempty"`

	IncludeTools []string `json:"includeTools,omitempty"` // Gemini
	Trust        *bool    `json:"trust,omitempty"`        // Gemini
	Tools        []string `json:"tools,omitempty"`        // Copilot
}

// asJSON gives a local server the type that the client wants for one.
func (e *entry) asJSON(localType string) serverEntry {
	if e.url != "" {
		return serverEntry{Type: string(e.transport), URL: e.url, Headers: byName(e.headers)}
	}
	return serverEntry{Type: localType, Command: e.command[0], Args: append([]string{}, e.command[1:]...), Env: byName(e.env)}
}

func byName(pairs []pair) map[string]string {
	values := map[string]string{}
	for _, p := range pairs {
		values[p.name] = p.value
	}
	return values
}

// claudeCode denies the other tools one by one, since a rule for the whole server would outrank every allow.
func claudeCode(g *grant, e *entry) Snippet {
	written := map[string]bool{"": true}
	rules := func(names []string) (list []string) {
		for _, name := range names {
			if name = underscored(name); !written[name] {
				written[name] = true
				list = append(list, "mcp__"+underscored(g.key)+"__"+name)
			}
		}
		return list
	}
	var permissions struct {
		Allow []string `json:"allow,omitempty"`
		Ask   []string `json:"ask,omitempty"`
		Deny  []string `json:"deny,omitempty"`
	}
	permissions.Ask = rules(g.confirmed)
	permissions.Allow = rules(g.unattended)
	permissions.Deny = rules(g.excluded)
	return Snippet{
		Text: under("permissions", permissions), Companion: under("mcpServers", keyed(g.key, e.asJSON("stdio"))),
		Caveats: e.with(
			"Merge it into `.claude/settings.json`, and the second part, the server's entry, into `.mcp.json`.",
			"Claude Code has no closed list: a tool that the server adds later is not denied, and normally prompts."),
	}
}

func gemini(g *grant, e *entry) Snippet {
	server := e.asJSON("")
	server.IncludeTools, server.Trust = g.tools, new(false)
	return Snippet{Text: under("mcpServers", keyed(g.key, server)), Caveats: e.with(
		"Merge it into Gemini CLI's `settings.json`.",
		"This entry cannot ask for confirmation tool by tool. With `trust` false, Gemini CLI asks for each of them.",
		when(strings.Contains(g.key, "_"), "An underscore in the server key breaks Gemini CLI's policy matching: rename the entry."),
	)}
}

func copilot(g *grant, e *entry) Snippet {
	server := e.asJSON("local")
	server.Tools = g.tools
	return Snippet{Text: under("mcpServers", keyed(g.key, server)), Caveats: e.with(
		"Merge it into the repository's MCP settings for Copilot. The names of secrets there must start with `COPILOT_MCP_`.",
		"Copilot runs every listed tool without asking.",
		about("Confirmation cannot be enforced for ", g.confirmed),
	)}
}

func cursor(g *grant, e *entry) Snippet {
	server := e.asJSON("")
	server.Type = when(e.url == "", "stdio")
	return Snippet{
		Text: under("mcpServers", keyed(g.key, server)), Companion: under("mcpAllowlist", prefixed(g.key+":", g.unattended)),
		Caveats: e.with(
			"Merge it into `.cursor/mcp.json`, and the second part into `.cursor/permissions.json`.",
			"These files cannot hide a tool: the second only lists those that run without asking, in place of the list in Cursor's settings.",
			"They cannot require confirmation either: a run mode such as Auto-review can run other tools unasked.",
			about("Switch these off by hand in Cursor's MCP settings: ", g.excluded)),
	}
}

// vsCode uses no input prompt, since a server that has one is kept from Copilot's own sessions.
func vsCode(g *grant, e *entry) Snippet {
	return Snippet{
		Text:      under("servers", keyed(g.key, e.asJSON("stdio"))),
		Companion: "---\ndescription: Uses only the reviewed tools\ntools: " + quotedList(prefixed(g.key+"/", g.tools)) + "\n---\n",
		Caveats: e.with(
			"Merge it into `.vscode/mcp.json`. The second part opens a custom agent, such as `.github/agents/reviewed.agent.md`.",
			"`mcp.json` cannot limit tools or require confirmation. The subset holds only in that agent, and a user can approve a tool for good.",
			about("For other agents, switch these off by hand under Configure Tools: ", g.excluded)),
	}
}

func openAI(g *grant, e *entry) Snippet {
	type filter struct {
		ToolNames []string `json:"tool_names"`
	}
	type approval struct {
		Always filter `json:"always,omitzero"`
		Never  filter `json:"never,omitzero"`
	}
	tool := struct {
		Type            string            `json:"type"`
		ServerLabel     string            `json:"server_label"`
		ServerURL       string            `json:"server_url"`
		Headers         map[string]string `json:"headers,omitempty"`
		AllowedTools    []string          `json:"allowed_tools"`
		RequireApproval approval          `json:"require_approval"`
	}{"mcp", underscored(g.key), cmp.Or(e.url, standInURL), byName(e.headers), g.tools, approval{filter{g.confirmed}, filter{g.unattended}}}
	caveats := []string{
		"Add it to `tools` in every Responses API request: it limits that request only.",
		about("Your application must put the API's approval requests to a person for ", g.confirmed),
	}
	if e.url == "" {
		return Snippet{Text: indented(tool), Caveats: append(caveats, "The Responses API cannot start a local server, and the review holds no URL. "+
			"Replace "+inventory.Literal(standInURL)+"; a hosted deployment needs a review of its own.")}
	}
	return Snippet{Text: indented(tool), Caveats: e.with(caveats...)}
}

func prefixed(prefix string, names []string) []string {
	return lists.Map(names, func(name string) string { return prefix + name })
}
