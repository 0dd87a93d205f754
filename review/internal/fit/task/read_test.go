package task

import (
	"slices"
	"strings"
	"testing"
)

// show writes operations as "read mail | not send mail".
func show(operations []Operation) string {
	var texts []string
	for _, operation := range operations {
		if operation.Forbidden {
			operation.Text = "not " + operation.Text
		}
		texts = append(texts, operation.Text)
	}
	return strings.Join(texts, " | ")
}

var readings = map[string][][2]string{
	"several operations": {
		{"Read notes and refund payments", "read notes | refund payments"},
		{"Search and read the leases", "search the leases | read the leases"},
		{"Sort incoming claims: read them, tag them and comment.", "read incoming claims | tag incoming claims | comment on incoming claims"},
		{"Fill in the claim form and report console errors", "fill in the claim form | report console errors"},
		{"Watch builds & restart failed agents", "watch builds | restart failed agents"},
		{"Steps: 1. List vans 2. Book a van", "list vans | book a van"},
		{"- list rooms\n- book a room", "list rooms | book a room"},
		{"Keep stock current by importing the supplier's sheet", "keep stock current | import the supplier's sheet"},
	},
	"who asks": {
		{"The kitchen team would like the agent to print the menus.", "print the menus"},
		{"Use the wiki to answer questions", "answer questions using the wiki"},
		{"Allow the assistant to archive channels", "archive channels"},
		{"Every Friday, the bot exports the rota and emails it to the porters.", "export the rota | email the rota to the porters"},
		{"Our garage is a mess. Please list the vans.", "list the vans"},
	},
	"conditions and purposes": {
		{"When a van breaks down, cancel its bookings so that nobody waits.", "cancel its bookings"},
		{"Check if the kiln is on", "check if the kiln is on"},
		{"Read the meter logs to work out our usage", "read the meter logs"},
	},
	"passives and nouns": {
		{"Lapsed permits are to be revoked and archived.", "revoke lapsed permits | archive lapsed permits"},
		{"Guests who left should be removed.", "remove guests who left"},
		{"Nightly removal of stale drafts", "remove stale drafts"},
		{"The bursar needs a summary of unpaid fees.", "a summary of unpaid fees"},
		{"Tide times", "Tide times"},
	},
	"nouns that look like verbs": {
		{"List the deploy and restart events", "list the deploy and restart events"},
		{"Summarise the reviews and release notes", "summarise the reviews and release notes"},
		{"Support staff need to find orders", "find orders"},
	},
	"prohibitions": {
		{"Read drafts. It must never publish or delete them.", "read drafts | not publish drafts | not delete drafts"},
		{"List vans, but don't book them", "list vans | not book vans"},
		{"Read the rota. Nothing may be changed or removed.", "read the rota | not change anything | not remove anything"},
		{"Read the rota. Swapping shifts is off limits.", "read the rota | not swap shifts"},
		{"Preview invoices without sending them", "preview invoices | not send invoices"},
		{"Read everything except payslips", "read everything | not read payslips"},
		{"Find guests; refunds and cancellations are not allowed.", "find guests | not refunds | not cancel anything"},
		{"Read threads; no posting or reactions", "read threads | not post anything | not reactions"},
		{"We don't need write access. Just read the rota.", "not write anything | read the rota"},
		{"Find parcels. No refunds.", "find parcels | not refunds"},
		{"Browse the ledger, read-only.", "browse the ledger | not change anything"},
		{"Empty the trays. The cabinet must be kept.", "empty the trays | not delete the cabinet"},
	},
	"negations that forbid nothing": {
		{"List invoices that are not paid", "list invoices that are not paid"},
		{"List offers that were sent but never accepted", "list offers that were sent but never accepted"},
		{"Query the read-only replica", "query the read-only replica"},
	},
	"nothing to read":  {{"", ""}, {" ... ", ""}},
	"another language": {{"Lire les factures  et les envoyer", "Lire les factures et les envoyer"}},
}

func TestRead(t *testing.T) {
	for group, cases := range readings {
		t.Run(group, func(t *testing.T) {
			for _, c := range cases {
				if got := show(Read(c[0])); got != c[1] {
					t.Errorf("%q\n got %s\nwant %s", c[0], got, c[1])
				}
			}
		})
	}
}

func TestParseFindsTheAction(t *testing.T) {
	for text, want := range map[string]string{
		"turn the heating off":        "disable",
		"build an inventory of vans":  "list",
		"take a backup":               "backup",
		"give them their money back":  "refund",
		"an extra shelf":              "create",
		"a reminder before each call": "send",
		"labelling of parcels":        "label",
		"take vans out of the pool":   "delete",
		"alert us to late parcels":    "read",
		"open a complaint":            "create",
	} {
		if got := Parse(text).Actions; !got.Has(want) {
			t.Errorf("%q does not ask to %s", text, want)
		}
	}
	if Parse("open the complaint").Actions.Has("create") {
		t.Error("to open what exists is not to create it")
	}
}

func TestParseCutsListsIntoParts(t *testing.T) {
	var subjects []string
	for _, part := range Parse("read a summary of the vans, their drivers and fuel cards at the depot").Parts {
		subjects = append(subjects, part.Subject)
	}
	if want := []string{"the vans", "their drivers", "fuel cards"}; !slices.Equal(subjects, want) {
		t.Errorf("got %q, want %q", subjects, want)
	}
}

func FuzzRead(f *testing.F) {
	for _, cases := range readings {
		for _, c := range cases {
			f.Add(c[0])
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, operation := range Read(text) {
			if operation.Text == "" || strings.Contains(operation.Text, "\n") || len(Parse(operation.Text).Parts) == 0 {
				t.Errorf("%q gives the unusable operation %q", text, operation.Text)
			}
		}
	})
}
