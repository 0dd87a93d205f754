package tree

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// TOML parses a TOML document. As in the other syntaxes, a repeated key is kept and marked.
func TOML(src Source) ([]Node, error) {
	if err := src.checkSize("TOML"); err != nil {
		return nil, err
	}
	p := tomlParser{Source: src, lines: src.lineCounter()}
	p.parser.Reset([]byte(src.Text))
	root := p.newTable(Node{File: src.File, Line: src.Line}, 1)
	current := root
	for p.limit == nil && p.parser.NextExpression() {
		switch expression := p.parser.Expression(); expression.Kind {
		case unstable.KeyValue:
			p.assign(current, expression)
		case unstable.Table, unstable.ArrayTable:
			current = p.open(root, expression)
		}
	}
	if p.limit != nil {
		return nil, p.limit
	}
	if err := p.parser.Error(); err != nil {
		return nil, p.syntaxError(err)
	}
	return []Node{root.finish()}, nil
}

type tomlParser struct {
	Source
	parser unstable.Parser
	lines  lineCounter
	values int
	limit  error
}

// draft is a node that later lines can still add to.
type draft struct {
	Node
	depth    int
	children []*draft
	byKey    map[string]*draft
}

func (p *tomlParser) newDraft(node Node, depth int) *draft {
	if p.values++; p.values > MaxValues {
		p.limit = p.tooManyValues(node.Line)
	}
	if depth > MaxDepth {
		p.limit = p.tooDeep(node.Line)
	}
	return &draft{Node: node, depth: depth}
}

func (p *tomlParser) newTable(at Node, depth int) *draft {
	at.Kind = Object
	return p.newDraft(at, depth)
}

func (d *draft) add(child *draft) *draft {
	if d.byKey == nil {
		d.byKey = map[string]*draft{}
	}
	d.children, d.byKey[child.Key] = append(d.children, child), child
	return child
}

func (d *draft) finish() Node {
	for _, child := range d.children {
		d.Children = append(d.Children, child.finish())
	}
	if d.Kind == Object {
		markShadowed(d.Children)
	}
	return d.Node
}

// descend follows a dotted key to the table that holds its last part, and returns that part as a member.
func (p *tomlParser) descend(table *draft, expression *unstable.Node) (*draft, Node) {
	var member Node
	for parts := expression.Key(); p.limit == nil && parts.Next(); {
		start := int(parts.Node().Raw.Offset)
		line := p.lines.at(start)
		member = Node{File: p.File, Line: line, Key: string(parts.Node().Data), KeyLine: line, Written: p.Text[start:]}
		if !parts.IsLast() {
			table = p.enter(table, member)
		}
	}
	return table, member
}

// enter returns the table under a key, or the newest table of an array of them.
func (p *tomlParser) enter(parent *draft, member Node) *draft {
	child := parent.byKey[member.Key]
	if child != nil && child.Kind == Array && len(child.children) > 0 {
		child = child.children[len(child.children)-1]
	}
	if child == nil || child.Kind != Object {
		return parent.add(p.newTable(member, parent.depth+1))
	}
	return child
}

func (p *tomlParser) open(root *draft, header *unstable.Node) *draft {
	parent, member := p.descend(root, header)
	if header.Kind == unstable.Table {
		return p.enter(parent, member)
	}
	list := parent.byKey[member.Key]
	if list == nil || list.Kind != Array {
		member.Kind = Array
		list = parent.add(p.newDraft(member, parent.depth+1))
	}
	return list.add(p.newTable(Node{File: p.File, Line: member.Line}, list.depth+1))
}

func (p *tomlParser) assign(table *draft, pair *unstable.Node) {
	parent, member := p.descend(table, pair)
	value := parent.add(p.convert(pair.Value(), member, parent.depth+1))
	value.Written = written(value.Written, &value.Node)
}

func (p *tomlParser) convert(from *unstable.Node, at Node, depth int) *draft {
	to := p.newDraft(at, depth)
	if from.Kind != unstable.Array && from.Raw.Length > 0 {
		to.Line = p.lines.at(int(from.Raw.Offset))
	}
	switch from.Kind {
	case unstable.Array:
		to.Kind = Array
		for items := from.Children(); p.limit == nil && items.Next(); {
			to.children = append(to.children, p.convert(items.Node(), Node{File: p.File, Line: to.Line}, depth+1))
		}
	case unstable.InlineTable:
		to.Kind = Object
		for pairs := from.Children(); p.limit == nil && pairs.Next(); {
			p.assign(to, pairs.Node())
		}
	case unstable.Bool:
		to.Kind, to.Value = Bool, string(from.Data)
	case unstable.Integer, unstable.Float:
		to.Kind, to.Value = Number, string(from.Data)
	default:
		to.Kind, to.Value = String, string(from.Data)
		source := p.Text[from.Raw.Offset:][:from.Raw.Length]
		if content, multiline := strings.CutPrefix(source, `"""`); multiline {
			to.Breaks = alignBreaks(content, to.Value, backslashes)
		} else if content, multiline := strings.CutPrefix(source, `'''`); multiline {
			to.Breaks = alignBreaks(content, to.Value, unquoted)
		}
	}
	return to
}

// syntaxError rewords the parser's error, which can quote a character.
func (p *tomlParser) syntaxError(err error) error {
	line := p.Line
	var failure *unstable.ParserError
	if errors.As(err, &failure) {
		// The highlight is a slice of the input, so the capacities give its offset.
		offset := cap(p.parser.Data()) - cap(failure.Highlight)
		line = p.lines.at(min(max(offset, 0), len(p.Text)))
	}
	if strings.Contains(err.Error(), "nested more than") {
		return p.tooDeep(line)
	}
	return p.malformed(line, "TOML", "a key, a quote or a bracket is missing or misplaced")
}
