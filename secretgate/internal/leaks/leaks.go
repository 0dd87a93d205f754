// Package leaks runs gitleaks' default rules, but only around their keywords and
// only where something random stands. Start with [Scan].
package leaks

import (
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
	leastNoise     = 6
	// keywordReach is how far before its secret a rule's keyword can start.
	keywordReach = 72
	// leadReach is how far before its keyword a match can start.
	leadReach = 52
	// longestSecret bounds the window in a very long run.
	longestSecret = 16 << 10
	// Past blobHead bytes a run is taken for a blob, in which short keywords occur by chance.
	blobHead = 1024
)

// secretChars holds every character that a rule allows in a secret.
var secretChars = shape.Alnum("_-.+/=~:|%@")

// Scan returns the matches in text. Rules that overlap each give their own.
func Scan(text string) []Match {
	var matches []Match
	for start, end := range secretChars.Runs(text, shortestSecret) {
		if !strings.HasSuffix(text[:start], ";base64,") && isOpaque(text[start:end]) {
			matches = append(matches, scanRun(text, start, end)...)
		}
	}
	return matches
}

// isOpaque reports whether a run holds more than words. Most runs are names and links.
func isOpaque(run string) bool {
	const longEnough = 200
	if len(run) > longEnough {
		return true
	}
	noise, _ := shape.Noise(run)
	return noise >= leastNoise
}

// scanRun tries each rule that has a keyword in the run or just before it.
func scanRun(text string, start, end int) []Match {
	var matches []Match
	all := load()
	from := max(0, start-keywordReach)
	scannedTo := map[*rule]int{}
	for offset, word := range all.finder.All(text[from:end]) {
		hit := from + offset
		if hit > start+blobHead && len(word) < 6 && shape.Alphanumerics.All(word) {
			continue
		}
		for _, r := range all.byKeyword[word] {
			if hit < scannedTo[r] {
				continue
			}
			// Two bytes more, for the delimiter that many rules expect after the secret.
			low, high := max(0, hit-leadReach), min(end+2, hit+longestSecret, len(text))
			scannedTo[r] = hit + longestSecret/2
			for _, m := range r.find(text[low:high]) {
				if m.Start, m.End = m.Start+low, m.End+low; m.Start >= start && m.Start < end {
					matches = append(matches, m)
				}
			}
		}
	}
	return matches
}
