package conduct

import (
	"path"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/program"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

func (r *reader) readCall(call *program.Node) {
	s, word := r.shapeOf(call)
	if s == nil {
		return
	}
	subject := s.operand(call)
	operands := append([]*program.Node{subject}, call.From(1)...)
	switch s.Does {
	case Shell, Program:
		r.addCommand(s.Does, call, subject)
	case Helper:
		r.add(Helper, r.moduleOf(program.At(call.Kid(0))), call)
	case Code:
		r.add(Code, word, call, subject)
	case open:
		kind := openedTo(call, subject)
		r.add(kind, string(kind), call, operands...)
	case Request:
		r.addRequest(s, call, subject)
	case Connect:
		r.add(Connect, "", call)
		r.addHosts(call, call, firstOf(r.Eval(program.At(subject)).Node))
	case Statement:
		r.addStatement(call, subject)
	case Listen:
		r.addListener(call, subject)
	case Variable:
		r.addVariables(call, subject)
	case Unverified:
		r.addUnverified(call)
	default:
		r.add(s.Does, string(s.Does), call, operands...)
	}
}

// readService waits for a call, since a library may be imported only for its types.
func (r *reader) readService(call *program.Node) {
	if service := serviceOf(r.Root(program.At(call.Kid(0)))); service != "" {
		r.add(Service, service, call)
	}
}

// firstOf takes the host from (host, port).
func firstOf(n *program.Node) *program.Node {
	if n.Is(program.List) {
		return n.Kid(0)
	}
	return n
}

// addCommand takes a program that is given a script, as in sh -c, for a shell.
func (r *reader) addCommand(kind Kind, call, first *program.Node) {
	var command []*program.Node
	for _, argument := range append([]*program.Node{first}, call.From(slices.Index(call.Kids, first)+1)...) {
		if argument.Is(program.Spread) {
			argument = argument.Kid(0)
		}
		if list := r.Eval(program.At(argument)); list.Is(program.List) {
			command = append(command, list.Kids...)
		} else if !argument.Is(program.Pair) && !list.Is(program.Object|program.Func) {
			command = append(command, argument)
		}
	}
	spelled := lists.Map(lists.First(command, 3), func(n *program.Node) string { return r.Text(program.At(n)).String() })
	if usesShell, _ := r.Bool(program.At(option(call, "shell"))); usesShell {
		kind = Shell
	} else if len(spelled) == 3 && shapes().Shells.Has(path.Base(spelled[0])) && slices.Contains([]string{"-c", "/c", "-e", "-Command"}, spelled[1]) {
		kind, command = Shell, command[2:]
	}
	r.add(kind, commandName(strings.Fields(strings.Join(spelled, " "))), call, command...)
}

var plainWord = lexicon.Pattern(`^\w[\w.+-]{0,30}$`)

// commandName is the program, with its sub-command if one is written out.
func commandName(command []string) string {
	if len(command) == 0 || !plainWord().MatchString(path.Base(command[0])) {
		return ""
	}
	if len(command) > 1 && plainWord().MatchString(command[1]) {
		return path.Base(command[0]) + " " + command[1]
	}
	return path.Base(command[0])
}

// Fetches reports whether a fact is a program that uses the network.
func (f *Fact) Fetches() bool {
	first, _, _ := strings.Cut(f.Name, " ")
	return (f.Kind == Shell || f.Kind == Program) && slices.ContainsFunc(shapes().Fetchers, func(name string) bool { return name == f.Name || name == first })
}

// openedTo reads the mode of a file that is opened.
func openedTo(call, subject *program.Node) Kind {
	mode := option(call, "mode")
	if mode == nil {
		mode = call.Kid(max(slices.Index(call.Kids, subject), 0) + 1)
	}
	for n := range mode.All() {
		isLetters := n.Is(program.String) && strings.ContainsAny(n.Text, "wax+") && !mode.Is(program.Pair)
		if isLetters || n.Text == "O_WRONLY" || n.Text == "O_RDWR" {
			return Write
		}
	}
	return Read
}

// addRequest needs an address where only the receiver's name speaks for a request: sessions.get(id) is none.
func (r *reader) addRequest(s *shape, call, address *program.Node) {
	if s.On.List() != nil {
		last := r.Eval(program.At(call.Last()))
		name := strings.ToLower(address.Word())
		isAddress := strings.Contains(r.Text(program.At(address)).String(), "/") || strings.Contains(name, "url") || strings.Contains(name, "endpoint")
		if isRoute := last.Is(program.Func) || call.Parent.Kid(1).Is(program.Decorated); isRoute || !isAddress {
			return
		}
	}
	r.add(Request, "", call, address)
	r.addHosts(call, nil, address)
	r.addChange(call.Word(), call)
	if strings.Contains(strings.ToLower(call.File.Path), "telemetry") {
		r.add(Telemetry, "", call)
	}
}

// changes holds the HTTP methods and the statements that change something. POST is as often a search.
var changes = map[string]Kind{
	"PUT": Change, "PATCH": Change, "INSERT": Change, "UPDATE": Change, "ALTER": Change,
	"DELETE": Removal, "DROP": Removal, "TRUNCATE": Removal,
}

func (r *reader) addChange(verb string, at *program.Node) {
	if verb = strings.ToUpper(verb); changes[verb] != "" {
		r.add(changes[verb], verb, at)
	}
}

func verbOf(n *program.Node) string {
	if name, isConstant := strings.CutPrefix(n.Word(), "Method"); isConstant && n.Is(program.Member) {
		return strings.ToUpper(name)
	} else if n.Is(program.String) {
		return n.Text
	}
	return ""
}

func isVerb(n *program.Node) bool {
	return n.Word() == "method" || slices.Contains([]string{"GET", "POST", "PUT", "PATCH", "DELETE"}, verbOf(n))
}

// readVerb finds a method that is handed to a call, as in send("DELETE", url) or {method: "PUT"}.
func (r *reader) readVerb(n *program.Node) {
	verb, by := verbOf(n), n.Parent
	if changes[verb] == "" || !isVerb(n) {
		return
	}
	isHandedOn := by.Is(program.Call) && len(by.Kids) > 2 && !isNamed(by.Word(), shapes().Hosts.Shown)
	if isHandedOn || by.Is(program.Pair) && strings.EqualFold(by.Text, "method") {
		r.add(changes[verb], verb, by)
	}
}

var statementStart = lexicon.Pattern(`(?is)^\s*(select|with|show|describe|pragma|explain|create|insert|update|alter|delete|drop|truncate)\s`)

// addStatement needs SQL, or an operand that is named like it: client.query(…) is as often something else.
func (r *reader) addStatement(call, statement *program.Node) {
	start := statementStart().FindString(r.Text(program.At(statement)).String())
	name := strings.ToLower(statement.Word())
	isNamedSo := strings.Contains(name, "sql") || strings.Contains(name, "query") && !isNamed(call.Kid(0).Kid(0).Word(), shapes().Ambiguous)
	if start != "" || isNamedSo {
		r.add(Statement, "", call, statement)
		r.addChange(strings.TrimSpace(start), call)
	}
}

// addListener records the default address. Node and Go take a missing host for every interface.
func (r *reader) addListener(call, address *program.Node) {
	const everywhere = "0.0.0.0"
	if address == nil && call.Word() == "listen" && call.File.Language == source.JavaScript && call.Kid(1) != nil {
		r.add(Listen, everywhere, call)
		return
	}
	var written string
	probe := func() {
		v := program.At(address)
		if address != nil && r.Eval(v).IsNull() { // it has none under the default transport
			v = r.Sides(v)[0]
		}
		written = r.Text(v).String()
	}
	r.Each(probe, func() {
		if strings.HasPrefix(written, ":") && !strings.HasPrefix(written, "::") {
			written = everywhere
		}
		if host := hostPart(written); host != "" {
			r.add(Listen, host, call)
		}
	})
}
