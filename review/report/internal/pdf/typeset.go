package pdf

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationmonoregular"
	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
)

// face is a font and the widths of the characters met so far.
type face struct {
	name string
	// scale evens out the apparent size of the faces.
	scale  float64
	font   *sfnt.Font
	widths map[rune]float64
}

// width returns a character's advance in ems, or 0 if the font lacks it.
func (f *face) width(r rune) float64 {
	const em = 1000
	width, known := f.widths[r]
	if known {
		return width
	}
	if index, err := f.font.GlyphIndex(nil, r); err == nil && index != 0 {
		if advance, err := f.font.GlyphAdvance(nil, index, fixed.I(em), font.HintingNone); err == nil {
			width = float64(advance.Round()) / em
		}
	}
	f.widths[r] = width
	return width
}

// printable writes each character that the font lacks as an escape, and Hebrew, which would be set backwards.
func (f *face) printable(text string) string {
	var out strings.Builder
	for _, r := range norm.NFC.String(text) {
		if f.width(r) == 0 || unicode.Is(unicode.Hebrew, r) {
			fmt.Fprintf(&out, `\u{%04X}`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func (p *pages) loadFaces() error {
	load := func(name string, ttf []byte, scale float64) *face {
		parsed, err := sfnt.Parse(ttf)
		p.pdf.SetError(err)
		// fpdf writes into the font that it is given.
		p.pdf.AddUTF8FontFromBytes(name, "", bytes.Clone(ttf))
		return &face{name, scale, parsed, map[rune]float64{}}
	}
	p.regular = load("regular", liberationsansregular.TTF, 1)
	p.bold = load("bold", liberationsansbold.TTF, 1)
	p.mono = load("mono", liberationmonoregular.TTF, 0.9)
	return p.pdf.Error()
}

// style is how a character is painted.
type style struct {
	face   *face
	size   float64
	colour colour
	stated bool
}

type glyph struct {
	*style
	char  rune
	width float64
}

// row is one printed line.
type row []glyph

func (r row) width() (width float64) {
	for _, g := range r {
		width += g.width
	}
	return width
}

func (p *pages) shape(line doc.Line, size float64, base colour) row {
	var glyphs row
	for _, span := range line.Runs() {
		s := &style{face: p.regular, colour: base, stated: span.Tone == doc.ToneStated}
		switch {
		case span.Literal():
			s.face = p.mono
		case span.Strong:
			s.face = p.bold
		}
		if span.Kind == doc.KindPlace {
			s.colour = accent
		} else if span.Tone == doc.ToneQuiet {
			s.colour = quiet
		}
		s.size = size * s.face.scale
		for _, r := range s.face.printable(span.String()) {
			glyphs = append(glyphs, glyph{s, r, s.face.width(r) * s.size})
		}
	}
	return glyphs
}

// wrap breaks at a space, else after punctuation inside a word, else anywhere. It returns at least one row.
func (r row) wrap(width float64) []row {
	return text.Wrap(r, width, func(g glyph) (float64, text.Break) {
		switch {
		case g.char == ' ':
			return g.width, text.Space
		case strings.ContainsRune("_/-.,=", g.char):
			return g.width, text.After
		}
		return g.width, text.Inside
	})
}
