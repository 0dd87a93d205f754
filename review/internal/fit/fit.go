// Package fit reads the steps and bans of a task and chooses the capabilities
// that serve them. Start with [NewIndex], then [Index.Read] and [Task.Match].
//
// Package reader proposes, and the rules here have the last word: layout.go,
// bans.go and rulings.go on what the task says, breach.go on what a ban forbids,
// and decide.go on what can be a yes.
package fit

import "github.com/mcpvet/mcpvet/inventory"

// Operation is one thing that a task needs or forbids.
type Operation struct {
	Text      string
	Forbidden bool
	// Named, unless nil, holds the capabilities that someone chose for it.
	Named []inventory.ID
	// Confirmed is true when that was the reviewer. Anyone else's choice yields to a ban.
	Confirmed bool
}

// Verdict says whether a capability matches the task.
type Verdict string

// The verdicts.
const (
	Yes     Verdict = "yes"
	No      Verdict = "no"
	Unknown Verdict = "unknown"
)

// Row is the answer for one capability.
type Row struct {
	Verdict Verdict
	// Confirmed is true when the reviewer chose it for a step, and Likeliest when no other fits some step of it better.
	Confirmed, Likeliest bool
	// Serves indexes the operations that it serves or, when unknown, may serve.
	Serves []int
	// Violates indexes the forbidden operations that it can perform.
	Violates []int
	// Supports names the needed tools whose required argument this look-up supplies.
	Supports []string
	// Reason is the few words after the verdict in the table. It is empty for an unrelated capability.
	Reason string
	// Explanation says in one line why it got its verdict.
	Explanation string
	// AlsoGrants is what else a yes can do, as short phrases.
	AlsoGrants []string
	// Limit, if it names an argument, keeps a needed tool from doing what is forbidden.
	Limit Limit
	// Evidence quotes what it says that it does, and Words lists those that the task has too.
	Evidence []inventory.Citation
	Words    []string
}

// Limit holds an argument such as action to some of its values.
type Limit struct {
	Argument         string
	Allowed, Refused []string
	Evidence         inventory.Citation
}

// Step is what was found out about one operation.
type Step struct {
	// Ranked names the likeliest tools, best first.
	Ranked []string
	// Start and End are its place in the task, and equal if its words are not there.
	Start, End int
}

// CloseCall indexes a row, and the operation that it fits best.
type CloseCall struct{ Row, Step int }

// Result is the mapping of one server to one task.
type Result struct {
	Rows  []Row  // parallel to the capabilities
	Steps []Step // parallel to the operations
	// CloseCalls are the unknown rows that may serve a step, likeliest first.
	CloseCalls []CloseCall
	// Banned holds each ban without its "never": "email customers".
	Banned []string
	// BansChanges is true when one is about changes as such: "no writes", but not "never change prices".
	BansChanges bool
	// Assumptions are sentences on how the task was read.
	Assumptions []string
	// ScopeLimits are content that the task names and no tool does: "the HR handbook".
	ScopeLimits []string
}
