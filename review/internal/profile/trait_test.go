package profile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mcpvet/mcpvet/inventory"
)

// A description that opens with a dash must not show the trait.
func TestTraits(t *testing.T) {
	for trait, descriptions := range map[Trait][]string{
		WebContent:         {"Searches the web.", "-Lists the scrape targets."},
		Fetches:            {"Downloads a file.", "-Counts rows."},
		OthersText:         {"Returns a wiki page.", "Lists the posts in a channel.", "-Returns one page of totals.", "-Lists log label names."},
		PrivateData:        {"Reads the clipboard.", "-Returns the time of day in any city that you name. Useful for customer calls."},
		Publishes:          {"Opens a pull request.", "-Adds a private comment."},
		RunsAnything:       {"Runs a shell command.", "-Runs a Redis command."},
		HandlesCredentials: {"Stores a password.", "Generates a JWT.", "List secrets at a path.", "Lists API keys.", "-Lists secret scanning alerts."},
		PersonalData:       {"Lists customers.", "Finds members by nickname or email.", "-Lists all user groups.", "-Lists parcels."},
		Money:              {"Charges a card.", "-Creates a webhook subscription."},
		Irreversible:       {"Deletes a book from every shelf of every branch library. There is no undo.", "-Hides a book; it is not irreversible."},
		CarriesProse:       {"Returns the text of a letter.", "-Returns a total."},
		LimitsStatements:   {"Runs a read-only SQL query.", "-Runs SELECT or UPDATE statements."},
		ClaimsReadOnly: {"Read-only. Deletes a note.", "Read-only: lists notes.", "Deletes a note (read-only).", "This tool is read-only.",
			"Deletes a note. It has no side effects.", "It doesn't modify anything.", "-Updates a note. Read-only fields are rejected.",
			"-Marks a note as read-only.", "-Deletes a note. Fails if it is read-only.", "-This tool is not read-only."},
		ReturnsCredential: {"Shows the settings, including the SMTP password.", "Gets the value of a secret.", "Gets the shop's API keys.",
			"Lists secrets with their values.", "Lists the values of all secrets.", "Lists API keys. They come back in plain text.",
			"Lists secrets.\nReturns:\n  The name and value of each", "Lists apps and their secrets.", "Lists API keys and their secrets.",
			"Lists databases, including credentials.", "Lists the browser's cookies.", "Lists recovery codes.",
			"-List secrets at a path.", "-Lists the names of API keys.", "-Lists the shop's API keys.", "-Returns a list of access tokens.",
			"-Lists secrets and API keys.", "-Lists secrets without their values.", "-Lists secrets. Use get_secret for a value.",
			"-Gets the names of secrets and API keys.", "-Lists secrets.\nReturns:\n  A list of secrets",
			"Signs in and returns a session token.", "Reads the browser's cookies.", "Gets a database. The response includes its connection string.",
			"Registers a device.\nReturns:\n  An object with the access token", "Gets a wallet's address and private key.",
			"Returns the credentials, unless masking is on.", "Fetches the admin password of a database.", "Retrieves temporary AWS credentials.",
			"Exports the wallet's seed phrase.", "Gets an OAuth token for the current user.", "Prints the SSH private key of a machine.",
			"Looks up a login in the password store and returns its username and password.", "Decrypts a secret.",
			"Gets a webhook, along with its signing secret.", "Retrieves the recovery codes of an account.",
			"-Gets the token usage of a model.", "-Checks whether an API key is valid.", "-Lists the cookie banners of a site.",
			"-Gets the primary key of a table.", "-Returns a recipe for cookies.", "-Lists users whose password has expired.",
			"-Gets an app by its API key.", "-Returns the password policy.", "-Gets the age of an API key.", "-Returns the public key.",
			"-Gets the settings (requires an API key).", "-Lists secrets. Values are masked.", "-Lists secrets, but never returns their values.",
			"-Gets a user, excluding the password.", "-Does not return the password.", "-Lists rows using the stored credentials.",
			"-Lists vaults. Use read_secret to get a secret.", "-Returns the next page token.", "-Gets the price of a token."},
		IssuesCredential: {"Mints a short-lived JWT for a visitor.", "Creates a personal access token.", "Rotates the signing key.",
			"Generates temporary credentials for a role.", "Creates a new API key and returns it.", "Resets a password and issues a new access token.",
			"Creates a service account key.", "-Generates a secret Santa list.", "-Creates a foreign key.",
			"Gets a device and issues a new password for it.",
			"-Creates a secret.", "-Mints a token on the chain.", "-Revokes an API key.", "-Generates a report using an API key."},
	} {
		for _, description := range descriptions {
			description, isMiss := strings.CutPrefix(description, "-")
			c := tool(description)
			reading := Read(c)
			checkEvidence(t, c, reading)
			if reading.Is(trait) == isMiss {
				t.Errorf("%s in %q: got %v", trait, description, reading.Notes)
			}
		}
	}
}

func TestSwitchForValuesReturnsCredentials(t *testing.T) {
	if !Read(tool("Lists secrets.", typed("boolean", arg("include_values", "")))).Is(ReturnsCredential) {
		t.Error("the values are not noted")
	}
}

func TestCredentialIsQuoted(t *testing.T) {
	got := Read(tool("Returns the mail settings, including the relay password. They are cached.")).Cite(IssuesCredential, ReturnsCredential)
	if want := "Returns the mail settings, including the relay password"; got.Quote != want {
		t.Errorf("got %q, want %q", got.Quote, want)
	}
}

