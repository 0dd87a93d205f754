// Package record writes a review as JSON and reads it back. The one document is
// both the machine-readable report and the saved review; docs/record.md describes it.
package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/secretgate"
)

// Encode returns the record of a review. The same review gives the same bytes.
func Encode(r *review.Review) ([]byte, error) { return text.JSON(r) }

const makeOne = "name a file saved by `mcpvet review` or written by `mcpvet draft --format json`"

// Decode reads a record of this or an earlier format.
// The error is a [*secretgate.InputError] or a [*secretgate.BlockedError].
func Decode(doc secretgate.Document) (*review.Review, error) {
	refuse := func(cause, hint string) (*review.Review, error) {
		return nil, &secretgate.InputError{File: doc.Name(), Cause: cause, Hint: hint}
	}
	saved := []byte(doc.String())
	// The format is read alone first: a newer record may not fit today's types.
	var h head
	switch err := json.Unmarshal(saved, &h); {
	case err != nil:
		return nil, unreadable(doc, err)
	case h.Format > review.NewestFormat:
		return refuse(fmt.Sprintf("the record has format %d, and this mcpvet reads up to format %d", h.Format, review.NewestFormat),
			"open it with a newer mcpvet; the file has not been changed")
	case !h.isRecord():
		return refuse("not an mcpvet record", makeOne)
	}

	var r review.Review
	err := json.Unmarshal(saved, &r)
	if err != nil {
		return nil, unreadable(doc, err)
	}
	if field := invalidField(&r); field != "" {
		return refuse("the record's "+field+" holds a value that the format does not have", "restore the file, or correct it against docs/record.md")
	}
	if !decisionsAgree(&r) {
		return refuse("the record holds its decision twice, as `decision` and `answers.decision`, and the two disagree",
			"restore the file, or remove both and decide again in `mcpvet review`")
	}
	r.Answers.Scanner = r.Scanner
	if p := r.Policy; p != nil {
		if r.Answers.Policy, err = review.ReadPolicy(p.File, p.SHA256, p.Text); err != nil {
			return refuse("the record's house rules cannot be read: "+err.Error(), "restore the file, or open it with a newer mcpvet")
		}
	}
	r.Answers.Saved = new(r)
	return &r, nil
}

// head is what a record of any format has.
type head struct {
	Format     int             `json:"format"`
	Suggestion json.RawMessage `json:"suggestion"`
}

func (h head) isRecord() bool { return h.Format > 0 && h.Suggestion != nil }

// unreadable locates a decoding error without quoting the input, as the decoder's own message would.
func unreadable(doc secretgate.Document, err error) error {
	failure := &secretgate.InputError{File: doc.Name(), Cause: "not an mcpvet record: a value has the wrong form", Hint: makeOne}
	var offset int64
	if blocked, ok := errors.AsType[*secretgate.BlockedError](err); ok {
		return blocked
	} else if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset, failure.Cause = syntax.Offset, "not an mcpvet record: the JSON is malformed or cut short"
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = mismatch.Offset
	}
	if text := doc.String(); offset > 0 {
		failure.Line = 1 + strings.Count(text[:min(int(offset), len(text))-1], "\n")
	}
	return failure
}
