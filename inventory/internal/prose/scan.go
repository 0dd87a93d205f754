package prose

import (
	"cmp"
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/outline"
	"github.com/mcpvet/mcpvet/inventory/internal/span"
)

// scanner walks the blocks once and collects every name that may be a capability.
type scanner struct {
	Document
	// hasRecords is true when each tool of a typed document starts with a "Name:" line.
	hasRecords bool
	// outermost is the topic of the document as a whole.
	outermost topic
	found     []*candidate

	above   []outline.Title
	section topic // of the headings above
	// isUnderTools is true under a heading within a list of tools, whatever that heading says.
	isUnderTools bool
	// subsection is the heading that sorts a list of tools, and listsValues is true when it may rather be of results or choices.
	subsection  span.Span
	listsValues bool
	// labels holds, for each depth of list, the topic and the group that introduce it.
	labels []label
	run    int // counts the lists, tables and lines of names
	table  toolTable
}

type label struct {
	topic topic
	group span.Span
	// isNews is true for "New tools:", which are real even in a list of changes.
	isNews bool
}

func isPlan(title outline.Title) bool { return vocabulary().Planned.HasAny(titleWords(title.Text)) }

func (s *scanner) scan() {
	for i := 0; i < len(s.Blocks) && !s.isFull(); i++ {
		block := &s.Blocks[i]
		s.enter(block, i == 0)
		switch {
		case block.Kind == outline.Heading:
			i = s.scanHeading(i)
		case block.Kind == outline.Row:
			s.scanRow(i)
		case block.Kind == outline.Code:
			s.scanCode(i)
		case block.Kind == outline.Paragraph && block.OpensItem:
			i = s.scanItem(i)
		case block.Kind == outline.Paragraph && block.Depth == 0:
			i = s.scanParagraph(i)
		}
	}
}

func (s *scanner) isFull() bool { return len(s.found) > mostCandidates }

// enter brings the topic up to date with the headings above a block.
func (s *scanner) enter(block *outline.Block, isFirst bool) {
	if !isFirst && slices.EqualFunc(s.above, block.Above, func(a, b outline.Title) bool { return a.At == b.At }) {
		return
	}
	s.above, s.section, s.labels = block.Above, topicUnder(block.Above, s.outermost), nil
	s.subsection, s.listsValues = span.Span{}, false
	s.isUnderTools = len(s.above) > 1 && topicUnder(s.above[:len(s.above)-1], s.outermost) == tools
	if s.isUnderTools && s.section == tools {
		nearest := s.above[len(s.above)-1]
		title := titleWords(nearest.Text)
		s.subsection, s.listsValues = PlainTitle(nearest.Span), len(title) <= 3 && vocabulary().ValueList.Has(lastOf(title))
	}
	s.run++
}

// topicAt is the topic of a list at some depth: the nearest label's, or else the section's.
func (s *scanner) topicAt(depth int) topic {
	for _, l := range slices.Backward(lists.First(s.labels, depth)) {
		isShipped := l.isNews && !slices.ContainsFunc(s.above, isPlan)
		overridesSection := s.section != foreign || s.IsTyped || isShipped
		if l.topic != anything && overridesSection {
			return l.topic
		}
	}
	return s.section
}

func (s *scanner) setLabel(depth int, l label) {
	outer := make([]label, depth)
	copy(outer, s.labels)
	s.labels = append(outer, l)
}

// groupAt is the label or heading that sorts a tool among others.
func (s *scanner) groupAt(depth int) span.Span {
	for _, l := range slices.Backward(lists.First(s.labels, depth)) {
		if !l.group.IsEmpty() {
			return l.group
		}
	}
	return s.subsection
}

// add notes a name that stands in some blocks.
func (s *scanner) add(h head, under topic, weight certainty, depth int, extents ...Extent) *candidate {
	if weight == certain && under == tools && !s.IsTyped && s.mayBeValue(h) {
		weight = byCompany
	}
	c := &candidate{Entry: h.entry(cmp.Or(h.says, under).kind()), certainty: weight, company: company{s.run, depth}}
	if group := s.groupAt(depth); len(group.Text) < 100 {
		c.Group = group
	}
	c.Extents = extents
	if !s.isFull() {
		s.found = append(s.found, c)
	}
	return c
}

