package prose

import (
	"strings"
	"unicode"

	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory/internal/span"
)

// marking is how a name is set off from the text around it.
type marking int

const (
	plain marking = iota
	bold
	code
)

// head is the start of a list item, a heading or a cell, read as "name(signature) (note): rest".
// It is zero where there is no name, and so counts as [unlikely].
type head struct {
	name, title, signature, note, rest span.Span
	marking                            marking
	hasSignature, isURI                bool
	// standsAlone is true where a bare name is meant as an entry: in a heading or a typed list.
	standsAlone bool
	// isSetOff is true when the name stands alone or a separator follows, so it starts no sentence.
	isSetOff bool
	// says is the kind that a typed line states beside the name.
	says topic
	// label is the word before the name in "Tool: get_note".
	label string
}

// These say how the name is written.
func (h head) isLower() bool     { return h.name.Text != "" && isLower(h.name.Text[0]) }
func (h head) isCompound() bool  { return len(words.NameWords(h.name.Text)) > 1 }
func (h head) isAction() bool    { return soundsLikeAction(h.name.Text) }
func (h head) isSnakeCase() bool { return strings.Contains(h.name.Text, "_") }

// skipOrnaments passes over a checkbox, a number, an emoji, a bullet or a terminal's colour.
func skipOrnaments(text span.Span) span.Span {
	if strings.HasPrefix(text.Text, "\x1b[") {
		_, text, _ = text.Cut("m")
	}
	isOrnament := func(r rune) bool { return r > unicode.MaxASCII && !unicode.IsLetter(r) || r == ' ' }
	text = text.Skip("> ", "[x] ", "[X] ", "[ ] ", "- ", "* ").SkipWhile(isOrnament)
	number := len(text.Text) - len(strings.TrimLeft(text.Text, `0123456789.)\`))
	isItemNumber := number > 1 && strings.HasPrefix(text.Text[number:], " ") && !isDigit(text.Text[number-1])
	isSectionNumber := number > 2 && strings.Contains(text.Text[:number], ".")
	if isItemNumber || isSectionNumber {
		text = text.From(number).TrimLeft("")
	}
	return text
}

var marks = [...]struct {
	open, close string
	marking     marking
}{
	{"``", "``", code}, {"`", "`", code}, {"<code>", "</code>", code}, {"{{", "}}", code}, {"**", "**", bold}, {"__", "__", bold},
	{"<b>", "</b>", bold}, {"<strong>", "</strong>", bold}, {"*", "*", bold}, {"[", "]", plain},
}

// cutMarked splits off the marked words that text starts with, and strips every layer of marks.
func cutMarked(text span.Span) (inner, rest span.Span, how marking, found bool) {
	inner = text
	for layer := 0; layer < 4 && how != code; layer++ {
		for _, mark := range marks {
			if !strings.HasPrefix(inner.Text, mark.open) {
				continue
			}
			within, after, closed := inner.From(len(mark.open)).Cut(mark.close)
			if !closed {
				break
			}
			if target, afterLink, isLink := after.Bracketed(); isLink && mark.open == "[" {
				isOutward := strings.HasPrefix(target.Text, "http") && !soundsLikeAction(strings.Trim(within.Text, "`*"))
				after = afterLink
				if isOutward || strings.Contains(within.Text, "mcp") {
					return span.Span{}, text, plain, true // a link to another project
				}
			}
			if !found {
				rest = after
			}
			inner, how, found = skipOrnaments(within.Trim("")), max(how, mark.marking), true
			break
		}
	}
	return inner, rest, how, found
}

// readHead reads a name at the start of text.
func readHead(text span.Span) (h head) {
	text = skipOrnaments(text)
	inner, rest, how, isMarked := cutMarked(text)
	after := h.readName(inner)
	h.marking = how
	if h.name.IsEmpty() || isMarked && !after.Trim(":").IsEmpty() {
		return head{}
	}
	if !isMarked {
		rest = after
	}
	h.isSetOff = isMarked && !after.IsEmpty()
	if inside, after, found := rest.Bracketed(); found && !h.hasSignature {
		h.signature, h.hasSignature, rest = inside, true, after
	}
	if inside, after, found := rest.TrimLeft("*_").Bracketed(); found {
		h.note, rest = inside, after.TrimLeft("*_")
	}
	isSpacedOff := strings.HasPrefix(strings.TrimLeft(rest.Text, " "), "\n") || words.HasAnyPrefix(rest.Text, "\t", "  ")
	rest = rest.TrimLeft("")
	h.isSetOff = h.isSetOff || isSpacedOff || rest.IsEmpty() || startsWithSeparator(rest.Text) || strings.HasPrefix(rest.Text, "<br")
	if rest = rest.Skip("->", "=>"); h.isURI || h.hasSignature && words.HasAnyPrefix(rest.Text, "// ", "# ") {
		rest = rest.TrimLeft(",/#")
	}
	h.rest = rest.TrimLeft(separators).Trim("")
	return h
}

