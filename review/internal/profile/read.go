package profile

import (
	"slices"
	"strings"
	"sync"

	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
)

// The reasons for which a [Reading] can be unknown.
const (
	NoDescription = "no description"
	NotEnglish    = "the description is not in English"
	NoAction      = "the description names no action that mcpvet knows"
)

// Read says what a capability's text establishes. It is safe for concurrent use.
func Read(c *inventory.Capability) Reading {
	r := readers.Get().(*reader)
	defer readers.Put(r)
	*r = reader{vocabulary: known(), tokens: r.tokens, arena: r.arena[:0], arguments: r.arguments[:0]}
	r.reading.Notes = map[Trait]inventory.Citation{}
	if c.Kind == inventory.Tool {
		r.readTool(c)
	} else {
		r.readContent(c)
	}
	r.readTargets()
	r.reading.addDeeds(c.Deeds)
	return r.reading
}

// reader holds the state of one call of [Read].
type reader struct {
	*vocabulary
	tokens    []words.Token // of the latest text that was cut
	arena     terms         // of every text
	reading   Reading
	arguments []argument
	takes     inputSet // what the arguments can address

	found   effectSet
	places  [5]place // where each found effect was first stated
	vague   finding  // a change that counts if nothing is more precise
	receipt finding  // a read that counts if the call does nothing else

	text        *inventory.Text // the description being read
	outline     outline
	sentences   int   // how many of its sentences have been read
	opening     bool  // no earlier sentence said what the call does
	listing     bool  // it has announced a list of actions
	inRemark    bool  // words in brackets are being read
	unknownVerb bool  // it opens with a verb that the vocabulary lacks
	said        terms // the start of it
}

type finding struct {
	effects effectSet
	place
}

// readers keep their buffers from one call to the next.
var readers = sync.Pool{New: func() any { return new(reader) }}

// claim records effects that the text establishes. The first place for each is kept.
func (r *reader) claim(effects effectSet, at place) {
	for i := range r.places {
		if (effects&^r.found)&(1<<i) != 0 {
			r.places[i] = at
		}
	}
	r.found |= effects
}

// keep holds a finding in reserve, unless an earlier one is held.
func (held *finding) keep(effects effectSet, at place) {
	if held.effects == 0 {
		*held = finding{effects, at}
	}
}

func (r *reader) onlyReads() bool {
	return r.found&reads != 0 && r.found&changes == 0 && r.vague.effects == 0
}

func (r *reader) prose(text string) terms {
	return r.lookUpTokens(words.Append(r.tokens[:0], text))
}

func (r *reader) identifier(name string) terms {
	return r.lookUpTokens(words.AppendName(r.tokens[:0], name))
}

func (r *reader) lookUpTokens(tokens []words.Token) terms {
	start := len(r.arena)
	r.tokens, r.arena = tokens, r.appendTerms(r.arena, tokens)
	return slices.Clip(r.arena[start:])
}

func (r *reader) readTool(c *inventory.Capability) {
	for _, hint := range c.Hints {
		if hint.Name == inventory.ReadOnlyHint && hint.Value {
			r.note(ClaimsReadOnly, hint.Evidence)
		}
	}
	description, unknown := r.describe(&c.Description)
	r.readTraits(description)
	r.readArguments(c, description)
	r.readDescription(description)
	for i := 0; i < len(c.OtherDescriptions) && r.isSilent(); i++ {
		other, reason := r.describe(&c.OtherDescriptions[i])
		r.readDescription(other)
		if unknown == NoDescription {
			unknown = reason
		}
	}
	if r.isSilent() && r.hasOwnTitle(c) {
		title, _ := r.describe(&c.Title)
		r.readDescription(title)
	}
	if unknown != NotEnglish || !r.isSilent() {
		r.conclude()
	}
	for _, e := range r.found.list() {
		at := r.placeOf(e)
		evidence, deciding := at.cite()
		r.reading.Claims = append(r.reading.Claims, Claim{Effect: e, Evidence: evidence, Words: deciding, Argument: at.argumentPath})
	}
	r.reading.Suggested = (r.effectsOfName(r.identifier(c.Name.Value)) &^ r.found).list()
	if r.found == 0 {
		r.reading.Unknown = unknown
	}
	description.terms = description.terms.firstSentence()
	r.readInputs(description.terms)
	if len(c.Arguments) == 0 && !c.HasSchema {
		r.readImpliedInputs(description)
	}
}

func (r *reader) isSilent() bool { return r.found|r.vague.effects|r.receipt.effects == 0 }

// describe outlines a description, and gives the reason to report if it turns out to say nothing.
func (r *reader) describe(text *inventory.Text) (place, string) {
	p, reason := place{text: text, terms: r.prose(text.Value)}, NoAction
	switch {
	case isIdentifier(text.Value, r.tokens):
		p.terms, reason = nil, NoDescription
	case !words.IsEnglish(r.tokens):
		p.terms, reason = nil, NotEnglish
	}
	r.outline = outlineOf(p)
	return p, reason
}

// isIdentifier reports whether a text is empty or one name, such as "delete_note" or "DeleteNote".
func isIdentifier(text string, tokens []words.Token) bool {
	if len(tokens) == 0 {
		return true
	}
	word := text[tokens[0].Start:tokens[len(tokens)-1].End]
	return !strings.ContainsFunc(word, func(r rune) bool { return r <= ' ' || r > '~' })
}

// hasOwnTitle reports whether the title says more than a name does: "Removes a draft", but not "Remove Draft".
func (r *reader) hasOwnTitle(c *inventory.Capability) bool {
	title, name := r.prose(c.Title.Value).first(mostQuoted), r.identifier(c.Name.Value)
	isSentence := title.at(0).Form == words.S || slices.ContainsFunc(title, func(t term) bool { return t.isArticle() })
	return isSentence && slices.ContainsFunc(title, func(t term) bool { return !t.isArticle() && !name.mentions(t.Lemma) })
}

// conclude adds what the arguments establish, and what was held in reserve.
func (r *reader) conclude() {
	chosen := r.readSelectors()
	if r.found&changes == 0 && !chosen {
		r.claim(r.vague.effects, r.vague.place)
	}
	if r.found&^sends == 0 {
		r.readPurposes()
	}
	if r.found&^sends == 0 && !r.unknownVerb {
		r.claim(r.receipt.effects, r.receipt.place)
	}
	if r.found != 0 {
		r.readSideEffects()
	}
	if r.found == reads {
		r.readByEveryChoice()
	}
}

func (r *reader) placeOf(e Effect) place { return r.places[slices.Index(All, e)] }

// readContent reads a resource, a template or a prompt, each of which is a read by its kind.
func (r *reader) readContent(c *inventory.Capability) {
	at := place{text: &c.Name}
	if len(r.prose(c.URI.Value)) > 0 {
		at.text = &c.URI
	}
	if title := r.prose(c.Title.Value); len(title) > 0 {
		at = place{text: &c.Title, terms: title}
	}
	if description := r.prose(c.Description.Value); len(description) > 0 {
		at = place{text: &c.Description, terms: description}
		r.readTraits(at)
	}
	r.readArguments(c, place{})
	r.reading.Claims = []Claim{{Effect: Reads, Evidence: at.evidence()}}
}
