package inventory

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/schemacheck"
)

// checkSchemas compiles each distinct input schema once, and notes what is wrong with it.
func checkSchemas(definitions []*definition) {
	withSchema := lists.Where(definitions, func(d *definition) bool { return d.schema != nil })
	groups := lists.Group(withSchema, func(d *definition) string { return d.schemaJSON })
	var checker schemacheck.Checker
	lists.InParallel(len(groups), func(i int) {
		outcome, pointer := checker.Check(groups[i][0].schema, groups[i][0].schemaJSON)
		note := string(outcome)
		if pointer != "" {
			note = strings.TrimSuffix(note, ".") + " at " + Literal(shorten(pointer)) + "."
		}
		for _, d := range groups[i] {
			d.addSchemaNote(note)
			if d.isUnresolved && outcome != schemacheck.External && outcome != schemacheck.Dangling {
				d.addSchemaNote("A reference in the input schema was not followed, so arguments may be missing.")
			}
		}
	})
}
