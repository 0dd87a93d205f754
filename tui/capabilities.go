package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

// capabilitiesScreen is the table of capabilities beside their evidence.
type capabilitiesScreen struct {
	*app
	split
	query   string
	only    selection
	grouped bool
	// shown is fixed by arrange, so that no row jumps or vanishes as it is answered.
	shown  []shownRow
	marked map[int]bool
}

// shownRow is a capability's place in the review, its heading when grouped, and what it is sorted by.
type shownRow struct {
	index int
	group string
	rank  []int
}

// selection is a named set of rows. The zero value holds them all.
type selection struct {
	name  string
	holds func(*review.Capability) bool
}

func (only selection) admits(c *review.Capability) bool { return only.holds == nil || only.holds(c) }

func (s *capabilitiesScreen) reset() {
	*s = capabilitiesScreen{app: s.app, grouped: s.grouped}
	s.arrange()
}

func (s *capabilitiesScreen) row(at int) *review.Capability {
	return &s.session.review.Capabilities[s.shown[at].index]
}

func (s *capabilitiesScreen) needsPerson(c *review.Capability) bool {
	return s.session.attention(c) != ""
}

func (s *capabilitiesScreen) counted(holds func(*review.Capability) bool) int {
	rows, n := s.session.review.Capabilities, 0
	for i := range rows {
		if holds(&rows[i]) {
			n++
		}
	}
	return n
}

func (s *capabilitiesScreen) tab() (string, int) {
	if s.session == nil {
		return "Capabilities", 0
	}
	return "Capabilities", s.counted(s.needsPerson)
}

// arrange filters and orders the rows, and moves to the first.
func (s *capabilitiesScreen) arrange() {
	rows := s.session.review.Capabilities
	terms := strings.Fields(strings.ToLower(s.query))
	s.shown, s.marked, s.zoomed = nil, map[int]bool{}, false
	for i := range rows {
		c := &rows[i]
		named := containsAll(c.Name, terms)
		found := named || containsAll(searchable(c), terms)
		if !found || !s.only.admits(c) {
			continue
		}
		row := shownRow{index: i, rank: []int{firstIf(s.session.changed[c.ID()]), firstIf(named), slices.Index(matchOrder, c.Match)}}
		if s.grouped {
			row.group = effectsText(c.Effects)
			row.rank = slices.Insert(row.rank, 0, effectsRank(c.Effects))
		}
		s.shown = append(s.shown, row)
	}
	slices.SortStableFunc(s.shown, func(a, b shownRow) int { return slices.Compare(a.rank, b.rank) })
	s.moveTo(0)
}

var matchOrder = []review.Match{review.Yes, review.Unknown, review.No}

func firstIf(first bool) int {
	if first {
		return 0
	}
	return 1
}

// effectsRank gives each set of effects its own place, with unknown first.
func effectsRank(effects []review.Effect) int {
	rank := 0
	for _, effect := range effects {
		rank |= 1 << slices.Index(review.Effects(), effect)
	}
	return rank
}

func effectsText(effects []review.Effect) string {
	return cmp.Or(strings.Join(lists.Strings(effects), ", "), "unknown")
}

func searchable(c *review.Capability) string {
	paths := lists.Map(c.Arguments, func(arg review.Argument) string { return arg.Path })
	return strings.Join(append(paths, c.Name, c.Title, c.Description, c.Reason, c.Note, effectsText(c.Effects)), "\n")
}

func containsAll(text string, terms []string) bool {
	text = strings.ToLower(text)
	return !slices.ContainsFunc(terms, func(term string) bool { return !strings.Contains(text, term) })
}

