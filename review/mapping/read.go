package mapping

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/secretgate"
)

const shape = `it should be {"operations": [{"text": "…", "capabilities": ["…"]}]}, as ` + "`mcpvet mapping`" + ` describes`

type operation struct {
	Text         string   `json:"text"`
	Forbidden    bool     `json:"forbidden"`
	Capabilities []string `json:"capabilities"`
}

// ignored are the fields of a report's operations that only mcpvet or the reviewer may set.
type ignored struct {
	Ranked, Candidates, Confirmed, Supplied, Start, End json.RawMessage

	ByReviewer json.RawMessage `json:"by_reviewer"`
}

// Read returns the operations with a filled-in mapping's steps in place of those
// that mcpvet read. Every ban stays, as does whatever the reviewer worded or confirmed.
func Read(r *review.Review, filledIn secretgate.Document) ([]review.StatedOperation, error) {
	supplied, err := parse(filledIn)
	if err != nil {
		return nil, err
	}
	current, err := r.StatedOperations()
	if err != nil {
		return nil, err
	}
	var steps, bans []review.StatedOperation
	for i, op := range r.Operations {
		isMapped := slices.ContainsFunc(supplied, func(s operation) bool { return s.Forbidden == op.Forbidden && strings.EqualFold(s.Text, op.Text) })
		switch {
		case op.Supplied, isMapped && !op.Confirmed && !op.Forbidden:
		case op.Forbidden:
			bans = append(bans, current[i])
		case op.ByReviewer || op.Confirmed:
			steps = append(steps, current[i])
		}
	}
	for _, op := range supplied {
		stated, err := state(r, op, filledIn)
		if err != nil {
			return nil, err
		}
		isSame := func(kept review.StatedOperation) bool {
			return !kept.Supplied && strings.EqualFold(kept.Text.String(), op.Text)
		}
		switch {
		case op.Forbidden && !addsNothing(r, op):
			bans = append(bans, stated)
		case !op.Forbidden && !slices.ContainsFunc(steps, isSame):
			steps = append(steps, stated)
		}
	}
	return append(steps, bans...), nil
}

// addsNothing reports whether a ban only repeats one of the task's own.
func addsNothing(r *review.Review, ban operation) bool {
	return slices.ContainsFunc(r.Operations, func(own review.Operation) bool {
		hasItsWords := strings.Contains(strings.ToLower(own.Text), strings.ToLower(ban.Text))
		return own.Forbidden && !own.Supplied && hasItsWords && len(lists.Without(ban.Capabilities, own.Capabilities)) == 0
	})
}

func state(r *review.Review, op operation, file secretgate.Document) (review.StatedOperation, error) {
	for _, name := range op.Capabilities {
		if !slices.ContainsFunc(r.Capabilities, func(c review.Capability) bool { return c.Name == name }) {
			return review.StatedOperation{}, &secretgate.InputError{
				File: file.Name(), Line: lineAt(file, strings.Index(file.String(), `"`+name+`"`)),
				Cause: "the mapping names " + inventory.Literal(name) + ", which this server does not list",
				Hint:  "correct or remove that name; `mcpvet mapping` lists those that there are",
			}
		}
	}
	text, err := secretgate.ClearText(file.Name(), op.Text)
	return review.StatedOperation{Text: text, Forbidden: op.Forbidden, Supplied: true, Chosen: r.Choose(op.Capabilities)}, err
}

func lineAt(file secretgate.Document, offset int) int {
	if offset < 0 {
		return 0
	}
	return 1 + strings.Count(file.String()[:min(offset, len(file.String()))], "\n")
}

// objects finds where each JSON object with operations begins: at the top, or at the top of a fence.
func objects(text string) []int {
	var starts []int
	for at, isTop := 0, true; at < len(text); {
		line, _, _ := strings.Cut(text[at:], "\n")
		trimmed := strings.TrimSpace(line)
		if block, _, _ := strings.Cut(text[at:], "\n```"); isTop && strings.HasPrefix(trimmed, "{") && strings.Contains(block, `"operations"`) {
			starts = append(starts, at)
		}
		if trimmed != "" {
			isTop = strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~")
		}
		at += len(line) + 1
	}
	return starts
}

func parse(file secretgate.Document) ([]operation, error) {
	refuse := func(offset int, cause, hint string) ([]operation, error) {
		return nil, &secretgate.InputError{File: file.Name(), Line: lineAt(file, offset), Cause: cause, Hint: hint}
	}
	starts := objects(file.String())
	if len(starts) == 0 {
		return refuse(-1, "no mapping was found, bare or in a fence", shape+", with plain double quotes")
	}
	if len(starts) > 1 {
		return refuse(starts[1], "this is a second mapping", "keep only the one that is meant")
	}
	var whole struct{ Operations []json.RawMessage }
	if err := json.NewDecoder(strings.NewReader(file.String()[starts[0]:])).Decode(&whole); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return refuse(starts[0]+int(syntax.Offset)-1, "the mapping is not valid JSON here", "look for a stray comma, a comment or a curly quotation mark")
		}
		return refuse(starts[0], "the mapping is cut short, or its operations are not a list", shape)
	}
	if len(whole.Operations) == 0 {
		return refuse(starts[0], "the mapping has no operations", shape)
	}
	list := make([]operation, len(whole.Operations))
	for i, raw := range whole.Operations {
		var item struct {
			operation
			ignored
		}
		// A misspelt "forbidden" would turn a ban into a step.
		decoder := json.NewDecoder(bytes.NewReader(raw))
		decoder.DisallowUnknownFields()
		err := decoder.Decode(&item)
		if item.Text = strings.Join(strings.Fields(item.Text), " "); err != nil || item.Text == "" {
			cause := fmt.Sprintf("operation %d lacks its text, or has a field of another name or type", i+1)
			return refuse(strings.Index(file.String(), string(raw)), cause, `give "text", "capabilities" as a list of names, and for a ban "forbidden": true`)
		}
		list[i] = item.operation
	}
	return list, nil
}
