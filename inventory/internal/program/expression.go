package program

import (
	"strings"
	"sync"

	"github.com/mcpvet/mcpvet/secretgate/source"
)

// parser reads the expressions that JavaScript and Python share. It works one pair of brackets
// at a time, so that what it does not understand spoils nothing outside them.
type parser struct {
	file     *File
	isPython bool
	tokens   []token
	at       int
	depth    int
	// What each language spells in its own way. function reads one only if it comes next.
	ownStatement, function, property func() *Node
}

var tokenBuffers = sync.Pool{New: func() any { return new([]token) }}

func parseScript(f *File) {
	buffer, _ := tokenBuffers.Get().(*[]token)
	l := lexer{file: f, src: f.Source, isPython: f.Language == source.Python, line: f.Root.Line, tokens: (*buffer)[:0]}
	defer func() { *buffer = l.tokens; tokenBuffers.Put(buffer) }()
	l.emit(opener, 0, "{")
	l.open = nil // no stray bracket may close the file
	l.code(false)
	l.tokens[0].end = int32(len(l.tokens))
	l.emit(closer, len(l.src), "")
	p := &parser{file: f, isPython: l.isPython, tokens: l.tokens}
	p.ownStatement, p.function, p.property = p.scriptStatement, p.scriptFunction, func() *Node { return p.scriptMember(false) }
	if p.isPython {
		p.ownStatement, p.function, p.property = p.pythonStatement, p.lambda, p.dictionaryEntry
	}
	p.group(f.Root, p.statement)
}

func (p *parser) token() *token { return &p.tokens[p.at] }

// after returns the index behind the token or group at i. A closer is never passed.
func (p *parser) after(i int) int {
	switch p.tokens[i].kind {
	case opener:
		return int(p.tokens[i].end) + 1
	case closer:
		return i
	}
	return i + 1
}

func (p *parser) skip()        { p.at = p.after(p.at) }
func (p *parser) next() *token { return &p.tokens[p.after(p.at)] }

func (p *parser) is(texts ...string) bool { return p.token().is(texts...) }
func (p *parser) isWord() bool            { return p.token().kind == word }

// take passes the current token if it is one of these.
func (p *parser) take(texts ...string) bool {
	found := p.is(texts...)
	if found {
		p.skip()
	}
	return found
}

// node makes a node at the current token.
func (p *parser) node(kind Kind, text string) *Node {
	return p.file.node(kind, p.token().line, p.token().offset, text, nil)
}

// leaf makes a node of the current token, and passes it.
func (p *parser) leaf(kind Kind) *Node {
	defer p.skip()
	return p.node(kind, p.token().text)
}

// group reads the items between a pair of brackets into n.
func (p *parser) group(n *Node, item func() *Node) *Node {
	if p.token().kind != opener {
		return n
	}
	end := int(p.token().end)
	for p.at++; p.at < end; {
		start := p.at
		if p.take(",", ";") {
			continue
		}
		if kid := item(); kid != nil {
			n.add(kid)
		}
		if p.at == start {
			p.skip()
		}
	}
	p.at = end + 1
	return n
}

// separated reads into n the items that commas join without brackets.
func (p *parser) separated(n *Node, item func() *Node) *Node {
	for n.add(item()); p.take(","); {
		n.add(item())
	}
	return n
}

func (p *parser) list(item func() *Node) *Node { return p.group(p.node(List, ""), item) }
func (p *parser) bracketed() *Node             { return p.list(p.expression).Kid(0) }
func (p *parser) block() *Node                 { return p.group(p.node(Block, ""), p.statement) }
func (p *parser) statement() *Node             { return p.nested(p.ownStatement) }
func (p *parser) expression() *Node            { return p.nested(p.conditional) }

// nested runs one level deeper, unless that is too deep.
func (p *parser) nested(read func() *Node) *Node {
	if p.depth > 2*maxNesting {
		p.file.cut(int(p.token().offset))
		return nil
	}
	p.depth++
	n := read()
	p.depth--
	return n
}

func (p *parser) conditional() *Node {
	n := p.binary(1)
	switch {
	case n == nil:
	case p.isPython:
		if p.take("if") {
			condition := p.binary(1)
			p.take("else")
			return n.with(Op, "?", n, p.expression(), condition)
		} else if p.take(":=") {
			return n.with(Assign, "", n, p.expression())
		}
	case p.take("?"):
		then := p.expression()
		p.take(":")
		return n.with(Op, "?", then, p.expression(), n)
	default:
		return p.assignment(n, p.expression)
	}
	return n
}

// assignment reads what follows a target, if anything does.
func (p *parser) assignment(target *Node, value func() *Node) *Node {
	switch {
	case p.take("=", "??=", "||="):
		return target.with(Assign, "", target, value())
	case p.take("+="):
		before := target.with(Name, target.Word())
		return target.with(Assign, "", target, target.with(Op, "+", before, value()))
	}
	return target
}

// initialised reads the value of a variable, a parameter or a field, if it is given one.
func (p *parser) initialised(target, annotation *Node) *Node {
	n := target.with(Assign, "", target, nil, annotation)
	if p.take("=") {
		n.Kids[1] = p.expression()
	}
	return n
}

