package inventory

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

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
	members    map[*tree.Node]map[string]*tree.Node
	steps      int
	isCutShort bool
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
	for keyword := range schema.Members() {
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
	properties := schema.Get("properties")
	if properties != nil {
		required := map[string]*tree.Node{}
		for name := range schema.Get("required").Items() {
			required[name.Str()] = name
			w.steps--
		}
		for property := range properties.Members() {
			w.used.addValue(required[property.Key])
			w.applyProperty(property, at, required[property.Key] != nil || property.Get("required").True())
		}
	}
	// The values of a map can have properties of their own.
	if values := schema.Get("additionalProperties"); values.Get("properties") != nil || values.Get("$ref") != nil {
		w.apply(values, slot{argument: topLevel, path: joinPath(at.path, "*")})
	}
}

func (w *schemaWalk) applyProperty(property *tree.Node, parent slot, required bool) {
	if w.steps -= cost(property); len(parent.path) > maxPathLength {
		w.isCutShort = true
		return
	}
	at := slot{path: joinPath(parent.path, property.Key), required: required && parent.required}
	index, known := w.byPath[at.path]
	if !known {
		index = len(w.arguments)
		w.byPath[at.path] = index
		w.arguments = append(w.arguments, Argument{Name: keyOf(property), Path: at.path})
	}
	at.argument = index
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
	for _, keyword := range [...]string{"items", "prefixItems"} {
		for item := range schema.Get(keyword).Items() {
			w.apply(item, slot{argument: at.argument, path: at.path + "[]", arrays: at.arrays + "[]", required: at.required})
		}
	}
}

func (w *schemaWalk) applyCombined(schema *tree.Node, at slot) (typed bool) {
	if ref := schema.Get("$ref"); ref != nil {
		typed = w.follow(ref, at)
	}
	for _, keyword := range [...]string{"allOf", "anyOf", "oneOf", "then", "else"} {
		branches := schema.Get(keyword)
		if branches == nil {
			continue
		}
		within := at
		within.required = at.required && (keyword == "allOf" || isSingleChoice(branches))
		for branch := range branches.Items() {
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
	target := w.resolve(ref.Str())
	if target == nil || slices.Contains(w.open, target) {
		return true
	}
	w.used.addValue(ref)
	w.open = append(w.open, target)
	typed = w.apply(target, at)
	w.open = w.open[:len(w.open)-1]
	return typed
}

// isSingleChoice is true for a list of alternatives of which all but one are null.
func isSingleChoice(branches *tree.Node) bool {
	choices := 0
	for branch := range branches.Items() {
		if branch.Get("type").Str() != "null" {
			choices++
		}
	}
	return branches.Is(tree.Array) && choices == 1
}

// resolve follows a JSON pointer within the schema. No other reference is followed.
func (w *schemaWalk) resolve(ref string) *tree.Node {
	pointer, local := strings.CutPrefix(ref, "#/")
	pointer, err := url.PathUnescape(pointer)
	if !local || err != nil {
		return nil
	}
	target := w.root
	for token := range strings.SplitSeq(pointer, "/") {
		if target = w.child(target, strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~")); target == nil {
			break
		}
	}
	return target
}

func (w *schemaWalk) child(parent *tree.Node, token string) *tree.Node {
	if index, err := strconv.Atoi(token); err == nil && parent.Is(tree.Array) && index >= 0 && index < len(parent.Children) {
		return &parent.Children[index]
	}
	if w.members == nil {
		w.members = map[*tree.Node]map[string]*tree.Node{}
	}
	if w.members[parent] == nil {
		w.members[parent] = map[string]*tree.Node{}
		for member := range parent.Members() {
			w.members[parent][member.Key] = member
		}
	}
	return w.members[parent][token]
}
