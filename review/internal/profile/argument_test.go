package profile

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/corpus"
)

func reachOf(r Reading) string {
	var names []string
	for _, target := range r.Targets {
		names = append(names, string(target.Reach))
	}
	return strings.Join(names, " ")
}

func typed(kind string, a inventory.Argument) inventory.Argument {
	a.Type, a.Required = kind, false
	return a
}

func oneOf(name string, values ...string) inventory.Argument {
	a := arg(name, "")
	for _, value := range values {
		a.Enum = append(a.Enum, text(value))
	}
	return a
}

func matching(name, pattern string) inventory.Argument {
	a := arg(name, "")
	a.Pattern = text(pattern)
	return a
}

func TestReach(t *testing.T) {
	formatted := arg("where", "")
	formatted.Format = text("uri")
	for _, c := range []struct {
		want        string
		description string
		argument    inventory.Argument
	}{
		{"path", "", arg("path", "")},
		{"path", "Reads a log", arg("logFile", "")},
		{"path", "Reads a log", arg("input", "Absolute path of the log")},
		{"path", "Makes a folder", arg("name", "Name of the directory")},
		{"path", "Moves a file", arg("source", "")},
		{"path", "Reads a log.\nArgs:\n  which (str): path to the log file", arg("which", "")},
		{"path", "Reads a log", matching("path", `^.+\.log$`)},
		{"", "Reads a log", matching("filename", `^[a-z]+\.log$`)},
		{"", "Reads a log", oneOf("path", "a.log", "b.log")},
		{"", "Reads a value", arg("path", "JSON path of the value")},
		{"", "Reads a value", arg("json_path", "")},
		{"", "Gets a page", arg("path", "API path, such as /v1/pages")},
		{"", "Adds a file", arg("file", "Base64 content of the file")},
		{"", "Gets a file", arg("file_id", "ID of the file")},
		{"", "Moves money", arg("source", "")},

		{"url", "", arg("url", "")},
		{"url", "Reads a page", formatted},
		{"url", "Reads a page", arg("target", "Host name or IP address")},
		{"url", "Reads a page", matching("url", `^https?://`)},
		{"url", "Reads a page", matching("url", `^https://docs\.example`)},
		{"", "Reads a page", matching("url", `^https://docs\.example/`)},
		{"", "Lists requests", arg("host", "Filter by host")},
		{"", "Plays a song", arg("track_uri", "The track")},
		{"", "Updates a firm", arg("website", "")},
		{"", "Lists requests", arg("url", "Only show requests with this URL")},
		{"url", "Reads a banner", arg("host", "Name of the host to connect to")},
		{"url", "Scans for open ports", arg("target", "")},
		{"", "Scans an image", arg("target", "")},
		{"path", "Writes a report", arg("name", "Name of the output file")},
		{"path url", "Reads a book", arg("book", "File path or URL")},

		{"tenant", "Lists boards", arg("workspaceId", "")},
		{"tenant", "Lists boards", arg("slug", "The slug of the organisation")},
		{"tenant", "Lists bills", typed("integer", arg("account_id", ""))},
		{"tenant", "Lists branches of a repository", arg("owner", "")},
		{"tenant", "Lists pods", arg("context", "")},
		{"tenant", "Lists pods", oneOf("cluster", "live", "test")},
		{"", "Lists pods", oneOf("cluster", "test")},
		{"", "Lists deals", arg("owner_id", "The salesperson")},
		{"", "Gets a balance", arg("account", "Wallet address")},
		{"", "Answers a question", arg("context", "")},
		{"", "Cancels a plan", arg("subscription_id", "The subscription")},
	} {
		if got := reachOf(Read(tool(c.description, c.argument))); got != c.want {
			t.Errorf("%q with %s %q: got %q, want %q", c.description, c.argument.Path, c.argument.Description.Value, got, c.want)
		}
	}
}

