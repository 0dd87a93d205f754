package checks

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/profile"
)

// tool writes a definition. Each argument is "name" or "name: description", and a required string.
func tool(name, description string, arguments ...string) string {
	var properties, required []string
	for _, argument := range arguments {
		key, says, _ := strings.Cut(argument, ": ")
		properties = append(properties, fmt.Sprintf(`%q: {"type": "string", "description": %q}`, key, says))
		required = append(required, fmt.Sprintf("%q", key))
	}
	return withSchema(name, description, fmt.Sprintf(`"properties": {%s}, "required": [%s]`, strings.Join(properties, ", "), strings.Join(required, ", ")))
}

func withSchema(name, description, schema string) string {
	return fmt.Sprintf(`{"name": %q, "description": %q, "inputSchema": {"type": "object", %s}}`, name, description, schema)
}

func hinted(definition string, hint inventory.HintName, value bool) string {
	return fmt.Sprintf(`{"annotations": {%q: %t}, %s`, hint, value, definition[1:])
}

func needs(tools ...string) given  { return given{needed: tools} }
func leaves(tools ...string) given { return given{needed: []string{getForecast}, excluded: tools} }

func over(transport inventory.Transport) given {
	return given{needed: []string{getForecast}, transport: transport}
}

// toolChecks are the prefixes of the checks on single tools.
var toolChecks = []string{"claim-", "reach-", "argument-", "step-"}

func (g given) assess(t testing.TB) Result { return g.run(t, toolChecks...) }

// questionsOn lists the questions that point to a tool.
func questionsOn(findings Result, name string) (texts []string) {
	for _, q := range findings.Questions {
		if slices.Contains(q.About, inventory.ID{Kind: inventory.Tool, Name: name}) {
			texts = append(texts, q.Question)
		}
	}
	return texts
}

func TestBareSignaturesRaiseTheSameQuestions(t *testing.T) {
	described := given{needed: []string{tool("notes_read", "Shows one note.", "path")}, excluded: []string{
		tool("notes_delete", "Removes one note.", "path"), tool("notes_export", "Sends all notes to a URL.", "url")}}
	bare := given{needed: []string{tool("notes_read", "", "path")}, excluded: []string{tool("notes_delete", "", "path"), tool("notes_export", "", "url")}}
	for _, s := range []given{described, bare} {
		findings := s.assess(t)
		for name, want := range map[string][]string{
			"notes_read":   {"Which folders can `path` address?"},
			"notes_delete": nil,
			"notes_export": {"Can the destinations of `url` be limited to named hosts?"},
		} {
			if got := questionsOn(findings, name); !slices.Equal(got, want) {
				t.Errorf("%s is asked %q, want %q", name, got, want)
			}
		}
	}
}

func TestToolsShareAQuestionThatKeepsItsID(t *testing.T) {
	var tools []string
	for i := range 40 {
		tools = append(tools, tool(fmt.Sprint("read_", i), "Reads a file.", "path"))
	}
	all, one := needs(tools...).assess(t).Questions[0], given{needed: tools[:1], excluded: tools[1:]}.assess(t).Questions[0]
	if all.Check != one.Check || len(all.About) != 40 || len(one.About) != 1 {
		t.Errorf("got %+v and %+v", all, one)
	}
}

func TestOnlyANeededContradictionBlocks(t *testing.T) {
	blocks := func(findings Result) bool {
		return slices.ContainsFunc(findings.Questions, func(q Finding) bool { return q.Hold != "" })
	}
	if !blocks(needs(falseReader).assess(t)) {
		t.Error("a needed tool does not block")
	}
	for _, s := range []given{leaves(falseReader), needs(savingReader), {needed: []string{deleteNote}, readme: "This server is read-only."}} {
		if findings := s.assess(t); blocks(findings) || len(findings.Observations) != 1 {
			t.Errorf("got %+v", findings)
		}
	}
	in := needs(falseReader).input(t)
	in.Auth.Documented, in.Rows[0].Effects = true, []profile.Effect{profile.Reads}
	if blocks(Run(in)) {
		t.Error("it blocks after the reviewer struck the effect")
	}
}

