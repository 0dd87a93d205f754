package report_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/report"
)

// pdfPages reads a PDF back with poppler.
func pdfPages(t *testing.T, r *review.Review) []string {
	t.Helper()
	reader, err := exec.LookPath("pdftotext")
	if err != nil {
		t.Skip("needs pdftotext on PATH")
	}
	command := exec.CommandContext(t.Context(), reader, "-raw", "-", "-")
	command.Stdin = strings.NewReader(render(t, r, report.PDF))
	text, err := command.CombinedOutput()
	if err != nil || strings.Contains(string(text), "Syntax Error") {
		t.Fatalf("pdftotext: %v\n%s", err, text)
	}
	return strings.Split(strings.TrimSuffix(string(text), "\f"), "\f")
}

func TestPDFNumbersItsPagesAndRepeatsTheHeader(t *testing.T) {
	r := grown(t, 120)
	pages := pdfPages(t, r)
	for i, page := range pages {
		contains(t, page, fmt.Sprintf("Page %d of %d", i+1, len(pages)))
		if strings.Contains(page, "Counts the") {
			contains(t, page, "Evidence cited", "Counts the")
		}
	}
	whole := strings.Join(pages, "")
	contains(t, whole, append([]string{"MCP server review: parcel-depot"}, sections...)...)
	contains(t, whole, "MCP server\nlocal process", "not yet made", "Date")
	if rows := strings.Count(whole, "Counts the"); rows != 120 {
		t.Errorf("%d of 120 rows are there", rows)
	}
}

func TestPDFDropsNothing(t *testing.T) {
	r := depot(t)
	r.Task = cleared(t, "Müller Nguyễn Thị Hu\u031bo\u031bng Ελένη Жанна א 倉 🙂 {nb} (a\\")
	r.Capabilities[2].Note = strings.Repeat("xyzzy ", 2000)
	whole := strings.Join(pdfPages(t, r), "")
	contains(t, whole, `Müller Nguyễn Thị Hương Ελένη Жанна \u{05D0} \u{5009} \u{1F642} {nb} (a\`)
	if words := strings.Count(whole, "xyzzy"); words != 2000 {
		t.Errorf("a row taller than a page kept %d of 2000 words", words)
	}
}

func TestPDFHasNoActionAndNoClockTime(t *testing.T) {
	out := render(t, filled(t, ") /JavaScript /URI "+strings.Join(attacks, " ")), report.PDF)
	for _, key := range []string{"/Annots", "/URI", "/JS", "/Launch"} {
		if strings.Contains(out, key) {
			t.Errorf("the PDF holds %s", key)
		}
	}
	contains(t, out, "/CreationDate (D:19700101000000)", "/ModDate (D:19700101000000)")
}

func TestPDFGivesALongAnswerRoom(t *testing.T) {
	r := decidedDepot(t)
	r.Questions[0].Reply.Text = cleared(t, strings.Repeat("only our depots ", 30))
	contains(t, strings.Join(pdfPages(t, r), ""), "only our depots only our depots")
}

func TestThePagedAppendixKeepsWhatSetsARowApart(t *testing.T) {
	r := grown(t, 60)
	for _, out := range []string{strings.Join(pdfPages(t, r), ""), render(t, r, report.HTML)} {
		contains(t, out, "Each is a tool", "cancel_shipment", "no: the task forbids it", "tools.json:4", "Q2", "late_notice", "(prompt)", "bay_tool_59")
	}
}
