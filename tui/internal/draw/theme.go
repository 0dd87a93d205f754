package draw

import (
	"strings"

	"github.com/muesli/termenv"
)

// Style is the role of a piece of text. A [Theme] decides how it looks.
type Style int

// The styles.
const (
	Plain     Style = iota
	Strong          // a heading or a name
	Faint           // a label or an aside
	Frame           // a border or a backdrop
	Accent          // a key, or what has the focus
	Literal         // supplied words inside a sentence
	Matching        // a yes
	Attention       // something that needs a person
	Alert           // something that is forbidden, hidden or went wrong
	Marked          // deciding words and search matches
	Cursor          // the place in a text field, and the current tab
	styleCount
)

// Palette is the colours of a theme.
type Palette struct {
	faint, frame, accent, literal, matching, attention, alert string
	// selection is the background of the row under the cursor. Without one the row is reversed.
	selection string
}

// The palettes. Native uses the terminal's own colours, so it suits any background.
var (
	Native = Palette{accent: "6", literal: "6", matching: "2", attention: "5", alert: "1"}
	Dark   = Palette{"247", "241", "75", "116", "114", "215", "210", "237"}
	Light  = Palette{"241", "247", "25", "24", "28", "130", "160", "254"}
)

// Theme turns lines into terminal output. The zero value uses no styles.
type Theme struct {
	normal, selected [styleCount]termenv.Style
	// Styled is false where the terminal, or NO_COLOR, allows no styles.
	Styled bool
}

// NewTheme returns the palette's theme for a terminal.
func NewTheme(terminal termenv.Profile, p Palette) *Theme {
	plain := terminal.String()
	ink := func(colour string) termenv.Style { return plain.Foreground(terminal.Color(colour)) }
	quiet := func(colour string) termenv.Style {
		if colour == "" {
			return plain.Faint()
		}
		return ink(colour)
	}
	t := &Theme{Styled: terminal != termenv.Ascii, normal: [styleCount]termenv.Style{
		Strong:    plain.Bold(),
		Faint:     quiet(p.faint),
		Frame:     quiet(p.frame),
		Accent:    ink(p.accent).Bold(),
		Literal:   ink(p.literal),
		Matching:  ink(p.matching).Bold(),
		Attention: ink(p.attention).Bold(),
		Alert:     ink(p.alert).Bold(),
		Marked:    ink(p.attention).Reverse(),
		Cursor:    plain.Reverse().Bold(),
	}}
	for style, look := range t.normal {
		switch {
		case Style(style) == Marked || !t.Styled: // it looks the same under the cursor
		case p.selection != "":
			look = look.Background(terminal.Color(p.selection))
		case Style(style) == Alert:
			look = look.Reverse()
		default:
			look = plain.Reverse()
		}
		t.selected[style] = look
	}
	return t
}

// Mark picks out ranges of the line: by style or, where there are none, by «brackets».
func (t *Theme) Mark(line Line, ranges []Range) Line {
	for _, r := range ranges {
		line = line.Restyle(r, Marked)
	}
	if t.Styled {
		return line
	}
	for i := range line {
		if line[i].style != Marked {
			continue
		}
		if i == 0 || line[i-1].style != Marked {
			line[i].text = "«" + line[i].text
		}
		if i == len(line)-1 || line[i+1].style != Marked {
			line[i].text += "»"
		}
	}
	return line
}

// Paint returns the lines with their escape sequences.
func (t *Theme) Paint(lines []Line) string {
	var out strings.Builder
	for i, line := range lines {
		if i > 0 {
			out.WriteByte('\n')
		}
		for _, s := range line {
			look := t.normal[s.style]
			if s.selected {
				look = t.selected[s.style]
			}
			if s.text != "" {
				out.WriteString(look.Styled(s.text))
			}
		}
	}
	return out.String()
}
