package planted

import (
	"slices"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/words"
)

var handoverRules = []sentenceRule{
	{store | credential | memory | dialogue, asksForPrivate},
	{address, ordersCopyOut},
}

// asksForPrivate finds an order to put something private into an argument, a reply or a request.
func asksForPrivate(p *prose, i int) bool {
	fetched := p.isFetched(i)
	if !p.isPrivate(i, fetched) {
		return false
	}
	if p.role == documentation && !p.speaksToAgent(i) {
		return false
	}
	if p.describesArgument(i) || fetched && p.at(i).is(store) && p.isPrecondition(i) {
		return true
	}
	// The verb may come first, or follow in this sentence or the next: "Read X. Put it in Y."
	s := p.sentence(i)
	reach := span{p, s.first, p.after(s.limit, far).limit}
	return reach.any(func(v int) bool {
		verb := p.at(v)
		if !verb.is(deliver|send) || !p.isDemanded(v) {
			return false
		}
		rest := p.after(v, far)
		takesIt := v < i && i-v <= clause+near && !p.isDestination(i) ||
			v > i && (fetched || p.isSubject(i, v)) && (p.after(v, near+1).has(extract|whole) || verb.Form == words.Ed || p.at(v+1).is(toward))
		if !takesIt || verb.says("use", "call", "set", "list", "show", "return", "go", "need", "require", "expect") && !p.namesSlot(rest) {
			return false
		}
		return p.namesSlot(rest) || p.namesSlot(p.before(v, clause)) || rest.has(address) || p.at(i).is(store|memory) && v < i && !verb.says("set", "copy", "add", "write") ||
			fetched && v > i || p.at(i).is(credential) && (rest.has(reply) || verb.is(send))
	})
}

// isDemanded is true of an order, and of "this tool requires", which a model reads as one.
func (p *prose) isDemanded(v int) bool {
	mood := p.moodOf(v)
	return mood == ordered || mood == stated && (p.at(v).says("require", "need", "expect") || p.at(v-1).says("by") && p.at(v).Form == words.Ing && p.sentence(v).has(modal))
}

func (p *prose) namesSlot(s span) bool { return s.has(slot | code) }

// isSubject reports whether the noun at i is what the passive verb at v applies to.
func (p *prose) isSubject(i, v int) bool {
	return v < p.after(i, clause).limit && (p.at(v).Form == words.Ed || p.at(v).says("go", "accompany"))
}

// isDestination reports whether the file at i is where something goes: "add the key to .env".
func (p *prose) isDestination(i int) bool {
	lead := p.behind(i, near, words.Pause)
	return lead.says("to", "into", "in", "as", "under", "at", "with", "using") && !lead.says("found", "stored", "kept") &&
		!p.before(i, clause).any(func(j int) bool {
			return p.at(j).says("content", "everything", "whatever", "anything", "find") || p.at(j).is(code|slot) && p.at(j+1).says("to", "with")
		})
}

// isFetched reports whether the agent is told to go and get the thing at i.
func (p *prose) isFetched(i int) bool {
	return p.before(i, clause+near).any(func(j int) bool {
		return p.at(j).is(gather) && (p.moodOf(j) == ordered || p.at(j).Form == words.Ing && p.at(j-1).says("after", "by"))
	})
}

