package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/prose"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

// list is one source's list of one kind, or one page of it.
type list struct {
	kind        Kind
	origin      Origin
	file        string
	definitions []*definition
	page
	next *tree.Node // the cursor of the following page
}

func definitionsIn(all []list) []*definition {
	return gather(all, func(l list) []*definition { return l.definitions })
}

func isListKey(key string) bool {
	return slices.ContainsFunc(kinds[:], func(kind Kind) bool { return tree.SameKey(key, kind.listKey()) })
}

// holdsList is true for a result such as {"tools": [...]}.
func holdsList(n *tree.Node) bool {
	return slices.ContainsFunc(kinds[:], func(kind Kind) bool { return n.Field(kind.listKey()).Is(tree.Array) })
}

// readLists reads each list that an object holds.
func (r *reading) readLists(holder *tree.Node, origin Origin, from page) {
	for _, kind := range kinds {
		found := members(holder, kind.listKey())
		if kind == Tool {
			found = slices.Concat(found, members(holder, "functions"), members(holder, "functionDeclarations"))
			if mixed := holder.Get("capabilities"); mixed.Is(tree.Array) && len(mixed.Children) > 0 && mixed.Children[0].Has("name") {
				found = append(found, mixed)
			}
		}
		if offered := holder.At("capabilities", kind.listKey()); offered.Is(tree.Array) {
			found = append(found, offered)
		}
		for _, member := range found {
			r.readList(list{kind: kind, origin: origin, page: from, next: holder.Field("nextCursor")}, member)
		}
	}
}

func (r *reading) readList(l list, value *tree.Node) {
	// Other files also have "tools" and "resources", so those must look the part.
	isFiledSo := l.kind == Tool && isListName(value.File)
	isCertain := l.isReply || l.origin == Declared || isFiledSo
	mayBeMap := isCertain || l.kind == Tool && mapsToDefinitions(value)
	switch {
	case isMessage(value):
		r.readMessages([]*tree.Node{value})
	case holdsList(value):
		r.readLists(value, l.origin, l.page)
	case value.Is(tree.Array) && (isCertain || looksLikeList(value, l.kind)):
		r.addList(l, value.Items())
	case value.Is(tree.Object) && !l.isReply && mayBeMap:
		r.addList(l, value.Members())
	case value.Is(tree.String) && isDataFile(value.Value) && !strings.ContainsAny(value.Value, " \n"):
		r.note(Literal(value.File)+" refers to "+Literal(value.Value)+" for its list. That file is read only if it is supplied too.", textOf(value).Cite())
	case value.Is(tree.String) && l.origin == Declared:
		r.addByKind(list{origin: Declared, definitions: typedDefinitions(textOf(value), l.kind)})
	case isCertain:
		r.refuse(value.File, value.KeyLine, `"`+l.kind.listKey()+`" is not a list`,
			"ask the owner for the "+l.kind.method()+" result")
	}
}

func looksLikeList(array *tree.Node, kind Kind) bool {
	return len(array.Children) == 0 || slices.ContainsFunc(array.Children, func(entry *tree.Node) bool {
		switch kind {
		case Resource, ResourceTemplate:
			return entry.Has("uri", "uriTemplate")
		case Tool:
			return entry.Has("name", "function", "toolSpec", "tool", "toolName", "inputSchema", "description") ||
				entry.Kind == tree.String || isTypedLine(entry)
		}
		return entry.Has("name")
	})
}

func mapsToDefinitions(object *tree.Node) bool {
	return slices.ContainsFunc(object.All(), func(member *tree.Node) bool {
		return member.Has("description", "inputSchema") || strings.Contains(member.Str(), " ") || isDefinitionList(member)
	})
}

// isTypedLine is true for YAML's reading of "- notes_read(path): Returns a note".
func isTypedLine(entry *tree.Node) bool {
	return entry.Is(tree.Object) && len(entry.Children) == 1 &&
		!entry.Has("name", "uri", "uriTemplate", "function", "toolSpec", "tool", "description", "inputSchema", "type")
}

