package inventory

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
)

// drift is how one file's list differs from the stronger sources.
type drift struct {
	file    string
	origin  Origin
	extra   []Text // names that only this file has
	earlier int    // how many rows the stronger sources gave
}

func (m *merger) recordDrift(l list, unmatched []*definition, earlier int) {
	if len(l.definitions) == 0 || !m.isDecided && m.rows[0].files[0] == l.file {
		return
	}
	if len(m.beyond) == 0 || m.beyond[len(m.beyond)-1].file != l.file {
		m.beyond = append(m.beyond, drift{file: l.file, origin: l.origin, earlier: earlier})
	}
	d := &m.beyond[len(m.beyond)-1]
	d.extra = append(d.extra, lists.Map(unmatched, func(d *definition) Text { return d.Name })...)
}

// reportDrift writes one note for each file that disagrees with the stronger sources.
func (m *merger) reportDrift() {
	for _, d := range m.beyond {
		var missing []Text
		for _, r := range m.rows[:d.earlier] {
			if !slices.Contains(r.files, d.file) {
				missing = append(missing, r.Name)
			}
		}
		// A README that names a few tools in passing never set out to list them all.
		if d.origin == Documented && 2*len(missing) > d.earlier {
			missing = nil
		}
		if at := slices.IndexFunc(m.Files, func(f File) bool { return f.Name() == d.file }); at >= 0 && d.origin == Documented {
			missing = lists.Where(missing, func(name Text) bool { return !strings.Contains(m.Files[at].String(), "`"+name.Value+"`") })
		}
		if len(d.extra)+len(missing) > 0 {
			m.note(m.describeDrift(d, missing), citeSome(slices.Concat(lists.First(d.extra, 1), lists.First(missing, 1)))...)
		}
	}
}

func (m *merger) describeDrift(d drift, missing []Text) string {
	some := func(names []Text) string { return m.kind.count(len(names)) + " (" + nameSome(names) + ")" }
	stronger, treatment := "the captured list", "Only what the server listed is reviewed."
	if !m.isDecided {
		stronger, treatment = listNames(m.rows[0].files[:1]), "Without a captured list, every name from either is reviewed."
	}
	if reviewed := lists.Where(d.extra, func(name Text) bool { return m.byName[name.Value] != nil }); m.inSource > 0 && !m.isDecided {
		treatment = "Only what was found there is reviewed."
		if reviewed != nil {
			treatment = "The source's list may be incomplete, so " + some(reviewed) + " of these " + text.Agree(len(reviewed), "is", "are") + " reviewed too."
		}
	}
	file := Literal(d.file)
	if d.origin == Source {
		file = "The source"
	}
	verb := map[Origin]string{Source: "defines", Declared: "declares", Documented: "documents"}[d.origin]
	lacks := "that " + stronger + " lacks"
	if stronger == theSource {
		lacks = "that mcpvet did not find in the source"
	}
	switch {
	case len(d.extra) == 0:
		return fmt.Sprintf("%s leaves out %s of %s.", file, some(missing), stronger)
	case len(missing) == 0:
		return fmt.Sprintf("%s %s %s %s. %s", file, verb, some(d.extra), lacks, treatment)
	}
	return fmt.Sprintf("%s %s %s %s, and leaves out %s. %s", file, verb, some(d.extra), lacks, some(missing), treatment)
}

// reportDuplicates reports names with several rows. Resources differ by URI, so theirs may repeat.
func (m *merger) reportDuplicates() {
	var names, places []Text
	for _, r := range m.rows {
		named := m.byName[r.Name.Value]
		if isFirstOfSeveral := len(named) > 1 && named[0] == r; isFirstOfSeveral && (r.URI.IsZero() || r.URI.Value == named[1].URI.Value) {
			names, places = append(names, r.Name), append(places, r.Name, named[1].Name)
		}
	}
	if names != nil && m.kind == Tool {
		m.addGap(DuplicateName, "a single definition for each duplicate tool name: "+nameSome(names),
			"Ask the owner which definition the server uses, and for a list in which each name appears once.", citeSome(places)...)
	} else if names != nil {
		m.note("Duplicate "+m.kind.noun()+" name: "+nameSome(names)+". Each definition has a row.", citeSome(places)...)
	}
}
