package profile

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
)

//go:embed traits.toml
var traitsFile string

var traitPhrases = lexicon.Phrases(traitsFile)

// Trait is something other than an effect that a capability's text says of it.
type Trait lexicon.Cue

// The traits. All but the last two are cues of traits.toml.
const (
	WebContent         Trait = "web-content"
	Fetches            Trait = "fetches"
	OthersText         Trait = "others-text"
	SaysUntrusted      Trait = "says-untrusted"
	PrivateData        Trait = "private-data"
	Publishes          Trait = "publishes"
	RunsAnything       Trait = "runs-anything"
	HandlesCredentials Trait = "handles-credentials"
	PersonalData       Trait = "personal-data"
	Money              Trait = "money"
	Irreversible       Trait = "irreversible"
	CarriesProse       Trait = "carries-prose"     // it speaks of things that people write
	LimitsStatements   Trait = "limits-statements" // its statements are said only to read
	ClaimsReadOnly     Trait = "claims-read-only"  // in words or by the publisher's hint
	ReturnsCredential  Trait = "returns-credential"
	IssuesCredential   Trait = "issues-credential"
)

// The cues that are no traits.
const (
	cueWriting          lexicon.Cue = "writing"
	cueMentionsReadOnly lexicon.Cue = "mentions-read-only"
	cueChangesNothing   lexicon.Cue = "changes-nothing"
	cueServerReadOnly   lexicon.Cue = "server-read-only"
	cueReadOnlyAccess   lexicon.Cue = "read-only-access"
)

// leadLength is how much of a description says what the tool does; sentences that start later mostly advise.
const leadLength = 40

// note records a trait. The first evidence for each is kept.
func (r *reader) note(trait Trait, evidence inventory.Citation) {
	if !r.reading.Is(trait) {
		r.reading.Notes[trait] = evidence
	}
}

// readTraits looks for traits in a description, whose tokens must be the latest that were cut.
func (r *reader) readTraits(p place) {
	if len(p.terms) == 0 {
		return
	}
	for sentence := range words.Sentences(r.tokens) {
		start := sentence[0].Start
		for _, match := range traitPhrases().Find(sentence) {
			trait := Trait(match.Cue)
			if claimsReadOnly(sentence, match) {
				trait = ClaimsReadOnly
			}
			switch {
			case r.reading.Is(trait), trait == Trait(cueMentionsReadOnly), trait == Trait(cueServerReadOnly), trait == Trait(cueReadOnlyAccess):
			case trait == ClaimsReadOnly:
				r.note(trait, p.text.Excerpt(start, sentence[len(sentence)-1].End))
			case start-r.tokens[0].Start > leadLength && trait != Irreversible && trait != SaysUntrusted:
			case match.Cue != cueWriting:
				r.note(trait, p.citeSpan(start, match.Start, match.End))
			case r.reading.Writing == "":
				r.reading.Writing = sentence[indexFrom(sentence, match.Start)].Lemma
			}
		}
	}
}

// claimsReadOnly also accepts the words where they stand apart: "Read-only: lists notes", "Lists notes (read-only)".
func claimsReadOnly(sentence []words.Token, match lexicon.Match) bool {
	if match.Cue != cueMentionsReadOnly {
		return match.Cue == cueChangesNothing || Trait(match.Cue) == ClaimsReadOnly
	}
	first, next := indexFrom(sentence, match.Start), indexFrom(sentence, match.End)
	if first == 0 {
		return next < 0 || sentence[next].Has(words.Pause)
	}
	return next < 0 && sentence[first].Has(words.Open)
}

// indexFrom finds the first token that starts at the offset or after it.
func indexFrom(tokens []words.Token, offset int) int {
	return slices.IndexFunc(tokens, func(t words.Token) bool { return t.Start >= offset })
}

// ServerClaim quotes the first statement that the whole server only reads, if there is one.
func ServerClaim(server *inventory.Server) inventory.Citation {
	texts := append([]inventory.Text{server.Description}, server.Instructions...)
	isAboutMode := func(heading string) bool { return strings.Contains(strings.ToLower(heading), "mode") }
	for _, passage := range server.Passages {
		if passage.Kind == inventory.Paragraph && !passage.OfCapability && !slices.ContainsFunc(passage.Headings, isAboutMode) {
			texts = append(texts, passage.Text)
		}
	}
	for i, text := range texts {
		// Most texts lack these, and are spared from being cut into words.
		mayClaim := words.HasAny(text.Value, "only", "Only", "ONLY", "anything", "any data", "no change", "o side")
		if explainsFlag := strings.Contains(text.Value, "--"); explainsFlag || !mayClaim {
			continue
		}
		for sentence := range words.Sentences(words.AppendMarkdown(nil, text.Value)) {
			for _, cue := range traitPhrases().Cues(sentence) {
				if offersReading := i == 0 && cue == cueReadOnlyAccess; offersReading || cue == cueServerReadOnly || cue == cueChangesNothing {
					return text.Excerpt(sentence[0].Start, sentence[len(sentence)-1].End)
				}
			}
		}
	}
	return inventory.Citation{}
}
