package tui

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/tui/internal/draw"
)

const (
	pickerRows   = 12
	thisFolder   = "./"
	parentFolder = "../"
)

// picker is a path field above the entries that complete it.
type picker struct {
	*app
	// folders is true where a whole folder can be picked.
	folders bool
	picked  func(path string)

	field   *field
	list    list
	folder  string
	entries []string
	problem error
	// matches are the entries that fit the last part of the path.
	matches []string
}

func (a *app) pick(title string, folders bool, picked func(string)) {
	p := &picker{app: a, folders: folders, picked: picked, field: newField("Path", "")}
	p.narrow()
	a.push(dialog{title: title, actions: p.actions, typed: p.typed, write: p.write})
}

func (p *picker) narrow() {
	folder, start := filepath.Split(p.field.text())
	if folder != p.folder || p.entries == nil {
		p.folder = folder
		p.entries, p.problem = p.host.List(cmp.Or(folder, "."))
	}
	p.matches, p.list = nil, list{}
	if p.problem != nil {
		return
	}
	if start == "" && p.folders {
		p.matches = []string{thisFolder}
	}
	for _, name := range append(slices.Clip(p.entries), parentFolder) {
		hidden := name != parentFolder && strings.HasPrefix(name, ".") && !strings.HasPrefix(start, ".")
		switch {
		case strings.TrimSuffix(name, "/") == start:
			p.matches = slices.Insert(p.matches, 0, name)
		case !hidden && strings.Contains(strings.ToLower(name), strings.ToLower(start)):
			p.matches = append(p.matches, name)
		}
	}
}

func (p *picker) actions() []action {
	move := func(by int) func() { return func() { p.list.at = clamp(p.list.at+by, 0, len(p.matches)-1) } }
	return []action{
		on("enter", "pick a file, or open a folder", p.accept).hinted("pick or open"),
		on("tab", "complete", p.complete).hinted("complete").unless(len(p.matches) == 0, "Nothing here has that name."),
		on("down ctrl+n", "down", move(1)).hinted("next"),
		on("up ctrl+p", "up", move(-1)).hinted("previous"),
		on("esc", "cancel", p.pop).hinted("cancel"),
	}
}

func (p *picker) typed(key tea.KeyMsg) {
	if key.Paste {
		// A file dropped on the terminal arrives as its path, quoted for a shell.
		key.Runes = []rune(strings.ReplaceAll(strings.Trim(string(key.Runes), "'\" \r\n"), `\ `, " "))
	}
	p.settle(p.field.press(key))
}

func (p *picker) settle(err error) {
	if p.showProblem(err) {
		p.field.set("")
	}
	p.narrow()
}

// complete puts the entry under the cursor into the field.
func (p *picker) complete() {
	name := p.matches[p.list.at]
	path := filepath.Join(p.folder, name)
	if strings.HasSuffix(name, "/") {
		path = strings.TrimSuffix(path, "/") + "/"
	}
	p.field.set(strings.TrimPrefix(path, thisFolder))
	p.narrow()
}

func (p *picker) accept() {
	path, err := p.field.cleared()
	if err != nil {
		p.settle(err)
		return
	}
	chosen := path.String()
	_, start := filepath.Split(chosen)
	if len(p.matches) > 0 {
		name := p.matches[p.list.at]
		named := name == thisFolder || name == start+"/"
		if strings.HasSuffix(name, "/") && (!named || !p.folders) {
			p.complete()
			return
		}
		chosen = filepath.Join(p.folder, name)
	}
	p.pop()
	p.picked(chosen)
}

func (p *picker) write(box *page) {
	box.Height = min(box.Height, pickerRows+2)
	box.put(p.field.view(draw.Strong.Of("Path: "), draw.Size{Width: box.Width, Height: 2}, true, p.theme)...)
	box.gap()
	p.list.rows(box, len(p.matches), p.row)
	if p.problem != nil {
		box.put(draw.Faint.Of("There is no such folder, or it cannot be read."))
	}
	box.lines, box.Note = draw.Exactly(box.lines, box.Height), p.list.position()
}

func (p *picker) row(i int) draw.Line {
	name := p.matches[i]
	if _, err := secretgate.ClearVerbatim("file name", name); err != nil {
		return draw.Alert.Of("hidden: this name looks like a secret")
	}
	switch {
	case name == thisFolder:
		return draw.Literal.Of(name).Add(draw.Faint, "  this whole folder")
	case strings.HasSuffix(name, "/"):
		return draw.Literal.Of(name)
	}
	return draw.Plain.Of(name)
}
