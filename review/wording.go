package review

import (
	"fmt"
	"strings"

	"github.com/mcpvet/mcpvet/inventory"
)

// agree picks the form of a word that goes with a count.
func agree(n int, one, several string) string {
	if n == 1 {
		return one
	}
	return several
}

// quoted lists phrases of the task, as “a”, “b” and “c”.
func quoted(phrases []string, conjunction string) string {
	items := make([]string, len(phrases))
	for i, phrase := range phrases {
		items[i] = "“" + strings.ReplaceAll(phrase, "`", "'") + "”"
	}
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + conjunction + " " + items[len(items)-1]
}

// some names a few rows, and counts many.
func some(names []string, plural string) string {
	if len(names) <= 3 {
		return inventory.Literals(names, 3)
	}
	return fmt.Sprintf("%d %s", len(names), plural)
}

func namesOf(ids []inventory.ID) []string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = id.Name
	}
	return names
}
