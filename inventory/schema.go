package inventory

import (
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

// References can multiply a small schema without end, so none is followed once the walk
// has taken a multiple of the schema's size. Text that it does not reach goes to OtherText.
const (
	stepsPerValue     = 6
	stepsAtLeast      = 100
	maxPathLength     = 1024
	maxReferenceDepth = 16
)

// schemaWalk finds the arguments that an input schema describes.
type schemaWalk struct {
	root       *tree.Node
	used       usedNodes
	arguments  []Argument
	closed     bool
	byPath     map[string]int
	open       []*tree.Node // the targets of the references being followed
	references *references  // indexed on first use
	steps      int
	isCutShort bool
	// isUnresolved is true when a reference led to nothing within the schema.
	isUnresolved bool
}

// slot is the value that a schema is being applied to.
type slot struct {
	argument int    // index in arguments, or topLevel
	path     string // with "[]" for each array entered
	arrays   string // "[]" for each array entered since the argument
	required bool
}

const topLevel = -1

func walkSchema(schema *tree.Node, used usedNodes) *schemaWalk {
	w := &schemaWalk{root: schema, used: used, byPath: map[string]int{}, open: []*tree.Node{schema}, steps: stepsAtLeast}
	schema.Walk(func(n *tree.Node) bool {
		w.steps += stepsPerValue * cost(n)
		return true
	})
	w.apply(schema, slot{argument: topLevel, required: true})
	return w
}

// cost counts long text for more, since whatever reads the arguments must go through each copy.
func cost(n *tree.Node) int { return 1 + (len(n.Key)+len(n.Value))/256 }

// apply adds what one schema says to a slot. It reports whether the schema says what the value is.
func (w *schemaWalk) apply(schema *tree.Node, at slot) (typed bool) {
	if !schema.Is(tree.Object) {
		return schema.Is(tree.Bool) && !schema.True()
	}
	for _, keyword := range schema.Members() {
		w.steps -= cost(keyword)
	}
	if at.argument != topLevel {
		typed = w.describe(schema, &w.arguments[at.argument], at.arrays)
	} else if at.path == "" && rejectsUnknown(schema) {
		w.closed = w.closed || at.required
	}
	w.applyProperties(schema, at)
	w.applyItems(schema, at)
	return w.applyCombined(schema, at) || typed
}

func (w *schemaWalk) applyProperties(schema *tree.Node, at slot) {
	if properties := schema.Get("properties"); properties != nil {
		required := map[string]*tree.Node{}
		for _, name := range schema.Get("required").Items() {
			required[name.Str()] = name
			w.steps--
		}
		for _, property := range properties.Members() {
			w.used.addValue(required[property.Key])
			w.applyProperty(property, at, required[property.Key] != nil || property.Get("required").True())
		}
	}
	// The values of a map can have properties of their own.
	mapValues := []*tree.Node{schema.Get("additionalProperties"), schema.Get("unevaluatedProperties")}
	for _, values := range append(mapValues, schema.Get("patternProperties").Members()...) {
		w.apply(values, slot{argument: topLevel, path: joinPath(at.path, "*")})
	}
}

func (w *schemaWalk) applyProperty(property *tree.Node, parent slot, required bool) {
	if w.steps -= cost(property); len(parent.path) > maxPathLength {
		w.isCutShort = true
		return
	}
	path := joinPath(parent.path, property.Key)
	index, known := w.byPath[path]
	if !known {
		index = len(w.arguments)
		w.byPath[path], w.arguments = index, append(w.arguments, Argument{Name: keyOf(property), Path: path})
	}
	at := slot{argument: index, path: path, required: required && parent.required}
	w.used.addKey(property)
	w.arguments[index].Required = w.arguments[index].Required || at.required
	if !w.apply(property, at) && !known {
		w.arguments[index].CatchAll = true
	}
}

func joinPath(parent, name string) string {
	if parent == "" {
		return name
	}
	return parent + "." + name
}

func (w *schemaWalk) applyItems(schema *tree.Node, at slot) {
	for _, keyword := range [...]string{"items", "prefixItems", "additionalItems", "unevaluatedItems", "contains"} {
		for _, item := range schema.Get(keyword).Items() {
			w.apply(item, slot{argument: at.argument, path: at.path + "[]", arrays: at.arrays + "[]", required: at.required})
		}
	}
}

func (w *schemaWalk) applyCombined(schema *tree.Node, at slot) (typed bool) {
	for _, keyword := range schema.Members() {
		switch {
		case isReference(keyword.Key):
			typed = w.follow(keyword, at) || typed
		case keyword.Key == "dependentSchemas" || keyword.Key == "dependencies":
			for _, dependent := range keyword.Members() {
				w.apply(dependent, slot{argument: at.argument, path: at.path, arrays: at.arrays})
			}
		}
	}
	for _, keyword := range [...]string{"allOf", "anyOf", "oneOf", "then", "else"} {
		branches, within := schema.Get(keyword), at
		within.required = at.required && (keyword == "allOf" || isSingleChoice(branches))
		for _, branch := range branches.Items() {
			w.steps--
			typed = w.apply(branch, within) || typed
		}
	}
	return typed
}

func (w *schemaWalk) follow(ref *tree.Node, at slot) (typed bool) {
	if w.steps < 0 || len(w.open) > maxReferenceDepth {
		w.isCutShort = true
		return true
	}
	if w.references == nil {
		w.references = referencesIn(w.root)
	}
	targets := w.references.targets(ref)
	if targets == nil {
		w.isUnresolved = true
		return true
	}
	w.used.addValue(ref)
	for _, target := range targets {
		if w.steps--; w.steps < 0 {
			w.isCutShort = true
			return true
		}
		w.used[target] |= usedSchema
		isOpen := slices.Contains(w.open, target)
		w.open = append(w.open, target)
		typed = isOpen || w.apply(target, at) || typed
		w.open = w.open[:len(w.open)-1]
	}
	return typed
}

// isSingleChoice is true for a list of alternatives of which all but one are null.
func isSingleChoice(branches *tree.Node) bool {
	choices := lists.Where(branches.All(), func(branch *tree.Node) bool { return branch.Get("type").Str() != "null" })
	return branches.Is(tree.Array) && len(choices) == 1
}

// strayProperties names the properties and references that a definition describes and that are not among its arguments.
func strayProperties(definition *tree.Node, arguments []Argument, used usedNodes) []string {
	var stray []Text
	var visit func(n *tree.Node) bool
	visit = func(n *tree.Node) bool {
		if used[n]&usedKey != 0 {
			return true // an argument, whose name may be any keyword
		}
		switch foldName(n.Key) {
		case "outputschema", "returns", "default", "examples", "const", "enum":
			return false
		case "defs", "definitions":
			for _, shared := range n.Members() {
				if used[shared]&usedSchema != 0 {
					shared.Walk(visit)
				}
			}
			return false
		case "ref", "dynamicref":
			if isReference(n.Key) && used[n]&usedValue == 0 {
				stray = appendStated(stray, textOf(n))
			}
		case "properties":
			for _, property := range n.Members() {
				if used[property]&usedKey == 0 {
					stray = appendStated(stray, keyOf(property))
				}
			}
		}
		return true
	}
	if definition.Walk(visit); stray == nil {
		return nil
	}
	return lists.Without(values(appendDistinct(nil, stray...)), lists.Map(arguments, func(a Argument) string { return a.Name.Value }))
}
