package decode

import (
	"encoding/hex"
	"strings"

	"github.com/mcpvet/mcpvet/secretgate/internal/shape"
)

const (
	shortestPacked = 16
	// shortestWrapped is the least width at which tools wrap base64.
	shortestWrapped = 60
)

var (
	base64Chars = shape.Alnum("+/-_")
	padding     = shape.Only("=")
	lineBreak   = shape.Only("\r\n \t")
	separators  = shape.Only("/-_")
)

// unpack decodes base64 and hexadecimal that hold text.
func unpack(b *builder) {
	text := b.under.Text
	wrappedTo := 0
	for start, end := range base64Chars.Runs(text, shortestPacked) {
		if start < b.copied {
			continue
		}
		if start >= wrappedTo {
			if wrappedTo = wrappedEnd(text, start, end); wrappedTo > end && b.unpackRun(start, wrappedTo) {
				continue
			}
		}
		// In a link or after a prefix, the encoded part starts after a separator.
		for tries := 0; tries < 8 && end-start >= shortestPacked && !b.unpackRun(start, end); tries++ {
			start = separators.Seek(text[:end], start) + 1
		}
	}
}

// wrappedEnd follows base64 that goes on over further lines of the same width.
func wrappedEnd(text string, start, end int) int {
	for width := end - start; width >= shortestWrapped && end-start == width; {
		start = lineBreak.Skip(text, end)
		next := base64Chars.Skip(text, start)
		endsLine := padding.Skip(text, next) == len(text) || strings.IndexByte("\r\n\"'", text[padding.Skip(text, next)]) >= 0
		if next == start || next-start > width || !endsLine || !strings.Contains(text[end:start], "\n") {
			break
		}
		end = next
	}
	return end
}

func (b *builder) unpackRun(start, end int) bool {
	text := b.under.Text
	run := text[start:end]
	if shape.Hex.All(run) {
		plain, err := hex.DecodeString(run)
		if err != nil || !shape.IsText(plain) {
			return false
		}
		b.replace(start, end, string(plain))
		return true
	}
	// The head rules out nearly every name, and every picture, at little cost.
	if _, ok := shape.Base64Text(run[:8]); !ok && len(run) < shortestWrapped {
		return false
	}
	plain, ok := shape.Base64Text(strings.Join(strings.Fields(run), ""))
	if ok {
		b.replace(start, padding.Skip(text, end), plain)
	}
	return ok
}
