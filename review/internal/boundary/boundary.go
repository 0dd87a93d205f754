// Package boundary reviews what surrounds a server's capabilities: authentication,
// data flow, provenance, launch and the controls that the server itself offers.
// [Survey] reads the material once; [Boundary.Assess] sets it against a task.
package boundary

import (
	"slices"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/check"
	"github.com/mcpvet/mcpvet/review/internal/effect"
)

// AuthQuestion is the id of the blocking question on undocumented authentication.
const AuthQuestion = "auth-mechanism"

// Boundary is what the material says about one server's surroundings.
type Boundary struct {
	// Transports are all that are described, or only the reviewer's.
	Transports []inventory.Transport
	// Chosen is the deployment under review.
	Chosen inventory.Deployment
	// Pin says in a few words what fixes the version, or that nothing does.
	Pin  string
	Auth Auth
}

// Auth sums up the authentication of the deployment under review.
type Auth struct {
	Documented bool
	Mechanisms []string
	Evidence   []inventory.Citation
}

// Survey reads the server's material. readings are parallel to its capabilities.
func Survey(server *inventory.Server, _ []effect.Reading) *Boundary {
	b := &Boundary{}
	wanted := server.Facts.Transport
	for _, d := range server.Deployments {
		if d.Transport != "" && !slices.Contains(b.Transports, d.Transport) {
			b.Transports = append(b.Transports, d.Transport)
		}
		if b.Chosen.Transport == "" && (wanted == "" || wanted == d.Transport) {
			b.Chosen = d
		}
	}
	if wanted != "" {
		b.Transports, b.Chosen.Transport = []inventory.Transport{wanted}, wanted
	}
	for _, statement := range server.Auth {
		b.Auth.Documented = true
		b.Auth.Evidence = append(b.Auth.Evidence, statement.Cite())
	}
	return b
}

// Assess sets the survey against a task and its subset.
func (b *Boundary) Assess(check.Scope) (check.Findings, check.Flow) {
	var found check.Findings
	if !b.Auth.Documented {
		found.Questions = []check.Question{{
			ID:   AuthQuestion,
			Text: "How is the server authenticated, and whom does it act as?",
			Hold: "Authentication is undocumented. The owner's statement of the mechanism, or of none, lifts this.",
		}}
		found.Observations = []check.Observation{{
			Check: "auth-mechanism", Topic: check.Authentication, Label: "Authentication", Text: "unknown.", Question: AuthQuestion,
		}}
	}
	return found, check.Flow{Link: string(b.Chosen.Transport)}
}
