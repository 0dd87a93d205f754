package inventory

import (
	"fmt"
	"strings"

	"github.com/mcpvet/mcpvet/internal/text"
)

// Kind is the protocol's type of a capability.
type Kind string

// The kinds of capability.
const (
	Tool             Kind = "tool"
	Resource         Kind = "resource"
	ResourceTemplate Kind = "resource_template"
	Prompt           Kind = "prompt"
)

// Origin says how a capability is known.
type Origin string

// The origins, strongest first.
const (
	Captured   Origin = "captured"   // a list that the server returned
	Source     Origin = "source"     // the server's code
	Declared   Origin = "declared"   // a manifest, a catalog, or a list that someone typed
	Documented Origin = "documented" // a README
)

// ID identifies a capability.
type ID struct {
	Kind Kind   `json:"kind"`
	Name string `json:"name"`
}

// Capability is one tool, resource, template or prompt, with what every source says of it.
type Capability struct {
	Kind   Kind
	Origin Origin
	Name   Text
	Title  Text
	// Description comes from the strongest source that has one.
	Description Text
	// OtherDescriptions are the differing descriptions of the other sources.
	OtherDescriptions []Text
	URI               Text // a resource's URI or a template's pattern
	Body              Text // a prompt's text, where supplied
	Arguments         []Argument
	Hints             []Hint
	// HasSchema is true when an input schema was supplied.
	HasSchema bool
	// Closed is true when the input schema rejects unknown properties.
	Closed bool
	// SchemaNote says why the input schema did not compile, or what was not checked.
	SchemaNote string
	Group      Text   // the toolset or category under which it is documented
	Scopes     []Text // the permissions that its documentation says it requires
	// OtherText is every further string of the definition that can reach the
	// agent: output schema, defaults, examples, _meta. Icons are left out.
	OtherText []Text
	// Deeds are what its handler does, if the source was read.
	Deeds []CodeDeed
	// Digest changes when the definition does, but not with order, formatting or file format.
	Digest string
}

// ID returns the capability's identity.
func (c *Capability) ID() ID { return ID{Kind: c.Kind, Name: c.Name.Value} }

// Argument is one input of a capability. Nested inputs follow their parent.
type Argument struct {
	Name        Text
	Path        string // from the top of the input, such as "files[].path"
	Type        string // JSON Schema types joined by "|", such as "string|null" or "string[]"
	Description Text
	Required    bool
	Format      Text
	Pattern     Text
	Default     Text
	Enum        []Text // also a const
	// Bounded is true when a maximum, maxLength or maxItems applies.
	Bounded bool
	// CatchAll is true for an object, or an untyped value, that accepts any properties.
	CatchAll bool
	Header   Text // x-mcp-header
}

// HintName is the protocol's name for a tool annotation.
type HintName string

// The tool annotations.
const (
	ReadOnlyHint    HintName = "readOnlyHint"
	DestructiveHint HintName = "destructiveHint"
	IdempotentHint  HintName = "idempotentHint"
	OpenWorldHint   HintName = "openWorldHint"
)

// Hint is an annotation that the publisher stated. An absent one has no Hint.
type Hint struct {
	Name     HintName `json:"name"`
	Value    bool     `json:"value"`
	Evidence Citation `json:"evidence"`
}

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
	switch lower := strings.ToLower(written); {
	case strings.Contains(lower, "tool"):
		return Tool
	case strings.Contains(lower, "prompt"):
		return Prompt
	case strings.Contains(lower, "template"):
		return ResourceTemplate
	case strings.Contains(lower, "resource"):
		return Resource
	}
	return ""
}
