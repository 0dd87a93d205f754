package profile

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/words"
)

// takesURL reports whether the argument takes a URL or a host.
func (a *argument) takesURL(around *surroundings) bool {
	isWeb := a.about.mentions("url", "https", "http")
	opening := a.about.first(mostQuoted / 2)
	switch {
	case a.isFilter() || opening.mentions("pattern"):
		return false
	case around.AddressFormat.Has(a.Format.Value), a.head.Lemma == "url", a.name.offers("url"):
		return true
	case a.head.Lemma == "uri":
		return isWeb || !a.isOwnKindOfID(around) && !a.isFileURI()
	case a.head.is(urlWord):
		return !a.subject().has(byValue) || a.describedAs(urlWord) != nil
	case a.head.is(urlHint):
		return isWeb || around.described&probing != 0 || opening.has(urlWord) || a.isReached()
	case a.head.Lemma == "target" && around.described&probing != 0:
		return !a.about.has(pathWord | otherPath)
	case a.head.is(location) && (opening.has(urlWord|urlHint) || a.name.has(urlWord|urlHint)):
		return true
	case a.head.is(suffix) || a.holdsText(around):
		return false
	}
	isOffered := a.accepts("url") || a.name.has(location|fetched|contacted) && a.showsURL()
	return a.describedAs(urlWord) != nil || isOffered && !a.about.mentions("id")
}

func (a *argument) isFileURI() bool { return strings.Contains(a.Description.Value, "file://") }

// isOwnKindOfID spots a URI that is the service's identifier for a record, as track_uri is.
func (a *argument) isOwnKindOfID(around *surroundings) bool {
	ofTheWeb := contacted | fetched
	if a.name.has(ofTheWeb|byValue) || a.about.has(contacted) || a.about.mentions("web page") {
		return false
	}
	return len(a.name) > 1 || len(around.tool) > 0 && around.described&ofTheWeb == 0
}

// isReached tells a domain or an IP address that the call goes to from one that it looks up.
func (a *argument) isReached() bool {
	isMachine := strings.HasPrefix(a.head.Lemma, "ip") && a.name.has(contacted)
	return isMachine || slices.ContainsFunc(a.about, func(t term) bool { return t.is(contacted) && t.isVerb() })
}

// showsURL finds an example or a default that is one.
func (a *argument) showsURL() bool {
	i := a.about.find("http", "https")
	isExample := i > 0 && a.about[i].Has(words.Code) && a.about[max(i-fewestQuoted, 0):i].has(exemplifier)
	return isExample || strings.HasPrefix(strings.Trim(a.Default.Value, `"`), "http")
}

// boundsHost reports whether a pattern fixes the whole host of a URL.
func boundsHost(pattern string) bool {
	_, rest, found := strings.Cut(strings.ReplaceAll(pattern, `\/`, "/"), "://")
	host, _, hasPath := strings.Cut(rest, "/")
	return strings.HasPrefix(pattern, "^") && found && hasPath && host != "" &&
		!strings.ContainsAny(strings.ReplaceAll(host, `\.`, ""), `[*+\{`) && !strings.Contains(pattern, "|")
}
