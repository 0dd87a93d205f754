package inventory

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

// clientEntries finds the servers of a client configuration.
func clientEntries(root *tree.Node) []*tree.Node {
	containers := slices.Concat(
		[]*tree.Node{root.Field("mcpServers"), root.Field("servers"), root.Field("contextServers"), root.Field("extensions")},
		[]*tree.Node{root.At("mcp", "servers"), root.Field("mcp")},
		lists.Where(root.Members(), func(member *tree.Node) bool { return strings.HasSuffix(member.Key, ".mcpServers") }),
		lists.Map(root.Get("projects").Members(), func(project *tree.Node) *tree.Node { return project.Field("mcpServers") }),
	)
	entries := gather(containers, func(container *tree.Node) []*tree.Node {
		// Other files also have "servers" with a URL, but in a list.
		return lists.Where(container.All(), func(entry *tree.Node) bool {
			return isClientEntry(entry) && (entry.Key != "" || tree.SameKey(container.Key, "mcpServers"))
		})
	})
	if len(entries) > 0 {
		return entries
	}
	return looseEntries(root)
}

// looseEntries finds an entry that was copied without its container, with its key or without.
func looseEntries(root *tree.Node) []*tree.Node {
	isSurelyEntry := func(n *tree.Node) bool {
		isLaunch := n.Get("command") != nil && n.Has("args", "env")
		return isLaunch || isClientEntry(n) && transportNamed(n.Field("type", "transport").Str()) != ""
	}
	if isSurelyEntry(root) {
		return []*tree.Node{root}
	}
	if entries := lists.Where(root.Members(), isSurelyEntry); entries != nil && len(entries) == len(root.Children) {
		return entries
	}
	return nil
}

func isClientEntry(entry *tree.Node) bool {
	return entry.Has("command", "cmd") || entryURL(entry) != nil
}

func entryURL(entry *tree.Node) *tree.Node {
	return entry.Field("url", "httpUrl", "serverUrl", "uri", "endpoint")
}

func isClientConfiguration(root *tree.Node) bool {
	// A client's settings may have "tools" of their own, which make them no request.
	isKeyed := root.Has("mcpServers") && !root.Has("task", "name", "inventory", "authentication") && !root.Field("tools").Is(tree.Array)
	isNoRequest := isKeyed || !isRequest(root)
	return isNoRequest && clientEntries(root) != nil && !isToolHiveCatalog(root)
}

// offerEntries makes each server of a configuration one to choose from. complete adds what surrounds the entry.
func (r *reading) offerEntries(root *tree.Node, complete func(*Deployment)) {
	entries := clientEntries(root)
	for i, d := range clientDeployments(root) {
		r.alternatives = append(r.alternatives, alternative{d.Key, func() {
			complete(&d)
			r.Deployments = append(r.Deployments, d)
			r.identities = append(r.identities, identity{authority: byClient, name: d.Key, description: textOf(entries[i].Get("description"))})
		}})
	}
}

func (r *reading) readClientConfiguration(root *tree.Node) {
	r.offerEntries(root, func(*Deployment) {})
	if entries := clientEntries(root); len(entries) == 1 && isDefinitionList(entries[0].Get("tools")) {
		r.readAddedLists(entries[0])
	}
}

func clientEntry(entry *tree.Node) Deployment {
	d := Deployment{Key: firstStated(keyOf(entry), textOf(entry.Get("name"))), URL: textOf(entryURL(entry))}
	command, nested := entry.Field("command", "cmd"), entry
	if command.Is(tree.Object) {
		command, nested = command.Get("path"), command
	}
	words, arguments := textsOf(command), textsOf(nested.Get("args"))
	if len(words) == 1 && !isPathWithSpaces(words[0].Value, len(arguments) > 0) {
		if commands := shellCommands(words[0]); len(commands) > 0 {
			words = commands[len(commands)-1]
		}
	}
	words = append(words, arguments...)
	d.Settings = slices.Concat(
		namedValues(nested.Field("env", "envs", "environment"), Variable), namedValues(entry.Field("envVars", "envKeys"), Variable),
		namedValues(entry.Field("headers", "httpHeaders"), Header), namedValues(entry.Field("envHttpHeaders"), Header),
		namedValues(entry.At("requestOptions", "headers"), Header),
	)
	if token := entry.Field("bearerTokenEnvVar"); token != nil {
		d.Settings = append(d.Settings, Setting{Kind: Variable, Name: textOf(token), Description: writtenAs(token), Secret: true})
	}
	for _, helper := range [...]*tree.Node{entry.Field("headersHelper"), entry.Field("envFile"), entry.Field("targetServiceAccount")} {
		if helper != nil {
			d.Settings = append(d.Settings, Setting{Kind: Option, Name: keyOf(helper), Value: textOf(helper)})
		}
	}
	d.OAuth = statedOAuth(entry)
	d.AutoApprove = autoApproved(entry)
	d.setTransport(textOrMember(entry.Field("type", "transport", "transportType"), "type"))
	d.setCommand(words)
	return d
}

