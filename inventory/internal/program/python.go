package program

import "strings"

func (p *parser) pythonStatement() *Node {
	decorators := p.decorators()
	p.take("async")
	switch {
	case p.is("def", "class"):
		return decorate(decorators, p.definition())
	case p.is("import", "from"):
		return p.pythonImport()
	case p.is("return"):
		return p.leaf(Return).add(p.tuple(p.expression))
	case p.is("for"):
		return p.loopHead().add(p.suite())
	case p.is("if", "elif", "while", "else", "try", "except", "finally", "with"), p.is("match", "case") && p.opensSuite():
		return p.clause()
	case p.is(indent):
		return p.block()
	}
	p.take("raise", "assert", "del", "global", "nonlocal") // only what follows them is kept
	target := p.tuple(p.expression)
	if target == nil {
		return nil
	}
	if p.take(":") {
		return p.initialised(target, p.expression())
	}
	return p.assignment(target, p.statement)
}

// opensSuite tells the keywords match and case from variables of those names.
func (p *parser) opensSuite() bool {
	const longestHead = 50
	for i, seen := p.at, 0; seen < longestHead; i, seen = p.after(i), seen+1 {
		if t := p.tokens[i]; t.is(":", ";", "=") {
			return t.is(":") && seen > 1
		}
	}
	return false
}

// tuple reads items that commas join without brackets.
func (p *parser) tuple(item func() *Node) *Node {
	first := item()
	if first == nil || !p.take(",") {
		return first
	}
	return p.separated(first.with(List, "", first), item)
}

func (p *parser) suite() *Node {
	p.take(":")
	if p.is(indent) {
		return p.block()
	}
	return p.node(Block, "").add(p.statement())
}

func (p *parser) clause() *Node {
	n := p.leaf(If)
	head := p.tuple(func() *Node {
		value := p.expression()
		if value != nil && p.take("as") && p.isWord() {
			return value.with(Assign, "", p.leaf(Name), value)
		}
		return value
	})
	if n.Text == "case" {
		head = n.with(Op, "==", nil, head)
	}
	return n.add(head, p.suite())
}

func (p *parser) loopHead() *Node {
	n := p.leaf(For).add(p.tuple(p.unary))
	p.take("in")
	return n.add(p.tuple(func() *Node { return p.binary(1) }))
}

// comprehension wraps an element in the loops that follow it.
func (p *parser) comprehension(element *Node) *Node {
	if !p.isPython || !p.is("for", "async") {
		return element
	}
	p.take("async")
	n := p.loopHead()
	var condition *Node
	for p.take("if") {
		condition = p.binary(1)
	}
	return n.add(p.nested(func() *Node { return p.comprehension(element) }), condition)
}

func (p *parser) dictionaryEntry() *Node {
	key := p.expression()
	if key != nil && p.take(":") {
		key = pair(key, p.expression())
	}
	return p.comprehension(key)
}

func (p *parser) definition() *Node {
	isClass := p.take("class")
	p.take("def")
	n := p.leaf(Func)
	p.take("[")
	if isClass {
		return n.with(Class, n.Text, p.list(p.argument), p.suite())
	}
	parameters := p.list(p.pythonParameter)
	if p.take("->") {
		p.expression()
	}
	body := p.suite()
	if receiver := parameters.Kid(0).Kid(0); receiver.Word() == "self" || receiver.Word() == "cls" {
		parameters.Kids = parameters.Kids[1:]
		body.add(receiver.with(Assign, "", receiver, receiver.with(Name, "this")))
	}
	return n.add(parameters, body)
}

func (p *parser) pythonParameter() *Node {
	stars := p.token().text
	isRest := p.take("*", "**")
	if !p.isWord() {
		return nil
	}
	target := p.leaf(Name)
	if isRest {
		target = target.with(Spread, stars, target)
	}
	p.take(":")
	return p.initialised(target, p.expression())
}

func (p *parser) lambda() *Node {
	if !p.take("lambda") {
		return nil
	}
	n, parameters := p.node(Func, ""), p.node(List, "")
	for p.take("*", "**", ",") || p.isWord() {
		if p.isWord() {
			parameters.add(p.initialised(p.leaf(Name), nil))
		}
	}
	p.take(":")
	return n.add(parameters, p.returning())
}

func (p *parser) pythonImport() *Node {
	n, from := p.node(Block, ""), ""
	if p.take("from") {
		from = p.dotted()
	}
	p.take("import")
	item := func() *Node {
		name := p.node(Name, "")
		if p.take("*") {
			return name.with(Spread, "", name.with(Import, from))
		}
		written := p.dotted()
		if name.Text, _, _ = strings.Cut(written, "."); p.take("as") {
			name = p.leaf(Name)
		} else {
			written = name.Text
		}
		if from == "" {
			return imported(name, written, "")
		}
		return imported(name, from, written)
	}
	if p.is("(") {
		return p.group(n, item)
	}
	return p.separated(n, item)
}

func (p *parser) dotted() string {
	var name strings.Builder
	isName := func() bool { return p.isWord() && !p.is("import") }
	for afterName := false; p.is(".", "...") || isName() && !afterName; p.skip() {
		name.WriteString(p.token().text)
		afterName = p.isWord()
	}
	return name.String()
}
