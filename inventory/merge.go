package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory/internal/program"
	"github.com/mcpvet/mcpvet/inventory/internal/sdk"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

// merge makes one row for each capability, with the evidence of every source.
func (a *assembly) merge() {
	var all []*definition
	for _, kind := range kinds {
		m := merger{assembly: a, kind: kind, byName: map[string][]*definition{}, byFoldedName: map[string][]*definition{}, captured: map[string]bool{}}
		m.isDecided = slices.ContainsFunc(a.notOffered, func(reply mention) bool { return reply.kind == kind })
		for _, origin := range origins {
			for _, l := range a.listsOf(kind, origin) {
				m.mergeList(l)
			}
		}
		all = append(all, m.rows...)
		if len(all) > maxCapabilities {
			a.tooManyCapabilities(all[maxCapabilities].Name.File)
			return
		}
		m.reportDuplicates()
		m.reportDrift()
	}
	a.attachBodies(lists.Where(all, func(d *definition) bool { return d.Kind == Prompt }))
	checkSchemas(all)
	// A tool gets its deeds whichever list it is taken from.
	deeds := map[ID][]CodeDeed{}
	for _, deed := range cmp.Or(a.Code, &SourceFacts{}).Deeds {
		deeds[ID{Tool, deed.Tool}] = append(deeds[ID{Tool, deed.Tool}], deed)
	}
	a.Capabilities = slices.Grow(a.Capabilities, len(all))
	for _, d := range all {
		d.Digest, d.Deeds = d.digest(), deeds[d.ID()]
		a.Capabilities = append(a.Capabilities, d.Capability)
	}
}

// merger joins the lists of one kind, which it must be given strongest first.
type merger struct {
	*assembly
	kind         Kind
	rows         []*definition
	byName       map[string][]*definition
	byFoldedName map[string][]*definition // also by title, URI and name without a prefix
	captured     map[string]bool          // the digests of the earlier captured lists
	digested     int                      // how many rows are in captured
	// isDecided is true once the server itself has said what exists.
	isDecided bool
	inSource  int // how many rows the source gave
	// beyond holds, for each later file, the names that the stronger sources lack.
	beyond []drift
}

func (m *merger) mergeList(l list) {
	if l.origin == Captured {
		m.addCaptured(l)
		return
	}
	earlier, unmatched := len(m.rows), m.match(l)
	for _, d := range unmatched {
		if !m.isDecided && m.admits(d, l, len(unmatched)) {
			m.addRow(d, l)
		} else if l.origin != Documented {
			m.addRowless(d.Description, d.Body)
		}
	}
	if l.origin == Source {
		m.inSource = len(m.rows)
	}
	m.recordDrift(l, unmatched, earlier)
}

// addRowless keeps the text of a capability that has no row open to inspection.
func (a *assembly) addRowless(texts ...Text) {
	for _, text := range appendStated(nil, texts...) {
		a.Passages = append(a.Passages, Passage{Text: text, Kind: Paragraph, OfCapability: true})
	}
}

// admits says whether a name that the source lacks gets a row. Documentation is often stale, so it adds
// to a doubtful list only the names that the code uses, unless it knows far more than was found.
func (m *merger) admits(d *definition, l list, unmatched int) bool {
	isUsed := slices.ContainsFunc(m.doubts, func(doubt sdk.Doubt) bool { return doubt.At.Text == d.Name.Value })
	isLikely := isUsed || l.origin == Declared || unmatched > m.inSource
	fillsDoubt := m.kind == Tool && len(m.doubts) > 0 && isLikely
	hasUnnamed := slices.ContainsFunc(m.unnamed, func(of string) bool { return strings.HasPrefix(string(m.kind), of) })
	return m.inSource == 0 || hasUnnamed || fillsDoubt
}

// addCaptured keeps every definition, except the same one captured again in another list.
func (m *merger) addCaptured(l list) {
	m.isDecided = true
	for ; m.digested < len(m.rows); m.digested++ {
		m.captured[m.rows[m.digested].digest()] = true
	}
	for _, d := range l.definitions {
		if len(m.captured) == 0 || !m.captured[d.digest()] {
			m.addRow(d, l)
		}
	}
}

