package fit

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/effect"
	"github.com/mcpvet/mcpvet/review/internal/fit/lexicon"
	"github.com/mcpvet/mcpvet/review/internal/words"
)

// profile is what one capability is about and what it does.
type profile struct {
	*inventory.Capability
	reading effect.Reading
	// unread says why its description cannot be used, if it cannot.
	unread string

	// name and lead are the telling words of its name and of the sentence that says what it does.
	name, lead []weighted
	// nameHead and leadHead are the thing that it acts on: "comment" in get_issue_comments.
	nameHead, leadHead keyID
	// special is its verb, if that is a telling one such as "restart".
	special keyID
	// verbs are the keys of its own verbs.
	verbs []string
	// described are the actions that its description and its choices of action state, and actions adds those of its name.
	described, actions lexicon.Actions
	// choices are the things that it can be told to do: the verbs of its lead and the values of an action argument.
	choices []choice
	// needs are the things whose identifier it requires.
	needs []need

	reads, writes, deletes, executes, sends bool
	// runs names the argument that takes code or a statement to run, if one does.
	runs string
	// thing is what it acts on, as its description spells it.
	thing string
	// general is true when its name has no object, as with a tool called search.
	general bool
	// lists is true when it returns several things, and searches when it takes words to look for.
	lists, searches bool
	// givesText is true when it returns the content of one page, note or file.
	givesText bool
}

type weighted struct {
	id     keyID
	weight float64
}

// choice is one of several things that a tool can be told to do.
type choice struct {
	// phrase words it for a reader: "close issues".
	phrase  string
	actions lexicon.Actions
}

// need is a required argument that identifies a thing.
type need struct {
	argument string
	thing    keyID
	// identifier is true for an opaque value, and false for a name that people would know.
	identifier bool
}

// addChoice records one more thing that the tool says it can do.
func (p *profile) addChoice(phrase string, verb lexicon.Actions) {
	actions := meanings(verb, p.reading, nil)
	p.described = p.described.With(actions...)
	if len(actions) > 0 && !actions.Has("manage") && !slices.ContainsFunc(p.choices, func(c choice) bool { return c.phrase == phrase }) {
		p.choices = append(p.choices, choice{phrase, actions})
	}
}

func (p *profile) changes() bool { return p.writes || p.deletes }

func (p *profile) onlyReads() bool { return p.reads && !p.changes() && !p.executes }

// A description says what a tool is for early on; the rest is mostly usage.
const (
	mostOfDescription  = 700
	mostOfArgumentText = 120
	mostArguments      = 40
	mostValues         = 40
	mostLeadWords      = 14
)

// profiler builds profiles, reusing its buffers.
type profiler struct {
	index  *Index
	tool   int32
	tokens []words.Token
	terms  []lexicon.Term
}

func (b *profiler) prose(text string, most int) []lexicon.Term {
	b.tokens = words.Append(b.tokens[:0], text[:min(len(text), most)])
	b.terms = lexicon.AppendTerms(b.terms[:0], b.tokens)
	return b.terms
}

func (b *profiler) identifier(name string) []lexicon.Term {
	b.tokens = words.AppendName(b.tokens[:0], name[:min(len(name), mostOfArgumentText)])
	b.terms = lexicon.AppendTerms(b.terms[:0], b.tokens)
	return b.terms
}

func (b *profiler) profile(tool int32, c *inventory.Capability, reading effect.Reading) profile {
	b.tool = tool
	p := profile{Capability: c, reading: reading, nameHead: noKey, leadHead: noKey, special: noKey}
	b.readDescription(&p)
	b.readName(&p)
	p.actions = p.actions.With(p.described...)
	p.setEffects()
	b.readArguments(&p)
	p.actions = p.actions.With(p.described...)
	if p.unread != "" {
		p.lead, p.leadHead = slices.Clone(p.name), p.nameHead
	}
	if len(p.name) == 0 {
		p.name, p.nameHead = slices.Clone(p.lead[:min(len(p.lead), 2)]), p.leadHead
	}
	p.searches = p.searches || p.actions.Has("search") && !p.actions.Has("read")
	p.lists = p.lists || p.searches
	p.givesText = p.givesText && p.reads && !p.lists && !p.changes()
	return p
}

