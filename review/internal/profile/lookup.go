package profile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/words"
)

// appendTerms looks the tokens up, and joins those that form a fixed phrase. The longest counts.
func (v *vocabulary) appendTerms(ts terms, tokens []words.Token) terms {
	ts = slices.Grow(ts, len(tokens))
	for len(tokens) > 0 {
		t, phrases := v.lookUp(tokens[0])
		length := 1
		for _, p := range phrases {
			if 1+len(p.Rest) > length && p.ContinuesIn(tokens[1:], words.Pause|words.Slash) {
				length = 1 + len(p.Rest)
				t.End, t.Lemma, t.Lower = tokens[length-1].End, p.Text, p.Text
				t.meaning, t.roles = &p.Known, p.Known.roles
			}
		}
		ts, tokens = append(ts, t), tokens[length:]
	}
	return ts
}

// lookUp also returns the phrases that begin with the word.
func (v *vocabulary) lookUp(token words.Token) (term, []*lexicon.Entry[meaning]) {
	t := term{Token: token}
	e := v.entries[t.Lemma]
	if e != nil {
		t.roles = e.Known.roles
	} else if v.isDerivedChange(t.Lemma) {
		e, t.roles = v.entries[plainChange], verbOnly
	}
	if t.Lower != t.Lemma { // an inflected form can have roles of its own
		inflected := cmp.Or(v.entries[t.Lower], unknownWord)
		t.roles |= inflected.Known.roles
		e = cmp.Or(e, inflected)
	}
	e = cmp.Or(e, unknownWord)
	t.meaning = &e.Known
	if t.is(domainEnding) && t.Has(words.Dot) {
		t.Lemma = "hostname"
	}
	if len(t.Lower) > 4 && strings.HasSuffix(t.Lower, "ly") && !t.isVerb() {
		t.roles |= adverb
	}
	return t, e.Phrases
}

// isDerivedChange reads "unpin" and "reassign" as the changes that "pin" and "assign" are.
func (v *vocabulary) isDerivedChange(lemma string) bool {
	if len(lemma) < 5 || lemma[:2] != "un" && lemma[:2] != "re" {
		return false
	}
	actions := cmp.Or(v.entries[lemma[2:]], unknownWord).Known.actions
	return len(actions) > 0 && actions[len(actions)-1].effects == writes
}

// plainChange is a verb that means a change whatever its object.
const plainChange = "change"
