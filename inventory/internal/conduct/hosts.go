package conduct

import (
	"net/netip"
	"slices"
	"sort"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/netname"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory/internal/program"
)

var (
	scheme   = lexicon.Pattern(`^(https?|wss?)://`)
	hostName = lexicon.Pattern(`^(localhost|([a-z0-9][a-z0-9-]*\.)+[a-z]{2,})$`)
)

// hostPart is the host or IP address in a text, if it is written out.
func hostPart(address string) string {
	if strings.HasPrefix(address, "/") {
		return ""
	} else if _, err := netip.ParseAddr(address); err == nil {
		return address
	}
	host := netname.Host(address)
	if _, err := netip.ParseAddr(host); err == nil || len(host) < 254 && hostName().MatchString(host) {
		return host
	}
	return ""
}

// readAddress takes a literal for a destination unless it is only shown or compared.
// Most requests go through a client that is set up elsewhere, so the call is not waited for.
func (r *reader) readAddress(n *program.Node) {
	whole := n
	for isPartOfText(whole) {
		whole = whole.Parent
	}
	switch {
	case strings.ContainsAny(n.Text, " \n"), !strings.ContainsAny(n.Text, ".:"), n.Parent.Is(program.Template) && n.Parent.Kid(0) != n:
	case strings.Contains(n.Text, "://"):
		if isScope := strings.HasSuffix(n.Text, "/.default"); scheme().MatchString(n.Text) && !isScope && r.isContacted(whole, 0) {
			r.addHosts(nil, whole, whole)
		}
	case n == whole && netname.IsDomain(n.Text) && hostName().MatchString(n.Text):
		if name := words.NameWords(purpose(n)); len(name) > 0 && shapes().Hosts.Contacted.Has(name[len(name)-1]) && !shapes().Hosts.Shown.HasAny(name) {
			r.addHosts(nil, n, n)
		}
	}
}

// givesDestination judges a function that returns an address. One that fills in a URL as often makes a link.
func (r *reader) givesDestination(function string, address *program.Node) bool {
	isFixedURL := strings.Contains(strings.ToLower(function), "url") && r.Text(program.At(address)).IsWhole()
	return (isFixedURL || isNamed(function, shapes().Hosts.Contacted)) && !isNamed(function, shapes().Hosts.Shown)
}

// isPartOfText reports whether a node starts a longer string.
func isPartOfText(n *program.Node) bool {
	switch by := n.Parent; {
	case by.Is(program.Template), by.IsOp("+", "%"), by.IsMember("format"), by.Is(program.Call) && by.Word() == "format":
		return by.Kid(0) == n
	case by.Is(program.Call):
		return by.Word() == "Sprintf" && by.Kid(1) == n
	}
	return false
}

// purpose names the nearest variable or key that a value is for.
func purpose(n *program.Node) string {
	for by := n.Parent; by != nil; by = by.Parent {
		switch {
		case by.Is(program.Assign | program.Pair):
			return nameOf(by)
		case by.Is(program.Block|program.List|program.Op) && !by.IsOp("||"), by.Is(program.Call) && isNamed(by.Word(), shapes().Hosts.Shown):
			return ""
		}
	}
	return ""
}

// addHosts records each host that an address can have. It is cited at place, or else where it is written,
// and belongs to the tools that reach call.
func (r *reader) addHosts(call, place, address *program.Node) {
	var text program.Text
	record := func() {
		host := hostPart(text.String())
		isReal := !netname.IsWildcard(host) && !shapes().Hosts.Unreal.Within(host)
		if !isReal || place == nil && !scheme().MatchString(text.String()) {
			return
		}
		at := place
		if i := slices.IndexFunc(text, func(part program.Part) bool { return strings.Contains(part.Value, host) }); i >= 0 {
			at = text[i].At
		} else if at == nil {
			at = call
		}
		facts := []*Fact{r.add(Host, host, at)}
		facts[0].DependsOn = r.switchOf(at)
		if shapes().Telemetry.Within(host) || strings.Contains(strings.ToLower(at.File.Path), "telemetry") && !netname.IsLoopback(host) {
			facts = append(facts, r.add(Telemetry, host, at))
		}
		if call != nil && call != at && len(r.Chosen()) == 0 {
			r.at[call] = append(r.at[call], facts...)
		}
	}
	probe := func() { text = r.Text(program.At(address)) }
	if probe(); hostPart(text.String()) != "" {
		record()
	} else if place != nil {
		r.Each(probe, record)
	}
}

