package fit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/profile"
)

const (
	mostWords   = 4
	briefLength = 60
)

// row puts a decision into words.
func (m *matching) row(i int) Row {
	d, t := &m.decisions[i], &m.tools[i]
	row := Row{Verdict: d.ground.verdict(), Violates: d.bans}
	switch d.ground {
	case unrelated:
		row.Explanation = "No step of the task seems to need what it describes."
		m.explainRefusal(&row, i)
	case forbidden:
		row.Reason, row.Evidence = "forbidden", t.citeLead()
		row.Explanation = "It can do what the task rules out with " + m.quoted(d.bans[0]) + "."
		if !d.breach.found {
			row.Explanation = "mcpvet reads it as ruled out by " + m.quoted(d.bans[0]) + "."
		}
	case unreadable:
		row.Reason, row.Explanation = t.unread, "Its purpose is unknown: "+t.unread+"."
	case unweighed:
		row.Explanation = "No step that the task needs could be read."
	case lookUp, possibleLookUp:
		m.explainLookUp(&row, d, t)
	default:
		m.explainServing(&row, i)
	}
	if d.breach.inCredentials {
		row.Explanation += " Its description suggests that it returns credentials."
		row.Evidence = append(row.Evidence, t.Cite(profile.ReturnsCredential, profile.IssuesCredential))
	}
	return row
}

// brief is an operation's text for a table cell. In mcpvet's sentences a backtick is markup.
func (m *matching) brief(operation int) string {
	text := strings.ReplaceAll(m.operations[operation].Text, "`", "")
	if cut := strings.LastIndex(text[:min(len(text), briefLength)], " "); len(text) > briefLength && cut > 0 {
		return text[:cut] + "…"
	}
	return text
}

func (m *matching) quoted(operation int) string { return "“" + m.brief(operation) + "”" }

func (m *matching) explainServing(row *Row, i int) {
	d, t := &m.decisions[i], &m.tools[i]
	first := d.steps[0]
	step := m.quoted(first)
	row.Serves, row.Evidence = slices.Sorted(slices.Values(d.steps)), t.citeLead()
	row.Confirmed = d.ground == named && m.operations[first].Confirmed
	row.Likeliest = m.operations[first].Named != nil || m.weighed[first].favours(i)
	shared := t.lead.sharedWith(m.weighed[first].words)
	for _, word := range shared[:min(len(shared), mostWords)] {
		row.Words = append(row.Words, t.Description.Value[word.Start:word.End])
	}
	row.Reason = "may serve " + step
	switch d.ground {
	case nameAlone:
		row.Reason = "fits " + step + " by name alone"
		row.Explanation = fmt.Sprintf("Its name suggests %s, but a name establishes nothing: %s.", step, cmp.Or(t.unread, "its description does not bear it out"))
	case unasked:
		row.Explanation = fmt.Sprintf("It may serve %s, but it %s, and that step does not ask for that.", step, t.unaskedAct(m.weighed[first].words))
	case contradicted:
		row.Reason += ", but " + m.quoted(d.bans[0]) + " rules it out"
		row.Explanation = fmt.Sprintf("It may serve %s, but it can do what the task rules out with %s.", step, m.quoted(d.bans[0]))
		if d.breach.inCredentials {
			row.Reason = "may serve " + step + ", but may return credentials, which the task forbids"
		}
	case near:
		row.Explanation = "A close call for " + step + "."
		if winner := m.winner(first); winner != nil {
			row.Explanation = fmt.Sprintf("A close call for %s, which %s fits better.", step, inventory.Literal(winner.Name.Value))
		}
	default:
		m.explainYes(row, d, t)
	}
}

func (m *matching) explainYes(row *Row, d *decision, t *tool) {
	var uses []string
	for _, step := range row.Serves[:min(len(row.Serves), 2)] {
		uses = append(uses, m.brief(step))
	}
	row.Reason, row.Limit, row.AlsoGrants = strings.Join(uses, "; "), d.breach.limit, m.alsoGrants(d, t)
	switch step := m.quoted(d.steps[0]); {
	case m.operations[d.steps[0]].Confirmed:
		row.Explanation = "The reviewer confirmed that it serves " + step + "."
	case d.ground == named:
		row.Explanation = "The supplied mapping says that it serves " + step + "."
	case len(row.Words) > 0:
		row.Explanation = fmt.Sprintf("mcpvet reads it as serving %s: it says %s.", step, inventory.Literals(row.Words, mostWords))
	default:
		row.Explanation = fmt.Sprintf("mcpvet reads it as serving %s, in other words than the task's.", step)
	}
	if len(d.bans) > 0 {
		row.Explanation += " It can also do what the task rules out with " + m.quoted(d.bans[0]) + "."
	}
}

// winner is the likeliest yes for a step, if it has one.
func (m *matching) winner(step int) *tool {
	best, chances := -1, m.weighed[step].chances
	for i, d := range m.decisions {
		if d.serves(step) && (best < 0 || chances[i] > chances[best]) {
			best = i
		}
	}
	if best < 0 {
		return nil
	}
	return &m.tools[best]
}

// explainRefusal speaks up for a wider tool that came second for a step.
func (m *matching) explainRefusal(row *Row, i int) {
	t := &m.tools[i]
	for step, w := range m.weighed {
		if len(w.Ranked) < 2 || w.Ranked[1] != t.Name.Value || m.operations[step].Forbidden || len(t.verbs().sharedWith(w.words)) == 0 {
			continue
		}
		if winner := m.winner(step); winner != nil && len(winner.Claims) < len(t.Claims) {
			row.Reason = inventory.Literal(winner.Name.Value) + " serves with less access"
			row.Explanation = fmt.Sprintf("For %s, %s.", m.quoted(step), row.Reason)
		}
	}
}

func (m *matching) explainLookUp(row *Row, d *decision, t *tool) {
	var names []string
	for _, needer := range d.supports {
		names = append(names, m.tools[needer].Name.Value)
	}
	needers, argument, first := inventory.Literals(names, 2), inventory.Literal(d.argument), inventory.Literal(names[0])
	row.Evidence = t.citeLead()
	if d.ground == lookUp {
		row.Supports, row.Reason = names, "look-up for "+needers
		row.Explanation = fmt.Sprintf("A read-only look-up that supplies %s, which %s requires.", argument, first)
		return
	}
	row.Reason = "possible look-up for " + needers
	row.Explanation = fmt.Sprintf("It may supply %s for %s, unless the agent is given that value.", argument, first)
}
