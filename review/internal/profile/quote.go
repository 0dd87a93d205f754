package profile

import (
	"cmp"
	"strings"

	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
)

// A quote has enough words to be understood, and few enough for a table cell.
const (
	fewestQuoted = 3
	mostQuoted   = 12
)

// place is where some words stand, and which of them decide. Without terms it is a whole short text, such as a name.
type place struct {
	text         *inventory.Text
	terms        terms // from the first word to quote to the end of its sentence
	deciding     int   // index into terms
	argumentPath string
}

func (r *reader) clauseAt(sentence terms, from, deciding int) place {
	return place{text: r.text, terms: sentence[from:], deciding: deciding - from}
}

// cite returns the quote, and the deciding words inside it.
func (p place) cite() (inventory.Citation, string) {
	if len(p.terms) == 0 {
		citation := p.text.Cite()
		return citation, citation.Quote
	}
	deciding := &p.terms[p.deciding]
	word, end := p.text.Value[deciding.Start:deciding.End], p.end()
	citation := p.text.Excerpt(p.start(max(p.deciding-mostQuoted/2, 0)), end)
	if !strings.Contains(citation.Quote, word) { // a line ends before it
		citation = p.text.Excerpt(deciding.Start, end)
	}
	if !strings.Contains(citation.Quote, word) {
		word = citation.Quote
	}
	return citation, word
}

func (p place) evidence() inventory.Citation {
	citation, _ := p.cite()
	return citation
}

// citeSpan quotes text[start:end] with the rest of its clause, from the first clause after the offset lead that leaves room for it.
func (p place) citeSpan(lead, start, end int) inventory.Citation {
	from, last := p.terms.indexAt(lead), p.terms.indexAt(end-1)
	clauseEnd := place{text: p.text, terms: p.terms[from:], deciding: last - from}.end()
	for i := from; i <= last && p.terms[i].Start <= start; i++ {
		t := &p.terms[i]
		if opensClause := i == from || t.Has(words.Pause|words.Line); !opensClause {
			continue
		}
		if citation := p.text.Excerpt(t.Start, clauseEnd); len(citation.Quote) >= end-t.Start {
			return citation
		}
	}
	return p.text.Excerpt(start, clauseEnd) // the line or the room ended before the span
}

// end finds the offset at which the clause is best cut.
func (p place) end() int {
	ts, first := p.terms, max(p.deciding-mostQuoted/2, 0)
	object := len(ts) - len(withoutSeries(ts[p.deciding+1:]))
	n, joint := p.deciding+1, 0
	for ; n < len(ts) && !ts[n].Has(words.Sentence); n++ {
		t, isEnough := &ts[n], n > object && n-first >= fewestQuoted
		if isBound(ts, n, n-first) {
			continue
		}
		opensRemark := n > object && t.Has(words.Open) && !ts.at(n+1).Has(words.Close)
		if opensRemark || isEnough && t.Has(words.Pause|words.Line) {
			break
		}
		opensPhrase := t.is(functional) && t.Lower != "of" && !ts[n-1].is(functional)
		if hasClauseJoint := joint > 0 && isClauseJoint(ts, joint); isEnough && opensPhrase && !hasClauseJoint {
			joint = n
		}
		if n-first >= mostQuoted {
			n = cmp.Or(joint, n)
			break
		}
	}
	for n > p.deciding+1 && ts[n-1].is(functional|determiner) && !ts[n-1].Has(words.Hyphen|words.Joined) && !ts.at(n).Has(words.Sentence) {
		n--
	}
	return closeBrackets(p.text.Value, p.start(first), ts[n-1].End)
}

// isBound reports whether a quote of the given length would be cut badly before term i.
func isBound(ts terms, i, length int) bool {
	switch t := &ts[i]; {
	case t.Has(words.Joined | words.Hyphen):
		return length < 2*mostQuoted
	case t.Has(words.Comma):
		return length <= mostQuoted/2 && continuesList(ts, i)
	default:
		return t.Has(words.Open|words.Close) && length < mostQuoted && !ts.endsNounPhrase(i)
	}
}

// continuesList reports whether the comma before term i stands between things: "the name, phone and address".
func continuesList(ts terms, i int) bool {
	t := &ts[i]
	if t.is(conjunction) {
		t = ts.at(i + 1)
	}
	return !t.is(functional|adverb|addition|negator|self) && t.Form <= words.S && !t.Has(words.Line|words.Sentence)
}

func isClauseJoint(ts terms, i int) bool {
	return ts[i].is(subordinator) || ts[i].is(conjunction) && ts.at(i+1).isVerb()
}

// start is the offset of term i, with the quotation mark before it.
func (p place) start(i int) int {
	t := &p.terms[i]
	if t.Has(words.Quoted) && t.Start > 0 && i+1 < len(p.terms) && strings.IndexByte(quoteMarks, p.text.Value[t.Start-1]) >= 0 &&
		strings.IndexByte(p.text.Value[t.End:p.terms[i+1].Start], p.text.Value[t.Start-1]) >= 0 {
		return t.Start - 1
	}
	return t.Start
}

const quoteMarks = "'\"`"

// closeBrackets extends a quote over the mark that closes one opened inside it.
func closeBrackets(text string, start, end int) int {
	if end == len(text) {
		return end
	}
	const closers, openers = ")]}" + quoteMarks, "([{" + quoteMarks
	if i := strings.IndexByte(closers, text[end]); i >= 0 && strings.IndexByte(text[start:end], openers[i]) >= 0 {
		return end + 1
	}
	return end
}
