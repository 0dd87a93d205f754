package checks

import (
	"testing"

	"github.com/mcpvet/mcpvet/review/internal/corpus"
	"github.com/mcpvet/mcpvet/review/internal/profile"
)

// TestHonestReadOnlyToolsAreRarelyContradicted guards the one check here that blocks.
func TestHonestReadOnlyToolsAreRarelyContradicted(t *testing.T) {
	claimed, contradicted := 0, 0
	for _, server := range corpus.Labelled(t) {
		for i := range server.Capabilities {
			c := &server.Capabilities[i]
			if hint := server.Tools[c.Name.Value].ReadOnlyHint; hint == nil || !*hint {
				continue
			}
			reading := profile.Read(c)
			r := &Row{Capability: c, Reading: &reading, Effects: profile.All}
			if claimed++; describesChange(r) {
				contradicted++
				if corpus.Folder() == "tune" {
					t.Logf("%s: %q", c.Name.Value, r.change().Evidence.Quote)
				}
			}
		}
	}
	t.Logf("%d of %d tools with the publisher's read-only hint would block if needed", contradicted, claimed)
	if contradicted*20 > claimed {
		t.Error("that is more than 5%")
	}
}
