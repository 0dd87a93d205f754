package tree

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/tailscale/hujson"
)

// JSON parses one JSON value or several in a row, with comments and trailing commas.
func JSON(src Source) ([]*Node, error) {
	p := jsonParser{parser: parser{Source: src}}
	for at := skipBlank(src.Text, 0); at < len(src.Text) && p.err == nil; {
		at = skipBlank(src.Text, p.parseAt(at))
	}
	return p.result()
}

// StartsLikeJSON tells an object or an array from prose that opens with a bracket.
func StartsLikeJSON(text string) bool {
	at := skipBlank(text, 0)
	if at == len(text) || text[at] != '{' && text[at] != '[' {
		return false
	}
	switch next := skipBlank(text, at+1); {
	case next == len(text) || text[next] == '"':
		return true
	case text[at] == '{':
		return text[next] == '}'
	case text[next] == ']':
		return skipBlank(text, next+1) == len(text)
	default:
		return text[next] == '{' || strings.HasPrefix(text[next:], "[[")
	}
}

// EmbeddedJSON parses the JSON that stands among other lines, as in a log, an HTTP
// exchange or a ticket: each value that opens a line, and each message after a prefix.
func EmbeddedJSON(src Source) ([]*Node, error) {
	const lookAhead = 256
	// An event stream puts this before each line of a message.
	src.Text = strings.ReplaceAll("\n"+src.Text, "\ndata:", "\n")[1:]
	p := jsonParser{parser: parser{Source: src}}
	for at := 0; at < len(src.Text) && p.err == nil; {
		line, _, _ := strings.Cut(src.Text[at:], "\n")
		if start := valueStart(line); start >= 0 && StartsLikeJSON(src.Text[at+start:min(len(src.Text), at+start+lookAhead)]) {
			at = p.parseAt(at + start)
			line, _, _ = strings.Cut(src.Text[at:], "\n")
		}
		at += len(line) + 1
	}
	return p.result()
}

func valueStart(line string) int {
	content := strings.TrimLeft(line, " \t")
	if strings.HasPrefix(content, "{") || content == "[" || strings.HasPrefix(content, "[{") {
		return len(line) - len(content)
	}
	if strings.Contains(line, `"jsonrpc"`) && strings.HasSuffix(strings.TrimSpace(line), "}") {
		return strings.Index(line, `{"`)
	}
	return -1
}

type jsonParser struct {
	parser
	items [MaxDepth + 2]int // so far, at each depth
	base  int               // the offset of the value being converted
}

// parseAt adds the value that starts at an offset, and returns its end.
func (p *jsonParser) parseAt(start int) (end int) {
	end = p.measure(start)
	if p.err != nil {
		return end
	}
	p.base = start
	if parsed, err := hujson.Parse([]byte(p.Text[start:end])); err != nil {
		p.syntaxError(err)
	} else {
		p.roots = append(p.roots, p.convert(&parsed, &Node{}))
	}
	return end
}

// measure finds where the value ends and enforces the limits, since hujson has none.
func (p *jsonParser) measure(at int) (end int) {
	p.items[0]++
	for depth := 0; at < len(p.Text) && p.err == nil; at++ {
		switch p.Text[at] {
		case '"':
			at = closingQuote(p.Text, at)
		case '/':
			at = max(at, skipBlank(p.Text, at)-1)
		case ',':
			p.items[depth]++
			p.count(at, depth)
		case '{', '[':
			depth++
			p.items[depth] = 0
			p.count(at, depth)
		case '}', ']':
			if depth--; depth <= 0 {
				return at + 1
			}
		}
	}
	return len(p.Text)
}

func (p *jsonParser) count(at, depth int) {
	p.values++
	p.checkLimits(p.lineAt(at), depth)
	if max(p.items[0], p.items[depth]) > maxItems {
		p.pastLimit(p.lineAt(at), "holds more than the limit of %d entries in one list", maxItems)
	}
}

func closingQuote(text string, open int) int {
	for at := open + 1; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case '"':
			return at
		}
	}
	return len(text)
}

