package profile

import "github.com/mcpvet/mcpvet/internal/words"

// inputSet holds one bit for each kind of thing that an argument can take, in the order of inputNames.
type inputSet uint8

const (
	paths inputSet = 1 << iota
	urls
	tenants
	statements
	programs
	recipients
)

var (
	allReach   = []Reach{Path, URL, Tenant}
	inputNames = []string{"path", "url", "tenant", "statement", "code", "recipient"}
)

// surroundings are what the rest of a tool's definition says, for arguments that are unclear alone.
type surroundings struct {
	*classes
	tool       terms // the description's opening words
	described  role  // their roles
	named      role  // the roles of the arguments' names
	hasMethod  bool
	hasBucket  bool
	placesByID bool // an argument gives a file or a folder by its ID
}

func (s *surroundings) add(a *argument) {
	kind := referent(a.name)
	isPlace := kind.is(pathWord) || kind.Means("parent", "space")
	s.named |= a.name.roles()
	s.hasMethod = s.hasMethod || a.head.Lower == "method"
	s.hasBucket = s.hasBucket || kind.Lemma == "bucket"
	s.placesByID = s.placesByID || isPlace && a.head.Lemma == "id"
}

// classify says what the argument takes.
func (a *argument) classify(around *surroundings) (takes inputSet) {
	switch {
	case a.isFlag() || a.hasType("object") || a.about.has(answered):
		return 0
	case len(a.Enum) != 1 && a.takesTenant(around):
		return tenants
	case len(a.Enum) > 0 || a.isNumber():
		return 0
	}
	if a.takesPath(around) && !boundsPath(a.Pattern.Value) {
		takes |= paths
	}
	if a.takesURL(around) && !boundsHost(a.Pattern.Value) {
		takes |= urls
	}
	switch {
	case takes != 0:
		return takes
	case a.takesStatement():
		return statements
	case a.takesProgram():
		return programs
	case referent(a.name).is(recipientWord):
		return recipients
	}
	return 0
}

func (a *argument) takesStatement() bool {
	if a.head.Means("query", "statement") && a.Required {
		return a.subject().has(statementWord) || a.subject().hasKeyword()
	}
	return a.head.is(statementWord)
}

// takesProgram asks more of a code, which may as well be a country's.
func (a *argument) takesProgram() bool {
	if a.head.Lemma != "code" {
		return a.head.is(codeWord)
	}
	return a.about.mentions("execute") || a.subject().has(codeWord) && a.about.mentions("run")
}

// holdsText is true of an argument that may mention a path or a URL, but does not take one.
func (a *argument) holdsText(around *surroundings) bool {
	return a.head.is(byValue|filterWord|codeWord|statementWord) || around.Prose.Has(a.head.Lemma)
}

func (a *argument) isFilter() bool {
	return a.about.at(0).Lemma == "filter" || a.about.at(0).Lower == "only" && a.about.at(1).isVerb()
}

// accepts finds a noun among the forms that a description says the value has: "can be a local path, a URL or base64".
func (a *argument) accepts(noun string) bool {
	isForm := false
	for i := range a.about {
		switch t, next := &a.about[i], a.about.at(i+1); {
		case t.Says("be", "either"), t.Means("accept", "support"):
			isForm = !a.about.at(i - 1).is(negator)
		case t.Has(words.Sentence), t.is(preposition | subordinator | negator):
			isForm = false
		case isForm && t.Lemma == noun && next.endsPhrase():
			return !a.about.at(i-1).is(otherPath) || noun != "path"
		}
	}
	return false
}

// offers finds a word among the alternatives of a name: path_or_url.
func (ts terms) offers(lemma string) bool {
	return ts.mentions("or") && ts.mentions(lemma) && !ts.mentions("id")
}

// readTargets lists the arguments that can address a path, a URL or a tenant.
func (r *reader) readTargets() {
	for i := range r.arguments {
		a := &r.arguments[i]
		if a.takes&(urls|paths) != 0 {
			a.takes &^= r.onlyStored(a)
		}
		if a.takes&paths != 0 {
			r.addInput(Input{Kind: AnyPath}, a.place())
		}
		if a.takes&urls != 0 {
			r.addInput(Input{Kind: AnyURL}, a.place())
		}
		if a.takes&tenants != 0 {
			r.addInput(Input{Kind: AnyTenant, Noun: r.tenantNoun(a.name)}, a.place())
		}
	}
}
