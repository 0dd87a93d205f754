package checks

const (
	ownedKeys = `| Variable | Description |
|---|---|
| 'LEDGER_WEB_TOKEN' | Browser token of a signed-in tab |
| 'LEDGER_USER_TOKEN' | User OAuth token |
| 'LEDGER_BOT_TOKEN' | Bot token |`
	personalKey = "| Variable | Description |\n|---|---|\n| 'LEDGER_API_KEY' | Your personal API key |"
	byPrompt    = viaNPX + `, "env": {"LEDGER_API_KEY": "${input:key}"}`
)

func withSamples(entries ...string) (g given) {
	for _, entry := range entries {
		g.readme += "```json\n" + configuration(entry) + "\n```\n\n"
	}
	return g
}

func runningSQL(variable string) given {
	return given{example: viaNPX + `, "env": {"` + variable + `": "<yours>"}`, tools: []string{"+run_sql(sql): Executes raw SQL in the database."}}
}

var _ = cases([]checkCase{
	{"auth-identity", "the person who owns the credential", keyed(personalKey), keyed("")},
	{"auth-identity", "an account of its own", keyed(ownedKeys), keyed("| Variable | Description |\n|---|---|\n| 'LEDGER_API_KEY' | The key to use where there is no bot token |")},
	{"auth-identity", "uses a person's browser session", keyed(ownedKeys), keyed(personalKey)},
	{"auth-identity", "runs queries", keyed("It runs queries as a database user."), keyed("In safe mode it runs queries as a read-only user.")},
	{"control-scope", "works with 'LEDGER_BOT_TOKEN', set no other", keyed(ownedKeys), keyed(personalKey)},
	{"control-scope", "Leave 'LEDGER_WEB_TOKEN' unset", keyed(ownedKeys), keyed("| Variable | Description |\n|---|---|\n| 'LEDGER_WEB_TOKEN' | Browser token |")},
	{"control-scope", "under a dedicated account", keyed(personalKey), keyed("")},
	{"auth-scope", "limited", keyed("Each token is limited to one book."), keyed("The permissions for creating tokens are limited to owners.")},
	{"auth-storage", "another sample keeps", withSamples(byPrompt, withKey), withSamples(byPrompt)},
	{"control-launch", "by a reference or a prompt", withSamples(byPrompt, withKey), given{entry: byPrompt, example: withKey}},
	{"control-launch", "Leave 'LEDGER_AGENT' unset", keyed("Set 'LEDGER_AGENT' to look like a real browser."), keyed("Set 'LEDGER_AGENT' to name the client.")},
	{"origin-caution", "warns against some uses", keyed("- **Don’t connect to production**: Use test books."), keyed("Connect to production with a key.")},
	{"origin-caution", "warns against some uses", keyed("Never run it with untrusted clients."), keyed("Do not forget to restart it.")},
	{"origin-caution", "not yet mature", twinned("This project is experimental."), twinned("It keeps the account books of a team.\n\n## Local server\n\nThe local server is experimental.")},
	{"origin-caution", "warns against some uses", twinned("Never connect it to production."), twinned("It keeps the account books of a team.\n\n## Local server\n\nNever connect it to production.")},
	{"origin-caution", "can be kept up", keyed("We are looking for a new maintainer."), keyed("We maintain it every week.")},
	{"argument-statement", "database role", runningSQL("DATABASE_URL"), runningSQL("LEDGER_ACCESS_TOKEN")},
	{"flow-back", "untrusted user data", given{tools: []string{"+get_rows: Returns the rows of one table of the account books. Rows may contain untrusted user data."}}, given{}},
})

// twinned is a hosted server that is also published as a package.
func twinned(readme string) given { return given{entry: atHost, files: manifest(""), readme: readme} }
