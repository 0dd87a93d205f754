package deployment

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
)

// ListedWrites quotes, by name, the words that list a tool among those that
// write: under a heading or a lead that says so, or in a run of names after such words.
func ListedWrites(server *inventory.Server) map[string]inventory.Citation {
	listed, isTool := map[string]inventory.Citation{}, toolNames(server)
	note := func(name string, quote inventory.Citation) { listed[name] = cmp.Or(listed[name], quote) }
	var lead inventory.Citation
	for _, p := range server.Passages {
		names := namesIn(p.Value[:min(len(p.Value), 200)])
		switch {
		case len(names) == 0, p.Kind == inventory.Code, p.Kind == inventory.Comment:
		case isTool[names[0]]:
			if p.Kind == inventory.Heading && !slices.ContainsFunc(p.Headings, func(above string) bool { return strings.Contains(above, lead.Quote) }) {
				lead = inventory.Citation{}
			}
			if stated(lead) {
				note(names[0], lead)
			}
		case p.Kind == inventory.TableRow, isInList(p) && !mayLead(p.Value):
			readRuns(p.Text, isTool, note)
		default:
			lead = readRuns(p.Text, isTool, note)
		}
	}
	return listed
}

// isInList is true of a tool's own paragraph, and of a label such as "**Board tools:**". Neither ends a list.
func isInList(p inventory.Passage) bool {
	isLabel := strings.HasPrefix(p.Value, "**") && strings.HasSuffix(p.Value, "**") && !strings.Contains(p.Value, "\n")
	return p.Kind == inventory.Paragraph && (isLabel || p.OfCapability)
}

// mayLead spares most passages the reading of their sentences.
func mayLead(text string) bool {
	return words.HasAny(strings.ToLower(text), "write", "read", "mutat", "destructive", "modify")
}

// readRuns notes the tools that directly follow words such as "write tools". It quotes those words if they end the text and lead on.
func readRuns(text inventory.Text, isTool map[string]bool, note func(string, inventory.Citation)) (lead inventory.Citation) {
	if !mayLead(text.Value) {
		return lead
	}
	var last sentence
	for _, said := range readSentences(text) {
		if last = said.onSetting(); !last.Has(cue.WriteList) {
			continue
		}
		lead = last.Cite(cue.WriteList)
		run := text.Value[last.find(cue.WriteList).End:last.end]
		if before, after, found := strings.Cut(run, ":"); found && !strings.Contains(before, "`") && !last.Has(cue.OtherList) {
			run = after
		}
		for name := range strings.FieldsFuncSeq(run, words.SeparatesNames) {
			if isTool[name] {
				from := last.find(cue.WriteList).Start
				_, rest, _ := strings.Cut(text.Value[from:], name)
				note(name, text.Excerpt(from, len(text.Value)-len(strings.TrimPrefix(rest, "`"))))
			} else if !lists.Among(name, "and", "-", "such", "as", "like", "e", "g") {
				break
			}
		}
	}
	leadsOn := strings.HasSuffix(strings.TrimRight(text.Value, "* \n"), ":") || !isSentence(strings.Trim(text.Value, "# "))
	if !leadsOn || !last.Has(cue.WriteList, cue.SaidWithholds) || last.Has(cue.OtherList) {
		return inventory.Citation{}
	}
	return lead
}
