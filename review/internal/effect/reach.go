package effect

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/words"
)

// argument is an input, with its name and the first sentence about it looked up.
type argument struct {
	*inventory.Argument
	name  terms
	about passage
	reach []Reach
}

// readArguments works out what each argument can address.
func (r *reader) readArguments(c *inventory.Capability, description passage) {
	var context role
	for i := range description.terms {
		context |= description.terms[i].roles
	}
	fields := r.fieldsByName(description)
	for i := range c.Arguments {
		a := argument{Argument: &c.Arguments[i]}
		a.name = r.identifier(a.Name.Value)
		if a.Description.IsZero() {
			a.about = passage{description.text, fields[a.Name.Value]}
		} else if !isNumber(a.Type) {
			a.about = r.firstSentence(&a.Description)
		}
		for j := range a.name {
			context |= a.name[j].roles &^ (tenantWord | hostedTenant)
		}
		r.arguments = append(r.arguments, a)
	}
	for i := range r.arguments {
		a := &r.arguments[i]
		a.reach = a.reaches(context)
		for _, reach := range a.reach {
			if !slices.Contains(r.takes, reach) {
				r.takes = append(r.takes, reach)
			}
		}
	}
}

// firstSentence looks up as much of an argument's description as says what it is.
func (r *reader) firstSentence(text *inventory.Text) passage {
	const enough = 160
	value := text.Value
	if len(value) > enough {
		value = value[:max(strings.LastIndexByte(value[:enough], ' '), 0)]
	}
	r.tokens = words.Append(r.tokens[:0], value)
	ts := r.lookUpTokens()
	for len(ts) > 1 && (ts[0].Lower == "optional" || ts[0].Lower == "required") {
		ts = ts[1:]
	}
	return passage{text, ts}
}

// fieldsByName indexes a description's lines of the form "name (type): what it is".
func (r *reader) fieldsByName(description passage) map[string]terms {
	if len(description.terms) == 0 || len(r.outline.fields) == 0 {
		return nil
	}
	fields := make(map[string]terms, len(r.outline.fields))
	for _, line := range r.outline.fields {
		end := 1
		for line.at(end).Has(words.Joined) {
			end++
		}
		name := description.text.Value[line[0].Start:line[end-1].End]
		for end < len(line) && !line[end].Has(words.Colon|words.Dash) {
			end++
		}
		if fields[name] == nil {
			fields[name] = line[end:]
		}
	}
	return fields
}

func isNumber(types string) bool {
	return (strings.Contains(types, "number") || strings.Contains(types, "integer")) && !strings.Contains(types, "string")
}

func (a *argument) isFlag() bool {
	return strings.Contains(a.Type, "boolean") && !strings.Contains(a.Type, "string")
}

// reaches says what the argument can address. context holds the roles of the words around it.
func (a *argument) reaches(context role) []Reach {
	if len(a.Enum) > 0 || a.isFlag() || len(a.name) == 0 {
		return nil
	}
	var reach []Reach
	isText := !isNumber(a.Type) && (!strings.HasPrefix(a.Type, "object") || a.Type == "object|string")
	if isText && a.takesPath() && !boundsPath(a.Pattern.Value) {
		reach = append(reach, Path)
	}
	if isText && a.takesURL() && !boundsHost(a.Pattern.Value) {
		reach = append(reach, URL)
	}
	if reach == nil && a.takesTenant(context) {
		reach = append(reach, Tenant)
	}
	return reach
}

// head is the word of the name that says what the argument is: "url" in image_url_list or url_to_fetch.
func (a *argument) head() *term {
	name := a.name
	if i := name.index(preposition); i > 0 {
		name = name[:i]
	}
	for len(name) > 1 && (isCollective(name[len(name)-1].Lemma) || name[len(name)-1].Lower[0] <= '9') {
		name = name[:len(name)-1]
	}
	return &name[len(name)-1]
}

func isCollective(word string) bool {
	return word == "list" || word == "array" || word == "str" || word == "string"
}

// subject returns the words with which the description says what the argument is,
// passing over "list of" and taking in alternatives: "file or directory path".
func (a *argument) subject() terms {
	ts := a.about.terms
	if i := len(ts.nounPhrase()); ts.at(i).Lower == "of" && isCollective(ts.at(i-1).Lemma) {
		ts = ts[i+1:]
	}
	end := len(ts.nounPhrase())
	if ts.at(end).Lower == "or" {
		end += 1 + len(ts[end+1:].nounPhrase())
	}
	return ts[:end]
}

// describedAs reports whether one of the subject's alternatives ends in a word with the role.
func (a *argument) describedAs(r role) *term {
	subject := a.subject()
	if subject.at(0).is(filterWord) || subject.at(0).isVerb() && subject.at(1).is(determiner) {
		return nil
	}
	for i := range subject {
		if next := subject.at(i + 1); subject[i].is(r) && (next == nothing || next.Lower == "or" || next.Has(words.Slash)) {
			return &subject[i]
		}
	}
	return nil
}

