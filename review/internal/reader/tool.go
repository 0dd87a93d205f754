package reader

import (
	"slices"
	"strings"
	"sync"

	"github.com/tphakala/simd/f32"

	"github.com/mcpvet/mcpvet/internal/lexicon"
)

// How much of a definition is read.
const (
	mostToolPieces = 48
	mostWords      = 30
	mostArguments  = 6
	mostValues     = 5
)

// Effects says whether a tool reads, writes, deletes, executes and sends, in that order.
type Effects [5]bool

// Definition is what the reader is told of a tool.
type Definition struct {
	Name, Description string
	// Arguments holds each argument's name, then its allowed values.
	Arguments [][]string
	Effects   Effects
}

// Tool is a definition as it was read. It does not change.
type Tool struct {
	passage
	name, nameShares []float32 // the name's part of whole and of shares
	offer            []float32
	effects          [len(Effects{})]float32
}

// nameWord finds the words of a name as trainer/servers.py does, but for a run of capitals before a word, which spelt mends.
var nameWord = lexicon.Pattern(`[A-Z]*[a-z]+|[A-Z]+|\d+`)

func spelt(name string) string {
	var parts []string
	for _, part := range nameWord().FindAllString(name, mostToolPieces) {
		if capitals := strings.IndexAny(part, "abcdefghijklmnopqrstuvwxyz") - 1; capitals > 0 {
			parts, part = append(parts, part[:capitals]), part[capitals:]
		}
		parts = append(parts, part)
	}
	return strings.ToLower(strings.Join(parts, " "))
}

// text is what the encoder reads.
func (d *Definition) text() string {
	var description, arguments []string
	for word := range strings.FieldsSeq(d.Description) {
		if description = append(description, word); len(description) == mostWords {
			break
		}
	}
	for _, argument := range d.Arguments[:min(len(d.Arguments), mostArguments)] {
		var parts []string
		for _, part := range argument[:min(len(argument), 1+mostValues)] {
			parts = append(parts, spelt(part))
		}
		arguments = append(arguments, strings.Join(parts, " "))
	}
	return spelt(d.Name) + ": " + strings.Join(description, " ") + " (" + strings.Join(arguments, ", ") + ")"
}

// room holds a tool's grids, which are twenty times what is kept of it.
type room [mostToolPieces * (3*width + widest)]float32

var rooms = sync.Pool{New: func() any { return new(room) }}

// Read encodes a tool, which takes about a millisecond.
func (d *Definition) Read() *Tool {
	borrowed, _ := rooms.Get().(*room)
	defer rooms.Put(borrowed)
	n, s := loaded(), &scratch{free: borrowed[:]}
	pieces := n.pieces.framed(n.pieces.cut(d.text(), mostToolPieces-2))
	vectors := n.encoder.encode(s, pieces)
	tool := &Tool{passage: n.matcher.passage(s, pieces, vectors), name: make([]float32, width)}

	nameEnd := slices.Index(tool.ids, n.pieces.id(":"))
	if nameEnd < 0 {
		nameEnd = len(pieces)
	}
	total := float32(1e-6)
	for _, share := range tool.shares[1:nameEnd] {
		total += share
	}
	tool.nameShares = scaled(tool.shares[1:nameEnd], 1/total)
	s.weighted(tool.name, vectors[1:], tool.nameShares)
	unit(tool.name, tool.name)

	for i, has := range d.Effects {
		if has {
			tool.effects[i] = 1
		}
	}
	tool.offer = n.matcher.offer.of(s, slices.Concat(tool.normed, scaled(tool.effects[:], 3)))
	return tool
}

// Sketch is a rough meaning of a text: the sum of its pieces' rows in the table.
// It takes a fiftieth of the time of reading, and serves to shortlist.
type Sketch []float32

// Sketch sums up the tool, and counts its name twice.
func (d *Definition) Sketch() Sketch { return SketchOf(spelt(d.Name) + " " + d.text()) }

// SketchOf sums up a short text.
func SketchOf(text string) Sketch {
	n, s, sum := loaded(), new(scratch), make([]float32, width)
	var row [width]float32
	var weight [1]float32
	for _, p := range n.pieces.cut(text, mostToolPieces) {
		n.encoder.lookUp(row[:], p)
		n.matcher.weight.write(s, weight[:], row[:])
		f32.Scale(row[:], row[:], s.exp(weight[:])[0])
		f32.Add(sum, sum, row[:])
	}
	return unit(sum, sum)
}

// Likeness is at most 1.
func (s Sketch) Likeness(other Sketch) float32 { return dot(s, other) }
