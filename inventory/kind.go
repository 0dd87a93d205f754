package inventory

import (
	"fmt"
	"strings"

	"github.com/mcpvet/mcpvet/internal/text"
)

var (
	kinds   = [...]Kind{Tool, Resource, ResourceTemplate, Prompt}
	origins = [...]Origin{Captured, Source, Declared, Documented}
)

func (k Kind) noun() string { return strings.ReplaceAll(string(k), "_", " ") }

func (k Kind) count(n int) string { return fmt.Sprintf("%d %s%s", n, k.noun(), text.Agree(n, "", "s")) }

// at is the kind of what has an address: a resource whose address has a variable is a template.
func (k Kind) at(uri Text) Kind {
	if k == Resource && strings.Contains(uri.Value, "{") {
		return ResourceTemplate
	}
	return k
}

// listKey is the member of a result that holds the list.
func (k Kind) listKey() string {
	if k == ResourceTemplate {
		return "resourceTemplates"
	}
	return string(k) + "s"
}

// method is the request that returns the list.
func (k Kind) method() string {
	if k == ResourceTemplate {
		return "resources/templates/list"
	}
	return string(k) + "s/list"
}

// kindNamed finds the kind that a method, a file's name or a table's cell speaks of; "" if none.
func kindNamed(written string) Kind {
	for _, kind := range [...]Kind{Tool, Prompt, ResourceTemplate, Resource} {
		if strings.Contains(strings.ToLower(written), strings.TrimPrefix(string(kind), "resource_")) {
			return kind
		}
	}
	return ""
}
