package review

import (
	"slices"
	"strings"
	"unicode"

	"github.com/mcpvet/mcpvet/inventory"
)

var (
	// deferringPhrases put an answer off or disclaim it wherever they stand in a short clause.
	deferringPhrases = []string{
		"tbd", "tba", "tbc", "idk", "dunno", "to be determined", "to be decided", "to be confirmed", "to be defined", "to be announced",
		"dont know", "not know", "not known", "no idea", "no clue", "not sure", "not certain", "not decided", "not yet decided", "not yet known",
		"cant say", "cannot say", "no comment", "your answer", "get back to", "will follow up", "looking into", "unknown at", "unknown for", "unknown to",
		"ill check", "i will check", "well check", "we will check", "let me check", "need to check", "have to check", "checking with",
		"ill ask", "will ask our", "i will ask", "we will ask", "need to ask", "have to ask", "ill confirm", "we will confirm", "need to confirm",
		"find out", "waiting for our", "waiting on", "pending confirmation", "pending review",
		"rather not", "prefer not", "decline to", "cannot disclose", "cant disclose", "cannot share", "cant share", "not disclose", "under nda",
	}
	// deferringEndings do so only at the end of a few words: "pending orders only" is an answer.
	deferringEndings = []string{
		"todo", "to do", "n a", "na", "not applicable", "pending", "later", "unknown", "unsure", "unclear", "undecided", "not yet",
		"to follow", "will check", "will ask", "will confirm", "checking", "investigating", "no answer", "undocumented", "not documented",
		"confidential", "proprietary", "secret information",
	}
	// referrals send the reader elsewhere when they open a few words: "see attached", "ask security".
	referrals  = []string{"see", "ask", "contact", "refer", "check", "attached"}
	courtesies = []string{"sorry", "thanks", "hmm", "honestly", "unfortunately", "good", "question", "hi", "well"}
)

// IsAnswer reports whether a reply says anything. "None" and "OAuth; expiry TBD"
// do. "TBD" and "sorry, we don't know yet" do not. The first clause decides.
func IsAnswer(text string) bool {
	text = strings.NewReplacer("'", "", "’", "", "t.b.d", "tbd").Replace(strings.ToLower(text))
	for clause := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(".;,!?()—–", r) }) {
		words := strings.FieldsFunc(clause, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		if slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(courtesies, word) }) {
			return !defers(words)
		}
	}
	return false
}

func defers(words []string) bool {
	clause := " " + strings.Join(words, " ") + " "
	holds := func(phrase string) bool { return strings.Contains(clause, " "+phrase+" ") }
	endsWith := func(phrase string) bool { return strings.HasSuffix(clause, " "+phrase+" ") }
	refers := slices.Contains(referrals, words[0]) || words[0] == "please"
	return len(words) <= 16 && slices.ContainsFunc(deferringPhrases, holds) ||
		len(words) <= 4 && slices.ContainsFunc(deferringEndings, endsWith) || len(words) <= 5 && refers
}

// AnsweredBy reports whether a reply answers this question. On authentication a
// bare "no" does not: it names no mechanism, and may as well deny that there is none.
func (q *Question) AnsweredBy(text string) bool {
	return IsAnswer(text) && (q.ID != authQuestion || !strings.EqualFold(strings.Trim(text, " \n.!"), "no"))
}

// citation cites a reply: an owner's by its file, the reviewer's as the reviewer's.
func (r *Reply) citation() inventory.Citation {
	text := inventory.Text{Value: r.Text.String(), File: inventory.ReviewerFile}
	if r.By == ByOwner && r.Line > 0 {
		text.File, text.Line = r.Source.String(), r.Line
	}
	return text.Cite()
}