// setEffects takes the established effects. Without any, its verbs stand in, for ranking only.
func (p *profile) setEffects() {
	r := p.reading
	p.reads, p.writes, p.deletes = r.Has(effect.Reads), r.Has(effect.Writes), r.Has(effect.Deletes)
	p.executes, p.sends = r.Has(effect.Executes), r.Has(effect.Sends)
	if len(r.Claims) == 0 {
		kinds := p.actions.Kinds()
		p.reads = kinds&(lexicon.Look|lexicon.Make) != 0 || kinds == 0
		p.writes = !p.reads && kinds&(lexicon.Create|lexicon.Change|lexicon.Send|lexicon.Run) != 0
		p.deletes = !p.reads && kinds&lexicon.Remove != 0
	}
	if p.reads && p.actions.Kinds()&(lexicon.Look|lexicon.Make) == 0 {
		p.actions = p.actions.With(lexicon.Named("read"))
	}
}

func tells(t lexicon.Term) bool {
	return !t.Is(lexicon.Grammar) && (len(t.Key) > 1 && t.Key[0] > '9' || len(t.Key) == 2 && t.Key[1] > '9') || t.Key == "me"
}

func weightOf(t lexicon.Term) float64 {
	if t.Is(lexicon.Light | lexicon.Time) {
		return 0.3
	}
	return 1
}

func (b *profiler) postAll(terms []lexicon.Term, in field) {
	for _, t := range terms {
		if tells(t) {
			b.index.post(t.Key, b.tool, in)
		}
	}
}

// collect posts the telling words around a verb, and returns them with the thing that it acts on.
func (b *profiler) collect(terms []lexicon.Term, verb int, in field) (found []weighted, head keyID, plural bool) {
	head, weight, inObject, headIsLight := noKey, 1.0, true, true
	for i, t := range terms {
		if i > verb && head != noKey && (t.Is(lexicon.Preposition|lexicon.Question) || t.Has(words.Pause)) && inObject {
			if inObject = headIsLight; !inObject {
				weight = 0.6
			}
		}
		if !tells(t) || i == verb && t.Verb.Plain() && (in == inLead || len(t.Verb) == 1 || t.Key == "check" || !t.IsThing() && t.Verb[0].Plain && t.Verb.Kinds()&lexicon.Look != 0) {
			if tells(t) {
				b.index.post(t.Key, b.tool, in<<1&inBody)
			}
			continue
		}
		id := b.index.post(t.Key, b.tool, in)
		if len(found) < mostLeadWords && !slices.ContainsFunc(found, func(w weighted) bool { return w.id == id }) {
			found = append(found, weighted{id, weight * weightOf(t)})
		}
		light := t.Is(lexicon.Light) || t.Key == "list"
		if i != verb && inObject && (!light || headIsLight) && (in == inName || i > verb) {
			head, headIsLight, plural = id, light, t.Plural && !t.Is(lexicon.Depth)
		}
	}
	return found, head, plural
}

func (b *profiler) readName(p *profile) {
	terms := b.identifier(p.Name.Value)
	verb := nameVerb(terms, p.described)
	if verb >= 0 {
		p.actions = meanings(terms[verb].Verb, p.reading, p.described)
		p.verbs = append(p.verbs, terms[verb].Key)
		p.lists = p.lists || terms[verb].Key == "list"
	}
	var plural bool
	p.name, p.nameHead, plural = b.collect(terms, verb, inName)
	p.general = verb == len(terms)-1 && (verb == 0 || !terms[verb-1].IsThing() || terms[verb-1].Is(lexicon.Light|lexicon.Nounlike))
	p.lists = p.lists || plural && p.leadHead == noKey
	if verb >= 0 && !p.actions.Plain() {
		p.special = b.index.ids[terms[verb].Key]
	}
	b.postAll(b.prose(p.Title.Value, mostOfArgumentText), inName)
	b.postAll(b.prose(p.URI.Value, mostOfArgumentText), inName)
}

