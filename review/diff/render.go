package diff

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// contextWords is how many unchanged words stand on each side of a change.
const contextWords = 4

// mostPlaces is how many sections or files a list names.
const mostPlaces = 40

// JSON returns the changes as one JSON document.
func (c Changes) JSON() ([]byte, error) { return text.JSON(c) }

// Markdown returns the changes for a person. Supplied words stand only in code spans.
func (c Changes) Markdown() []byte {
	var out bytes.Buffer
	server := "the server"
	if c.Server != "" {
		server = inventory.Literal(c.Server)
	}
	fmt.Fprintf(&out, "# MCP server review: changes to %s\n\n", server)
	if c.Lapsed != "" {
		fmt.Fprintf(&out, "The saved decision **lapsed** on %s.\n\n", c.Lapsed)
	}
	if !c.Changed {
		c.writeUnchanged(&out)
		return out.Bytes()
	}
	fmt.Fprintf(&out, "Capabilities: %d added, %d removed, %d renamed, %d changed. ", len(c.Added), len(c.Removed), len(c.Renamed), len(c.Modified))
	if c.Before.Decision == c.After.Decision {
		fmt.Fprintf(&out, "The suggestion is still **%s**.\n", c.After.Decision)
	} else {
		fmt.Fprintf(&out, "The suggestion was %s and is now **%s**.\n", c.Before.Decision, c.After.Decision)
	}

	section(&out, "Newly blocking", lists.Map(c.NewlyBlocking, asked))
	section(&out, "Server", lists.Map(c.Boundary, Difference.String))
	section(&out, "Documentation", firstOf(lists.Map(c.Sections, Place.String)))
	section(&out, "New in the code", firstOf(lists.Map(c.Conduct, Conduct.String)))
	section(&out, "Source code", firstOf(lists.Map(c.SourceFiles, Place.String)))
	section(&out, "Added", lists.Map(c.Added, added))
	section(&out, "Removed", lists.Map(c.Removed, named))
	section(&out, "Renamed", lists.Map(c.Renamed, modified))
	section(&out, "Changed", lists.Map(c.Modified, modified))
	section(&out, "Answers that reopen", c.Reopened)
	section(&out, "Not compared", c.NotCompared)
	return out.Bytes()
}

func (c Changes) writeUnchanged(out *bytes.Buffer) {
	if len(c.NotCompared) > 0 {
		out.WriteString("No change was found, but not everything could be compared.\n")
	} else {
		out.WriteString("No change since the review.\n")
	}
	fmt.Fprintf(out, "\nCompared: %s.\n", inventory.Literals(c.Compared, mostPlaces/4))
	if n := len(c.Reformatted); n > 0 {
		fmt.Fprintf(out, "%s %s only in order, formatting or parts that mcpvet does not read.\n",
			inventory.Literals(c.Reformatted, mostPlaces), text.Agree(n, "differs", "differ"))
	}
	section(out, "Not compared", slices.Concat(c.NotCompared, lists.Map(c.Skipped, func(s source.Skipped) string {
		return inventory.Literal(s.Name) + ", which the review skips."
	})))
	section(out, "Newly seen, and not part of any decision", slices.Concat(lists.Map(c.NewlyBlocking, asked), lists.Map(c.NewlySeen, added)))
}

func asked(q review.Question) string { return q.Text + cited(q.Evidence) }

func firstOf(items []string) []string {
	if len(items) <= mostPlaces {
		return items
	}
	return append(items[:mostPlaces], fmt.Sprintf("and %d more; `--format json` lists all", len(items)-mostPlaces))
}

func section(out *bytes.Buffer, heading string, items []string) {
	if len(items) > 0 {
		fmt.Fprintf(out, "\n## %s\n\n- %s\n", heading, strings.Join(items, "\n- "))
	}
}

func named(c Capability) string {
	name := inventory.Literal(c.Name)
	if c.FormerName != "" {
		name = inventory.Literal(c.FormerName) + " is now " + name
	}
	kind := strings.ReplaceAll(string(c.Kind), "_", " ")
	if c.InSubset {
		kind += ", **in the subset**"
	}
	return name + " (" + kind + ")"
}

func added(c Capability) string {
	return fmt.Sprintf("%s: %s; matches task: %s.%s", named(c), effects(c.Effects), c.Match, cited(c.Evidence))
}

func modified(c Capability) string {
	return strings.Join(append([]string{named(c)}, lists.Map(c.Differences, Difference.String)...), "\n  - ")
}

func cited(evidence []inventory.Citation) string {
	if len(evidence) == 0 {
		return ""
	}
	first := evidence[0]
	return " " + inventory.Literal(fmt.Sprintf("%s:%d", first.File, first.Line)) + " " + inventory.Literal(first.Quote)
}

// String words the difference in one line, with supplied words between backticks.
func (d Difference) String() string {
	switch {
	case d.Before == "" && d.After == "":
		return d.Field + ": changed"
	case d.Before == "":
		return d.Field + ": added " + inventory.Literal(d.After)
	case d.After == "":
		return d.Field + ": removed; it was " + inventory.Literal(d.Before)
	}
	before, after := changedWords(d.Before, d.After)
	return d.Field + ": " + inventory.Literal(before) + " → " + inventory.Literal(after)
}

// changedWords leaves out the long stretches with which both texts start and end.
func changedWords(before, after string) (string, string) {
	a, b := strings.Fields(before), strings.Fields(after)
	shorter := min(len(a), len(b))
	head, tail := 0, 0
	for head < shorter && a[head] == b[head] {
		head++
	}
	for head+tail < shorter && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	head, tail = max(0, head-contextWords), max(0, tail-contextWords)
	cut := func(words []string) string {
		return strings.Repeat("… ", min(head, 1)) + strings.Join(words[head:len(words)-tail], " ") + strings.Repeat(" …", min(tail, 1))
	}
	return cut(a), cut(b)
}
