package program

func (p *parser) scriptStatement() *Node {
	t := p.token()
	switch {
	case t.is("@"):
		return decorate(p.decorators(), p.statement())
	case t.is("{"):
		return p.block()
	case t.kind != word:
		return p.expression()
	}
	switch next := p.next(); t.text {
	case "import":
		if !next.is("(", ".") {
			return p.scriptImport()
		}
	case "export":
		return p.export()
	case "const", "let", "var":
		if !next.is("enum") {
			return p.separated(p.leaf(Block), p.variable)
		}
		p.skip()
		return p.typeDeclaration()
	case "return":
		if next.startsLine {
			return p.leaf(Return)
		}
		return p.leaf(Return).add(p.expression())
	case "if", "while":
		return p.leaf(If).add(p.bracketed(), p.statement())
	case "for":
		return p.loop()
	case "switch":
		return p.cases()
	case "catch":
		p.skip()
		p.take("(")
		return nil
	case "else", "try", "finally", "do", "throw", "declare", "abstract", "break":
		p.skip()
		return nil
	case "enum", "type", "interface":
		if next.kind == word && !next.startsLine {
			return p.typeDeclaration()
		}
	}
	n := p.expression()
	p.take(";")
	return n
}

// variable reads a name or a pattern, with its type and value.
func (p *parser) variable() *Node {
	switch {
	case p.take("..."):
		return p.initialised(p.node(Spread, "").add(p.leaf(Name)), p.annotation())
	case p.isWord():
		return p.initialised(p.leaf(Name), p.annotation())
	case p.is("{", "["):
		return p.initialised(p.primary(), p.annotation())
	}
	return nil
}

func (p *parser) loop() *Node {
	n := p.leaf(For)
	p.take("await")
	var target *Node
	head := p.group(p.node(Block, ""), func() *Node {
		if !p.take("const", "let", "var") {
			return p.expression()
		}
		declared := p.variable()
		if p.is("in", "of") {
			target = declared.Kid(0)
		}
		switch {
		case p.take("in"):
			return n.with(Call, "", n.with(Member, "keys", p.expression()))
		case p.take("of"):
			return p.expression()
		}
		return declared
	})
	if target != nil {
		head = head.Kid(0)
	}
	return n.add(target, head, p.statement())
}

// cases reads a switch as one If for each label. Labels that share statements nest.
func (p *parser) cases() *Node {
	n := p.leaf(Block)
	body := p.group(n, p.expression)
	return p.group(n, func() *Node {
		if !p.is("case", "default") {
			body.add(p.statement())
			return nil
		}
		label := p.leaf(If)
		label.add(label.with(Op, "==", nil, p.binary(1)), p.node(Block, ""))
		p.take(":")
		previous := body
		if body = label.Kids[1]; len(previous.Kids) > 0 {
			return label
		}
		previous.add(label)
		return nil
	})
}

func (p *parser) scriptImport() *Node {
	n := p.leaf(Block)
	for p.token().kind != literal && !p.take("from") {
		switch {
		case p.is("{"):
			p.group(n, p.specifier)
		case p.take("*"):
			if !p.take("as") {
				n.add(n.with(Spread, "", n.with(Import, "")))
			} else {
				n.add(imported(p.leaf(Name), "", ""))
			}
		case p.take(",", "type"):
		case p.isWord() && !p.token().startsLine:
			n.add(imported(p.leaf(Name), "", "default"))
		default:
			return renamed(n)
		}
	}
	module := p.leaf(Import)
	for inner := range n.All() {
		if inner.Is(Import) {
			inner.Text = module.Text
		}
	}
	if len(n.Kids) == 0 {
		return module
	}
	return n
}

// renamed turns a list of exports that names no module into bindings of the new names.
func renamed(list *Node) *Node {
	for i, entry := range list.Kids {
		if value := entry.Kid(1); value.Is(Member) && value.Text != entry.Kid(0).Text {
			value.Kind, value.Kids = Name, nil
		} else {
			list.Kids[i] = nil
		}
	}
	return list
}

func (p *parser) specifier() *Node {
	if p.next().kind == word && !p.next().is("as") {
		p.take("type")
	}
	name := p.leaf(Name)
	member := name.Text
	if p.take("as") {
		name = p.leaf(Name)
	}
	return imported(name, "", member)
}