// nameVerb finds the verb of issue_read or run_query, or returns -1.
func nameVerb(terms []lexicon.Term, described lexicon.Actions) int {
	best, most := -1, 0
	for i, t := range terms {
		if len(t.Verb) == 0 || t.Form != words.Base {
			continue
		}
		likelihood := 1
		if slices.ContainsFunc(t.Verb, func(a *lexicon.Action) bool { return slices.Contains(described, a) }) {
			likelihood += 3
		}
		if !t.Is(lexicon.Nounlike) || t.Key == "list" || t.Key == "search" || t.Key == "update" {
			likelihood += 2
		} else if i > 0 && t.Verb.Kinds()&described.Kinds() == 0 {
			continue
		}
		if likelihood > most {
			best, most = i, likelihood
		}
	}
	return best
}

// meanings keeps those meanings of a verb that agree with what the tool does: "open" reads a note but creates an issue.
func meanings(verb lexicon.Actions, reading effect.Reading, described lexicon.Actions) lexicon.Actions {
	fitting := lexicon.Make | described.Kinds()
	for _, claim := range reading.Claims {
		fitting |= map[effect.Effect]lexicon.Kind{
			effect.Reads: lexicon.Look, effect.Writes: lexicon.Changing &^ lexicon.Remove, effect.Deletes: lexicon.Remove,
			effect.Executes: lexicon.Run, effect.Sends: lexicon.Send,
		}[claim.Effect]
	}
	kept := slices.DeleteFunc(slices.Clone(verb), func(a *lexicon.Action) bool { return a.Kind&fitting == 0 })
	if len(kept) == 0 || len(reading.Claims) == 0 {
		return verb
	}
	return kept
}

func (b *profiler) readDescription(p *profile) {
	terms := b.prose(p.Description.Value, mostOfDescription)
	switch {
	case len(terms) == 0:
		p.unread = "no description"
		return
	case !words.IsEnglish(b.tokens):
		p.unread = "description not in English"
		return
	}
	start, verb, end := leadOf(terms)
	b.postAll(terms[:start], inBody)
	b.postAll(terms[end:], inBody)
	lead := terms[start:end]
	if verb -= start; p.Kind != inventory.Tool {
		verb = -1
	}
	p.lead, p.leadHead, p.lists = b.collect(lead, verb, inLead)
	if at := slices.IndexFunc(lead, func(t lexicon.Term) bool { return tells(t) && b.index.ids[t.Key] == p.leadHead }); at >= 0 {
		p.thing = strings.ToLower(p.Description.Value[lead[at].Start:lead[at].End])
	}
	for i, t := range lead {
		if verb >= 0 && (i == verb || i > verb && isFurtherVerb(lead, i, verb)) {
			p.addChoice(verbPhrase(t.Lemma+p.Description.Value[min(t.Start+len(t.Lower), t.End):t.End], p.thing), t.Verb)
			p.verbs = append(p.verbs, t.Key)
		}
		p.lists = p.lists || i <= verb+3 && (t.Key == "list" || t.Key == "all")
		p.givesText = p.givesText || t.Is(lexicon.Container) && (t.Is(lexicon.Light) || t.Key == "markdown" || b.index.ids[t.Key] == p.leadHead)
	}
	if verb < 0 {
		p.verbs = append(p.verbs, lead[0].Key) // perhaps a verb that the vocabulary lacks
	}
}

