package boundary

import (
	"embed"
	"sync"

	"github.com/mcpvet/mcpvet/review/internal/boundary/prose"
)

//go:embed data/*.json
var lexicons embed.FS

var (
	documentationLexicon = loadOnce("data/documentation.json")
	settingLexicon       = loadOnce("data/settings.json")
	capabilityLexicon    = loadOnce("data/capabilities.json")
)

func loadOnce(file string) func() *prose.Lexicon {
	return sync.OnceValue(func() *prose.Lexicon {
		data, _ := lexicons.ReadFile(file) // a missing file fails below, as empty JSON
		lexicon, err := prose.NewLexicon(data)
		if err != nil {
			panic(file + ": " + err.Error())
		}
		return lexicon
	})
}

// The cues of documentation.
const (
	cueAside              prose.Cue = "aside"
	cueOverview           prose.Cue = "overview"
	cueAuthHeading        prose.Cue = "auth-heading"
	cueForStdio           prose.Cue = "for-stdio"
	cueForNetwork         prose.Cue = "for-network"
	cueForRemote          prose.Cue = "for-remote"
	cueForHosted          prose.Cue = "for-hosted"
	cueForSelfHosted      prose.Cue = "for-self-hosted"
	cueForOwn             prose.Cue = "for-own"
	cueSaysStdio          prose.Cue = "says-stdio"
	cueSaysHTTP           prose.Cue = "says-http"
	cueSaysSSE            prose.Cue = "says-sse"
	cueHTTPByDefault      prose.Cue = "http-by-default"
	cuePending            prose.Cue = "pending"
	cueNone               prose.Cue = "none"
	cueBareNone           prose.Cue = "bare-none"
	cueOAuth              prose.Cue = "oauth"
	cueAPIKey             prose.Cue = "api-key"
	cueAccessToken        prose.Cue = "access-token"
	cueBearer             prose.Cue = "bearer"
	cuePassword           prose.Cue = "password"
	cueCertificate        prose.Cue = "certificate"
	cueSignOn             prose.Cue = "sign-on"
	cueConnectionString   prose.Cue = "connection-string"
	cueCloudKey           prose.Cue = "cloud-key"
	cueAmbient            prose.Cue = "ambient"
	cueSession            prose.Cue = "session"
	cueSupplies           prose.Cue = "supplies"
	cueBorrows            prose.Cue = "borrows"
	cueOptionalCredential prose.Cue = "optional-credential"
	cueProcessIdentity    prose.Cue = "process-identity"
	cueAnyCredential      prose.Cue = "any-credential"
	cueInUse              prose.Cue = "in-use"
	cueRequires           prose.Cue = "requires"
	cueAuthenticates      prose.Cue = "authenticates"
	cueCallerAuth         prose.Cue = "caller-auth"
	cueActsAs             prose.Cue = "acts-as"
	cueBroadGrant         prose.Cue = "broad-grant"
	cueNarrowGrant        prose.Cue = "narrow-grant"
	cueNamesScopes        prose.Cue = "names-scopes"
	cueExpiry             prose.Cue = "expiry"
	cueSharing            prose.Cue = "sharing"
	cueStorage            prose.Cue = "storage"
	cueAllInterfaces      prose.Cue = "all-interfaces"
	cueOriginChecked      prose.Cue = "origin-checked"
	cueOriginOpen         prose.Cue = "origin-open"
	cueAudienceOpen       prose.Cue = "audience-open"
	cueAudienceChecked    prose.Cue = "audience-checked"
	cuePassthrough        prose.Cue = "passthrough"
	cueDestination        prose.Cue = "destination"
	cueService            prose.Cue = "service"
	cueStaysLocal         prose.Cue = "stays-local"
	cueTelemetry          prose.Cue = "telemetry"
	cueNoTelemetry        prose.Cue = "no-telemetry"
	cueOptionalTelemetry  prose.Cue = "optional-telemetry"
	cueRetention          prose.Cue = "retention"
	cueOutsiders          prose.Cue = "outsiders"
	cueKeepsLogins        prose.Cue = "keeps-logins"
	cueAuditLog           prose.Cue = "audit-log"
	cueDeprecated         prose.Cue = "deprecated"
	cueSystemGrant        prose.Cue = "system-grant"
	cueEarly              prose.Cue = "early"
	cueUnofficial         prose.Cue = "unofficial"
	cueWarning            prose.Cue = "warning"
	cueDynamicTools       prose.Cue = "dynamic-tools"
	cueUpdatesItself      prose.Cue = "updates-itself"
	cueThisProject        prose.Cue = "this-project"
	cueLicensed           prose.Cue = "licensed"
	cueLicence            prose.Cue = "licence"
	cueFolderLimit        prose.Cue = "folder-limit"
	cueRootsReplace       prose.Cue = "roots-replace"
	cueStopsWrites        prose.Cue = "stops-writes"
	cueListsGroups        prose.Cue = "lists-groups"
	cueListsTools         prose.Cue = "lists-tools"
	cueNamesTools         prose.Cue = "names-tools"
	cueInbound            prose.Cue = "inbound"
	cueContentFilter      prose.Cue = "content-filter"
	cueCaveat             prose.Cue = "caveat"
)

// The further cues of a setting's name.
const (
	cueForCallers      prose.Cue = "for-callers"
	cueAuthOff         prose.Cue = "auth-off"
	cueToolAllowlist   prose.Cue = "tool-allowlist"
	cueToolFilter      prose.Cue = "tool-filter"
	cueToolDenylist    prose.Cue = "tool-denylist"
	cueToolsets        prose.Cue = "toolsets"
	cueReadOnly        prose.Cue = "read-only"
	cueSafeMode        prose.Cue = "safe-mode"
	cueAccessMode      prose.Cue = "access-mode"
	cueNonDestructive  prose.Cue = "non-destructive"
	cueWriteOptIn      prose.Cue = "write-opt-in"
	cueWiderOptIn      prose.Cue = "wider-opt-in"
	cueAddressLimit    prose.Cue = "address-limit"
	cueContentLimit    prose.Cue = "content-limit"
	cueFreshProfile    prose.Cue = "fresh-profile"
	cueLockdown        prose.Cue = "lockdown"
	cueBackendAddress  prose.Cue = "backend-address"
	cueListenAddress   prose.Cue = "listen-address"
	cueEnvironmentFile prose.Cue = "environment-file"
	cueIsolationOff    prose.Cue = "isolation-off"
)

// The cues of a capability's description.
const (
	cueWebContent   prose.Cue = "web-content"
	cueFetches      prose.Cue = "fetches"
	cueOthersText   prose.Cue = "others-text"
	cuePrivateData  prose.Cue = "private-data"
	cuePublishes    prose.Cue = "publishes"
	cueRunsAnything prose.Cue = "runs-anything"
	cueCredentials  prose.Cue = "credentials"
	cuePersonalData prose.Cue = "personal-data"
	cueMoney        prose.Cue = "money"
	cueIrreversible prose.Cue = "irreversible"
)
