package rules

import (
	"iter"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/secretgate/internal/shape"
)

const kindUnlabelled = `a key (if it is an identifier, write "id" before it)`

var (
	pieceChars   = shape.Alnum("_-.+/~%@!*$#^")
	elementParts = shape.Alnum("_-.~+%")
	pathStart    = shape.Only("/?#")
	partLinkEnd  = shape.Only(" \t\r\n\"'`\\,")

	// locationForm accepts a path, a file, a host, a package or an image. A key in base64 has slashes too, but no word before them.
	locationForm  = lexicon.Pattern(`[@#]|^/?([^/]*[.~][^/]*|[a-z]{3,})/|\.[a-z]{2,6}$`)
	extensionForm = lexicon.Pattern(`\.[a-z]{2,6}$`)
	recordIDForm  = lexicon.Pattern(`^([\w-]{1,18}|[a-z]{20}|[0-9a-f]{24}|[a-z]{3,}(-[a-z0-9]{1,10})+)$`) // short, an object id, or a pod's name
	// pinForm accepts the text before a digest, an image's tag or the name of a cloud resource.
	pinForm     = lexicon.Pattern(`(sha\d+|h1|\w/[\w.-]+|\b[au]rn:\S*):$`)
	wrappedForm = lexicon.Pattern(`^[$ ]*[<{][<${ ]*(?:\w+:-?)??([\w.+/=~|%@!*$#-]+) *[>}]`)
)

// part is a random stretch of a command or a sentence, and the word that introduces it.
type part struct {
	value
	label value
	place place
}

type place int

const (
	onItsOwn place = iota
	inHost
	inAddress // a link's path or query
)

// Typed yields the random values that stand on their own in what a person wrote.
func Typed(text string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		s := scanner{text: text, yield: yield, ends: map[int]bool{}}
		s.groupedPassword(0, len(text))
		mentionsDigests := vocabulary().Digests.HasAny(shape.Words(text))
		for _, p := range s.parts(0, len(text)) {
			isNamed := isTypedID(p.label.text, p.text)
			isPin := mentionsDigests && digestForm().MatchString(p.text)
			s.reportIf(p.place == onItsOwn && !isNamed && !isPin, p.value, kindUnlabelled)
		}
	}
}

// RandomParts gives what could be a key in one word of a launch entry, whatever it is labelled.
func RandomParts(word string) []string {
	s := scanner{text: word}
	return lists.Map(s.parts(0, len(word)), func(p part) string { return p.text })
}

// parts leaves out pins, such as a commit after "@" or a digest after "sha256:".
func (s *scanner) parts(from, to int) (found []part) {
	text := s.text[:max(from, to)]
	var label value
	for at := pieceChars.Seek(text, from); at < len(text); at = pieceChars.Seek(text, at) {
		v := cut(text, at, pieceChars.Skip(text, at))
		at = v.end
		if strings.HasPrefix(text[at:], "://") {
			at = partLinkEnd.Seek(text, at)
			found, label = append(found, s.addressParts(v.end+len("://"), at)...), value{}
			continue
		}
		switch key := s.trimmed(v); {
		case isKeyOnItsOwn(key.text) && !strings.HasPrefix(text[at:], "…"):
			if !pinForm().MatchString(s.behind(v.start)) {
				found = append(found, part{key, label, onItsOwn})
			}
		case shape.Letters.Seek(text[:at], v.start) < at && !vocabulary().Fillers.Has(v.text):
			label = v
		}
	}
	return found
}

// trimmed drops the punctuation and emphasis around a word, a host after it, and the dash of "${NAME:-default}".
func (s *scanner) trimmed(w value) value {
	if word, _, _ := strings.Cut(w.text, "@"); !strings.HasSuffix(word, "...") {
		w = cut(s.text, w.start, w.start+len(strings.TrimRight(word, ".!*")))
	}
	start := w.end - len(strings.TrimLeft(w.text, "*"))
	if start < w.end && strings.HasSuffix(s.text[:start+1], ":-") {
		start++
	}
	return cut(s.text, start, w.end)
}

// addressParts gives the random labels of a link's host, elements of its path and values of its query.
// A link to code or to a download has none: its random parts are pins.
func (s *scanner) addressParts(start, end int) (found []part) {
	text := s.text[:end]
	path := pathStart.Seek(text, start)
	address, _, _ := strings.Cut(text[path:], "?")
	if vocabulary().Hosts.Public.Has(strings.ToLower(text[start:path])) || vocabulary().Downloads.Within(address) {
		return nil
	}
	if host := cut(text, start, elementChars.Skip(text, start)); host.end < path && shape.IsToken(host.text, tokenNoise) {
		found = append(found, part{value: host, place: inHost})
	}
	for from, to := range elementParts.Runs(text[path:], 1) {
		p := part{value: s.trimmed(cut(text, path+from, path+to)), place: inAddress}
		if before := p.start - 1; text[before] == '=' {
			p.label = cut(text, nameChars.SkipBack(text, before), before)
		}
		p.value = cut(text, p.start, p.end-len(extensionForm().FindString(p.text)))
		_, isEncoded := shape.Base64Text(p.text) // such as a configuration, which is judged once it is decoded
		isPin := text[p.start-1] == '@' && digestForm().MatchString(p.text)
		if !isEncoded && !isPin && !strings.Contains(p.text, "%") && isKeyOnItsOwn(p.text) {
			found = append(found, p)
		}
	}
	return found
}

// unwrapped is the key that someone left inside the brackets of <…>, ${…} or {{…}}, or else the value as it is.
func (s *scanner) unwrapped(v value) value {
	if inside, ok := s.match(wrappedForm, v.start); ok && shape.IsToken(inside.text, 10) {
		inside.quoted = v.quoted
		return inside
	}
	return v
}

// namesRecord accepts a label such as --tenant-id, which says that its value is no secret.
func namesRecord(label string) bool {
	return vocabulary().Identifiers.HasAny(shape.Words(label)) || classify(label) == harmless
}

// isTypedID asks for the shape of an ordinary id after a bare noun such as "team", which a key may follow too.
func isTypedID(label, value string) bool {
	if vocabulary().Records.Has(strings.ToLower(label)) {
		return isUUID(value) || recordIDForm().MatchString(value)
	}
	return namesRecord(label) || vocabulary().Documents.HasAny(shape.Words(label))
}

func isKeyOnItsOwn(word string) bool {
	const shortest, leastNoise, longestCode = 12, 10, 19
	if len(word) < shortest || !shape.IsToken(word, leastNoise) || locationForm().MatchString(word) || isPublic(word) || numberChars.All(word) {
		return false
	}
	// Codes in capitals, such as those of tickets and channels, are shorter than keys.
	return len(word) > longestCode || word != strings.ToUpper(word)
}

// groupedPassword finds an app password, which its issuer shows as groups of four characters.
func (s *scanner) groupedPassword(from, to int) (found bool) {
	const width = len("abcd ")
	groupsTo := 0
	for start, end := range shape.Alphanumerics.Runs(s.text[from:max(from, to)], width-1) {
		if start, end = from+start, from+end; end-start != width-1 || start < groupsTo {
			continue
		}
		text := s.ahead(start)
		for strings.HasPrefix(text[end:], " ") && shape.Alphanumerics.Skip(text, end+1) == end+width {
			end += width
		}
		groupsTo = end
		found = s.reportIf(end-start >= 4*width-1 && shape.AreRandomGroups(text[start:end]), cut(text, start, end), kindPassword) || found
	}
	return found
}