func (a *argument) takesPath() bool {
	head, subject := a.head(), a.subject()
	if strings.HasSuffix(a.Format.Value, "path") {
		return true
	}
	named := head.is(pathWord) || head.Lemma == "name" && a.name.at(len(a.name)-2).is(pathWord) ||
		head.Lemma == "root" && (len(a.name) > 1 || a.about.terms.has(pathWord))
	described := a.describedAs(pathWord)
	switch {
	case !named && (described == nil || head.is(byValue|urlWord)):
		return false
	case !named && described.Lemma == "file":
		return a.about.terms.at(len(subject)).Lower == "to" && !subject.has(byValue)
	case head.Lemma == "path" || !named && described.Lemma == "path":
		return !a.isOtherPath()
	}
	return described != nil && !subject.has(byValue) || !subject.has(byValue|urlWord) || a.mentions("path")
}

// isOtherPath spots a JSON path, a route and the like.
func (a *argument) isOtherPath() bool {
	about := a.about.terms
	for _, ts := range []terms{a.name, about} {
		for i := range ts {
			if ts[i].is(pathWord) && ts[i].Lemma != "path" || ts[i].Lower == "absolute" {
				return false
			}
		}
	}
	if a.name.has(otherPath) && len(about) == 0 {
		return true
	}
	subject := a.subject()
	if slices.ContainsFunc(subject, func(t term) bool { return t.Lower == "or" }) {
		return false
	}
	return about[:min(len(about), len(subject)+5)].has(otherPath)
}

func (a *argument) mentions(lemma string) bool {
	return slices.ContainsFunc(a.about.terms, func(t term) bool { return t.Lemma == lemma })
}

func (a *argument) takesURL() bool {
	head := a.head()
	switch format := a.Format.Value; {
	case a.about.terms.at(0).Lemma == "filter" || a.mentions("pattern") && !a.mentions("https"):
		return false
	case format == "uri" || format == "url" || format == "hostname" || format == "iri":
		return true
	case head.Lemma == "url" || head.Lemma == "baseurl":
		return true
	case head.Lemma == "domain" || head.Lemma == "ip" || head.Lemma == "ip address" || head.Lemma == "endpoint" || head.Lemma == "link":
		return a.mentions("url") || a.mentions("https") || a.mentions("connect") || a.mentions("ping") || a.mentions("scan")
	case head.is(urlWord):
		return !a.subject().has(byValue) || a.describedAs(urlWord) != nil
	}
	described := a.describedAs(urlWord)
	if described == nil || head.is(suffix) && head.Lemma != "string" {
		return false
	}
	return !described.is(stored) && described.Lemma != "endpoint"
}

func (a *argument) takesTenant(context role) bool {
	name := a.name
	for len(name) > 1 && name[len(name)-1].is(suffix) && !name[len(name)-1].is(tenantWord) {
		name = name[:len(name)-1]
	}
	head := &name[len(name)-1]
	for i := range a.about.terms {
		context |= a.about.terms[i].roles
	}
	switch {
	case strings.HasPrefix(a.Type, "object"):
		return false
	case head.Lemma == "account":
		return context&record == 0
	case head.is(hostedTenant):
		return context&hosting != 0 && (head.Lemma == "owner" || len(a.about.terms) == 0 || a.about.terms.has(hosting) || head.Lemma == "subscription")
	}
	return head.is(tenantWord)
}

// boundsPath reports whether a pattern admits only a plain name, with no way into another folder.
func boundsPath(pattern string) bool {
	if !strings.HasPrefix(pattern, "^") || !strings.HasSuffix(pattern, "$") {
		return false
	}
	pattern = strings.ReplaceAll(pattern, `\.`, "")
	return !strings.ContainsAny(pattern, "./") && !strings.Contains(pattern, "[^") && !strings.Contains(pattern, `\S`)
}

// boundsHost reports whether a pattern fixes the whole host of a URL.
func boundsHost(pattern string) bool {
	_, rest, found := strings.Cut(strings.ReplaceAll(pattern, `\/`, "/"), "://")
	host, _, hasPath := strings.Cut(rest, "/")
	return strings.HasPrefix(pattern, "^") && found && hasPath && host != "" &&
		!strings.ContainsAny(strings.ReplaceAll(host, `\.`, ""), `[*+\{`) && !strings.Contains(pattern, "|")
}

func (r *reader) targets() []Target {
	var targets []Target
	for i := range r.arguments {
		a := &r.arguments[i]
		for _, reach := range a.reach {
			if reach == URL && r.found&changes != 0 && r.found&sends == 0 && a.name.has(stored) {
				continue
			}
			evidence, _ := a.place().cite()
			targets = append(targets, Target{Reach: reach, Argument: a.Path, Evidence: evidence})
		}
	}
	return targets
}

// place is where the argument is described, or else named.
func (a *argument) place() place {
	at := whole(&a.Name)
	if len(a.about.terms) > 0 {
		at = place{text: a.about.text, terms: a.about.terms}
	}
	at.argumentPath = a.Path
	return at
}
