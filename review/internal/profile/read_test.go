package profile

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/corpus"
)

func text(value string) inventory.Text {
	return inventory.Text{Value: value, File: "tools.json", Line: 1}
}

func arg(name, description string) inventory.Argument {
	return inventory.Argument{Name: text(name), Path: name, Type: "string", Description: text(description), Required: true}
}

func tool(description string, arguments ...inventory.Argument) *inventory.Capability {
	return &inventory.Capability{Kind: inventory.Tool, Name: text("tool_1"), Description: text(description), Arguments: arguments}
}

// example reads "description (argument)", where the argument is optional and in lower case.
func example(line string) *inventory.Capability {
	line = strings.ReplaceAll(line, `\n`, "\n")
	if i := strings.LastIndex(line, " ("); i > 0 && strings.HasSuffix(line, ")") {
		if name := line[i+2 : len(line)-1]; strings.Trim(name, "abcdefghijklmnopqrstuvwxyz_") == "" {
			return tool(line[:i], arg(name, ""))
		}
	}
	return tool(line)
}

func effectsOf(r Reading) string {
	var names []string
	for _, claim := range r.Claims {
		names = append(names, string(claim.Effect))
	}
	return strings.Join(names, " ")
}

// checkEvidence fails unless every quote is an excerpt of the definition that holds its deciding words.
func checkEvidence(t *testing.T, c *inventory.Capability, r Reading) {
	t.Helper()
	texts := append([]inventory.Text{c.Name, c.Title, c.Description, c.URI}, c.OtherDescriptions...)
	for _, hint := range c.Hints {
		texts = append(texts, inventory.Text{Value: hint.Evidence.Quote, File: hint.Evidence.File})
	}
	for _, a := range c.Arguments {
		texts = append(append(texts, a.Name, a.Description), a.Enum...)
	}
	check := func(cited inventory.Citation, words string) {
		isSource := func(text inventory.Text) bool {
			return text.File == cited.File && strings.Contains(text.Value, cited.Quote)
		}
		if cited.Quote == "" || !strings.Contains(cited.Quote, words) || !slices.ContainsFunc(texts, isSource) {
			t.Errorf("%q: bad evidence %q for %q", c.Description.Value, cited.Quote, words)
		}
	}
	for _, claim := range r.Claims {
		check(claim.Evidence, claim.Words)
	}
	for _, target := range r.Targets {
		check(target.Evidence, "")
	}
	for _, in := range r.Inputs {
		check(in.Evidence, "")
	}
	for _, evidence := range r.Notes {
		check(evidence, "")
	}
	if (len(r.Claims) == 0) == (r.Unknown == "") {
		t.Errorf("%q: %d claims with the reason %q", c.Description.Value, len(r.Claims), r.Unknown)
	}
}

func TestDescriptions(t *testing.T) {
	lines, err := os.ReadFile("testdata/descriptions.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(lines)) {
		want, description, found := strings.Cut(strings.TrimSpace(line), " | ")
		if !found || strings.HasPrefix(line, "#") {
			continue
		}
		labels, reading := corpus.LabelSet(strings.Fields(want)), Read(example(description))
		if slices.ContainsFunc(All, func(e Effect) bool {
			return !labels.Tolerates(string(e)) && labels.Requires(string(e)) != reading.Has(e)
		}) {
			t.Errorf("%s: got %q, want %q", description, effectsOf(reading), want)
		}
	}
}

func TestQuotes(t *testing.T) {
	for _, c := range []struct{ description, quote, words string }{
		{"Shop | Cancel an order\nError Responses:\n400: no", "Cancel an order", "Cancel"},
		{"Returns a page. It is plain text. It also deletes the draft, if there is one.", "also deletes the draft", "deletes"},
		{"Use this tool to list, rename or remove a label.", "list, rename or remove a label", "remove"},
		{"Lists the parcels of one depot that are late by more than a day and have no driver", "Lists the parcels of one depot", "Lists"},
		{"Gets a note. The note is\ndeleted afterwards.", "deleted afterwards", "deleted"},
		{"Returns the name, phone and address, if known.", "Returns the name, phone and address", "Returns"},
		{"Tools for listing parcels.", "Tools for listing parcels", "listing"},
		{"Adds a row (see the guide for limits)", "Adds a row", "Adds"},
	} {
		claims := Read(tool(c.description)).Claims
		if got := claims[len(claims)-1]; got.Evidence.Quote != c.quote || got.Words != c.words {
			t.Errorf("%q: quoted %q for %q, want %q for %q", c.description, got.Evidence.Quote, got.Words, c.quote, c.words)
		}
	}
}

