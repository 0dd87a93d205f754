// Package rules finds apparent secrets in plain text. It adds to gitleaks' rules
// our own for what they miss, and drops placeholders from both. Start with [Scan].
package rules

import (
	_ "embed"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/secretgate/internal/keyword"
	"github.com/mcpvet/mcpvet/secretgate/internal/leaks"
)

// Span is the place and kind of a secret value.
type Span struct {
	Start, End int
	Kind       string
}

const (
	kindPassword   = "a password"
	kindKey        = "an API key or token"
	kindHeader     = "an authorization header"
	kindCookie     = "a session cookie"
	kindConnection = "a connection string with credentials"
	kindWebhook    = "a link that holds its own credential"
	kindPrivateKey = "a private key"
	kindJWT        = "a JSON Web Token"
)

// Reach bounds every look to the left or right of a keyword, which keeps a scan linear.
const Reach = 512

//go:embed names.toml
var namesFile string

var vocabulary = lexicon.Load[struct {
	Passwords, Keys, Weak, Cookies, Logins, Stems lexicon.Set
	Schemes, Prefixes, Webhooks, Downloads        lexicon.Set
	Linking, Entering, Fillers                    lexicon.Set
	Identifiers, Records, Documents, Digests      lexicon.Set
	Runners                                       []string

	Endings struct{ Password, Key, Weak lexicon.Set }
	Before  struct{ Owners, Harmless, Switches lexicon.Set }
	After   struct{ Harmless, Neutral lexicon.Set }
	Fields  struct{ Label, Value, Launch lexicon.Set }
	Address struct{ Fields, Marks lexicon.Set }
	Hosts   struct{ Keyed, Picture, Public lexicon.Set }
	Flags   struct{ Joined, Password, Secret lexicon.Set }
}](namesFile)

// triggers gives the finder of the keywords, and the rule of each that is not the stem of a name.
var triggers = sync.OnceValues(func() (*keyword.Finder, map[string]func(*scanner, int)) {
	all := map[string]func(*scanner, int){
		"://":             (*scanner).link,
		"@tcp(":           (*scanner).driverAddress,
		":thin:":          (*scanner).oracleAddress,
		"basic ":          (*scanner).basic,
		"private key":     (*scanner).privateKey,
		"private+key":     (*scanner).privateKey,
		"private-lines: ": (*scanner).puttyKey,
		`"kty"`:           (*scanner).webKey,
		"?code=":          (*scanner).queryCode,
		"&code=":          (*scanner).queryCode,
		"eyj":             (*scanner).jwt,
		" -":              (*scanner).shortFlag,
		`"-`:              (*scanner).shortFlag,
		`'-`:              (*scanner).shortFlag,
		"mcp --":          (*scanner).commandLine,
		"server --":       (*scanner).commandLine,
		"node ":           (*scanner).script,
		"python":          (*scanner).script,
	}
	for _, field := range vocabulary().Fields.Launch.List() {
		all[field] = (*scanner).launchField
	}
	for _, runner := range vocabulary().Runners {
		all[runner+" "] = (*scanner).commandLine
	}
	return keyword.New(slices.Concat(vocabulary().Stems.List(), slices.Collect(maps.Keys(all)))), all
})

type scanner struct {
	text    string
	yield   func(Span) bool
	stopped bool         // by yield
	ends    map[int]bool // of the spans so far
	// Each of these is the offset up to which one rule has read, so that it reads nothing twice.
	nameTo, wordTo, keyTo, jwtTo, tableTo, launchTo int
	// columns counts the columns read since tableTo moved.
	columns int
}

// Scan yields the secrets in the given stretches of text, which come in order. The rest
// serves as context. Spans may overlap; the most telling kind comes first.
func Scan(text string, stretches iter.Seq2[int, int]) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		s := scanner{text: text, yield: yield, ends: map[int]bool{}}
		for from, to := range stretches {
			s.stretch(from, to)
		}
	}
}

func (s *scanner) stretch(from, to int) {
	finder, ruleOf := triggers()
	for offset, word := range finder.All(s.text[from:to]) {
		switch rule := ruleOf[word]; {
		case s.stopped:
			return
		case rule != nil:
			rule(s, from+offset)
		case from+offset >= s.nameTo:
			s.name(from+offset, word)
		}
	}
	for start, end := range leaks.Runs(s.text, from, to) {
		if s.prefixedTokens(start, end); s.stopped {
			return
		}
		if !s.ends[end] { // gitleaks is slow, and would only find it again
			s.gitleaks(start, end)
		}
	}
}

func (s *scanner) report(start, end int, kind string) {
	s.ends[end] = s.ends[end] || kind != KindLaunch // another rule may know more of it
	s.stopped = s.stopped || !s.yield(Span{start, end, kind})
}

// ahead is the text as far as a rule may read from at. Offsets in it are those of the whole.
func (s *scanner) ahead(at int) string { return s.text[:min(len(s.text), at+Reach)] }

// farAhead is for what can be as long as a value.
func (s *scanner) farAhead(at int) string { return s.text[:min(len(s.text), at+longestValue)] }

// match gives the first group of a pattern that starts at an offset.
func (s *scanner) match(pattern func() *regexp.Regexp, at int) (value, bool) {
	if groups := pattern().FindStringSubmatchIndex(s.ahead(at)[at:]); groups != nil {
		return cut(s.text, at+groups[2], at+groups[3]), true
	}
	return value{}, false
}

// behind is what precedes at on its line, as far as a rule may read.
func (s *scanner) behind(at int) string {
	before := tail(s.text[:at], Reach)
	return before[strings.LastIndexByte(before, '\n')+1:]
}

// tail is the last n bytes of text, or all of a shorter one.
func tail(text string, n int) string { return text[max(0, len(text)-n):] }
