package inventory

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"

	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

// digest is the SHA-256 of these parts, each written as its length, a colon and its bytes:
//
//   - kind, name, title, description, URI and body, with white space collapsed in the prose
//   - the canonical input schema, and the canonical remaining members except icons
//   - each stated hint as name=value, sorted
//   - without a schema, each argument's path, type, need, description, default and choices, sorted
//
// Saved reviews hold digests, so changing this reopens every answer in them.
func (d *definition) digest() string {
	parts := []string{
		string(d.Kind), d.Name.Value, d.Title.Value, tree.CollapseSpace(d.Description.Value),
		d.URI.Value, tree.CollapseSpace(d.Body.Value), d.schemaJSON, d.extraJSON,
	}
	ordered := len(parts)
	for _, hint := range d.Hints {
		parts = append(parts, string(hint.Name)+"="+strconv.FormatBool(hint.Value))
	}
	for i := 0; d.schemaJSON == "" && i < len(d.Arguments); i++ {
		a := &d.Arguments[i]
		choices := values(a.Enum)
		slices.Sort(choices)
		parts = append(parts, fmt.Sprintf("%q %q %t %q %q %q",
			a.Path, a.Type, a.Required, tree.CollapseSpace(a.Description.Value), a.Default.Value, choices))
	}
	slices.Sort(parts[ordered:])

	sum := sha256.New()
	for _, part := range parts {
		_, _ = fmt.Fprintf(sum, "%d:%s", len(part), part)
	}
	return hex.EncodeToString(sum.Sum(nil))
}
