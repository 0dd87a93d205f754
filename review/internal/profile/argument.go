package profile

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
)

// An argument's opening words say what it is; the rest are details and examples.
const (
	mostBytesAbout = 160
	mostTermsAbout = 32
)

// argument is an input, with its name and the start of its description looked up.
type argument struct {
	*inventory.Argument
	name  terms
	head  *term // the word of the name that says what it is: "url" in image_url_list or url_to_fetch
	about terms
	text  *inventory.Text // that about comes from
	takes inputSet
}

// readArguments looks up each argument and works out what it can address.
func (r *reader) readArguments(c *inventory.Capability, description place) {
	tool := description.terms.first(mostTermsAbout)
	around := surroundings{classes: &r.classes, tool: tool, described: tool.roles()}
	fields := r.outline.fieldsByName(description.text)
	for i := range c.Arguments {
		a := argument{Argument: &c.Arguments[i], text: description.text}
		a.name = r.identifier(a.Name.Value).first(mostQuoted)
		a.head = headOf(a.name)
		if a.Description.IsZero() {
			a.about = fields[a.Name.Value].first(mostTermsAbout)
		} else if !a.isNumber() || a.head.is(suffix) {
			r.lookUpDescription(&a) // that of any other number seldom matters
		}
		r.arguments = append(r.arguments, a)
		around.add(&r.arguments[i])
	}
	for i := range r.arguments {
		a := &r.arguments[i]
		a.takes = a.classify(&around)
		r.takes |= a.takes
	}
}

// lookUpDescription looks up the start of the argument's own description, if it has one.
func (r *reader) lookUpDescription(a *argument) {
	description := a.Description.Value
	if description == "" {
		return
	}
	if len(description) > mostBytesAbout {
		description = description[:max(strings.LastIndexByte(description[:mostBytesAbout], ' '), 0)]
	}
	about := r.prose(description)
	for len(about) > 1 && r.Necessity.Has(about[0].Lower) {
		about = about[1:]
	}
	a.about, a.text = about, &a.Description
}

// fieldsByName indexes a description's lines of the form "name (type): what it is".
func (o *outline) fieldsByName(description *inventory.Text) map[string]terms {
	fields := map[string]terms{}
	for _, line := range slices.Backward(o.fields) { // the first line for a name counts
		name := description.Value[line[0].Start:line.identifier().last().End]
		fields[name] = line[len(line.until(words.Colon|words.Dash)):]
	}
	return fields
}

// identifier returns the first term with the parts that are joined to it.
func (ts terms) identifier() terms {
	end := 1
	for ts.at(end).Has(words.Joined) {
		end++
	}
	return ts[:end]
}

func headOf(name terms) *term {
	if i := name.index(preposition); i > 0 {
		name = name[:i]
	}
	for len(name) > 1 && (name.last().is(collective) || name.last().isNumeral()) {
		name = name[:len(name)-1]
	}
	return name.last()
}

func (a *argument) hasType(name string) bool {
	return strings.Contains(a.Type, name) && !strings.Contains(a.Type, "string")
}

func (a *argument) isNumber() bool { return a.hasType("number") || a.hasType("integer") }
func (a *argument) isNested() bool { return strings.ContainsAny(a.Path, ".[") }
func (a *argument) isFlag() bool   { return a.hasType("boolean") }

// subject returns the words with which the description says what the argument is.
// It passes over "list of" and "name of", and takes in alternatives: "file or directory path".
func (a *argument) subject() terms {
	ts := a.about
	if i := len(ts.nounPhrase()); ts.at(i).Lower == "of" && (ts.at(i-1).is(collective) || ts.at(i-1).Lemma == "name") {
		ts = ts[i+1:]
	}
	end := len(ts.nounPhrase())
	if ts.at(end).Lower == "or" {
		end += 1 + len(ts[end+1:].nounPhrase())
	}
	return ts[:end]
}

// describedAs returns the word with the role in which one of the subject's alternatives ends, or nil.
func (a *argument) describedAs(r role) *term {
	subject := a.subject()
	if subject.at(0).is(filterWord) || subject.at(0).isVerb() && subject.at(1).is(determiner) {
		return nil
	}
	for i := range subject {
		next := subject.at(i + 1)
		isParticiple := next.Form == words.Ing && a.about.at(len(subject)).isArticle() // "folder holding the files"
		endsAlternative := next == nothing || next.Lower == "or" || next.Has(words.Slash) || isParticiple
		if subject[i].is(r) && endsAlternative {
			return &subject[i]
		}
	}
	return nil
}

// place is where the argument is described, or else named.
func (a *argument) place() place {
	if len(a.about) == 0 {
		return place{text: &a.Name, argumentPath: a.Path}
	}
	return a.placeAt(0)
}

func (a *argument) placeAt(deciding int) place {
	return place{text: a.text, terms: a.about, deciding: deciding, argumentPath: a.Path}
}
