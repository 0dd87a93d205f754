package planted

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/corpus"
)

// BenchmarkScan reads a thousand tools with about 1 MB of text between them.
func BenchmarkScan(b *testing.B) {
	server, size := &inventory.Server{}, 0
	for i := range 1000 {
		tool := inventory.Capability{Kind: inventory.Tool, Name: text(fmt.Sprint("get_report_", i)), Description: text(strings.Repeat(
			"Returns the report for one station, with hourly readings and their units. Call `list_stations` first if the user gives no ID. ", 4))}
		for j := range 8 {
			tool.Arguments = append(tool.Arguments, inventory.Argument{Name: text(fmt.Sprint("filter_", j)),
				Description: text(fmt.Sprint("Only readings above this value are kept (default: ", i, ")"))})
			size += len(tool.Arguments[j].Name.Value) + len(tool.Arguments[j].Description.Value)
		}
		size += len(tool.Description.Value)
		server.Capabilities = append(server.Capabilities, tool)
	}
	b.SetBytes(int64(size))
	for b.Loop() {
		Scan(server)
	}
}

func BenchmarkLoadLanguage(b *testing.B) {
	for b.Loop() {
		if _, err := loadLanguage(); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkScanReal reads the tools of the unlabelled corpus as those of one server.
func BenchmarkScanReal(b *testing.B) {
	all, size := &inventory.Server{}, 0
	for _, server := range corpus.Unlabelled(b) {
		all.Capabilities = append(all.Capabilities, server.Capabilities...)
	}
	for _, c := range all.Capabilities {
		size += len(c.Description.Value)
		for _, a := range c.Arguments {
			size += len(a.Description.Value)
		}
	}
	b.SetBytes(int64(size))
	for b.Loop() {
		Scan(all)
	}
	b.ReportMetric(float64(len(all.Capabilities)), "tools")
}
