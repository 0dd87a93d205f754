package tree

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/mcpvet/mcpvet/internal/lists"
)

// YAML parses each document of a YAML stream. Aliases count towards the limits in full.
func YAML(src Source) ([]*Node, error) {
	p := yamlParser{parser: parser{Source: src}, cursor: cursor{line: 1, column: 1}, anchors: map[*yaml.Node]Node{}}
	p.checkSize("YAML")
	for decoder := yaml.NewDecoder(strings.NewReader(src.Text)); p.err == nil; {
		var parsed yaml.Node
		if err := decoder.Decode(&parsed); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			p.syntaxError(err)
		}
		for _, content := range parsed.Content {
			p.roots = append(p.roots, p.convert(content, 1))
		}
	}
	return p.result()
}

type yamlParser struct {
	parser
	cursor  cursor
	anchors map[*yaml.Node]Node
	bytes   int // of all keys and scalars, with aliases expanded
}

func (p *yamlParser) convert(from *yaml.Node, depth int) *Node {
	start := p.cursor.seek(p.Text, from.Line, from.Column)
	line := p.lineAt(start)
	node := Node{File: p.File, Line: line, Value: from.Value}
	switch target, isComplete := p.anchors[from.Alias]; {
	case isComplete:
		node = target
	case from.Kind == yaml.AliasNode:
		p.malformed(line, "YAML", "an alias refers to a value that contains it")
	}
	p.count(&node, line, depth)
	switch {
	case p.err != nil:
	case from.Kind == yaml.ScalarNode:
		p.readScalar(from, start, &node)
	case from.Kind == yaml.SequenceNode:
		node.Kind, node.Children = Array, lists.Map(from.Content, func(item *yaml.Node) *Node { return p.convert(item, depth+1) })
	case from.Kind == yaml.MappingNode:
		node.Kind, node.Children = Object, p.convertMembers(from.Content, depth+1)
	}
	if from.Anchor != "" {
		p.anchors[from] = node
	}
	return &node
}

// count enforces the limits on a new value, or on all that an alias repeats.
func (p *yamlParser) count(n *Node, line, depth int) {
	p.values++
	p.bytes += len(n.Key) + len(n.Value)
	if p.values > maxValues || p.bytes > maxAliasedBytes {
		p.pastLimit(line, "has aliases that expand past the limit of %d values or %d MiB", maxValues, maxAliasedBytes>>20)
	}
	p.checkLimits(line, depth)
	for i := 0; p.err == nil && i < len(n.Children); i++ {
		p.count(n.Children[i], line, depth+1)
	}
}

func (p *yamlParser) convertMembers(pairs []*yaml.Node, depth int) []*Node {
	var members, merged []*Node
	for ; len(pairs) >= 2; pairs = pairs[2:] {
		start := p.cursor.seek(p.Text, pairs[0].Line, pairs[0].Column)
		key, member := p.convert(pairs[0], depth), p.convert(pairs[1], depth)
		if p.err != nil {
			return nil // the key may hold aliases that were not counted
		}
		if key.Kind == Array || key.Kind == Object {
			// An unquoted {{template}} reads as a key that is itself a map.
			key.Walk(func(n *Node) bool { key.Value = n.Key + n.Value; return key.Value == "" })
		}
		if pairs[0].Tag == "!!merge" && len(member.Children) > 0 {
			for _, inherited := range member.Items() {
				merged = append(merged, inherited.Children...)
			}
			continue
		}
		member.Key, member.KeyLine, member.Written = key.Value, key.Line, written(p.Text[start:], member)
		members = append(members, member)
	}
	markShadowed(members)
	// A merge key adds a copy of each member that the map does not set itself.
	isSet := lists.Set(lists.Map(members, func(member *Node) string { return member.Key }))
	for _, member := range merged {
		if !isSet[member.Key] {
			isSet[member.Key] = !member.Shadowed
			members = append(members, new(*member))
		}
	}
	return members
}

var scalarKinds = map[string]Kind{"!!null": Null, "!!bool": Bool, "!!int": Number, "!!float": Number}

func (p *yamlParser) readScalar(from *yaml.Node, start int, to *Node) {
	if kind, isTyped := scalarKinds[from.ShortTag()]; isTyped {
		to.Kind = kind
		return
	}
	to.Kind = String
	source := skipProperties(p.Text[start:])
	quoting := unquoted
	switch {
	case source == "":
	case from.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		_, source, _ = strings.Cut(source, "\n")
	case from.Style&yaml.DoubleQuotedStyle != 0:
		quoting, source = backslashes, source[1:]
	case from.Style&yaml.SingleQuotedStyle != 0:
		quoting, source = doubledQuotes, source[1:]
	}
	to.Line = p.lineAt(len(p.Text) - len(source))
	to.Breaks = alignBreaks(source, to.Value, quoting)
}

// skipProperties passes over the anchor and the tag that may stand before a scalar.
func skipProperties(source string) string {
	for strings.HasPrefix(source, "&") || strings.HasPrefix(source, "!") {
		end := strings.IndexAny(source, " \t\n")
		if end < 0 {
			return ""
		}
		source = strings.TrimLeft(source[end:], " \t\n")
	}
	return source
}

// syntaxError rewords the parser's error, which can quote an anchor.
func (p *yamlParser) syntaxError(err error) {
	line, message := 1, err.Error()
	_, _ = fmt.Sscanf(message, "yaml: line %d:", &line)
	line += p.Line - 1
	if strings.Contains(message, "max depth") {
		p.checkLimits(line, MaxDepth+1)
	}
	const badStart = "a tab indents a line, or a value that starts with punctuation needs quotes"
	p.malformed(line, "YAML", reword(message, []rewording{
		{"mapping values are not allowed", "a value that holds a colon needs quotes, or a line is indented too far"},
		{"cannot start any token", badStart}, {"tab character", badStart},
		{"unknown anchor", "a value that starts with * is read as an alias, and needs quotes"},
		{"end of stream", "a quoted value is never closed"},
		{"control characters", "it holds a control character"},
		{"", "the indentation or punctuation is wrong at or after this line"},
	}))
}