// leadOf finds the sentence that says what a tool does, and its verb, which is before start if there is none.
func leadOf(terms []lexicon.Term) (start, verb, end int) {
	const furthestVerb = 12
	first := sentenceEnd(terms, 0)
	if terms[0].Has(words.Open) { // a category in brackets
		if closed := slices.IndexFunc(terms[1:first], func(t lexicon.Term) bool { return t.Has(words.Close) }); closed >= 0 {
			start = closed + 1
		}
	}
	for i := start; i < min(first, start+furthestVerb); i++ {
		t, opens := terms[i], i == start || terms[i].Has(words.Colon|words.Dash)
		if len(t.Verb) == 0 || t.Form == words.Ed || t.Is(lexicon.Grammar) || t.Key == "new" || i+1 < first && terms[i+1].Has(words.Hyphen) {
			continue
		}
		if opens || terms[i-1].Is(lexicon.Filler|lexicon.Question) || terms[i-1].Key == "to" || terms[i-1].Key == "for" || !t.Is(lexicon.Nounlike) && t.Form != words.Ing {
			return start, i, first
		}
	}
	return start, start - 1, first
}

func sentenceEnd(terms []lexicon.Term, start int) int {
	end := start + 1
	for end < len(terms) && !terms[end].Has(words.Sentence) {
		end++
	}
	return end
}

// isFurtherVerb spots "update" in "Create or update a file" and in "Manage files: create, update, delete".
func isFurtherVerb(lead []lexicon.Term, i, verb int) bool {
	t, before := lead[i], lead[i-1]
	if len(t.Verb) == 0 || t.Form != lead[verb].Form && t.Form != words.Base || !before.Is(lexicon.Conjunction) && !t.Has(words.Pause|words.Slash) {
		return false
	}
	takesObject := i+1 < len(lead) && lead[i+1].Is(lexicon.Determiner|lexicon.Pronoun)
	return takesObject || i <= verb+2 && len(lead[i-1].Verb)+len(lead[max(i-2, 0)].Verb) > 0 || lead[verb].Verb.Has("manage") || !t.Is(lexicon.Nounlike|lexicon.Light)
}

func (b *profiler) readArguments(p *profile) {
	for _, argument := range p.Arguments[:min(len(p.Arguments), mostArguments)] {
		terms := b.identifier(argument.Name.Value)
		b.postAll(terms, inArgument)
		if len(terms) == 0 {
			continue
		}
		last := terms[len(terms)-1].Key
		chooses := slices.Contains([]string{"action", "operation", "method", "command", "op", "mode"}, last)
		if argument.Required && !strings.ContainsAny(argument.Path, ".[") {
			p.searches = p.searches || p.reading.Has(effect.Reads) && slices.Contains([]string{"query", "keyword", "term", "q", "search"}, last)
			if thing := b.identified(p, terms); thing != noKey {
				p.needs = append(p.needs, need{argument.Name.Value, thing, last != "name"})
			}
		}
		if p.reading.Has(effect.Executes) && len(argument.Enum) == 0 && p.runs == "" &&
			slices.Contains([]string{"sql", "query", "statement", "code", "command", "cmd", "script", "function", "expression"}, last) {
			p.runs = argument.Name.Value
		}
		for _, value := range argument.Enum[:min(len(argument.Enum), mostValues)] {
			terms := b.identifier(value.Value)
			b.postAll(terms, inArgument)
			switch verb := nameVerb(terms, nil); {
			case chooses && verb >= 0 && len(terms) > 1:
				p.addChoice(inventory.Literal(value.Value), terms[verb].Verb)
			case chooses && verb >= 0, (last == "state" || last == "status") && len(terms) == 1 && p.changes() && terms[0].Form == words.Ed && !terms[0].Verb.Plain():
				p.addChoice(verbPhrase(terms[0].Lemma, p.thing), terms[0].Verb)
			}
		}
		if p.unread == "" {
			b.postAll(b.prose(argument.Description.Value, mostOfArgumentText), inArgumentText)
		}
	}
}

// identified returns the thing that an argument such as channel_id picks out.
func (b *profiler) identified(p *profile, name []lexicon.Term) keyID {
	last := len(name) - 1
	if !slices.Contains([]string{"id", "uuid", "identifier", "number", "slug", "sid", "gid", "arn", "name"}, name[last].Key) || last == 0 && name[0].Key == "name" {
		return noKey
	}
	if last == 0 {
		return p.nameHead
	}
	return b.index.post(name[last-1].Key, b.tool, inArgument)
}
