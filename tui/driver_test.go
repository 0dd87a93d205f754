package tui

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

const libraryTask = "Search books and renew loans. Never delete members."

const libraryREADME = `# Library server

Looks after the catalogue of a lending library.

<!-- layout of this page is provisional -->
`

// tool is a name, a description and the names of string arguments.
type tool []string

func libraryTools() []tool {
	return []tool{
		{"search_books", "Searches books by title or author.", "query"},
		{"renew_loan", "Renews a loan and updates its due date.", "loan"},
		{"delete_member", "Deletes a member for good.", "member"},
		{"create_shelf", "Creates a shelf.", "label"},
		{"tidy_up", ""},
	}
}

func toolList(tools []tool) string {
	var list []map[string]any
	for _, t := range tools {
		properties := map[string]any{}
		for _, name := range t[2:] {
			properties[name] = map[string]string{"type": "string"}
		}
		list = append(list, map[string]any{"name": t[0], "description": t[1], "inputSchema": map[string]any{"type": "object", "properties": properties}})
	}
	text, _ := json.MarshalIndent(map[string]any{"tools": list}, "", "  ")
	return string(text)
}

func newToken() string {
	const alphabet = "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789"
	random := rand.New(rand.NewPCG(3, 7))
	token := []byte("gh" + "p_")
	for range 36 {
		token = append(token, alphabet[random.IntN(len(alphabet))])
	}
	return string(token)
}

// memoryHost is a flat folder in memory.
type memoryHost struct {
	files   map[string]string
	task    string
	saved   *review.Review
	saveErr error
	// later is how many days have passed.
	later int
}

func library() *memoryHost {
	return &memoryHost{task: libraryTask, files: map[string]string{"tools.json": toolList(libraryTools()), "README.md": libraryREADME}}
}

func (h *memoryHost) Open(request Request) (Opened, error) {
	var opened Opened
	if request.Current == nil {
		opened.Saved = h.saved
	}
	for _, path := range request.Paths {
		text, ok := h.files[path]
		if !ok {
			return Opened{}, &secretgate.InputError{File: path, Cause: "no such file", Hint: "check the path"}
		}
		file, err := source.Pasted(path, text, request.Redact)
		if err != nil {
			return Opened{}, err
		}
		if strings.HasSuffix(path, ".py") {
			opened.Bundle.Code = append(opened.Bundle.Code, source.Code{Name: path, InProject: path, Kind: source.Python, Text: file.Document})
		} else {
			opened.Bundle.Files = append(opened.Bundle.Files, file)
		}
	}
	var facts inventory.Facts
	opened.Task, _ = secretgate.ClearText("task", h.task)
	if from := cmp.Or(request.Current, h.saved); from != nil {
		opened.Task, opened.Answers, facts = from.Task, from.Answers, from.Facts
	}
	if !request.ServerKey.IsZero() {
		facts.ServerKey = request.ServerKey
	}
	var err error
	opened.Server, err = inventory.Load(opened.Bundle, facts)
	return opened, err
}

func (h *memoryHost) Paste(text string, redact bool) (string, error) {
	file, err := source.Pasted("pasted.txt", text, redact)
	if err == nil {
		h.files[file.Name()] = file.String()
	}
	return file.Name(), err
}

func (h *memoryHost) Recent() []Recent {
	if h.saved == nil {
		return nil
	}
	return []Recent{{Server: "library", Paths: []string{"README.md", "tools.json"}, Time: h.Now()}}
}

func (h *memoryHost) List(folder string) ([]string, error) {
	if folder != "." {
		return nil, fs.ErrNotExist
	}
	return slices.Sorted(maps.Keys(h.files)), nil
}

func (h *memoryHost) Read(path string) (secretgate.Document, error) {
	return secretgate.Clear(path, []byte(h.files[path]))
}

func (h *memoryHost) Save(r *review.Review) (string, error) {
	if h.saveErr == nil {
		h.saved = r
	}
	return "record.json", h.saveErr
}

func (h *memoryHost) SaveAs(_ string, r *review.Review) error {
	h.saved, h.saveErr = r, nil
	return nil
}

func (h *memoryHost) Export(path string, content []byte, replace bool) error {
	if _, exists := h.files[path]; exists && !replace {
		return fs.ErrExist
	}
	h.files[path] = string(content)
	return nil
}

func (h *memoryHost) Now() time.Time { return time.Date(2031, 3, 4+h.later, 9, 30, 0, 0, time.UTC) }

// driver presses keys, runs background work at once, and checks every frame that results.
type driver struct {
	testing.TB
	app  *app
	host *memoryHost
	quit bool
	// frames is all that has been drawn.
	frames strings.Builder
}

