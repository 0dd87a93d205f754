package program

import "strings"

// truth is what is known of a condition.
type truth int8

const (
	no truth = iota - 1
	maybe
	yes
)

func truthOf(holds bool) truth {
	if holds {
		return yes
	}
	return no
}

// reaches says whether the conditions around a statement, within its function, let it run.
func (p *Program) reaches(v Value) truth {
	all := yes
	for n := v.Node; n.Parent != nil && n.Parent.Kind != Func; n = n.Parent {
		if branch := n.Parent; branch.Kind == For {
			all = min(all, maybe)
		} else if branch.Kind == If && n == branch.Kid(1) {
			all = min(all, p.glance(v.To(branch.Kid(0))))
		} else if branch.Kind == If && n == branch.Kid(2) {
			all = min(all, -p.glance(v.To(branch.Kid(0))))
		}
	}
	return all
}

// glance spends little on a condition: most depend on what happens at run time.
func (p *Program) glance(condition Value) (holds truth) {
	const maxGlanceSteps = 100
	if condition.Kid(0).Word() == "err" {
		return maybe
	}
	limit := p.questionEnd
	p.questionEnd = min(limit, p.steps+maxGlanceSteps)
	if p.Aside(func() { holds = p.truth(condition) }); !p.spend(0) {
		holds = maybe
	}
	p.questionEnd = limit
	return holds
}

func (p *Program) truth(v Value) truth {
	defer p.leave()
	if !p.enter() || v.Node == nil {
		return maybe
	}
	switch v = p.Eval(v); {
	case v.IsNull():
		return no
	case v.IsOp("!"):
		return -p.truth(v.Part(0))
	case v.IsOp("&&"):
		return min(p.truth(v.Part(0)), p.truth(v.Part(1)))
	case v.IsOp("=="):
		return p.equal(v)
	case v.IsOp("!="):
		return -p.equal(v)
	case v.Is(Func | Class):
		return yes
	}
	if holds, isKnown := p.Bool(v); isKnown {
		return truthOf(holds)
	}
	if text := p.Text(v); text.IsWhole() {
		return truthOf(text.String() != "")
	}
	return maybe
}

func (p *Program) equal(comparison Value) truth {
	if comparison.Kid(0) == nil {
		return maybe
	}
	left, right := p.Eval(comparison.Part(0)), p.Eval(comparison.Part(1))
	switch {
	case left.IsNull() && right.IsNull():
		return yes
	case left.Is(String) && (right.Is(String) || right.IsNull()):
		return truthOf(right.Is(String) && left.Text == right.Text)
	}
	return maybe
}

// Bool reads true or false, also behind a function that only takes its address.
func (p *Program) Bool(v Value) (value, isKnown bool) {
	v = p.Eval(v)
	takesAddress := v.Word() == "new" || v.Word() == "Bool" || strings.Contains(v.Word(), "Ptr")
	if takesAddress && v.Is(Call) && len(v.Kids) == 2 {
		v = p.Eval(v.Part(1))
	}
	word := strings.ToLower(v.Word())
	return word == "true", v.Is(Name) && (word == "true" || word == "false")
}

// alternative picks a side of "a || b" or "c ? a : b": the one that is certain, or else the one that is written out.
func (p *Program) alternative(v Value) Value {
	condition := v.Part(0)
	if v.Text == "?" {
		condition = v.Part(2)
	}
	holds := p.glance(condition)
	first, second := p.Eval(v.Part(0)), v.Part(1)
	isOpaque := func(v Value) bool { return v.IsNull() || v.Is(Name|Member|Index) }
	switch {
	case holds == yes:
		return first
	case holds == no:
		return second
	case v.Text == "||" && v.Kid(1).Is(String) && v.Kid(1).Text != "", isOpaque(first) && !isOpaque(p.Eval(second)):
		return second
	case v.Text == "||" && isOpaque(first), v.Text == "?" && !isOpaque(first), first.Is(Call | Object | List):
		return first
	}
	return Value{}
}