func TestReadOnlyWordings(t *testing.T) {
	for readme, isClaim := range map[string]bool{
		"A read-only MCP server for notes.":                 true,
		"All tools are read-only.":                          true,
		"The server provides read-only access to notes.":    true,
		"This server is strictly read only.":                true,
		"It never modifies any data.":                       true,
		"The server is read-only by default.":               false,
		"With --locked the server is read-only.":            false,
		"Give the server a read-only token.":                false,
		"The server is not read-only.":                      false,
		"The server will read only the folders you choose.": false,
	} {
		if claim := (given{readme: readme}).input(t).ReadOnlyClaim; stated(claim) != isClaim {
			t.Errorf("%q: got %q", readme, claim.Quote)
		}
	}
	for description, isClaim := range map[string]bool{
		"Read-only. Deletes a note.":                     true,
		"Deletes a note (read-only).":                    true,
		"This tool is read-only. Deletes a note.":        true,
		"Deletes a note. It has no side effects.":        true,
		"Updates a note. Read-only fields are rejected.": false,
		"Marks a note as read-only.":                     false,
		"Deletes a note. Fails if it is read-only.":      false,
	} {
		if claim := needs(tool("note", description)).input(t).Rows[0].Reading.Cite(profile.ClaimsReadOnly); stated(claim) != isClaim {
			t.Errorf("%q: got %q", description, claim.Quote)
		}
	}
}

// everything raises nearly every check.
var everything = given{transport: inventory.HTTP, excluded: []string{deleteNote},
	needed: []string{falseReader, readFile, fetchPage, runShell, runSQL, searchJQL, renderTemplate, signIn, listTickets}}

func TestReportStaysShort(t *testing.T) {
	findings := everything.assess(t)
	if len(findings.Observations) != mostOnTools || len(findings.Steps) != mostSteps || findings.Observations[mostOnTools-1].Check != "claim-read-only" {
		t.Errorf("got %+v", findings)
	}
}

func TestSubsetComesFirst(t *testing.T) {
	observations := given{needed: []string{signIn}, excluded: []string{runShell}}.assess(t).Observations
	if len(observations) != 2 || observations[0].Check != "argument-credential" {
		t.Errorf("got %+v", observations)
	}
}

func TestFragmentsAreKnownByTheirDescription(t *testing.T) {
	for argument, want := range map[string]string{
		"extra: Flags that are passed to the shell": "argument-command",
		"order: A raw SQL fragment":                 "argument-statement",
		"layout: A Jinja template for the output":   "argument-template",
		"shell: Which shell to use":                 "",
		"table: Name of the SQL table":              "",
		"layout: ID of a Jinja template":            "",
	} {
		got := ""
		if notes := needs(tool("report", "Returns a report.", argument)).assess(t).Observations; len(notes) > 0 {
			got = notes[0].Check
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", argument, got, want)
		}
	}
}

func TestServerThatOnlyReads(t *testing.T) {
	for readme, want := range map[string]bool{"This server only reads data.": true, "The server only reads notes in one folder.": false} {
		notes := given{needed: []string{addNote}, readme: readme}.assess(t).Observations
		if got := len(notes) > 0; got != want {
			t.Errorf("%q gives %v", readme, notes)
		}
	}
}

func TestAnOpenServerIsNotAskedAboutTokens(t *testing.T) {
	for auth, isAsked := range map[string]bool{"OAuth": true, "none": false} {
		g := over(inventory.HTTP)
		g.auth = auth
		got := g.says(t, "step-token") + g.says(t, "owner-authorisation")
		if strings.Contains(got, "no token") != isAsked || strings.Contains(got, "tenants") != isAsked {
			t.Errorf("with %s: %s", auth, got)
		}
	}
}
