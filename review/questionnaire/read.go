package questionnaire

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/secretgate"
)

// Result is what a returned questionnaire held.
type Result struct {
	// Replies are the owner's claims, for [review.Review.WithReplies].
	Replies []review.Reply
	// Unanswered numbers the questions that stay open, "TBD" and the like included.
	Unanswered []int
	// Unplaced gives the line of each answer to a question that this review does not ask.
	Unplaced []int
}

// Summary says in one line what was taken and what was not.
func (r Result) Summary() string {
	summary := fmt.Sprintf("answers taken: %d", len(r.Replies))
	if len(r.Unanswered) > 0 {
		summary += "; still open: " + list("Q", r.Unanswered)
	}
	if len(r.Unplaced) > 0 {
		summary += "; not taken, since this review does not ask the question (is the task the same?): " + list("line ", r.Unplaced)
	}
	return summary
}

func list(prefix string, numbers []int) string {
	return strings.Join(lists.Map(numbers, func(n int) string { return prefix + strconv.Itoa(n) }), ", ")
}

// Read takes the owner's answers from a filled-in questionnaire, also one that was
// quoted, re-wrapped or answered above the quote. It leaves the reviewer's own replies alone.
func Read(r *review.Review, returned secretgate.Document) (Result, error) {
	m := unquote(returned.String())
	if named := titleLine().FindStringSubmatch(m.text); named != nil && r.Server.Name != "" &&
		squash(named[1]) != squash(subject(review.Server{Name: r.Server.Name})) {
		return Result{}, &secretgate.InputError{File: returned.Name(), Cause: "this questionnaire is for another server", Hint: "name the one written for this server"}
	}
	blocks := m.blocks()
	if len(blocks) == 0 {
		return Result{}, &secretgate.InputError{
			File: returned.Name(), Cause: "no question was found in it",
			Hint: "give the text of `mcpvet questions` with the answers added, or lines such as \"Q1: the answer\"",
		}
	}

	var result Result
	taken, answered := map[string]bool{}, map[string]bool{}
	for _, b := range blocks {
		q := m.questionOf(b, r.Questions)
		lines := m.answerIn(b, q)
		switch text := join(lines); {
		case !review.IsAnswer(text):
		case q == nil:
			result.Unplaced = append(result.Unplaced, lines[0].number)
		case !taken[q.ID] && mayReplace(q, text):
			reply, err := replyTo(q, text, returned.Name(), lines[0].number)
			if err != nil {
				return Result{}, err
			}
			taken[q.ID], answered[q.ID], result.Replies = true, q.AnsweredBy(text), append(result.Replies, reply)
		}
	}
	for _, q := range r.Questions {
		if !answered[q.ID] && isOpen(&q) && !q.NeedsNoAnswer() {
			result.Unanswered = append(result.Unanswered, q.Number)
		}
	}
	return result, nil
}

// FilledIn reports whether a text is a questionnaire in which someone has written an answer.
func FilledIn(text string) bool {
	if !strings.Contains(text, "[ref ") {
		return false
	}
	m := unquote(text)
	return slices.ContainsFunc(m.blocks(), func(b block) bool { return b.ref != "" && squash(join(m.answerIn(b, nil))) != "" })
}

// mayReplace keeps a reply that misses the point, for the reviewer to see, but never in place of an answer.
func mayReplace(q *review.Question, reply string) bool {
	return isOpen(q) || q.Reply.By == review.ByOwner && q.AnsweredBy(reply)
}

// replyTo gates the answer again: taking the quote marks off can put a secret together.
func replyTo(q *review.Question, answer, file string, line int) (review.Reply, error) {
	text, err := secretgate.ClearText(file, answer)
	if blocked, ok := errors.AsType[*secretgate.BlockedError](err); ok {
		blocked.Findings = []secretgate.Finding{{File: file, Line: line, Kind: blocked.Findings[0].Kind}}
	}
	if err != nil {
		return review.Reply{}, err
	}
	source, err := secretgate.ClearVerbatim(file, file)
	return review.Reply{Question: q.ID, Text: text, By: review.ByOwner, Source: source, Line: line}, err
}

var (
	titleLine     = lexicon.Pattern(title + "(`[^`]*`)")
	questionTag   = lexicon.Pattern(`(?:[*_]*\bQ(\d{1,4})\.?[*_]*\s*)?\[\s*ref\s+([0-9a-f]{6})\s*\]`)
	openingNumber = lexicon.Pattern(`(?im)^[*_]*(q|a|question |answer )?(\d{1,4})[*_]*(?:[.):]| [-–])[*_]*\s`)
	answerMarker  = lexicon.Pattern(`[*_]*\b(?:Answer|ANSWER)[*_]*:[*_]*`)
	wrappedEnd    = lexicon.Pattern(strings.ReplaceAll(regexp.QuoteMeta(endMarker), " ", `\s+`))
)

