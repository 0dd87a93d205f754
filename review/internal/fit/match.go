// Package fit reads the operations out of a task and chooses the capabilities
// that serve them. Start with [NewIndex], then [Index.ReadTask] and [Index.Match].
//
// Each capability has a profile, and each operation makes one or more demands.
// The capabilities that a demand asks for (privilege.go) contest it by weighted
// signals (signals.go). Their shares and merits give a chance of being needed,
// from which decide.go reaches a verdict and explain.go words it.
package fit

import "github.com/mcpvet/mcpvet/inventory"

// Operation is one thing that a task needs or forbids.
type Operation struct {
	// Text is a short phrase in the task's own words, with pronouns resolved: "label issues".
	Text      string
	Forbidden bool

	// context is the task that it was read from, if it was. Its other words help to rank.
	context string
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
	// Serves indexes the operations that it serves or, when unknown, may serve.
	Serves []int
	// Violates indexes the forbidden operations that it can perform.
	Violates []int
	// Supports names the needed tools whose required argument this look-up supplies.
	Supports []string
	// ByName marks an unknown that fits by its name alone.
	ByName bool
	// Reason is the few words after the verdict in the table: "label issues",
	// "`add_tags` tags with less access". It is empty for an unrelated capability.
	Reason string
	// Explanation is one line: the operation, and the words that matched or why none did.
	Explanation string
	// AlsoGrants is what else a yes can do, as short phrases: "close issues".
	AlsoGrants []string
	// Evidence quotes the words that matched, and Words lists them.
	Evidence []inventory.Citation
	Words    []string
}

// Result is the mapping of one server to one task.
type Result struct {
	Rows []Row // parallel to the capabilities
	// Assumptions are sentences on how the task was read.
	Assumptions []string
	// ScopeLimits are content that the task names and no tool does: "the HR handbook".
	ScopeLimits []string
}

// Match answers for every capability whether the operations need it.
func (x *Index) Match(operations []Operation) Result { return x.match(fitted(), operations) }

func (x *Index) match(m *model, operations []Operation) Result {
	result := Result{Rows: make([]Row, len(x.profiles))}
	r := x.newRanking(operations)
	decisions := r.decide(m, operations)
	for tool := range result.Rows {
		result.Rows[tool] = r.row(tool, decisions, operations)
		if len(r.demands) == 0 && decisions[tool].ground != onlyForbidden {
			result.Rows[tool] = Row{Verdict: Unknown, Explanation: "No operation that the task needs could be read."}
		}
	}
	r.assume(&result, decisions, operations)
	return result
}
