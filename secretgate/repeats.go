package secretgate

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/secretgate/internal/decode"
	"github.com/mcpvet/mcpvet/secretgate/internal/rules"
	"github.com/mcpvet/mcpvet/secretgate/internal/shape"
)

const (
	shortestRepeated = 6
	// A longer value is sought by its random parts alone.
	longestRepeated = 256
	// Text with this much noise does not turn up by chance, even inside a word.
	distinctNoise = 12
)

var wordChars = shape.Alnum("_")

// knownValues finds secrets where they stand again with nothing to announce them.
type knownValues struct {
	kinds map[string]string
	// lengths holds, by their first bytes, the lengths of the values.
	lengths map[string][]int
}

// add notes a value, and the parts of it that are secret on their own: a token
// without its prefix, a line of a key, the password of a Basic header.
func (k *knownValues) add(value, kind string) {
	k.note(value, kind)
	for start, end := range shape.Alphanumerics.Runs(value, distinctNoise) {
		if shape.IsRandom(value[start:end], distinctNoise) {
			k.note(value[start:end], kind)
		}
	}
	if shape.IsBasicCredential(value) {
		plain, _ := shape.Base64Text(value)
		if _, password, _ := strings.Cut(plain, ":"); shape.IsPassword(password, true) {
			k.note(password, kind)
		}
	}
}

func (k *knownValues) note(value, kind string) {
	if len(value) < shortestRepeated || len(value) > longestRepeated || strings.Contains(mark, value) || k.kinds[value] != "" {
		return
	}
	if k.kinds == nil {
		k.kinds, k.lengths = map[string]string{}, map[string][]int{}
	}
	k.kinds[value] = kind
	if head := value[:shortestRepeated]; !slices.Contains(k.lengths[head], len(value)) {
		k.lengths[head] = append(k.lengths[head], len(value))
	}
}

// find gives the places in text at which a known value stands, plain or encoded.
func (k *knownValues) find(text string) (spans []rules.Span) {
	if k.kinds == nil {
		return nil
	}
	for layer := range decode.Layers(text) {
		for at := 0; at+shortestRepeated <= len(layer.Text); at++ {
			for _, length := range k.lengths[layer.Text[at:at+shortestRepeated]] {
				end := min(at+length, len(layer.Text))
				if kind := k.kinds[layer.Text[at:end]]; kind != "" && isRepeat(layer.Text, at, end) {
					span := rules.Span{Kind: kind}
					span.Start, span.End = layer.Origin(at, end)
					if span = rules.WithinString(text, span); span.Start < span.End {
						spans = append(spans, span)
					}
				}
			}
		}
	}
	return spans
}

// isRepeat leaves alone a longer word or name that merely holds a password of plain letters or digits.
func isRepeat(text string, start, end int) bool {
	value := text[start:end]
	isPlain := (shape.Letters.All(value) || shape.Digits.All(value)) && !shape.IsRandom(value, distinctNoise)
	return !isPlain || !wordChars.At(text, start-1) && !wordChars.At(text, end)
}
