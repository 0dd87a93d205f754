package fit

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/words"
)

// lead is what a heading or a lead-in says of the lines under it.
type lead int

const (
	saysNothing lead = iota
	complains        // of the present
	asks
	forbids
)

// line is one line of a ticket, without its marker.
type line struct {
	start, end int
	item       bool
	// leads is true for a heading or a lead-in, whose own words are no step.
	leads bool
	// says is what it says of the lines under it, and under what is said of it.
	says, under lead
	// list is the same for the items of one list.
	list int
}

func (l line) whole() stretch { return stretch{l.start, l.end} }

// endsWith reports whether a stretch holds the line's last words.
func (l line) endsWith(s stretch) bool {
	return s.start < l.end && s.end >= l.end-len(":**") && s.end <= l.end
}

const (
	ticks, crosses = "✅✓✔☑", "❌✗✘✖🚫⛔"
	// formQuestion is how a form asks for needs or bans: "What must it not do?"
	formQuestion = `What (?:should|must|may) [^:.?!]{2,40}\?`
)

// The markers of Markdown, Jira and plain text.
var (
	itemMarker    = lexicon.Pattern(`^\s*(?:(?:[-*+•◦▪‣–—·]+|\(?(?:\d{1,2}|[a-z])[.)])\s+|[•◦▪‣])\s*(?:\[[ xX]\]\s*)?`)
	headingMarker = lexicon.Pattern(`^\s*(?:#{1,6}\s+|h[1-6]\.\s+|\*\*[^*]+\*\*:?\s*$)`)
	// label is what stands before a value on its line: "Out of scope: refunds".
	label         = lexicon.Pattern(`^(?:[^:.?!]{2,40}:|` + formQuestion + `)\**\s+`)
	questionAlone = lexicon.Pattern(`^\s*` + formQuestion + `\s*$`)
	tickOrCross   = lexicon.Pattern(`^\s*[` + ticks + crosses + `]\x{FE0F}?\s*`)
)

// unwrapped joins the lines that a mail program broke in mid-sentence. Offsets stay true.
func unwrapped(text string) string {
	const shortestWrapped = 40
	lines := strings.Split(strings.ReplaceAll(text, "\r", " "), "\n")
	var joined strings.Builder
	for i, this := range lines[:len(lines)-1] {
		next := lines[i+1]
		first, _ := utf8.DecodeRuneInString(strings.TrimSpace(next))
		isOpen := len(this) >= shortestWrapped && !strings.ContainsAny(lastByte(this), ".:?!") && !headingMarker().MatchString(this)
		joined.WriteString(this)
		if isOpen && unicode.IsLower(first) && !itemMarker().MatchString(next) {
			joined.WriteByte(' ')
		} else {
			joined.WriteByte('\n')
		}
	}
	return joined.String() + lines[len(lines)-1]
}

func lastByte(text string) string {
	text = strings.TrimRight(text, " \t*_")
	return text[max(len(text)-1, 0):]
}

// outline is what governs the line being read.
type outline struct {
	heading, leadIn lead
	parents         []parent // the items that it may be nested in
	inList          bool
	lists           int
}

type parent struct {
	indent int
	says   lead
}

// linesOf ties each line that has words to its heading or lead-in.
func linesOf(text string) []line {
	var lines []line
	var o outline
	rows, start := strings.Split(text, "\n"), 0
	for i, row := range rows {
		l := line{start: start, end: start + len(strings.TrimRight(row, " \t"))}
		start += len(row) + 1
		switch marker := itemMarker().FindString(row); {
		case strings.TrimSpace(row) == "":
			if len(lines) > 0 && !lines[len(lines)-1].leads && !o.inList {
				o.leadIn = o.heading
			}
			continue
		case marker != "":
			l.start, l.item = min(l.start+len(marker), l.end), true
			o.readItem(&l, row, row[len(marker):])
		default:
			next := slices.IndexFunc(rows[i+1:], func(row string) bool { return strings.TrimSpace(row) != "" })
			o.readProse(&l, row, next >= 0 && itemMarker().MatchString(rows[i+1+next]))
		}
		if sign := tickOrCross().FindString(text[l.start:l.end]); sign != "" && !l.leads {
			l.start, l.item = l.start+len(sign), true
			if strings.ContainsAny(sign, crosses) && l.under != complains {
				l.under = forbids
			}
		}
		if name := label().FindString(text[l.start:l.end]); name != "" && !l.leads && leadOf(name) >= asks {
			l.under = leadOf(name)
			if l.under == forbids {
				l.start += len(name)
				if stop := strings.Index(text[l.start:l.end], ". "); stop >= 0 { // the rest is prose again
					lines, l = append(lines, line{start: l.start, end: l.start + stop, under: forbids}), line{start: l.start + stop, end: l.end}
				}
			}
		}
		if l.leads {
			l.says = leadOf(row)
		}
		lines = append(lines, l)
	}
	return lines
}

