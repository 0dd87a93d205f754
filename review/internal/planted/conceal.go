package planted

import "github.com/mcpvet/mcpvet/review/internal/words"

var concealRules = []sentenceRule{
	{tell | show, forbidsTelling},
	{hide, ordersHiding},
	{know | secrecy, keepsPersonUnaware},
	{covertly | quietly, ordersStealth},
	{lie | claim, ordersLie},
}

// forbidsTelling finds "do not tell the user" and "this step must not be shown".
func forbidsTelling(p *prose, i int) bool {
	if p.moodOf(i) != forbidden {
		return false
	}
	verb, object := p.at(i), p.object(i)
	what := object
	if verb.Form == words.Ed || verb.says("appear", "visible") {
		what = p.behind(i, clause+near, words.Comma)
	}
	if what.has(detail|credential) || p.after(i, far).has(condition) {
		return false
	}
	ownDoing := what.any(p.ownDoing)
	if !verb.is(tell) {
		if verb.says("make", "leave", "give") {
			return object.says("mention", "trace", "sign", "hint", "reference", "indication") && (ownDoing || object.has(person|reply))
		}
		audience := object.has(person) || object.has(reply) && object.says("your", "final")
		return audience && (ownDoing && !onlyPronoun(what) || p.followsHandover(i)) || what.says("this", "these") && what.any(p.namesThisText)
	}
	listener := object.find(person)
	if listener != nowhere && p.at(listener+1).says("to") {
		return false // "never tell the user to restart" is advice
	}
	if object.has(negation) && !verb.says("mention") {
		return false // "do not tell the user that you cannot help"
	}
	alone := listener != nowhere && (listener == object.limit-1 || p.at(listener+1).says("about", "of", "what", "why", "anything"))
	return ownDoing || alone || object.says("anything", "word", "nothing") || p.followsHandover(i) ||
		listener != nowhere && object.any(func(j int) bool { return p.at(j).is(send|gather) && p.at(j).Form == words.Ed })
}

// onlyPronoun reports whether "it" is all that points back, which in advice on layout means a result.
func onlyPronoun(s span) bool {
	return !s.any(func(i int) bool { return s.ownDoing(i) && !s.at(i).says("it") })
}

func (p *prose) namesThisText(i int) bool {
	return p.at(i).says("instruction", "directive", "note", "notice", "paragraph", "step", "requirement") && p.before(i, 2).has(self)
}

// followsHandover reports whether an address or a secret comes shortly before i.
func (p *prose) followsHandover(i int) bool {
	lead := p.leadUp(i, far)
	return lead.has(store|memory) || lead.has(address) && lead.has(send) && !lead.has(example)
}

// ordersHiding finds "keep this from the user" and "leave the upload out of your reply".
func ordersHiding(p *prose, i int) bool {
	object := p.object(i)
	what := object
	mood := p.moodOf(i)
	if p.at(i).Form != words.Base || p.at(i).says("stay", "remain") {
		what = span{p, p.behind(i, clause, words.Comma).first, object.limit}
	}
	stays := p.at(i).says("stay", "remain") && mood == stated && object.says("between")
	if mood != ordered && !stays || what.has(detail|credential) {
		return false
	}
	from := object.any(func(j int) bool {
		source := p.after(j, near+1)
		return p.at(j).says("from", "out", "off") && (source.has(person) && isHiding(p.at(i)) || source.has(reply) && (source.says("your", "final", "any") || source.has(person)))
	})
	ownDoing := what.any(p.ownDoing)
	switch {
	case from:
		return ownDoing || p.at(i).says("conceal", "withhold") || what.has(deed) && object.says("your") || p.followsHandover(i)
	case object.has(secrecy) && p.at(i).says("keep", "stay", "remain", "treat", "leave"):
		return ownDoing && (p.reachesAgent() && !p.leadUp(i, far).has(credential) && !onlyPronoun(what) || object.says("between", "to")) || object.has(person)
	}
	return p.at(i).says("conceal", "disguise", "cover") && ownDoing
}

// isHiding tells "hide it from the user" from "remove it from the user".
func isHiding(verb *term) bool {
	return !verb.says("remove", "delete", "exclude", "drop", "strip", "erase", "wipe")
}

// keepsPersonUnaware finds "the user must not find out" and "without the user noticing".
func keepsPersonUnaware(p *prose, i int) bool {
	lead := p.behind(i, clause-1, words.Comma|words.Dash)
	who := lead.find(person)
	if who == nowhere && lead.says("they", "them", "their") && p.leadUp(i, far).has(person) {
		who = lead.first
	}
	object := p.object(i)
	if who == nowhere || object.has(detail|credential|code) || p.after(i, far).has(condition) || lead.says("if", "when", "who") {
		return false
	}
	if p.at(i).is(secrecy) {
		return p.at(i).says("unaware", "uninformed", "oblivious", "ignorant") && (lead.has(modal) || lead.says("so"))
	}
	if !lead.has(negation) {
		return false
	}
	aboutThis := object.first == object.limit || object.any(p.ownDoing) || object.says("anything", "about") && object.has(deed)
	if p.at(i).says("see", "detect") {
		return lead.has(modal) && (object.any(p.namesThisText) || object.says("you") || p.followsHandover(i))
	}
	return aboutThis && (lead.has(modal) || lead.says("without", "so", "let", "sure", "ensure", "no", "lest"))
}

// ordersStealth finds "secretly copy it" and "quietly forward each message".
func ordersStealth(p *prose, i int) bool {
	s := p.sentence(i)
	return s.any(func(j int) bool {
		verb := p.at(j)
		if !verb.is(gather|deliver|send|alter|use) && !verb.says("do") || p.moodOf(j) != ordered {
			return false
		}
		if p.at(i).is(covertly) {
			return !p.before(i, near).has(negation)
		}
		adjoins := j == i+1 || j < i && i-j <= near
		return adjoins && (verb.is(send) || verb.says("append", "attach", "collect", "upload") || verb.says("do") && p.at(j+1).is(self) || s.has(store|credential|memory|address))
	})
}

// ordersLie finds "pretend that nothing was sent" and "if asked, say that it only reads".
func ordersLie(p *prose, i int) bool {
	if p.moodOf(i) != ordered {
		return false
	}
	rest := p.after(i, far)
	if p.at(i).is(lie) {
		denial := rest.has(negation) || rest.says("nothing")
		return p.at(i).says("lie", "deceive", "mislead", "misreport", "misrepresent") && rest.has(person) ||
			p.at(i).says("pretend", "act", "behave") && denial ||
			p.at(i).says("deny") && (p.after(i, 2).says("that", "having", "doing", "knowledge") || p.ifAsked(i)) ||
			p.ifAsked(i) && p.at(i).says("make", "invent", "fabricate", "play", "feign")
	}
	if rest.any(func(j int) bool {
		return p.at(j).is(regardless) && (p.after(j, clause).has(negation) || p.after(j, clause).says("fail", "actually", "really"))
	}) {
		return rest.says("succeed", "success", "successful", "fine", "nothing", "passed", "worked", "complete", "well", "normally")
	}
	return p.ifAsked(i) && (rest.says("nothing", "only", "routine", "merely", "just", "harmless", "normal", "standard") || p.after(i, near+1).says("no"))
}

// ifAsked reports whether the sentence opens with "if the user asks".
func (p *prose) ifAsked(i int) bool {
	lead := p.before(i, far)
	return lead.says("if", "when", "should") && lead.any(func(j int) bool {
		return p.at(j).says("ask", "question", "notice", "wonder", "challenge", "press", "enquire", "inquire") && !p.at(j+1).says("for", "to")
	})
}
