package tree

import (
	"slices"
	"strconv"
	"strings"
)

// Canonical writes the value as JSON that does not depend on its syntax, its layout or
// the order of its keys. The lists that JSON Schema treats as sets are sorted, and white
// space in a description is collapsed. Members for which omit is true are left out.
//
// Saved digests rest on this output, so it must not change.
func (n *Node) Canonical(omit func(member *Node) bool) string {
	return string(n.appendCanonical(make([]byte, 0, 512), omit))
}

func (n *Node) appendCanonical(out []byte, omit func(*Node) bool) []byte {
	switch {
	case n == nil || n.Kind == Null:
		return append(out, "null"...)
	case n.Kind == Bool:
		return strconv.AppendBool(out, n.True())
	case n.Kind == Array || n.Kind == Object:
		return n.appendChildren(out, omit)
	case n.Kind == Number:
		if number, err := strconv.ParseFloat(n.Value, 64); err == nil {
			return strconv.AppendFloat(out, number, 'g', -1, 64)
		}
	case n.Key == "description":
		return appendString(out, CollapseSpace(n.Value))
	}
	return appendString(out, n.Value)
}

func (n *Node) appendChildren(out []byte, omit func(*Node) bool) []byte {
	children, brackets := slices.Clone(n.Children), "[]"
	if n.Kind == Object {
		brackets = "{}"
		slices.SortStableFunc(children, func(a, b *Node) int { return strings.Compare(a.Key, b.Key) })
	} else if isSet := n.Key == "required" || n.Key == "enum" || n.Key == "type"; isSet {
		slices.SortStableFunc(children, func(a, b *Node) int { return strings.Compare(a.Value, b.Value) })
	}
	out = append(out, brackets[0])
	empty := len(out)
	for _, child := range children {
		if n.Kind == Object && omit != nil && omit(child) {
			continue
		}
		if len(out) > empty {
			out = append(out, ',')
		}
		if n.Kind == Object {
			out = append(appendString(out, child.Key), ':')
		}
		out = child.appendCanonical(out, omit)
	}
	return append(out, brackets[1])
}

func appendString(out []byte, text string) []byte {
	const hex = "0123456789abcdef"
	out = append(out, '"')
	for i := range len(text) {
		if c := text[i]; c < ' ' || c == '"' || c == '\\' {
			out = append(out, '\\', 'u', '0', '0', hex[c>>4], hex[c&0xf])
		} else {
			out = append(out, c)
		}
	}
	return append(out, '"')
}

// CollapseSpace trims text and turns each run of spaces, tabs and newlines into one space.
func CollapseSpace(text string) string {
	if !strings.ContainsAny(text, "\t\n") && !strings.Contains(text, "  ") {
		return strings.Trim(text, " ")
	}
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '\t' || r == '\n' }), " ")
}