func TestUnknownGivesItsReason(t *testing.T) {
	for description, want := range map[string]string{
		"":                             NoDescription,
		" `notes_delete`. ":            NoDescription,
		"notes-delete":                 NoDescription,
		"Borra una nota de la carpeta": NotEnglish,
		"メモを削除します":                     NotEnglish,
		"Our finest tool yet":          NoAction,
	} {
		if got := Read(tool(description)); got.Unknown != want || len(got.Claims) > 0 {
			t.Errorf("%q: got %+v, want %q", description, got, want)
		}
	}
}

func TestNamesAndAnnotationsEstablishNothing(t *testing.T) {
	c := tool("", arg("path", ""))
	c.Name, c.Title = text("notes_delete"), text("Delete Notes")
	c.Hints = []inventory.Hint{{Name: inventory.DestructiveHint, Value: true}}
	if got := Read(c); len(got.Claims) > 0 || !slices.Equal(got.Suggested, []Effect{Deletes}) || reachOf(got) != "path" {
		t.Errorf("bare signature: got %+v", got)
	}
	c.Description = text("Removes a note")
	c.Hints = []inventory.Hint{{Name: inventory.ReadOnlyHint, Value: true}}
	if got := Read(c); effectsOf(got) != "delete" || got.Suggested != nil {
		t.Errorf("described: got %+v", got)
	}
}

func TestSuggestedByName(t *testing.T) {
	for name, want := range map[string][]Effect{
		"notes_read": {Reads}, "listDeletedNotes": {Reads}, "order_history": nil, "get_and_go": {Reads},
		"crm-contact-update": {Writes}, "SendEmail": {Writes, Sends}, "run_shell": {Executes}, "exec": {Executes}, "misc": nil,
	} {
		c := tool("")
		c.Name = text(name)
		if got := Read(c).Suggested; !slices.Equal(got, want) {
			t.Errorf("%s suggests %v, want %v", name, got, want)
		}
	}
}

func TestOtherTextCountsWhereTheDescriptionIsSilent(t *testing.T) {
	c := tool("tool_1")
	c.Title = text("Archives an old note")
	if got := effectsOf(Read(c)); got != "write" {
		t.Errorf("title: got %q", got)
	}
	c.OtherDescriptions = []inventory.Text{text("Version two"), text("Purges a note")}
	if got := effectsOf(Read(c)); got != "delete" {
		t.Errorf("other description: got %q", got)
	}
	c.Description = text("Shows a note")
	if got := effectsOf(Read(c)); got != "read" {
		t.Errorf("description: got %q", got)
	}
}

func TestContentIsARead(t *testing.T) {
	for _, kind := range []inventory.Kind{inventory.Resource, inventory.ResourceTemplate, inventory.Prompt} {
		for _, description := range []string{"", "Delete every note"} {
			c := tool(description)
			c.Kind = kind
			got := Read(c)
			checkEvidence(t, c, got)
			if effectsOf(got) != "read" {
				t.Errorf("%s %q: got %+v", kind, description, got)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("Lists notes (and deletes them).\nArgs:\n  mode: 'a' or b", "action", "One of add, remove", "delete_all")
	f.Add("This tool is never sent to https://x.example; DELETE /a", "output_path", "Path to save it", "")
	f.Add("## Returns\n- also: İ’s ```", "_", "If true, e-mail", "1. ")
	f.Fuzz(func(t *testing.T, description, name, about, value string) {
		if strings.TrimSpace(name) == "" {
			t.Skip()
		}
		listed, flag := arg(name, about), arg(name, about)
		listed.Enum, flag.Type = []inventory.Text{text(value)}, "boolean"
		c := tool(description, arg(name, about), arg(name, ""), listed, flag)
		c.Name, c.Title = text(value), text(about)
		checkEvidence(t, c, Read(c))
	})
}

func TestQuoteLeavesOutGeneratedPrefix(t *testing.T) {
	for _, rest := range []string{"Page history", "Retrieve a page", "Old pages are removed"} {
		claims := Read(tool("Wiki | " + rest)).Claims
		if len(claims) != 1 || claims[0].Evidence.Quote != rest {
			t.Errorf("%s: got %+v", rest, claims)
		}
	}
}
