package probe

import (
	"fmt"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/check"
)

// These questions ask what no document can show. A server gets up to two by its
// transport, and a third when the subset changes something.

func askOwner(applies bool, text string) result {
	if !applies {
		return result{}
	}
	return result{question: check.Question{Text: text}}
}

func ownerAuthorisation(v *view) result {
	if v.isRemote() {
		return askOwner(!v.Open, "Is each call authorised for the tool and for the object that it names, and how are tenants kept apart?")
	}
	return askOwner(v.Transport != inventory.Stdio && !v.Open, "Is each call authorised for the tool and for the object that it names?")
}

func ownerLimits(v *view) result {
	return askOwner(v.Transport != inventory.Stdio, "Which rate, size and cost limits apply, and what is redacted from the audit log?")
}

func ownerSandbox(v *view) result {
	return askOwner(v.Transport == inventory.Stdio, "Can the server run in a sandbox, and does it limit the rate of calls and the size of results?")
}

func ownerBuild(v *view) result {
	return askOwner(v.Transport == inventory.Stdio, "Do releases have locked dependencies, an SBOM and a signature, and where are security incidents announced?")
}

func ownerRecovery(v *view) result {
	changers := v.needed.where(changes)
	if len(changers) == 0 {
		return result{}
	}
	if v.Transport == inventory.Stdio {
		return askOwner(true, fmt.Sprintf("Can a wrong change by %s be traced in a log and undone, or restored from a backup?", changers.names()))
	}
	return askOwner(true, fmt.Sprintf("Can a wrong change by %s be undone or restored from a backup, and who responds to an incident?", changers.names()))
}
