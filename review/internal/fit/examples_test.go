package fit

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mcpvet/mcpvet/review/internal/fit/lexicon"
)

// The tools' names say nothing here, so only the vocabulary can tell them apart.
func TestVocabularyExamples(t *testing.T) {
	for _, example := range lexicon.Examples() {
		index := indexOf(serverOf(tool("first", example[2]), tool("second", example[1])))
		rows := index.Match([]Operation{{Text: example[0]}}).Rows
		if rows[0].Verdict == Yes && rows[0].Serves != nil || rows[1].Verdict != Yes {
			t.Errorf("%q: %q is %s and %q is %s", example[0], example[1], rows[1].Verdict, example[2], rows[0].Verdict)
		}
	}
}

const longTask = "Go through new tickets and their comments, label them, refund duplicate invoices and notify the customer. Never delete anything."

func BenchmarkMatch(b *testing.B) {
	index := indexOf(largeInventory(1000))
	operations := index.ReadTask(longTask)
	for b.Loop() {
		index.Match(operations)
	}
}

func BenchmarkNewIndex(b *testing.B) {
	for _, n := range []int{1000, 4000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			server := largeInventory(n)
			readings := readingsOf(server)
			for b.Loop() {
				NewIndex(server, readings)
			}
		})
	}
}

func BenchmarkReadPastedTask(b *testing.B) {
	index := indexOf(library())
	for _, n := range []int{1000, 4000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			task := strings.Repeat("books of loans, ", n)
			for b.Loop() {
				index.Match(index.ReadTask(task))
			}
		})
	}
}
