package tui

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/report"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

// decisionScreen shows the report as it will be sent, and takes the decision.
type decisionScreen struct {
	*app
	scroll scroll
	// preview is drawn from previewed, and stays on screen while a newer one is rendered.
	preview   []draw.Line
	previewed previewOf
	rendering bool
	// reviewer is the name to propose.
	reviewer string
}

type previewOf struct {
	review *review.Review
	width  int
}

var choices = []review.Choice{review.Allow, review.Narrow, review.Hold, review.Reject}

func (s *decisionScreen) tab() (string, int) { return "Decision", 0 }

func (s *decisionScreen) actions() []action {
	decide := func(choice review.Choice) func() { return func() { s.decide(choice) } }
	return append([]action{
		on("a", "decide: allow every tool", decide(review.Allow)).hinted("allow"),
		on("n", "decide: allow a narrower subset", decide(review.Narrow)).hinted("narrow"),
		on("h", "decide: hold pending answers", decide(review.Hold)).hinted("hold"),
		on("r", "decide: reject", decide(review.Reject)).hinted("reject"),
		on("e", "export the report", s.exportReport).hinted("export"),
		on("space", "go to the report's next section", s.nextSection).hinted("next section"),
		on("d", "withdraw the decision", func() {
			s.answer("Withdrew the decision", s.session.review.WithoutDecision())
		}).hinted("withdraw").unless(s.session.answers.Decision == nil, "No decision has been made."),
		on("enter", "choose a decision from a list", func() {
			s.choose("Your decision", options(lists.Strings(choices)), -1, func(i int) { s.decide(choices[i]) })
		}),
	}, movement(s.scroll.height, s.scroll.move)...)
}

// refreshPreview starts rendering the report if it is out of date, one rendering at a time.
func (s *decisionScreen) refreshPreview() {
	want := previewOf{s.session.review, s.size.Inner().Width}
	if s.rendering || want == s.previewed {
		return
	}
	s.rendering = true
	s.background(func() finished {
		text, err := report.Terminal(want.review, want.width, s.style)
		lines := draw.Prerendered(text)
		if err != nil {
			lines = draw.Alert.Paragraphs("The report cannot be shown here: "+err.Error(), want.width)
		}
		return func() { s.preview, s.previewed, s.rendering = lines, want, false }
	})
}

// nextSection scrolls to the report's next heading or, from its end, back to the top.
func (s *decisionScreen) nextSection() {
	for i := s.scroll.top + 1; i < len(s.preview) && s.scroll.top+s.scroll.height < len(s.preview); i++ {
		if strings.HasPrefix(strings.TrimSpace(s.preview[i].Faded().String()), "## ") {
			s.scroll.top = i
			return
		}
	}
	s.scroll.top = 0
}

func (s *decisionScreen) decide(choice review.Choice) {
	switch r := s.session.review; {
	case choice != review.Narrow:
		s.sign(review.Decision{Choice: choice})
	case r.Decision != nil && r.Decision.Choice == review.Narrow:
		s.chooseSubset(r.Decision.Subset)
	default:
		s.chooseSubset(r.Suggestion.Subset)
	}
}

func (s *decisionScreen) chooseSubset(ticked []string) {
	var tools []option
	for _, match := range matchOrder {
		for _, c := range s.session.review.Capabilities {
			if c.Kind == inventory.Tool && c.Match == match {
				detail := matchLine(&c).Fit(matchWidth).Add(draw.Plain, effectsText(c.Effects))
				tools = append(tools, option{label: c.Name, detail: detail, ticked: slices.Contains(ticked, c.Name)})
			}
		}
	}
	if len(tools) == 0 {
		s.warn("There is no tool to make a subset from.")
		return
	}
	s.tick("Tools to allow", tools, func(subset []string) {
		if len(subset) == 0 {
			s.warn("Tick at least one tool with `space`, or press `esc` and hold.")
			s.chooseSubset(nil)
			return
		}
		s.sign(review.Decision{Choice: review.Narrow, Subset: subset})
	})
}

func (s *decisionScreen) view(size draw.Size) []draw.Line {
	bottom := draw.Size{Width: size.Width, Height: 4}
	size.Height -= bottom.Height
	preview := boxed(size, true, func(p *page) {
		p.Title, p.lines = draw.Strong.Of("The report as it will be sent"), s.preview
		s.scroll.window(p)
		if s.rendering {
			p.Note = draw.Attention.Of("rendering")
		}
	})
	decision := draw.Box{Title: draw.Strong.Of("Your decision")}.Around([]draw.Line{s.choiceLine(), s.standing()}, bottom)
	return append(preview, decision...)
}

