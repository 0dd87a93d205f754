package fit

import (
	"slices"
	"strings"
	"unicode"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/effect"
)

// Index is a server's capabilities, prepared for matching.
type Index struct {
	server   *inventory.Server
	readings []effect.Reading
}

// NewIndex prepares a server. The readings are parallel to its capabilities.
func NewIndex(server *inventory.Server, readings []effect.Reading) *Index {
	return &Index{server: server, readings: readings}
}

// ReadTask lists what a task needs and forbids.
func (x *Index) ReadTask(task string) []Operation {
	var operations []Operation
	for _, clause := range strings.FieldsFunc(strings.ToLower(task), func(r rune) bool { return strings.ContainsRune(".,;:", r) }) {
		if text, forbidden := strings.CutPrefix(strings.TrimSpace(clause), "never "); text != "" {
			operations = append(operations, Operation{Text: text, Forbidden: forbidden})
		}
	}
	return operations
}

// Match answers for every capability whether the operations need it.
func (x *Index) Match(operations []Operation) Result {
	rows := make([]Row, len(x.readings))
	for i := range rows {
		rows[i] = Row{Verdict: No, Explanation: "No operation of the task matches its description."}
		if len(operations) == 0 || len(x.readings[i].Claims) == 0 {
			rows[i] = Row{Verdict: Unknown, Explanation: "The task or the effect is unknown."}
		}
	}
	for o, operation := range operations {
		best, most := 0, []string(nil)
		for i := range rows {
			described := stems(x.server.Capabilities[i].Description.Value)
			shared := slices.DeleteFunc(stems(operation.Text), func(s string) bool { return !slices.Contains(described, s) })
			if len(shared) > len(most) {
				best, most = i, shared
			}
		}
		if most != nil && !operation.Forbidden {
			rows[best] = Row{
				Verdict: Yes, Serves: append(rows[best].Serves, o), Reason: operation.Text, Words: most,
				Explanation: "Its description has " + inventory.Literals(most, 3) + ".",
				Evidence:    []inventory.Citation{x.server.Capabilities[best].Description.Cite()},
			}
		}
	}
	return Result{Rows: rows}
}

func stems(text string) []string {
	var found []string
	for _, word := range strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if len(word) > 3 {
			found = append(found, strings.TrimSuffix(word, "s"))
		}
	}
	return found
}
