package deployment

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
)

// A quote is kept to quoteRoom, and has longRoom where a clause or its condition would else be cut.
const quoteRoom, longRoom = 110, 190

// quote keeps text[from:to] and as much of its line as a citation has room for.
// It leaves out link targets and other table cells.
func (s sentence) quote(from, to int) inventory.Citation {
	text := s.text.Value
	start := s.start + strings.LastIndexAny(text[s.start:from], "\n|") + 1
	if link := strings.LastIndex(text[start:from], "]("); link >= 0 {
		start = min(from, start+link+words.MarkupLength(text[start+link:from])+1)
	}
	// The clause of the words stays whole at the cost of those before it, unless they are its condition.
	needed := to + strings.IndexAny(text[to:s.end]+",", ",;(|\n")
	if needed-from > longRoom {
		needed = min(s.end, to+quoteRoom/8)
	}
	if keepsCondition := opensWithCondition(text[start:from]) && needed-start <= longRoom; needed-start > quoteRoom && !keepsCondition {
		start = clauseStart(text, start, min(from, needed-quoteRoom), from)
	}
	end := s.end
	for _, markup := range []string{"\n", "|", "](", "<br"} {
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
	end = clauseEnd(text, start, max(start, to), max(start, end))
	cut := s.text.Excerpt(start, end)
	isOnOneLine := s.text.Excerpt(max(start, end-1), end).Line == cut.Line
	if whole := strings.TrimSpace(text[start:end]); len(whole) <= longRoom && strings.HasPrefix(whole, cut.Quote) && isOnOneLine {
		cut.Quote = whole
	}
	return cut
}

func opensWithCondition(text string) bool {
	word, _, _ := strings.Cut(strings.ToLower(strings.TrimLeft(text, " \t*>#-")), " ")
	return lists.Among(word, "if", "when", "for", "unless", "with", "without", "in", "on", "once", "only", "while")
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
	if i := strings.IndexAny(text[keep:end], ",;("); end > start+quoteRoom && i >= 0 {
		end = keep + i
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

// clauseStart is the first start of a clause in text[wanted:limit]. Failing that it is the start of
// the clause that holds limit, if that is near enough to be quoted, and else that of a word.
func clauseStart(text string, start, wanted, limit int) int {
	latest := start
	for _, separator := range []string{"; ", "— ", ":** ", ": ", ", ", " but ", " and "} {
		if i := strings.Index(text[wanted:limit], separator); i >= 0 {
			return wanted + i + len(separator)
		}
		if i := strings.LastIndex(text[start:limit], separator); i >= 0 {
			latest = max(latest, start+i+len(separator))
		}
	}
	if limit-latest <= quoteRoom/2 {
		return latest
	}
	wanted = max(wanted, limit-quoteRoom/2)
	return wanted + strings.Index(text[wanted:limit], " ") + 1
}
