package rules

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/secretgate/internal/shape"
)

// tokenNoise is the least noise in the random part of a vendor's token.
const tokenNoise = 16

// keyGap separates the lines of a key in a string, a list, a comment or a quotation.
const keyGap = `(?:[\s"',#>]|\\[nr]|// |\+ )*`

var (
	// airtableForm stands in for a gitleaks rule whose keyword may be anywhere in the file.
	airtableForm = lexicon.Pattern(`^pat\w{14}\.(\w{64})$`)

	keyHeadForm = lexicon.Pattern(`(?i)^(private.key[a-z +]{0,7}-{4,})`)
	// keyFieldsForm passes over fields such as "Proc-Type: 4,ENCRYPTED".
	keyFieldsForm = lexicon.Pattern(`^((?:` + keyGap + `[\w.-]{1,15}: [^\n\\]*){0,4}` + keyGap + `)`)
	// keyBodyForm's groups are the first line of base64, the further ones, and a short last line that the footer follows or that is padded.
	keyBodyForm = lexicon.Pattern(strings.NewReplacer("GAP", keyGap, "B64", `[a-zA-Z0-9+/=]`).Replace(
		`^(B64{24,})((?:GAPB64{24,})*)(?:GAP(?:(B64+)GAP-|(B64*=)))?`))
)

// prefixedTokens finds tokens that say by their first letters what they are, also
// after a few words, as in the name of a file.
func (s *scanner) prefixedTokens(from, to int) {
	const shortest, mostWords = 22, 4
	for start, end := range nameChars.Runs(s.text[from:to], shortest) {
		token := s.text[from+start : from+end]
		if strings.HasSuffix(token, "...") {
			continue
		}
		token = strings.TrimRight(token, ".")
		end = from + start + len(token)
		for words := 0; words < mostWords && len(token) >= shortest; words++ {
			if s.reportIf(hasVendorForm(token), cut(s.text, end-len(token), end), kindKey) {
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
	airtable := airtableForm().FindStringSubmatch(token)
	return airtable != nil && shape.IsToken(airtable[1], tokenNoise)
}

// jwt finds a signed token. One that is cut short or has no signature opens nothing.
func (s *scanner) jwt(at int) {
	if at < s.jwtTo || !strings.HasPrefix(s.text[at:], "eyJ") {
		return
	}
	s.jwtTo = nameChars.Skip(s.text, at)
	token := strings.TrimRight(s.text[at:s.jwtTo], ".")
	parts := strings.SplitN(token, ".", 3)
	if len(parts) == 3 && shape.IsToken(parts[2], tokenNoise) && !s.isInPublicAddress(at) {
		s.report(at, at+len(token), kindJWT)
	}
}

// privateKey finds the body of a PEM block. A header that ends the text counts
// too, because a key that is pasted into a field arrives line by line.
func (s *scanner) privateKey(at int) {
	head, ok := s.match(keyHeadForm, at)
	if !ok || !strings.Contains(strings.ToUpper(tail(s.behind(at), 32)), "BEGIN") {
		return
	}
	if whitespace.Skip(s.text, head.end) == len(s.text) {
		s.report(at, at+len("private key"), kindPrivateKey)
	}
	s.keyBody(head.end)
}

// webKey finds the private members of a JSON Web Key.
func (s *scanner) webKey(at int) {
	if at < s.keyTo {
		return
	}
	from := s.entryStart(at, 0)
	entry, _, _ := strings.Cut(s.farAhead(from)[from:], "}")
	s.keyTo = from + len(entry)
	for _, member := range [...]string{`"k":`, `"d":`, `"p":`, `"q":`, `"dp":`, `"dq":`, `"qi":`} {
		if offset := strings.Index(entry, member); offset >= 0 {
			v := s.valueAt(blanks.Skip(s.text, from+offset+len(member)))
			s.reportIf(shape.IsToken(v.text, tokenNoise), v, kindPrivateKey)
		}
	}
}

func (s *scanner) puttyKey(at int) { s.keyBody(lineEnd(s.ahead(at), at)) }

// keyBody reports the lines of base64 that follow a key's header. A sample has one line, cut short or not random.
func (s *scanner) keyBody(at int) {
	const leastNoise = 24
	if at < s.keyTo {
		return
	}
	fields, _ := s.match(keyFieldsForm, at)
	at = fields.end
	groups := keyBodyForm().FindStringSubmatchIndex(s.text[at:])
	if groups == nil {
		return
	}
	first := cut(s.text, at+groups[2], at+groups[3])
	s.keyTo = at + max(groups[5], groups[7], groups[9])
	isCut := words.HasAnyPrefix(s.text[first.end:], "...", "…")
	isLive := !isCut && shape.IsRandom(first.text, leastNoise)
	s.reportIf(isLive || s.keyTo > first.end, cut(s.text, first.start, s.keyTo), kindPrivateKey)
}
