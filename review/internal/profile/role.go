package profile

// role is a set of the parts that a word can play. The vocabulary files explain each.
type role uint64

var (
	// In grammar.toml.
	determiner       = newRole("determiner")
	pronoun          = newRole("pronoun")
	preposition      = newRole("preposition")
	goal             = newRole("goal")
	conjunction      = newRole("conjunction")
	subordinator     = newRole("subordinator")
	negator          = newRole("negator")
	auxiliary        = newRole("auxiliary")
	obligation       = newRole("obligation")
	addition         = newRole("addition")
	adverb           = newRole("adverb")
	self             = newRole("self")
	person           = newRole("person")
	enabler          = newRole("enabler")
	umbrella         = newRole("umbrella")
	verbOnly         = newRole("verb_only")
	oftenNoun        = newRole("often_noun")
	enumerator       = newRole("enumerator")
	exemplifier      = newRole("exemplifier")
	calling          = newRole("calling")
	notice           = newRole("notice")
	period           = newRole("period")
	consequence      = newRole("consequence")
	missive          = newRole("missive")
	domainEnding     = newRole("domain_ending")
	argumentsHeading = newRole("arguments_heading")
	resultsHeading   = newRole("results_heading")
	asideHeading     = newRole("aside_heading")
	behaviourHeading = newRole("behaviour_heading")

	// In arguments.toml.
	collective    = newRole("collective")
	suffix        = newRole("suffix")
	location      = newRole("location")
	pathWord      = newRole("path_word")
	otherPath     = newRole("other_path")
	byValue       = newRole("by_value")
	outputWord    = newRole("output_word")
	urlWord       = newRole("url_word")
	urlHint       = newRole("url_hint")
	contacted     = newRole("contacted")
	fetched       = newRole("fetched")
	stored        = newRole("stored")
	spelling      = newRole("spelling")
	probing       = newRole("probing")
	keeping       = newRole("keeping")
	tenantWord    = newRole("tenant_word")
	hostedTenant  = newRole("hosted_tenant")
	hosting       = newRole("hosting")
	record        = newRole("record")
	secretWord    = newRole("secret_word")
	codeWord      = newRole("code_word")
	statementWord = newRole("statement_word")
	recipientWord = newRole("recipient_word")
	selectorWord  = newRole("selector_word")
	filterWord    = newRole("filter_word")
	switchLead    = newRole("switch_lead")
	lasting       = newRole("lasting")
	inspecting    = newRole("inspecting")
	looking       = newRole("looking")
	eventWord     = newRole("event_word")
	answered      = newRole("answered")

	// functional words end a noun phrase.
	functional = preposition | conjunction | subordinator | auxiliary
)

var rolesByName = map[string]role{}

// newRole gives the next bit to the role that the vocabulary files know by the name.
func newRole(name string) role {
	r := role(1) << len(rolesByName)
	rolesByName[name] = r
	return r
}
