package rules

import (
	"strings"

	"github.com/mcpvet/mcpvet/secretgate/internal/shape"
)

// tokenNoise is the least noise in the random part of a vendor's token.
const tokenNoise = 16

var (
	tokenChars  = shape.Alnum("_-.")
	base64Chars = shape.Alnum("+/=")
	// keyLineGap is what separates the lines of a key in a string, a list, a comment or a quotation.
	keyLineGap = shape.Only(" \t\r\n\"',#>")
)

// prefixedTokens finds tokens that say by their first letters what they are, also
// after a few words, as in the name of a file.
func (s *scanner) prefixedTokens(from, to int) {
	const shortest, mostWords = 22, 4
	for start, end := range tokenChars.Runs(s.text[from:to], shortest) {
		token := s.text[from+start : from+end]
		if strings.HasSuffix(token, "...") {
			continue
		}
		token = strings.TrimRight(token, ".")
		end = from + start + len(token)
		for words := 0; words < mostWords && len(token) >= shortest; words++ {
			if s.reportIf(hasVendorForm(token), value{start: end - len(token), end: end}, kindKey) {
				break
			}
			token = token[min(len(token), shape.Alphanumerics.Skip(token, 0)+1):]
		}
	}
}

func hasVendorForm(token string) bool {
	for _, prefix := range vocabulary().Prefixes.List() {
		if rest, ok := strings.CutPrefix(token, prefix); ok && shape.IsToken(rest, tokenNoise) {
			return true
		}
	}
	return isAirtableToken(token)
}

// isAirtableToken stands in for a gitleaks rule whose keyword may be anywhere in the file.
func isAirtableToken(token string) bool {
	id, digest, _ := strings.Cut(token, ".")
	return len(id) == 17 && strings.HasPrefix(id, "pat") && len(digest) == 64 && shape.IsToken(digest, tokenNoise)
}

// jwt finds a signed token. One that is cut short or has no signature opens nothing.
func (s *scanner) jwt(at int) {
	if at < s.jwtTo || !strings.HasPrefix(s.text[at:], "eyJ") {
		return
	}
	s.jwtTo = tokenChars.Skip(s.text, at)
	token := strings.TrimRight(s.text[at:s.jwtTo], ".")
	parts := strings.SplitN(token, ".", 3)
	if len(parts) == 3 && shape.IsToken(parts[2], tokenNoise) && !s.isInPublicAddress(at) {
		s.report(at, at+len(token), kindJWT)
	}
}

// privateKey finds the body of a PEM block. A header that ends the text counts
// too, because a key that is pasted into a field arrives line by line.
func (s *scanner) privateKey(at int) {
	text := s.ahead(at)
	dashes := strings.Index(text[at:lineEnd(text, at)], "----")
	before := s.behind(at)
	if dashes < 0 || dashes > len("private key block ") || !strings.Contains(strings.ToUpper(before[max(0, len(before)-32):]), "BEGIN") {
		return
	}
	start := len(text) - len(strings.TrimLeft(text[at+dashes:], "-"))
	if whitespace.Skip(s.text, start) == len(s.text) {
		s.report(at, at+len("private key"), kindPrivateKey)
	}
	s.keyBody(start)
}

// webKey finds the private members of a JSON Web Key.
func (s *scanner) webKey(at int) {
	if at < s.keyTo {
		return
	}
	from := s.entryStart(at, 0)
	entry := s.text[from:min(len(s.text), from+longestValue)]
	entry, _, _ = strings.Cut(entry, "}")
	s.keyTo = from + len(entry)
	for _, member := range [...]string{`"k":`, `"d":`, `"p":`, `"q":`, `"dp":`, `"dq":`, `"qi":`} {
		if offset := strings.Index(entry, member); offset >= 0 {
			v := s.valueAt(blanks.Skip(s.text, from+offset+len(member)))
			s.reportIf(shape.IsToken(s.textOf(v), tokenNoise), v, kindPrivateKey)
		}
	}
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
