package tui

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/questionnaire"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

// unknownsScreen lists the open points, and takes their answers.
type unknownsScreen struct {
	*app
	split
}

func (s *unknownsScreen) tab() (string, int) {
	if s.session == nil {
		return "Unknowns", 0
	}
	return "Unknowns", countWhere(s.session.review.Questions, func(q review.Question) bool {
		unanswered := q.Reply == nil && !q.NeedsNoAnswer()
		return q.Holds() || q.Unread() || unanswered
	})
}

func (s *unknownsScreen) actions() []action {
	questions := s.session.review.Questions
	q := current(&s.list, questions)
	onQuestion := func(act action) action { return act.unless(len(questions) == 0, "There is no open point.") }
	const noClaim = "This has no answer from the owner."
	fromOwner := q.Reply != nil && q.Reply.By == review.ByOwner
	return append([]action{
		onQuestion(on("enter", "record an answer and its source", func() { s.record(q) })).hinted("answer"),
		on("y", "accept the answer", func() { s.judge("Accepted the answer", q.ID, s.session.review.WithAccepted(q.ID)) }).
			hinted("accept").unless(!fromOwner, noClaim).
			unless(fromOwner && !q.AnsweredBy(q.Reply.Text.String()), "The reply does not answer it. Ask again, or press `enter` to state the answer."),
		on("n", "find the answer unacceptable: a finding that holds", func() {
			s.editFinding(review.Finding{Question: q.ID, Unacceptable: true, Evidence: firstCited(q.Evidence)}, q.Reply.Text.String())
		}).hinted("unacceptable").unless(!fromOwner, noClaim).unless(fromOwner && q.Reply.Reading == review.Unacceptable, "It has its finding, on Notes (`7`)."),
		on("space", "go to the next unread answer", s.nextUnread).hinted("next unread"),
		onQuestion(on("e", "export the owner's questions", func() { s.exportQuestions("", questionnaire.ForOwner) })).hinted("export questions"),
		onQuestion(on("E", "export the requester's questions", func() { s.exportQuestions("-requester", questionnaire.ForRequester) })),
		on("l", "load a filled-in questionnaire", func() { s.pick("Load the owner's answers", false, s.load) }).hinted("load answers"),
		on("d", "withdraw the answer", func() {
			s.reply("Withdrew the answer", review.Reply{Question: q.ID, By: q.Reply.By})
		}).hinted("withdraw").unless(q.Reply == nil, "This has no answer yet."),
		onQuestion(on("x", "strike the question", func() { s.strike(q) })).hinted("strike").unless(q.Blocking, "Only an answer lifts a hold."),
		onQuestion(on("w", "show where it arises in the supplied file", func() { s.evidence.reveal(q.Evidence) })).hinted("source"),
	}, s.movement(len(questions))...)
}

func (s *unknownsScreen) record(q review.Question) {
	var old review.Reply
	if q.Reply != nil {
		old = *q.Reply
	}
	fields := []*field{newField("Answer", old.Text.String()), newField("Source: who said so, or where you read it", old.Source.String())}
	s.ask(fmt.Sprintf("Q%d", q.Number), fields, func(values []secretgate.Text) error {
		if !q.AnsweredBy(values[0].String()) {
			return errors.New("that does not answer it (on authentication, name a mechanism or none); press esc to leave the point open")
		}
		s.reply("Recorded the answer", review.Reply{Question: q.ID, Text: values[0], By: review.ByReviewer, Source: values[1]})
		return nil
	}).intro = q.Text
}

func (s *unknownsScreen) reply(edit string, reply review.Reply) {
	s.judge(edit, reply.Question, s.session.review.WithReplies(reply))
}

// judge applies answers and stays on their question, which may have moved.
func (s *unknownsScreen) judge(edit, question string, answers review.Answers) {
	s.answer(edit, answers)
	s.moveTo(slices.IndexFunc(s.session.review.Questions, func(q review.Question) bool { return q.ID == question }))
}

func (s *unknownsScreen) strike(q review.Question) {
	for _, statement := range s.session.review.Statements() {
		if statement.Part == review.PartQuestion && statement.Label == q.ID && !statement.Outdated {
			statement.Struck = true
			s.answer("Struck the question; `r` on Notes (`7`) restores it", s.session.review.WithEdit(statement))
			return
		}
	}
	s.warn("This question is your own. `d` on Notes (`7`) removes it.")
}

func (s *unknownsScreen) nextUnread() {
	questions := s.session.review.Questions
	if !s.seek(len(questions), func(at int) bool { return questions[at].Unread() }) {
		s.say("No answer is unread.")
	}
}

