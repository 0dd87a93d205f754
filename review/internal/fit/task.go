package fit

import (
	"slices"
	"strings"
	"sync/atomic"
	"unicode"

	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/review/internal/reader"
)

// Task is a ticket as it was read for one server.
type Task struct {
	// Operations are its steps and bans, in its own words and order.
	Operations []Operation

	index  *Index
	source string
	text   string         // the source, unwrapped
	ticket *reader.Ticket // nil if nothing can be read
	spans  []reader.Span  // parallel to Operations
	last   atomic.Pointer[weighing]
}

// Read finds the steps and bans of a ticket. Only English is read.
func (x *Index) Read(source string) *Task {
	if last := x.last.Load(); last != nil && last.source == source {
		return last
	}
	t := &Task{index: x, source: source, text: unwrapped(source)}
	if isReadable(source) {
		t.ticket = reader.ReadTicket(t.text)
		t.spans = slices.DeleteFunc(t.ticket.Spans(), func(span reader.Span) bool { return t.isEmpty(span) || t.isComplaint(span) })
		t.keepNamesWhole()
		lines := linesOf(t.text)
		t.keepPlainOrders(lines)
		t.keepReminders()
		t.followLayout(lines)
		t.followBans(lines)
		t.followRulings(lines)
		if len(t.spans) == 0 {
			t.mark(stretch{0, len(t.text)}, false)
		}
	}
	for _, span := range t.spans {
		t.Operations = append(t.Operations, Operation{Text: t.wording(span), Forbidden: span.Ban})
	}
	t.shareObjects()
	x.last.Store(t)
	return t
}

func isReadable(text string) bool {
	tokens := words.Split(text)
	return len(tokens) > 0 && words.IsEnglish(tokens)
}

func placeOf(span reader.Span) stretch { return stretch{span.Start, span.End} }

func (t *Task) isEmpty(span reader.Span) bool {
	said := phrase(words.Split(t.text[span.Start:span.End]))
	return len(said.content()) == 0 || said.rulingStart() == 0
}

// isComplaint is true of a "ban" in a sentence such as "Today it cannot read logs".
func (t *Task) isComplaint(span reader.Span) bool {
	if !span.Ban {
		return false
	}
	sentence := slices.Concat(t.around(placeOf(span)), words.Split(t.text[span.Start:span.End]))
	return sentence.has(vocabulary().Bans.Present) && slices.ContainsFunc(sentence, func(t words.Token) bool { return t.Lemma == "not" && strings.HasPrefix(t.Lower, "can") })
}

// keepPlainOrders makes a step of a "ban" that is a short sentence of prose with no word that forbids: "Renew loans."
func (t *Task) keepPlainOrders(lines []line) {
	const longest = 4
	v := vocabulary()
	for _, span := range slices.Clone(t.spans) {
		if !span.Ban {
			continue
		}
		said, place := phrase(words.Split(t.text[span.Start:span.End])), placeOf(span)
		isAlone := len(t.around(place)) == 0 && !slices.ContainsFunc(lines, func(l line) bool { return l.item && l.whole().overlaps(place) })
		mayForbid := isNegative(t.text[span.Start:span.End]) || said.has(v.Bans.Headings, v.Bans.Asides)
		isShortOrder := len(said) <= longest && said[0].Form == words.Base && !mayForbid
		if isAlone && (isShortOrder || said.looksForTheForbidden()) {
			t.mark(place, false)
		}
	}
}

// keepReminders makes a step of what a "ban" only reminds of.
func (t *Task) keepReminders() {
	for _, span := range slices.Clone(t.spans) {
		if !span.Ban {
			continue
		}
		said := phrase(words.Split(t.text[span.Start:span.End]))
		for at := range said {
			if said.isReminder(at) {
				rest := stretch{span.Start + said[at+2].End, span.End}
				t.mark(rest, isNegative(t.text[rest.start:rest.end]))
			}
		}
	}
}

// keepNamesWhole carries a span that ends in a sign on to the end of that word: "#general".
func (t *Task) keepNamesWhole() {
	for _, span := range slices.Clone(t.spans) {
		if strings.ContainsAny(t.text[span.End-1:span.End], "#@") {
			t.mark(stretch{span.Start, span.End + strings.IndexAny(t.text[span.End:]+" ", " \n")}, span.Ban)
		}
	}
}

func (t *Task) within(s stretch) []reader.Span {
	return slices.DeleteFunc(slices.Clone(t.spans), func(span reader.Span) bool { return !s.overlaps(placeOf(span)) })
}

// mark makes a stretch one step or ban, in place of those that it overlaps.
func (t *Task) mark(s stretch, ban bool) {
	s.end = s.start + len(strings.TrimRight(t.text[s.start:s.end], " \t\n.,;:*"))
	span, marked := t.ticket.Mark(s.start, s.end, ban)
	if !marked {
		return
	}
	t.spans = append(slices.DeleteFunc(t.spans, func(old reader.Span) bool { return s.overlaps(placeOf(old)) }), span)
	slices.SortFunc(t.spans, func(a, b reader.Span) int { return a.Start - b.Start })
}

