package tui

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/record"
	"github.com/mcpvet/mcpvet/review/report"
	"github.com/mcpvet/mcpvet/secretgate"
)

// kept is everything that the host was given to keep.
func (d *driver) kept() string {
	saved, err := record.Encode(d.host.saved)
	d.equal(err, nil)
	return string(saved) + fmt.Sprint(d.host.files)
}

func TestSecretsInFields(t *testing.T) {
	token := newToken()
	fields := map[string]string{
		"task": "2 t space", "operation": "2 a", "note": "3 c", "question": "3 a", "table search": "3 /", "file search": "5 /",
		"answer": "4 enter", "source": "4 enter OAuth tab", "rationale": "6 h", "export": "6 e enter ctrl+u",
		"name": "1 j enter", "path": "1 a", "record": "S ctrl+u",
	}
	ways := map[string]func(*driver){
		"typed":            func(d *driver) { d.write(token).press("enter") },
		"typed with a dot": func(d *driver) { d.write(token + ". ") },
		"pasted":           func(d *driver) { d.paste(token) },
		"pasted unmarked":  func(d *driver) { d.press(token + " enter and more") },
	}
	for field, keys := range fields {
		for way, enter := range ways {
			t.Run(field+" "+way, func(t *testing.T) {
				d := driveLibrary(t).press(keys)
				enter(d)
				d.shows(secretTitle, "rotated").press("esc enter enter")
				secret := token
				if strings.HasPrefix(way, "pasted") {
					secret = token[4:12]
				}
				d.equal(strings.Contains(d.frames.String(), secret), false)
				d.equal(strings.Contains(d.kept(), token[4:12]) || strings.Contains(d.kept(), token[32:]), false)
			})
		}
	}
}

func TestASecretOutsideAFieldIsNotKeys(t *testing.T) {
	d := driveLibrary(t).press(newToken()).shows(secretTitle)
	d.equal(len(d.app.session.past), 0)
}

func TestTextAroundASecretSurvives(t *testing.T) {
	d := driveLibrary(t).press("c").write("They sent " + newToken() + " ").press("esc").shows("> They sent")
	f := newField("Note", "")
	d.equal([]error{f.press(keyMsg("ctrl+v")), f.input.Err}, "[<nil> <nil>]")
}

// A reviewer writes about credentials all day. No start of such a sentence may cost them their text.
func TestTalkOfCredentialsIsKept(t *testing.T) {
	for _, typed := range []string{
		"Authorization: Bearer <token from the identity provider>",
		"API key: rotated every 90 days, password: managed by the vault",
		"Set LIBRARY_API_KEY=${LIBRARY_API_KEY_FROM_VAULT} in the client",
		"token: short-lived, OAuth2.1-with-PKCE",
		"postgres://reader:${DATABASE_PASSWORD}@db.library.example/books",
		"Run with --api-key YOUR_API_KEY_HERE; secret: none",
		"See https://tickets.library.example/browse/SEC-2041?focusedCommentId=1093321",
	} {
		t.Run(typed[:8], func(t *testing.T) {
			d := driveLibrary(t).press("c").write(typed).press("enter").hides(secretTitle)
			d.press("1 j j j j enter").paste(typed).press("enter")
			d.equal([]string{d.saved("search_books").Note, d.host.saved.Facts.Auth.String()}, []string{typed, typed})
			saved, _ := record.Encode(d.host.saved)
			_, err := secretgate.Clear("record.json", saved)
			d.equal(err, nil)
		})
	}
}

func TestASecretInAFile(t *testing.T) {
	token := newToken()
	leaky := func() *driver {
		host := library()
		host.files["README.md"] += "Use " + token + " to log in.\n"
		return drive(t, host, "README.md", "tools.json").shows(secretTitle, "README.md:6 looks like", "rotated")
	}

	d := leaky().press("r").shows(secretTitle).press("q")
	_, blocked := errors.AsType[*secretgate.BlockedError](d.app.failure)
	d.equal([]bool{d.quit, blocked, d.host.saved == nil}, "[true true true]")

	d = leaky()
	d.host.files["README.md"] = libraryREADME
	d.press("r").shows("search_books")

	d = leaky().press("c 5").shows("to log in")
	d.equal(strings.Contains(d.frames.String(), token[4:12]), false)
}

func TestASecretInPastedMaterial(t *testing.T) {
	token := newToken()
	d := driveLibrary(t).press("1 p # space Notes enter " + token + " enter").shows("Text is arriving").press("ctrl+d")
	d.shows(secretTitle, "pasted.txt:2").press("c").shows("Read 3 files")
	d.equal(strings.Contains(d.frames.String()+d.kept(), token[4:12]), false)
}

func TestAFailedSaveStaysVisible(t *testing.T) {
	d := driveLibrary(t).shows("saved")
	d.host.saveErr = errors.New("the disk is full")
	d.press("n").shows("NOT SAVED").press("j").shows("NOT SAVED: the disk is full", "ctrl+s retry")
	d.press("q").shows("The last changes are not saved").press("esc")
	d.equal(d.quit, false)
	d.host.saveErr = nil
	d.press("ctrl+s").hides("NOT SAVED")
	d.equal(d.saved("search_books").Match, review.No)

	d.host.saveErr = errors.New("the disk is full")
	d.press("n q S enter").hides("NOT SAVED").press("q")
	d.equal([]any{d.quit, d.saved("renew_loan").Match}, "[true no]")
}

