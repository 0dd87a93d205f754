package deployment

import (
	"slices"
	"sort"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
)

// statement is a sentence of the documentation in its section.
type statement struct {
	sentence
	section
	kind inventory.PassageKind
	// isConditional is true from the first "if" or "can" of its passage on.
	isConditional bool
}

// block is a passage that is not prose, or the place of one that is.
type block struct {
	inventory.Passage
	section
}

// Documentation is the prose about the server as a whole: no asides, code or tool entries.
type Documentation struct {
	statements []statement
	byCue      map[lexicon.Cue][]int // indexes statements
	blocks     map[string][]block    // by file, in order
	code       []block
}

func readDocumentation(server *inventory.Server) Documentation {
	docs := Documentation{blocks: map[string][]block{}}
	docs.add(server.Description, statement{section: section{sites: Anywhere, opening: true}, kind: inventory.Paragraph})
	var o outline
	for _, passage := range server.Passages {
		if passage.File != o.file || o.cues == nil {
			isFurther := slices.ContainsFunc(server.Files, func(file inventory.File) bool { return file.IsFurther && file.Name() == passage.File })
			o = outline{file: passage.File, isFurther: isFurther, cues: map[string][]lexicon.Cue{}}
		}
		b := block{passage, o.sectionOf(passage)}
		docs.blocks[passage.File] = append(docs.blocks[passage.File], b)
		switch {
		case b.aside || passage.OfCapability || passage.Kind == inventory.Comment || statesNothing(passage):
		case passage.Kind == inventory.Code:
			docs.code = append(docs.code, b)
		default:
			docs.add(passage.Text, statement{section: b.section, kind: passage.Kind})
		}
	}
	docs.index()
	return docs
}

func (d *Documentation) index() {
	d.byCue = map[lexicon.Cue][]int{}
	for i := range d.statements {
		for _, c := range d.statements[i].Cues() {
			d.byCue[c] = append(d.byCue[c], i)
		}
	}
}

// statesNothing is true of an unticked item; a row of ticks, which compares products or lists plans;
// a table of contents in HTML; and a passage that is one quotation, such as a prompt to try.
func statesNothing(p inventory.Passage) bool {
	isUnticked := strings.HasPrefix(strings.TrimLeft(p.Value, "-* "), "[ ]")
	isRowOfTicks := p.Kind == inventory.TableRow && strings.Contains(p.Value, "| ✅ |") && !strings.Contains(p.Value, "`")
	isContents := strings.Count(p.Value, `href="#`) > 2
	text := strings.NewReplacer("“", `"`, "”", `"`).Replace(strings.Trim(p.Value, "-*_>. "))
	isQuotation := p.Kind == inventory.Paragraph && strings.HasPrefix(text, `"`) && strings.Index(text[1:], `"`) == len(text)-2
	return isUnticked || isRowOfTicks || isContents || isQuotation
}

// add reads a passage. A sentence that names a deployment sets the subject for those that follow it.
func (d *Documentation) add(text inventory.Text, context statement) {
	for _, s := range readSentences(text) {
		context.sentence, context.sites = s, context.sites.narrowedBy(s.Cues())
		context.isConditional = context.isConditional || s.Has(cue.Conditional)
		d.statements = append(d.statements, context)
	}
}

// blockAt is the block in which a line of a file lies, or else an empty one that applies anywhere.
func (d Documentation) blockAt(file string, line int) block {
	blocks := d.blocks[file]
	if i := sort.Search(len(blocks), func(i int) bool { return blocks[i].Line > line }); i > 0 {
		return blocks[i-1]
	}
	return block{section: section{sites: Anywhere}}
}

// WholeLine widens the quote of a bare name to its line, where that is short.
func (d Documentation) WholeLine(c inventory.Citation) inventory.Citation {
	const longestLine, longestBlock = 90, 4096
	b := d.blockAt(c.File, c.Line)
	offset := 0
	for line := range strings.Lines(b.Value[:min(len(b.Value), longestBlock)]) {
		wide := b.Excerpt(offset, offset+len(strings.TrimRight(line, ", \\\r\n")))
		if wide.Line == c.Line && len(wide.Quote) <= longestLine && strings.Contains(wide.Quote, c.Quote) {
			return wide
		}
		offset += len(line)
	}
	return c
}

// about keeps what applies to a place. OAuth belongs to HTTP, so a section on it counts for a hosted service too.
func (d Documentation) about(p *Place) Documentation {
	d.code = lists.Where(d.code, func(b block) bool { return b.sites&p.Site != 0 })
	return d.where(func(s statement) bool {
		isOnOAuth := s.sites == Anywhere && s.onAccess && s.Has(cue.OAuth)
		return p.isSubjectOf(s.sites) || isOnOAuth
	})
}

func (d Documentation) where(keep func(statement) bool) Documentation {
	d.statements = lists.Where(d.statements, keep)
	d.index()
	return d
}

func (d Documentation) having(c lexicon.Cue) []statement {
	return lists.Map(d.byCue[c], func(i int) statement { return d.statements[i] })
}

// with lists the statements that have a cue and are more than a heading or a plan.
func (d Documentation) with(c lexicon.Cue) []statement {
	return lists.Where(d.having(c), func(s statement) bool {
		isOnTopicOnly := s.isFurther && lists.Among(c, cue.Early, cue.Warning) && !s.isOnProject()
		return s.isProse() && !s.Has(cue.Pending) && !isOnTopicOnly
	})
}

// isProse is false of a heading, a question, and a line of a table of contents.
func (s statement) isProse() bool {
	text := strings.Trim(s.String(), "*- \n")
	isLink := strings.HasPrefix(text, "[") && strings.Index(text, ")") == len(text)-1
	return s.kind != inventory.Heading && !strings.HasSuffix(text, "?") && !isLink
}

// Quote quotes the first statement that has a cue, and any others that are given.
func (d Documentation) Quote(c lexicon.Cue, also ...lexicon.Cue) inventory.Citation {
	found := d.with(c)
	for _, other := range also {
		found = slices.DeleteFunc(found, func(s statement) bool { return !s.Has(other) })
	}
	// A whole sentence says more than a label in a list of features.
	return firstOrAny(found, func(s statement) bool { return isSentence(s.String()) }).Cite(c)
}

// QuoteNaming quotes the first statement that has a cue and a name.
func (d Documentation) QuoteNaming(c lexicon.Cue, name string) inventory.Citation {
	return lists.Find(d.with(c), func(s statement) bool { return s.names(name) }).CiteWords(name)
}

// VariablesIn lists the variables that statements with a cue name.
func (d Documentation) VariablesIn(c lexicon.Cue) (names []string) {
	for _, s := range d.with(c) {
		names = append(names, lists.Where(namesIn(s.String()), func(name string) bool { return kindOfName(name) == inventory.Variable })...)
	}
	return text.Distinct(names)
}

// Heading quotes the first heading that has a cue.
func (d Documentation) Heading(c lexicon.Cue) inventory.Citation {
	return lists.Find(d.having(c), func(s statement) bool { return s.kind == inventory.Heading }).Cite(c)
}

func isSentence(text string) bool { return strings.Count(strings.TrimSpace(text), " ") >= 3 }
