package prose

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mcpvet/mcpvet/inventory"
)

func lexicon(t testing.TB) *Lexicon {
	t.Helper()
	l, err := NewLexicon([]byte(`{"sets": {"secret": "key|token"}, "rules": {
		"expiry": {"phrases": ["$secret ... expire"], "unless": ["if"]},
		"bare": {"phrases": ["^ none ."]},
		"paid": {"phrases": ["plan"], "with": ["cost"]}}}`))
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestCues(t *testing.T) {
	l := lexicon(t)
	for text, want := range map[string]string{
		"Keys expire": "[expiry]",
		"The **token** that you make will expire": "[expiry]",
		"The key that you made last week expires": "[]",
		"No key expires":                            "[]",
		"No matter, the key expires":                "[expiry]",
		"The key doesn’t expire":                    "[]",
		"If the key expires":                        "[]",
		"API_KEY and --key expire":                  "[]",
		"See [this](https://a.example/key-expires)": "[]",
		"None.":             "[bare]",
		"None of them":      "[]",
		"A plan":            "[]",
		"A plan costs more": "[paid]",
	} {
		if got := fmt.Sprint(l.Cues(text)); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestUnknownSetIsRefused(t *testing.T) {
	if _, err := NewLexicon([]byte(`{"rules": {"a": {"phrases": ["$missing"]}}}`)); err == nil {
		t.Error("no error")
	}
}

func TestQuoteHoldsTheCue(t *testing.T) {
	for text, want := range map[string]string{
		"First things, e.g. these. Keys expire daily. Last.":        "Keys expire daily",
		"| Lifetime | Keys expire daily | yes |":                    "Keys expire daily",
		"See [the page](https://a.example), as keys expire.":        "as keys expire",
		strings.Repeat("long words, ", 20) + "and all keys expire.": "long words, long words, long words, long words, and all keys expire",
	} {
		sentences := lexicon(t).Read(inventory.Text{Value: text})
		i := slices.IndexFunc(sentences, func(s Sentence) bool { return s.Has("expiry") })
		if got := sentences[i].Cite("expiry").Quote; got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestNameWords(t *testing.T) {
	if got := fmt.Sprint(NameWords("--allowedHosts API_KEY x2")); got != "[allowed hosts api key x2]" {
		t.Error(got)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("- **A [key](x) won’t.** <b>Keys</b> expire | https://a.example\nB: none")
	l := lexicon(f)
	f.Fuzz(func(t *testing.T, text string) {
		for _, s := range l.Read(inventory.Text{Value: text}) {
			for _, c := range []inventory.Citation{s.Cite("expiry"), s.CiteWords("key")} {
				if !strings.Contains(text, c.Quote) {
					t.Errorf("%q is not in the text", c.Quote)
				}
			}
		}
	})
}