// readName reads an identifier with its signature, or a URI, and returns what follows.
func (h *head) readName(text span.Span) span.Span {
	name, rest := cutName(text.TrimLeft("/"))
	if strings.HasPrefix(rest.Text, "://") {
		end := strings.IndexAny(text.Text+" ", " \n\t")
		h.name, h.isURI = text.Slice(0, len(strings.TrimRight(text.Text[:end], ":,"))), true
		return text.From(len(h.name.Text))
	}
	if last, after := cutName(rest.TrimLeft("/")); last.At == name.End()+1 && rest.Text[0] == '/' && strings.HasPrefix(after.Text, "(") {
		name, rest = text.Through(name, last), after // notes/export(url)
	}
	h.name = name
	if inside, after, found := rest.Bracketed(); found {
		h.signature, h.hasSignature, rest = inside, true, after
		if _, result, hasResult := after.Cut("->"); hasResult && SchemaType(result.Text) != "" {
			rest = after.From(len(after.Text))
		}
	}
	return rest
}

// readTitledHead reads a name that follows a title: "Note reader (`get_note`)", "Tool: get_note".
func readTitledHead(text span.Span) head {
	text = skipOrnaments(text)
	if strings.HasPrefix(text.Text, "**") && strings.HasSuffix(text.Text, "**") && strings.Count(text.Text, "**") == 2 {
		text = text.Trim("*")
	}
	line, _, _ := text.Cut("\n")
	at := strings.IndexAny(line.Text[:min(len(line.Text), 80)], "(:-–—`")
	if at <= 0 {
		return head{}
	}
	if dash := strings.Index(line.Text, " - "); line.Text[at] == '-' && line.Text[at-1] != ' ' {
		if at = strings.IndexAny(line.Text, "(:`"); at < 0 || dash >= 0 && dash < at {
			at = dash + 1
		}
	}
	title, named := PlainTitle(text.Slice(0, at)), text.From(at)
	inside, after, isBracketed := named.Bracketed()
	if isBracketed {
		named = inside
	} else {
		named = named.TrimLeft(separators).Skip("** ")
	}
	h := readHead(named)
	if !h.isSetOff || title.IsEmpty() || len(titleWords(title.Text)) > 6 {
		return head{}
	}
	if isBracketed {
		h.rest = after.TrimLeft("*" + separators)
	}
	if key := labelKey(title.Text); vocabulary().NameLabel.Has(key) || among(key, "prompt", "resource", "uri") {
		h.label = title.Text
		return h
	}
	isCode := h.marking == code || h.isSnakeCase()
	h.title = title
	if isCode && (isBracketed || h.rest.IsEmpty()) {
		return h
	}
	return head{}
}

// nameList reads "`a`, `b` and `c`", and gives nothing if other words stand between the names.
func nameList(text span.Span) (heads []head) {
	// Most text is a sentence, which its first words show.
	first := readHead(text)
	wordsFollow := len(first.rest.Text) > 4 && isLetter(first.rest.Text[0]) && !strings.HasPrefix(first.rest.Text, "and ")
	if isSentence := first.marking == plain && !first.isSetOff && wordsFollow; isSentence || first.name.IsEmpty() {
		return nil
	}
	between := ",;/|·\n"
	if strings.Contains(first.name.Text, "/") {
		between = ",;|·\n"
	}
	for _, line := range cellLines(text.Trim(".")) {
		for _, piece := range line.Split(between) {
			for item := range piece.Pieces(" and ") {
				item = item.Skip("and ").Trim("&")
				switch h := readHead(item); {
				case among(item.Text, "", "etc", "more"):
				case len(heads) > mostCandidates:
					return heads
				case !h.name.IsEmpty() && h.rest.IsEmpty():
					heads = append(heads, h)
				default:
					return nil
				}
			}
		}
	}
	return heads
}

// cutLabel splits "**Label:** rest". A label is a few words, and holds no code.
func cutLabel(text span.Span) (label string, rest span.Span, found bool) {
	text = skipOrnaments(text)
	at := strings.IndexAny(text.Text[:min(len(text.Text), 60)], ":\n`")
	if at < 0 || text.Text[at] != ':' || strings.HasPrefix(text.Text[at:], "://") {
		inner, after, how, _ := cutMarked(text)
		return inner.Text, span.Span{}, how == bold && after.IsEmpty() && len(inner.Text) < 40
	}
	rest = text.From(at + 1)
	if closers := len(rest.Text) - len(strings.TrimLeft(rest.Text, "*_")); closers > 0 && strings.ContainsAny(text.Text[:1], "*_") {
		rest = rest.From(closers)
	}
	return strings.Trim(text.Text[:at], "*_ "), rest.Trim(""), true
}
