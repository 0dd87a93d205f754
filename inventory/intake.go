package inventory

import (
	"strings"

	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// Intake is what a requester's intake file states besides an inventory.
type Intake struct {
	Facts Facts
	Task  secretgate.Text
}

// ReadIntake reads the facts and the task of an intake file. To read its inventory, pass the same
// document to [Load]. The error is or wraps a [*secretgate.InputError] or a [*secretgate.BlockedError].
func ReadIntake(doc secretgate.Document) (Intake, error) {
	r := readFile(source.File{Document: doc, Named: true})
	if r.skipped != "" || len(r.fields) == 0 {
		r.refuse(doc.Name(), 0, "states none of name, version, transport, authentication and task",
			`write each on a line of its own, such as "task: Read the handbook"`)
	}
	var intake Intake
	stated := r.fields[fieldTransport]
	intake.Facts.Transport = statedTransport(stated.Value)
	if intake.Facts.Transport == "" && !isUndecided(stated.Value) {
		r.refuse(stated.File, stated.Line, "the transport is not one that mcpvet knows", "write stdio, http, sse or unknown")
	}
	if r.err != nil {
		return Intake{}, r.err
	}
	cleared := func(gate func(place, text string) (secretgate.Text, error), stated field) secretgate.Text {
		text, err := gate(doc.Name(), r.fields[stated].Value)
		r.fail(err)
		return text
	}
	intake.Facts.Name, intake.Facts.Version = cleared(secretgate.ClearVerbatim, fieldName), cleared(secretgate.ClearVerbatim, fieldVersion)
	intake.Facts.Auth, intake.Task = cleared(secretgate.ClearText, fieldAuth), cleared(secretgate.ClearText, fieldTask)
	return intake, r.err
}

// field is something that a request states.
type field string

const (
	fieldName        field = "name"
	fieldVersion     field = "version"
	fieldAuth        field = "auth"
	fieldTask        field = "task"
	fieldTransport   field = "transport"
	fieldDescription field = "description"
	fieldURL         field = "url"
	fieldCommand     field = "command"
	fieldRepository  field = "repository"
	fieldPublisher   field = "publisher"
)

func fieldLabelled(label string) field {
	return classOf(vocabulary().Field, strings.TrimPrefix(strings.TrimPrefix(foldName(label), "mcp"), "declared"))
}

// fields are the first statement of each field.
type fields map[field]Text

func (f fields) state(label string, value Text) {
	const leftBlank = "_No response_" // in a GitHub issue form
	if field := fieldLabelled(label); field != "" && f[field].IsZero() && !value.trim("").IsZero() && value.Value != leftBlank {
		f[field] = value.trim("")
	}
}

// statedTransport reads a transport that may be followed by a remark, as in "stdio (local)". It is "" if there is none.
func statedTransport(stated string) Transport {
	if at := strings.IndexAny(stated, "(,;"); at > 0 {
		stated = stated[:at]
	}
	if transport := transportNamed(stated); transport != "" {
		return transport
	}
	for word := range strings.FieldsSeq(strings.ToLower(stated)) {
		if transport := transportNamed(word); transport != "" && word != "local" && word != "remote" {
			return transport
		}
	}
	return ""
}

func isUndecided(stated string) bool {
	return foldName(stated) == "" || vocabulary().Undecided.Has(foldName(stated))
}
