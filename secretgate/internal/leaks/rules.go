package leaks

import (
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	"github.com/zricethezav/gitleaks/v8/config"
	"github.com/zricethezav/gitleaks/v8/detect"
	"github.com/zricethezav/gitleaks/v8/logging"

	"github.com/mcpvet/mcpvet/secretgate/internal/keyword"
)

// Superseded names the rules whose work package rules does instead. Their matches
// run over several lines of unrelated text, which could not be redacted.
var Superseded = []string{"private-key", "curl-auth-header", "curl-auth-user"}

// rule is one entry of gitleaks' default configuration, compiled when it is first needed.
type rule struct {
	ID, Path, Regex string
	SecretGroup     int
	Entropy         float64
	Keywords        []string
	Allowlists      []allowlist

	// bare ignores the allowlists, which cost far more to compile than the rule.
	bare, full func() *detect.Detector
}

type allowlist struct {
	Condition, RegexTarget string
	Regexes, StopWords     []string
}

type ruleSet struct {
	finder    *keyword.Finder
	byKeyword map[string][]*rule
}

// load leaves out gitleaks' global allowlist, which lets any token with "false" in it
// through, and everything that depends on a path: a file's name must not hide its secrets.
var load = sync.OnceValue(func() ruleSet {
	logging.Logger = logging.Logger.Output(io.Discard) // it can print secrets
	var defaults struct{ Rules []*rule }
	if err := toml.Unmarshal([]byte(config.DefaultConfig), &defaults); err != nil {
		panic(err) // the configuration is embedded, so any test finds this
	}
	byKeyword := map[string][]*rule{}
	for _, r := range defaults.Rules {
		if r.Path != "" || slices.Contains(Superseded, r.ID) {
			continue
		}
		r.prepare()
		for _, word := range r.Keywords {
			byKeyword[word] = append(byKeyword[word], r)
		}
	}
	return ruleSet{keyword.New(slices.Sorted(maps.Keys(byKeyword))), byKeyword}
})

func (r *rule) prepare() {
	pattern := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(r.Regex) })
	detector := func(allowlists []*config.Allowlist) *detect.Detector {
		d := detect.NewDetector(config.Config{Rules: map[string]config.Rule{r.ID: {
			RuleID: r.ID, Regex: pattern(), SecretGroup: r.SecretGroup, Entropy: r.Entropy, Allowlists: allowlists,
		}}})
		d.IgnoreGitleaksAllow = true
		return d
	}
	r.bare = sync.OnceValue(func() *detect.Detector { return detector(nil) })
	r.full = sync.OnceValue(func() *detect.Detector { return detector(r.compileAllowlists()) })
}

// compileAllowlists skips [config.Allowlist.Validate]: it builds an automaton of the
// stop words, which takes longer than all the look-ups of a review.
func (r *rule) compileAllowlists() []*config.Allowlist {
	var lists []*config.Allowlist
	for _, list := range r.Allowlists {
		if list.Condition == "AND" { // only together with a path
			continue
		}
		compiled := &config.Allowlist{RegexTarget: list.RegexTarget, StopWords: list.StopWords}
		for _, pattern := range list.Regexes {
			compiled.Regexes = append(compiled.Regexes, regexp.MustCompile(pattern))
		}
		lists = append(lists, compiled)
	}
	return lists
}

// find returns the matches in text from an offset on that keep accepts.
func (r *rule) find(text string, from int, keep func(Match) bool) []Match {
	matches := r.detect(r.bare(), text, from, keep)
	if len(matches) > 0 && len(r.Allowlists) > 0 {
		return r.detect(r.full(), text, from, keep)
	}
	return matches
}

// detect locates each secret by its text, because gitleaks gives only lines and columns.
func (r *rule) detect(d *detect.Detector, text string, at int, keep func(Match) bool) []Match {
	var matches []Match
	for _, f := range d.DetectString(text[at:]) {
		at += strings.Index(text[at:], f.Match)
		lead := f.Match[:strings.Index(f.Match, f.Secret)]
		if m := (Match{Rule: r.ID, Start: at + len(lead), End: at + len(lead) + len(f.Secret), Lead: lead}); keep(m) {
			matches = append(matches, m)
		}
		at += len(f.Match)
	}
	return matches
}
