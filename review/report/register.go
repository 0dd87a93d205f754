package report

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
	"github.com/mcpvet/mcpvet/review/report/internal/markdown"
)

// CSV is a format of the [Register] alone.
const CSV Format = "csv"

// Entry is one saved review in a register. Of an unreadable one, only File and Problem are set.
type Entry struct {
	Server  string `json:"server"`
	Version string `json:"version"`
	// Decision is empty unless a person's stands.
	Decision review.Choice `json:"decision"`
	// Status says in words whether it is decided, lapsed, reopened or a draft.
	Status       string      `json:"status"`
	Reviewer     string      `json:"reviewer"`
	Decided      review.Date `json:"decided"`
	Lapses       review.Date `json:"lapses"`
	Lapsed       bool        `json:"lapsed"`
	OpenFindings int         `json:"open_findings"`
	File         string      `json:"file"`
	Problem      string      `json:"problem,omitempty"`
}

// EntryOf sums up a saved review as of its [review.Answers.Today].
func EntryOf(file string, r *review.Review) Entry {
	e := Entry{Server: r.Server.Name, Version: r.Server.Version, Status: statusOf(r), OpenFindings: len(r.OpenFindings()), File: file}
	if d := r.Decision; d != nil {
		e.Decision, e.Reviewer, e.Decided, e.Lapses, e.Lapsed = d.Choice, d.Reviewer.String(), review.DateOf(d.Time), d.Lapses, r.Lapsed()
	}
	return e
}

func statusOf(r *review.Review) string {
	switch {
	case r.Lapsed():
		return "lapsed (was " + string(r.Decision.Choice) + ")"
	case r.Decision != nil:
		return string(r.Decision.Choice)
	case r.Answers.Decision != nil:
		return "reopened (was " + string(r.Answers.Decision.Choice) + ")"
	}
	return "draft (" + string(r.Suggestion.Decision) + " suggested)"
}

var registerColumns = []string{"Server", "Version", "Decision", "Reviewer", "Decided", "Lapses", "Open findings", "File"}

func (e Entry) cells() []string {
	if e.Problem != "" {
		return []string{"", "", "unreadable: " + e.Problem, "", "", "", "", e.File}
	}
	return []string{cmp.Or(e.Server, "unnamed server"), e.Version, e.Status, e.Reviewer, string(e.Decided), string(e.Lapses), strconv.Itoa(e.OpenFindings), e.File}
}

// Register lists saved reviews by server, as [Markdown], [CSV] or [JSON].
func Register(entries []Entry, f Format) ([]byte, error) {
	entries = append([]Entry{}, entries...)
	slices.SortStableFunc(entries, func(a, b Entry) int { return strings.Compare(strings.ToLower(a.Server), strings.ToLower(b.Server)) })
	rows := lists.Map(entries, Entry.cells)
	if f == JSON {
		return text.JSON(entries)
	}
	if f == CSV {
		return spreadsheet(append([][]string{registerColumns}, rows...))
	}
	return []byte(markdown.Write(doc.Table{
		Columns: lists.Map(registerColumns, func(title string) doc.Column { return doc.Column{Title: title} }),
		Rows: lists.Map(rows, func(row []string) []doc.Cell {
			return lists.Map(row, func(cell string) doc.Cell { return doc.Cell{doc.Text(cell)} })
		}),
	})), nil
}

// spreadsheet puts an apostrophe before whatever could start a formula, also after
// a semicolon, at which a spreadsheet in many countries begins a new cell.
func spreadsheet(rows [][]string) ([]byte, error) {
	formula := regexp.MustCompile(`(^|;)([\pZ"]*[-=+@－＝＋＠])`)
	var out bytes.Buffer
	err := csv.NewWriter(&out).WriteAll(lists.Map(rows, func(row []string) []string {
		return lists.Map(row, func(cell string) string { return formula.ReplaceAllString(doc.Text(cell).String(), "$1'$2") })
	}))
	return out.Bytes(), err
}