// skipBlank passes over white space and comments.
func skipBlank(text string, at int) int {
	for at < len(text) {
		closer := "\n"
		switch rest := text[at:]; {
		case strings.IndexByte(" \t\r\n", rest[0]) >= 0:
			at++
			continue
		case strings.HasPrefix(rest, "/*"):
			closer = "*/"
		case !strings.HasPrefix(rest, "//"):
			return at
		}
		length := strings.Index(text[at+2:], closer)
		if length < 0 {
			return len(text)
		}
		at += 2 + length + len(closer)
	}
	return at
}

func (p *jsonParser) convert(from *hujson.Value, to *Node) *Node {
	to.File, to.Line = p.File, p.lineAt(p.base+from.StartOffset)
	switch value := from.Value.(type) {
	case *hujson.Object:
		to.Kind, to.Children = Object, newNodes(len(value.Members))
		for i, child := range to.Children {
			member := &value.Members[i]
			child.Key, child.KeyLine = p.literal(&member.Name), p.lineAt(p.base+member.Name.StartOffset)
			child.Written = p.Text[p.base+member.Name.StartOffset : p.base+member.Value.EndOffset]
			p.convert(&member.Value, child)
		}
		markShadowed(to.Children)
	case *hujson.Array:
		to.Kind, to.Children = Array, newNodes(len(value.Elements))
		for i, child := range to.Children {
			p.convert(&value.Elements[i], child)
		}
	case hujson.Literal:
		to.Kind, to.Value = literalKinds[value.Kind()], p.literal(from)
	}
	return to
}

// newNodes allocates siblings together, since a long list has very many.
func newNodes(count int) []*Node {
	nodes, pointers := make([]Node, count), make([]*Node, count)
	for i := range nodes {
		pointers[i] = &nodes[i]
	}
	return pointers
}

// literalKinds has no entry for null, which is the zero kind.
var literalKinds = map[hujson.Kind]Kind{'"': String, '0': Number, 't': Bool, 'f': Bool}

// literal shares the document's memory unless there are escapes to decode.
func (p *jsonParser) literal(value *hujson.Value) string {
	written := p.Text[p.base+value.StartOffset : p.base+value.EndOffset]
	if written[0] != '"' {
		return written
	}
	if literal, ok := value.Value.(hujson.Literal); ok && strings.Contains(written, `\`) {
		return literal.String()
	}
	return written[1 : len(written)-1]
}

// syntaxError rewords hujson's error, which quotes the input.
func (p *jsonParser) syntaxError(err error) {
	const curlyQuote = "a curly quote in place of a straight one"
	line, column := 1, 1
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d:", &line, &column)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		p.malformed(p.lineAt(len(strings.TrimRight(p.Text, " \t\n"))), "JSON", "it ends before its last value is closed, so it may have been cut off")
		return
	}
	why := reword(errors.Unwrap(err).Error(), []rewording{
		{`invalid literal: "`, "a string with a line break, a control character or a bad escape"},
		{"invalid literal", "a word without double quotes"},
		{`invalid character '\''`, "a single quote in place of a double one"},
		{"invalid character '“'", curlyQuote}, {"invalid character '”'", curlyQuote},
		{"expecting ','", "a missing comma or bracket"},
		{"", "an unexpected character"},
	})
	p.malformed(p.lineAt(p.base)+line-1, "JSON", fmt.Sprintf("%s at column %d", why, column))
}

// ExampleJSON parses JSON as documentation shows it: perhaps members without their
// braces, with lines of dots for what is left out, or with # comments.
func ExampleJSON(src Source) ([]*Node, error) {
	lines := strings.Split(src.Text, "\n")
	for i, line := range lines {
		if content := strings.Trim(line, " \t,"); content == "..." || content == "…" || strings.HasPrefix(content, "#") {
			lines[i] = ""
		} else if at := strings.LastIndex(line, " # "); at >= 0 && strings.Count(line[:at], `"`)%2 == 0 {
			lines[i] = line[:at]
		}
	}
	if src.Text = strings.Join(lines, "\n"); strings.HasPrefix(strings.TrimSpace(src.Text), `"`) {
		src.Text = "{" + src.Text + "\n}"
	}
	return JSON(src)
}
