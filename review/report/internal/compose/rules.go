package compose

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

var (
	ruleStates = []review.RuleState{review.NotMet, review.CannotBeTold, review.Met}
	stateWords = map[review.RuleState]string{review.NotMet: "not met", review.CannotBeTold: "cannot be told", review.Met: "met"}
)

func (c *composer) rulings(state review.RuleState) []review.Ruling {
	if c.Policy == nil {
		return nil
	}
	return lists.Where(c.Policy.Rulings, func(r review.Ruling) bool { return r.State == state })
}

// headRules counts the rules, and names those that are not met unless a reason for the hold has.
func (c *composer) headRules() {
	counts := lists.Map(ruleStates, func(state review.RuleState) doc.Line {
		n := len(c.rulings(state))
		return when(n > 0, doc.Text(strconv.Itoa(n)+" "+stateWords[state]))
	})
	unmet, amongReasons := lists.Split(c.rulings(review.NotMet), func(r review.Ruling) bool {
		q := c.questions[r.Question]
		return q == nil || !q.Holds() || c.Decision != nil
	})
	label := " Not met: "
	if len(amongReasons) > 0 {
		label = " Also not met: "
	}
	named := series(unmet, min(headFindings, c.room(partRules)), func(r review.Ruling) doc.Line { return doc.Quote(r.Text) })
	c.add(under("House rules", sentence(doc.Separated(", ", counts...)), when(c.room(partRules) > 0, named.Between(label, ""))))
}

func (c *composer) houseRules() {
	if rulings := slices.Concat(lists.Map(ruleStates, c.rulings)...); len(rulings) > 0 {
		label := doc.Join(doc.Label("House rules"), doc.Text(" (SHA-256 "), doc.Code(bounded(c.Policy.SHA256, "unknown")), doc.Text("):"))
		c.add(label, bullets(points(c, partRules, rulings, "rule", c.ruling)...))
	}
}

// reserveRuleQuestions lets each ruling stand for its question, which would say the same again.
func (c *composer) reserveRuleQuestions() {
	if c.Policy != nil && !c.summary {
		for _, r := range c.Policy.Rulings {
			c.asked[r.Question] = r.Question > 0
		}
	}
}

func (c *composer) ruling(r review.Ruling) doc.Line {
	line := doc.Spaced(lead(text.Capitalise(stateWords[r.State]), ":"), doc.Quote(strings.TrimSuffix(r.Text, ".")),
		sentence(bracketed(place(r.Source, ""))), c.cited(text.Capitalise(r.Reason), r.Evidence))
	if q := c.questions[r.Question]; q != nil && !c.summary {
		return doc.Spaced(line, markedLabel(q), reply(q.Reply, "Owner"))
	}
	return line
}
