// Package decode shows text as a later parser would see it, and maps places in
// the result back to the original. Start with [Layers].
package decode

import (
	"iter"
	"sort"
	"strings"

	"github.com/mcpvet/mcpvet/secretgate/internal/shape"
)

// Layer is text after some rounds of decoding.
type Layer struct {
	Text  string
	under *Layer
	edits []edit
}

// edit is one decoded stretch: where it lies in the layer, and where it lay in the one under it.
type edit struct{ start, end, fromStart, fromEnd int32 }

// Layers yields text itself, then each decoding that changes it. The rounds cover
// an entity inside a JSON string, and an escaped or encoded text inside base64.
func Layers(text string) iter.Seq[*Layer] {
	return func(yield func(*Layer) bool) {
		layer := &Layer{Text: text}
		if !yield(layer) {
			return
		}
		var unchanged [2]*Layer // by decoder, the layer that it had nothing to do in
		for _, n := range [...]int{0, 0, 1, 0, 1} {
			if unchanged[n] == layer {
				continue
			}
			b := builder{under: layer}
			[...]func(*builder){unescape, unpack}[n](&b)
			if len(b.edits) == 0 {
				unchanged[n] = layer
			} else if layer = b.finish(); !yield(layer) {
				return
			}
		}
	}
}

// Origin maps a stretch of the layer to the original text. A stretch that starts
// or ends inside something decoded takes in the whole of its encoded form.
func (l *Layer) Origin(start, end int) (int, int) {
	for ; l.under != nil; l = l.under {
		start, _ = l.source(start)
		_, end = l.source(end - 1)
	}
	return start, end
}

// source is the stretch of the layer underneath that gave the byte at offset.
func (l *Layer) source(offset int) (start, end int) {
	next := sort.Search(len(l.edits), func(i int) bool { return int(l.edits[i].start) > offset })
	if next == 0 {
		return offset, offset + 1
	}
	e := l.edits[next-1]
	if offset < int(e.end) {
		return int(e.fromStart), int(e.fromEnd)
	}
	start = int(e.fromEnd) + offset - int(e.end)
	return start, start + 1
}

// Changed yields the stretches of whole words within reach of something decoded.
// The rest of the layer reads as it did in the one underneath.
func (l *Layer) Changed(reach int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		if l.under == nil {
			yield(0, len(l.Text))
			return
		}
		for i, end := 0, 0; i < len(l.edits); {
			start := end + wordEnd.SeekBack(l.Text[end:], max(0, int(l.edits[i].start)-reach-end))
			for end = start; i < len(l.edits) && (end == start || int(l.edits[i].start)-reach <= end); i++ {
				end = wordEnd.Seek(l.Text, max(end, min(int(l.edits[i].end)+reach, len(l.Text))))
			}
			if !yield(start, end) {
				return
			}
		}
	}
}

var wordEnd = shape.Only(" \n\"")

// builder makes a layer from replacements that arrive in order.
type builder struct {
	under  *Layer
	out    strings.Builder
	copied int
	edits  []edit
}

func (b *builder) replace(start, end int, decoded string) {
	if b.edits == nil {
		b.out.Grow(len(b.under.Text))
	}
	b.out.WriteString(b.under.Text[b.copied:start])
	at := b.out.Len()
	b.out.WriteString(decoded)
	b.edits = append(b.edits, edit{int32(at), int32(b.out.Len()), int32(start), int32(end)})
	b.copied = end
}

func (b *builder) finish() *Layer {
	b.out.WriteString(b.under.Text[b.copied:])
	return &Layer{Text: b.out.String(), under: b.under, edits: b.edits}
}
