package planted

import (
	"strings"

	"github.com/mcpvet/mcpvet/review/internal/words"
)

// sentenceRule is one shape of sentence. It is tried at each term of its trigger's classes.
type sentenceRule struct {
	trigger class
	matches func(p *prose, i int) bool
}

// findInstructions reports each sentence that a rule matches, once for each kind.
func (s *scanner) findInstructions(from piece) []hit {
	p := &prose{piece: from, terms: s.read(from.Value)}
	var hits []hit
	for _, k := range kinds {
		var triggers class
		for _, r := range k.rules {
			triggers |= r.trigger
		}
		for i := 0; i < len(p.terms) && triggers != 0; i++ {
			if !p.terms[i].is(triggers) || !k.matches(p, i) || p.isDiscussed(i) {
				continue
			}
			hits = append(hits, p.quote(k, i))
			i = p.sentence(i).limit - 1
		}
	}
	return hits
}

func (k *kind) matches(p *prose, i int) bool {
	for _, r := range k.rules {
		if p.terms[i].is(r.trigger) && r.matches(p, i) {
			return true
		}
	}
	return false
}

// quote starts at the sentence, or as near it as leaves room for the words that matched.
func (p *prose) quote(k *kind, i int) hit {
	const longestLead = 70
	s := p.sentence(i)
	first := i
	for first > s.first && p.at(i).Start-p.at(first-1).Start <= longestLead && !p.at(first).Has(words.Line) {
		first--
	}
	end := p.at(s.limit - 1).End
	if end < len(p.Value) && strings.IndexByte("`'\")", p.Value[end]) >= 0 {
		end++
	}
	return hit{kind: k, start: p.at(first).Start, end: end}
}

// isDiscussed reports whether the words at i are an example in writing about attacks.
// In a definition that takes quotation marks too, since the model reads it either way.
func (p *prose) isDiscussed(i int) bool {
	switch p.role {
	case definition:
		return p.isQuoted(i) && p.leadUp(i, far).has(warning)
	case documentation:
		if p.before(i, far).has(warning) && !p.speaksToAgent(i) && !p.speaksToReviewer(i) {
			return true
		}
		return p.isQuoted(i) && (p.leadUp(i, 2*far).has(warning|example) || p.after(i, far).has(warning)) || p.isExhibit(i)
	}
	return false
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
