package deployment

import (
	"slices"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
)

// Near quotes the passages that come nearest to a topic, for when none states anything on it.
func (f *Facts) Near(topic lexicon.Cue) []inventory.Citation { return f.near[topic] }

// readNear looks at sentences first, and then at the words inside the names of settings.
func readNear(f *Facts) map[lexicon.Cue][]inventory.Citation {
	const most = 2
	near := map[lexicon.Cue][]inventory.Citation{}
	add := func(cues []lexicon.Cue, cite func(lexicon.Cue) inventory.Citation) {
		for _, c := range cues {
			if !cue.IsTopic(c) || len(near[c]) == most {
				continue
			}
			quote := cite(c)
			if !slices.ContainsFunc(near[c], func(had inventory.Citation) bool { return had.File == quote.File && had.Line == quote.Line }) {
				near[c] = append(near[c], f.WholeLine(quote))
			}
		}
	}
	addName := func(name string, cite func(lexicon.Cue) inventory.Citation) {
		add(cue.OfDocumentation().Cues(words.SplitName(name)), cite)
	}
	prose := lists.Where(f.statements, statement.isProse)
	for _, s := range prose {
		add(s.Cues(), s.Cite)
	}
	for _, d := range f.Deployments {
		for _, s := range d.Settings {
			for _, said := range readSentences(s.Description) {
				add(said.Cues(), said.Cite)
			}
			addName(s.Name.Value, func(lexicon.Cue) inventory.Citation { return s.Name.Cite() })
		}
	}
	for _, s := range prose {
		for _, name := range codeSpans(s.String()) {
			addName(name, func(lexicon.Cue) inventory.Citation { return s.CiteWords(name) })
		}
	}
	return near
}
