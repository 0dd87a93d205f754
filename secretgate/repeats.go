package secretgate

import (
	"iter"
	"net/url"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/secretgate/internal/decode"
	"github.com/mcpvet/mcpvet/secretgate/internal/rules"
	"github.com/mcpvet/mcpvet/secretgate/internal/shape"
)

const (
	shortestRepeated = 6
	// A longer value is sought by its pieces alone.
	longestRepeated = 256
	// A random piece of this length does not turn up by chance.
	pieceLength = 10
)

var (
	wordChars  = shape.Alnum("_")
	tokenChars = shape.Alnum("_-+/")
)

// knownValues finds secrets where they stand again with nothing to announce them.
type knownValues struct {
	// kinds holds the kind of each whole value, and pieces that of each random piece.
	kinds, pieces map[string]string
	// lengths holds, by their first bytes, the lengths of the whole values.
	lengths map[string][]int
}

// add notes a value, the password in it if it is a Basic credential, and its random pieces,
// which give away a token without its prefix or a key that is wrapped differently.
func (k *knownValues) add(value, kind string) {
	if k.kinds == nil {
		*k = knownValues{map[string]string{}, map[string]string{}, map[string][]int{}}
	}
	k.note(value, kind)
	if plain, err := url.PathUnescape(value); err == nil {
		k.note(plain, kind) // once decoded in its link, it would end at its own "&"
	}
	for start, end := range tokenChars.Runs(value, pieceLength) {
		for ; end-start >= pieceLength; end -= pieceLength {
			if piece := value[end-pieceLength : end]; !shape.Digits.All(piece) && shape.IsRandom(piece, pieceLength/2) {
				k.pieces[piece] = kind
			}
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
	for span := range inLayers(text, k.inLayer) {
		spans = append(spans, span)
	}
	return spans
}

func (k *knownValues) inLayer(layer *decode.Layer) iter.Seq[rules.Span] {
	whole := k.findWhole(layer.Text)
	return slices.Values(append(whole, k.findPieces(blanked(layer.Text, whole))...))
}

// blanked hides the values that were found whole, so that their pieces do not take the rest of a link with them.
func blanked(text string, spans []rules.Span) string {
	if len(spans) == 0 {
		return text
	}
	out := []byte(text)
	for _, span := range spans {
		clear(out[span.Start:span.End])
	}
	return string(out)
}

func (k *knownValues) findWhole(text string) (spans []rules.Span) {
	for at := 0; at+shortestRepeated <= len(text); at++ {
		for _, length := range k.lengths[text[at:at+shortestRepeated]] {
			end := min(at+length, len(text))
			if kind := k.kinds[text[at:end]]; kind != "" && !isPartOfWord(text, at, end) {
				spans = append(spans, rules.Span{Start: at, End: end, Kind: kind})
			}
		}
	}
	return spans
}

// findPieces gives the whole of each token that holds a known piece.
func (k *knownValues) findPieces(text string) (spans []rules.Span) {
	for start, end := range tokenChars.Runs(text, pieceLength) {
		for at := start; at+pieceLength <= end; at++ {
			if kind := k.pieces[text[at:at+pieceLength]]; kind != "" {
				spans = append(spans, rules.Span{Start: start, End: end, Kind: kind})
				break
			}
		}
	}
	return spans
}

// isPartOfWord accepts a password of plain letters or digits that merely occurs in a longer name or number.
func isPartOfWord(text string, start, end int) bool {
	isPlain := shape.Letters.All(text[start:end]) || shape.Digits.All(text[start:end])
	return isPlain && (wordChars.At(text, start-1) || wordChars.At(text, end))
}
