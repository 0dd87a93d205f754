package draw

import (
	"strings"

	"github.com/charmbracelet/lipgloss"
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
	prerendered
	styleCount
)

// Palette is the colours of a theme.
type Palette struct {
	faint, frame, accent, literal, matching, attention, alert lipgloss.Color
	// selection is the background of the row under the cursor. Without one the row is reversed.
	selection lipgloss.Color
}

// The palettes. Native uses the terminal's own colours, so it suits any background.
var (
	Native = Palette{accent: "6", literal: "6", matching: "2", attention: "5", alert: "1"}
	Dark   = Palette{"247", "241", "75", "116", "114", "215", "210", "237"}
	Light  = Palette{"241", "247", "25", "24", "28", "130", "160", "254"}
)

// Theme turns lines into terminal output. The zero value uses no styles.
type Theme struct {
	normal, selected [styleCount]escapes
	// Styled is false where the terminal, or NO_COLOR, allows no styles.
	Styled bool
}

// escapes are what a style puts around text. They are worked out once, since a frame has a thousand spans.
type escapes struct{ before, after string }

func escapesOf(look lipgloss.Style) escapes {
	before, after, _ := strings.Cut(look.Render("x"), "x")
	return escapes{before, after}
}

// NewTheme returns the palette's theme for the renderer's terminal.
func NewTheme(r *lipgloss.Renderer, p Palette) *Theme {
	plain := r.NewStyle()
	quiet := func(colour lipgloss.Color) lipgloss.Style { return plain.Foreground(colour).Faint(colour == "") }
	looks := [styleCount]lipgloss.Style{
		Plain:       plain,
		Strong:      plain.Bold(true),
		Faint:       quiet(p.faint),
		Frame:       quiet(p.frame),
		Accent:      plain.Foreground(p.accent).Bold(true),
		Literal:     plain.Foreground(p.literal),
		Matching:    plain.Foreground(p.matching).Bold(true),
		Attention:   plain.Foreground(p.attention).Bold(true),
		Alert:       plain.Foreground(p.alert).Bold(true),
		Marked:      plain.Foreground(p.attention).Reverse(true),
		Cursor:      plain.Reverse(true).Bold(true),
		prerendered: plain,
	}
	t := &Theme{Styled: escapesOf(looks[Strong]) != escapes{}}
	for style, look := range looks {
		selected := look.Background(p.selection)
		switch {
		case Style(style) == Marked:
			selected = look
		case p.selection == "" && Style(style) == Alert:
			selected = look.Reverse(true)
		case p.selection == "":
			selected = plain.Reverse(true)
		}
		t.normal[style], t.selected[style] = escapesOf(look), escapesOf(selected)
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
			around := t.normal[s.style]
			if s.selected {
				around = t.selected[s.style]
			}
			if s.text != "" {
				out.WriteString(around.before + s.text + around.after)
			}
		}
	}
	return out.String()
}