// switchOf names a variable that the nearest condition around a node reads, if it reads one.
func (r *reader) switchOf(n *program.Node) string {
	if branch := n.Enclosing(program.If); branch != nil {
		for part := range branch.Kid(0).All() {
			if facts := r.at[part]; r.spend(1) && facts != nil && facts[0].Kind == Variable {
				return facts[0].Name
			}
		}
	}
	return ""
}

// isContacted follows an address to where it is used.
func (r *reader) isContacted(n *program.Node, hops int) bool {
	const mostHops = 4
	names, by := shapes().Hosts, n.Parent
	function := n.Enclosing(program.Func)
	switch {
	case by == nil || !r.spend(namingCost) || by.Is(program.Block|program.If):
		return false
	case by.Is(program.Op | program.Template):
		isOperand := by.IsOp("||", "?", "%") && n != by.Kid(2)
		return (isOperand || isPartOfText(n)) && r.isContacted(by, hops)
	case by.Kind == program.Return:
		return function != nil && r.givesDestination(program.NameOf(function), n)
	case by.Kind == program.Call:
		return r.isContactedBy(by, n, hops)
	case by.Kind == program.Member && isNamed(by.Text, names.Shown):
		return false
	case !by.Is(program.Assign | program.Pair):
		return r.isContacted(by, hops)
	}
	switch name := nameOf(by); {
	case isNamed(name, names.Shown), name == "default" && by.Parent.Kid(1).Is(program.String) && isNamed(by.Parent.Kid(1).Text, names.Shown):
		return false
	case isNamed(name, names.Contacted):
		return true
	case by.Kind == program.Pair && function != nil: // as likely a link in a result, unless a request takes it
		call := by.Enclosing(program.Call)
		isTaken := call != nil && (r.does(call, Request) || isNamed(call.Word(), names.Contacted))
		return isTaken || name == "default" && r.isContacted(by, hops)
	case by.Kind == program.Pair:
		return r.isContacted(by, hops)
	case function == nil || by.IsParameter() || by.Kid(0).Is(program.Member):
		return true
	}
	return hops < mostHops && slices.ContainsFunc(r.usesOf(by, function), func(use *program.Node) bool { return r.isContacted(use, hops+1) })
}

// usesOf lists the first few places after an assignment that read its variable.
func (r *reader) usesOf(assignment, function *program.Node) []*program.Node {
	const mostUses = 6
	if r.names[function] == nil {
		r.names[function] = map[string][]*program.Node{}
		for n := range function.All() {
			if n.Is(program.Name) && !n.IsFirstIn(program.Assign) {
				r.names[function][n.Text] = append(r.names[function][n.Text], n)
			}
		}
	}
	uses := r.names[function][firstOf(assignment.Kid(0)).Word()]
	return lists.First(uses[sort.Search(len(uses), func(i int) bool { return uses[i].Offset > assignment.Offset }):], mostUses)
}

func (r *reader) isContactedBy(call, address *program.Node, hops int) bool {
	switch word := call.Word(); {
	case r.does(call, Request):
		return true
	case isNamed(call.Kid(0).Kid(0).Word()+" "+word, shapes().Hosts.Shown), shapes().Hosts.Audiences.Has(word), word == "append", word == "push":
		return false
	case word == "URL" && call.Kid(1).IsMember("url"): // only a base, to parse a request's path
		return false
	case shapes().Unchanged.Has(word), shapes().Joining.Has(word), r.does(call, Variable), word == "Field", word == "default", word == "get" && address != call.Kid(1):
		return r.isContacted(call, hops)
	}
	return !isNamed(purpose(call), shapes().Hosts.Shown)
}

func (r *reader) does(call *program.Node, kind Kind) bool {
	s, _ := r.shapeOf(call)
	return s != nil && s.Does == kind
}
