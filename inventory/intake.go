package inventory

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/inventory/internal/outline"
	"github.com/mcpvet/mcpvet/inventory/internal/prose"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// Intake is what a requester's intake file states besides an inventory.
type Intake struct {
	Facts Facts
	Task  secretgate.Text
}

// ReadIntake reads the facts and the task of an intake file. To read its inventory, pass the same
// document to [Load]. The error is or wraps a [*secretgate.InputError] or a [*secretgate.BlockedError].
func ReadIntake(doc secretgate.Document) (Intake, error) {
	r, err := readFile(source.File{Document: doc, Named: true})
	if err != nil {
		return Intake{}, err
	}
	if r.skipped != "" || len(r.fields) == 0 {
		return Intake{}, &secretgate.InputError{File: doc.Name(), Cause: "states none of name, version, transport, authentication and task",
			Hint: `write each on a line of its own, such as "task: Read the handbook"`}
	}
	var intake Intake
	if stated := r.fields[fieldTransport]; !stated.IsZero() && !isUndecided(stated.Value) {
		transport, known := statedTransport(stated.Value)
		if !known {
			return Intake{}, &secretgate.InputError{File: stated.File, Line: stated.Line, Cause: "the transport is not one that mcpvet knows",
				Hint: "write stdio, http, sse or unknown"}
		}
		intake.Facts.Transport = transport
	}
	for field, target := range [...]*secretgate.Text{
		fieldName: &intake.Facts.Name, fieldVersion: &intake.Facts.Version, fieldAuth: &intake.Facts.Auth, fieldTask: &intake.Task,
	} {
		if *target, err = secretgate.ClearText(doc.Name(), r.fields[field].Value); err != nil {
			return Intake{}, err
		}
	}
	return intake, nil
}

// field is something that a request states.
type field = int

const (
	fieldName field = iota
	fieldVersion
	fieldAuth
	fieldTask
	fieldTransport
	fieldDescription
	fieldURL
	fieldCommand
	fieldRepository
	fieldPublisher
)

func fieldLabelled(label string) (field, bool) {
	switch strings.TrimPrefix(strings.TrimPrefix(foldName(label), "mcp"), "declared") {
	case "name", "server", "servername":
		return fieldName, true
	case "version", "serverversion":
		return fieldVersion, true
	case "authentication", "auth", "authenticationmethod", "authmethod", "authn":
		return fieldAuth, true
	case "task", "agenttask", "intendedtask", "statedtask", "purpose", "usecase", "intendeduse":
		return fieldTask, true
	case "transport", "transporttype":
		return fieldTransport, true
	case "description":
		return fieldDescription, true
	case "url", "serverurl", "endpoint":
		return fieldURL, true
	case "command", "launch", "launchcommand":
		return fieldCommand, true
	case "repository", "repo":
		return fieldRepository, true
	case "publisher", "vendor", "owner", "author":
		return fieldPublisher, true
	}
	return 0, false
}

// fields are the first statement of each field.
type fields map[field]Text

func (f fields) state(label string, value Text) {
	if field, known := fieldLabelled(label); known && f[field].IsZero() && !value.trim("").IsZero() {
		f[field] = value.trim("")
	}
}

// isRequest recognises an intake file, or a manifest that someone typed in the same way.
func isRequest(root *tree.Node) bool {
	if root.Field("serverInfo") != nil {
		return false
	}
	isNamed := root.Field("name", "server", "serverName") != nil
	return root.Field("task").Is(tree.String) || root.Field("inventory") != nil ||
		isNamed && root.Field("tools") != nil || root.Field("authentication") != nil ||
		(isNamed || root.Field("auth", "tools") != nil) && root.Field("transport", "auth") != nil && root.Field("command", "url") == nil ||
		isNamed && root.Field("version") != nil && hasAny(stem(root.File), "intake", "request", "manifest", "server")
}