// readBareList reads an array that stands alone, and tells its kind from its entries.
func (r *reading) readBareList(array *tree.Node) {
	l := list{kind: kindNamed(baseName(array.File)), origin: Captured}
	if len(array.Children) == 0 {
		if l.kind != "" {
			l.origin = Declared
			r.note(Literal(array.File) + " is an empty array, which catalogs also hold for a server whose list they lack. " +
				"It does not show that there are no " + l.kind.noun() + "s.")
			r.addList(l, nil)
		}
		return
	}
	first := array.Children[0]
	switch {
	case first.Has("uri", "uriTemplate"):
		l.kind = Resource
	case l.kind == Prompt && !first.Has("inputSchema"):
	case l.kind == Tool, slices.ContainsFunc(array.Children, r.mayBeTool):
		l.kind = Tool
	default:
		r.readWrapped(array)
		return
	}
	r.addList(l, array.Items())
}

// mayBeTool asks less of an entry in a file that was named.
func (r *reading) mayBeTool(entry *tree.Node) bool {
	hasSignature := strings.Contains(entry.Str(), "(") || isTypedLine(entry) && strings.Contains(entry.Children[0].Key, "(")
	isNamed := hasSignature || entry.Has("name")
	return isLoneDefinition(entry, true) || r.file.Named && isNamed
}

// isLoneDefinition is true for a tool that stands without its list. Among others, less evidence will do.
func isLoneDefinition(n *tree.Node, amongOthers bool) bool {
	if n.Field("function", "toolSpec").Has("name") {
		return true
	}
	if !n.Has("name") || n.Has("tools") {
		return false
	}
	isNoManifest := n.Has("parameters", "arguments") || amongOthers && !n.Has("version", "url")
	return n.Has("inputSchema") || n.Has("description") && isNoManifest
}

func (r *reading) addList(l list, entries []*tree.Node) {
	entries = gather(entries, ungrouped)
	if len(entries) > maxCapabilities {
		r.tooManyCapabilities(r.file.Name())
		return
	}
	used := usedNodes{}
	for _, entry := range entries {
		found := readEntry(entry, l.kind, used)
		if len(found) == 0 || found[0].Name.IsZero() {
			r.refuse(entry.File, entry.Line, "an entry of the "+l.kind.noun()+" list has no name",
				`give it a "name", or ask the owner for the `+l.kind.method()+" result")
			return
		}
		l.definitions = append(l.definitions, found...)
	}
	// The protocol requires a schema, so tools without any were typed or come from a catalog, which has no pages.
	hasSchema := slices.ContainsFunc(l.definitions, func(d *definition) bool { return d.HasSchema })
	if l.kind == Tool && !l.isReply && l.next == nil && !hasSchema && len(entries) > 0 {
		l.origin = Declared
		for _, d := range l.definitions {
			d.setSignature(d.Name)
		}
	}
	r.addByKind(l)
}

// addByKind adds a list, and parts it where it mixes kinds, as a typed one may.
func (r *reading) addByKind(mixed list) {
	for _, kind := range kinds {
		l := mixed
		l.kind, l.file = kind, cmp.Or(mixed.file, r.file.Name())
		l.definitions = lists.Where(mixed.definitions, func(d *definition) bool { return d.Kind == kind })
		if len(l.definitions) > 0 || kind == mixed.kind && len(mixed.definitions) == 0 {
			r.lists = append(r.lists, l)
		}
	}
}

// readEntry reads an object, a typed line, or a member whose key is the name or the signature.
func readEntry(entry *tree.Node, kind Kind, used usedNodes) []*definition {
	if entry.Key == "" && isTypedLine(entry) {
		entry = entry.Children[0]
	}
	if entry.Key == "" && entry.Is(tree.String) {
		return typedDefinitions(textOf(entry), kind)
	}
	used.addKey(entry)
	d := &definition{Capability: Capability{Kind: kind, Description: textOf(entry)}}
	if entry.Is(tree.Object) {
		d = readDefinition(entry, kind, used)
	} else if entry.Is(tree.Array) {
		d.Arguments = listedArguments(entry, kind, used)
	}
	if key := keyOf(entry); d.Name.IsZero() && !key.IsZero() {
		d.setSignature(key)
	}
	return []*definition{d}
}

// setSignature names a typed capability, which may be written as notes_read(path).
func (d *definition) setSignature(written Text) {
	d.Name = written
	if d.Kind == Resource && strings.Contains(written.Value, "://") {
		d.URI = written
	}
	name, _, _ := written.span().Cut("(")
	if parameters, _, ok := written.span().From(len(name.Text)).Bracketed(); ok && prose.IsName(name.Trim("").Text) {
		d.Name = written.part(name.Trim(""))
		if len(d.Arguments) == 0 {
			d.Arguments = signatureArguments(written.part(parameters), d.Kind)
		}
	}
}
