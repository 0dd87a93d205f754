// Package review turns a server, a task and a reviewer's answers into a [Review].
// It works in three steps, so that an edit is cheap: [Analyse] the server once,
// [Analysis.Fit] it to a task, and [Fitted.Apply] the answers. It does no I/O and
// reads no clock.
//
// Sentences in a Review are plain text. Their only markup is the backticks of
// [inventory.Literal] around supplied words.
package review

import (
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/check"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// Format is the version of the JSON form of a [Review].
const Format = 1

// Version is the version of mcpvet that every review names.
const Version = "1.1.0"

// Review is both the report and the saved record. Treat it as read-only.
type Review struct {
	Format  int             `json:"format"`
	Version string          `json:"mcpvet_version"`
	Server  Server          `json:"server"`
	Task    secretgate.Text `json:"task"`
	// Highlights are up to three things to know before deciding.
	Highlights []inventory.Note `json:"highlights,omitempty"`
	// SecretsInSource are the apparent secrets in the publisher's code, which was read without them.
	SecretsInSource []Secret `json:"secrets_in_source,omitempty"`

	Inputs  []Input          `json:"inputs"`
	Skipped []source.Skipped `json:"skipped,omitempty"`
	Missing []Missing        `json:"missing,omitempty"`
	Notes   []inventory.Note `json:"notes,omitempty"`

	Operations []Operation `json:"operations"`
	// Capabilities keep the order of the inventory.
	Capabilities []Capability `json:"capabilities"`

	Authentication Authentication `json:"authentication"`
	Settings       []Setting      `json:"settings,omitempty"`
	// Code is nil unless source was read.
	Code *inventory.SourceFacts `json:"code,omitempty"`
	// SupplyChain is nil unless a file names dependencies or locks them.
	SupplyChain  *inventory.SupplyChain `json:"supply_chain,omitempty"`
	Observations []Observation          `json:"observations"`
	Flow         Flow                   `json:"flow"`
	// Questions are numbered from 1, blocking ones first.
	Questions []Question `json:"questions"`

	Suggestion   Suggestion      `json:"suggestion"`
	Controls     []Control       `json:"controls"`
	Verification []Step          `json:"verification"`
	Assumptions  []string        `json:"assumptions"`
	Scanner      *ScannerResults `json:"scanner_results,omitempty"`
	Policy       *Policy         `json:"policy,omitempty"`

	// Decision is the reviewer's decision while it stands. Without one the review is a draft.
	Decision *Decision `json:"decision,omitempty"`
	// Reopened says, a sentence each, which saved answers no longer apply.
	Reopened []string `json:"reopened,omitempty"`
	// NewSince says, a sentence each, what has come to light since the decision or a reply, without reopening it.
	NewSince []string `json:"new_since,omitempty"`

	// Facts and Answers are what people stated; everything else is derived.
	Facts   inventory.Facts `json:"facts,omitzero"`
	Answers Answers         `json:"answers,omitzero"`
	// Fingerprints is nil in a record of the first release.
	Fingerprints *Fingerprints `json:"fingerprints,omitempty"`

	stamps stamps
}

// Server names what was reviewed.
type Server struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	// Transport is stdio, http, sse, unknown, or several joined by ", ".
	Transport string `json:"transport"`
	// Launch is the deployment under review.
	Launch Launch `json:"launch,omitzero"`
	// Digests fingerprint the evidence other than the capabilities.
	Digests Digests `json:"digests"`
}

// Launch is how a client starts or reaches the server.
type Launch struct {
	Key       string              `json:"key,omitempty"` // its name in a client configuration
	Transport inventory.Transport `json:"transport,omitempty"`
	Command   []string            `json:"command,omitempty"`
	URL       string              `json:"url,omitempty"`
	// Example is true when it is a sample from the documentation, whose values are not the team's.
	Example bool `json:"example,omitempty"`
	// Pin says what fixes the version, or that nothing does.
	Pin string `json:"pin,omitempty"`
	// Version is the exact one that the reviewer or a manifest gives for the package.
	Version string `json:"version,omitempty"`
	// Equivalent starts a manifest's package, where there is no Command.
	Equivalent []string       `json:"equivalent,omitempty"`
	Settings   []GivenSetting `json:"settings,omitempty"`
}

