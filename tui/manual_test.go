package tui

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func keyTable(heading string, actions []action) string {
	table := "### " + heading + "\n\n| Key | Action |\n|---|---|\n"
	for _, act := range actions {
		table += fmt.Sprintf("| `%s` | %s |\n", strings.Join(act.keys, "` `"), act.help)
	}
	return table + "\n"
}

func TestTheManualListsEveryKey(t *testing.T) {
	manual, err := os.ReadFile("../docs/interactive.md")
	if err != nil {
		t.Fatal(err)
	}
	a := driveLibrary(t).app
	moves, shared := (&split{}).movement(0), append(a.screenActions(), a.anywhereActions()...)
	tables := keyTable("Every screen", shared) + keyTable("Moving", moves)
	for _, s := range a.screens {
		var own []action
		bound := map[string]bool{}
		for _, act := range s.actions() {
			if countWhere(moves, func(move action) bool { return move.help == act.help }) == 0 {
				own = append(own, act)
			}
		}
		name, _ := s.tab()
		for _, act := range append(s.actions(), shared...) {
			for _, key := range act.keys {
				if bound[key] {
					t.Errorf("%s is bound twice on %s", key, name)
				}
				bound[key] = true
			}
		}
		tables += keyTable(name, own)
	}
	if !strings.Contains(strings.ReplaceAll(string(manual), "\r\n", "\n"), tables+"## ") {
		t.Errorf("docs/interactive.md should have these tables:\n%s", tables)
	}
}