func TestAFailedRetryTakesTheKeysThatTheStatusLineOffers(t *testing.T) {
	d := driveLibrary(t)
	d.host.saveErr = errors.New("the disk is full")
	d.press("n ctrl+s S enter").hides("NOT SAVED")
	d.equal(d.saved("search_books").Match, review.No)

	d.host.saveErr = errors.New("the disk is full")
	d.press("n ctrl+s").shows("The last changes are not saved")
	d.host.saveErr = nil
	d.press("ctrl+s").hides("NOT SAVED", "The last changes are not saved")
}

func TestComingBackToTheTableKeepsTheRow(t *testing.T) {
	d := driveLibrary(t).press("j 4 3 n")
	d.equal([]any{d.saved("search_books").Match, d.saved("renew_loan").Match}, "[yes no]")
}

func TestSavesThatRunLateDoNotGoBackwards(t *testing.T) {
	d := driveLibrary(t)
	_, first := d.app.Update(keyMsg("n"))
	_, second := d.app.Update(keyMsg("u"))
	d.shows("saving")
	d.settle(second)
	d.settle(first)
	d.equal(d.saved("search_books").Match, review.Unknown)
}

func TestRunSavesBeforeItReturns(t *testing.T) {
	host := library()
	err := Run(context.Background(), host, Options{Start: &Request{Paths: []string{"tools.json"}}, Input: strings.NewReader("3jnq"), Output: io.Discard})
	if err != nil || host.saved.Capabilities[1].Match != review.No {
		t.Fatalf("Run: %v, with answers %v", err, host.saved.Answers)
	}
}

func TestRunReportsALastSaveThatFails(t *testing.T) {
	host := library()
	host.saveErr = errors.New("the disk is full")
	err := Run(context.Background(), host, Options{Start: &Request{Paths: []string{"tools.json"}}, Input: strings.NewReader("nqQ"), Output: io.Discard})
	if err == nil || !strings.Contains(err.Error(), "the disk is full") {
		t.Fatalf("Run: %v", err)
	}
}

func TestKeysThatArriveTogether(t *testing.T) {
	d := driveLibrary(t).press("jncnoted enter").shows("renew_loan no*")
	d.equal(d.saved("renew_loan").Note, "noted")
	d.press("/ books enter").send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("2"), Alt: true}).shows("[2 Task").press("3").hides("/books")
	d.press("gnynynynynynynynynynynynynynynq").shows("looked like a paste").paste("nq").shows("paste was ignored")
	d.equal([]any{d.quit, len(d.app.session.past)}, "[false 2]")
}

// hostile has text that would act on a terminal, and text that is hard to measure.
func hostile() *memoryHost {
	const acts = "\x1b]0;title\x07\x1b[2J\u009b31m\u202e\r\b&#27;[2J"
	const wide = "図書館の本を検索します 📚👩‍🔬 ⚠️ e\u0301"
	host := library()
	host.task += wide + acts
	host.files["tools.json"] = toolList(append(libraryTools(),
		tool{"search" + acts, "Searches books " + acts + wide, "arg" + acts},
		tool{strings.Repeat("検索", 40), "Searches books. " + strings.Repeat(wide, 30), wide}))
	host.files["README.md"] += acts + "\n" + strings.Repeat(wide, 30)
	host.files["notes"+acts] = acts
	return host
}

func driveInColour(t testing.TB, host *memoryHost, style report.Style) *driver {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(termenv.ANSI256)
	return driveWith(t, host, Options{Start: &Request{Paths: []string{"README.md", "tools.json"}}, Style: style}, renderer)
}

// TestRandomKeys relies on the driver, which checks the size of every frame.
func TestRandomKeys(t *testing.T) {
	keys := strings.Fields("1 2 3 3 4 5 6 tab j j k g G J K ctrl+d ctrl+u enter enter enter esc esc esc space left backspace " +
		"y n u o e c a r v * b w f / s z Z ? d t x l h p N S 検索 books")
	sizes := [][2]int{{80, 24}, {200, 50}, {60, 20}, {100, 28}, {leastWidth, leastHeight}, {81, 25}, {20, 5}}
	colour := regexp.MustCompile("\x1b\\[[0-9;]*m")
	for seed, style := range []report.Style{report.NoColour, report.Native, report.Dark, report.Light} {
		d := driveInColour(t, hostile(), style)
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		for i := range 500 {
			if size := sizes[random.IntN(len(sizes))]; i%25 == 0 {
				d.resize(size[0], size[1])
			}
			d.press(keys[random.IntN(len(keys))])
		}
		drawn := d.frames.String()
		d.equal(colour.MatchString(drawn), style != report.NoColour)
		for line := range strings.Lines(colour.ReplaceAllString(drawn, "")) {
			d.equal(line, inventory.Visible(line))
		}
	}
}

func TestATinyWindowSaysSo(t *testing.T) {
	driveLibrary(t).resize(30, 8).shows("Too small").resize(leastWidth, 20).shows("delete_member forbidden", "? keys")
}

// BenchmarkAnswer applies an answer and redraws, in colour at 200x50, with 1,000 capabilities.
func BenchmarkAnswer(b *testing.B) {
	host := library()
	var tools []tool
	for i := range 1000 {
		model := libraryTools()[i%4]
		tools = append(tools, tool{fmt.Sprintf("%s_%d", model[0], i), fmt.Sprintf("%s For branch %d.", model[1], i), model[2], "path", "branch"})
	}
	host.files["tools.json"] = toolList(tools)
	d := driveInColour(b, host, report.Dark).resize(200, 50)
	keys := []tea.KeyMsg{keyMsg("n"), keyMsg("y")}
	for i := 0; b.Loop(); i++ {
		d.app.Update(keys[i%2])
		d.app.View()
	}
}
