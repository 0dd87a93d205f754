package terminal

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

const reset = "\x1b[0m"

// wrap breaks styled text at spaces, and inside a word only if it is wider than a
// line, so that a flag such as --read-only stays whole. Each line closes and
// reopens its style, because a scrolling view shows it without those before it.
func wrap(text string, width int) []string {
	var lines []string
	var line strings.Builder
	used := 0
	endLine := func() {
		text := line.String()
		line.Reset()
		if style := openStyle(text); style != "" {
			text += reset
			line.WriteString(style)
		}
		lines, used = append(lines, text), 0
	}
	for word := range strings.SplitSeq(text, " ") {
		pieces := []string{word}
		if len(word) > width {
			pieces = strings.Split(ansi.Hardwrap(word, width, true), "\n")
		}
		for i, piece := range pieces {
			size := ansi.StringWidth(piece)
			if i > 0 || used > 0 && used+1+size > width {
				endLine()
			} else if used > 0 {
				line.WriteByte(' ')
				used++
			}
			line.WriteString(piece)
			used += size
		}
	}
	endLine()
	return lines
}

// openStyle returns the sequence in force at the end of the text. glamour sets a whole style with one.
func openStyle(text string) string {
	start := strings.LastIndexByte(text, ansi.ESC)
	if start < 0 || strings.HasPrefix(text[start:], reset) {
		return ""
	}
	return text[start : start+strings.IndexByte(text[start:], 'm')+1]
}