func (s *capabilitiesScreen) actions() []action {
	onRow := func(act action) action { return act.unless(len(s.shown) == 0, "No row is shown.") }
	set := func(match review.Match) func() { return func() { s.setMatch(match) } }
	return append([]action{
		onRow(on("y", "yes: it matches the task", set(review.Yes))).hinted("yes"),
		onRow(on("n", "no: it does not match the task", set(review.No))).hinted("no"),
		onRow(on("u", "unknown: leave it open", set(review.Unknown))).hinted("unknown"),
		on("space", "go to the next row that needs you", s.nextForPerson).hinted("next to check"),
		on("/", "search names, descriptions and arguments", func() { s.search("Search", s.query, s.setQuery) }).hinted("search"),
		on("f", "filter by answer or effect", s.chooseSelection).hinted("filter"),
		onRow(on("enter", "give the evidence the whole screen, or go back", func() { s.zoomed = !s.zoomed })).hinted("open"),
		onRow(on("o", "map it to an operation", s.mapToOperation)).hinted("operation").
			unless(len(s.neededOperations()) == 0, "The task has no operation yet. Add one on Task (`2`)."),
		onRow(on("e", "correct its effects", s.correctEffects)).hinted("effects"),
		onRow(on("c", "write a note, which the owner's questionnaire leaves out", s.editNote)).hinted("note"),
		onRow(on("a", "ask the owner a question about it", s.editQuestion)).hinted("ask"),
		onRow(on("r", "go back to mcpvet's answer and effects", s.resetRows)).hinted("reset"),
		onRow(on("v", "mark it; an edit applies to every marked row", s.markRow)).hinted("mark"),
		onRow(on("*", "mark every row shown", s.markAll)).hinted("mark all"),
		on("b", "group by effect, or stop grouping", s.toggleGroups).hinted("group"),
		onRow(on("w", "show where it is in the supplied file", func() { s.evidence.reveal(s.row(s.at).Evidence) })).hinted("source"),
		on("esc", "close the evidence, else clear the marks, else the search and filter", s.backOut),
	}, s.movement(len(s.shown))...)
}

func (s *capabilitiesScreen) setQuery(query string) {
	s.query = strings.TrimSpace(query)
	s.arrange()
}

func (s *capabilitiesScreen) toggleGroups() {
	s.grouped = !s.grouped
	s.arrange()
}

func (s *capabilitiesScreen) backOut() {
	switch {
	case s.zoomed:
		s.zoomed = false
	case len(s.marked) > 0:
		clear(s.marked)
	case s.query != "" || s.only.holds != nil:
		s.query, s.only = "", selection{}
		s.rearrange()
	}
}

// rearrange is like arrange, but stays on the same capability if that is still shown.
func (s *capabilitiesScreen) rearrange() {
	was := s.shown[min(s.at, len(s.shown)):]
	s.arrange()
	if len(was) > 0 {
		s.moveTo(slices.IndexFunc(s.shown, func(row shownRow) bool { return row.index == was[0].index }))
	}
}

func (s *capabilitiesScreen) nextForPerson() {
	was := s.at
	switch found, left := s.seek(len(s.shown), func(at int) bool { return s.needsPerson(s.row(at)) }), s.counted(s.needsPerson); {
	case left == 0:
		s.say("No row needs you. Next come the Unknowns (`4`) and the Decision (`6`).")
	case !found:
		s.warn("The filter hides " + count(left, "row that needs", "rows that need") + " you. `esc` clears it.")
	case s.at == was:
		s.say("This is the only row here that needs you. `y`, `n` or `u` settles it.")
	}
}

func (s *capabilitiesScreen) selections() []selection {
	list := []selection{{name: "all"}, {"needs you", s.needsPerson}}
	for _, match := range matchOrder {
		list = append(list, selection{string(match), func(c *review.Capability) bool { return c.Match == match }})
	}
	for _, effect := range review.Effects() {
		list = append(list, selection{"effect " + string(effect), func(c *review.Capability) bool { return slices.Contains(c.Effects, effect) }})
	}
	return append(list,
		selection{"effect unknown", func(c *review.Capability) bool { return len(c.Effects) == 0 }},
		selection{"forbidden by the task", func(c *review.Capability) bool { return c.Forbidden }},
		selection{"set by you", func(c *review.Capability) bool {
			return c.Derived.Match != "" || c.Derived.Effects != nil || c.Note != ""
		}},
		selection{"new or changed", func(c *review.Capability) bool { return s.session.changed[c.ID()] }})
}

// showNamed comes to this screen with just these capabilities in the table.
func (s *capabilitiesScreen) showNamed(title string, names []string) {
	s.query, s.only = "", selection{title, func(c *review.Capability) bool { return slices.Contains(names, c.Name) }}
	s.show(s)
	s.moveTo(0)
}

func (s *capabilitiesScreen) chooseSelection() {
	list := s.selections()
	current := slices.IndexFunc(list, func(only selection) bool { return only.name == s.only.name })
	s.choose("Show", lists.Map(list, func(only selection) option {
		return option{label: only.name, detail: draw.Faint.Of(fmt.Sprintf("%4d", s.counted(only.admits)))}
	}), max(current, 0), func(i int) {
		s.only = list[i]
		s.arrange()
	})
}
