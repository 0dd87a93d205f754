package inventory

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/prose"
)

// definition gives its places to an entry that was found in t.
func (t Text) definition(entry prose.Entry) *definition {
	d := &definition{Capability: Capability{
		Kind: Kind(entry.Kind).at(t.part(entry.URI)), Name: t.part(entry.Name), Title: t.part(entry.Title), URI: t.part(entry.URI),
		Description: t.part(entry.Description), OtherDescriptions: t.parts(entry.Remarks),
		Arguments: t.arguments(entry.Parameters), Group: t.part(entry.Group), Scopes: t.parts(entry.Scopes),
	}}
	d.Name.Value = strings.ReplaceAll(d.Name.Value, `\_`, "_") // Markdown's escape
	for _, claim := range entry.Claims {
		d.addClaim(claim.Label, claim.Answer.Text, t.part(claim.Written))
	}
	return d
}

// typedDefinitions reads lines such as "notes_read(path) - Returns a note", each a capability of one kind.
func typedDefinitions(lines Text, kind Kind) []*definition {
	return lists.Map(prose.TypedLines(lines.span(), prose.Kind(kind)), lines.definition)
}