// Digests change when the words do, but not with order or formatting.
type Digests struct {
	Instructions  string `json:"instructions,omitempty"`
	Configuration string `json:"configuration,omitempty"`
	Documentation string `json:"documentation,omitempty"`
}

// Input is a file that was read.
type Input struct {
	File   string `json:"file"`
	ReadAs string `json:"read_as"`
	SHA256 string `json:"sha256"`
}

// Secret is the place and kind of an apparent secret. It holds no part of the value.
type Secret struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Kind string `json:"kind"` // a noun phrase
}

// Missing is evidence that was not supplied.
type Missing struct {
	What     string               `json:"what"` // a noun phrase
	HowToGet string               `json:"how_to_get"`
	Blocking bool                 `json:"blocking,omitempty"`
	Evidence []inventory.Citation `json:"evidence,omitempty"`
}

// AuthStatus says whether authentication is documented.
type AuthStatus string

// The states of authentication. A stated "none" is documented.
const (
	AuthDocumented AuthStatus = "documented"
	AuthUnknown    AuthStatus = "unknown"
)

// Authentication sums up the observations on authentication.
type Authentication struct {
	Status AuthStatus `json:"status"`
	// Summary names the deployment under review and says in words how it authenticates.
	Summary    string               `json:"summary,omitempty"`
	Mechanisms []string             `json:"mechanisms,omitempty"`
	Evidence   []inventory.Citation `json:"evidence,omitempty"`
}

// Topic groups observations: authentication, data_flow, provenance, arguments,
// claims or planted_text. A review lists them in that order.
type Topic = check.Topic

// Observation is one cited point, or an unknown with its question.
type Observation struct {
	Check      string               `json:"check"`
	Topic      Topic                `json:"topic"`
	Label      string               `json:"label"`
	Deployment string               `json:"deployment,omitempty"`
	Text       string               `json:"text"`
	Evidence   []inventory.Citation `json:"evidence,omitempty"`
	// Question is the number of the question that goes with it, or 0.
	Question int `json:"question,omitempty"`
}

// Question is an open point for the owner.
type Question struct {
	Number int    `json:"number"`
	ID     string `json:"id"`
	Text   string `json:"text"`
	// Blocking is true when the suggestion is hold until it is settled; see [Question.Holds].
	Blocking bool                 `json:"blocking,omitempty"`
	About    []inventory.ID       `json:"about,omitempty"`
	Evidence []inventory.Citation `json:"evidence,omitempty"`
	// Reply is the answer that stands, if any.
	Reply *Reply `json:"reply,omitempty"`

	// hold is why it blocks, and the answer that would lift that.
	hold string
}

// Choice is a suggestion or a decision.
type Choice string

// The choices.
const (
	Allow  Choice = "allow"
	Narrow Choice = "narrow"
	Hold   Choice = "hold"
)

// Suggestion is what mcpvet proposes. It is not an approval.
type Suggestion struct {
	Decision Choice `json:"decision"`
	// Subset holds tool names only. On hold, it is what to consider afterwards.
	Subset  []string `json:"subset"`
	Reasons []string `json:"reasons"`
	// Further are those of the reasons that the head of a report has no room for.
	Further []string `json:"-"`
}

// ScannerResults is another tool's output, repeated exactly.
type ScannerResults struct {
	File   string          `json:"file"`
	SHA256 string          `json:"sha256"`
	Text   secretgate.Text `json:"text"`
}

type (
	// Control is a measure to request: a Label, its Text and the Evidence for it.
	Control = check.Control
	// Step is a verification step: an Action and the Expected result.
	Step = check.Step
	// Flow is who talks to whom, from the client's Link to the Server and its Downstream edges.
	Flow = check.Flow
	// Edge is one destination of the server.
	Edge = check.Edge
)
