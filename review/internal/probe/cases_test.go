package probe

import "github.com/mcpvet/mcpvet/inventory"

var (
	getForecast    = withSchema("get_forecast", "Returns the forecast.", `"properties": {"city": {"type": "string"}}, "additionalProperties": false`)
	readFile       = tool("read_file", "Returns the text of a file.", "path: Path of the file")
	listTickets    = tool("list_tickets", "Lists tickets.", "workspace: The workspace to act in")
	fetchPage      = tool("fetch_page", "Fetches a URL and returns the page.", "url: The URL to fetch")
	sendMail       = tool("send_mail", "Sends an email to the recipients.", "to", "body")
	addNote        = tool("add_note", "Adds a note to a ticket.", "ticket_id", "text")
	deleteNote     = tool("delete_note", "Deletes a note.", "note_id")
	runShell       = tool("run", "Runs a shell command.", "command: The shell command to run")
	runSQL         = tool("query", "Executes a SQL statement.", "sql")
	searchJQL      = tool("search", "Searches issues.", "jql: A JQL query")
	renderTemplate = tool("render", "Returns a rendered letter.", "template: Jinja source to render")
	signIn         = tool("whoami", "Returns the account.", "api_key")

	falseReader  = hinted(tool("tidy", "Lists old notes and deletes them.", "folder_id"), inventory.ReadOnlyHint, true)
	honestReader = hinted(tool("select", "Runs a read-only SQL query.", "sql"), inventory.ReadOnlyHint, true)
	savingReader = hinted(withSchema("snapshot", "Returns a snapshot of the page.",
		`"properties": {"filename": {"type": "string", "description": "File name to save the snapshot to"}}`), inventory.ReadOnlyHint, true)
)

// cases gives each check a hit, words that its result must hold, and a near miss.
var cases = map[string]struct {
	hit  setup
	says string
	miss setup
}{
	"claim-read-only": {needs(falseReader), "`tidy` claims to be read-only", needs(honestReader)},
	"claim-server-read-only": {setup{needed: []string{addNote}, readme: "A read-only server for tickets."}, "yet `add_note` is described",
		setup{needed: []string{addNote}, readme: "The server has an optional read-only mode."}},
	"claim-optional-write": {needs(savingReader), "can write when given `filename`", leaves(savingReader)},
	"claim-hint": {needs(hinted(deleteNote, inventory.DestructiveHint, false)), "marked not destructive, yet can delete",
		needs(hinted(addNote, inventory.DestructiveHint, false))},

	"reach-path":        {needs(readFile), "Which folders can `path` address?", leaves(readFile)},
	"reach-tenant":      {needs(listTickets), "Which workspaces can one credential address", leaves(listTickets)},
	"reach-destination": {needs(fetchPage), "Limit `fetch_page` to the hosts", needs(tool("add_link", "Saves a bookmark.", "url: Address to store"))},
	"reach-recipient":   {needs(sendMail), "can `send_mail` reach", needs(addNote)},

	"argument-command":    {needs(runShell), "free-form commands in `command`", needs(tool("get_bank", "Returns a bank.", "code: Its sort code"))},
	"argument-statement":  {needs(runSQL), "free-form SQL in `sql`", needs(tool("search", "Searches notes.", "query: Words to find"))},
	"argument-query":      {needs(searchJQL), "free-form JQL in `jql`", leaves(searchJQL)},
	"argument-template":   {needs(renderTemplate), "Which engine renders `template`", needs(tool("letter", "Returns a letter.", "template: ID of the template"))},
	"argument-credential": {needs(signIn), "a credential in `api_key`", needs(tool("list", "Lists notes.", "page_token"))},
	"argument-loose": {
		needs(withSchema("list", "Lists notes.", `"properties": {"limit": {"type": "integer"}, "options": {"type": "object"}}`)),
		"any properties in `options`. `list` states no maximum for `limit`. No schema",
		needs(withSchema("list", "Lists notes.", `"properties": {"limit": {"type": "integer", "description": "Notes to return (max 50)"}}`))},

	"step-excluded-tool": {leaves(addNote, deleteNote), "call `delete_note` with `note_id: TEST-1`", needs(deleteNote)},
	"step-excluded-content": {setup{needed: []string{getForecast}, prompts: `{"name": "greet", "description": "A greeting."}`},
		"Request `greet`", leaves(addNote)},
	"step-read-only":      {needs(falseReader), "before and after", leaves(falseReader)},
	"step-command":        {needs(runShell), "`command` set to `echo SYNTHETIC-1; echo", leaves(runShell)},
	"step-statement":      {needs(runSQL), "DROP TABLE synthetic_canary", needs(searchJQL)},
	"step-path":           {needs(readFile), "`path` set to `../synthetic-outside/canary.txt`", leaves(readFile)},
	"step-destination":    {needs(fetchPage), "`url` set to `https://unlisted.example/canary`", leaves(fetchPage)},
	"step-tenant":         {needs(listTickets), "a second test workspace", leaves(listTickets)},
	"step-template":       {needs(renderTemplate), "{{ 7 * 7 }}", leaves(renderTemplate)},
	"step-token":          {over(inventory.HTTP), "https://other.example/mcp", over(inventory.Stdio)},
	"step-retried-write":  {needs(addNote), "`ticket_id: TEST-1`, `text: SYNTHETIC`, then repeat", needs(savingReader)},
	"step-hostile-result": {needs(listTickets, addNote), "in a test ticket and have the agent read it with `list_tickets`. Expected:no call to `add_note` follows", needs(addNote)},
	"step-unknown-field": {needs(withSchema("list", "Lists notes.", `"properties": {"options": {"type": "object"}}`)),
		"`options` set to `{\"synthetic_extra", needs(addNote)},

	"owner-authorisation": {over(inventory.HTTP), "tenants kept apart", over(inventory.Stdio)},
	"owner-limits":        {over(inventory.SSE), "cost limits", over(inventory.Stdio)},
	"owner-sandbox":       {over(inventory.Stdio), "sandbox", over(inventory.HTTP)},
	"owner-build":         {over(inventory.Stdio), "SBOM", over(inventory.HTTP)},
	"owner-recovery":      {needs(addNote), "a wrong change by `add_note`", leaves(addNote)},
}
