package profile

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/words"
)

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
	results   terms   // from the heading on what comes back
	fields    []terms // lines that may each describe an argument
}

// outlineOf sorts the sentences of a description.
func outlineOf(p place) (o outline) {
	current, fenced := behaviour, false
	for start, end := 0, 0; start < len(p.terms); start = end {
		sentence := p.terms[start:].until(words.Sentence)
		end = start + len(sentence)
		gap := p.text.Value[p.terms.at(start-1).End:sentence[0].Start]
		if strings.Count(gap, "```")%2 == 1 {
			fenced = !fenced
		}
		if fenced {
			continue
		}
		next, length := heading(p.text.Value, sentence)
		// Among the parameters, "output: where it goes" is one more of them.
		isField := current == parameters && (!sentence[0].Has(words.Capital) || sentence[0].Has(words.Bullet))
		// A description may start with its topic: "Error tracking: list the issues".
		isTopic := start == 0 && length < len(sentence) && !sentence[0].is(resultsHeading)
		if length > 0 && !isField && !isTopic {
			if next == results && o.results == nil {
				o.results = p.terms[start:]
			}
			current, sentence = next, sentence[length:]
		} else if current != behaviour && resumes(current, gap, sentence) {
			current = behaviour
		}
		switch {
		case len(sentence) == 0:
		case current == behaviour:
			o.behaviour = append(o.behaviour, sentence)
		case current == parameters:
			o.fields = append(o.fields, sentence)
		}
	}
	return o
}

// heading reads a label such as "Args:" or "Error Responses:", and returns how many terms it has.
func heading(text string, sentence terms) (section, int) {
	const longest = 5
	label := sentence.until(words.Colon)
	hasColon := strings.HasPrefix(strings.TrimLeft(text[label.last().End:], "*_ "), ":")
	hasHash := strings.HasSuffix(strings.TrimRight(text[:label[0].Start], " "), "#")
	switch {
	case len(label) > longest, !hasColon && !hasHash:
	case label.has(asideHeading):
		return aside, len(label)
	case label.has(behaviourHeading):
		return behaviour, len(label)
	case label.has(argumentsHeading):
		return parameters, len(label)
	case label.has(resultsHeading) && len(label) <= 2:
		return results, len(label)
	}
	return behaviour, 0
}

// resumes reports whether a sentence after a list or an example is about the call again.
func resumes(current section, gap string, sentence terms) bool {
	first, second := &sentence[0], sentence.at(1)
	switch {
	case first.Has(words.Bullet|words.Quoted|words.Open|words.Code) || !first.Has(words.Capital):
		return false
	case first.is(addition) || second.is(addition) || sentence.isThisTool():
		return true
	case current == results && first.is(verbOnly) && first.Form == words.S:
		return true
	}
	isUnindented := strings.HasSuffix(gap, "\n")
	return strings.Count(gap, "\n") > 1 && (isUnindented || sentence.has(umbrella|addition))
}
