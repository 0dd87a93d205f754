package inventory

import (
	"sort"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/span"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
	"github.com/mcpvet/mcpvet/secretgate"
)

// wholeFile is a document's text, with the same line ends whatever system saved it.
func wholeFile(doc secretgate.Document) Text {
	value := strings.ReplaceAll(doc.String(), "\r\n", "\n")
	if !strings.Contains(value, "\n") {
		value = strings.ReplaceAll(value, "\r", "\n")
	}
	return Text{Value: value, File: doc.Name(), Line: 1}.withLines()
}

// withLines records the line breaks of text in which each newline is one of the file's.
func (t Text) withLines() Text {
	t.breaks = make([]int, 0, strings.Count(t.Value, "\n"))
	for at := 0; len(t.breaks) < cap(t.breaks); {
		at += strings.IndexByte(t.Value[at:], '\n') + 1
		t.breaks = append(t.breaks, at)
	}
	return t
}

// slice is Value[start:end] with its place.
func (t Text) slice(start, end int) Text {
	if start >= end {
		return Text{}
	}
	first, last := sort.SearchInts(t.breaks, start+1), sort.SearchInts(t.breaks, end)
	part := Text{Value: t.Value[start:end], File: t.File, Line: t.Line + first}
	for _, at := range t.breaks[first:last] {
		part.breaks = append(part.breaks, at-start)
	}
	return part
}

// span is the text for the packages that cut it up; [Text.part] brings the pieces back.
func (t Text) span() span.Span { return span.Of(t.Value) }

func (t Text) part(piece span.Span) Text { return t.slice(piece.At, piece.End()) }

func (t Text) parts(pieces []span.Span) []Text {
	return appendStated(nil, lists.Map(pieces, t.part)...)
}

// trim removes white space, and any of the characters in also, from both ends.
func (t Text) trim(also string) Text { return t.part(t.span().Trim(also)) }

// cut is [strings.Cut] with places.
func (t Text) cut(separator string) (before, after Text) {
	head, tail, _ := t.span().Cut(separator)
	return t.part(head), t.part(tail)
}

// parse reads t in one syntax.
func (t Text) parse(syntax func(tree.Source) ([]*tree.Node, error)) ([]*tree.Node, error) {
	roots, err := syntax(tree.Source{File: t.File, Line: t.Line, Text: t.Value})
	// The newlines of a string that stands on one line of its file were escapes.
	for i := 0; len(t.breaks) == 0 && strings.Contains(t.Value, "\n") && i < len(roots); i++ {
		roots[i].Walk(func(n *tree.Node) bool {
			n.Line, n.KeyLine, n.Breaks = t.Line, t.Line, nil
			return true
		})
	}
	return roots, err
}

// textOf is a scalar with its place, and the zero Text for anything else.
func textOf(n *tree.Node) Text {
	if n.Str() == "" {
		return Text{}
	}
	return Text{Value: n.Value, File: n.File, Line: n.Line, breaks: n.Breaks}
}

// textsOf is the scalars of a list, or a lone one.
func textsOf(n *tree.Node) []Text { return appendStated(nil, lists.Map(n.Items(), textOf)...) }

// keyOf is the key of a member.
func keyOf(n *tree.Node) Text {
	if n == nil || n.Key == "" {
		return Text{}
	}
	return Text{Value: n.Key, File: n.File, Line: n.KeyLine}
}

// writtenAs is the first line of a member as the file has it, such as `"trust": true`.
func writtenAs(n *tree.Node) Text {
	if n == nil {
		return Text{}
	}
	line, _, _ := strings.Cut(n.Written[:min(len(n.Written), 2*maxQuote)], "\n")
	return Text{Value: shorten(line), File: n.File, Line: n.KeyLine}.trim("{[")
}

func statedByReviewer(fact secretgate.Text) Text {
	return firstStated(Text{Value: fact.String(), File: ReviewerFile})
}

func appendStated(list []Text, texts ...Text) []Text {
	return append(list, lists.Where(texts, func(t Text) bool { return !t.IsZero() })...)
}

// appendDistinct appends the texts that are stated and that the list does not say already.
func appendDistinct(list []Text, texts ...Text) []Text {
	texts = appendStated(nil, texts...)
	if texts == nil {
		return list
	}
	return distinctBy(append(list, texts...), valueOf)
}

func valueOf(t Text) string { return t.Value }

func values(texts []Text) []string { return lists.Map(texts, valueOf) }

func firstStated(texts ...Text) Text {
	for _, t := range texts {
		if !t.IsZero() {
			return t
		}
	}
	return Text{}
}

// textOrMember reads a field that is either a string or an object, such as "repository".
func textOrMember(field *tree.Node, key string) Text {
	return firstStated(textOf(field), textOf(field.Field(key)))
}