func (p *parser) export() *Node {
	if p.next().is("{", "*") {
		return p.scriptImport()
	}
	p.skip()
	if !p.is("default") {
		return p.statement()
	}
	name := p.leaf(Name)
	p.take("abstract")
	return name.with(Assign, "", name, p.expression())
}

// scriptFunction reads a function or a class, if one comes next.
func (p *parser) scriptFunction() *Node {
	if p.is("async") && (p.next().kind == word || p.next().is("(", "<")) {
		p.skip()
	}
	p.skipTypeArguments()
	switch t := p.token(); {
	case t.is("function"):
		return p.signatureAndBody(p.heading(Func))
	case t.is("class"):
		return p.class()
	case t.kind == word && p.next().is("=>"):
		n := p.node(Func, "")
		return n.add(n.with(List, "", n.with(Assign, "", p.leaf(Name))), p.body())
	case t.is("(") && p.isArrow():
		return p.signatureAndBody(p.node(Func, ""))
	}
	return nil
}

// heading reads the keyword of a function or a class, and its name if it has one.
func (p *parser) heading(kind Kind) *Node {
	unnamed := p.node(kind, "")
	p.skip()
	p.take("*") // a generator
	if p.isWord() && !p.is("extends") {
		return p.leaf(kind)
	}
	return unnamed
}

func (p *parser) isArrow() bool {
	start := p.at
	p.skip()
	p.annotation()
	isArrow := p.is("=>")
	p.at = start
	return isArrow
}

func (p *parser) signatureAndBody(n *Node) *Node {
	p.skipTypeArguments()
	var fields []*Node // a parameter such as "private x" also sets this.x
	parameters := p.list(func() *Node {
		p.decorators()
		isField := p.skipModifiers()
		parameter := p.variable()
		if name := parameter.Kid(0); isField && name.Is(Name) {
			field := name.with(Member, name.Text, name.with(Name, "this"))
			fields = append(fields, name.with(Assign, "", field, name.with(Name, name.Text)))
		}
		return parameter
	})
	p.annotation()
	body := p.body()
	if body != nil {
		body.add(fields...)
	}
	return n.add(parameters, body)
}

func (p *parser) body() *Node {
	if isArrow := p.take("=>"); p.is("{") {
		return p.block()
	} else if isArrow {
		return p.returning()
	}
	return nil
}

func (p *parser) class() *Node {
	n := p.heading(Class)
	bases := n.with(List, "")
	p.skipTypeArguments()
	if p.take("extends") {
		bases.add(p.nested(p.unary))
	}
	for !p.is("{") && p.token().kind != closer {
		if !p.skipTypeArguments() {
			p.skip()
		}
	}
	return n.add(bases, p.group(p.node(Block, ""), func() *Node { return decorate(p.decorators(), p.scriptMember(true)) }))
}

func (p *parser) skipModifiers() (found bool) {
	modifiers := []string{"public", "private", "protected", "readonly", "static", "abstract", "override", "declare", "async", "set"}
	for p.next().kind == word || p.next().is("*") {
		if !p.take(modifiers...) {
			break
		}
		found = true
	}
	return found
}

// scriptMember reads one member of a class or of an object.
func (p *parser) scriptMember(inClass bool) *Node {
	if p.is("...") {
		return p.unary()
	}
	p.skipModifiers()
	p.take("*")
	isGetter := p.next().kind == word && p.take("get")
	var key *Node
	if p.is("[") {
		key = p.bracketed()
	} else if p.token().kind != opener {
		key = p.leaf(String)
	}
	if key == nil {
		return nil
	}
	name := key.with(Name, key.Text)
	if p.is("?") && p.next().is("(") {
		p.skip()
	}
	switch {
	case p.is("(", "<"):
	case inClass:
		return p.initialised(name, p.annotation())
	case p.take(":"):
		return pair(key, p.expression())
	default:
		return pair(key, p.assignment(name, p.expression))
	}
	method := p.signatureAndBody(key.with(Func, ""))
	if isGetter {
		method = key.with(Call, "", method)
	}
	switch {
	case !inClass:
		return pair(key, method)
	case isGetter:
		return key.with(Assign, "", name, method)
	}
	method.Text = key.Text
	return method
}
