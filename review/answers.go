package review

import (
	"reflect"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/secretgate"
)

// Answers is everything that people added to a review. Each answer holds a digest
// of what it was about; when that changes, the answer is kept but no longer applies.
// Make new Answers with the With methods of [Review], which never alter the old
// ones, so keeping an old value is enough to undo an edit.
type Answers struct {
	Operations *EditedOperations `json:"operations,omitempty"`
	Rows       []RowAnswer       `json:"capabilities,omitempty"`
	Replies    []Reply           `json:"replies,omitempty"`
	Settings   []SettingAnswer   `json:"settings,omitempty"`
	Decision   *Decision         `json:"decision,omitempty"`
	// History holds the decisions that were replaced or withdrawn, oldest first.
	History  []Decision `json:"history,omitempty"`
	Findings []Finding  `json:"findings,omitempty"`
	Edits    []Edit     `json:"edits,omitempty"`
	// Today is the day against which a decision lapses. Without it, none does.
	Today   Date            `json:"-"`
	Scanner *ScannerResults `json:"-"` // saved as [Review.Scanner]
	Policy  *Policy         `json:"-"` // saved as [Review.Policy]
	// Saved is the record that these were read from, if any. On its very files they
	// stand, however differently this release reads those.
	Saved *Review `json:"-"`
}

// IsZero reports whether people have added nothing. The day does not count, so it leaves no trace in a record.
func (a Answers) IsZero() bool {
	a.Today, a.Saved = "", nil
	return reflect.ValueOf(a).IsZero()
}

// RowAnswer is what the reviewer set on one capability. Zero fields leave mcpvet's answer.
type RowAnswer struct {
	inventory.ID
	Match Match `json:"matches_task,omitempty"`
	// Operation is the text of the operation that the reviewer mapped it to.
	Operation secretgate.Text `json:"operation,omitzero"`
	// Effects replaces the derived effects unless nil; empty means unknown.
	Effects  []Effect        `json:"effects,omitzero"`
	Note     secretgate.Text `json:"note,omitzero"`
	Question secretgate.Text `json:"question,omitzero"`

	Digest string `json:"digest"`
	// TaskDigest ties Match and Operation, but not the rest, to the task.
	TaskDigest string `json:"task_digest,omitempty"`
	// Retired is true when a later release no longer finds the capability in the same files.
	Retired bool `json:"retired,omitempty"`
}

// Party is who gave a reply.
type Party string

// The parties. An owner's reply is a claim. The requester's comes back in the same way, and counts as one.
const (
	ByReviewer Party = "reviewer"
	ByOwner    Party = "owner"
)

// Reading is what the reviewer made of an owner's reply. It is empty until they have read it.
type Reading string

// The readings.
const (
	Accepted     Reading = "accepted"
	Unacceptable Reading = "unacceptable"
)

// Reply answers one question.
type Reply struct {
	Question string          `json:"question"` // its id
	Text     secretgate.Text `json:"text"`
	By       Party           `json:"by"`
	Reading  Reading         `json:"reading,omitempty"`
	// Source is where the reviewer got the answer, or the file that held the owner's.
	Source secretgate.Text `json:"source,omitzero"`
	Line   int             `json:"line,omitempty"`
	// Digests are those of the capabilities and quotes that the question was about.
	Digests []string `json:"digests,omitempty"`
	// Asked is the question's text, for when it is no longer asked.
	Asked string `json:"asked,omitempty"`
	// Widened is true when a later release has the blocking question cite more of the same files.
	Widened bool `json:"widened,omitempty"`
}
