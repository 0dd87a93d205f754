package rules

import (
	"strings"

	"github.com/mcpvet/mcpvet/secretgate/internal/leaks"
	"github.com/mcpvet/mcpvet/secretgate/internal/shape"
)

var (
	tokenChars  = shape.Alnum("_-.")
	base64Chars = shape.Alnum("+/=")
	// keyLineGap is what separates the lines of a key in a string, a list, a comment or a quotation.
	keyLineGap = shape.Only(" \t\r\n\"',#>")
)

// prefixedTokens finds tokens that say by their first letters what they are.
func (s *scanner) prefixedTokens() {
	const shortest, leastNoise = 22, 16
	for start, end := range tokenChars.Runs(s.text, shortest) {
		token := strings.TrimRight(s.text[start:end], ".")
		if strings.HasSuffix(s.text[start:end], "...") {
			continue
		}
		if isAirtableToken(token) {
			s.report(start, start+len(token), kindKey)
		}
		for _, prefix := range vocabulary().Prefixes.List() {
			if rest, ok := strings.CutPrefix(token, prefix); ok && shape.IsToken(rest, leastNoise) {
				s.report(start, start+len(token), kindKey)
				break
			}
		}
	}
}

// isAirtableToken stands in for a gitleaks rule whose keyword may be anywhere in the file.
func isAirtableToken(token string) bool {
	id, digest, _ := strings.Cut(token, ".")
	return len(id) == 17 && strings.HasPrefix(id, "pat") && len(digest) == 64 && shape.IsToken(digest, 16)
}

// jwt finds a signed token. One that is cut short or has no signature opens nothing.
func (s *scanner) jwt(at int) {
	if at < s.jwtTo || !strings.HasPrefix(s.text[at:], "eyJ") {
		return
	}
	s.jwtTo = tokenChars.Skip(s.text, at)
	token := strings.TrimRight(s.text[at:s.jwtTo], ".")
	parts := strings.SplitN(token, ".", 3)
	if len(parts) == 3 && shape.IsToken(parts[2], 16) && !s.isInPictureLink(at) {
		s.report(at, at+len(token), kindJWT)
	}
}

// privateKey finds the body of a PEM block. A header that ends the text counts
// too, because a key that is pasted into a field arrives line by line.
func (s *scanner) privateKey(at int) {
	text := s.ahead(at)
	dashes := strings.Index(text[at:lineEnd(text, at)], "----")
	before := s.behind(at)
	if dashes < 0 || dashes > len("private key block ") || !strings.Contains(strings.ToUpper(before[max(0, len(before)-32):]), "BEGIN ") {
		return
	}
	start := len(text) - len(strings.TrimLeft(text[at+dashes:], "-"))
	if whitespace.Skip(s.text, start) == len(s.text) {
		s.report(at, at+len("private key"), kindPrivateKey)
	}
	s.keyBody(start)
}

func (s *scanner) puttyKey(at int) { s.keyBody(lineEnd(s.ahead(at), at)) }

// keyBody reports the lines of base64 that follow a key's header and its own header fields.
func (s *scanner) keyBody(at int) {
	const shortestLine = 24
	if at < s.keyTo {
		return
	}
	var lines []value
	for fields := 0; ; {
		start := s.keyLineStart(at)
		at = base64Chars.Skip(s.text, start)
		rest := s.ahead(at)[at:]
		if len(lines) == 0 && fields < 4 && isHeaderField(s.ahead(start)[start:]) {
			fields++
			at += min(lineEnd(rest, 0), len(strings.SplitN(rest, `\n`, 2)[0]))
			continue
		}
		isLast := at-start < shortestLine
		if at == start || isLast && (len(lines) == 0 || !strings.HasPrefix(s.text[s.keyLineStart(at):], "-") && !strings.HasSuffix(s.text[:at], "=")) {
			break
		}
		lines = append(lines, value{start: start, end: at})
		if isLast {
			break
		}
	}
	s.keyTo = at
	isCut := strings.HasPrefix(s.text[at:], "...") || strings.HasPrefix(s.text[at:], "…")
	if len(lines) == 0 || len(lines) == 1 && (isCut || !shape.IsRandom(s.textOf(lines[0]), shortestLine)) {
		return
	}
	s.report(lines[0].start, lines[len(lines)-1].end, kindPrivateKey)
}

// keyLineStart skips a line break, written as itself or as an escape.
func (s *scanner) keyLineStart(at int) int {
	for text := s.ahead(at); ; at += 2 {
		at = keyLineGap.Skip(text, at)
		rest := text[at:]
		if !strings.HasPrefix(rest, `\n`) && !strings.HasPrefix(rest, `\r`) && !strings.HasPrefix(rest, "// ") && !strings.HasPrefix(rest, "+ ") {
			return at
		}
	}
}

// isHeaderField accepts "Proc-Type: 4,ENCRYPTED" and its like.
func isHeaderField(line string) bool {
	end := nameChars.Skip(line, 0)
	return end > 0 && end < 16 && strings.HasPrefix(line[end:], ": ")
}

// gitleaks adds the matches of gitleaks' rules that are neither placeholders nor identifiers.
func (s *scanner) gitleaks() {
	for _, m := range leaks.Scan(s.text) {
		secret := s.text[m.Start:m.End]
		named := strings.ContainsAny(m.Lead, "=:,>|") && shape.Letters.Seek(m.Lead, 0) < len(m.Lead)
		switch {
		case strings.HasSuffix(m.Rule, "-client-id"), s.isInPictureLink(m.Start):
		case m.Rule == "jwt", m.Rule == "slack-webhook-url": // judged by their last part, in jwt and secretPath
		case named && !s.isNamedSecret(m), !isLive(secret, s.text[m.End:]):
		case named:
			s.report(m.Start, m.End, kindKey)
		default:
			s.report(m.Start, shape.Alphanumerics.Skip(s.ahead(m.End), m.End), "a credential ("+m.Rule+")")
		}
	}
}

func isLive(secret, after string) bool {
	const leastNoise = 8
	isCut := strings.HasPrefix(after, "…") || strings.HasPrefix(after, "**") && strings.HasPrefix(after[2:], "*")
	return shape.IsToken(secret, leastNoise) && !isCut && !isAddress(secret) && !isNumber(secret)
}

// isNamedSecret vets a match that rests on the name before it, which for gitleaks
// need only contain "api", "key" or a vendor.
func (s *scanner) isNamedSecret(m leaks.Match) bool {
	label := strings.TrimRight(m.Lead, " \t\r\n\"'`=:,>|?")
	words := shape.Words(label)
	c := classify(label[nameChars.SkipBack(label, len(label)):])
	switch secret := s.text[m.Start:m.End]; {
	case c == harmless, len(words) > 0 && vocabulary().Identifiers.Has(words[len(words)-1]):
		return false
	case strings.HasPrefix(s.text[m.End:], `":`), strings.Contains(strings.TrimRight(secret, "="), "="):
		return false // the next field, after an empty value
	case c < key && m.Rule == "generic-api-key":
		return weakKey.holds(secret, true)
	}
	return true
}
