package prose

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/inventory"
)

// Sentence is one sentence of a text and the cues in it.
type Sentence struct {
	text       inventory.Text
	start, end int
	hits       []hit
}

// Read splits text into sentences and finds the cues of each.
func (l *Lexicon) Read(text inventory.Text) []Sentence {
	var sentences []Sentence
	words := make([]word, 0, 48)
	for start := 0; start < len(text.Value); {
		end := sentenceEnd(text.Value, start)
		if words = appendWords(words[:0], text.Value, start, end); len(words) > 0 {
			sentences = append(sentences, Sentence{text, start, end, l.hits(words)})
		}
		start = end
	}
	return sentences
}

// Cues lists the cues of a short text that needs no citing, such as a heading.
func (l *Lexicon) Cues(text string) []Cue {
	return Sentence{hits: l.hits(appendWords(nil, text, 0, len(text)))}.Cues()
}

func sentenceEnd(text string, start int) int {
	for i := start; i < len(text)-1; i++ {
		switch text[i] {
		case '.', '!', '?':
			after := i + 1
			for after < len(text) && after < i+3 && text[after] == '*' {
				after++
			}
			if after < len(text) && (text[after] == ' ' || text[after] == '\n') && !endsAbbreviation(text[start:i]) {
				return after
			}
		case '\n':
			if opensField(text[i+1:]) {
				return i + 1
			}
		}
	}
	return len(text)
}

func endsAbbreviation(text string) bool {
	return strings.HasSuffix(text, "e.g") || strings.HasSuffix(text, "i.e") || strings.HasSuffix(text, " vs")
}

// opensField reports whether a line is blank, a bullet or a "Label: value" rather than a wrapped line.
func opensField(line string) bool {
	const longestLabel = 30
	line = line[:min(len(line), longestLabel)]
	if line[0] == '\n' || strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ") {
		return true
	}
	label, _, found := strings.Cut(strings.TrimLeft(line, "* "), ":")
	return found && label != "" && isUpper(label[0]) && !strings.Contains(label, "\n")
}

// String is the sentence as written.
func (s Sentence) String() string { return s.text.Value[s.start:s.end] }

// Cues lists the sentence's cues in the order of their words.
func (s Sentence) Cues() []Cue {
	cues := make([]Cue, len(s.hits))
	for i, h := range s.hits {
		cues[i] = h.cue
	}
	return cues
}

// Has reports whether the sentence has one of the cues.
func (s Sentence) Has(cues ...Cue) bool {
	return slices.ContainsFunc(s.hits, func(h hit) bool { return slices.Contains(cues, h.cue) })
}

func (s Sentence) find(cue Cue) hit {
	for _, h := range s.hits {
		if h.cue == cue {
			return h
		}
	}
	return hit{cue, s.start, s.start}
}

// Words are the words that gave the sentence its cue.
func (s Sentence) Words(cue Cue) string {
	h := s.find(cue)
	return s.text.Value[h.start:h.end]
}

// From is the sentence from the words of its cue on.
func (s Sentence) From(cue Cue) string { return s.text.Value[s.find(cue).start:s.end] }

// Cite quotes the sentence or, if it is long, the part that holds the cue.
func (s Sentence) Cite(cue Cue) inventory.Citation {
	h := s.find(cue)
	return s.quote(h.start, h.end)
}

// CiteWords quotes the sentence or, if it is long, the part that holds the words.
func (s Sentence) CiteWords(words string) inventory.Citation {
	at := s.start + max(0, strings.Index(s.String(), words))
	return s.quote(at, min(s.end, at+len(words)))
}

// quoteRoom is a little under the length at which a citation is cut.
const quoteRoom = 110

// quote keeps text[from:to] and as much of its line as a citation has room for.
// It leaves out link targets and other table cells.
func (s Sentence) quote(from, to int) inventory.Citation {
	text := s.text.Value
	start := s.start + strings.LastIndexAny(text[s.start:from], "\n|") + 1
	if link := strings.LastIndex(text[start:from], "]("); link >= 0 {
		start = min(from, start+link+markupLength(text[start+link:from])+1)
	}
	if min(s.end, to+quoteRoom/8)-start > quoteRoom {
		start = clauseStart(text, max(start, min(from, to-quoteRoom*2/3)), from)
	}
	end := to + lengthUntil(text[to:s.end], "\n|")
	for _, markup := range []string{"](", "<br"} {
		if i := strings.Index(text[to:end], markup); i >= 0 {
			end = to + i
		}
	}
	if link := strings.LastIndex(text[to:end], "["); link >= 0 && strings.HasPrefix(text[end:], "](") {
		end = to + lastClause(text[to:to+link]) // half a link reads badly, and so do the words that lead to it
	}
	start = from - len(strings.TrimLeft(text[start:from], " \t*>#![,.;:"))
	if strings.HasPrefix(text[start:], "- ") {
		start += len("- ")
	}
	if strings.HasSuffix(text[s.start:max(s.start, start)], "**") && strings.Contains(strings.TrimRight(text[start:end], " *.:,"), "**") {
		start -= len("**") // keep emphasis whole
	}
	return s.text.Excerpt(start, clauseEnd(text, start, max(start, to), max(start, end)))
}

// lastClause is where the last clause of text is set off, or else its length.
func lastClause(text string) int {
	if i := max(strings.LastIndex(text, " - "), strings.LastIndex(text, " — "), strings.LastIndexAny(text, ",;")); i >= 0 {
		return i
	}
	return len(text)
}

// clauseEnd shortens text[start:end] to a whole clause that fits a quote, keeping all before keep.
func clauseEnd(text string, start, keep, end int) int {
	if limit := start + quoteRoom; end > limit && limit > keep {
		if i := strings.LastIndexAny(text[keep:limit], ",;("); i > 0 {
			end = keep + i
		}
	}
	if i := strings.LastIndexAny(text[keep:end], "()"); i >= 0 && text[keep+i] == '(' {
		end = keep + i
	}
	closing := " .:,"
	if !strings.Contains(text[start:end], "(") {
		closing += ")"
	}
	if strings.Count(text[start:end], "**")%2 == 1 {
		closing += "*"
	}
	return keep + len(strings.TrimRight(text[keep:end], closing))
}

// clauseStart is where the first clause, or else the first whole word, of text[from:limit] begins.
func clauseStart(text string, from, limit int) int {
	for _, separator := range []string{"; ", "— ", ": ", ", ", " "} {
		if i := strings.Index(text[from:limit], separator); i >= 0 {
			return from + i + len(separator)
		}
	}
	return limit
}

// CodeSpans lists what stands between backticks in text.
func CodeSpans(text string) []string {
	var spans []string
	parts := strings.Split(text, "`")
	for i := 1; i < len(parts)-1; i += 2 {
		if parts[i] != "" {
			spans = append(spans, parts[i])
		}
	}
	return spans
}
