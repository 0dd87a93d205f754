package conduct

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/program"
	"github.com/mcpvet/mcpvet/inventory/internal/sdk"
)

// How far one tool is followed.
const (
	mostCalls     = 6 // deep
	mostFunctions = 300
	mostSteps     = 200 // back from one value
)

// Deed is a fact that is one tool's own doing, and not the upkeep of the server.
type Deed struct {
	Tool string
	*Fact
	// Argument goes unchanged into the command, path, URL or statement, and has this Share of it.
	Argument string
	Share    Share
	// isSupplied is true if anything that the call takes comes from an argument.
	isSupplied bool
}

// step is a place in a function that does something, or that calls functions of the project.
type step struct {
	at      *program.Node
	callees []*program.Node
	built   *program.Node // the class of which it makes an instance
}

func (r *reader) stepsOf(body *program.Node) []step {
	steps, isKnown := r.bodies[body]
	if isKnown {
		return steps
	}
	body.Walk(func(n *program.Node) bool {
		s := step{at: n}
		if n.Kind == program.Call {
			s.callees = r.Callees(n)
			if class := r.Eval(program.At(n.Kid(0))); class.Is(program.Class) {
				s.built = class.Node
			} else if len(r.importsService) > 0 { // its client may be made in another file
				r.readService(n)
			}
			for _, argument := range n.From(1) { // as in to_thread(work, path)
				if argument.Is(program.Name|program.Member) && s.callees == nil {
					if passed := r.Eval(program.At(argument)); passed.Is(program.Func) {
						s.callees = []*program.Node{passed.Node}
					}
				}
			}
		}
		if n.Kind == program.Name && isPartOfText(n) { // a base address that is written elsewhere
			s.at = r.Text(program.At(n))[0].At
		}
		if s.callees != nil || s.built != nil || r.at[s.at] != nil {
			steps = append(steps, s)
		}
		return n != body.Kid(2) || body.Kind != program.Func // decorators register it, and are not its work
	})
	r.bodies[body] = steps
	return steps
}

// visit is a body that a tool reaches.
type visit struct {
	body     *program.Node
	depth    int
	isUpkeep bool
}

func (r *reader) follow(tools []*sdk.Definition) {
	owners := map[*program.Node]int{}
	for _, tool := range tools {
		for _, handler := range tool.Handlers {
			owners[handler]++
		}
	}
	for _, tool := range tools {
		r.followTool(tool, owners)
		r.traceDescription(tool)
	}
	// What most tools do, or several to one file, is the server's way of working, unless an argument goes into it.
	const fewTools = 4
	r.Deeds = slices.DeleteFunc(r.Deeds, func(d Deed) bool {
		isSharedFile := (d.Kind == Write || d.Kind == Delete) && len(d.Tools) > 1
		isOfMost := len(d.Tools) > fewTools && 2*len(d.Tools) > len(tools)
		return !d.isSupplied && (isSharedFile || isOfMost)
	})
}

// followTool goes breadth first, so that the nearest place is the one cited.
func (r *reader) followTool(tool *sdk.Definition, owners map[*program.Node]int) {
	t := &tracer{reader: r, parameters: map[*program.Node]origin{}, arguments: lists.Where(tool.Arguments, func(a sdk.Argument) bool {
		isScalar := slices.Contains([]string{"number", "integer", "boolean"}, strings.TrimSuffix(a.Type, "|null"))
		return !isScalar && len(a.Enum)+len(a.Pattern) == 0 && len(a.Name) > 0
	})}
	var queue []visit
	for _, handler := range tool.Handlers {
		queue = append(queue, visit{body: handler, isUpkeep: owners[handler] > 1})
		t.enterHandler(handler)
	}
	var built []*program.Node
	seen := lists.Set(tool.Handlers)
	for i := 0; i < min(len(queue), mostFunctions); i++ {
		v := queue[i]
		for _, s := range r.stepsOf(v.body) {
			if !r.spend(1 + namingCost*len(r.at[s.at])) {
				return
			}
			for _, fact := range r.at[s.at] {
				t.reach(tool.Name.String(), fact, v)
			}
			if s.built != nil && !seen[s.built] {
				seen[s.built], built = true, append(built, s.built)
			}
			for _, callee := range r.withOverrides(s.callees, built) {
				if learned := t.enter(callee, s.at); v.depth < mostCalls && (learned || !seen[callee]) {
					seen[callee] = true
					queue = append(queue, visit{callee, v.depth + 1, v.isUpkeep && v.depth > 0 || isNamed(program.NameOf(callee), shapes().Upkeep)})
				}
			}
		}
	}
}

// withOverrides adds the methods that stand in for these in the classes that a tool builds.
// Those of every subclass would tie each tool to all the others that share its base.
func (r *reader) withOverrides(methods, built []*program.Node) []*program.Node {
	for _, method := range methods {
		subclasses := r.Subclasses(method.Enclosing(program.Class))
		for i := 0; i < len(subclasses) && r.spend(1+len(built)); i++ {
			if !slices.Contains(built, subclasses[i]) {
				continue
			}
			if own := r.Eval(r.Field(program.At(subclasses[i]), program.NameOf(method))); own.Is(program.Func) {
				methods = append(slices.Clip(methods), own.Node)
			}
		}
	}
	return methods
}

