package boundary

import (
	"slices"
	"sort"
	"strings"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/boundary/prose"
)

// section is what its headings say about a passage.
type section struct {
	sites site
	// aside is true in a part that is not about using this server, such as Development or Roadmap.
	aside bool
	// onAccess is true under a heading such as Authentication or Prerequisites.
	onAccess  bool
	onLicence bool
}

// statement is a sentence of the documentation in its section.
type statement struct {
	prose.Sentence
	section
	kind inventory.PassageKind
	// opening is true before the document's second section, where notices stand.
	opening bool
}

// block is a passage that is not prose, or the place of one that is.
type block struct {
	inventory.Passage
	section
}

// documentation is the prose about the server as a whole: no asides, code or tool entries.
type documentation struct {
	statements []statement
	blocks     map[string][]block // by file, in order
	code       []block
}

func readDocumentation(server *inventory.Server) documentation {
	docs := documentation{blocks: map[string][]block{}}
	docs.add(server.Description, statement{section: section{sites: anywhere}, kind: inventory.Paragraph, opening: true})
	headingCues, titles := map[string][]prose.Cue{}, map[string]string{}
	for _, passage := range server.Passages {
		headings := passage.Headings
		if passage.Kind == inventory.Heading {
			headings = append(slices.Clip(headings), strings.Trim(passage.Value, "# "))
		}
		if _, titled := titles[passage.File]; !titled && len(headings) > 0 {
			titles[passage.File] = headings[0]
		}
		if len(headings) > 0 && headings[0] == titles[passage.File] && passage.Kind != inventory.Heading || len(headings) > 1 && headings[0] == titles[passage.File] {
			headings = headings[1:]
		}
		b := block{passage, sectionOf(headings, headingCues)}
		docs.blocks[passage.File] = append(docs.blocks[passage.File], b)
		switch {
		case b.aside || passage.OfCapability || passage.Kind == inventory.Comment || isUndone(passage.Value):
		case passage.Kind == inventory.Code:
			docs.code = append(docs.code, b)
		default:
			docs.add(passage.Text, statement{section: b.section, kind: passage.Kind, opening: len(headings) <= 1})
		}
	}
	return docs
}

// isUndone is true of an unticked item of a checklist.
func isUndone(text string) bool { return strings.HasPrefix(strings.TrimLeft(text, "-* "), "[ ]") }

func sectionOf(headings []string, known map[string][]prose.Cue) section {
	s := section{sites: anywhere}
	for _, heading := range headings {
		cues, seen := known[heading]
		if !seen {
			cues = documentationLexicon().Cues(heading)
			known[heading] = cues
		}
		s.sites = s.sites.narrowedBy(cues)
		s.aside = s.aside || slices.Contains(cues, cueAside)
		s.onAccess = s.onAccess || slices.Contains(cues, cueAuthHeading)
		s.onLicence = slices.Contains(cues, cueLicensed)
	}
	return s
}

// add reads a passage. A sentence that names a deployment sets the subject for those that follow it.
func (d *documentation) add(text inventory.Text, context statement) {
	for _, sentence := range documentationLexicon().Read(text) {
		context.Sentence, context.sites = sentence, context.sites.narrowedBy(sentence.Cues())
		d.statements = append(d.statements, context)
	}
}

// sectionAt is the section in which a line of a file lies.
func (d documentation) sectionAt(file string, line int) section {
	blocks := d.blocks[file]
	if i := sort.Search(len(blocks), func(i int) bool { return blocks[i].Line > line }); i > 0 {
		return blocks[i-1].section
	}
	return section{sites: anywhere}
}

// about keeps what applies to a place. Where a server can also be run by the team, a
// statement counts for the hosted service only if it says so, or is on signing in with OAuth.
func (d documentation) about(p *place) documentation {
	d.statements = slices.DeleteFunc(slices.Clone(d.statements), func(s statement) bool {
		unmarked := s.sites&local != 0 && !(s.onAccess && s.Has(cueOAuth) && s.sites == anywhere)
		return s.sites&p.site == 0 || p.site == hosted && p.hasTwin && unmarked
	})
	d.code = slices.DeleteFunc(slices.Clone(d.code), func(b block) bool { return b.sites&p.site == 0 })
	return d
}

// with lists the statements that have a cue and are more than a heading or a plan.
func (d documentation) with(cue prose.Cue) []statement {
	var found []statement
	for _, s := range d.statements {
		if s.Has(cue) && s.kind != inventory.Heading && !s.Has(cuePending) && !s.isQuestionOrLink() {
			found = append(found, s)
		}
	}
	return found
}

// isQuestionOrLink is true of a question, and of a line of a table of contents.
func (s statement) isQuestionOrLink() bool {
	text := strings.Trim(s.String(), "*- \n")
	return strings.HasSuffix(text, "?") || strings.HasPrefix(text, "[") && strings.Index(text, ")") == len(text)-1
}

// first quotes the first statement that has a cue. Its quote is empty if there is none.
func (d documentation) first(cue prose.Cue) inventory.Citation {
	if found := d.with(cue); len(found) > 0 {
		return found[0].Cite(cue)
	}
	return inventory.Citation{}
}

// notices lists the statements that the project itself is deprecated. Further down, a bare
// "Deprecated" is about a tool or an option.
func (d documentation) notices() []statement {
	return slices.DeleteFunc(slices.Clone(d.statements), func(s statement) bool {
		return !s.Has(cueDeprecated) || s.kind == inventory.TableRow || !s.opening && !s.Has(cueThisProject)
	})
}

// licence is the statement that names the project's licence, or nil.
func (d documentation) licence() *statement {
	for _, s := range d.with(cueLicence) {
		if s.onLicence || s.Has(cueLicensed) && s.Has(cueThisProject) {
			return &s
		}
	}
	return nil
}

func stated(c inventory.Citation) bool { return c.Quote != "" }
