package effect

import (
	"strings"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/words"
)

// passage is a text and some of its terms.
type passage struct {
	text  *inventory.Text
	terms terms
}

// section is a part of a description, as its headings divide it.
type section uint8

const (
	behaviour section = iota
	parameters
	results
	aside // examples, errors and advice
)

// outline is a description sorted into what it says of the call and of its arguments.
type outline struct {
	behaviour []terms
	results   terms   // the first sentence on what comes back
	fields    []terms // lines that may each describe an argument
}

// divide sorts the sentences of a description into o, whose slices it reuses.
func (o *outline) divide(p passage) {
	*o = outline{behaviour: o.behaviour[:0], fields: o.fields[:0]}
	current, fenced, start := behaviour, false, 0
	for i := 1; i <= len(p.terms); i++ {
		if !p.terms.at(i).Has(words.Sentence) {
			continue
		}
		sentence := p.terms[start:i]
		gap := p.text.Value[p.terms.at(start-1).End:sentence[0].Start]
		start = i
		if strings.Count(gap, "```")%2 == 1 {
			fenced = !fenced
		}
		if fenced {
			continue
		}
		if next, length := heading(p.text.Value, sentence); length > 0 && (next == behaviour || current != parameters || sentence[0].Has(words.Capital) && !sentence[0].Has(words.Bullet)) {
			if next != behaviour || current != parameters || sentence[0].Has(words.Capital) {
				current = next
			}
			if next == results && o.results == nil {
				o.results = sentence
			}
			sentence = sentence[length:]
		} else if current != behaviour && resumes(gap, sentence) {
			current = behaviour
		}
		o.add(current, sentence)
	}
}

func (o *outline) add(s section, sentence terms) {
	switch {
	case len(sentence) == 0:
	case s == behaviour:
		o.behaviour = append(o.behaviour, sentence)
	case s == parameters:
		o.fields = append(o.fields, sentence)
	}
}

// heading reads a label such as "Args:" or "Error Responses:", and returns how many terms it has.
func heading(text string, sentence terms) (section, int) {
	const longest = 5
	length := 1
	for length < len(sentence) && !sentence[length].Has(words.Colon) {
		length++
	}
	if length > longest {
		return behaviour, 0
	}
	label := sentence[:length]
	after := strings.TrimLeft(text[label[length-1].End:], "*_ ")
	if !strings.HasPrefix(after, ":") && !strings.HasSuffix(strings.TrimRight(text[:label[0].Start], " "), "#") {
		return behaviour, 0
	}
	switch {
	case label.has(umbrella) && !label.has(asideHeading):
		return behaviour, 0
	case label[0].is(verbOnly) || length > 2 && label[0].isVerb() && !label.has(subordinator):
		return behaviour, 0
	case label.has(asideHeading):
		return aside, length
	case label.has(behaviourHeading):
		return behaviour, length
	case label.has(argumentsHeading):
		return parameters, length
	case label.has(resultsHeading) && length <= 2:
		return results, length
	}
	return behaviour, 0
}

// resumes reports whether a sentence after a list or an example is about the call again.
func resumes(gap string, sentence terms) bool {
	first := &sentence[0]
	if first.Has(words.Bullet|words.Quoted|words.Open|words.Code) || !first.Has(words.Capital) {
		return false
	}
	afterBlankLine := strings.Count(gap, "\n") > 1
	return afterBlankLine && first.isArticle() && sentence.has(addition) || first.is(addition) || first.Lower == "this" && sentence.at(1).Lower == "tool" || sentence.at(1).is(addition) ||
		afterBlankLine && (strings.HasSuffix(gap, "\n") || sentence.has(umbrella))
}

// readDescription reads what a description says that the call does.
func (r *reader) readDescription(p passage) {
	const enough = 200
	r.text, r.said = p.text, p.terms.first(enough)
	r.sentences, r.listing, r.unknownVerb = 0, false, false
	for _, sentence := range r.outline.behaviour {
		r.opening = r.found == 0 && (r.vague.effects == 0 || r.sentences == 0)
		r.readSentence(sentence)
		r.readMethods(sentence)
		if r.found == 0 && r.sentences == 0 && !r.unknownVerb {
			r.readNouns(sentence)
		}
		r.sentences++
	}
	if r.outline.results != nil {
		r.keep(&r.receipt, reads, r.clauseAt(p.terms[indexOf(p.terms, &r.outline.results[0]):], 0, 0))
	}
}

func indexOf(ts terms, t *term) int {
	for i := range ts {
		if ts[i].Start == t.Start {
			return i
		}
	}
	return 0
}

// readNouns reads an opening sentence that has no verb: "Full-text search of the wiki".
func (r *reader) readNouns(sentence terms) {
	if sentence.has(negator) {
		return
	}
	for i := range sentence {
		t := &sentence[i]
		if t.Has(words.Code) || t.is(determiner) {
			continue
		}
		a := t.noun
		if a == nil && t.isVerb() && t.Form != words.Ed {
			if a = t.sense(usage{}); a != nil && a.effects != reads && !t.is(verbOnly) {
				continue
			}
		}
		if a == nil || a.effects == 0 {
			continue
		}
		at := r.clauseAt(sentence, max(i-3, 0), i)
		if a.effects == reads {
			r.keep(&r.receipt, reads, at)
		} else if r.receipt.effects == 0 && !sentence.at(i+1).isReadingNoun() {
			r.keep(&r.vague, a.effects, at)
			r.listing = r.listing || a.Lists
		}
	}
}

// readMethods reads the HTTP methods of a generated description: "DELETE /pets/{id}".
func (r *reader) readMethods(sentence terms) {
	for i := range sentence {
		t, next := &sentence[i], sentence.at(i+1)
		if t.is(negator) || t.Lower == "use" && i+1 < len(sentence) && !next.is(self) {
			return
		}
		effects := methodEffects(t.Lower)
		if effects == 0 || !t.Has(words.Upper) {
			continue
		}
		before := sentence.at(i - 1).Lower
		if !(next.Has(words.Slash) && !next.Has(words.Upper)) && next.Lemma != "request" && next.Lower != "endpoint" && before != "http" && before != "method" && !(i == 0 && t.Has(words.Open)) {
			continue
		}
		at := r.clauseAt(sentence, i, i)
		switch t.Lower {
		case "get", "head":
			r.keep(&r.receipt, effects, at)
		case "post":
			// Searches are often posted too, so any other word on the matter outranks it.
			if r.found&^sends == 0 {
				r.keep(&r.vague, effects, at)
			}
		default:
			r.claim(effects, at)
		}
	}
}

func methodEffects(method string) effectSet {
	switch method {
	case "get", "head":
		return reads
	case "post", "put", "patch":
		return writes
	case "delete":
		return deletes
	}
	return 0
}