func (r *reading) readRequestFile(root *tree.Node) error {
	r.recognise("typed description")
	stated := fields{}
	for _, holder := range [...]*tree.Node{root, root.Field("server")} {
		for member := range holder.Members() {
			texts := stringsWithin(member)
			switch field, isField := fieldLabelled(member.Key); {
			case isListKey(member.Key) || tree.SameKey(member.Key, "inventory") || member.Key == "capabilities" || member == root.Field("server") && member.Is(tree.Object):
			case isField && field == fieldAuth && len(texts) > 1:
				stated.state(member.Key, texts[0])
				r.addPassages(Paragraph, texts[1:]...)
			case isField:
				stated.state(member.Key, firstStated(textOf(member), textOf(member.Field("type", "url", "name")), firstStated(texts...)))
			default:
				r.addPassages(Paragraph, texts...)
			}
		}
	}
	r.readFields(stated)
	for _, entry := range clientEntries(root) {
		if entry != root {
			r.deployments = append(r.deployments, clientEntry(entry))
		}
	}
	first := len(r.lists)
	if err := r.readLists(root, Declared, page{}); err != nil {
		return err
	}
	err := r.readInventoryField(root.Field("inventory"))
	// Definitions with their schemas were copied from a capture, whatever file they stand in.
	for i := range r.lists[first:] {
		if l := &r.lists[first+i]; slices.ContainsFunc(l.definitions, func(d *definition) bool { return d.HasSchema }) {
			l.origin = Captured
		}
	}
	return err
}

// readInventoryField reads an inventory that is typed as lines, pasted as JSON, or written as a list.
func (r *reading) readInventoryField(inventory *tree.Node) error {
	switch {
	case inventory == nil:
		return nil
	case inventory.Is(tree.String) && (tree.StartsLikeJSON(inventory.Value) || isCapture(inventory.Value)):
		return r.readJSON(textOf(inventory))
	}
	return r.readList(list{kind: Tool, origin: Declared}, inventory)
}

// ticketFields finds lines such as "Transport: stdio", also as list items or two-column rows.
func ticketFields(text Text, blocks []outline.Block) fields {
	stated := fields{}
	for label, value := range prose.Labelled(text.span(), blocks) {
		stated.state(label, text.part(value))
	}
	// A description may be a tool's, and a lone name or URL anything's.
	delete(stated, fieldDescription)
	if stated[fieldAuth].IsZero() && stated[fieldTransport].IsZero() && stated[fieldTask].IsZero() && stated[fieldVersion].IsZero() && isMarkdown(text.File) {
		return nil
	}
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
	r.auth = appendStated(r.auth, stated[fieldAuth])
	r.provenance.Repositories = appendStated(r.provenance.Repositories, stated[fieldRepository])
	r.provenance.Publishers = appendStated(r.provenance.Publishers, stated[fieldPublisher])

	var d Deployment
	if isURL(stated[fieldURL]) {
		d.URL = stated[fieldURL]
		d.setTransport(Text{})
	}
	if transport, known := statedTransport(stated[fieldTransport].Value); known {
		d.Transport, d.Evidence = transport, stated[fieldTransport].Cite()
	}
	if d.setCommand(slices.Concat(shellCommands(stated[fieldCommand])...)); d.Transport != "" {
		r.deployments = append(r.deployments, d)
	}
}

// statedTransport reads a transport that may be followed by a remark, as in "stdio (local)".
func statedTransport(stated string) (Transport, bool) {
	if at := strings.IndexAny(stated, "(,;"); at > 0 {
		stated = stated[:at]
	}
	if transport, known := ParseTransport(stated); known {
		return transport, true
	}
	for word := range strings.FieldsSeq(strings.ToLower(stated)) {
		if transport, known := ParseTransport(word); known && word != "local" && word != "remote" {
			return transport, true
		}
	}
	return "", false
}

func isUndecided(stated string) bool {
	switch foldName(stated) {
	case "", "unknown", "tbd", "tbc", "na", "notknown", "notstated", "unspecified", "undocumented", "notdocumented":
		return true
	}
	return false
}
