package fit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/review/internal/reader"
)

// The chances from which each answer is given. They were chosen on tickets that the reader was not trained on.
const (
	yesToRead    float32 = 0.28
	yesToChange  float32 = 0.46
	secondChoice float32 = 0.1 // more, for a tool that is not its step's likeliest
	closeCall    float32 = 0.042
	banned       float32 = 0.38
	shownBanned  float32 = 0.6 // for a tool that would stay out anyway
	fitsNameless float32 = 0.01
)

// ground is why a capability got its verdict.
type ground int

const (
	unrelated ground = iota
	forbidden
	unreadable
	unweighed      // no step could be read
	nameAlone      // its description does not bear its name out
	unasked        // it runs code, deletes or sends, and no step asks for that
	contradicted   // a step needs it, and a ban rules it out
	near           // a close call
	possibleLookUp // it may supply an argument of a needed tool
	lookUp
	serving
	named // someone chose it for a step
)

func (g ground) verdict() Verdict {
	switch {
	case g >= lookUp:
		return Yes
	case g >= unreadable:
		return Unknown
	}
	return No
}

// decision is the answer for one capability, before it is put into words.
type decision struct {
	ground   ground
	steps    []int // likeliest first
	bans     []int
	breach   breach // of an explicit ban
	owned    int    // how many of the bans only the mapping that chose it reports
	supports []int
	// mayBeBanned keeps it from being a look-up, where the chance is too low to call it forbidden.
	mayBeBanned bool
	argument    string // that it supplies
}

// serves is true of a tool that a step needs for itself, and not as a look-up.
func (d *decision) serves(step int) bool { return d.ground > lookUp && slices.Contains(d.steps, step) }

// matching is one list of operations set against the server.
type matching struct {
	tools      []tool
	operations []Operation
	weighed    []weighed
	rules      []rule // parallel to the operations
	decisions  []decision
}

// Match answers for every capability whether these operations need it. They may be the task's own, or edited.
func (t *Task) Match(operations []Operation) Result {
	m := &matching{tools: t.index.tools, operations: operations, weighed: t.weigh(operations), rules: make([]rule, len(operations))}
	var result Result
	for i, w := range m.weighed {
		result.Steps = append(result.Steps, w.Step)
		if content := w.words.content(); operations[i].Forbidden && len(content) > 0 {
			m.rules[i] = ruleOf(w.words, t.around(stretch{w.Start, w.End}))
			result.Banned = append(result.Banned, operations[i].Text[content[0].Start:])
			result.BansChanges = result.BansChanges || m.rules[i].bansChanges()
		}
	}
	m.decisions = make([]decision, len(m.tools))
	for i := range m.tools {
		m.decisions[i] = m.decide(i)
	}
	m.addLiteralReaders()
	m.addLookUps()
	result.Rows = make([]Row, len(m.tools))
	for i := range m.tools {
		result.Rows[i] = m.row(i)
		if d := m.decisions[i]; d.ground.verdict() == Unknown && len(d.steps) > 0 {
			result.CloseCalls = append(result.CloseCalls, CloseCall{i, d.steps[0]})
		}
	}
	chance := func(c CloseCall) float32 { return m.weighed[c.Step].chances[c.Row] }
	slices.SortStableFunc(result.CloseCalls, func(a, b CloseCall) int { return cmp.Compare(chance(b), chance(a)) })
	m.limitScope(&result)
	m.limitChannels(&result, t.text)
	return result
}

// around returns the other words of an operation's sentence, up to the next ban.
func (t *Task) around(s stretch) phrase {
	if s.start == s.end {
		return nil
	}
	before, after := t.text[:s.start], t.text[s.end:]
	if next := slices.IndexFunc(t.spans, func(o reader.Span) bool { return o.Ban && o.Start >= s.end }); next >= 0 {
		after = t.text[s.end:t.spans[next].Start]
	}
	if end := strings.IndexAny(after, ".?!\n"); end >= 0 {
		after = after[:end]
	}
	return words.Split(before[strings.LastIndexAny(before, ".?!\n")+1:] + " " + after)
}

func (m *matching) decide(i int) decision {
	d, t := m.bySteps(i), &m.tools[i]
	needed := d.ground.verdict() == Yes || d.ground == near && slices.Index(m.weighed[d.steps[0]].Ranked, t.Name.Value) == 0
	for n, op := range m.operations {
		if !op.Forbidden {
			continue
		}
		isNamed, b := slices.Contains(op.Named, t.ID()), m.rules[n].breachBy(t)
		switch {
		case needed && m.rules[n].sparesSteps && !isNamed:
		case !b.found && isNamed && !op.Confirmed && d.ground == named && m.weighed[n].chances[i] < banned:
			d.bans, d.owned = append(d.bans, n), d.owned+1
		case b.found || isNamed:
			// One breach that no limit mends outweighs any that one does.
			if b.found = true; !d.breach.found || b.limit.Argument == "" {
				d.breach = b
			} else if d.breach.limit.Argument == b.limit.Argument {
				d.breach.limit.tighten(b.limit)
			}
			d.bans = append(d.bans, n)
		case t.onlyReads() && m.weighed[n].words.isOfActs():
		case op.Confirmed || t.unread != "" || m.weighed[n].chances[i] < banned:
		case d.ground.verdict() == Yes || m.weighed[n].chances[i] >= shownBanned:
			d.bans = append(d.bans, n)
		default:
			d.mayBeBanned = true
		}
	}
	if len(d.bans) > 0 {
		d.ground = m.underBan(i, &d)
	}
	return d
}

