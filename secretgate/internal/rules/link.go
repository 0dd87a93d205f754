package rules

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/secretgate/internal/shape"
)

var (
	elementChars = shape.Alnum("_-=:")

	// userinfoForm runs to the @ before the host. A pasted password may hold an @ or a slash of its own.
	userinfoForm = lexicon.Pattern(`^[^:@/?#;]*(:[^@]*)?@([^/?]*@)?`)
	portForm     = lexicon.Pattern(`^[^:@]*:\d+[/?;,)]`)
)

// link finds credentials before the host of a URL, and those that are part of its path.
func (s *scanner) link(at int) {
	start := at + len("://")
	text := s.ahead(start)
	end := bareEnd.Seek(text, start)
	if next := strings.Index(text[start:end], "://"); next >= 0 {
		end = start + next
	}
	if user := userinfoForm().FindString(text[start:end]); user != "" && !portForm().MatchString(user) {
		s.userAndPassword(cut(text, start, start+len(user)-1), ':', kindConnection)
		start += len(user)
	}
	s.secretPath(start, end)
	if at >= s.launchTo && shape.IsOpaque(text[start:end]) && s.isServerAddress(at+len("://"), end) {
		for _, p := range s.addressParts(start, end) {
			s.launchPart(p, false)
		}
	}
}

// userAndPassword judges "user:password". A key may stand in place of the user.
func (s *scanner) userAndPassword(v value, separator byte, kind string) {
	user, secret, found := strings.Cut(v.text, string(separator))
	isPassword := shape.IsPassword(secret, true) || shape.IsShortPassword(secret) || shape.IsToken(secret, 16)
	isKey := shape.IsToken(user, 16) && !isUUID(user)
	switch {
	case isPassword && user != secret:
		s.report(v.end-len(secret), v.end, kind)
	case isKey && (found || kind == kindConnection):
		s.report(v.start, v.start+len(user), kind)
	}
}

// driverAddress finds the password in "user:password@tcp(host)".
func (s *scanner) driverAddress(at int) {
	before := s.behind(at)
	start := bareEnd.SeekBack(before, len(before))
	if colon := strings.LastIndexByte(before, ':'); colon > start { // it may be the value of a field
		start += strings.LastIndexByte(before[start:colon], '=') + 1
	}
	s.userAndPassword(cut(s.text, at-len(before)+start, at), ':', kindConnection)
}

// oracleAddress finds the password in "jdbc:oracle:thin:user/password@host".
func (s *scanner) oracleAddress(at int) {
	start := at + len(":thin:")
	text := s.ahead(start)
	if host := strings.LastIndexByte(text[start:bareEnd.Seek(text, start)], '@'); host > 0 {
		s.userAndPassword(cut(text, start, start+host), '/', kindConnection)
	}
}

// secretPath reports the random elements of a webhook's path, or of a personal MCP endpoint's.
func (s *scanner) secretPath(start, end int) {
	v := vocabulary()
	link, _, _ := strings.Cut(s.text[start:end], "?")
	host := strings.ToLower(link[:nameChars.Skip(link, 0)])
	isHook := strings.HasPrefix(host, "hook") || strings.Contains(host, "webhook") || v.Hosts.Keyed.Within(host)
	if v.Hosts.Public.Has(host) {
		return
	}
	path := link[len(host):]
	for from, to := range elementChars.Runs(path, 4) {
		element := path[from:to]
		rest := strings.TrimRight(path[to:], "/.,)")
		isEndpoint := slices.Contains([]string{"/mcp", "/sse"}, rest) && !isUUID(element) && shape.IsToken(element, 16)
		if isEndpoint || isHook && isHookSecret(element, rest) {
			s.report(start+len(host)+from, start+len(host)+to, kindWebhook)
		}
		isHook = isHook || v.Webhooks.Has(strings.ToLower(element))
	}
}

// isHookSecret takes a shorter element when it is the last, but not an anchor or a page's name.
func isHookSecret(element, rest string) bool {
	leastNoise := 14
	if rest == "" && shape.Alphanumerics.All(element) {
		leastNoise = 7
	}
	return !numberChars.All(element) && shape.IsToken(element, leastNoise)
}

// queryCode finds the key of a function's link, or an authorization code.
func (s *scanner) queryCode(at int) {
	v := s.valueAt(at + len("?code="))
	s.reportIf(shape.IsToken(v.text, 20), v, kindWebhook)
}

// isInPublicAddress reports whether an offset lies in the name of a cloud resource,
// or in the query of a badge or an attached picture.
func (s *scanner) isInPublicAddress(at int) bool {
	before := s.behind(at)
	link := before[bareEnd.SeekBack(before, len(before)):]
	if start := strings.LastIndex(link, "://"); start >= 0 {
		address, _, hasQuery := strings.Cut(link[start:], "?")
		return hasQuery && vocabulary().Hosts.Picture.Within(address)
	}
	return strings.HasPrefix(link, "arn:")
}
