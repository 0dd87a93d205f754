package profile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/words"
)

// inputRule is a kind of argument. vocabulary/inputs.toml explains the fields.
type inputRule struct {
	Kind               InputKind
	Noun               string
	Unstated           bool
	Last, Name, Unless condition
	About, Tool        []condition
}

// languages names the query languages, by whether their statements can change data.
type languages struct{ Changing, Reading map[string]string }

func (rule *inputRule) fits(name, about, tool terms) bool {
	return rule.Last.allows(name.tail()) && rule.Name.allows(name) &&
		allFoundIn(rule.About, about) && allFoundIn(rule.Tool, tool) && !rule.Unless.foundIn(about)
}

func allFoundIn(conditions []condition, ts terms) bool {
	return !slices.ContainsFunc(conditions, func(c condition) bool { return !c.foundIn(ts) })
}

// readInputs notes the arguments that take free text, a credential or too much. Tool is the description's first sentence.
func (r *reader) readInputs(tool terms) {
	for i := range r.arguments {
		a := &r.arguments[i]
		if a.CatchAll && !a.isNested() {
			r.addInput(Input{Kind: CatchAll, Stated: true}, a.place())
		}
		if in := r.inputOf(a, tool); in.Kind != "" {
			r.addInput(in, a.place())
		}
	}
}

func (r *reader) addInput(in Input, at place) {
	in.Argument, in.Evidence = at.argumentPath, at.evidence()
	r.reading.addInput(in)
}

func (r *reader) inputOf(a *argument, tool terms) Input {
	switch {
	case a.isOpenNumber():
		if in := r.inputByRule(a, tool); in.Kind != "" && !r.statesCeiling(a) {
			return in
		}
	case a.isText() && r.holdsCredential(a):
		return Input{Kind: Credential, Stated: true}
	case a.isText():
		if in := r.languageTaken(a, a.about.firstSentence(), tool); in.Kind != "" {
			return in
		}
		return r.inputByRule(a, tool)
	}
	return Input{}
}

// inputByRule applies the first rule that fits. Those of the kind [Unbounded] are for numbers, and the others for text.
func (r *reader) inputByRule(a *argument, tool terms) Input {
	about, isNumber := a.about.firstSentence(), a.isNumber()
	for _, rule := range r.inputs {
		if (rule.Kind == Unbounded) == isNumber && rule.fits(a.name, about, tool) {
			return Input{Kind: rule.Kind, Noun: rule.Noun, Stated: !rule.Unstated}
		}
	}
	return Input{}
}

// languageTaken finds the language of an argument that is named for it, or that is named a query.
func (r *reader) languageTaken(a *argument, about, tool terms) Input {
	named := r.languageIn(a.name.tail())
	if named.Kind == "" && !r.QueryName.Has(a.name.last().Lemma) {
		return Input{}
	}
	described := cmp.Or(r.languageIn(about), r.languageIn(tool))
	in := cmp.Or(named, described)
	in.Stated = described.Kind != ""
	return in
}

func (v *vocabulary) languageIn(ts terms) Input {
	var first Input
	for i := range ts {
		if name := v.languages.Changing[ts[i].Lemma]; name != "" {
			return Input{Kind: Statement, Noun: name}
		}
		if name := v.languages.Reading[ts[i].Lemma]; name != "" && first.Kind == "" {
			first = Input{Kind: Query, Noun: name}
		}
	}
	return first
}

// statesCeiling finds "max 50" and "1-100", but not the opening of "Max 10 results by default".
func (r *reader) statesCeiling(a *argument) bool {
	r.lookUpDescription(a)
	about := a.about
	for i := 1; i < len(about); i++ {
		if !about[i].isNumeral() {
			continue
		}
		isRange := about[i].Has(words.Hyphen) && about[i-1].isNumeral()
		if lead := about[max(i-fewestQuoted, 1):i]; isRange || lead.hasWord(r.Ceiling) || lead.mentions("up to") {
			return true
		}
	}
	return false
}

// readImpliedInputs reads a tool that is documented without its arguments. What it says that it works on raises the same questions.
func (r *reader) readImpliedInputs(at place) {
	says := at.terms
	if in := r.languageIn(says); in.Kind != "" && r.Querying.Has(says.at(0).Lemma) && !says.hasWord(r.Explaining) {
		in.Stated = true
		r.addInput(in, at)
	} else if r.found&executes != 0 && says.hasWord(r.Runnable) {
		r.addInput(Input{Kind: Command, Noun: "commands", Stated: true}, at)
	}
	if says.hasWord(r.OnDisk) {
		r.addInput(Input{Kind: AnyPath}, at)
	}
	if r.found&sends != 0 && says.has(urlWord) {
		r.addInput(Input{Kind: AnyURL}, at)
	}
}

// isText reports whether the argument takes any string.
func (a *argument) isText() bool {
	isString := a.Type == "" || a.Type == "array" || strings.Contains(a.Type, "string")
	return isString && len(a.Enum) == 0 && a.Pattern.IsZero()
}

func (a *argument) isOpenNumber() bool { return a.isNumber() && !a.Bounded && len(a.Enum) == 0 }
