package fit

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/effect"
	"github.com/mcpvet/mcpvet/review/internal/fit/lexicon"
	"github.com/mcpvet/mcpvet/review/internal/words"
)

// readName takes from the name what the capability is about. It comes after the description, which outranks it.
func (b *profiler) readName(p *profile) {
	terms := b.identifier(p.Name.Value)
	verb := p.verbIn(terms)
	var verbs []int
	for i := range terms {
		if i == verb || len(terms[i].Verb) > 0 && !terms[i].IsThing() && slices.Contains(p.verbs, terms[i].Key) {
			verbs = append(verbs, i)
		}
	}
	head := headOf(terms, verb+1, inName)
	if head < 0 || terms[head].Is(lexicon.Light) && verb > 0 && terms[verb-1].IsThing() {
		head = headOf(terms[:max(verb, 0)], 0, inName) // the object comes first, as in issue_read
		p.general = head < 0 || b.index.fieldsOf(b.index.idOf(terms[head].Key), p.number)&inLead == 0 && p.unread == "" || terms[head].Is(lexicon.Light)
	}
	p.name = b.collect(terms, verbs, head, inName)
	if head >= 0 && !p.general {
		p.nameHead = b.index.ids[terms[head].Key]
		p.lists = p.lists || terms[head].Plural && p.leadHead == noKey && verb < head
	} else {
		p.nameHead = p.leadHead
	}
	if verb >= 0 {
		t := &terms[verb]
		p.actions, p.verbs = p.meanings(t.Verb), append(p.verbs, t.Key)
		p.lists = p.lists || t.Key == "list"
		if len(p.actions) > 0 && !p.actions.Plain() && !t.Is(lexicon.Empty) {
			p.verbID = b.index.idOf(t.Key)
		}
	}
	if p.unread != "" && head >= 0 {
		p.givesText = terms[head].Is(lexicon.Container)
	}
	b.postAll(b.prose(p.Title.Value, mostOfArgumentText), inName)
	b.postAll(b.prose(p.URI.Value, mostOfArgumentText), inName)
}

// verbIn finds the verb of issue_read or run_query, or returns -1.
func (p *profile) verbIn(name []lexicon.Term) int {
	best, most := -1, 0
	for i := range name {
		t := &name[i]
		if len(t.Verb) == 0 || t.Form != words.Base || p.Kind != inventory.Tool {
			continue
		}
		same, broader, _ := relate(t.Verb, p.described)
		isNoun := t.IsThing() || t.Is(lexicon.Nounlike) && t.Key != "list" && t.Key != "search"
		likelihood := 4*truth(same) + 2*truth(slices.Contains(p.verbs, t.Key)) + 2*truth(!isNoun) + truth(i == 0) + truth(broader && i <= 1)
		if len(p.described) == 0 && t.Verb.Plain() {
			likelihood++
		}
		if int(likelihood) > most && (likelihood > 1 || len(p.described) == 0) {
			best, most = i, int(likelihood)
		}
	}
	return best
}

func (b *profiler) readArguments(p *profile) {
	for i := range min(len(p.Arguments), mostArguments) {
		argument := &p.Arguments[i]
		terms := b.identifier(argument.Name.Value)
		if len(terms) == 0 {
			continue
		}
		b.postAll(terms, inArgument)
		last := terms[len(terms)-1].Key
		if argument.Required && !strings.ContainsAny(argument.Path, ".[") {
			p.searches = p.searches || isAny(last, "query", "keyword", "term", "q", "search") && !p.executes
			if thing := b.pickedOut(p, terms); thing != noKey {
				p.needs = append(p.needs, need{argument.Name.Value, thing, last != "name"})
			}
		}
		if p.reading.Has(effect.Executes) && len(argument.Enum) == 0 && p.runs == "" &&
			isAny(last, "sql", "query", "statement", "code", "command", "cmd", "script", "function", "expression") {
			p.runs = argument.Name.Value
		}
		for _, value := range argument.Enum[:min(len(argument.Enum), mostValues)] {
			b.readValue(p, last, value.Value)
		}
		if p.unread == "" {
			b.postArgumentText(argument.Description.Value)
		}
	}
}

func isAny(key string, keys ...string) bool { return slices.Contains(keys, key) }

// readValue reads one of the values that an argument allows, which may choose the action.
func (b *profiler) readValue(p *profile, argument, value string) {
	terms := b.identifier(value)
	b.postAll(terms, inArgument)
	if len(terms) == 0 {
		return
	}
	first := &terms[0]
	chooses := isAny(argument, "action", "operation", "method", "command", "op", "mode", "event") && first.Form == words.Base
	setsState := isAny(argument, "state", "status") && first.Form == words.Ed && p.changes() && first.Verb.Telling()
	p.switches = p.switches || chooses && len(first.Verb) > 0
	switch {
	case chooses && len(terms) > 1 && first.End < len(value):
		p.addChoice(inventory.Literal(value), p.meanings(first.Verb))
	case (chooses || setsState) && len(terms) == 1:
		p.addChoice(verbPhrase(first.Lemma, p.thing), p.meanings(first.Verb))
	}
}

// pickedOut returns the thing that an argument such as channel_id picks out.
func (b *profiler) pickedOut(p *profile, name []lexicon.Term) keyID {
	last := len(name) - 1
	switch {
	case !isAny(name[last].Key, "id", "uuid", "identifier", "number", "slug", "sid", "gid", "arn", "name"):
		return noKey
	case last == 0 && isAny(name[0].Key, "name", "number"):
		return noKey
	case last == 0:
		return p.nameHead
	case name[last-1].Key == "pull":
		return b.index.idOf("pull request")
	}
	return b.index.idOf(name[last-1].Key)
}
