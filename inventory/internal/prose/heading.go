package prose

import (
	"cmp"
	"slices"

	"github.com/mcpvet/mcpvet/inventory/internal/outline"
	"github.com/mcpvet/mcpvet/inventory/internal/span"
)

// scanHeading reads a heading that names a capability, with its section.
func (s *scanner) scanHeading(i int) int {
	heading := &s.Blocks[i]
	isBelow := func(block *outline.Block) bool { return len(block.Above) > len(heading.Above) }
	body := s.bodyOf(i, func(block *outline.Block) bool { return !isBelow(block) || s.opensEntry(block) })
	end := i + 1 + len(body)
	if heads := s.sharers(heading, body); heads != nil {
		for _, h := range heads {
			s.readBody(&s.add(h, tools, certain, 0).Entry, i, body, 0)
		}
		return end - 1
	}
	h, weight := s.headingName(heading)
	if weight < likely && s.section.is(tools, operations, prompts) {
		if named := nameInBody(body); judge(named, tools) == certain {
			named.title, named.rest = PlainTitle(heading.Words()), span.Span{}
			h, weight = named, certain
		}
	}
	if weight == byCompany && !isHyphenatedPhrase(h.name.Text) && hasParameters(body) {
		if s.section == tools {
			weight = certain
		} else if h.marking == code {
			weight = likely
		}
	}
	hasSubsections := end < len(s.Blocks) && isBelow(&s.Blocks[end])
	if weight > unlikely && isGroup(h, body, hasSubsections) {
		weight = unlikely
	}
	c := s.add(h, s.section, weight, 0, Extent{i, i})
	if c.company = (company{run: -1, level: heading.Level}); len(s.above) > 0 {
		c.company.run -= s.above[len(s.above)-1].At
	}
	if weight == unlikely || weight == byCompany && !hasParameters(body) {
		if len(body) > 0 && body[0].Kind == outline.Paragraph {
			c.Description = body[0].Span
		}
		return i
	}
	if c.Title.IsEmpty() && heading.Level != outline.SummaryLevel && len(body) > 0 && len(titleWords(h.rest.Text)) <= 6 {
		c.Title, c.Description = h.rest, span.Span{}
	}
	s.readBody(&c.Entry, i, body, 0)
	c.Description = firstSpan(c.Description, h.rest)
	return end - 1
}

// sharers are the tools in a heading such as "get_note / add_note", which share a section.
func (s *scanner) sharers(heading *outline.Block, body []outline.Block) []head {
	// Each name gets a copy of the section, so it must be short.
	const mostBytes = 4096
	isShort := len(body) == 0 || body[len(body)-1].End()-body[0].At <= mostBytes
	heads := nameList(heading.Words())
	isOther := func(h head) bool { return !h.isLower() || !h.isAction() }
	if s.section != tools || !isShort || len(heads) < 2 || len(heads) > mostSharing || slices.ContainsFunc(heads, isOther) {
		return nil
	}
	return heads
}

func (s *scanner) headingName(heading *outline.Block) (head, certainty) {
	under := topicUnder(heading.Above, s.outermost)
	h := readHead(heading.Words())
	h.standsAlone = true
	// "get_note tool" is as good as "get_note".
	isName := h.marking == code || h.isCompound() && h.isLower()
	if kind := kindStated(h.rest.Text); kind != anything && isName {
		under, h.rest, h.isSetOff = kind, span.Span{}, true
	}
	weight := h.orCertain(judge(h, under), under.is(tools, prompts))
	if titled := readTitledHead(heading.Words()); weight < likely && !titled.name.IsEmpty() {
		if under != foreign {
			titled.says = kindStated(titled.label)
		}
		titled.standsAlone = titled.says != anything
		return titled, titled.orCertain(judge(titled, cmp.Or(titled.says, under)), titled.standsAlone)
	}
	return h, weight
}

// opensEntry is true for a sub-heading that names a capability of its own.
func (s *scanner) opensEntry(block *outline.Block) bool {
	if block.Kind != outline.Heading {
		return false
	}
	title, v := titleWords(block.Words().Text), vocabulary()
	namesPart := v.Input.HasAny(title) || v.Output.HasAny(title) || v.Example.HasAny(title) || v.Detail.HasAny(title)
	h, weight := s.headingName(block)
	namesAction := weight >= likely && h.isAction()
	return !namesPart || len(title) > 3 || namesAction
}
