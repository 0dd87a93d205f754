package checks

import (
	"slices"
	"sync"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment"
	"github.com/mcpvet/mcpvet/review/internal/planted"
	"github.com/mcpvet/mcpvet/review/internal/profile"
)

// Input is all that checks see, and so the place where new evidence enters.
type Input struct {
	Evidence
	// The rest is the task's side, which changes with every edit.
	Rows    rows // parallel to the server's capabilities
	Forbids []string
	Steps   []TaskStep
	Limits  []string // content that the task names: "the HR handbook"
	// ForbidsChanges is true when the task rules out changes as such, and not only some.
	ForbidsChanges bool
	// Advised holds, by name, each setting that the reviewer corrected, with the value that they gave it, if any.
	Advised map[string]string
	Rules   []Rule

	needed, others rows
	forbidden      rows // of the others, the most plainly banned first
	advice         []*advice
}

// TaskStep is something that the task asks for, with the tools that serve it and the others that may. None may once the reviewer has confirmed it.
type TaskStep struct {
	Text            string
	Serving, Likely []string
}

// Evidence is what is read once, whatever the task. Checks scan no text, so that an edit is cheap.
type Evidence struct {
	Server *inventory.Server
	*deployment.Facts
	Planted map[planted.Kind]*planted.Finding
	// ReadOnlyClaim quotes a statement that the whole server only reads.
	ReadOnlyClaim inventory.Citation
	Code          code
}

// Read gathers the evidence on a server.
func Read(server *inventory.Server) Evidence {
	e := Evidence{Server: server, Code: readCode(server)}
	var work sync.WaitGroup
	work.Go(func() { e.Planted = planted.Scan(server) })
	e.Facts, e.ReadOnlyClaim = deployment.Read(server, deployment.Request{}), profile.ServerClaim(server)
	work.Wait()
	return e
}

// split is the rows that pass a test, inside the subset and outside it.
func (in *Input) split(test func(*Row) bool) (inside, outside rows) {
	return in.needed.where(test), in.others.where(test)
}

// subsetFirst is the rows of the subset that pass a test, or else the others, with words that say which.
func (in *Input) subsetFirst(test func(*Row) bool) (found rows, lead string) {
	if found = in.needed.where(test); len(found) > 0 {
		return found, "in the subset, "
	}
	return in.others.where(test), in.outsideLead()
}

// outsideLead opens a sentence on other rows, unless there is no subset to be outside of.
func (in *Input) outsideLead() string {
	if len(in.needed) == 0 {
		return ""
	}
	return "outside the subset, "
}

// onlyReads is true when every needed capability is known to need no change.
func (in *Input) onlyReads() bool {
	mustChange := func(r *Row) bool { return changes(r) && !runsOnRequest(r) }
	return len(in.needed) > 0 && !in.needed.any(mustChange) && !in.needed.any(isUnknown)
}

func (in *Input) isHosted() bool { return in.Site == deployment.Hosted }

// isRemote reports whether the deployment under review is reached over HTTP.
func (in *Input) isRemote() bool {
	return in.Chosen().Transport == inventory.HTTP || in.Chosen().Transport == inventory.SSE
}

// isOpen reports whether authentication is stated to be none.
func (in *Input) isOpen() bool { return slices.Equal(in.Auth.Mechanisms, []string{"none"}) }
