package draw

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func awkwardText(random *rand.Rand) string {
	pieces := []string{"a", "word ", " ", "本", "👩‍🔬", "⚠️", "e\u0301", "İ", "\x1b[2J", "\x9b", "\t", "\n", "unbrokenunbrokenunbroken"}
	var text strings.Builder
	for range random.IntN(40) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func TestLayoutKeepsItsWidthAndLosesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		line, width := Plain.Of(awkwardText(random)).Add(Strong, "|"+awkwardText(random)), 12+random.IntN(30)
		if got := line.Fit(width).Width(); got != width {
			t.Fatalf("%q fitted to %d is %d wide", line.String(), width, got)
		}
		var joined string
		for _, row := range line.Wrap(width) {
			if joined += row.String(); row.Width() > width {
				t.Fatalf("%q is wider than %d", row.String(), width)
			}
		}
		if strings.ReplaceAll(joined, " ", "") != strings.ReplaceAll(line.String(), " ", "") || strings.ContainsAny(joined, "\x1b\u009b\t\n") {
			t.Fatalf("%q wrapped is %q", line.String(), joined)
		}
		backdrop := Box{Title: line}.Around(line.Wrap(width), Size{width, 7})
		for _, row := range Over(backdrop, Box{Note: line}.Around(nil, Size{7, 3}), width) {
			if row.Width() != width {
				t.Fatalf("%q should be %d wide", row.String(), width)
			}
		}
	}
}

func TestWrapBreaksAfterWords(t *testing.T) {
	var got []string
	for _, row := range Hang(Plain.Of("- "), Plain.Of("Renews a loan for three weeks"), 18) {
		got = append(got, strings.TrimRight(row.String(), " "))
	}
	if want := []string{"- Renews a loan", "  for three weeks"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMarksShowWithoutStyles(t *testing.T) {
	line := Plain.Of("İ READS threads, then reads all")
	got := (&Theme{}).Mark(line, FindWords(line.String(), []string{"reads", "reads all", ""})).String()
	if want := "İ «READS» threads, then «reads all»"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
