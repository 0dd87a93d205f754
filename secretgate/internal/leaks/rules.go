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

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/secretgate/internal/keyword"
	"github.com/mcpvet/mcpvet/secretgate/internal/shape"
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

	// sketch is the rule without its opening name, its entropy and its allowlists.
	// It costs a small part of what the detector does, to compile and to run.
	sketch   func() *regexp.Regexp
	detector func() *detect.Detector
}

type allowlist struct {
	Condition, RegexTarget string
	Regexes, StopWords     []string
}

// load leaves out gitleaks' global allowlist, which lets any token with "false" in it
// through, and everything that depends on a path: a file's name must not hide its secrets.
var load = sync.OnceValues(func() (*keyword.Finder, map[string][]*rule) {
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
		r.sketch = lexicon.Pattern(strings.ReplaceAll(r.Regex, namePattern, ""))
		r.detector = sync.OnceValue(r.newDetector)
		for _, word := range r.Keywords {
			byKeyword[word] = append(byKeyword[word], r)
		}
	}
	return keyword.New(slices.Sorted(maps.Keys(byKeyword))), byKeyword
})

// namePattern opens the rules that rest on a name. It is tried at every byte and every length.
const namePattern = `[\w.-]{0,50}?`

var nameChars = shape.Alnum("_.-")

// newDetector skips [config.Allowlist.Validate]: it builds an automaton of the
// stop words, which takes longer than all the look-ups of a review.
func (r *rule) newDetector() *detect.Detector {
	compiled := config.Rule{RuleID: r.ID, Regex: regexp.MustCompile(r.Regex), SecretGroup: r.SecretGroup, Entropy: r.Entropy}
	for _, list := range r.Allowlists {
		if list.Condition != "AND" { // such a list applies only together with a path
			regexes := lists.Map(list.Regexes, regexp.MustCompile)
			compiled.Allowlists = append(compiled.Allowlists, &config.Allowlist{RegexTarget: list.RegexTarget, Regexes: regexes, StopWords: list.StopWords})
		}
	}
	d := detect.NewDetector(config.Config{Rules: map[string]config.Rule{r.ID: compiled}})
	d.IgnoreGitleaksAllow = true
	return d
}

// find returns the matches in text from an offset on that keep accepts.
// gitleaks itself has the last word, on those alone.
func (r *rule) find(text string, from int, keep func(Match) bool) []Match {
	var matches []Match
	window := text[from:]
	for _, groups := range r.sketch().FindAllStringSubmatchIndex(window, -1) {
		first := groups[0]
		if strings.Contains(r.Regex, namePattern) {
			floor := max(0, first-leadReach)
			first = floor + nameChars.SkipBack(window[floor:], first-floor)
		}
		start, end := r.secretOf(groups)
		m := Match{Rule: r.ID, Start: from + start, End: from + end, Lead: window[first:start]}
		if keep(m) && len(r.detector().DetectString(window[first:groups[1]])) > 0 {
			matches = append(matches, m)
		}
	}
	return matches
}

// secretOf picks the group that gitleaks does: the one named, else the first with text, else the whole.
func (r *rule) secretOf(groups []int) (start, end int) {
	for i := 2 * max(1, r.SecretGroup); i < len(groups); i += 2 {
		if groups[i] < groups[i+1] {
			return groups[i], groups[i+1]
		}
	}
	return groups[0], groups[1]
}