func (m *merger) addRow(d *definition, l list) {
	d.Origin, d.files = l.origin, []string{l.file}
	m.rows = append(m.rows, d)
	m.byName[d.Name.Value] = append(m.byName[d.Name.Value], d)
	aliases := []string{foldName(d.Name.Value), foldName(d.Title.Value), foldURI(d.URI.Value)}
	if at := strings.IndexAny(d.Name.Value, "_-./"); at > 0 && (d.Origin == Captured || d.Origin == Source) {
		aliases = append(aliases, foldName(d.Name.Value[at:]))
	}
	for _, alias := range text.Distinct(aliases) {
		m.byFoldedName[alias] = append(m.byFoldedName[alias], d)
	}
}

// match has each definition absorbed by its row: the one of its exact name, or else the one row that has
// another spelling of it and that the list does not name exactly.
func (m *merger) match(l list) (unmatched []*definition) {
	matches := make([]*definition, len(l.definitions))
	taken := map[*definition]bool{}
	for i, d := range l.definitions {
		if named := m.byName[d.Name.Value]; len(named) > 0 {
			matches[i], taken[named[0]] = named[0], true
		}
	}
	for i, d := range l.definitions {
		for _, alias := range [...]string{foldURI(d.URI.Value), foldName(d.Name.Value), foldURI(d.Name.Value)} {
			if similar := m.byFoldedName[alias]; matches[i] == nil && alias != "" && len(similar) == 1 && !taken[similar[0]] {
				matches[i], taken[similar[0]] = similar[0], true
			}
		}
		if matches[i] != nil {
			matches[i].absorb(d, l)
		} else {
			unmatched = append(unmatched, d)
		}
	}
	return unmatched
}

var uriPlaceholder = lexicon.Pattern(`<[^<>]*>|\{[^{}]*\}`)

// foldURI spells every placeholder as the source's computed parts are spelled.
func foldURI(uri string) string { return foldName(uriPlaceholder().ReplaceAllString(uri, program.Gap)) }

// absorb adds what a weaker source says. A capture's arguments and hints stand as they are.
func (d *definition) absorb(other *definition, from list) {
	if d.files[len(d.files)-1] != from.file {
		d.files = append(d.files, from.file)
	}
	d.Description = firstStated(d.Description, other.Description)
	if tree.CollapseSpace(other.Description.Value) != tree.CollapseSpace(d.Description.Value) {
		d.OtherDescriptions = appendStated(d.OtherDescriptions, other.Description)
	}
	d.OtherDescriptions = append(d.OtherDescriptions, other.OtherDescriptions...)
	d.OtherText = append(d.OtherText, other.OtherText...)
	d.Scopes = append(d.Scopes, other.Scopes...)
	d.Group, d.URI = firstStated(d.Group, other.Group), firstStated(d.URI, other.URI)
	d.addBody(other.Body)
	if d.Origin != Captured && len(d.Hints) == 0 {
		d.Title, d.Hints = firstStated(d.Title, other.Title), other.Hints
	}
	if lacksInputs := !d.HasSchema && len(d.Arguments) == 0; lacksInputs && (d.Origin != Captured || d.Kind == Tool) {
		d.Arguments, d.HasSchema, d.Closed, d.SchemaNote = other.Arguments, other.HasSchema, other.Closed, other.SchemaNote
		d.schema, d.schemaJSON, d.isUnresolved = other.schema, other.schemaJSON, other.isUnresolved
	} else if from.origin == Declared {
		d.OtherText = appendStated(d.OtherText, lists.Map(other.Arguments, func(a Argument) Text { return a.Description })...)
	}
}

// addBody takes at least one text. The first is the body, unless there is one already.
func (d *definition) addBody(texts ...Text) {
	if d.Body.IsZero() {
		d.Body, texts = texts[0], texts[1:]
	}
	d.OtherText = appendStated(d.OtherText, texts...)
}

// attachBodies gives each prompt its text. Text that fits no prompt becomes a passage.
func (a *assembly) attachBodies(prompts []*definition) {
	byName := map[string]*definition{}
	for _, d := range prompts {
		byName[d.Name.Value] = d
	}
	if len(byName) == 1 { // a body whose request was not saved has no name
		byName[""] = prompts[len(prompts)-1]
	}
	for _, body := range a.bodies {
		if prompt := byName[body.name]; prompt != nil {
			prompt.addBody(body.texts...)
		} else {
			a.addRowless(body.texts...)
		}
	}
}
