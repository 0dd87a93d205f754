package boundary

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/check"
)

// unit is one check. It has a survey function, or an assess function if it depends on the task.
type unit struct {
	id string
	// topic is empty for a check whose points are controls.
	topic  check.Topic
	label  string
	survey func(*material) []point
	assess func(*material, *subset) []point
}

// checks lists every check in report order. Each has an entry in docs/checks-boundary.md.
func checks() []unit {
	const auth, flow, origin = check.Authentication, check.DataFlow, check.Provenance
	return []unit{
		{id: "transport", topic: auth, label: "Transport", survey: checkTransport},
		{id: AuthQuestion, topic: auth, label: "Authentication", survey: checkMechanism},
		{id: "auth-identity", topic: auth, label: "Acts as", survey: checkIdentity},
		{id: "auth-scope", topic: auth, label: "Scope", assess: checkScope},
		{id: "auth-storage", topic: auth, label: "Storage", survey: checkStorage},
		{id: "auth-expiry", topic: auth, label: "Expiry", survey: checkExpiry},
		{id: "auth-sharing", topic: auth, label: "Sharing", survey: checkSharing},
		{id: "auth-unknowns", topic: auth, survey: checkCredentialUnknowns},
		{id: "auth-exposed", topic: auth, label: "Credential in view", survey: checkExposedCredential},
		{id: "http-plain", topic: auth, label: "Plain HTTP", survey: checkPlainHTTP},
		{id: "http-listen", topic: auth, label: "Listening", survey: checkListening},
		{id: "http-sse", topic: auth, label: "SSE", survey: checkSSE},
		{id: "http-protections", topic: auth, label: "HTTP protections", survey: checkProtections},
		{id: "auth-elsewhere", topic: auth, label: "Not under review", survey: checkElsewhere},

		{id: "flow-out", topic: flow, label: "What leaves", assess: checkWhatLeaves},
		{id: "flow-telemetry", topic: flow, label: "Telemetry", survey: checkTelemetry},
		{id: "flow-retention", topic: flow, label: "What the service keeps", survey: checkRetention},
		{id: "flow-back", topic: flow, label: "What comes back", assess: checkWhatComesBack},
		{id: "flow-logins", topic: flow, label: "Saved sign-ins", survey: checkSavedLogins},
		{id: "flow-sensitive", topic: flow, label: "Sensitive", assess: checkSensitive},
		{id: "flow-chain", topic: flow, label: "In combination", assess: checkChain},

		{id: "origin-deprecated", topic: origin, label: "Maintenance", survey: checkDeprecated},
		{id: "origin-caution", topic: origin, label: "Cautions", survey: checkCautions},
		{id: "origin-lookalike", topic: origin, label: "Look-alike name", survey: checkLookAlike},
		{id: "origin", topic: origin, label: "Provenance", survey: checkOrigin},
		{id: "origin-mismatch", topic: origin, label: "Sources disagree", survey: checkMismatch},
		{id: "origin-updates", topic: origin, label: "Updates", survey: checkUpdates},
		{id: "origin-changes", topic: origin, label: "Changes after review", survey: checkChanges},
		{id: "launch-install", topic: origin, label: "Installation", survey: checkInstall},
		{id: "launch-command", topic: origin, label: "Launch", survey: checkCommand},
		{id: "launch-grants", topic: origin, label: "Grants", survey: checkGrants},
		{id: "launch-auto-approval", topic: origin, label: "Auto-approval", survey: checkAutoApproval},

		{id: "control-tools", label: "Tools", assess: controlTools},
		{id: "control-scope", label: "Scope", assess: controlScope},
		{id: "control-content", label: "Untrusted text", assess: controlContent},
		{id: "control-network", label: "Network", survey: controlNetwork},
		{id: "control-launch", label: "Launch", survey: controlLaunch},
		{id: "control-telemetry", label: "Telemetry", survey: controlTelemetry},
		{id: "control-logging", label: "Logging", survey: controlLogging},
		{id: "control-version", label: "Version", survey: controlVersion},
	}
}

// point is what a check has to say.
type point struct {
	label      string // replaces the check's label
	deployment string
	text       string
	evidence   []inventory.Citation
	headline   string
	// question goes by the check's id; hold makes it blocking.
	question, hold string
	// assumption is what the point takes on trust.
	assumption string
}

// mostQuotes keeps a point short enough to read.
const mostQuotes = 4

func (c unit) report(p point, found *check.Findings) {
	evidence := distinct(p.evidence)
	evidence = evidence[:min(len(evidence), mostQuotes)]
	if c.topic == "" {
		found.Controls = append(found.Controls, check.Control{Label: c.label, Text: p.text, Evidence: evidence})
		return
	}
	observation := check.Observation{
		Check: c.id, Topic: c.topic, Label: cmp.Or(p.label, c.label), Deployment: p.deployment,
		Text: p.text, Evidence: evidence, Headline: p.headline,
	}
	if p.question != "" {
		observation.Question = c.id
		found.Questions = append(found.Questions, check.Question{ID: c.id, Text: p.question, Evidence: evidence, Hold: p.hold})
	}
	if p.assumption != "" {
		found.Assumptions = append(found.Assumptions, p.assumption)
	}
	// One sentence that answers two checks is quoted once.
	if n := len(found.Observations); n > 0 && p.text == "" {
		if last := &found.Observations[n-1]; last.Text == "" && slices.Equal(last.Evidence, evidence) {
			last.Label = strings.Replace(last.Label, " and ", ", ", 1) + " and " + strings.ToLower(observation.Label)
			return
		}
	}
	found.Observations = append(found.Observations, observation)
}

// say adds a sentence and its evidence. Only an observation's first sentence starts in lower case.
func (p *point) say(sentence string, evidence ...inventory.Citation) {
	if p.text != "" {
		sentence = " " + capitalise(sentence)
	}
	p.text += sentence
	p.cite(evidence...)
}

func (p *point) cite(evidence ...inventory.Citation) {
	for _, citation := range evidence {
		if citation.Quote != "" {
			p.evidence = append(p.evidence, citation)
		}
	}
}

// ifSaid is the point, or none if nothing was said.
func (p *point) ifSaid() []point {
	if p.text == "" {
		return nil
	}
	return []point{*p}
}

// said is a single point of one sentence.
func said(sentence string, evidence ...inventory.Citation) []point {
	var p point
	p.say(sentence, evidence...)
	return p.ifSaid()
}

func capitalise(sentence string) string {
	if sentence == "" || sentence[0] < 'a' || sentence[0] > 'z' {
		return sentence
	}
	return strings.ToUpper(sentence[:1]) + sentence[1:]
}

// few lists supplied names, the first three or so in full.
func few(names []string) string { return inventory.Literals(names, 3) }

// distinct copies items without repeats, in order.
func distinct[T comparable](items []T) []T {
	seen := make(map[T]bool, len(items))
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}

func values(texts []inventory.Text) []string {
	list := make([]string, len(texts))
	for i, text := range texts {
		list[i] = text.Value
	}
	return list
}
