package keyword

import (
	"fmt"
	"strings"
	"testing"
)

func TestAllFindsOverlapsInAnyCase(t *testing.T) {
	var got []string
	for at, word := range New([]string{"ey", "key", "keys", "_a"}).All("é KEYs \x7fa _A ke") {
		got = append(got, fmt.Sprint(at, word))
	}
	if want := "3key 3keys 4ey 11_a"; strings.Join(got, " ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