// bodyOf is the blocks that follow one, up to the first that ends its entry.
func (s *scanner) bodyOf(i int, ends func(*outline.Block) bool) []outline.Block {
	end := i + 1
	for end < len(s.Blocks) && !ends(&s.Blocks[end]) {
		end++
	}
	return s.Blocks[i+1 : end]
}

// scanItem reads a list item that names a capability, with what is nested in it. Like its siblings, it returns the last block used.
func (s *scanner) scanItem(i int) int {
	item := &s.Blocks[i]
	under := s.topicAt(item.Depth)
	body := s.bodyOf(i, func(block *outline.Block) bool {
		return block.Depth < item.Depth || block.Depth == item.Depth && block.OpensItem
	})
	h := s.readHead(item.Span)
	weight := s.weigh(h, under)
	titled := readTitledHead(item.Span)
	if isDescribed := !titled.rest.IsEmpty() || len(body) > 0; isDescribed && weight < likely && !titled.name.IsEmpty() {
		h, weight = titled, s.weigh(titled, under)
	}
	headsOthers := weight > unlikely && h.marking != code && isGroup(h, body, false)
	if s.scanNames(item.Span, under, item.Depth, i) || weight == unlikely || headsOthers {
		if weight == unlikely && h.marking == code {
			s.add(h, under, unlikely, item.Depth)
		}
		s.scanMentions(item.Span, under)
		s.setLabel(item.Depth, labelOf(item.Span, true))
		return i
	}
	c := s.add(h, under, weight, item.Depth, Extent{i, i})
	if weight < likely && under != tools && !hasParameters(body) {
		s.setLabel(item.Depth, label{})
		return i
	}
	c.Description = span.Span{}
	for line := range h.rest.Lines() { // the later ones may be labelled details
		s.continueEntry(&c.Entry, line.Trim(""))
	}
	return s.readBody(&c.Entry, i, body, item.Depth)
}

func labelOf(text span.Span, isItem bool) label {
	l := label{topic: introduces(text)}
	l.isNews = l.topic == tools && slices.ContainsFunc(titleWords(text.Text), func(word string) bool { return among(word, "new", "added") })
	if name, rest, found := cutLabel(text); found && rest.IsEmpty() && l.topic == anything && len(titleWords(name)) <= 4 {
		l.group = PlainTitle(text)
	}
	if isItem && l.topic == anything && len(titleWords(text.Text)) == 1 {
		l.topic = introduces(span.Of(text.Text + ":"))
	}
	return l
}

// scanParagraph reads lines that each name a capability, or else takes the paragraph as a label.
func (s *scanner) scanParagraph(i int) int {
	paragraph := s.Blocks[i].Span
	if !s.IsTyped || s.topicAt(1) == inputs {
		s.labels = nil
	}
	s.run++
	if named := s.scanLines(paragraph, i); len(named) == 1 && !named[0].isMention && named[0].certainty >= likely {
		return s.scanParagraphEntry(named[0], i)
	}
	s.scanMentions(paragraph, s.section)
	if l := labelOf(paragraph, false); !s.IsTyped || l.topic != anything {
		s.setLabel(0, l)
	}
	return i
}

// scanParagraphEntry reads the blocks under a name that stands as a paragraph in place of a heading.
func (s *scanner) scanParagraphEntry(c *candidate, i int) int {
	body := s.bodyOf(i, func(block *outline.Block) bool {
		h := readHead(block.Span)
		leavesEntry := s.weigh(h, s.topicAt(1)) >= likely || s.IsTyped && !isDetailLabel(block.Span)
		isOutermost := block.Kind == outline.Paragraph && block.Depth == 0
		return block.Kind == outline.Heading || isOutermost && leavesEntry
	})
	if !onlyListsActions(body) {
		return s.readBody(&c.Entry, i, body, 0)
	}
	if !soundsLikeAction(c.Name.Text) {
		c.certainty = unlikely
	}
	return i
}
