package rules

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/secretgate/internal/leaks"
	"github.com/mcpvet/mcpvet/secretgate/internal/shape"
)

// gitleaks adds what gitleaks' rules find in one run.
func (s *scanner) gitleaks(start, end int) {
	for _, m := range leaks.Scan(s.text, start, end, s.isLive) {
		if restsOnName(m) {
			s.report(m.Start, m.End, kindKey)
		} else {
			s.report(m.Start, shape.Alphanumerics.Skip(s.ahead(m.End), m.End), "a credential ("+m.Rule+")")
		}
	}
}

func restsOnName(m leaks.Match) bool {
	return strings.ContainsAny(m.Lead, "=:,>|") && shape.Letters.Seek(m.Lead, 0) < len(m.Lead)
}

// isLive drops placeholders and identifiers.
func (s *scanner) isLive(m leaks.Match) bool {
	secret := s.text[m.Start:m.End]
	switch {
	case strings.HasSuffix(m.Rule, "-client-id"), s.isInPublicAddress(m.Start):
		return false
	case m.Rule == "jwt", m.Rule == "slack-webhook-url": // judged by their last part, in jwt and secretPath
		return false
	case restsOnName(m):
		isCut := words.HasAnyPrefix(s.text[m.End:], "…", "***")
		return !isCut && shape.IsToken(secret, 8) && !isPublic(secret) && !isNumber(secret) && s.isNamedSecret(m)
	}
	// A vendor's exact form needs less noise to be believed.
	noise, _ := shape.Noise(secret)
	isRandom := noise >= 10 || noise >= 4 && shape.Alphanumerics.All(secret)
	return isRandom && !shape.IsPlaceholder(secret)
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
	case strings.HasSuffix(m.Lead, " h1:"): // a line of go.sum
		return false
	case strings.HasPrefix(s.text[m.End:], `":`), strings.Contains(strings.TrimRight(secret, "="), "="):
		return false // the next field, after an empty value
	case c < key && m.Rule == "generic-api-key":
		return weakKey.holds(secret, true)
	}
	return true
}
