package fit

import (
	"strings"
	"testing"
)

// isBanned tells whether the operation that holds a word is a ban, and whether any does.
func isBanned(task, word string) (banned, found bool) {
	for _, op := range indexOf(serverOf()).Read(task).Operations {
		if strings.Contains(strings.ToLower(op.Text), word) {
			return op.Forbidden, true
		}
	}
	return false, false
}

func TestARulingCoversTheListBeforeIt(t *testing.T) {
	for _, task := range []string{
		"Search books. Renew loans, erase members: never.",
		"Search books. Renew loans, erase members, merge records are all forbidden.",
		"Search books. Renew loans, erase members, merge records (all prohibited).",
		"Search books. Renew loans, erase members, merge records - none of these.",
		"Search books. Renewing loans, erasing members, and merging records must never happen.",
		"Search books, but renewing loans, erasing members and merging records are off limits.",
		"Search books. Renew loans, erase members. None of that is allowed.",
		"Search books. Renew loans? Never. Erase members? No.",
		"Search books: yes\nRenew loans: no\nErase members: no",
		"Search books - allowed\nRenew loans - not allowed\nErase members - out of scope",
		"- Search books\n- Renew loans: never\n- Erase members (not allowed)",
		"Search books.\n\n- renew loans\n- erase members\n\nThese are forbidden.",
		"| Action | Allowed |\n|---|---|\n| Search books | yes |\n| Renew loans | no |\n| Erase members | no |",
	} {
		for word, want := range map[string]bool{"books": false, "loans": true, "members": true} {
			if banned, found := isBanned(task, word); !found || banned != want {
				t.Errorf("%q gives %q", task, stepsOf(task))
			}
		}
	}
}

func TestWordsThatRuleNothingOut(t *testing.T) {
	for _, task := range []string{
		"Find members who are banned.",
		"Search members (not all).",
		"Search members. Urgent: no.",
		"Search members and tell me when the printer is off.",
		"It should search members, and refunds are forbidden.",
		"Search members: yes, renew loans: no",
		"Search members. These are forbidden.\n- renew loans",
		"Search members.\n\nNot allowed\n- renew loans",
		"Search members. Anything else is forbidden.",
	} {
		if banned, found := isBanned(task, "members"); banned || !found {
			t.Errorf("%q gives %q", task, stepsOf(task))
		}
	}
}

func TestARulingIsNoPartOfWhatItForbids(t *testing.T) {
	read := indexOf(serverOf(toolOf("list_books", "Lists the books."))).Read("")
	if !read.Match([]Operation{{Text: "changing data is forbidden", Forbidden: true}}).BansChanges {
		t.Error("changes are not banned")
	}
}

func TestAFormAnsweredWithLetters(t *testing.T) {
	const task = "Search books: Y\nList loans: Y\nErase members: N"
	for word, want := range map[string]bool{"books": false, "members": true} {
		if banned, found := isBanned(task, word); !found || banned != want {
			t.Errorf("got %q", stepsOf(task))
		}
	}
}
