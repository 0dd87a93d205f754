package schemacheck

import (
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

// Checker compiles the schemas of one server. It may be used concurrently.
//
// Compiling is slow, and a server's properties mostly differ only in name and description.
// So each property is first compiled alone, without those, and each such piece only once.
type Checker struct {
	valid sync.Map // from a piece's canonical form to whether it compiled
}

// hasValidPieces is true when every piece compiles. False means that the whole must be compiled.
func (c *Checker) hasValidPieces(schema *tree.Node) bool {
	definitions := plainDefinitions(schema)
	pending := []*tree.Node{schema}
	omit := func(member *tree.Node) bool {
		switch member.Key {
		case "description", "title":
			return member.Is(tree.String)
		case "default":
			return true
		case "required":
			return isSetOfStrings(member)
		case "$ref":
			return definitions[member.Str()]
		case "properties", "$defs", "definitions":
			pending = append(pending, member.Members()...)
			return member.Is(tree.Object)
		}
		return false
	}
	for i := 0; i < len(pending); i++ {
		piece := pending[i].Canonical(omit)
		// Alone, a piece's other references and identifiers would mean something else.
		if words.HasAny(piece, `"$ref"`, `Ref"`, `"$id"`, `nchor"`) || !c.isValid(piece) {
			return false
		}
	}
	return true
}

func (c *Checker) isValid(piece string) bool {
	valid, known := c.valid.Load(piece)
	if !known {
		valid = compile(piece, jsonschema.Draft2020) == nil
		c.valid.Store(piece, valid)
	}
	return valid == true
}

// plainDefinitions are the references that resolve and cannot start a loop,
// because their target passes into a property or an item before it refers on.
func plainDefinitions(schema *tree.Node) map[string]bool {
	plain := map[string]bool{}
	for _, container := range [...]string{"$defs", "definitions"} {
		for _, definition := range schema.Get(container).Members() {
			refersOn := false
			definition.Walk(func(n *tree.Node) bool {
				refersOn = refersOn || n.Key == "$ref"
				return n == definition || !slices.Contains([]string{"properties", "items", "additionalProperties"}, n.Key)
			})
			plain["#/"+container+"/"+definition.Key] = !refersOn && !strings.ContainsAny(definition.Key, "/~% ")
		}
	}
	return plain
}

func isSetOfStrings(list *tree.Node) bool {
	texts := lists.Where(list.Children, func(item *tree.Node) bool { return item.Is(tree.String) })
	return list.Is(tree.Array) && len(lists.Set(lists.Map(texts, (*tree.Node).Str))) == len(list.Children)
}
