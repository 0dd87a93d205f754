package review

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
)

// digest fingerprints a set of texts, ignoring their order and white space.
// Saved records hold these values, so they rest on supplied words alone, never on
// mcpvet's wording, and what goes into each must not change within a format.
func digest(texts ...string) string {
	var parts []string
	for _, text := range texts {
		if folded := strings.Join(strings.Fields(text), " "); folded != "" {
			parts = append(parts, folded)
		}
	}
	if len(parts) == 0 {
		return ""
	}
	slices.Sort(parts)
	sum := sha256.Sum256([]byte(strings.Join(slices.Compact(parts), "\n")))
	return hex.EncodeToString(sum[:16])
}

func digestsOf(server *inventory.Server) Digests {
	passages := lists.Map(server.Passages, func(p inventory.Passage) string { return p.Value })
	return Digests{
		Instructions:  digest(values(server.Instructions)...),
		Configuration: digest(configuration(server)...),
		Documentation: digest(passages...),
	}
}

// configuration spells out how the server is launched, authenticated and published.
func configuration(server *inventory.Server) []string {
	origin := server.Provenance
	parts := slices.Concat(values(server.Auth), values(origin.Publishers), values(origin.Repositories),
		values(origin.Commits), values(origin.Statuses), settings(server.Settings), settings(origin.InstallScripts))
	for _, d := range server.Deployments {
		launch := append([]string{string(d.Transport), d.URL.Value, d.Package.Identifier.Value,
			d.Package.Version.Value, d.Package.SHA256.Value, d.OAuth.Value, d.NoNetwork.Value}, values(d.Command)...)
		parts = slices.Concat(parts, []string{strings.Join(launch, " ")}, settings(d.Settings),
			values(d.AutoApprove), values(d.Volumes), values(d.AllowedHosts))
	}
	return parts
}

func settings(list []inventory.Setting) []string {
	return lists.Map(list, func(s inventory.Setting) string {
		return s.Name.Value + "=" + s.Value.Value + " " + s.Description.Value
	})
}

func values(texts []inventory.Text) []string {
	return lists.Map(texts, func(t inventory.Text) string { return t.Value })
}

func quotesOf(evidence []inventory.Citation) []string {
	return lists.Map(evidence, func(c inventory.Citation) string { return c.Quote })
}

// stamps are the digests that new answers are tied to. Only [Fitted.Apply] sets
// them, so the With methods are for its reviews and not for decoded records.
type stamps struct {
	capabilities map[inventory.ID]string
	// evidence covers all that the first release had a decision rest on, except the task.
	evidence                            string
	task, decision, files, fingerprints string
	// unused holds the SHA-256 of each file that was opened, but is no evidence.
	unused []string
	// statements are those that an edit can be tied to.
	statements []Statement
}

// stampEvidence gives each identity one digest, also where two tools share a name.
func stampEvidence(server Server, rows []Capability, facts inventory.Facts) stamps {
	digests := make(map[inventory.ID]string, len(rows))
	for i := range rows {
		c := &rows[i]
		if twin, shared := digests[c.ID()]; shared {
			digests[c.ID()] = digest(twin, c.Digest)
		} else {
			digests[c.ID()] = c.Digest
		}
	}
	parts := []string{
		"version " + server.Version, "transport " + string(facts.Transport),
		server.Digests.Instructions, server.Digests.Configuration, server.Digests.Documentation,
	}
	for id, d := range digests {
		parts = append(parts, string(id.Kind)+" "+id.Name+" "+d)
	}
	return stamps{capabilities: digests, evidence: digest(parts...)}
}

// of completes the stamps of the evidence with those of a review's task and files.
func (s stamps) of(r *Review, task string) stamps {
	s.task, s.decision = task, digest(s.evidence, "task "+task)
	s.files, s.fingerprints = digest(r.fileSums()...), r.Fingerprints.digest()
	return s
}

// stamp works out from a decoded record the stamps that it was written with.
func (r *Review) stamp() stamps {
	return stampEvidence(r.Server, r.Capabilities, r.Facts).of(r, digest(r.Task.String()))
}
