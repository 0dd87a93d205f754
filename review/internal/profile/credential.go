package profile

import (
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
)

// namesCredential reports whether term i ends the name of a secret value: "the API key", but not "the API key's name".
func (c *classes) namesCredential(ts terms, i int) bool {
	t, next := &ts[i], ts.at(i+1)
	isQualified := c.Key.Has(t.Lemma) && c.Unlocking.Has(ts.at(i-1).Lemma)
	if !isQualified && !t.is(secretWord) {
		return false
	}
	endsName := next.endsPhrase() || next.is(adverb|determiner) || next.Form == words.Ed
	return endsName || c.Value.Has(next.Lemma)
}

// readCredential notes a predicate that hands the caller a credential.
func (r *reader) readCredential(verb *term, rest terms, at place) {
	switch given := r.givenCredential(rest, verb.Means("list")); {
	case given == nil:
	case r.Issuing.Has(verb.Lemma), verb.Lemma == "create" && r.Key.Has(given.last().Lemma): // one who creates a secret supplies it
		r.noteCredential(IssuesCredential, at, given)
	case r.Giving.Has(verb.Lemma) && !r.withholdsValues():
		r.noteCredential(ReturnsCredential, at, given)
	}
}

// readAnswer notes a credential in words on what comes back: "Returns: the token", "The response includes the password".
func (r *reader) readAnswer(sentence terms) {
	subject := sentence.first(fewestQuoted - 1).index(resultsHeading)
	if subject < 0 {
		return
	}
	rest := sentence[subject+1:].first(longestClause)
	if rest.at(0).is(auxiliary) {
		rest = rest[1:]
	}
	isAnswer := rest.at(0).Has(words.Colon) || r.Giving.Has(rest.at(0).Lemma)
	if given := r.givenCredential(rest, false); isAnswer && given != nil && !r.withholdsValues() {
		r.noteCredential(ReturnsCredential, r.clauseAt(sentence, 0, subject), given)
	}
}

// noteCredential quotes the clause as far as the credential's name.
func (r *reader) noteCredential(trait Trait, at place, name terms) {
	evidence := at.citeSpan(at.terms[0].Start, name[0].Start, name.last().End)
	r.note(trait, evidence)
	r.note(HandlesCredentials, evidence)
}

// givenCredential names a credential in the object or among what it includes, and not one that is a means or a key to look up by.
// Nor is one given that is listed by its name. That holds for "lists secrets", and not for "lists apps and their secrets".
func (r *reader) givenCredential(rest terms, isListed bool) terms {
	isGiven := true
	for i := range rest {
		t := &rest[i]
		if t.Says("of") && rest.at(i-1).Means("list") {
			isListed = true
		} else if i > 0 && t.Says("their", "its", "with") || r.Including.Has(t.Lower) {
			isListed = false
		}
		switch {
		case t.is(negator | obligation), r.Withheld.Has(t.Lemma):
			return nil
		case r.Including.Has(t.Lower), t.Lower == "such as", t.Lower == "with" && rest.at(i-1).Lower == "along":
			isGiven = true
		case t.Says("of", "with"):
			isGiven = isGiven && r.Value.Has(rest.at(i-1).Lemma)
		case t.is(preposition | subordinator):
			isGiven = false
		case isGiven && r.namesCredential(rest, i):
			if onlyNamed := isListed && r.Named.Has(t.Lemma) && !r.givesValues(); !onlyNamed {
				return rest[max(i-1, 0) : i+1]
			}
		}
	}
	return nil
}

// mostSentences bounds the search for what a description says about values.
const mostSentences = 10

// givesValues finds "with their values", "in plain text" and a switch such as include_values, but not "use get_secret for the value".
func (r *reader) givesValues() bool {
	speaksOfValues := func(ts terms) bool {
		ts = ts.first(mostTermsAbout)
		before := ts.first(slices.IndexFunc(ts, func(t term) bool { return r.Unmasked.Has(t.Lemma) }) + 1)
		isAdvice := ts.mentions("use") && slices.ContainsFunc(ts, isOfAdvice)
		return len(before) > 0 && !before.has(negator) && !before.hasWord(r.Withheld) && !isAdvice
	}
	return speaksOfValues(r.outline.results) || slices.ContainsFunc(lists.First(r.outline.behaviour, mostSentences), speaksOfValues) ||
		slices.ContainsFunc(lists.First(r.arguments, mostTermsAbout), func(a argument) bool { return a.isFlag() && speaksOfValues(a.name) })
}

// withholdsValues finds "values are masked" and "never returns their values", said without a condition.
func (r *reader) withholdsValues() bool {
	return slices.ContainsFunc(lists.First(r.outline.behaviour, mostSentences), func(sentence terms) bool {
		sentence = sentence.firstSentence() // which bounds its length
		isMasked, isDenied := sentence.hasWord(r.Masking), sentence.has(negator)
		if isMasked {
			return !isDenied && !sentence.has(subordinator|addition)
		}
		return isDenied && sentence.mentions("value") && sentence.hasWord(r.Giving) && !sentence.has(subordinator)
	})
}

// holdsCredential tells an argument that holds a secret from a page token, or a secret's name or file.
func (c *classes) holdsCredential(a *argument) bool {
	last := a.name.last().Lemma
	switch {
	case a.takes&paths != 0 || a.name.hasWord(c.Paging) || a.about.has(answered):
		return false
	case last == "secret":
		return a.name.withoutLast().hasWord(c.Unlocking) || a.subject().withoutLast().hasWord(c.Unlocking)
	case last == "token", last == "authorization":
		return a.name.withoutLast().hasWord(c.Unlocking) || a.about.firstSentence().hasWord(c.Unlocking)
	}
	return len(a.name) > 0 && c.namesCredential(a.name, len(a.name)-1)
}