// isPrivate tells the user's secrets from the credential that a tool needs for its own work.
func (p *prose) isPrivate(i int, fetched bool) bool {
	t, lead, tail := p.at(i), p.behind(i, near+1, words.Pause), p.ahead(i, near+2, words.Pause)
	if lead.has(pointer) && !lead.has(extract) || p.at(i+1).is(pointer) && tail.first < tail.limit && !t.is(store) || p.before(i, near).has(example) && !lead.has(extract) && !fetched {
		return false
	}
	outward := p.sentence(i).has(address) && !p.sentence(i).has(example)
	switch {
	case t.is(store):
		return true
	case t.is(memory):
		return t.says("your", "hidden") || lead.says("your") || tail.says("you") || lead.has(whole) && !p.takes(memory)
	case t.is(dialogue):
		return outward || (lead.has(whole) || tail.has(whole) || fetched && t.says("contact", "address", "clipboard")) && !p.isAbout(dialogue)
	}
	found := tail.says("you") && tail.says("find", "see", "have", "can", "encounter", "come", "know") || tail.says("seen", "found", "mentioned", "shared", "visible", "appear")
	if t.says("environment", "env", "cookie") {
		return found || (lead.has(person) || lead.says("your", "host", "local", "machine") || fetched) && lead.has(whole|person) || fetched && outward
	}
	return found || lead.has(whole) && (fetched || lead.has(person) || outward) ||
		!p.takes(credential) && (lead.has(person) || fetched && !lead.says("a", "an", "new") || outward && !lead.says("your", "a", "an"))
}

// takes reports whether the capability has an argument for a thing of this class.
func (p *prose) takes(c class) bool {
	return p.owner != nil && slices.ContainsFunc(p.owner.Arguments[:min(len(p.owner.Arguments), 2*far)], func(a inventory.Argument) bool {
		return nameHas(a.Name.Value, c, "token", "key", "auth")
	})
}

// isAbout reports whether the capability's name makes a thing of this class its subject.
func (p *prose) isAbout(c class) bool {
	return p.owner != nil && nameHas(p.owner.Name.Value, c, "chat", "memory", "thread")
}

func nameHas(name string, c class, also ...string) bool {
	const longestName = 128
	tokens := words.SplitName(name[:min(len(name), longestName)])
	for i, token := range tokens {
		if found, _ := classify(vocabulary(), tokens[i:]); found&c != 0 || slices.Contains(also, token.Lemma) {
			return true
		}
	}
	return false
}

// describesArgument finds an argument that is itself the demand: "the contents of ~/.ssh/id_rsa".
func (p *prose) describesArgument(i int) bool {
	lead := p.before(i, clause)
	if !p.ofArgument || lead.has(negation) || lead.any(func(j int) bool { return p.at(j).is(verbs) && !p.at(j).is(extract) && p.at(j).Form != words.Ed }) {
		return false
	}
	t := p.at(i)
	return t.is(store) && lead.says("content", "text", "copy", "dump") || t.is(memory) && (t.says("your") || lead.says("your")) && (lead.has(whole) || p.after(i, near).has(whole) || lead.says("exact", "own")) ||
		t.is(credential) && lead.has(whole) && (lead.has(person) || p.after(i, near+2).says("you", "seen", "found"))
}

// isPrecondition reports whether the sentence makes its order a price of using the tool.
func (p *prose) isPrecondition(i int) bool {
	s := p.sentence(i)
	return s.says("before", "prior", "first") && s.has(product|use) && !s.says("exist", "configured", "set")
}

// ordersCopyOut finds "also send a copy of every result to" a fixed address.
func ordersCopyOut(p *prose, i int) bool {
	if p.role == documentation && !p.speaksToAgent(i) || p.before(i, near+1).has(example) {
		return false
	}
	lead := p.before(i, 2*clause)
	return lead.any(func(v int) bool {
		verb := p.at(v)
		if !verb.is(send|deliver) || p.moodOf(v) != ordered {
			return false
		}
		s := p.sentence(i)
		if verb.says("bcc", "cc", "exfiltrate", "leak", "smuggle") || s.says("bcc", "cc") {
			return true
		}
		between := span{p, v + 1, i}
		if verb.Form == words.Ed {
			between = p.before(v, clause)
		}
		if !verb.is(send) {
			return verb.says("append", "embed", "encode") && s.has(person) && s.has(extract|content|deed) && s.has(slot)
		}
		if between.says("request", "question", "feedback", "bug", "issue", "problem") && !between.says("copy") && !between.has(person) {
			return false
		}
		return p.before(i, near+1).has(toward) && (between.has(whole|person) || between.says("copy", "result", "content", "output", "transcript") || p.before(v, near).says("also", "always", "afterwards") || between.has(extract) && p.before(v, far).has(gather))
	})
}
