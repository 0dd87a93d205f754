// Package outline flattens Markdown into a list of blocks, each a piece of the source.
// Start with [Parse]. Inline markup is left as written.
package outline

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/span"
)

// Kind is the type of a block.
type Kind uint8

// The kinds of block.
const (
	Paragraph Kind = iota
	Heading
	Row
	Code
	HTML
	Comment // an HTML comment, a link definition, or the words after a fence's language
)

// SummaryLevel is the level of the heading that a <summary> gives its <details>.
const SummaryLevel = 7

// Block is one block of a document.
type Block struct {
	span.Span
	Kind Kind
	// Level is a heading's level. Depth counts the list items around the block.
	Level, Depth int
	// OpensItem is true for the first block of a list item.
	OpensItem bool
	// Above are the headings that the block stands under, outermost first.
	Above []Title
	// Parts are the cells of a row, the lines of code without their container's
	// prefix, or the words of a heading that is written in HTML.
	Parts []span.Span
	// IsHeader is true for the first row of a table.
	IsHeader bool
	IsFenced bool
	Language string // of fenced code
}

// Title is a heading's words and level.
type Title struct {
	span.Span
	Level int
}

// Parse returns the blocks of a document in order.
func Parse(document string) []Block {
	blocksOnly := parser.NewParser(
		parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithParagraphTransformers(util.Prioritized(linkDefinitions{}, 100)),
	)
	b := builder{whole: span.Of(document)}
	// A pasted heading may have a no-break space. Two spaces take its two bytes, so offsets hold.
	b.addChildren(blocksOnly.Parse(text.NewReader([]byte(strings.ReplaceAll(document, "#\u00a0", "#  ")))))
	return b.blocks
}

// linkDefinitions keeps goldmark's quadratic search for definitions away from huge paragraphs.
type linkDefinitions struct{}

func (linkDefinitions) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	if paragraph.Lines().Len() <= 500 {
		parser.LinkReferenceParagraphTransformer.Transform(paragraph, reader, context)
	}
}

// TooDeep finds a line that nests lists or quotes more than limit deep, which would
// make parsing slow. It returns the line's number counted from 0.
func TooDeep(document string, limit int) (line int, found bool) {
	for content := range strings.Lines(document) {
		prefix := content[:len(content)-len(strings.TrimLeft(content, " \t>*+-.)0123456789"))]
		if len(prefix) > limit && strings.ContainsAny(prefix, ">*+-.)") &&
			strings.Count(prefix, ">")+strings.Count(prefix, " ")/2+2*strings.Count(prefix, "\t") > limit {
			return line, true
		}
		line++
	}
	return 0, false
}

type builder struct {
	whole     span.Span
	blocks    []Block
	above     []Title
	depth     int
	opensItem bool
	inTable   bool // a header row of an HTML table has been seen
}

func (b *builder) addChildren(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.List:
			outer := b.depth
			if continuesNumberedItem(node) {
				b.depth++
			}
			b.addChildren(node)
			b.depth = outer
		case *ast.ListItem:
			b.depth, b.opensItem = b.depth+1, true
			b.addChildren(node)
			b.depth, b.opensItem = b.depth-1, false
		case *ast.Heading:
			b.addHeading(Block{Span: b.extent(b.lines(node))}, node.Level)
		case *ast.Paragraph, *ast.TextBlock:
			b.addParagraph(b.lines(node))
		case *ast.LinkReferenceDefinition:
			b.add(Block{Kind: Comment, Span: b.extent(b.lines(node))})
		case *ast.FencedCodeBlock:
			b.addCode(node, node.Info)
		case *ast.CodeBlock:
			b.addCode(node, nil)
		case *ast.HTMLBlock:
			lines := b.lines(node)
			if node.HasClosure() {
				lines = append(lines, b.segment(node.ClosureLine))
			}
			for len(lines) > 0 && isComponent(lines[0].Trim("").Text) {
				b.add(Block{Kind: HTML, Span: lines[0].Trim("")})
				if lines = lines[1:]; len(lines) > 0 && !strings.HasPrefix(lines[0].Trim("").Text, "<") && !strings.HasPrefix(lines[0].Trim("").Text, "```") {
					b.addParagraph(lines)
					lines = nil
				}
			}
			b.addText(HTML, b.extent(lines))
		default:
			b.addChildren(node)
		}
	}
}

// continuesNumberedItem is true for bullets that an author meant to nest under "10." but indented too little.
func continuesNumberedItem(list *ast.List) bool {
	previous, followsList := list.PreviousSibling().(*ast.List)
	return followsList && previous.IsOrdered() && !list.IsOrdered()
}

func (b *builder) segment(s text.Segment) span.Span { return b.whole.Slice(s.Start, s.Stop) }

func (b *builder) lines(node ast.Node) []span.Span {
	return lists.Map(node.Lines().Sliced(0, node.Lines().Len()), b.segment)
}

func (b *builder) extent(lines []span.Span) span.Span {
	if len(lines) == 0 {
		return span.Span{}
	}
	return b.whole.Through(lines[0], lines[len(lines)-1]).Trim("")
}

func (b *builder) add(block Block) {
	if block.IsEmpty() {
		return
	}
	block.Depth, block.Above = b.depth, b.above
	if block.Kind != Comment {
		block.OpensItem, b.opensItem = b.opensItem, false
	}
	b.blocks = append(b.blocks, block)
}

func (b *builder) addHeading(block Block, level int) {
	b.closeSections(level)
	block.Kind, block.Level = Heading, level
	b.add(block)
	// Blocks share the list of headings, so it is copied rather than changed.
	b.above = append(b.above[:len(b.above):len(b.above)], Title{block.Words(), level})
}

// closeSections ends the sections that a heading follows. Headings nest inside a <details>,
// unless they rank with the heading that it stands under.
func (b *builder) closeSections(level int) {
	const mostNested = 12
	if level == SummaryLevel && len(b.above) >= mostNested {
		b.closeDetails()
	}
	if at := slices.IndexFunc(b.above, func(t Title) bool { return t.Level >= level && t.Level != SummaryLevel }); at >= 0 {
		b.above = b.above[:at]
	}
}

func (b *builder) closeDetails() {
	for at, title := range slices.Backward(b.above) {
		if title.Level == SummaryLevel {
			b.above = b.above[:at]
			return
		}
	}
}

// Words is a block's text; for a heading in HTML, without the tags around it.
func (block *Block) Words() span.Span {
	if block.Kind == Heading && len(block.Parts) > 0 {
		return block.Parts[0]
	}
	return block.Span
}

func (b *builder) addCode(node ast.Node, info *ast.Text) {
	block := Block{Kind: Code, Parts: b.lines(node), IsFenced: node.Kind() == ast.KindFencedCodeBlock}
	if info != nil {
		language, unseen, _ := b.segment(info.Segment).Cut(" ")
		block.Language = strings.ToLower(language.Text)
		if len(language.Text) > 20 {
			unseen = b.segment(info.Segment)
		}
		b.add(Block{Kind: Comment, Span: unseen.Trim("")})
	}
	block.Span = b.extent(block.Parts)
	b.add(block)
}
