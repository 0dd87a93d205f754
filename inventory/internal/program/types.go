package program

// TypeScript's types are passed over. Only the name that one starts with is kept.

func (p *parser) annotation() (name *Node) {
	_ = p.next().is(":") && p.take("?", "!")
	if !p.take(":") {
		return nil
	}
	if p.isWord() {
		name = p.node(Name, p.token().text)
	}
	p.skipType()
	return name
}

func (p *parser) skipType() {
	const longest = 2000
	conditions := 0
	for range longest {
		for p.take("|", "&", "-", "typeof", "keyof", "readonly", "new", "infer") {
		}
		p.skipTypeArguments()
		if p.token().kind == symbol {
			return
		}
		isParameters := p.is("(")
		p.skip()
		for !p.token().startsLine && (p.skipTypeArguments() || p.take("[", "(")) {
		}
		switch {
		case p.take("extends"):
			conditions++
		case conditions > 0 && p.take(":"):
			conditions--
		case conditions > 0 && p.take("?"), isParameters && p.take("=>"), p.take(".", "is"), p.is("|", "&"):
		default:
			return
		}
	}
}

// skipTypeArguments passes <…> if it holds nothing but types.
func (p *parser) skipTypeArguments() bool {
	const longest = 200
	if !p.is("<") {
		return false
	}
	for i, depth, seen := p.at, 0, 0; seen < longest && p.tokens[i].kind != closer; i, seen = p.after(i), seen+1 {
		switch t := &p.tokens[i]; {
		case t.kind != symbol:
		case t.text == "<":
			depth++
		case t.text == ">":
			if depth--; depth == 0 {
				p.at = i + 1
				return true
			}
		case !t.is(",", ".", "|", "&", "=", "=>"):
			return false
		}
	}
	return false
}

// skipTypeSuffix passes what TypeScript may add to a value.
func (p *parser) skipTypeSuffix() bool {
	if p.token().startsLine {
		return false
	}
	if p.take("as", "satisfies") {
		p.skipType()
		return true
	}
	return p.take("!") || p.skipTypeArguments()
}

// typeDeclaration reads an enum as a class, and passes over any other type.
func (p *parser) typeDeclaration() *Node {
	isEnum := p.is("enum")
	p.skip()
	n := p.leaf(Class)
	if isEnum {
		return n.add(nil, p.group(p.node(Block, ""), p.variable))
	}
	p.skipTypeArguments()
	for p.take("=", "extends", ",") {
		p.skipType()
	}
	p.take("{")
	return nil
}