func (s *decisionScreen) choiceLine() draw.Line {
	var line draw.Line
	decision := s.session.review.Decision
	for _, choice := range choices {
		if decision != nil && decision.Choice == choice {
			line = line.Add(draw.Matching, "(x) "+summarise(choice, decision.Subset, s.session.review)+"   ")
		} else {
			line = line.Add(draw.Plain, "( ) ").Add(draw.Accent, string(choice[:1])).Add(draw.Plain, string(choice[1:])+"   ")
		}
	}
	return line
}

func (s *decisionScreen) standing() draw.Line {
	r := s.session.review
	if d := r.Decision; r.Lapsed() {
		return draw.Alert.Of("Lapsed on "+string(d.Lapses)+". ").Add(draw.Plain, "Decide again; this one goes into the history.")
	} else if d != nil {
		line := draw.Strong.Of(d.Reviewer.String()).Add(draw.Faint, d.Time.Format(", 2006-01-02 15:04 MST  "))
		if d.Lapses != "" {
			line = line.Add(draw.Attention, "lapses "+string(d.Lapses)+"  ")
		}
		return line.Add(draw.Plain, d.Rationale.String())
	}
	line := draw.Faint.Of("Not made, so the report is a draft. ")
	if d := s.session.answers.Decision; d != nil {
		line = draw.Attention.Of("Open again: the review has changed since the decision to " + string(d.Choice) + ". ")
	}
	if _, rows := s.capabilities.tab(); rows > 0 {
		line = line.Add(draw.Attention, count(rows, "row still needs", "rows still need")+" you.")
	}
	return line
}

// sign asks for the rationale, the name, any conditions and a lapse date, and records the decision.
func (s *decisionScreen) sign(decision review.Decision) {
	r := s.session.review
	var earlier review.Decision
	if d := s.session.answers.Decision; d != nil {
		// Conditions and the date are proposed again, so that deciding anew does not drop them unseen.
		if earlier = *d; d.Choice != decision.Choice {
			earlier.Rationale = secretgate.Text{}
		}
		if d.Choice != decision.Choice && (!d.Allows() || !decision.Allows()) {
			earlier.Conditions, earlier.Lapses = nil, ""
		}
	}
	fields := []*field{
		newField("Rationale", earlier.Rationale.String()), newField("Your name", cmp.Or(s.reviewer, earlier.Reviewer.String())),
		newField("Conditions, with ; between them (optional)", strings.Join(lists.Map(earlier.Conditions, secretgate.Text.String), "; ")),
		newField("Lapses on: year-month-day, or a span such as 6 months (optional)", string(earlier.Lapses)),
	}
	summary := summarise(decision.Choice, decision.Subset, r)
	form := s.ask("Decide: "+summary, fields, func(values []secretgate.Text) (err error) {
		decision.Rationale, decision.Reviewer, decision.Time = values[0], values[1], s.host.Now()
		if decision.Conditions, err = conditionsIn(values[2]); err != nil {
			return fieldError{err, 2}
		}
		if decision.Lapses, err = review.ParseDate(values[3].String(), decision.Time); err != nil {
			return fieldError{err, 3}
		}
		answers, err := r.WithDecision(decision)
		switch {
		case err == nil:
		case decision.LapsedBy(review.DateOf(decision.Time)):
			return fieldError{err, 3}
		case decision.Reviewer.IsZero():
			return fieldError{err, 1}
		default:
			return err
		}
		s.reviewer = decision.Reviewer.String()
		s.scroll.top = 0 // where the report states the decision
		s.answer("Decided: "+summary, answers)
		s.say("Decided: " + summary + ". Press `e` to export the report.")
		return nil
	})
	form.intro, form.optional = comparison(decision, r)+unsettled(r), 2
}

func conditionsIn(typed secretgate.Text) ([]secretgate.Text, error) {
	var conditions []secretgate.Text
	for words := range strings.SplitSeq(typed.String(), ";") {
		condition, err := secretgate.ClearText(typedText, strings.TrimSpace(words))
		if err != nil {
			return nil, err
		}
		if !condition.IsZero() {
			conditions = append(conditions, condition)
		}
	}
	return conditions, nil
}

func unsettled(r *review.Review) string {
	if n := countWhere(r.Questions, func(q review.Question) bool { return q.Unread() }); n > 0 {
		return " " + count(n, "answer is", "answers are") + " still unread."
	}
	return ""
}

func comparison(decision review.Decision, r *review.Review) string {
	suggested := r.Suggestion
	sameTools := maps.Equal(lists.Set(decision.Subset), lists.Set(suggested.Subset))
	if decision.Choice == suggested.Decision && (decision.Choice != review.Narrow || sameTools) {
		return "This follows the suggestion."
	}
	return fmt.Sprintf("This differs from the suggestion (%s). The report will say so, with your rationale.",
		summarise(suggested.Decision, suggested.Subset, r))
}
