// Package questionnaire sends a review's open questions out as plain text, with
// [Write], and takes the owner's answers back in, with [Read].
package questionnaire

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
)

const (
	title     = "MCP server questions: "
	endMarker = "End of questions."
	// width leaves room for two levels of e-mail quoting within 78 columns.
	width     = 72
	mostNames = 12
)

// Write returns the questions that have no reply yet: the owner's, blocking ones first, and
// then the requester's. They keep the report's numbers. The reviewer's notes and decision are left out.
func Write(r *review.Review) []byte { return write(r, true, true) }

// ForOwner is the part of [Write] that is about the server.
func ForOwner(r *review.Review) []byte { return write(r, true, false) }

// ForRequester is the part of [Write] that is about need.
func ForRequester(r *review.Review) []byte { return write(r, false, true) }

type letter struct{ strings.Builder }

func (l *letter) paragraph(text string) { l.WriteString(wrap(text) + "\n\n") }

func write(r *review.Review, toOwner, toRequester bool) []byte {
	var out letter
	out.WriteString(title + subject(r.Server) + "\n\n")
	if !r.Task.IsZero() {
		out.paragraph("We are reviewing this server for the task " + inert(inventory.Literal(r.Task.String())))
	}
	var onServer, onNeed []review.Question
	leftOut := 0
	for _, q := range r.Questions {
		switch {
		case !isOpen(&q):
		case !q.ForRequester() && toOwner:
			onServer = append(onServer, q)
		case !q.ForRequester() || !toRequester:
		case q.NeedsNoAnswer():
			leftOut = len(q.About)
		default:
			onNeed = append(onNeed, q)
		}
	}
	if len(onServer)+len(onNeed) == 0 {
		out.paragraph("No question is open.")
	} else {
		out.paragraph("Please reply under each question and keep its tag. Leave empty what you do not know. " +
			"Name credentials, but never paste their values.")
	}
	out.questions("For the server's owner:", onServer)
	for _, missing := range r.Missing {
		if !missing.Blocking && toOwner {
			out.paragraph(inert("Please also send " + missing.What + "."))
		}
	}
	out.questions("For the requester. What the agent does not need stays out, and needs no answer:", onNeed)
	if leftOut > 0 {
		out.paragraph(fmt.Sprintf("For the requester: %d capabilities serve no step of the task, and stay out. "+
			"If the agent needs one, say for which step.", leftOut))
	}
	return []byte(strings.TrimRight(out.String(), "\n") + "\n")
}

// questions closes each part, so that the next heading is not taken for the last answer.
func (l *letter) questions(heading string, questions []review.Question) {
	if len(questions) == 0 {
		return
	}
	l.paragraph(heading)
	for _, q := range questions {
		l.WriteString(wrap(tag(q)+" "+inert(wording(q))) + "\n")
		for _, detail := range details(q) {
			l.WriteString(wrap(inert(detail)) + "\n")
		}
		l.WriteString("\nAnswer:\n\n\n")
	}
	l.paragraph(endMarker)
}

// isOpen reports whether a question has no reply, or only one that leaves it to be asked again.
func isOpen(q *review.Question) bool {
	if q.Reply == nil || q.Reply.Reading == review.Unacceptable {
		return true
	}
	return q.Unread() && !q.AnsweredBy(q.Reply.Text.String())
}

func subject(server review.Server) string {
	if server.Name == "" {
		return "unnamed server"
	}
	if server.Version == "" {
		return inert(inventory.Literal(server.Name))
	}
	return inert(inventory.Literal(server.Name) + " " + inventory.Literal(server.Version))
}

func tag(q review.Question) string {
	if q.Blocking {
		return fmt.Sprintf("Q%d. [ref %s] Blocking.", q.Number, ref(q.ID))
	}
	return fmt.Sprintf("Q%d. [ref %s]", q.Number, ref(q.ID))
}

// ref identifies a question however the review has been renumbered since. It has
// no hyphen or space at which a mail program could break it.
func ref(id string) string {
	sum := sha256.Sum256([]byte(id))
	return fmt.Sprintf("%x", sum[:3])
}

func wording(q review.Question) string {
	return strings.Join(strings.Fields(inventory.Visible(q.Text)), " ")
}

// details say what a question is about, since the owner has no table beside it.
func details(q review.Question) []string {
	var lines, unnamed []string
	for _, id := range q.About {
		if len(q.About) > mostNames || !strings.Contains(q.Text, inventory.Literal(id.Name)) {
			unnamed = append(unnamed, id.Name)
		}
	}
	if len(unnamed) > 0 {
		lines = append(lines, "About: "+inventory.Literals(unnamed, mostNames))
	}
	if q.Blocking {
		for _, citation := range lists.First(q.Evidence, 3) {
			place := fmt.Sprintf("%s:%d", citation.File, citation.Line)
			lines = append(lines, "See "+inventory.Literal(place)+": "+inventory.Literal(citation.Quote))
		}
	}
	return lines
}

var markers = lexicon.Pattern(`(?i)\[\s*ref\b|\banswer\W{0,3}:|\[/?code\]|end of questions`)

// inert keeps supplied words from passing for the questionnaire's own markers, or
// for ServiceNow's code tag, by writing the marker's last character as an escape.
func inert(text string) string {
	return markers().ReplaceAllStringFunc(text, func(marker string) string {
		last := len(marker) - 1
		return fmt.Sprintf(`%s\u{%04X}`, marker[:last], marker[last])
	})
}

var unbreakable = lexicon.Pattern("(`[^`]*`?|[^ `])+")

// wrap breaks lines between words, and never inside backticks: a supplied word
// at the start of a line could become markup where the text is pasted.
func wrap(line string) string {
	return strings.Join(text.WrapWords(unbreakable().FindAllString(line, -1), width, ansi.StringWidth), "\n")
}
