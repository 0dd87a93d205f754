// Package setting says what a variable, flag, URL parameter or header is for.
package setting

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/inventory"
)

// Role is what a setting is for.
type Role string

// The roles.
const (
	ReadOnly       Role = "read_only"
	EnablesChanges Role = "enables_changes"
	ToolFilter     Role = "tool_filter"
	Scope          Role = "scope"       // confines to projects, channels, folders or hosts
	Credential     Role = "credential"  // for the backend
	ClientAuth     Role = "client_auth" // callers must authenticate
	BackendAddress Role = "backend_address"
	Transport      Role = "transport"
	ListenAddress  Role = "listen_address"
	TLSCheck       Role = "tls_check"
	Telemetry      Role = "telemetry"
	Logging        Role = "logging"
	RateLimit      Role = "rate_limit"
	Other          Role = "other"
)

// Roles lists the roles in the order of the table.
func Roles() []Role {
	return []Role{ReadOnly, EnablesChanges, ToolFilter, Scope, Credential, ClientAuth, BackendAddress,
		Transport, ListenAddress, TLSCheck, Telemetry, Logging, RateLimit, Other}
}

// Action is what to do with a setting. It is empty where there is no advice.
type Action string

// The actions.
const (
	Set   Action = "set"   // give it the advised value; "true" on a flag means the bare flag, unless WithValue
	Fill  Action = "fill"  // give it a value that only the team knows
	Unset Action = "unset" // keep it out of the launch
	Ask   Action = "ask"   // the text leaves open whether it narrows
)

// Absent is what a reviewer gives as the value of a setting that is to stay unset.
const Absent = "unset"

// Row is one line of the table of settings.
type Row struct {
	Name    string                `json:"name"`
	Kind    inventory.SettingKind `json:"kind"`
	Aliases []string              `json:"aliases,omitempty"`
	Role    Role                  `json:"role"`
	Default string                `json:"default"`
	// Requested is what the supplied client configuration sets. It never holds a credential's value.
	Requested string `json:"requested"`
	// Advised is a literal under [Set], and says between angle brackets what to put in under [Fill].
	Advised string `json:"advised"`
	Action  Action `json:"action,omitempty"`
	// WithValue is true of a flag that the documentation writes as --flag=true, and not bare.
	WithValue bool `json:"with_value,omitempty"`
	// Advice is the sentence of the control that asks for it.
	Advice string `json:"advice,omitempty"`
	// Elsewhere is true when it is only for a deployment that is not under review.
	Elsewhere  bool                 `json:"elsewhere,omitempty"`
	ByReviewer bool                 `json:"by_reviewer,omitempty"`
	Evidence   []inventory.Citation `json:"evidence"`
}

// IsOn reports whether a value turns a switch on.
func IsOn(value string) bool {
	return slices.Contains([]string{"true", "1", "yes", "on", "enabled"}, strings.ToLower(value))
}

// IsOff reports whether a value turns a switch off.
func IsOff(value string) bool {
	return slices.Contains([]string{"false", "0", "no", "off", "disabled"}, strings.ToLower(value))
}
