package tree

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// TOML parses a TOML document. As in the other syntaxes, a repeated key is kept and marked.
func TOML(src Source) ([]*Node, error) {
	root := &Node{Kind: Object, File: src.File, Line: src.Line}
	p := tomlParser{parser: parser{Source: src, roots: []*Node{root}}, latest: map[keyIn]*Node{}, depths: map[*Node]int{root: 1}}
	p.checkSize("TOML")
	p.syntax.Reset([]byte(src.Text))
	for current := root; p.err == nil && p.syntax.NextExpression(); {
		switch expression := p.syntax.Expression(); expression.Kind {
		case unstable.KeyValue:
			p.assign(current, expression)
		case unstable.Table:
			current = p.enter(p.descend(root, expression))
		case unstable.ArrayTable:
			current = p.extend(p.descend(root, expression))
		}
	}
	if err := p.syntax.Error(); err != nil {
		p.syntaxError(err)
	}
	return p.result()
}

type tomlParser struct {
	parser
	syntax unstable.Parser
	// Later lines can add to any table, so each member is indexed.
	latest map[keyIn]*Node
	depths map[*Node]int
}

type keyIn struct {
	table *Node
	key   string
}

func (p *tomlParser) add(parent *Node, kind Kind, child Node) *Node {
	if earlier := p.latest[keyIn{parent, child.Key}]; earlier != nil && parent.Kind == Object {
		earlier.Shadowed = true
	}
	child.Kind = kind
	parent.Children = append(parent.Children, &child)
	p.latest[keyIn{parent, child.Key}] = &child
	p.depths[&child] = p.depths[parent] + 1
	p.values++
	p.checkLimits(child.Line, p.depths[&child])
	return &child
}

// descend follows a dotted key to the table that holds its last part, and returns that part as a member.
func (p *tomlParser) descend(table *Node, expression *unstable.Node) (parent *Node, member Node) {
	for parts := expression.Key(); p.err == nil && parts.Next(); {
		start := int(parts.Node().Raw.Offset)
		line := p.lineAt(start)
		member = Node{File: p.File, Line: line, Key: string(parts.Node().Data), KeyLine: line, Written: p.Text[start:]}
		if !parts.IsLast() {
			table = p.enter(table, member)
		}
	}
	return table, member
}

// enter returns the table under a key, or the newest table of an array of them.
func (p *tomlParser) enter(parent *Node, member Node) *Node {
	child := p.latest[keyIn{parent, member.Key}]
	if child.Is(Array) && len(child.Children) > 0 {
		child = child.Children[len(child.Children)-1]
	}
	if !child.Is(Object) {
		return p.add(parent, Object, member)
	}
	return child
}

// extend adds a table to the array under a key.
func (p *tomlParser) extend(parent *Node, member Node) *Node {
	list := p.latest[keyIn{parent, member.Key}]
	if !list.Is(Array) {
		list = p.add(parent, Array, member)
	}
	return p.add(list, Object, Node{File: p.File, Line: member.Line})
}

func (p *tomlParser) assign(table *Node, pair *unstable.Node) {
	parent, member := p.descend(table, pair)
	value := p.add(parent, String, member)
	p.convert(pair.Value(), value)
	value.Written = written(value.Written, value)
}

func (p *tomlParser) convert(from *unstable.Node, to *Node) {
	if from.Kind != unstable.Array && from.Raw.Length > 0 {
		to.Line = p.lineAt(int(from.Raw.Offset))
	}
	switch from.Kind {
	case unstable.Array:
		to.Kind = Array
		for items := from.Children(); p.err == nil && items.Next(); {
			p.convert(items.Node(), p.add(to, String, Node{File: p.File, Line: to.Line}))
		}
	case unstable.InlineTable:
		to.Kind = Object
		for pairs := from.Children(); p.err == nil && pairs.Next(); {
			p.assign(to, pairs.Node())
		}
	case unstable.Bool:
		to.Kind, to.Value = Bool, string(from.Data)
	case unstable.Integer, unstable.Float:
		to.Kind, to.Value = Number, string(from.Data)
	default:
		to.Value = string(from.Data)
		source := p.Text[from.Raw.Offset:][:from.Raw.Length]
		if content, multiline := strings.CutPrefix(source, `"""`); multiline {
			to.Breaks = alignBreaks(content, to.Value, backslashes)
		} else if content, multiline := strings.CutPrefix(source, `'''`); multiline {
			to.Breaks = alignBreaks(content, to.Value, unquoted)
		}
	}
}

// syntaxError rewords the parser's error, which can quote a character.
func (p *tomlParser) syntaxError(err error) {
	line := p.Line
	if failure, ok := errors.AsType[*unstable.ParserError](err); ok {
		// The highlight is a slice of the input, so the capacities give its offset.
		offset := cap(p.syntax.Data()) - cap(failure.Highlight)
		line = p.lineAt(min(max(offset, 0), len(p.Text)))
	}
	if strings.Contains(err.Error(), "nested more than") {
		p.checkLimits(line, MaxDepth+1)
	}
	p.malformed(line, "TOML", "a key, a quote or a bracket is missing or misplaced")
}