// statedOAuth finds the field by which one client or another is told to sign in.
func statedOAuth(entry *tree.Node) Text {
	oauth, auth := entry.Field("oauth"), entry.Field("auth", "authType")
	switch {
	case strings.EqualFold(oauth.Str(), "false") || strings.EqualFold(oauth.Get("enabled").Str(), "false"):
		return Text{}
	case oauth.True() || oauth.Is(tree.Object):
		return keyOf(oauth)
	case strings.HasPrefix(foldName(textOrMember(auth, "type").Value), "oauth"):
		return textOrMember(auth, "type")
	case entryURL(entry) == nil:
		return Text{}
	}
	// Gemini CLI's provider, Codex's resource and scopes, and Cursor's registered client.
	return firstStated(writtenAs(entry.Field("authProviderType", "oauthResource", "scopes")), keyOf(auth.Field("clientId")))
}

// isPathWithSpaces tells a program such as C:\Program Files\node.exe from a whole command line.
func isPathWithSpaces(command string, hasArguments bool) bool {
	first, _, _ := strings.Cut(command, " ")
	isPath := strings.ContainsAny(first, `/\`) && first[0] != '"'
	return isPath && (hasArguments || strings.HasSuffix(command, ".exe"))
}

func autoApproved(entry *tree.Node) []Text {
	var approved []Text
	for _, key := range [...]string{"autoApprove", "alwaysAllow", "trust"} {
		if setting := entry.Field(key); setting.Is(tree.Array) {
			approved = append(approved, textsOf(setting)...)
		} else if setting.True() {
			approved = append(approved, writtenAs(setting))
		}
	}
	if mode := entry.Field("defaultToolsApprovalMode"); mode.Str() == "approve" {
		approved = append(approved, writtenAs(mode))
	}
	for _, tool := range entry.Get("tools").Members() {
		if tool.Field("approvalMode").Str() == "approve" {
			approved = append(approved, keyOf(tool))
		}
	}
	return approved
}

// namedValues reads variables or headers from a map, or from a list of names, pairs or objects.
func namedValues(container *tree.Node, kind SettingKind) []Setting {
	var settings []Setting
	for _, item := range container.All() {
		setting := Setting{Kind: kind, Name: keyOf(item), Value: textOf(item)}
		if container.Is(tree.Array) && item.Is(tree.Object) {
			setting.Name, setting.Value = textOf(item.Field("name", "key")), textOf(item.Field("value", "example"))
			setting.Description = textOf(item.Get("description"))
		} else if container.Is(tree.Array) {
			setting.Name, setting.Value = textOf(item).cut("=")
		}
		settings = append(settings, setting)
	}
	return lists.Where(settings, hasName)
}

func hasName(s Setting) bool { return !s.Name.IsZero() }

// clientDeployments reads each server of a configuration, with what VS Code's inputs say of its settings.
func clientDeployments(root *tree.Node) (found []Deployment) {
	inputs := map[string]*tree.Node{}
	for _, input := range slices.Concat(root.Get("inputs").Items(), root.At("mcp", "inputs").Items()) {
		inputs[input.Get("id").Str()] = input
	}
	for _, entry := range clientEntries(root) {
		d := clientEntry(entry)
		for i, setting := range d.Settings {
			if id, refers := referenceIn(setting.Value, "${input:"); refers && inputs[id] != nil {
				d.Settings[i].Description, d.Settings[i].Secret = textOf(inputs[id].Get("description")), inputs[id].Get("password").True()
			}
		}
		found = append(found, d)
	}
	return found
}

// referenceIn finds the key in a placeholder such as ${input:key}.
func referenceIn(value Text, opening string) (key string, found bool) {
	_, reference, found := strings.Cut(value.Value, opening)
	key, _, _ = strings.Cut(reference, "}")
	return key, found
}