func (o *outline) readItem(l *line, row, content string) {
	marks := strings.TrimLeft(row, " \t")
	indent := len(row) - len(strings.TrimLeft(marks, marks[:1])) // Jira nests with ** and --
	if marks[0] != '*' && marks[0] != '-' {
		indent = len(row) - len(marks) + 1
	}
	o.parents = slices.DeleteFunc(o.parents, func(p parent) bool { return p.indent >= indent })
	l.under, l.list, l.leads, o.inList = o.leadIn, o.lists, lastByte(content) == ":", true
	if len(o.parents) > 0 {
		l.under = o.parents[len(o.parents)-1].says
	}
	own := parent{indent, l.under}
	if l.leads && leadOf(content) >= asks && l.under != forbids {
		own.says = leadOf(content)
	}
	o.parents = append(o.parents, own)
}

func (o *outline) readProse(l *line, row string, beforeList bool) {
	if o.inList { // a list ends its section, as far as tickets go
		*o = outline{lists: o.lists + 1}
	}
	const longestTitle = 5
	says := leadOf(row)
	isTitle := len(strings.Fields(row)) <= longestTitle && !strings.ContainsAny(lastByte(row), ".?!") && !label().MatchString(row)
	// A list pasted from a rich-text editor has lost its bullets, but not its heading.
	title := phrase(words.Split(row))
	onlyForbids, onlyAsks := says == forbids && title.rulingStart() == 0, says == asks && len(title.content()) <= 1
	isBareHeading := onlyForbids || onlyAsks
	switch {
	case headingMarker().MatchString(row):
		o.heading, o.leadIn, l.leads = says, says, true
		if marker := headingMarker().FindString(row); len(marker) < len(row) {
			l.start = min(l.start+len(marker), l.end)
		}
	case lastByte(row) == ":", questionAlone().MatchString(row), isTitle && (beforeList || isBareHeading):
		o.leadIn, l.leads = max(says, o.heading), true
		if says == asks {
			o.leadIn = asks
		}
	default:
		l.under = o.leadIn
	}
}

// leadOf reads the last clause of a heading or a lead-in.
func leadOf(text string) lead {
	var p phrase
	for sentence := range words.Sentences(words.Split(text)) {
		p = sentence
	}
	v, negated := &vocabulary().Bans, false
	for i, t := range p {
		// A lead-in can forbid in passing and still ask: "Without changing anything, it should:".
		negated = negated && !t.Has(words.Comma|words.Dash|words.Close) || isDenial(p, i)
	}
	isListed := p.has(v.Headings) && len(p.content()) <= 2
	switch {
	case p.has(v.Complaints):
		return complains
	case isListed, p.hasPhrase(v.HeadingPhrases), negated && !strings.HasSuffix(strings.TrimRight(text, ": *"), ")"):
		return forbids
	case p.has(v.Needs):
		return asks
	}
	return saysNothing
}

// isDenial is a "not" or "never" that ends a lead-in, or nearly: "It must not:", "What we don't want to allow".
func isDenial(p phrase, at int) bool {
	if denies := p[at].Lemma == "not" || p[at].Lemma == "never"; !denies || p[:at].says("but") || p.isCondition(at) {
		return false
	}
	return len(p[at+1:].content()) <= 1 && !p[at+1:].says("anything")
}
