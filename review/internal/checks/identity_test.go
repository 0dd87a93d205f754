package checks

import (
	"strings"
	"testing"
)

// requireMechanisms also requires a hold exactly when want is empty.
func requireMechanisms(t *testing.T, g given, want string) {
	t.Helper()
	b := g.input(t)
	if got := strings.Join(b.Auth.Mechanisms, ", "); got != want || b.Auth.Documented != (want != "") {
		t.Errorf("%q%q: documented %v with %q, want %q", g.auth, g.readme, b.Auth.Documented, got, want)
	}
	found := Run(b)
	if holds(found) != (want == "") {
		t.Errorf("%q%q: held is %v", g.auth, g.readme, holds(found))
	}
}

func holds(found Result) bool {
	for _, q := range found.Questions {
		if q.Check == AuthQuestion && strings.HasPrefix(q.Hold, "Authentication is undocumented.") {
			return true
		}
	}
	return false
}

func TestReviewersStatement(t *testing.T) {
	for statement, want := range map[string]string{
		"none": "none", "None (local stdio)": "none", "no auth": "none", "not required": "none", "unauthenticated": "none",
		"OAuth 2.1": "OAuth", "API key; expiry unknown": "API key", "PAT, read-only": "access token", "LEDGER_API_KEY": "API key",
		"TBD": "", "unknown": "", "?": "", "-": "", "n/a": "", "not documented": "", "none documented": "", "no idea": "",
		"probably OAuth": "", "OAuth?": "", "OAuth (planned)": "", "to be confirmed": "", "yes": "", "see README": "",
	} {
		requireMechanisms(t, given{auth: statement}, want)
	}
	if b := (given{auth: "signed requests, checked at our gateway"}).input(t); !b.Auth.Documented {
		t.Error("the reviewer's word does not count when it has no known mechanism")
	}
}

func TestDocumentationOfAuthentication(t *testing.T) {
	for readme, want := range map[string]string{
		"No authentication is required.":                          "none",
		"The server does not require any credentials.":            "none",
		"You don’t need an API key.":                              "none",
		"## Authentication\n\nNone.":                              "none",
		"Authentication: none":                                    "none",
		"Authentication: OAuth 2.1 with PKCE":                     "OAuth",
		"## Prerequisites\n\n- A Ledger API key":                  "API key",
		"It uses your AWS credentials.":                           "ambient credentials",
		"Export 'LEDGER_TOKEN' before you start.":                 "access token",
		"Requests are authenticated with a token from the admin.": "secret",
		"It runs with the permissions of the user who starts it.": "operating-system user",

		"| A | B |\n|---|---|\n| Authentication | OAuth |":   "OAuth",
		"## Authentication\n\n'''sh\ngcloud auth login\n'''": "ambient credentials",

		"Some books are open, but require AWS credentials.":     "",
		"Authentication: TBD":                                   "",
		"## Authentication\n\nComing soon.":                     "",
		"## Authentication\n\nAsk the platform team.":           "",
		"Short answers use fewer tokens.":                       "",
		"It finds API keys that were committed by mistake.":     "",
		"Never expose a server without authentication.":         "",
		"If no authentication is used, anyone can call it.":     "",
		"No authentication is documented.":                      "",
		"It does not support OAuth.":                            "",
		"## Roadmap\n\n- Authenticate with OAuth":               "",
		"## Setup\n\n- [ ] Use OAuth":                           "",
		"## Development\n\nSet 'GITHUB_TOKEN' to publish.":      "",
		"<!-- Authenticate with OAuth. -->":                     "",
		"Set 'MAX_OUTPUT_TOKENS' and 'SORT_KEY' as you please.": "",
	} {
		requireMechanisms(t, given{readme: readme}, want)
	}
}

func TestAShellHidesNoCredential(t *testing.T) {
	requireMechanisms(t, launched("bash", "-c", "podman run -i -e LEDGER_TOKEN acme/ledger"), "access token")
}

func TestDeploymentsKeepTheirFactsApart(t *testing.T) {
	g := given{example: withKey, readme: "## Hosted server\n\nSign in with OAuth.",
		files: manifest(`, "remotes": [{"type": "streamable-http", "url": "https://mcp.ledger.example"}]`)}
	requireMechanisms(t, g, "API key")
	g.transport = "http"
	requireMechanisms(t, g, "OAuth")
	for _, g.readme = range []string{"You need an API key.", "In HTTP mode, callers must send a bearer token."} {
		requireMechanisms(t, g, "")
	}
	requireMechanisms(t, given{example: viaNPX, readme: "Try our hosted server.\n\nThe remote server is faster. It uses OAuth, with less upkeep than a local server."}, "")
	requireMechanisms(t, given{example: viaNPX, readme: "<details><summary>Remote server</summary>\n\n## Security\n\nIt uses OAuth.\n\n</details>"}, "")
}

func TestOneSentenceIsQuotedOnce(t *testing.T) {
	found := given{auth: "OAuth", readme: "Tokens expire daily and are stored in the keychain."}.run(t, "auth-storage", "auth-expiry")
	if len(found.Observations) != 1 || found.Observations[0].Label != "Storage and expiry" {
		t.Errorf("got %+v", found.Observations)
	}
}
