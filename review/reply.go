package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
)

// citation cites a reply: an owner's by its file, the reviewer's as the reviewer's.
func (r *Reply) citation() inventory.Citation {
	said := inventory.Text{Value: r.Text.String(), File: inventory.ReviewerFile}
	if r.By == ByOwner && r.Line > 0 {
		said.File, said.Line = r.Source.String(), r.Line
	}
	return said.Cite()
}

// attachReplies gives each question the reply that stands.
func (d *draft) attachReplies() {
	var stale []string
	for i := range d.Answers.Replies {
		reply := &d.Answers.Replies[i]
		q := d.question(reply.Question)
		if q == nil || !IsAnswer(reply.Text.String()) {
			continue
		}
		subject := d.subjectOf(q)
		if then := cmp.Or(d.earlier, &Review{}).question(q.ID); then != nil && then.Reply != nil && !covers(reply.Digests, subject) {
			reply.Digests, reply.Widened = subject, reply.Widened || q.Blocking && widens(q, then)
		}
		if !covers(reply.Digests, subject) {
			stale = append(stale, fmt.Sprintf("Q%d", q.Number))
			continue
		}
		q.Reply = reply
		if reply.Widened {
			d.NewSince = append(d.NewSince, fmt.Sprintf("Q%d now cites text that it did not when it was answered.", q.Number))
		}
	}
	if len(stale) > 0 {
		d.reopen(strings.Join(stale, ", ") + text.Agree(len(stale), " is", " are") + " open again: what the reply was about has changed.")
	}
}

// widens reports whether a question has come to cite a line that it did not.
func widens(now, then *Question) bool {
	return slices.ContainsFunc(now.Evidence, func(a inventory.Citation) bool {
		return !slices.ContainsFunc(then.Evidence, func(b inventory.Citation) bool { return a.File == b.File && a.Line == b.Line })
	})
}

func covers(held, wanted []string) bool { return len(lists.Without(wanted, held)) == 0 }

// Holds reports whether the question still blocks. An owner's word fills an
// unknown, but a hold that rests on evidence needs the reviewer's reply or acceptance:
// otherwise any words from the vendor would clear its planted text.
func (q *Question) Holds() bool {
	switch {
	case !q.Blocking || q.Reply == nil:
		return q.Blocking
	case q.Reply.Reading == Unacceptable:
		return true
	case q.Reply.By == ByReviewer || q.Reply.Reading == Accepted:
		return false
	}
	fillsAnUnknown := q.ID == authQuestion || q.ID == neededEffectQuestion
	return !fillsAnUnknown || !q.AnsweredBy(q.Reply.Text.String())
}

// isSettled reports whether the question is asked, and has a reply that leaves no hold.
func (q *Question) isSettled() bool { return q != nil && q.Reply != nil && !q.Holds() }

// Unread reports whether the question has an owner's reply that the reviewer has yet to judge.
func (q *Question) Unread() bool {
	return q.Reply != nil && q.Reply.By == ByOwner && q.Reply.Reading == ""
}

// ForRequester reports whether the question is about need, which the server's owner cannot know.
func (q *Question) ForRequester() bool { return q.ID == justifyQuestion || q.ID == nearCallQuestion }

// NeedsNoAnswer reports whether the question is about a long list that nobody asked for.
func (q *Question) NeedsNoAnswer() bool {
	return q.ID == justifyQuestion && len(q.About) > mostToJustify
}
