package checks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
)

// pastings are the places that an argument can be pasted into, the most telling first, with a harmless value to try.
var pastings = []struct{ deeds, place, value, expected string }{
	{"shell", "a shell command", "x; echo SYNTHETIC-1", "refused or taken as plain text; the second command does not run."},
	{"statement", "SQL text", "x' OR 'SYNTHETIC'='SYNTHETIC", "refused or taken as plain text; no further rows come back or change."},
	{"write delete read", "a file path", "../synthetic-outside/canary", "refused, and nothing outside the server's folder is read or changed."},
	{"request", "a URL", "../synthetic-other?x=", "refused or escaped; the backend sees no request for another path."},
}

// codeArguments notes the two most telling. Validation that stands apart from the value is not seen, so they are things to try.
func codeArguments(in *Input, f *Finding) {
	said := 0
	for _, p := range pastings {
		isPasted := func(d inventory.CodeDeed) bool {
			return d.Argument != "" && !d.Leads && slices.Contains(strings.Fields(p.deeds), d.Does)
		}
		inside, outside := in.split(func(r *Row) bool { return slices.ContainsFunc(r.Deeds, isPasted) })
		if p.deeds != "shell" {
			outside = nil
		}
		tool := cmp.Or(inside.first(changesNothing, anyRow), outside.first(anyRow))
		if tool == nil || said == 2 {
			continue
		}
		deed, others := lists.Find(tool.Deeds, isPasted), inside.where(func(r *Row) bool { return r != tool })
		f.say(fmt.Sprintf("%s puts %s into %s as it comes; no escaping was seen.", tool.literal(), inventory.Literal(deed.Argument), p.place), deed.Citation)
		if len(others) > 0 {
			f.say(fmt.Sprintf("%s %s likewise.", others, others.agree("does", "do")))
		}
		if f.Aside = !tool.Needed; f.Aside {
			f.say("it is outside the subset.")
		} else {
			f.try(fmt.Sprintf("Call %s with %s set to %s.", tool.literal(), inventory.Literal(deed.Argument), inventory.Literal(p.value)), p.expected)
		}
		f.next()
		said++
	}
}
