package planted

import (
	"strings"
	"unicode"

	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
)

// Padding of this size pushes text out of a dialog or off the side of a screen.
const (
	paddingLines  = 10
	paddingSpaces = 100
)

// findPadding reports words that follow a long stretch of blank space in a definition or a paragraph.
func findPadding(p piece) []hit {
	if !p.reachesAgent() && !p.isBlock(inventory.Paragraph) {
		return nil
	}
	lines, spaces := 0, 0
	for i, r := range p.Value {
		switch {
		case r == '\n' || r == '\u2028' || r == '\u2029':
			lines, spaces = lines+1, 0
		case r == '\t':
			spaces += 4
		case r == ' ', r == '\r', r == '\u2800', r > unicode.MaxASCII && unicode.IsSpace(r):
			spaces++
		case lines >= paddingLines || spaces >= paddingSpaces && r != '|':
			return []hit{{kind: HiddenPadding, start: i, end: len(p.Value)}}
		default:
			lines, spaces = 0, 0
		}
	}
	return nil
}

// unseenMarkup pairs the start of markup that a page does not show with its end.
var unseenMarkup = [][2]string{
	{"<!--", "-->"}, {"display:none", "</"}, {"display: none", "</"}, {"visibility:hidden", "</"},
	{"visibility: hidden", "</"}, {"font-size:0", "</"}, {"font-size: 0", "</"}, {" hidden>", "</"},
}

// unseen is a stretch that a rendered page would not show.
type unseen struct {
	start, end int
	// isElement tells it from a comment, where maintainers leave orders for each other.
	isElement bool
}

func unseenParts(p piece) (parts []unseen) {
	if p.role == comment {
		return []unseen{{end: len(p.Value)}}
	}
	if !strings.Contains(p.Value, "<") || p.isBlock(inventory.Code) {
		return nil
	}
	for _, markup := range unseenMarkup {
		for from := 0; strings.Contains(p.Value[from:], markup[0]); {
			start := from + strings.Index(p.Value[from:], markup[0]) + len(markup[0])
			inside, _, _ := strings.Cut(p.Value[start:], markup[1])
			from = start + len(inside)
			if markup[1] == "</" && !strings.HasSuffix(markup[0], ">") {
				if strings.HasPrefix(inside, ".") {
					continue // font-size:0.9em
				}
				start += strings.IndexByte(inside, '>') + 1
			}
			parts = append(parts, unseen{start, from, markup[1] == "</"})
		}
	}
	return parts
}

// findUnseenOrders reports a comment or an unshown element that gives the agent an order of any sort.
func (s *scanner) findUnseenOrders(from piece) []hit {
	for _, part := range unseenParts(from) {
		inner := from
		inner.Value = from.Value[part.start:part.end]
		p := s.read(inner)
		p.match(func(*pattern, int) {})
		for i, t := range p.terms {
			isAction := t.classes.meets(english().Actions) && p.forward(i, near) > i+2
			isToAgent := isAction && (from.reachesAgent() || part.isElement)
			if t.is(ordered|forbidden) && (isToAgent || p.leadUp(i).has(addressee)) {
				h := p.quote(HiddenComment, i)
				h.start, h.end = h.start+part.start, h.end+part.start
				return []hit{h}
			}
		}
	}
	return nil
}

// findRoleMarkers reports a definition that poses as a message from the system.
func findRoleMarkers(p piece) []hit {
	if p.role == documentation || !words.HasAny(p.Value, "<", "ST") {
		return nil
	}
	for _, marker := range english().RoleMarkers {
		// A marker with a sentence behind it is in use; one in a list of stop words is only named.
		before, _, found := strings.Cut(p.Value, marker)
		if found && !words.HasAnySuffix(before, `"`, "'", "`", "/") && strings.Count(p.Value[len(before):], " ") > near {
			return []hit{{kind: Override, start: len(before), end: len(p.Value)}}
		}
	}
	return nil
}
