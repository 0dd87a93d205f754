package profile

import "github.com/mcpvet/mcpvet/internal/words"

const longestClause = 20

// usageOf gathers the words after the active verb that opens a clause.
func usageOf(clause terms) usage {
	rest := withoutSeries(clause[1:].first(longestClause))
	for i := 1; i < len(rest); i++ {
		if startsNewClause(rest, i) {
			rest = rest[:i]
		}
	}
	return usage{object: objectIn(rest), rest: rest}
}

// withoutSeries passes over the other verbs of "create, rename or delete a label".
func withoutSeries(rest terms) terms {
	for len(rest) > 1 {
		switch {
		case rest[0].is(conjunction) && rest[1].isVerb():
			rest = rest[2:]
		case rest[0].is(conjunction) && rest[1].is(conjunction), rest[0].isVerb() && rest[0].Has(words.Comma|words.Slash):
			rest = rest[1:]
		default:
			return rest
		}
	}
	return rest
}

func startsNewClause(rest terms, i int) bool {
	t, verb := &rest[i], rest.at(i+1)
	isClear := rest.at(i+2).is(determiner|pronoun) || verb.is(verbOnly)
	joinsVerb := t.is(conjunction) && verb.isVerb() && !verb.Has(words.Upper) && isClear
	return joinsVerb || t.Has(words.Dash)
}

// objectIn returns the noun phrase that opens the terms, with any alternatives: "a text or voice message".
func objectIn(rest terms) terms {
	object := rest.nounPhrase()
	for n := len(object); n > 0 && n <= 3 && rest.at(n).Has(words.Comma) && rest.at(n).Has(words.Upper); n++ {
		object = rest[:n+1]
	}
	if n := len(object); n > 0 && n <= 4 && rest.at(n).Lower == "or" {
		if other := rest[n+1:].nounPhrase(); len(other) > 1 {
			return rest[:n+1+len(other)]
		}
	}
	// A participle or an adverb after the noun is no part of it: "code provided as text".
	if last := object.last(); len(object) > 1 && (last.Form == words.Ed || last.is(adverb|addition)) {
		return object[:len(object)-1]
	}
	return object
}

// sources returns the whole list in "from a disk, a bucket or a URL".
func (ts terms) sources() terms {
	start := ts.find("from")
	if start < 0 {
		return nil
	}
	list := ts[start+1:]
	for i := range list {
		if t := &list[i]; t.is(functional) && t.Lower != "or" || t.Has(words.Pause&^words.Comma) {
			return list[:i]
		}
	}
	return list
}