func (l *Limit) tighten(other Limit) {
	for _, value := range other.Refused {
		if at := slices.Index(l.Allowed, value); at >= 0 {
			l.Allowed, l.Refused = slices.Delete(l.Allowed, at, at+1), append(l.Refused, value)
		}
	}
}

// underBan lets a ban win, unless the tool can serve its step without breaking it, or the reviewer chose it.
func (m *matching) underBan(i int, d *decision) ground {
	t := &m.tools[i]
	if d.ground.verdict() != Yes {
		return forbidden
	}
	step := d.steps[0]
	hasOtherUse := len(d.breach.limit.Allowed) > 0 || t.takesStatements() && !d.breach.inCredentials
	outweighs := !d.breach.found && d.ground == serving && m.weighed[step].chances[i] > m.weighed[d.bans[0]].chances[i]
	if hasOtherUse || outweighs || d.owned == len(d.bans) || m.operations[step].Confirmed {
		return d.ground
	}
	return contradicted
}

// bySteps decides as if nothing were forbidden.
func (m *matching) bySteps(i int) decision {
	t := &m.tools[i]
	var chosen, open []int
	missed := float32(1)
	for n, op := range m.operations {
		switch {
		case op.Forbidden:
		case op.Named == nil:
			open, missed = append(open, n), missed*(1-m.weighed[n].chances[i])
		case slices.Contains(op.Named, t.ID()):
			chosen = append(chosen, n)
		}
	}
	confirmed := lists.Where(chosen, func(n int) bool { return m.operations[n].Confirmed })
	steps, chance := m.likeliest(i, open), 1-missed
	switch {
	case len(confirmed) > 0 || len(chosen) > 0 && t.unread == "":
		if chance < t.yesFrom() {
			steps = nil
		}
		return decision{ground: named, steps: slices.Concat(confirmed, lists.Without(chosen, confirmed), steps)}
	case len(chosen) > 0:
		return decision{ground: nameAlone, steps: chosen}
	case t.unread != "" && chance >= yesToRead/2:
		return decision{ground: nameAlone, steps: steps}
	case !m.anyStep():
		return decision{ground: unweighed}
	case t.unread != "" && len(open) > 0:
		return decision{ground: unreadable}
	case chance < closeCall, chance < yesToRead/2 && len(m.asking(i, steps)) == 0:
		return decision{}
	case chance < t.yesFrom(), chance < t.yesFrom()+secondChoice && !m.weighed[steps[0]].favours(i):
		return decision{ground: near, steps: steps}
	}
	return m.admit(i, steps)
}

func (m *matching) anyStep() bool {
	for n, op := range m.operations {
		if isWeighed := op.Named != nil || m.weighed[n].Ranked != nil || isReadable(op.Text); isWeighed && !op.Forbidden {
			return true
		}
	}
	return false
}

// likeliest keeps the steps for which a tool is at least half as likely as for its best.
func (m *matching) likeliest(i int, steps []int) []int {
	chance := func(step int) float32 { return m.weighed[step].chances[i] }
	steps = slices.SortedStableFunc(slices.Values(steps), func(a, b int) int { return cmp.Compare(chance(b), chance(a)) })
	if cut := slices.IndexFunc(steps, func(step int) bool { return chance(step) < chance(steps[0])/2 }); cut >= 0 {
		return steps[:cut]
	}
	return steps
}

func (t *tool) yesFrom() float32 {
	if t.onlyReads() || t.isBelied() {
		return yesToRead
	}
	return yesToChange
}

func (w *weighed) favours(tool int) bool { return w.chances[tool] == slices.Max(w.chances) }

// admit puts the rules to a tool that the reader would make a yes.
func (m *matching) admit(i int, steps []int) decision {
	t, asking := &m.tools[i], m.asking(i, steps)
	isBorneOut := func(n int) bool {
		w := &m.weighed[n]
		sharesWords := len(t.lead.sharedWith(slices.Concat(t.name, w.words))) > 0
		return w.nameless[i] >= yesToRead/2 || sharesWords && w.nameless[i] >= fitsNameless
	}
	switch {
	case len(asking) == 0:
		return decision{ground: unasked, steps: steps}
	case !slices.ContainsFunc(asking, isBorneOut):
		return decision{ground: nameAlone, steps: asking}
	}
	return decision{ground: serving, steps: asking}
}

// asking keeps the steps that ask for the kind of thing that a tool does.
func (m *matching) asking(i int, steps []int) []int {
	return slices.DeleteFunc(slices.Clone(steps), func(n int) bool { return m.tools[i].unaskedAct(m.weighed[n].words) != "" })
}
