package doc

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
)

// The fixed labels of a drawing.
const (
	UserLabel    = "User"
	ClientLabel  = "Client and agent"
	ServerLabel  = "MCP server"
	ReturnsLabel = "comes back"
)

// Drawing is the flow of data from the user through the client and the server to
// other services. Its labels are single lines of visible text, and may be empty.
type Drawing struct {
	Link    string // between client and server
	Server  string // where the server runs
	Edges   []Edge
	Returns string // outsiders' text that can come back
}

// Edge is one destination of the server.
type Edge struct {
	To, Caption string
	Excluded    bool
}

// Verbatim draws the flow with ASCII characters, from the top down.
func (d Drawing) Verbatim() Verbatim {
	lines := []string{
		"[" + UserLabel + "] <--> [" + ClientLabel + "]",
		"              ^",
		"              |  " + d.Link,
		"              v",
		"            [" + labelled(ServerLabel, d.Server) + "]",
	}
	for _, e := range d.Edges {
		arrow := "+---> "
		if e.Excluded {
			arrow = "+ - > "
		}
		lines = append(lines, "              "+arrow+labelled("["+e.To+"]", e.Caption))
	}
	if d.Returns != "" {
		lines = append(lines, "              +<--- "+labelled(ReturnsLabel, d.Returns))
	}
	return Verbatim(strings.Join(lists.Map(lines, func(line string) string { return strings.TrimRight(line, " ") }), "\n"))
}

func labelled(label, detail string) string {
	if detail == "" {
		return label
	}
	return label + ": " + detail
}