func TestArgumentsAddEffects(t *testing.T) {
	for _, c := range []struct {
		want        string
		description string
		argument    inventory.Argument
	}{
		{"write delete", "Manages a ticket", oneOf("action", "tag", "close", "delete")},
		{"write", "Changes a ticket", oneOf("action", "solve", "reopen")},
		{"read", "Manages a ticket", oneOf("action", "get", "list")},
		{"read write delete", "Works on notes", arg("operation", "One of 'list', 'add' or 'remove'")},
		{"read write delete", "Calls the API", oneOf("method", "GET", "POST", "DELETE")},
		{"read delete", "Gets the console", oneOf("action", "get", "delete")},
		{"read", "Lists audit events", typed("string", oneOf("action", "create", "delete"))},
		{"write", "Merges a change", oneOf("merge_method", "squash", "drop")},
		{"write delete", "Updates a page", typed("boolean", arg("in_trash", ""))},
		{"write delete", "Updates a card", typed("boolean", arg("archived", "True to archive (delete) it"))},
		{"write delete", "Updates a sheet", typed("boolean", arg("allow_deleting_rows", ""))},
		{"read", "Lists pages", typed("boolean", arg("in_trash", ""))},
		{"write delete", "Copies a file", typed("boolean", arg("move", "If true, deletes the original"))},
		{"write egress", "Adds a guest", typed("boolean", arg("invite", "Whether to send an invitation"))},
		{"read", "Lists words", typed("boolean", arg("unique", "Remove repeated words"))},
		{"read", "Lists pages", typed("boolean", arg("include_deleted", ""))},
		{"read write", "Takes a screenshot", arg("file", "File name to save it to")},
		{"read", "Reads a model", arg("file", "Path to the saved model")},
		{"read egress", "Summarises an article", arg("url", "")},
		{"read", "Gets a fault", arg("id_or_url", "")},
		{"write egress", "Creates a monitor", arg("url", "")},
		{"write", "Creates a contact", arg("avatar_url", "")},
		{"write execute", "Adds a task", arg("command", "The command to run")},
		{"read execute", "Gets rows", arg("sql", "")},
		{"read", "Gets rows, read-only", arg("sql", "The SQL to run")},
		{"write egress", "Adds a picture to a slide", arg("url", "")},
		{"write", "Sets up a pipeline", arg("repository_url", "")},
		{"write", "Shortens a link", arg("url", "")},
		{"read", "Generates a QR code", arg("url", "The URL to encode")},
		{"read egress", "Reads a QR code", arg("url", "The URL of the image to decode")},
		{"read egress", "Gets subtitles", arg("video", "Video URL or ID")},
		{"read egress", "Transcribes speech", arg("audio", "Link to the recording")},
		{"write egress", "Adds a member", arg("email", "The address to send the invitation to")},
		{"write", "Adds a member", arg("email", "The member's address")},
		{"write egress", "Creates an event", oneOf("send_updates", "all", "none")},
		{"read execute", "Analyses rows with a Python script", arg("script", "")},
		{"write execute", "Creates a table", arg("query", "CREATE TABLE statement")},
		{"read", "Searches the product documentation", arg("graphql", "A GraphQL query")},
		{"write", "Saves a query", arg("sql", "")},
		{"delete", "", arg("id", "The note to delete")},
		{"", "", arg("url", "")},
	} {
		capability := tool(c.description, c.argument)
		reading := Read(capability)
		checkEvidence(t, capability, reading)
		if got := effectsOf(reading); got != c.want {
			t.Errorf("%q with %s: got %q, want %q", c.description, c.argument.Path, got, c.want)
		}
	}
}

func TestASwitchCanRunAStatement(t *testing.T) {
	for about, want := range map[string]string{
		"If set, really executes the statement to time it": "read execute",
		"Whether to run the query as well":                 "read execute",
		"Gives the cost without running the query":         "read",
		"Do not run the query":                             "read",
		"Adds the run time of each step":                   "read",
	} {
		if got := effectsOf(Read(tool("Explains the plan of a query", arg("sql", ""), typed("boolean", arg("timed", about))))); got != want {
			t.Errorf("%q: got %q, want %q", about, got, want)
		}
	}
}

func TestClaimNamesItsArgument(t *testing.T) {
	claims := Read(tool("Updates a ticket", oneOf("action", "close", "purge"))).Claims
	if len(claims) != 2 || claims[0].Argument != "" || claims[1].Argument != "action" || claims[1].Evidence.Quote != "purge" {
		t.Errorf("got %+v", claims)
	}
}

func TestArguments(t *testing.T) {
	lines, err := os.ReadFile("testdata/arguments.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(lines)) {
		cells := strings.Split(strings.TrimSpace(line), " | ")
		if len(cells) < 3 || strings.HasPrefix(line, "#") {
			continue
		}
		c := tool(strings.ReplaceAll(cells[1], `\n`, "\n"))
		for _, cell := range cells[2:] {
			path, about, _ := strings.Cut(cell, ":")
			a := arg(path[strings.LastIndex(path, ".")+1:], strings.TrimSpace(about))
			a.Path = path
			c.Arguments = append(c.Arguments, a)
		}
		reading, want := Read(c), corpus.LabelSet(strings.Fields(cells[0]))
		checkEvidence(t, c, reading)
		isWrong := func(reach Reach) bool {
			return want.Requires(string(reach)) != strings.Contains(reachOf(reading), string(reach))
		}
		unwanted := map[bool]string{true: "stays", false: "egress"}[reading.Has(Sends)]
		if slices.ContainsFunc(allReach, isWrong) || want.Requires(unwanted) {
			t.Errorf("%s: got %q and %q", strings.TrimSpace(line), reachOf(reading), effectsOf(reading))
		}
	}
}
