package inventory_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

func TestOverlongTextIsRefused(t *testing.T) {
	for _, form := range []string{
		`{"tools": [{"name": "a"}, {"name": "b", "description": %q}]}`,
		`{"tools": [{"name": "a", "inputSchema": {"properties": {"b": {"description": %q}}}}]}`,
	} {
		file, err := source.Pasted("tools.json", fmt.Sprintf(form, strings.Repeat("Reads. ", 150_000)), false)
		if err != nil {
			t.Fatal(err)
		}
		_, err = inventory.Load(source.Bundle{Files: []source.File{file}}, inventory.Facts{})
		if err == nil || !strings.Contains(err.Error(), "tools.json:1: has a description or other text past the limit of 1 MiB") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAliasesInAKeyAreNotExpandedPastTheLimit(t *testing.T) {
	key := "[&a [" + strings.Repeat("[],", 60_000) + "], " + strings.Repeat("*a,", 120_000) + "]"
	start := time.Now()
	contains(t, "error", refusal(t, file{"a.yaml", "? " + key + "\n: 1"}).Error(), "aliases that expand past the limit")
	if took := time.Since(start); took > 10*time.Second {
		t.Errorf("the refusal took %v", took)
	}
}
