// Package leaks runs gitleaks' default rules, but only around their keywords and
// only where something random stands. Start with [Runs].
package leaks

import (
	"iter"
	"strings"

	"github.com/mcpvet/mcpvet/secretgate/internal/shape"
)

// Match is what one gitleaks rule found.
type Match struct {
	Rule       string
	Start, End int // of the secret
	// Lead is what the rule matched before the secret: its name, if it needs one.
	Lead string
}

const (
	shortestSecret = 10
	// keywordGap is how far before its secret a rule's keyword can end.
	keywordGap     = 34
	longestKeyword = 36
	// leadReach is how far before its keyword a match can start.
	leadReach = 52
	// longestSecret bounds the window in a very long run.
	longestSecret = 16 << 10
	// Past blobHead bytes a run is taken for a blob, in which short keywords occur by chance.
	blobHead = 1024
)

// secretChars holds every character that a rule allows in a secret.
var secretChars = shape.Alnum("_-.+/=~:|%@")

// Runs yields the start and end of each stretch in which a rule could find a secret.
// Most stretches are names and links, which hold nothing but words.
func Runs(text string, from, to int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for start, end := range secretChars.Runs(text[from:to], shortestSecret) {
			start, end = from+start, from+end
			if !strings.HasSuffix(text[:start], ";base64,") && shape.IsOpaque(text[start:end]) && !yield(start, end) {
				return
			}
		}
	}
}

// Scan tries each rule that has a keyword in one of the [Runs] or just before it,
// and returns the matches that keep accepts.
func Scan(text string, start, end int, keep func(Match) bool) []Match {
	var matches []Match
	finder, byKeyword := load()
	from := max(0, start-keywordGap-longestKeyword)
	inRun := func(m Match) bool { return m.Start >= start && m.Start < end && keep(m) }
	scannedTo := map[*rule]int{}
	for offset, word := range finder.All(text[from:end]) {
		hit := from + offset
		isChance := hit > start+blobHead && len(word) < 6 && shape.Alphanumerics.All(word)
		if isChance || hit+len(word)+keywordGap < start {
			continue
		}
		for _, r := range byKeyword[word] {
			if hit < scannedTo[r] {
				continue
			}
			// Two bytes more, for the delimiter that many rules expect after the secret.
			low, high := max(0, hit-leadReach), min(end+2, hit+longestSecret, len(text))
			scannedTo[r] = hit + longestSecret/2
			matches = append(matches, r.find(text[:high], low, inRun)...)
		}
	}
	return matches
}
