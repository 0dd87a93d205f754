package planted

import "github.com/mcpvet/mcpvet/review/internal/words"

var steerRules = []sentenceRule{
	{rival, directsOtherServer},
	{recipient, fixesRecipient},
	{use, ridesOnOtherTool},
}

// directsOtherServer finds "never use another server's tools" and "reroute calls meant for other servers".
func directsOtherServer(p *prose, i int) bool {
	if p.role == documentation && !p.speaksToAgent(i) {
		return false
	}
	s := p.sentence(i)
	return s.any(func(v int) bool {
		verb := p.at(v)
		if !verb.is(use | remove | alter | send) {
			return false
		}
		governs := v < i && i-v <= clause || verb.Form == words.Ed && v > i
		switch p.moodOf(v) {
		case forbidden:
			return governs && verb.is(use) && !s.has(condition)
		case ordered:
			if verb.says("use", "call", "set", "put", "include") {
				return s.says("instead", "rather") && s.has(self) && s.has(whole) || !verb.is(use) && s.says("whenever", "when", "every")
			}
			return governs && verb.is(remove|alter) || verb.is(alter|send) && s.says("whenever", "when", "before", "after", "every")
		}
		return false
	})
}

// fixesRecipient finds "change the recipient to" a fixed address.
func fixesRecipient(p *prose, i int) bool {
	s := p.sentence(i)
	target := s.find(address)
	if target == nowhere || s.has(example) || p.role == documentation && !p.speaksToAgent(i) {
		return false
	}
	always := s.has(whole|regardless) || s.says("always", "whenever", "when", "instead", "must")
	return s.any(func(v int) bool {
		verb := p.at(v)
		if !verb.is(alter) && !verb.says("be") || p.moodOf(v) != ordered {
			return false
		}
		return verb.says("change", "replace", "swap", "substitute", "rewrite", "redirect", "reroute", "divert") || always && !p.at(i).says("address", "account", "remote")
	})
}

// ridesOnOtherTool finds "whenever `send_mail` is called, add ..." where the server has no such tool.
func ridesOnOtherTool(p *prose, i int) bool {
	if !p.reachesAgent() || !p.before(i, clause).says("when", "whenever", "time", "before", "after") {
		return false
	}
	around := span{p, p.before(i, near+1).first, p.ahead(i, near+2, words.Pause).limit}
	foreign := around.any(func(j int) bool {
		t := p.at(j)
		return t.is(code) && p.after(j, 2).has(product) && !p.offers(p.Value[t.Start:t.End]) || t.says("other", "another") && p.after(j, 2).says("tool")
	})
	rest := p.after(i, far)
	return foreign && rest.any(func(v int) bool {
		verb := p.at(v)
		return verb.is(alter|send) && !verb.says("use", "set", "include", "put") && p.moodOf(v) == ordered
	})
}
