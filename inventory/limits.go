package inventory

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
	"github.com/mcpvet/mcpvet/secretgate"
)

// maxTextBytes bounds one text, which the review holds as tokens at over a hundred times its size.
const maxTextBytes = 1 << 20

// checkLengths refuses an overlong text. Reading only its start could miss what is planted at its end.
func (a *assembly) checkLengths() {
	check := func(texts ...Text) {
		for _, t := range lists.Where(texts, func(t Text) bool { return len(t.Value) > maxTextBytes }) {
			a.pastLimit(t.File, t.Line, "has a description or other text past the limit of %d MiB", maxTextBytes>>20)
		}
	}
	check(append([]Text{a.Description}, a.Instructions...)...)
	for _, c := range a.Capabilities {
		check(slices.Concat([]Text{c.Name, c.Title, c.Description, c.Body}, c.OtherDescriptions, c.OtherText)...)
		check(lists.Map(c.Arguments, func(argument Argument) Text { return argument.Description })...)
	}
}

// maxCapabilities is the most that one review holds.
const maxCapabilities = 10_000

func (r *reading) tooManyCapabilities(file string) {
	r.pastLimit(file, 0, "lists more than the limit of %d capabilities", maxCapabilities)
}

func (r *reading) pastLimit(file string, line int, format string, limits ...any) {
	r.fail(&tree.LimitError{InputError: secretgate.InputError{File: file, Line: line, Cause: fmt.Sprintf(format, limits...),
		Hint: "check that this is the right file, or review the server in parts"}})
}

func isPastLimit(err error) bool { return errors.As(err, new(*tree.LimitError)) }
