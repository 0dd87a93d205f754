package lists

import (
	"fmt"
	"testing"
)

func TestOrderIsKeptAndTheArgumentLeftAlone(t *testing.T) {
	items := []int{3, 4, 1, 6}
	odd := func(n int) bool { return n%2 == 1 }
	got := fmt.Sprint(append(First(items, 2), 9), First(items, 7), Where(items, odd), Without(items, []int{4}), Group(items, odd), items)
	if want := "[3 4 9] [3 4 1 6] [3 1] [3 1 6] [[3 1] [4 6]] [3 4 1 6]"; got != want {
		t.Errorf("got %s", got)
	}
	odds, evens := Split(items, odd)
	got = fmt.Sprint(odds, evens, Find(items, odd), Find(evens, odd), Among(4, items...), Among(5, items...))
	if want := "[3 1] [4 6] 3 0 true false"; got != want {
		t.Errorf("got %s", got)
	}
}