func drive(t testing.TB, host *memoryHost, paths ...string) *driver {
	var opts Options
	if len(paths) > 0 {
		opts.Start = &Request{Paths: paths}
	}
	return driveWith(t, host, opts, lipgloss.NewRenderer(io.Discard))
}

func driveWith(t testing.TB, host *memoryHost, opts Options, renderer *lipgloss.Renderer) *driver {
	d := &driver{TB: t, host: host, app: newApp(host, opts, renderer.ColorProfile())}
	d.settle(d.app.Init())
	return d
}

// driveLibrary starts at the table.
func driveLibrary(t testing.TB) *driver {
	return drive(t, library(), "README.md", "tools.json").press("3")
}

func (d *driver) settle(cmd tea.Cmd) {
	d.Helper()
	d.checkFrame()
	if cmd == nil {
		return
	}
	switch msg := cmd().(type) {
	case tea.BatchMsg:
		for _, cmd := range msg {
			d.settle(cmd)
		}
	case tea.QuitMsg:
		d.quit = true
	default:
		d.send(msg)
	}
}

func (d *driver) send(msg tea.Msg) *driver {
	d.Helper()
	_, cmd := d.app.Update(msg)
	d.settle(cmd)
	return d
}

func (d *driver) checkFrame() {
	d.Helper()
	frame, size := d.app.View(), d.app.size
	d.frames.WriteString(frame + "\n")
	lines := strings.Split(frame, "\n")
	if size.Width >= leastWidth && size.Height >= leastHeight && len(lines) != size.Height {
		d.Fatalf("%d lines on a screen of %v:\n%s", len(lines), size, frame)
	}
	for _, line := range lines {
		width := ansi.StringWidth(line)
		if framed := strings.ContainsAny(line, "│╮╯"); width > size.Width || framed && width < size.Width {
			d.Fatalf("%q is %d wide on a screen of %v:\n%s", line, width, size, frame)
		}
	}
}

var namedKeys = map[string]tea.KeyType{
	"enter": tea.KeyEnter, "esc": tea.KeyEsc, "tab": tea.KeyTab, "shift+tab": tea.KeyShiftTab, "backspace": tea.KeyBackspace,
	"down": tea.KeyDown, "up": tea.KeyUp, "left": tea.KeyLeft,
	"ctrl+c": tea.KeyCtrlC, "ctrl+d": tea.KeyCtrlD, "ctrl+s": tea.KeyCtrlS, "ctrl+u": tea.KeyCtrlU, "ctrl+v": tea.KeyCtrlV,
}

func keyMsg(name string) tea.KeyMsg {
	if name == "space" || name == " " {
		return tea.KeyMsg{Type: tea.KeySpace, Runes: []rune{' '}}
	}
	if named, ok := namedKeys[name]; ok {
		return tea.KeyMsg{Type: named}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name)}
}

// press takes key names. Any other word arrives as one burst, as quick typing does.
func (d *driver) press(keys string) *driver {
	d.Helper()
	for name := range strings.FieldsSeq(keys) {
		d.send(keyMsg(name))
	}
	return d
}

// write types a character at a time.
func (d *driver) write(text string) *driver {
	d.Helper()
	for _, r := range text {
		d.send(keyMsg(string(r)))
	}
	return d
}

func (d *driver) paste(text string) *driver {
	d.Helper()
	return d.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Paste: true})
}

func (d *driver) resize(width, height int) *driver {
	d.Helper()
	return d.send(tea.WindowSizeMsg{Width: width, Height: height})
}

// shows checks that each phrase is on the screen, however it is padded.
func (d *driver) shows(phrases ...string) *driver { d.Helper(); return d.expect(true, phrases) }

func (d *driver) hides(phrases ...string) *driver { d.Helper(); return d.expect(false, phrases) }

func (d *driver) expect(want bool, phrases []string) *driver {
	d.Helper()
	frame := ansi.Strip(d.app.View())
	for _, phrase := range phrases {
		if strings.Contains(strings.Join(strings.Fields(frame), " "), phrase) != want {
			d.Fatalf("on screen should be %t: %q\n%s", want, phrase, frame)
		}
	}
	return d
}

// row moves to one capability.
func (d *driver) row(name string) *driver {
	d.Helper()
	return d.press("3 / ctrl+u " + name + " enter esc")
}

// saved is a capability as the record has it.
func (d *driver) saved(name string) review.Capability {
	d.Helper()
	i := slices.IndexFunc(d.host.saved.Capabilities, func(c review.Capability) bool { return c.Name == name })
	if i < 0 {
		d.Fatalf("the record has no %s", name)
	}
	return d.host.saved.Capabilities[i]
}

func (d *driver) equal(got, want any) {
	d.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		d.Fatalf("got %v, want %v\n%s", got, want, d.app.View())
	}
}
