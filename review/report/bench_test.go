package report_test

import (
	"testing"

	"github.com/mcpvet/mcpvet/review/report"
)

func BenchmarkRender1000(b *testing.B) {
	r := grown(b, 1000)
	for _, f := range report.Formats() {
		b.Run(string(f), func(b *testing.B) {
			for b.Loop() {
				render(b, r, f)
			}
		})
	}
}

func BenchmarkTerminal1000(b *testing.B) {
	r := grown(b, 1000)
	for b.Loop() {
		if _, err := report.Terminal(r, 80, report.Dark); err != nil {
			b.Fatal(err)
		}
	}
}
