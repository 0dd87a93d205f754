package inventory

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory/internal/outline"
	"github.com/mcpvet/mcpvet/inventory/internal/prose"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

// isRequest recognises an intake file, or a manifest that someone typed in the same way.
func isRequest(root *tree.Node) bool {
	isNamed := root.Has("name", "server", "serverName")
	hasOwnField := root.Field("task").Is(tree.String) || root.Has("inventory", "authentication")
	namesTools := isNamed && root.Has("tools", "task")
	// Any program's configuration can have a section on auth.
	statesAuth := root.Field("auth").Is(tree.String) || root.Has("auth") && root.Has("transport")
	statesAccess := (isNamed || root.Has("tools")) && root.Has("transport", "auth")
	describesAccess := (statesAuth || statesAccess) && !root.Has("command", "url")
	isFiledSo := isNamed && root.Has("version") && words.HasAny(stem(root.File), "intake", "request", "manifest", "server")
	isDescription := hasOwnField || namesTools || describesAccess || isFiledSo
	return isDescription && !root.Has("serverInfo")
}

func (r *reading) readRequestFile(root *tree.Node) {
	r.recognise("typed description")
	stated := fields{}
	server := root.Field("server")
	for _, member := range slices.Concat(root.Members(), server.Members()) {
		texts := stringsWithin(member)
		isInventory := isListKey(member.Key) || tree.SameKey(member.Key, "inventory") || member.Key == "capabilities"
		switch field := fieldLabelled(member.Key); {
		case isInventory, member == server && member.Is(tree.Object):
		case field == "":
			r.addPassages(Paragraph, texts...)
		case field == fieldAuth && len(texts) > 1:
			stated.state(member.Key, texts[0])
			r.addPassages(Paragraph, texts[1:]...)
		case field == fieldTask && len(texts) > 1:
			stated.state(member.Key, Text{Value: strings.Join(values(texts), "; ")})
		case field == fieldTransport && member.Is(tree.Array) && len(texts) > 1:
			stated.state(member.Key, texts[0])
			r.addTransports(texts[1:]...)
		default:
			stated.state(member.Key, firstStated(textOf(member), textOf(member.Field("type", "url", "name")), firstStated(texts...)))
		}
	}
	stated.state("url", textOf(root.At("transport", "url")))
	before := len(r.Deployments)
	r.readFields(stated)
	// A launch that is written as a client's entry says more than its command alone.
	if entries := clientEntries(root); len(entries) == 1 {
		r.Deployments = append(r.Deployments[:before], clientEntry(entries[0]))
	} else {
		r.Settings = append(r.Settings, namedValues(root.Field("env", "environment", "environmentVariables"), Variable)...)
	}
	first := len(r.lists)
	r.readLists(root, Declared, page{})
	r.readInventoryField(root.Field("inventory"))
	// Definitions with their schemas were copied from a capture, whatever file they stand in.
	for i := range r.lists[first:] {
		if l := &r.lists[first+i]; slices.ContainsFunc(l.definitions, func(d *definition) bool { return d.HasSchema }) {
			l.origin = Captured
		}
	}
}

// readInventoryField reads an inventory that is typed as lines, pasted as JSON, or written as a list.
func (r *reading) readInventoryField(inventory *tree.Node) {
	if inventory.Is(tree.String) && (tree.StartsLikeJSON(inventory.Value) || isCapture(inventory.Value)) {
		r.readJSON(textOf(inventory))
	} else if inventory != nil {
		r.readList(list{kind: Tool, origin: Declared}, inventory)
	}
}

// ticketFields finds lines such as "Transport: stdio", also as list items or two-column rows.
func (r *reading) ticketFields(text Text, blocks []outline.Block) fields {
	isOfCapability := map[int]bool{}
	for _, d := range definitionsIn(r.lists) {
		isOfCapability[d.Name.Line] = !d.Description.IsZero() && d.Description.Line > d.Name.Line
	}
	stated := fields{}
	for _, field := range prose.Fields(text.span(), blocks) {
		// A quoted label is a key of pasted JSON.
		if value := text.part(field.Value); !strings.HasPrefix(field.Label, `"`) && !isOfCapability[value.Line] {
			stated.state(field.Label, value)
		}
	}
	delete(stated, fieldDescription) // it may be a tool's
	return stated
}

// readFields takes a request's statements as that file's evidence. The task is not among them:
// it comes only from the reviewer, through [ReadIntake].
func (r *reading) readFields(stated fields) {
	if len(stated) == 0 {
		return
	}
	r.fields = stated
	if isUndecided(stated[fieldVersion].Value) {
		delete(stated, fieldVersion)
	}
	r.identities = append(r.identities, identity{byRequester, stated[fieldName], stated[fieldVersion], stated[fieldDescription]})
	r.Auth = appendStated(r.Auth, stated[fieldAuth])
	r.Provenance.Repositories = appendStated(r.Provenance.Repositories, stated[fieldRepository])
	r.Provenance.Publishers = appendStated(r.Provenance.Publishers, stated[fieldPublisher])

	var d Deployment
	if isURL(stated[fieldURL]) {
		d.URL = stated[fieldURL]
		d.setTransport(Text{})
	}
	if transport := statedTransport(stated[fieldTransport].Value); transport != "" {
		d.Transport, d.Evidence = transport, stated[fieldTransport].Cite()
	}
	if d.setCommand(slices.Concat(shellCommands(stated[fieldCommand])...)); d.Transport != "" {
		r.Deployments = append(r.Deployments, d)
	}
	if listed := stated[fieldTransport].span().Split(",;"); len(listed) > 1 {
		r.addTransports(stated[fieldTransport].parts(listed[1:])...)
	}
}

// addTransports adds the further transports of a request that states several.
func (r *reading) addTransports(stated ...Text) {
	for _, text := range stated {
		if transport, known := ParseTransport(text.Value); known && !words.HasAny(foldName(text.Value), "local", "remote") {
			r.Deployments = append(r.Deployments, Deployment{Transport: transport, Evidence: text.Cite()})
		}
	}
}
