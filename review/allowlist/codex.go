package allowlist

import (
	"fmt"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
)

func codex(g *grant, e *entry) Snippet {
	table := "mcp_servers." + tomlKey(g.key)
	text := fmt.Appendf(nil, "[%s]\n%senabled_tools = %s\n", table, codexServer(e), quotedList(g.tools))
	for _, name := range g.confirmed {
		text = fmt.Appendf(text, "\n[%s.tools.%s]\napproval_mode = \"prompt\"\n", table, tomlKey(name))
	}
	isRefused := strings.ContainsFunc(g.key, func(r rune) bool { return !isKeyCharacter(r) && !strings.ContainsRune(":@/.", r) })
	return Snippet{Text: string(text), Caveats: e.with(
		"Merge it into Codex's `config.toml`.",
		when(isRefused, "Codex will not start a server under this key. Rename the entry, with letters, digits and hyphens."),
		when(e.transport == inventory.SSE, "Codex has no SSE transport, so it cannot reach this URL. Ask the owner for the Streamable HTTP address."),
	)}
}

// codexServer names the variables to pass on, since Codex expands no reference.
func codexServer(e *entry) string {
	if e.url == "" {
		passed := lists.Map(lists.Where(e.env, pair.isReference), func(p pair) string { return p.from })
		return "command = " + quoted(e.command[0]) + "\nargs = " + quotedList(e.command[1:]) + "\n" +
			tomlTable("env", lists.Where(e.env, pair.isFixed)) + when(len(passed) > 0, "env_vars = "+quotedList(passed)+"\n")
	}
	text := "url = " + quoted(e.url) + "\n"
	var passed []pair
	for _, header := range lists.Where(e.headers, pair.isReference) {
		if strings.EqualFold(header.name, "Authorization") && strings.HasPrefix(header.value, "Bearer ") {
			text += "bearer_token_env_var = " + quoted(header.from) + "\n"
		} else {
			passed = append(passed, pair{name: header.name, value: header.from})
		}
	}
	return text + tomlTable("http_headers", lists.Where(e.headers, pair.isFixed)) + tomlTable("env_http_headers", passed)
}

func tomlTable(key string, pairs []pair) string {
	members := lists.Map(pairs, func(p pair) string { return tomlKey(p.name) + " = " + quoted(p.value) })
	return when(len(members) > 0, key+" = { "+strings.Join(members, ", ")+" }\n")
}

func tomlKey(name string) string {
	if underscored(name) == name {
		return name
	}
	return quoted(name)
}
