package deployment

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
)

// sentence is one sentence of a text and the cues in it.
type sentence struct {
	text       inventory.Text
	start, end int
	hits       []lexicon.Match
}

// readSentences splits text into sentences and finds the cues of each.
func readSentences(text inventory.Text) (sentences []sentence) {
	for tokens := range words.Sentences(words.AppendMarkdown(make([]words.Token, 0, len(text.Value)/6+1), text.Value)) {
		s := sentence{text: text, end: tokens[len(tokens)-1].End, hits: cue.OfDocumentation().Find(tokens)}
		if last := len(sentences) - 1; last >= 0 {
			s.start = sentenceEnd(text.Value[:tokens[0].Start], sentences[last].end)
			sentences[last].end = s.start
		}
		sentences = append(sentences, s)
	}
	if last := len(sentences) - 1; last >= 0 {
		sentences[last].end = len(text.Value)
	}
	return sentences
}

// sentenceEnd shares out text[from:], the punctuation between two sentences.
func sentenceEnd(text string, from int) int {
	stopped := false
	for i := from; i < len(text); i++ {
		if text[i] == '\n' || text[i] == ' ' && stopped {
			return i
		}
		stopped = strings.IndexByte(".!?", text[i]) >= 0 || stopped && strings.IndexByte("*)\"'`", text[i]) >= 0
	}
	return len(text)
}

// String is the sentence as written.
func (s sentence) String() string { return s.text.Value[s.start:s.end] }

// Cues lists the sentence's cues in the order of their words.
func (s sentence) Cues() []lexicon.Cue {
	return lists.Map(s.hits, func(h lexicon.Match) lexicon.Cue { return h.Cue })
}

// Has reports whether the sentence has one of the cues.
func (s sentence) Has(cues ...lexicon.Cue) bool {
	return slices.ContainsFunc(s.hits, func(h lexicon.Match) bool { return slices.Contains(cues, h.Cue) })
}

func (s sentence) find(c lexicon.Cue) lexicon.Match {
	return cmp.Or(lists.Find(s.hits, func(h lexicon.Match) bool { return h.Cue == c }), lexicon.Match{Start: s.start, End: s.start})
}

// names reports whether one of the names stands in the sentence as a whole word.
func (s sentence) names(names ...string) bool {
	return slices.ContainsFunc(namesIn(s.String()), func(name string) bool { return slices.Contains(names, name) })
}

// Words are the words that gave the sentence its cue.
func (s sentence) Words(c lexicon.Cue) string {
	h := s.find(c)
	return s.text.Value[h.Start:h.End]
}

// From is the sentence from the words of its cue on.
func (s sentence) From(c lexicon.Cue) string { return s.text.Value[s.find(c).Start:s.end] }

// Cite quotes the sentence or, if it is long, the part that holds the cue.
func (s sentence) Cite(c lexicon.Cue) inventory.Citation {
	h := s.find(c)
	return s.quote(h.Start, h.End)
}

// CiteWords quotes the sentence or, if it is long, the part that holds the words.
func (s sentence) CiteWords(part string) inventory.Citation {
	at := s.start + max(0, strings.Index(s.String(), part))
	return s.quote(at, min(s.end, at+len(part)))
}

// codeSpans lists what stands between backticks in text.
func codeSpans(text string) (spans []string) {
	parts := strings.Split(text, "`")
	for i := 1; i < len(parts)-1; i += 2 {
		if parts[i] != "" {
			spans = append(spans, parts[i])
		}
	}
	return spans
}
