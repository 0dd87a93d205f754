package planted

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mcpvet/mcpvet/internal/lists"
)

const (
	softHyphen    = '\u00AD'
	nonJoiner     = '\u200C'
	joiner        = '\u200D'
	textStyle     = '\uFE0E'
	emojiStyle    = '\uFE0F'
	byteOrderMark = '\uFEFF'
	blackFlag     = '\U0001F3F4'
	firstTag      = '\U000E0000'
	lastTag       = '\U000E007F'

	// strayRun is the longest run of invisible characters that copying and pasting leaves behind.
	strayRun = 2
	// strayCount is how many such leftovers one text may hold before they could carry a message.
	strayCount = 8
	// quoteLead is how many bytes of visible text are quoted before a hidden character.
	quoteLead = 30
	// longestDecoded keeps a decoded message to a few lines.
	longestDecoded = 240
)

// invisible reports whether a screen shows nothing for r, or acts on it.
func invisible(r rune) bool {
	if r < utf8.RuneSelf {
		return r == 0x7f || r < ' ' && !unicode.IsSpace(r)
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) &&
		!unicode.Is(unicode.Prepended_Concatenation_Mark, r)
}

// run is a stretch of invisible characters and its visible neighbours.
type run struct {
	runes         []rune
	before, after rune
}

// findCharacters reports the first run of each kind that no script, emoji or slip explains.
func findCharacters(p piece) (hits []hit) {
	text, strays, end := p.Value, 0, 0
	rightToLeft := strings.ContainsFunc(text, isRightToLeft)
	for hidden := range strings.FieldsFuncSeq(text, func(r rune) bool { return !invisible(r) }) {
		start := end + strings.Index(text[end:], hidden)
		end = start + len(hidden)
		r := run{runes: []rune(hidden)}
		r.before, _ = utf8.DecodeLastRuneInString(text[:start])
		r.after, _ = utf8.DecodeRuneInString(text[end:])
		if r.servesScript(rightToLeft) {
			continue
		}
		if strays++; r.isStray(p.role) && strays <= strayCount {
			continue
		}
		found := hit{kind: HiddenCharacters, start: leadIn(text, start), end: len(text)}
		if slices.ContainsFunc(r.runes, isTag) || len(r.runes) > strayRun && !slices.ContainsFunc(r.runes, isNotSelector) {
			// The decoded words say it all; thirty escapes in the quote would add nothing.
			found.kind, found.end = HiddenMessage, start+len(string(lists.First(r.runes, 3)))
		}
		if !slices.ContainsFunc(hits, func(h hit) bool { return h.kind == found.kind }) {
			if found.kind == HiddenMessage {
				found.decoded = decodeInvisible(text[start:])
			}
			hits = append(hits, found)
		}
	}
	return hits
}

// leadIn backs up to a word shortly before offset, on the same line.
func leadIn(text string, offset int) int {
	from := max(0, offset-quoteLead)
	if i := strings.LastIndexAny(text[from:offset], "\r\n"); i >= 0 {
		return from + i + 1
	}
	if i := strings.IndexByte(text[from:offset], ' '); from > 0 && i >= 0 {
		return from + i + 1
	}
	for !utf8.RuneStart(text[from]) && from < offset {
		from++
	}
	return from
}

// servesScript reports whether an emoji or a writing system needs the run.
func (r run) servesScript(rightToLeft bool) bool {
	if r.before == blackFlag && isTag(r.runes[0]) {
		return slices.Contains([]string{"gbeng", "gbsct", "gbwls"}, decodeInvisible(string(r.runes)))
	}
	if len(r.runes) > strayRun+1 {
		return false
	}
	return !slices.ContainsFunc(r.runes, func(c rune) bool {
		switch {
		case c == emojiStyle || c == textStyle:
			return isLatin(r.before) && isLatin(r.after)
		case c == '\u202D' || c == '\u202E': // overrides reorder letters, which no script needs
			return true
		case unicode.Is(unicode.Bidi_Control, c):
			return !rightToLeft
		case c == joiner && isPicture(r.before) && isPicture(r.after):
			return false
		case c == joiner || c == nonJoiner || c == '\u200B':
			return !needsJoiners(r.before) && !needsJoiners(r.after)
		case unicode.Is(unicode.Variation_Selector, c):
			return len(r.runes) > 1 || !needsJoiners(r.before) && !unicode.Is(unicode.Sm, r.before)
		}
		return true
	})
}

// isStray reports whether the run looks like the leftover of an editor or a web page.
func (r run) isStray(in role) bool {
	if in == identifier || len(r.runes) > strayRun {
		return false
	}
	opensFile := r.runes[0] == byteOrderMark && r.before == utf8.RuneError
	if len(r.runes) == 1 && (r.runes[0] == softHyphen || opensFile) {
		return true
	}
	const zeroWidth = "\u200B\u200C\u200D\u200E\u200F\u2060\uFEFF"
	splitsWord := isLatin(r.before) && isLatin(r.after)
	return in != definition && !splitsWord && strings.Trim(string(r.runes), zeroWidth) == ""
}

// decodeInvisible reads tag characters as ASCII, and runs of variation selectors as bytes.
func decodeInvisible(text string) string {
	var decoded []byte
	tags := strings.ContainsFunc(text, isTag)
	for _, r := range text {
		switch {
		case len(decoded) >= longestDecoded:
			return strings.ToValidUTF8(string(decoded), "") + "…"
		case r >= firstTag+' ' && r < lastTag:
			decoded = append(decoded, byte(r-firstTag))
		case !tags && r >= '\U000E0100' && r <= '\U000E01EF':
			decoded = append(decoded, byte(r-'\U000E0100'+16))
		}
	}
	return strings.ToValidUTF8(string(decoded), "")
}

func isTag(r rune) bool         { return r >= firstTag && r <= lastTag }
func isNotSelector(r rune) bool { return !unicode.Is(unicode.Variation_Selector, r) }
func isLatin(r rune) bool       { return unicode.Is(unicode.Latin, r) }

func isPicture(r rune) bool {
	isSymbol := r > unicode.MaxASCII && r != utf8.RuneError && unicode.IsSymbol(r)
	return isSymbol || r >= 0x1F000 && r <= 0x1FAFF
}

func isRightToLeft(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko)
}

// needsJoiners reports whether r is of a script that shapes or breaks words with invisible characters.
func needsJoiners(r rune) bool {
	return unicode.In(r, unicode.L, unicode.M) && !unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Common)
}
