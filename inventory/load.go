package inventory

import (
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// Load reads the lists in a bundle.
func Load(bundle source.Bundle, facts Facts) (*Server, error) {
	server := &Server{Facts: facts, Skipped: bundle.Skipped, Name: statedByReviewer(facts.Name), Version: statedByReviewer(facts.Version)}
	server.Auth = appendStated(nil, statedByReviewer(facts.Auth))
	for _, file := range bundle.Files {
		doc := wholeFile(file.Document)
		if !tree.StartsLikeJSON(doc.Value) {
			server.Skipped = append(server.Skipped, source.Skipped{Name: doc.File, Reason: "not JSON"})
			continue
		}
		roots, err := tree.JSON(doc.source())
		if err != nil {
			return nil, err
		}
		server.Files = append(server.Files, File{Document: file.Document, ReadAs: "captured lists"})
		for i := range roots {
			root := &roots[i]
			if result := root.Get("result"); result != nil {
				root = result
			}
			for k, list := range []*tree.Node{root.Field("tools"), root.Field("resources"), root.Field("resourceTemplates"), root.Field("prompts")} {
				if k == 0 && root.Is(tree.Array) {
					list = root
				}
				for entry := range list.Items() {
					d := readDefinition(entry, []Kind{Tool, Resource, ResourceTemplate, Prompt}[k], usedNodes{})
					d.Origin, d.Digest = Captured, d.digest()
					server.Capabilities = append(server.Capabilities, d.Capability)
				}
			}
		}
	}
	return server, nil
}
