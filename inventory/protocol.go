package inventory

import (
	"cmp"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

// page is what the request says of a reply. It is zero when only the reply was saved.
type page struct {
	isReply bool
	request *tree.Node
}

// promptBody is the text of a prompts/get result. name is "" when the request was not saved.
type promptBody struct {
	name  string
	texts []Text
}

const methodNotFound = "-32601"

func isMessage(n *tree.Node) bool {
	return n.Get("jsonrpc") != nil || n.Get("result").Is(tree.Object) || n.Get("error").Get("code") != nil ||
		strings.Contains(n.Get("method").Str(), "/")
}

// readMessages pairs each reply with its request, because a reply does not name its method.
func (r *reading) readMessages(messages []*tree.Node) {
	requests := map[string]*tree.Node{}
	for _, message := range messages {
		id := message.Get("id").Str()
		switch method := message.Get("method"); {
		case method != nil:
			if listedBy(method.Str()) == Tool {
				r.advertised = append(r.advertised, mention{Tool, textOf(method).Cite()})
			} else if strings.HasSuffix(method.Str(), "/list_changed") {
				r.ListChanged = append(r.ListChanged, textOf(method).Cite())
			}
			if _, pending := requests[id]; !pending || listedBy(method.Str()) != "" {
				requests[id] = message
			}
			continue
		case message.Get("error") != nil:
			r.readErrorReply(message.Get("error"), requests[id])
		case isDefinitionList(message):
			r.readBareList(message)
		case !isMessage(message):
			r.readResult(message, page{})
		}
		for _, result := range members(message, "result") {
			r.readResult(result, page{isReply: true, request: requests[id]})
		}
		delete(requests, id)
	}
}

// listedBy is the kind that a method lists, or "".
func listedBy(method string) Kind {
	if kind := kindNamed(method); method == kind.method() {
		return kind
	}
	return ""
}

func (r *reading) readErrorReply(failure, request *tree.Node) {
	reply := mention{kindNamed(baseName(failure.File)), firstStated(textOf(failure.Get("message")), writtenAs(failure)).Cite()}
	if request != nil {
		if reply.kind = listedBy(request.Get("method").Str()); reply.kind == "" {
			return
		}
	}
	r.recognise(formatErrorReply)
	if failure.Get("code").Str() == methodNotFound {
		r.notOffered = append(r.notOffered, reply)
	} else {
		r.failures = append(r.failures, reply)
	}
}

// readResult reads a result of any method, or an object that someone typed in its likeness.
func (r *reading) readResult(result *tree.Node, from page) {
	r.readHandshake(result)
	if messages := result.Get("messages"); messages.Is(tree.Array) && (from.isReply || kindNamed(baseName(result.File)) == Prompt) {
		r.readPromptBody(result, from)
	}
	if contents := result.Get("contents"); contents.Is(tree.Array) && from.isReply {
		r.recognise("resource contents")
		for _, content := range contents.Items() {
			r.addPassages(Code, textOf(content.Get("text")))
		}
	}
	if !from.isReply && isRequest(result) {
		r.readRequestFile(result)
		return
	}
	before := len(r.lists)
	r.readLists(result, Captured, from)
	if asked := from.request.Get("method"); listedBy(asked.Str()) != "" && len(r.lists) == before {
		r.refuse(result.File, result.Line, "the reply to "+asked.Value+" holds no list",
			"ask the owner to capture it again")
	} else if !from.isReply {
		r.readWrapped(result)
	}
}

// readHandshake reads an initialize or server/discover result.
func (r *reading) readHandshake(result *tree.Node) {
	info := result.Field("serverInfo")
	switch {
	case result.Has("supportedVersions"):
		r.recognise("server/discover result")
	case info != nil || result.Has("protocolVersion"):
		r.recognise("initialize result")
	}
	info = cmp.Or(info, result.Get("_meta").Get("io.modelcontextprotocol/serverInfo"))
	if info != nil {
		r.identities = append(r.identities, identity{byServer, textOf(info.Field("name", "title")), textOf(info.Field("version")), textOf(info.Field("description"))})
		r.Provenance.Homepages = appendStated(r.Provenance.Homepages, textOf(info.Field("websiteUrl")))
	}
	r.Instructions = append(r.Instructions, gather(members(result, "instructions"), stringsWithin)...)
	for _, kind := range kinds {
		offer := result.At("capabilities", kind.listKey())
		if offer.Is(tree.Object) || offer.True() {
			r.advertised = append(r.advertised, mention{kind, keyOf(offer).Cite()})
		}
		if changes := offer.Field("listChanged"); changes.True() {
			r.ListChanged = append(r.ListChanged, writtenAs(changes).Cite())
		}
	}
}

func (r *reading) readPromptBody(result *tree.Node, from page) {
	parts := result.Get("messages").Find(func(n *tree.Node) bool { return n.Key == "text" || n.Key == "content" })
	if texts := appendStated(nil, lists.Map(parts, textOf)...); len(texts) > 0 {
		r.recognise("prompt text")
		r.bodies = append(r.bodies, promptBody{from.request.At("params", "name").Str(), appendStated(texts, textOf(result.Get("description")))})
	}
}
