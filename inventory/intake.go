package inventory

import (
	"github.com/mcpvet/mcpvet/secretgate"
)

// Intake is what a requester's intake file states besides an inventory.
type Intake struct {
	Facts Facts
	Task  secretgate.Text
}

// ReadIntake reads the facts and the task of an intake file. To read its inventory, pass
// the same document to [Load]. The error is a [*secretgate.InputError] or a [*secretgate.BlockedError].
func ReadIntake(doc secretgate.Document) (Intake, error) {
	return Intake{}, &secretgate.InputError{File: doc.Name(), Cause: "intake files are not read yet"}
}

// SeveralServersError reports a client configuration from which one server must be chosen
// with [Facts.ServerKey]. It unwraps to a [*secretgate.InputError].
type SeveralServersError struct {
	secretgate.InputError
	Names []string
}

func (e *SeveralServersError) Unwrap() error { return &e.InputError }