func (s *unknownsScreen) makeFinding() {
	q := current(&s.list, s.session.review.Questions)
	s.editFinding(review.Finding{Question: q.ID, Evidence: firstCited(q.Evidence)}, q.Text)
}

func (s *unknownsScreen) exportQuestions(party string, write func(*review.Review) []byte) {
	r := s.session.review
	s.export("Export the questionnaire", fileStem(r)+party+"-questions.txt", func(string) ([]byte, error) { return write(r), nil })
}

func (s *unknownsScreen) load(path string) {
	var filledIn secretgate.Document
	s.await(func() (err error) {
		filledIn, err = s.host.Read(path)
		return err
	}, func() { s.loadAnswers(filledIn) })
}

func (a *app) loadAnswers(filledIn secretgate.Document) {
	r, name := a.session.review, inventory.Literal(filledIn.Name())
	result, err := questionnaire.Read(r, filledIn)
	switch {
	case a.showProblem(err):
	case len(result.Replies) == 0:
		a.warn(name + " answers none of the questions.")
	default:
		a.answer("Loaded "+name+": "+result.Summary(), r.WithReplies(result.Replies...))
	}
}

func (s *unknownsScreen) view(size draw.Size) []draw.Line {
	questions := s.session.review.Questions
	if len(questions) == 0 {
		return draw.Box{Title: draw.Strong.Of("Unknowns")}.Around([]draw.Line{draw.Faint.Of("There is no open point.")}, size)
	}
	return browse(&s.split, size, "Unknowns", questions, func(q review.Question) draw.Line {
		return draw.Join(draw.Accent.Of(fmt.Sprintf("Q%d", q.Number)).Fit(4), standing(q).Fit(9), subject(q), draw.Plain.Sentence(q.Text))
	}, s.details)
}

// subject names what a question is about, unless its text does.
func subject(q review.Question) draw.Line {
	switch {
	case len(q.About) == 0 || strings.Contains(q.Text, "`"):
		return nil
	case len(q.About) == 1:
		return draw.Literal.Of(q.About[0].Name).Add(draw.Faint, ": ")
	}
	return draw.Faint.Of(fmt.Sprintf("%d rows: ", len(q.About)))
}

func standing(q review.Question) draw.Line {
	switch {
	case q.Holds():
		return draw.Alert.Of("blocks")
	case q.Unread():
		return draw.Attention.Of("unread")
	case q.Reply != nil && q.Reply.Reading == review.Unacceptable:
		return draw.Alert.Of("finding")
	case q.Reply != nil:
		return draw.Matching.Of("answered")
	case q.NeedsNoAnswer():
		return draw.Faint.Of("left out")
	}
	return draw.Faint.Of("open")
}

func (s *unknownsScreen) details(p *page, q review.Question) {
	p.Title = draw.Strong.Of(fmt.Sprintf("Q%d", q.Number))
	p.add(draw.Strong.Sentence(q.Text))
	switch {
	case q.Holds() && q.Unread():
		p.add(draw.Attention.Sentence("The owner's word alone does not lift this hold. Press `y` if you accept it."))
	case q.Holds():
		p.add(draw.Attention.Of("The suggestion is hold until this is answered."))
	}
	if q.ForRequester() {
		p.add(draw.Faint.Of("This is for the requester."))
	}
	describeReply(p, q)
	bearsOn := lists.Where(s.session.review.Statements(), func(on review.Statement) bool { return on.Question == q.Number && !on.Struck })
	p.section("It bears on", lists.Map(bearsOn, saying)...)
	p.heading("Evidence")
	s.cite(p, q.Evidence, nil)
	p.heading("About")
	about := lists.Set(q.About)
	for _, c := range s.session.review.Capabilities {
		if about[c.ID()] {
			p.put(draw.Literal.Of(c.Name).Add(draw.Faint, "  "+gist(c.Description, 4*p.Width)))
		}
	}
}

func describeReply(p *page, q review.Question) {
	if q.Reply == nil {
		return
	}
	by := draw.Plain.Of("the " + string(q.Reply.By))
	if q.Reply.By == review.ByOwner && q.ForRequester() {
		by = draw.Plain.Of("the requester")
	}
	if q.Unread() {
		by = by.Add(draw.Attention, "; not yet read")
	} else if q.Reply.Reading != "" {
		by = by.Add(draw.Plain, "; "+string(q.Reply.Reading))
	}
	p.labelled("Answer", draw.Plain.Of(q.Reply.Text.String()))
	p.labelled("By", by)
	p.labelled("Source", draw.Plain.Of(place(q.Reply.Source.String(), q.Reply.Line)))
}
