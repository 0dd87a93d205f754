package fit

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/words"
)

// A ruling is a ban that follows what it forbids: "Refund orders, erase customers: never."
// It only turns steps into bans, so that a field such as "Urgent: no" stays background.

// detaches is what sets a ruling apart from its subject.
const detaches = words.Colon | words.Dash | words.Open

// followRulings makes a ban of each step that a ruling covers.
func (t *Task) followRulings(lines []line) {
	for _, ruled := range ruledOut(t.text, lines) {
		subject := phrase(words.Split(t.text[ruled.start:ruled.end]))
		isTheRest := len(subject.content()) == 1 && subject.has(vocabulary().Bans.Exceptions)
		for _, span := range t.within(ruled) {
			switch {
			case isTheRest && span.Start < ruled.start: // "everything else" is set against what comes before it
				t.mark(stretch{ruled.start, max(ruled.end, span.End)}, true)
				t.mark(stretch{span.Start, ruled.start}, isNegative(t.text[span.Start:ruled.start]))
			case !span.Ban:
				t.mark(placeOf(span), true)
			}
		}
	}
}

func ruledOut(text string, lines []line) (ruled []stretch) {
	var previous stretch // the sentence or the list that "these" would mean
	for i, l := range lines {
		opensList := i+1 < len(lines) && lines[i+1].item && !l.item
		mayPointAhead := l.leads || opensList
		for sentence := range words.Sentences(words.Split(text[l.start:l.end])) {
			p := phrase(sentence)
			whole := stretch{l.start + p[0].Start, l.start + p[len(p)-1].End}
			at := p.rulingStart()
			answers := previous.end > 0 && strings.HasPrefix(text[previous.end:], "?")
			pointsBack := answers || p.has(vocabulary().Rulings.Pointers) && !mayPointAhead
			switch {
			case at == len(p), at > 0 && p.subjectStart(at) == at:
			case at > 0:
				ruled = append(ruled, stretch{l.start + p[p.subjectStart(at)].Start, l.start + p[at-1].End})
			case pointsBack && !phrase(words.Split(text[previous.start:previous.end])).has(vocabulary().Bans.Present):
				ruled = append(ruled, previous)
			}
			previous = whole
		}
		if l.item {
			previous.start = lines[slices.IndexFunc(lines, func(first line) bool { return first.item && first.list == l.list })].start
		}
	}
	return ruled
}

// rulingStart finds closing words that say nothing but no. It is the phrase's length if there are none.
func (p phrase) rulingStart() int {
	v, first := &vocabulary().Rulings, len(p)
	for first > 0 && p[first-1:first].has(v.Fillers, v.Pointers, v.Verbs, v.Permits, v.Forbids, v.Denials) {
		first--
	}
	for at := first; at < len(p); at++ {
		if opens := at == 0 || p[at].Has(detaches) || isIn(v.Verbs, p[at]); opens && p[at:].refuses() {
			return at
		}
	}
	return len(p)
}

// refuses takes "never", "are all forbidden" and "is not allowed", but neither "not forbidden" nor "not all".
func (p phrase) refuses() bool {
	v := &vocabulary().Rulings
	switch forbids := p.has(v.Forbids) || p.hasPhrase(vocabulary().Bans.HeadingPhrases); {
	case forbids || !p.has(v.Denials):
		return forbids != p.has(v.Denials)
	case len(p) == 1:
		return p.is(0, "never", "no", "n")
	}
	return p.has(v.Permits) || p.says("never") || p.says("none") || p.says("must")
}

// subjectStart finds the first word that the ruling at p[at] covers, or at itself if it only describes: "members who are banned".
func (p phrase) subjectStart(at int) int {
	clause := at - 1
	for clause > 0 && !p[clause].Has(detaches) && p.lower(clause-1) != "but" {
		clause--
	}
	if p[clause].Lower == "yes" { // the answer to an earlier item
		clause++
	}
	item := p.clauseStart(at - 1)
	switch {
	case !p[at].Has(detaches) && p[item:at].has(vocabulary().Rulings.Relatives, vocabulary().Bans.Conditions):
		return at
	case p[at].Has(words.Colon | words.Dash), p[at:].says("all"), p[at:].says("both"):
		return clause
	}
	// Otherwise only a run of gerunds is surely one subject: "list loans, refunds are forbidden" has two.
	for item > clause && p[item].Form == words.Ing {
		before := p.clauseStart(item - 1)
		if before == item-1 && len(p[before:item].content()) == 0 && before > clause { // ", and"
			before = p.clauseStart(before - 1)
		}
		if p[before].Form != words.Ing {
			break
		}
		item = before
	}
	return item
}

// looksForTheForbidden takes "find members who are banned", which the reader would make a ban.
func (p phrase) looksForTheForbidden() bool {
	at := p.rulingStart()
	return at > 0 && at < len(p) && p[0].Form == words.Base && p[:1].has(vocabulary().Acts.Read) && p.subjectStart(at) == at
}
