package profile

import "github.com/mcpvet/mcpvet/internal/words"

// takesTenant reports whether the argument chooses the account, organisation or the like to act in.
func (a *argument) takesTenant(around *surroundings) bool {
	kind, near := referent(a.name), a.about.roles()|a.name.roles()
	isHosted := (near|around.described|around.named)&hosting != 0
	isCount := a.isNumber() && (kind.Form == words.S || a.name.mentions("per"))
	switch {
	case isCount, a.head.is(pathWord | urlWord), a.isLocalPlace(), around.holdsCredential(a):
		return false
	case kind.is(tenantWord):
		return !a.isRecord(kind, around)
	case kind.Lemma == "owner":
		return isHosted
	case kind.is(hostedTenant) && len(a.about) == 0:
		return isHosted && kind.Means("context", "subscription")
	case kind.is(hostedTenant) && near&hosting != 0:
		return true
	case kind.Lemma == "name" && around.described&keeping != 0:
		return false
	}
	return a.isDescribedAsTenant(kind) && near&record == 0
}

// isLocalPlace spots a project or a workspace that is given by its folder.
func (a *argument) isLocalPlace() bool {
	return a.describedAs(pathWord) != nil && !a.about.first(mostQuoted/2).mentions("id") && !a.about.mentions("namespace")
}

// isRecord tells a project, an account or a firm that the call works on from one that it works in.
func (a *argument) isRecord(kind *term, around *surroundings) bool {
	verb, object := around.tool.at(0), around.tool[min(1, len(around.tool)):].nounPhrase().last()
	if isPersonsDetail := verb.is(keeping) && around.Party.Has(object.Lemma); isPersonsDetail && a.head.Lemma != "id" {
		return true
	}
	isOfRecords := around.described&record != 0 && (len(a.about) == 0 || around.tool.mentions(kind.Lemma))
	isPublisher := a.about.first(mostQuoted/2).hasWord(around.Published) && !a.about.hasWord(around.Infrastructure)
	isPlain := isOfRecords || a.about.has(record) || a.name.has(record)
	switch {
	case kind.Lemma == "namespace":
		return isPlain || isPublisher
	case kind.Lemma == "account" && isPlain, a.isFilter() && around.named&record != 0:
		return true
	}
	isHosted := a.about.has(hosting) || around.described&hosting != 0 || around.tool.hasWord(around.Infrastructure)
	if isHosted || !around.SmallTenant.Has(kind.Lemma) {
		return false
	}
	return object.Lemma == kind.Lemma || a.isFilter() || a.isObjectOfChange()
}

// isObjectOfChange tells "the project to update" from "the project to create it in".
func (a *argument) isObjectOfChange() bool {
	to := a.about.find("to")
	return to >= 0 && a.about.at(to+1).sense(usage{}).effects&changes != 0 && !a.about[to:].mentions("in")
}

// isDescribedAsTenant reads "the workspace's ID" and "the ID of the workspace" under any name.
func (a *argument) isDescribedAsTenant(name *term) bool {
	phrase := a.about.nounPhrase()
	link, isReference := a.about.at(len(phrase)).Lower, phrase.last().is(suffix)
	switch {
	case phrase.at(0).Lower == "number", phrase.mentions("new"):
		return false
	case link == "or" && phrase.last().is(person):
		return a.subject().has(tenantWord) // "the user or organisation"
	case isReference && (link == "of" || link == "for"):
		phrase = a.about[len(phrase)+1:].nounPhrase()
	case !isReference && !name.is(suffix|location|hostedTenant):
		return false
	}
	return referent(phrase).is(tenantWord) && !phrase.at(0).is(filterWord) && !phrase.mentions("new")
}

// referent is what a reference names: "workspace" in "target workspace ID".
func referent(phrase terms) *term {
	for len(phrase) > 1 && phrase.last().is(suffix|collective) && !phrase.last().is(tenantWord) {
		phrase = phrase.withoutLast()
	}
	return phrase.last()
}

func (c *classes) tenantNoun(name terms) string {
	for i := range name {
		if noun := name[i].Lemma; c.TenantNoun.Has(noun) {
			return noun
		} else if noun == "org" {
			return "organisation"
		}
	}
	return "account"
}
