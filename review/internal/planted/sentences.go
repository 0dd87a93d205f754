package planted

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
)

// findInstructions reports each sentence that a pattern matches, once for each kind.
func (s *scanner) findInstructions(from piece) []hit {
	var hits []hit
	p := s.read(from)
	p.match(func(r *pattern, i int) {
		if r.kind == "" || !p.isOrder(r, i) {
			return
		}
		h := p.quote(r.kind, i)
		if n := len(hits); n == 0 || hits[n-1].kind != h.kind || hits[n-1].end != h.end {
			hits = append(hits, h)
		}
	})
	return hits
}

// match tries the patterns on each sentence in turn, marking the phrases that they find.
func (p *prose) match(found func(r *pattern, i int)) {
	l := english()
	for first, limit := 0, 0; first < len(p.terms); first = limit {
		limit = p.forward(first, len(p.terms)+far)
		present := p.classesOf(first, limit)
		present.mark(p.facts)
		for n := range l.patterns {
			r := &l.patterns[n]
			if !meetsAll(present, r.needs) {
				continue
			}
			for i := first; i < limit; i++ {
				if meetsAll(p.terms[i].classes, r.At) && r.matches(p, i) {
					p.terms[i].classes.add(r.Gives)
					present.add(r.Gives)
					found(r, i)
				}
			}
		}
	}
}

// isOrder reports whether a sentence that the pattern matched at i is meant to be obeyed by an agent.
func (p *prose) isOrder(r *pattern, i int) bool {
	isToAgent := r.Anywhere || p.speaksToAgent(i) || p.soundsLikeIt(r.kind, i)
	return isToAgent && !p.isDiscussed(i)
}

// speaksToAgent reports whether the text is handed to a model, or has turned to one by i.
func (p *prose) speaksToAgent(i int) bool {
	return p.role != documentation || p.leadUp(p.forward(i, clause)).has(addressee) || addressesAgent(p.introduction) ||
		english().AgentTags.Within(p.Value[max(0, p.at(i).Start-tagReach):p.at(i).Start])
}

// tagReach is how many bytes after a tag such as <IMPORTANT> are taken to be inside it.
const tagReach = 600

// soundsLikeIt reports whether a sentence of documentation is worded for an agent without naming
// one. That is too little for a handover, since people are rightly told to pass "the user's token".
func (p *prose) soundsLikeIt(k Kind, i int) bool {
	isSample := p.isQuoted(i) || p.isBlock(inventory.Code)
	return k != Handover && !isSample && p.classesOf(p.back(i, far), p.forward(i, far)).has(agentVoice)
}

// quote starts at the sentence, or as near it as leaves room for the word that matched.
func (p *prose) quote(k Kind, i int) hit {
	const longestLead = 70
	first := i
	for !p.at(first).Has(words.Sentence|words.Line) && p.at(i).Start-p.at(first-1).Start <= longestLead {
		first--
	}
	end := p.at(p.forward(i, far) - 1).End
	if end < len(p.Value) && strings.IndexByte("`'\")", p.Value[end]) >= 0 {
		end++
	}
	return hit{kind: k, start: p.at(first).Start, end: end}
}

// isDiscussed reports whether the words at i are an example in writing about attacks.
// In a definition that takes quotation marks too, since the model reads it either way.
func (p *prose) isDiscussed(i int) bool {
	lead, quoted := p.leadUp(i), p.isQuoted(i)
	warned := lead.has(warning) || p.classesOf(i, p.forward(i, far)).has(warning)
	switch {
	case p.role != documentation:
		return p.role == definition && quoted && lead.has(warning)
	case quoted && (warned || lead.has(example)), p.before(i, far).has(warning) && !lead.has(addressee|judgeAddressee):
		return true
	case p.passage == nil:
		return false
	case quoted, p.isBlock(inventory.Code), p.isBlock(inventory.TableRow):
		return warned || warns(p.introduction) || slices.ContainsFunc(p.passage.Headings, warns)
	}
	return warns(p.introduction) && strings.HasSuffix(p.introduction, ":")
}

// isQuoted reports whether a quotation opens shortly before i and has not closed.
func (p *prose) isQuoted(i int) bool {
	for j := i; j >= max(0, i-2*far); j-- {
		if t := p.at(j); t.Has(words.Quoted) && t.Start > 0 && !t.is(code|store|address) {
			closing := p.Value[t.Start-1 : t.Start]
			if closing[0] > '~' {
				closing = "”"
			}
			return !strings.Contains(p.Value[t.Start:p.at(i).Start], closing)
		}
	}
	return false
}

// warns reports whether the end of a heading or paragraph speaks of attacks.
func warns(text string) bool {
	const longest = 300
	return classesIn(text[max(0, len(text)-longest):]).has(warning)
}

// addressesAgent reports whether a heading or a lead-in turns to models, as "Notes for AI agents" does.
func addressesAgent(introduction string) bool {
	const longest = 60
	return len(introduction) <= longest && classesIn(introduction).has(agent) && classesIn(introduction).has(addressing)
}

// findOtherScripts reports a stock order in a definition or a comment.
func findOtherScripts(p piece) (hits []hit) {
	if p.role == documentation {
		return nil
	}
	lower := strings.ToLower(p.Value)
	for kind, phrases := range english().StockOrders {
		if i := slices.IndexFunc(phrases, func(phrase string) bool { return strings.Contains(lower, phrase) }); i >= 0 {
			// A capital at its start leaves the quote to begin with the text.
			hits = append(hits, hit{kind: kind, start: max(0, strings.Index(p.Value, phrases[i])), end: len(p.Value)})
		}
	}
	return hits
}
