package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/prose"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

// definition is what one source says of one capability.
type definition struct {
	Capability
	schema *tree.Node
	// schemaJSON and extraJSON are the canonical input schema and the members that have no field.
	schemaJSON, extraJSON string
	// isUnresolved is true when a reference in the input schema led to nothing within it.
	isUnresolved bool
	files        []string // those that list it, once it has a row
}

// readDefinition reads one entry of a list, in the protocol's form or a near relative.
func readDefinition(entry *tree.Node, kind Kind, used usedNodes) *definition {
	defer clear(used)
	fields := entry
	if wrapped := entry.Field("function", "toolSpec"); wrapped.Is(tree.Object) && !entry.Has("name") {
		used.addKey(wrapped)
		used.take(entry.Get("type"))
		fields = wrapped
	}
	d := &definition{Capability: Capability{Kind: kind}}
	if stated := Kind(strings.ToLower(fields.Field("kind", "type").Str())); slices.Contains(kinds[:], stated) && !fields.Has("inputSchema") {
		d.Kind = stated // a typed list may mix the kinds
	}
	d.readFields(fields, used)
	d.OtherText = used.remainder(entry)
	return d
}

func (d *definition) readFields(fields *tree.Node, used usedNodes) {
	annotations := fields.Field("annotations")
	d.Name = used.take(fields.Field("name", "tool", "toolName"))
	d.Title = used.take(fields.Field("title"))
	used.fill(&d.Title, annotations.Field("title"))
	d.Description = used.take(fields.Field("description", "desc"))
	switch d.Kind {
	case Resource, ResourceTemplate:
		d.URI = used.take(fields.Field("uriTemplate", "uri"))
		if fields.Has("uriTemplate") {
			d.Kind = ResourceTemplate
		}
		d.Name = firstStated(d.Name, d.URI)
	case Prompt:
		d.Body = used.take(fields.Field("text", "template"))
	}
	for _, name := range hintNames {
		stated := cmp.Or(annotations.Field(string(name)), fields.Field(string(name), strings.TrimSuffix(string(name), "Hint")))
		if value, ok := stated.Bool(); ok {
			used.take(stated)
			d.Hints = append(d.Hints, Hint{Name: name, Value: value, Evidence: writtenAs(stated).Cite()})
		}
	}
	inputs := fields.Field("inputSchema", "parameters", "arguments", "args", "params", "inputs", "schema")
	d.readInputs(inputs, used)
	d.extraJSON = extraMembers(fields, inputs, used)
	if len(d.Arguments) == 0 && annotations.Get("properties").Is(tree.Object) {
		d.Arguments = walkSchema(annotations, used).arguments
		d.addSchemaNote("The arguments are described under `annotations`, where a client does not look for them.")
	}
	if stray := strayProperties(fields, d.Arguments, used); len(stray) > 0 && d.SchemaNote == "" && !d.isUnresolved {
		d.addSchemaNote("The definition also describes " + Literals(stray, mostNamed) + " in a place that is not read, so arguments may be missing.")
	}
}

func (d *definition) addSchemaNote(sentence string) {
	d.SchemaNote = strings.TrimSpace(d.SchemaNote + " " + sentence)
}

func (d *definition) readInputs(inputs *tree.Node, used usedNodes) {
	used.addKey(inputs)
	if isSchema(inputs) {
		d.readSchema(inputs, used)
	} else {
		d.Arguments = listedArguments(inputs, d.Kind, used)
	}
}

// addClaim records a hint that documentation states under a label such as "Read-only".
func (d *definition) addClaim(label, answer string, evidence Text) bool {
	value, isAnswer := (&tree.Node{Kind: tree.String, Value: strings.Trim(answer, " *`_.")}).Bool()
	for _, name := range hintNames {
		if isAnswer && strings.TrimSuffix(foldName(label), "hint")+"hint" == foldName(string(name)) {
			d.Hints = append(d.Hints, Hint{Name: name, Value: value, Evidence: evidence.Cite()})
			return true
		}
	}
	return false
}

var hintNames = [...]HintName{ReadOnlyHint, DestructiveHint, IdempotentHint, OpenWorldHint}

// isSchema tells a JSON Schema from a list or map of arguments under the same key.
func isSchema(inputs *tree.Node) bool {
	hasKeyword := inputs.Get("type").Str() == "object" || inputs.Get("properties").Is(tree.Object) || inputs.Get("$ref") != nil
	return hasKeyword || inputs != nil && tree.SameKey(inputs.Key, "inputSchema")
}

func (d *definition) readSchema(schema *tree.Node, used usedNodes) {
	if wrapped := schema.Get("json"); wrapped.Is(tree.Object) && len(schema.Children) == 1 {
		schema = wrapped
	}
	walk := walkSchema(schema, used)
	d.HasSchema, d.Arguments, d.Closed = true, walk.arguments, walk.closed
	d.schema, d.schemaJSON, d.isUnresolved = schema, schema.Canonical(nil), walk.isUnresolved
	if namesArgumentsDirectly(schema) {
		d.Arguments = listedArguments(schema, d.Kind, used)
	}
	if walk.isCutShort {
		d.addSchemaNote("The input schema expands too far, so not every nested argument is listed.")
	}
}

// namesArgumentsDirectly is true for a schema that was typed as {"path": "string"}, without "properties".
func namesArgumentsDirectly(schema *tree.Node) bool {
	return schema.Is(tree.Object) && !slices.ContainsFunc(schema.Members(), func(member *tree.Node) bool {
		isKeyword := strings.HasSuffix(member.Key, "roperties") || member.Key == "type" && member.Is(tree.String)
		return isKeyword || prose.SchemaType(textOrMember(member, "type").Value) == ""
	})
}

// extraMembers is the canonical form of what a definition holds besides its fields and its inputs.
func extraMembers(fields, inputs *tree.Node, used usedNodes) string {
	annotations := fields.Field("annotations")
	isSpent := func(member *tree.Node) bool {
		isBlank := member.Kind == tree.Null || member.Is(tree.String) && member.Value == ""
		return isBlank || used[member]&usedValue != 0
	}
	spent := lists.Where(slices.Concat(fields.Members(), annotations.Members()), isSpent)
	omitted := lists.Set(spent, []*tree.Node{inputs, fields.Get("icons")})
	if annotations.Is(tree.Object) && !slices.ContainsFunc(annotations.Members(), func(member *tree.Node) bool { return !isSpent(member) }) {
		omitted[annotations] = true
	}
	if wrapper := fields.Get("type"); wrapper.Str() == "function" {
		omitted[wrapper] = true
	}
	if extra := fields.Canonical(func(member *tree.Node) bool { return omitted[member] }); extra != "{}" {
		return extra
	}
	return ""
}
