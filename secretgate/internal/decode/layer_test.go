package decode

import (
	"strings"
	"testing"
)

func deepest(text string) (last *Layer) {
	for layer := range Layers(text) {
		last = layer
	}
	return last
}

func TestDecodesAndMapsBack(t *testing.T) {
	for _, c := range []struct{ text, decoded, word, origin string }{
		{`a \u006fne b`, "a one b", "one", `\u006fne`},
		{`\ud83d\ude00 one\n`, "😀 one\n", "one", "one"},
		{`\u{E006F}\u{E006E}\u{E0065}!`, " one !", "one", `\u{E006F}\u{E006E}\u{E0065}`},
		{`a \u0026#111;n&#x65 b`, "a one b", "one", `\u0026#111;n&#x65`},
		{"a%256Fne b", "aone b", "one", "%256Fne"},
		{"o\\\r\n   ne\u200b b", "one b", "one", "o\\\r\n   ne"},
		{"\x1b[1mｏn\u00ade\x1b[0m", "one", "one", "ｏn\u00ade"},
		{"/x/b25lIHR3byB0aHJlZQ== b", "/x/one two three b", "two", "b25lIHR3byB0aHJlZQ=="},
		{"a 6f6e652074776f2021 b", "a one two ! b", "two", "6f6e652074776f2021"},
		{`?a=1&copy=2 50% C:\Users \u12 \`, `?a=1&copy=2 50% C:\Users \u12 \`, "copy", "copy"},
	} {
		layer := deepest(c.text)
		if layer.Text != c.decoded {
			t.Errorf("%q decoded to %q, want %q", c.text, layer.Text, c.decoded)
			continue
		}
		at := strings.Index(layer.Text, c.word)
		if start, end := layer.Origin(at, at+len(c.word)); c.text[start:end] != c.origin {
			t.Errorf("%q: %q came from %q, want %q", c.text, c.word, c.text[start:end], c.origin)
		}
	}
}

func TestChangedYieldsWholeWordsNearEdits(t *testing.T) {
	layer := deepest("far away before a%62c after, and far away again, then d%65f")
	var got []string
	for start, end := range layer.Changed(4) {
		got = append(got, layer.Text[start:end])
	}
	if want := "before abc after,|then def"; strings.Join(got, "|") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
