package tree

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// quoting is how a string's source escapes characters.
type quoting int

const (
	unquoted      quoting = iota
	backslashes           // \n, \u00e9, and a backslash that joins two lines
	doubledQuotes         // '' for '
)

// alignBreaks finds where in a decoded string each further line of its source begins.
// Folding and indentation change only white space, so the two are matched by the rest.
func alignBreaks(source, value string, style quoting) []int {
	var breaks []int
	for at, r := range value {
		if unicode.IsSpace(r) {
			continue
		}
		for visible := false; !visible && source != ""; {
			if source[0] == '\n' {
				breaks = append(breaks, at)
			}
			var size int
			size, visible = nextCharacter(source, style)
			source = source[size:]
		}
	}
	return breaks
}

// nextCharacter measures the source of one character, and says whether it is other than white space.
func nextCharacter(source string, style quoting) (size int, visible bool) {
	if style == doubledQuotes && strings.HasPrefix(source, "''") {
		return 2, true
	}
	if style != backslashes || source[0] != '\\' || len(source) == 1 {
		r, size := utf8.DecodeRuneInString(source)
		return size, !unicode.IsSpace(r)
	}
	switch source[1] {
	case '\n', ' ', '\t':
		return 1, false
	case 'N', '_', 'L', 'P':
		return 2, false
	}
	if r, _, rest, err := strconv.UnquoteChar(source, '"'); err == nil && source[1] != '0' {
		return len(source) - len(rest), !unicode.IsSpace(r)
	}
	return 2, true
}

// cursor turns the parser's rising lines and columns into offsets.
type cursor struct{ line, column, offset int }

func (c *cursor) seek(text string, line, column int) int {
	isBefore := func() bool { return c.line < line || c.line == line && c.column < column }
	for c.offset < len(text) && isBefore() {
		r, size := utf8.DecodeRuneInString(text[c.offset:])
		c.offset, c.column = c.offset+size, c.column+1
		isLoneReturn := r == '\r' && !strings.HasPrefix(text[c.offset:], "\n")
		if isLoneReturn || strings.ContainsRune("\n\u0085\u2028\u2029", r) {
			c.line, c.column = c.line+1, 1
		}
	}
	return c.offset
}
