package inventory

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/prose"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

// describe copies one schema's keywords to an argument, where the first statement of
// each stands. It reports whether they say what the value is.
func (w *schemaWalk) describe(schema *tree.Node, argument *Argument, arrays string) (typed bool) {
	for _, keyword := range schema.Members() {
		switch keyword.Key {
		case "description":
			w.used.fill(&argument.Description, keyword)
		case "format":
			w.used.fill(&argument.Format, keyword)
		case "pattern":
			w.used.fill(&argument.Pattern, keyword)
		case "default":
			w.used.fill(&argument.Default, keyword)
		case "x-mcp-header":
			w.used.fill(&argument.Header, keyword)
		case "maximum", "exclusiveMaximum", "maxLength", "maxItems":
			argument.Bounded = argument.Bounded || keyword.Is(tree.Number)
		case "properties", "items":
			typed = true
		case "enum", "const":
			typed = true
			for _, value := range keyword.Items() {
				argument.Enum = appendStated(argument.Enum, w.used.take(value))
				w.steps -= cost(value)
			}
		case "type":
			for _, name := range keyword.Items() {
				w.steps--
				if vocabulary().SchemaType.Has(name.Str()) {
					typed = true
					argument.Type = addType(argument.Type, name.Value, arrays)
					argument.CatchAll = argument.CatchAll || name.Value == "object" && acceptsAnything(schema)
				}
			}
		}
	}
	return typed
}

// addType joins a type to those known. An item's type refines its array's: "array" becomes "string[]".
func addType(known, name, arrays string) string {
	if known == "" {
		return name + arrays
	}
	types := strings.Split(known, "|")
	if slices.Contains(types, name+arrays) {
		return known
	}
	if outer, isItem := strings.CutSuffix(arrays, "[]"); isItem {
		if at := slices.Index(types, "array"+outer); at >= 0 {
			types[at] = name + arrays
			return strings.Join(types, "|")
		}
	}
	return known + "|" + name + arrays
}

func rejectsUnknown(schema *tree.Node) bool {
	isFalse := func(n *tree.Node) bool { return n.Is(tree.Bool) && !n.True() }
	return isFalse(schema.Get("additionalProperties")) || isFalse(schema.Get("unevaluatedProperties"))
}

// acceptsAnything is true for an object that invites unnamed properties, or that names none.
func acceptsAnything(object *tree.Node) bool {
	hasShape := object.Get("$ref") != nil || slices.ContainsFunc([]string{"properties", "allOf", "anyOf", "oneOf"},
		func(keyword string) bool { return len(object.Get(keyword).All()) > 0 })
	return !rejectsUnknown(object) && (object.Get("additionalProperties") != nil || !hasShape)
}

// listedArguments reads arguments that come without a schema: Docker's and a prompt's
// objects, bare names, or a map from name to type or description.
func listedArguments(list *tree.Node, kind Kind, used usedNodes) []Argument {
	if list.Is(tree.Object) {
		return lists.Map(list.Members(), func(member *tree.Node) Argument {
			used.addKey(member)
			return listedArgument(keyOf(member), member, kind, used)
		})
	}
	var arguments []Argument
	for _, item := range list.Items() {
		if item.Is(tree.String) {
			arguments = append(arguments, signatureArguments(textOf(item), kind)...)
		} else if name := used.take(item.Field("name")); !name.IsZero() {
			arguments = append(arguments, listedArgument(name, item, kind, used))
		}
	}
	return arguments
}

func listedArgument(name Text, details *tree.Node, kind Kind, used usedNodes) Argument {
	// A tool's listed arguments are required unless marked; a prompt's are the other way round.
	argument := Argument{Name: name, Path: name.Value, Required: kind == Tool && !details.Field("optional").True()}
	if required, stated := details.Field("required").Bool(); stated {
		argument.Required = required
	}
	if argument.Type = prose.SchemaType(details.Str()); argument.Type == "" {
		argument.Description = used.take(details)
	}
	if details.Is(tree.Object) {
		argument.Type = prose.SchemaType(details.Field("type").Str())
		if item := prose.SchemaType(details.At("items", "type").Str()); item != "" {
			argument.Type = item + "[]"
		}
		argument.Description = used.take(details.Field("description", "desc"))
		argument.Default = used.take(details.Field("default"))
		argument.Enum = appendStated(nil, lists.Map(details.Field("enum").Items(), used.take)...)
	}
	return argument
}

// signatureArguments reads arguments that are written on one line.
func signatureArguments(list Text, kind Kind) []Argument {
	arguments := list.arguments(prose.Parameters(list.span()))
	for i := range arguments {
		arguments[i].Required = arguments[i].Required && kind == Tool
	}
	return arguments
}

// arguments gives their places to the parameters that were found in t.
func (t Text) arguments(parameters []prose.Parameter) (arguments []Argument) {
	for _, p := range parameters {
		arguments = append(arguments, Argument{
			Name: t.part(p.Name), Path: p.Path, Type: p.Type, Description: t.part(p.Description),
			Required: p.Required, Default: t.part(p.Default), Enum: t.parts(p.Choices), CatchAll: p.CatchAll,
		})
	}
	return arguments
}
