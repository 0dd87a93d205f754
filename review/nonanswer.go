package review

import (
	"slices"
	"strings"
	"unicode"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/review/internal/deployment"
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
	referrals  = []string{"see", "ask", "contact", "refer", "check", "attached", "please"}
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
	putsOff := len(words) <= 16 && slices.ContainsFunc(deferringPhrases, holds)
	endsOpen := len(words) <= 4 && slices.ContainsFunc(deferringEndings, endsWith)
	refers := len(words) <= 5 && slices.Contains(referrals, words[0])
	return putsOff || endsOpen || refers
}

// AnsweredBy reports whether a reply answers this question. On authentication it
// must name a mechanism, or none. On an unknown effect it must do more than hand the question on.
func (q *Question) AnsweredBy(text string) bool {
	switch {
	case !IsAnswer(text):
		return false
	case q.ID == authQuestion:
		return slices.ContainsFunc(statements(text), deployment.NamesMechanism)
	case q.ID == neededEffectQuestion:
		return len(statements(text)) > 0
	}
	return true
}

var (
	replySentence = lexicon.Pattern(`(?s).+?([.!?;]+(\s+|$)|$)`)
	// People hand a question on; a server that "forwards the token" is a statement.
	handOff = lexicon.Pattern(`(?i)\?\s*$|\bwhether\b|\b(get|come|getting) back\b|\b(out of (the )?office|on (leave|vacation|holiday))\b|` +
		`(^|\b(i|we)\b.{0,20}\b)(forward|ask|escalat|rais|cc|loop|contact|refer)(ed|ing|.?d)\b|` +
		`\b(forward|pass|sent|send|hand|rout)\w* (this|it|that|your (\w+ )?(question|request|mail|email)s?) (on|over|along|to (our|my))\b|` +
		`\b(question|request|ticket|this)s? (has|have|was|is) (been |being )?(forwarded|escalated|passed on|received|logged)\b|` +
		`\bwill (reply|respond|answer|be in touch|let you know|follow)\b`)
	// A bare "no" names no mechanism, and may as well deny that there is none.
	filler = lexicon.Pattern(`(?i)^\W*(no|yes|no (problem|worries)|thanks?( you)?|hello|hi)\b[,.!]+\s*|^\W*(no|yes)\W*$`)
)

// statements are the sentences of a reply that neither put the question off nor hand it on.
func statements(reply string) []string {
	var said []string
	for _, sentence := range replySentence().FindAllString(strings.Join(strings.Fields(reply), " "), -1) {
		sentence = filler().ReplaceAllString(sentence, "")
		if IsAnswer(sentence) && !handOff().MatchString(sentence) {
			said = append(said, strings.TrimSpace(sentence))
		}
	}
	return said
}