// block is one question's part of the mail: text[start:end], after its number and tag.
type block struct {
	number     int
	ref        string
	tagged     bool
	start, end int
}

// blocks finds the tagged questions, and before them answers given by number alone.
func (m mail) blocks() []block {
	var tagged []block
	refs := map[int]string{}
	// Each block ends where the next begins, and the preface where the first does.
	preface := len(m.text)
	for _, at := range slices.Backward(questionTag().FindAllStringSubmatchIndex(m.text, -1)) {
		b := block{ref: m.text[at[4]:at[5]], tagged: true, start: at[1], end: preface}
		if at[2] >= 0 {
			b.number, _ = strconv.Atoi(m.text[at[2]:at[3]])
			refs[b.number] = cmp.Or(refs[b.number], b.ref) // of two with one number, the lower in the mail
		}
		tagged, preface = append(tagged, b), at[0]
	}
	slices.Reverse(tagged)

	var numbered []block
	for _, at := range openingNumber().FindAllStringSubmatchIndex(m.text[:preface], -1) {
		number, _ := strconv.Atoi(m.text[at[4]:at[5]])
		// Any list has bare numbers, so they count only above a quoted questionnaire, and only rising.
		last := len(numbered) - 1
		isBare, rises := at[2] < 0, last < 0 || number > numbered[last].number
		if isBare && (refs[number] == "" || !rises) {
			continue
		} else if last >= 0 {
			numbered[last].end = at[0]
		}
		numbered = append(numbered, block{number: number, ref: refs[number], start: at[1], end: preface})
	}
	return append(numbered, tagged...)
}

// questionOf goes by the tag, else by the question's words, and only last by its number, which edits can shift.
func (m mail) questionOf(b block, questions []review.Question) *review.Question {
	body := squash(m.text[b.start:b.end])
	i := slices.IndexFunc(questions, func(q review.Question) bool {
		if b.ref != "" {
			return ref(q.ID) == b.ref
		}
		return strings.HasPrefix(strings.TrimPrefix(body, "blocking"), squash(q.Text))
	})
	if i < 0 && b.ref == "" && b.number >= 1 && b.number <= len(questions) {
		i = b.number - 1
	}
	if i < 0 {
		return nil
	}
	return &questions[i]
}

// answerIn returns the owner's own lines of a block.
func (m mail) answerIn(b block, q *review.Question) []line {
	if end := wrappedEnd().FindStringIndex(m.text[b.start:b.end]); end != nil {
		b.end = b.start + end[0]
	}
	depth := m.depths[m.lineAt(b.start-1)]
	unquoted := func(lines []line) []line {
		return slices.DeleteFunc(withoutQuestion(lines, q), func(l line) bool { return l.depth >= depth })
	}

	marker := answerMarker().FindStringIndex(m.text[b.start:b.end])
	if marker != nil {
		if below := beforeSignOff(m.lines(b.start+marker[1], b.end)); squash(join(below)) != "" {
			return below
		}
		return unquoted(m.lines(b.start, b.start+marker[0]))
	}
	lines := beforeSignOff(m.lines(b.start, b.end))
	switch {
	case depth > 0:
		return unquoted(lines)
	case b.tagged && (q == nil || !strings.Contains(squash(join(lines)), squash(q.Text))):
		// With neither the marker nor the known words, the answer cannot be told from the question.
		return nil
	}
	return withoutQuestion(lines, q)
}

// withoutQuestion drops the lines that spell the question. Quote marks alone do not
// show them: a mail program that breaks a quoted line leaves its tail unquoted.
func withoutQuestion(lines []line, q *review.Question) []line {
	if q == nil {
		return lines
	}
	asked := squash(inert(wording(*q) + strings.Join(details(*q), "")))
	rest := asked
	return slices.DeleteFunc(lines, func(l line) bool {
		words := strings.TrimPrefix(squash(l.text), "blocking")
		var next bool
		rest, next = strings.CutPrefix(rest, words)
		// Out of order, only a long line counts: "No" occurs inside a question's words by chance.
		return next || len(words) > 16 && strings.Contains(asked, words)
	})
}

func join(lines []line) string {
	return strings.Join(lists.Map(lines, func(l line) string { return l.text }), "\n")
}
