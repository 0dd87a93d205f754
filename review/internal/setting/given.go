package setting

import "github.com/mcpvet/mcpvet/inventory"

// Given is a setting as one deployment gives it.
type Given struct {
	Kind inventory.SettingKind `json:"kind"`
	Name string                `json:"name"`
	// Value holds, of a credential, only a scheme such as "Bearer".
	Value        string `json:"value,omitempty"`
	IsCredential bool   `json:"is_credential,omitempty"`
	// IsWide is true when it grants more than the usual, as the report says.
	IsWide bool `json:"is_wide,omitempty"`
}
