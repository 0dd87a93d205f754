package profile

import (
	"slices"

	"github.com/mcpvet/mcpvet/internal/words"
)

// contacts tells an address that the call goes to from a link that it stores, or uses as an ID.
func (r *reader) contacts(a *argument) bool {
	about, name := a.about.first(mostQuoted), r.identifier(a.Path)
	switch {
	case a.name.has(suffix) || r.spells(a):
		return false
	case r.found&(writes|deletes) == 0, about.at(about.find("to") + 1).is(probing):
		return true
	case name.namesKeptLink():
		return name.has(fetched) && !r.keeps()
	case a.name.has(contacted), !r.keeps():
		return true
	}
	isUsed := about.hasOwnWord(contacted) || r.change().terms.first(mostQuoted/2).hasOwnWord(contacted|fetched)
	return isUsed && !about.namesKeptLink()
}

// onlyStored is the link or build folder that the call keeps in a record, where it addresses nothing.
func (r *reader) onlyStored(a *argument) inputSet {
	isHostedSetting := r.takes&tenants != 0 && r.found&changes == writes && r.BuildFolder.Has(a.name.at(0).Lower)
	isLink := r.identifier(a.Path).namesKeptLink() || !a.head.is(urlWord|fetched) && a.subject().namesKeptLink()
	switch {
	case a.takes == paths && isHostedSetting && r.keeps():
		return paths
	case r.found&changes != 0 && isLink && !r.contacts(a):
		return urls
	}
	return 0
}

// namesKeptLink finds words such as "homepage". A link to a picture or a file is there to be fetched.
func (ts terms) namesKeptLink() bool {
	return slices.ContainsFunc(ts, func(t term) bool { return t.is(stored) && (t.Lemma != "link" || !ts.has(fetched)) })
}

// spells spots "shortens a link" and "the URL to encode", but not "the URL of the image to decode".
func (r *reader) spells(a *argument) bool {
	if verb := a.about.index(spelling); a.about.at(verb - 1).Says("to") {
		return !a.about[:verb].has(fetched) && !a.name.has(fetched)
	}
	return r.said.at(0).is(spelling) && r.said[1:].nounPhrase().last().is(urlWord)
}

// change is where the tool is said to write or, failing that, to delete.
func (r *reader) change() place {
	if r.found&writes != 0 {
		return r.placeOf(Writes)
	}
	return r.placeOf(Deletes)
}

// keeps reports whether the tool's change is of the kind that stores its input without acting on it.
func (r *reader) keeps() bool {
	at := r.change()
	return len(at.terms) == 0 || at.terms[at.deciding].is(keeping)
}

// hasOwnWord is like has, but passes over the parts of URLs and identifiers.
func (ts terms) hasOwnWord(roles role) bool {
	return slices.ContainsFunc(ts, func(t term) bool { return t.is(roles) && !t.Has(words.Code) })
}