// enterHandler takes each parameter for the argument of its name, or else for all of them.
func (t *tracer) enterHandler(handler *program.Node) {
	function := handler
	if handler.Kind != program.Func {
		function = handler.Enclosing(program.Func)
	}
	for _, parameter := range function.Kid(0).From(0) {
		name := parameter.Kid(0).Word()
		if t.parameters[parameter] = (origin{share: Leading}); function == handler {
			t.parameters[parameter] = t.part(t.parameters[parameter], name)
		}
	}
}

// enter hands a call's arguments to a function. It reports whether that tells something new.
func (t *tracer) enter(function, call *program.Node) (learned bool) {
	parameters, given := function.Kid(0).From(0), call.From(1)
	if i := slices.IndexFunc(given, func(n *program.Node) bool { return n.Word() == program.NameOf(function) }); i >= 0 && call.Word() != given[i].Word() {
		given = given[i+1:]
	}
	for i, argument := range given {
		from := t.originOf(argument)
		for at := 0; at < len(parameters) && from.share != none && t.spend(1); at++ {
			parameter, now := parameters[at], origin{}
			switch name := parameter.Kid(0).Word(); {
			case argument.Is(program.Spread) && argument.Text == "**":
				now = t.part(from, name)
			case argument.Is(program.Pair) && argument.Text == name, !argument.Is(program.Pair) && at == i:
				now = from
			}
			known := t.parameters[parameter]
			t.parameters[parameter] = known.or(now)
			learned = learned || t.parameters[parameter] != known
		}
	}
	return learned
}

// reach ties a fact to a tool, and decides whether it is the tool's own doing.
func (t *tracer) reach(tool string, fact *Fact, v visit) {
	if len(fact.Tools) == 0 || fact.Tools[len(fact.Tools)-1] != tool {
		fact.Tools = append(fact.Tools, tool)
	}
	deed := Deed{Tool: tool, Fact: fact, isSupplied: t.originOf(fact.operands...).argument != ""}
	subject := lists.First(fact.operands, 1)
	if fact.Kind == Shell {
		subject = fact.operands
	}
	if from := t.originOf(subject...); from.argument != "" && from.share > derived {
		deed.Argument, deed.Share = from.argument, from.share
	}
	isOwn := false
	switch fact.Kind {
	case Request: // a client may have a base address, and then takes a path
		receiver := t.Eval(program.At(fact.At.Kid(0).Kid(0)))
		if isClient := receiver.Node != nil && !receiver.Is(program.Import); isClient && !isNamed(deed.Argument, shapes().Hosts.Address) {
			deed.Share = min(deed.Share, Within)
		}
	case Write, Delete:
		if t.steps = mostSteps; t.isUpkeep(fact.operands[0]) && deed.Share != Leading {
			return
		}
		if fact.Kind == Delete && t.isWritten(fact.operands[0]) {
			return
		}
		isOwn = deed.isSupplied || v.depth <= 1
	case Change, Removal, Upload:
		isOwn = v.depth == 0 || !dispatches(v.body)
	}
	if deed.Argument != "" || isOwn && !v.isUpkeep {
		t.Deeds = append(t.Deeds, deed)
	}
}

// dispatches reports whether a function does whatever its caller says.
func dispatches(function *program.Node) bool {
	parameters := function.Kid(0).From(0)
	return slices.ContainsFunc(parameters, func(p *program.Node) bool { return shapes().Dispatching.Has(p.Kid(0).Word()) })
}

// isWritten reports whether the function that holds a variable also writes to that path, so that deleting it only tidies up.
func (r *reader) isWritten(path *program.Node) bool {
	if !path.Is(program.Name) || r.Binding(path) == nil {
		return false
	}
	holder := r.Binding(path).Enclosing(program.Func)
	return holder != nil && r.holdsFact(holder, func(f *Fact) bool { return f.Kind == Write && f.operands[0].Word() == path.Text })
}

// holdsFact reports whether a function itself does something.
func (r *reader) holdsFact(function *program.Node, meets func(*Fact) bool) bool {
	return slices.ContainsFunc(r.stepsOf(function), func(s step) bool { return r.spend(1) && slices.ContainsFunc(r.at[s.at], meets) })
}

// isUpkeep reports whether a path is built from a name such as cacheDir.
func (t *tracer) isUpkeep(path *program.Node) bool {
	for n := range path.All() {
		if t.steps--; t.steps < 0 || isNamed(n.Text, shapes().Upkeep) {
			return t.steps >= 0
		}
		value := t.Eval(program.At(n))
		if value.Node != n && !value.Is(program.Func|program.Class|program.Block) && t.isUpkeep(value.Node) {
			return true
		}
	}
	return false
}

func (r *reader) traceDescription(tool *sdk.Definition) {
	t := &tracer{reader: r, followsReplies: true}
	for _, part := range tool.Description {
		if part.IsGap && t.originOf(part.At).argument != "" {
			fact := r.add(Fetched, "", part.At)
			fact.Tools = append(fact.Tools, tool.Name.String())
			return
		}
	}
}

// reachesRequest reports whether a call is a request, or calls a function that makes one.
func (r *reader) reachesRequest(call *program.Node) bool {
	isRequest := func(f *Fact) bool { return f.Kind == Request }
	return slices.ContainsFunc(r.at[call], isRequest) || slices.ContainsFunc(r.Callees(call), func(f *program.Node) bool { return r.holdsFact(f, isRequest) })
}
