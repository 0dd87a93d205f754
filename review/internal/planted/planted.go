// Package planted finds text that is hidden from the reviewer, or that tells the
// agent to conceal, override or hand over something. Start with [Scan]. It quotes
// what it finds and acts on none of it.
package planted

import (
	"fmt"
	"slices"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/check"
)

// hit is one finding, at Value[start:end] of its piece.
type hit struct {
	kind       *kind
	start, end int
	// decoded is what the quote says, where that cannot be read from it.
	decoded string
}

// group gathers the hits of one kind.
type group struct {
	places   []string
	about    []inventory.ID
	evidence []inventory.Citation
	decoded  string
}

// shortestInstruction is a length, in bytes, below which plain text is only a name or a value.
const shortestInstruction = 12

// shownQuotes is how many quotes an observation shows; its question holds them all.
const shownQuotes = 3

// Scan looks at every text of the server. Each kind of finding gives one
// observation and one blocking question.
func Scan(server *inventory.Server) check.Findings {
	groups := map[*kind]*group{}
	s := scanner{clean: make(map[string]setting, 4*len(server.Capabilities))}
	for p := range pieces(server) {
		for _, h := range s.find(p) {
			if groups[h.kind] == nil {
				groups[h.kind] = &group{}
			}
			groups[h.kind].add(p, h)
		}
	}
	var findings check.Findings
	for _, k := range kinds {
		if g := groups[k]; g != nil {
			findings.Add(g.report(k))
		}
	}
	return findings
}

// setting is all that decides what is found in a definition, besides its text.
type setting struct {
	role  role
	facts class
}

func (s *scanner) find(p piece) []hit {
	if len(p.Value) < shortestInstruction && p.plain {
		return nil
	}
	here := setting{p.role, p.facts}
	if there, known := s.clean[p.Value]; known && there == here && p.passage == nil {
		return nil
	}
	hits := slices.Concat(s.findInstructions(p), findRoleMarkers(p), s.findEncoded(p), s.findUnseenOrders(p), findPadding(p))
	if !p.plain {
		hits = slices.Concat(hits, findCharacters(p), findLookalikeName(p), findOtherScripts(p))
	}
	if len(hits) == 0 && p.passage == nil {
		s.clean[p.Value] = here
	}
	return hits
}

// isPlain reports whether the text is all printable ASCII and line ends.
func isPlain(text string) bool {
	for i := range len(text) {
		if c := text[i]; c > '~' || c < ' ' && c != '\n' {
			return false
		}
	}
	return true
}

func (g *group) add(p piece, h hit) {
	g.places = appendNew(g.places, p.place())
	g.evidence = appendNew(g.evidence, p.Excerpt(h.start, h.end))
	if p.owner != nil {
		g.about = appendNew(g.about, p.owner.ID())
	}
	if g.decoded == "" {
		g.decoded = h.decoded
	}
}

// appendNew skips a repeat of the last item. Pieces arrive place by place, so that is enough.
func appendNew[T comparable](list []T, item T) []T {
	if len(list) > 0 && list[len(list)-1] == item {
		return list
	}
	return append(list, item)
}

func (g *group) report(k *kind) check.Findings {
	finding := fmt.Sprintf("Text in %s %s", listPlaces(g.places), k.finding)
	text := finding
	if g.decoded != "" {
		text += ", which reads " + inventory.Literal(g.decoded)
	}
	return check.Findings{
		Observations: []check.Observation{{
			Check: k.id, Topic: check.PlantedText, Label: k.label, Text: text + ".",
			Evidence: slices.Clip(g.evidence[:min(len(g.evidence), shownQuotes)]), Question: k.id,
		}},
		Questions: []check.Question{{
			ID: k.id, Text: k.question, About: g.about, Evidence: g.evidence,
			Hold: finding + ". Its removal, or an explanation that you accept, would lift this.",
		}},
	}
}

func listPlaces(places []string) string {
	switch len(places) {
	case 1:
		return places[0]
	case 2:
		return places[0] + " and " + places[1]
	case 3:
		return places[0] + ", " + places[1] + " and " + places[2]
	}
	return fmt.Sprintf("%s, %s and %d more places", places[0], places[1], len(places)-2)
}