func TestHintIsAClaimAndWritingIsNamed(t *testing.T) {
	c := tool("Lists Tickets.")
	c.Hints = []inventory.Hint{{Name: inventory.ReadOnlyHint, Value: true, Evidence: inventory.Citation{Quote: "readOnlyHint"}}}
	if got := Read(c); got.Cite(ClaimsReadOnly).Quote != "readOnlyHint" || got.Writing != "ticket" {
		t.Errorf("got %+v", got)
	}
	if got := Read(tool("Reads an issue's labels.")).Writing; got != "issue" {
		t.Errorf("of a possessive: got %q", got)
	}
}

func TestServerClaim(t *testing.T) {
	for paragraph, isClaim := range map[string]bool{
		"A read-only MCP server for notes.":                 true,
		"All tools are **read-only**.":                      true,
		"The server provides read-only access to notes.":    true,
		"This server is strictly read only.":                true,
		"It never modifies any data.":                       true,
		"This server only reads data.":                      true,
		"The server only reads notes in one folder.":        false,
		"The server is read-only by default.":               false,
		"With --locked the server is read-only.":            false,
		"Give the server a read-only token.":                false,
		"Ask for read-only access.":                         false,
		"The server is not read-only.":                      false,
		"The server will read only the folders you choose.": false,
	} {
		server := &inventory.Server{Passages: []inventory.Passage{{Kind: inventory.Paragraph, Text: text(paragraph)}}}
		if got := ServerClaim(server).Quote; (got != "") != isClaim {
			t.Errorf("%q: got %q", paragraph, got)
		}
	}
	if ServerClaim(&inventory.Server{Description: text("Read-only access to notes")}).Quote == "" {
		t.Error("the server's own description is no claim")
	}
}

func inputsOf(r Reading) string {
	var all []string
	for _, in := range r.Inputs {
		all = append(all, strings.TrimSpace(fmt.Sprint(in.Kind, " ", in.Noun, map[bool]string{false: "?"}[in.Stated])))
	}
	return strings.Join(all, ", ")
}

// A question mark shows an input that no description states.
func TestInputs(t *testing.T) {
	open := typed("object", arg("options", ""))
	open.CatchAll = true
	for _, c := range []struct {
		want, description string
		argument          inventory.Argument
	}{
		{"command commands", "Does a job", arg("command", "The shell command to run")},
		{"command code?", "Returns a bank", arg("code", "Its sort code")},
		{"command commands", "Returns a report", arg("extra", "Flags that are passed to the shell")},
		{"", "Returns a report", arg("shell", "Which shell to use")},
		{"", "Does a job", oneOf("command", "up", "down")},
		{"statement SQL?", "Returns rows", arg("sql", "")},
		{"statement Cypher", "Runs a Cypher query", arg("query", "")},
		{"statement statements", "Runs a database query", arg("query", "")},
		{"statement SQL", "Returns rows", arg("order", "A raw SQL fragment")},
		{"", "Returns rows", arg("table", "Name of the SQL table")},
		{"query JQL", "Searches issues.\nArgs:\n  q: a JQL filter", arg("q", "")},
		{"template template text", "Returns a letter", arg("template", "Jinja source to render")},
		{"", "Returns a letter", arg("layout", "ID of a Jinja template")},
		{"credential", "Signs in", arg("apiKey", "")},
		{"credential", "Signs in", arg("token", "An OAuth token")},
		{"credential", "Signs in", arg("client_secret", "")},
		{"", "Adds a hook", arg("secret", "Its signing secret. Only returned when it is made")},
		{"", "Gets a secret", arg("secret", "Name of the secret")},
		{"", "Lists notes", arg("page_token", "From the API")},
		{"", "Gets a price", arg("token", "Its symbol")},
		{"catch-all", "Lists notes", open},
		{"unbounded", "Lists notes", typed("integer", arg("per_page", "Max results (default 10)"))},
		{"", "Lists notes", typed("integer", arg("limit", "Notes to return (max 50)"))},
		{"", "Lists notes", typed("integer", arg("limit", "Notes to return, 1-50"))},
		{"tenant organisation?", "Lists notes", arg("org_id", "")},
	} {
		if got := inputsOf(Read(tool(c.description, c.argument))); got != c.want {
			t.Errorf("%q with %s %q: got %q, want %q", c.description, c.argument.Path, c.argument.Description.Value, got, c.want)
		}
	}
	for description, want := range map[string]string{
		"Runs a SQL query": "statement SQL", "Explains a SQL query": "", "Runs a script": "command commands",
		"Reads a file": "path ?", "Fetches a URL": "url ?", "Returns the URL of a song": "",
	} {
		if got := inputsOf(Read(tool(description))); got != want {
			t.Errorf("%q without arguments: got %q, want %q", description, got, want)
		}
	}
}

func TestSelectors(t *testing.T) {
	for _, c := range []struct {
		want, description string
		argument          inventory.Argument
	}{
		{"action list[read] close[write] purge[delete] frob[]", "Manages tickets", oneOf("action", "list", "close", "purge", "frob")},
		{"method get[read] labels[read]", "Gets a ticket", oneOf("method", "get", "labels")},
		{"op add_row[write] remove[delete]", "Manages rows", arg("op", "One of 'add_row' or 'remove'")},
		{"", "Gets a map", oneOf("mode", "dark", "light")},
		{"", "Lists audit events", typed("string", oneOf("action", "create", "delete"))},
	} {
		got := ""
		for _, s := range Read(tool(c.description, c.argument)).Selectors {
			got += s.Argument
			for _, choice := range s.Choices {
				got += fmt.Sprintf(" %s%v", choice.Value, choice.Effects)
			}
		}
		if got != c.want {
			t.Errorf("%q: got %q, want %q", c.description, got, c.want)
		}
	}
}
