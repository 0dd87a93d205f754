package compose

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

func (c *composer) operations() doc.Line {
	if len(c.Operations) == 0 {
		return when(c.task() != "", doc.Text("No operation could be read from the task."))
	}
	steps := c.steps(take(c, partOperations, c.Operations), func(op review.Operation) doc.Line {
		return doc.Spaced(doc.Label(strings.TrimSpace(op.Text)), c.originOf(op))
	})
	return doc.Spaced(steps, c.omitted(partOperations, len(c.Operations), "operation"))
}

// steps gives a sentence on what the task needs, and one on what it forbids.
func (c *composer) steps(operations []review.Operation, line func(review.Operation) doc.Line) doc.Line {
	say := func(opening string, listed []review.Operation) doc.Line {
		return sentence(doc.Separated("; ", lists.Map(listed, line)...).Between(opening, ""))
	}
	opening := "The steps, as confirmed by the reviewer: "
	if basis := c.Basis(); basis != "" {
		opening = "The steps, by " + basis + ": "
	}
	bans, steps := lists.Split(operations, func(op review.Operation) bool { return op.Forbidden })
	return doc.Spaced(say(opening, steps), say("The bans: ", bans))
}

// originOf marks an operation that does not come from where the others do.
func (c *composer) originOf(op review.Operation) doc.Line {
	allSupplied := !slices.ContainsFunc(c.Operations, func(other review.Operation) bool { return !other.Forbidden && !other.Supplied })
	origin := firstSaid(
		when(op.Supplied && op.Start == op.End && c.task() != "" && !op.Forbidden, doc.Text("the mapping's words, not the task's")),
		when(op.Supplied && (op.Forbidden || !allSupplied), doc.Text("from the supplied mapping")),
		when(op.ByReviewer, doc.Text("set by the reviewer")),
	)
	confirmed := when(op.Confirmed && c.Basis() != "", doc.Text("confirmed"))
	unserved := when(!op.Forbidden && len(op.Capabilities) == 0 && len(c.Capabilities) > 0, doc.Text("no tool is known to serve it"))
	return doc.Separated("; ", origin, confirmed, unserved).Between("(", ")").Stated()
}
