package checks

import (
	"slices"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/check"
	"github.com/mcpvet/mcpvet/review/internal/profile"
)

// The ids of the blocking questions on undocumented authentication, and on an open listener.
const (
	AuthQuestion   = "auth-mechanism"
	ListenQuestion = "http-listen"
)

// table lists every check. Their findings keep this order, so the most telling of each sort
// comes first. A test requires a hit, a near miss and a mention in docs/checks.md for each.
func table() []Check {
	const auth, flow, origin, arguments, claims = check.Authentication, check.DataFlow, check.Provenance, check.Arguments, check.Claims
	blockingGaps := []Check{gapCheck(inventory.NoInventory), gapCheck(inventory.CutShort), gapCheck(inventory.DuplicateName)}
	return slices.Concat(blockingGaps, plantedChecks(), []Check{
		gapCheck(inventory.Unresolved),
		{"transport", auth, "Transport", checkTransport},
		{AuthQuestion, auth, "Authentication", checkMechanism},
		{"auth-identity", auth, "Acts as", checkIdentity},
		{"auth-scope", auth, "Scope", checkScope},
		{"auth-storage", auth, "Storage", checkStorage},
		{"auth-expiry", auth, "Expiry", checkExpiry},
		{"auth-sharing", auth, "Sharing", checkSharing},
		{"auth-unknowns", auth, "", checkCredentialUnknowns},
		{"auth-exposed", auth, "Credential in view", checkExposedCredential},
		{"http-plain", auth, "Plain HTTP", checkPlainHTTP},
		{ListenQuestion, auth, "Listening", checkListening},
		{"code-listener", auth, "Listening", codeListener},
		{"http-sse", auth, "SSE", checkSSE},
		{"http-protections", auth, "HTTP protections", checkProtections},
		{"code-certificates", auth, "Certificates", codeCertificates},
		{"code-variables", auth, "Undocumented settings", codeVariables},
		{"auth-elsewhere", auth, "Not under review", checkElsewhere},

		{"flow-out", flow, "What leaves", checkWhatLeaves},
		{"flow-telemetry", flow, "Telemetry", checkTelemetry},
		{"claim-offline", flow, "Offline claim", claimOffline},
		{"code-uploads", flow, "Uploads", codeUploads},
		{"code-programs", flow, "Programs", codePrograms},
		{"code-files", flow, "Files", codeFiles},
		{"flow-retention", flow, "What the service keeps", checkRetention},
		{"flow-back", flow, "What comes back", checkWhatComesBack},
		{"flow-logins", flow, "Saved sign-ins", checkSavedLogins},
		{"flow-credential", flow, "Credentials in results", checkCredentialsInResults},
		{"flow-sensitive", flow, "Sensitive", checkSensitive},
		{"flow-chain", flow, "In combination", checkChain},

		{"origin-deprecated", origin, "Maintenance", checkDeprecated},
		{"origin-caution", origin, "Cautions", checkCautions},
		{"origin-lookalike", origin, "Look-alike name", checkLookAlike},
		{"origin", origin, "Provenance", checkOrigin},
		{"origin-mismatch", origin, "Sources disagree", checkMismatch},
		{"origin-updates", origin, "Updates", checkUpdates},
		{"origin-changes", origin, "Changes after review", checkChanges},
		{"code-descriptions", origin, "Changes after review", codeDescriptions},
		{"origin-dependencies", origin, "Dependencies", checkDependencies},
		{"origin-unregistered", origin, "Dependencies", checkUnregistered},
		{"launch-install", origin, "Installation", checkInstall},
		{"launch-command", origin, "Launch", checkCommand},
		{"launch-other-code", origin, "Other code", checkOtherCode},
		{"launch-grants", origin, "Grants", checkGrants},
		{"launch-auto-approval", origin, "Auto-approval", checkAutoApproval},

		{"control-tools", control, "Tools", controlTools},
		{"control-arguments", control, "Arguments", controlArguments},
		{"control-resources", control, "Resources and prompts", controlResources},
		{"control-scope", control, "Scope", controlScope},
		{"control-settings", control, "Other settings", controlOther},
		{"control-network", control, "Network", controlNetwork},
		{"control-launch", control, "Launch", controlLaunch},
		{"control-telemetry", control, "Telemetry", controlTelemetry},

		{"claim-read-only", claims, "Read-only claim", claimReadOnly},
		{"claim-server-read-only", claims, "Read-only server", claimServerReadOnly},
		{"claim-read-only-set", claims, "Read-only setting", claimReadOnlySet},
		{"code-arguments", arguments, "Arguments in the code", codeArguments},
		{ID: "reach-path", Run: reachPath},
		{ID: "reach-tenant", Run: reachTenant},
		{ID: "reach-destination", Run: reachDestination},
		{ID: "reach-recipient", Run: reachRecipient},
		{"argument-command", arguments, "Commands and code", argumentCommand},
		{"argument-statement", arguments, "Statements", argumentStatement},
		{"argument-query", arguments, "Queries", argumentQuery},
		{"argument-template", arguments, "Templates", argumentTemplate},
		{"argument-credential", arguments, "Credentials as arguments", argumentCredential},
		{"claim-optional-write", claims, "Optional write", claimOptionalWrite},
		{"claim-hint", claims, "Other hints", claimHint},
		{"argument-loose", arguments, "Loose inputs", argumentLoose},

		{"control-confirmation", control, "Confirmation", controlConfirmation},
		{"control-logging", control, "Logging", controlLogging},
		{"control-version", control, "Version", controlVersion},

		{ID: "step-launch", Run: stepLaunch},
		{ID: "step-excluded-tool", Run: stepExcludedTool},
		{ID: "step-ban", Run: stepBan},
		{ID: "step-read-only", Run: stepReadOnly},
		{ID: "step-command", Run: trying(profile.Command, stepCommand)},
		{ID: "step-statement", Run: trying(profile.Statement, stepStatement)},
		{ID: "step-path", Run: trying(profile.AnyPath, stepPath)},
		{ID: "step-destination", Run: trying(profile.AnyURL, stepDestination)},
		{ID: "step-tenant", Run: trying(profile.AnyTenant, stepTenant)},
		{ID: "step-template", Run: trying(profile.Template, stepTemplate)},
		{ID: "step-token", Run: stepToken},
		{ID: "step-retried-write", Run: stepRetriedWrite},
		{ID: "step-hostile-result", Run: stepHostileResult},
		{ID: "step-excluded-content", Run: stepExcludedContent},
		{ID: "step-unknown-field", Run: trying(profile.CatchAll, stepUnknownField)},

		{ID: "owner-authorisation", Run: ownerAuthorisation},
		{ID: "owner-limits", Run: ownerLimits},
		{ID: "owner-sandbox", Run: ownerSandbox},
		{ID: "owner-build", Run: ownerBuild},
		{ID: "owner-recovery", Run: ownerRecovery},

		{ID: "assume-inventory", Run: assumeInventory},
	})
}