// operators gives each its spelling in JavaScript, and how tightly it binds.
var operators = map[string]struct {
	text     string
	strength int
}{
	"||": {"||", 1}, "??": {"||", 1}, "or": {"||", 1},
	"&&": {"&&", 2}, "and": {"&&", 2},
	"==": {"==", 3}, "===": {"==", 3}, "is": {"==", 3},
	"!=": {"!=", 3}, "!==": {"!=", 3}, "not": {"!=", 3},
	"<": {"<", 3}, ">": {">", 3}, "<=": {"<=", 3}, "in": {"in", 3}, "instanceof": {"instanceof", 3},
	"|": {"|", 4}, "&": {"&", 4}, "^": {"^", 4},
	"+": {"+", 5}, "-": {"-", 5},
	"*": {"*", 6}, "/": {"/", 6}, "%": {"%", 6}, "**": {"**", 6},
}

func (p *parser) binary(weakest int) *Node {
	n := p.unary()
	for n != nil && (p.token().kind == symbol || p.isWord()) {
		operator := operators[p.token().text]
		if operator.strength < weakest {
			break
		}
		p.skip()
		if p.take("not") {
			operator.text = "!="
		}
		p.take("=", "in", operator.text) // the rest of >=, not in, // and the like
		if right := p.binary(operator.strength + 1); n.IsOp("+") && operator.text == "+" {
			n.add(right)
		} else {
			n = n.with(Op, operator.text, n, right)
		}
	}
	return n
}

func (p *parser) unary() *Node {
	for p.take("await", "yield") || !p.isPython && p.take("new") {
	}
	switch {
	case p.is("*", "**"), p.is("...") && !p.isPython:
		return p.leaf(Spread).add(p.expression())
	case p.is("not") && p.isPython:
		return p.leaf(Op).with(Op, "!", p.nested(p.unary))
	case p.is("!", "-", "+", "~"), p.is("typeof") && !p.isPython:
		return p.leaf(Op).add(p.nested(p.unary))
	}
	return p.postfix(p.primary())
}

func (p *parser) postfix(n *Node) *Node {
	for n != nil {
		switch {
		case p.take(".", "?."):
			if p.isWord() {
				n = n.with(Member, p.token().text, n)
				p.skip()
			}
		case p.is("("):
			if n = p.group(n.with(Call, "", n), p.argument); n.Kid(0).Is(Name) && isImporter(n.Word()) && n.Kid(1).Is(String) {
				n = n.with(Import, n.Kid(1).Text)
			}
		case p.is("["):
			n = p.group(n.with(Index, "", n), p.expression)
		case p.isPython:
			return n
		case p.is("`") && !p.token().startsLine, p.token().kind == literal && strings.HasPrefix(p.file.Source[p.token().offset:], "`"):
			n = n.with(Call, "", n, p.primary())
		case !p.skipTypeSuffix():
			return n
		}
	}
	return nil
}

func isImporter(name string) bool { return name == "require" || name == "import" }

func (p *parser) argument() *Node {
	if p.isPython && p.isWord() && p.next().is("=") {
		pair := p.leaf(Pair)
		p.skip()
		return pair.add(p.expression())
	}
	return p.comprehension(p.expression())
}

func (p *parser) primary() *Node {
	if function := p.function(); function != nil {
		return function
	}
	switch t := p.token(); {
	case t.kind == word:
		return p.leaf(Name)
	case t.kind == number:
		return p.leaf(Number)
	case t.isString():
		return p.text()
	case t.is("["):
		return p.list(p.argument)
	case t.is("{"):
		return p.group(p.node(Object, ""), p.property)
	case t.is("("):
		isTuple := p.isPython && p.tokens[t.end-1].is(",")
		list := p.list(p.argument)
		if len(list.Kids) == 1 && !isTuple && !list.Kid(0).Is(For) {
			return list.Kid(0)
		}
		return list
	}
	return nil
}

// text reads a string and, in Python, those that stand next to it.
func (p *parser) text() *Node {
	if isJoined := p.isPython && p.next().isString(); p.token().kind == literal && !isJoined {
		return p.leaf(String)
	}
	n := p.node(Template, "")
	for more := true; more; more = p.isPython && p.token().isString() {
		if p.token().kind == literal {
			n.add(p.leaf(String))
		} else {
			p.group(n, p.textPart)
		}
	}
	return n
}

func (p *parser) textPart() *Node {
	if p.token().kind == literal {
		return p.leaf(String)
	}
	return p.bracketed()
}

// pair makes an entry of an object.
func pair(key, value *Node) *Node {
	if key.Is(String) {
		return key.with(Pair, key.Text, value)
	}
	return key.with(Pair, "", value, key)
}

// decorators reads those that stand next, each as a call of what it decorates.
func (p *parser) decorators() (calls []*Node) {
	for p.take("@") {
		if decorator := p.postfix(p.primary()); decorator != nil {
			calls = append(calls, decorator.with(Call, "", decorator, decorator.with(Decorated, "")))
		}
		p.take(";")
	}
	return calls
}

func decorate(decorators []*Node, n *Node) *Node {
	if decorators != nil && n.Is(Func|Class) {
		n.add(decorators[0].with(List, "", decorators...))
	}
	return n
}

// returning makes the body of a function that is one expression.
func (p *parser) returning() *Node {
	return p.node(Block, "").add(p.node(Return, "").add(p.expression()))
}

// imported binds a name to a module, or to one of its members.
func imported(name *Node, module, member string) *Node {
	value := name.with(Import, module)
	if member != "" {
		value = name.with(Member, member, value)
	}
	return name.with(Assign, "", name, value)
}
