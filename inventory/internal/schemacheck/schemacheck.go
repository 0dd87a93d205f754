// Package schemacheck compiles supplied JSON Schemas to learn whether they are valid.
// It loads no reference from a file or the network, and never validates with a schema.
package schemacheck

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

// Outcome is what compiling a schema showed, as a sentence for the reviewer.
type Outcome string

// The outcomes.
const (
	Valid            Outcome = ""
	PatternUnchecked Outcome = "A pattern in the input schema was not checked: it uses syntax, such as a look-ahead, that mcpvet cannot compile."
	TooLarge         Outcome = "The input schema was not checked: it is too large to compile."
	External         Outcome = "The input schema refers to a schema outside itself, which was not loaded, so arguments may be missing."
	Dangling         Outcome = "The input schema has a reference that leads nowhere, so arguments may be missing."
	Circular         Outcome = "The input schema has references that form a loop."
	Invalid          Outcome = "The input schema is not valid JSON Schema."
)

// maxBytes bounds the compiler's work, which is not linear in the number of references.
const maxBytes = 128 << 10

var errExternal = errors.New("references outside the schema are not loaded")

// Check compiles a schema. canonical is its [tree.Node.Canonical] form. pointer is where an invalid one has a fault.
func (c *Checker) Check(schema *tree.Node, canonical string) (outcome Outcome, pointer string) {
	if len(canonical) > maxBytes {
		return TooLarge, ""
	}
	if c.hasValidPieces(schema) || compile(canonical, jsonschema.Draft2020) == nil {
		return Valid, ""
	}
	// Clients accept ECMAScript patterns, and the older keywords of a schema that names no draft.
	lenient := schema.Canonical(func(member *tree.Node) bool {
		if isForeignPattern(member) {
			outcome = PatternUnchecked
			return true
		}
		return member.Shadowed
	})
	err := compile(lenient, jsonschema.Draft2020)
	if err == nil || compile(lenient, jsonschema.Draft7) == nil {
		return outcome, ""
	}
	return classify(err)
}

func compile(schema string, draft *jsonschema.Draft) (err error) {
	// The library panics on some malformed schemas, which must cost no tool its row.
	defer func() {
		if recover() != nil {
			err = errors.New("the compiler gave up")
		}
	}()
	const location = "mem:///input.json"
	compiler := jsonschema.NewCompiler()
	compiler.Draft = draft
	compiler.LoadURL = func(string) (io.ReadCloser, error) { return nil, errExternal }
	if err := compiler.AddResource(location, strings.NewReader(schema)); err != nil {
		return err
	}
	_, err = compiler.Compile(location)
	return err
}

func isForeignPattern(member *tree.Node) bool {
	isForeign := func(pattern string) bool {
		_, err := regexp.Compile(pattern)
		return err != nil
	}
	if member.Key == "patternProperties" {
		return slices.ContainsFunc(member.All(), func(property *tree.Node) bool { return isForeign(property.Key) })
	}
	return member.Key == "pattern" && member.Is(tree.String) && isForeign(member.Value)
}

func classify(err error) (outcome Outcome, pointer string) {
	var violation *jsonschema.ValidationError
	var loop jsonschema.InfiniteLoopError
	switch {
	case errors.Is(err, errExternal):
		return External, ""
	case errors.As(err, &loop):
		return Circular, ""
	case errors.As(err, &violation):
		return Invalid, firstFault(violation)
	case strings.HasSuffix(err.Error(), "not found"):
		return Dangling, ""
	}
	return Invalid, ""
}

// firstFault picks the least pointer among the faults, which the library lists in map order.
func firstFault(violation *jsonschema.ValidationError) string {
	first := violation.InstanceLocation
	for i, cause := range violation.Causes {
		if fault := firstFault(cause); i == 0 || fault < first {
			first = fault
		}
	}
	return first
}