// followLayout reads each line with its heading or lead-in.
func (t *Task) followLayout(lines []line) {
	t.spans = slices.DeleteFunc(t.spans, func(marker reader.Span) bool {
		return !slices.ContainsFunc(lines, func(l line) bool { return l.whole().overlaps(placeOf(marker)) })
	})
	balance := map[int]int{} // of each list, its items with a step less those without
	for _, l := range lines {
		if l.item && slices.ContainsFunc(t.within(l.whole()), func(s reader.Span) bool { return !s.Ban }) {
			balance[l.list]++
		} else if l.item {
			balance[l.list]--
		}
	}
	for _, l := range lines {
		whole := l.whole()
		spans, isAmongNeeds := t.within(whole), l.under == asks || balance[l.list] > 0
		switch {
		case l.says == forbids:
			t.spans = slices.DeleteFunc(t.spans, func(s reader.Span) bool { return l.endsWith(placeOf(s)) })
		case l.leads:
		case l.under == complains && l.item:
			t.spans = slices.DeleteFunc(t.spans, func(s reader.Span) bool { return s.Ban && whole.overlaps(placeOf(s)) })
		case l.under == forbids && (l.item || len(spans) == 0):
			t.mark(whole, true)
		case l.under == forbids:
			for _, span := range spans {
				t.mark(placeOf(span), true)
			}
		case l.item && len(spans) == 0 && isAmongNeeds:
			t.mark(whole, isNegative(t.text[l.start:l.end]))
		}
	}
}

func isNegative(text string) bool {
	p := phrase(words.Split(text))
	return len(p.where(func(at int) bool { return words.IsNegation(p, at) })) > 0
}

// followBans makes sure of each explicit ban, and takes any step out of it.
func (t *Task) followBans(lines []line) {
	for _, ban := range explicitBans(t.text) {
		if slices.ContainsFunc(lines, func(l line) bool { return l.says == forbids && l.endsWith(ban) }) {
			continue // its list is the ban
		}
		spans := t.within(ban)
		if len(spans) > 0 && !slices.ContainsFunc(spans, func(s reader.Span) bool { return !s.Ban }) {
			continue
		}
		for _, span := range spans {
			if span.Ban {
				ban = stretch{min(ban.start, span.Start), max(ban.end, span.End)}
			}
		}
		t.mark(ban, true)
		if t.joinAround(ban, spans) {
			continue
		}
		for _, step := range spans {
			for _, rest := range []stretch{{step.Start, ban.start}, {ban.end, step.End}} {
				if !step.Ban && rest.start < rest.end {
					t.mark(rest, false)
				}
			}
		}
		t.spans = slices.DeleteFunc(t.spans, t.isEmpty)
	}
}

// joinAround keeps a step whole that has a ban of one word inside it: "run read-only queries".
func (t *Task) joinAround(ban stretch, spans []reader.Span) bool {
	isInside := len(spans) == 1 && spans[0].Start < ban.start && ban.end < spans[0].End && !strings.Contains(t.text[ban.start:ban.end], " ")
	if isInside {
		t.spans = slices.Insert(t.spans, slices.IndexFunc(t.spans, func(s reader.Span) bool { return s.Start == ban.start }), spans[0])
	}
	return isInside
}

// shareObjects gives a lone verb the object of the next step: "search and read tickets".
func (t *Task) shareObjects() {
	for i := len(t.spans) - 2; i >= 0; i-- {
		span, next, op := t.spans[i], t.Operations[i+1], &t.Operations[i]
		verb, following := words.Split(op.Text), phrase(words.Split(next.Text))
		joint := strings.Trim(t.text[span.End:max(span.End, t.spans[i+1].Start)], ", /")
		isJoined := op.Forbidden == next.Forbidden && slices.Contains([]string{"", "and", "or", "&"}, joint)
		if !isJoined || len(verb) != 1 || len(following.content()) < 2 || verb[0].Form != following[0].Form {
			continue
		}
		op.Text += next.Text[following[0].End:]
		t.spans[i], _ = reader.ReadTicket(op.Text).Mark(0, len(op.Text), op.Forbidden)
		t.spans[i].Start, t.spans[i].End = span.Start, span.End
	}
}

// wording is a span's text on one line, without the capital that only opens a sentence.
func (t *Task) wording(span reader.Span) string {
	text := strings.TrimRight(strings.TrimLeft(strings.Join(strings.Fields(t.text[span.Start:span.End]), " "), ",;:-* "), ",;:. ")
	text = strings.TrimSuffix(strings.TrimSuffix(text, " and"), ",")
	before := strings.TrimRight(t.text[:span.Start], " *-•]")
	first, _, _ := strings.Cut(text, " ")
	opensSentence := before == "" || strings.ContainsAny(before[len(before)-1:], ".?!:\n[)")
	if opensSentence && len(first) > 1 && first[0] < unicode.MaxASCII && first[1:] == strings.ToLower(first[1:]) {
		return strings.ToLower(text[:1]) + text[1:]
	}
	return text
}

// spanOf reads an operation where it stands in the ticket, or else by itself. used marks the spans already taken.
func (t *Task) spanOf(operation Operation, used []bool) (span reader.Span, place stretch, readable bool) {
	for i, read := range t.Operations {
		if !used[i] && read.Text == operation.Text && read.Forbidden == operation.Forbidden {
			used[i] = true
			return t.spans[i], placeOf(t.spans[i]), true
		}
	}
	if !isReadable(operation.Text) {
		return span, place, false
	}
	if lower := strings.ToLower(t.text); t.ticket != nil && len(lower) == len(t.text) {
		if at := strings.Index(lower, strings.ToLower(operation.Text)); at >= 0 {
			if span, readable = t.ticket.Mark(at, at+len(operation.Text), operation.Forbidden); readable {
				return span, placeOf(span), true
			}
		}
	}
	span, readable = reader.ReadTicket(operation.Text).Mark(0, len(operation.Text), operation.Forbidden)
	return span, place, readable
}
