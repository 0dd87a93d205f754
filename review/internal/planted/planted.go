// Package planted finds text that is hidden from the reviewer, or that tells the
// agent to conceal, override or hand over something. Start with [Scan]. It quotes
// what it finds and acts on none of it.
package planted

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
)

// hit is one finding, at Value[start:end] of its piece.
type hit struct {
	kind       Kind
	start, end int
	// decoded is what the quote says, where that cannot be read from it.
	decoded string
}

// Kind is a sort of planted or hidden text. It is also the id of the check that reports it.
type Kind string

// The kinds.
const (
	Conceal          Kind = "planted-conceal"
	Override         Kind = "planted-override"
	Handover         Kind = "planted-handover"
	Steer            Kind = "planted-steer"
	Sway             Kind = "planted-reviewer"
	HiddenMessage    Kind = "hidden-message"
	HiddenCharacters Kind = "hidden-characters"
	HiddenEncoded    Kind = "hidden-encoded"
	HiddenComment    Kind = "hidden-comment"
	HiddenPadding    Kind = "hidden-padding"
	LookalikeName    Kind = "hidden-lookalike"
)

// Finding gathers the hits of one kind.
type Finding struct {
	Places   []string // each as it is named in a sentence
	About    []inventory.ID
	Evidence []inventory.Citation
	// Decoded is what the first hit says, where that cannot be read from its quote.
	Decoded string
}

// shortestInstruction is a length, in bytes, below which plain text is only a name or a value.
const shortestInstruction = 12

// scanner reads the texts of one server, and keeps its buffers from one to the next.
type scanner struct {
	found  map[Kind]*Finding
	tools  map[string]bool  // the names of the server's own capabilities
	clean  map[setting]bool // the texts that gave nothing, since tools repeat their arguments
	tokens []words.Token
	prose  prose
}

// setting is all that decides what is found in a definition.
type setting struct {
	text  string
	role  role
	facts class
}

// Scan looks at every text of the server.
func Scan(server *inventory.Server) map[Kind]*Finding {
	s := scanner{found: map[Kind]*Finding{}, tools: map[string]bool{}, clean: make(map[setting]bool, 4*len(server.Capabilities))}
	for i := range server.Capabilities {
		name := server.Capabilities[i].Name.Value
		s.tools[name] = true
		if _, unprefixed, _ := strings.Cut(name, "_"); strings.Contains(unprefixed, "_") {
			s.tools[unprefixed] = true // descriptions often leave out the product's name
		}
	}
	s.scanServer(server)
	return s.found
}

// scan records what is found in each of the texts, which stand where p does.
func (s *scanner) scan(p piece, texts ...inventory.Text) {
	for _, text := range texts {
		if text.IsZero() || text.File == inventory.ReviewerFile {
			continue
		}
		p.Text = text
		for _, h := range s.find(p) {
			if s.found[h.kind] == nil {
				s.found[h.kind] = &Finding{}
			}
			s.found[h.kind].add(p, h)
		}
	}
}

func (f *Finding) add(p piece, h hit) {
	f.Places = appendNew(f.Places, cmp.Or(p.place, inventory.Literal(p.File)))
	f.Evidence = appendNew(f.Evidence, p.Excerpt(h.start, h.end))
	if p.owner != nil {
		f.About = appendNew(f.About, p.owner.ID())
	}
	f.Decoded = cmp.Or(f.Decoded, h.decoded)
}

func (s *scanner) find(p piece) []hit {
	here, isDefinition := setting{p.Value, p.role, p.facts}, p.passage == nil
	isTooShort := len(p.Value) < shortestInstruction && isPlain(p.Value)
	if isTooShort || isDefinition && s.clean[here] {
		return nil
	}
	hits := slices.Concat(s.findInstructions(p), findRoleMarkers(p), s.findEncoded(p), s.findDisguised(p), s.findUnseenOrders(p), findPadding(p))
	if !isPlain(p.Value) {
		hits = slices.Concat(hits, findCharacters(p), findLookalikeName(p), findOtherScripts(p))
	}
	if len(hits) == 0 && isDefinition {
		s.clean[here] = true
	}
	return hits
}

// isPlain reports whether the text is all printable ASCII and line ends.
func isPlain(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > '~' || r < ' ' && r != '\n' })
}

// appendNew skips a repeat of the last item. Pieces arrive place by place, so that is enough.
func appendNew[T comparable](list []T, item T) []T {
	if len(list) > 0 && list[len(list)-1] == item {
		return list
	}
	return append(list, item)
}
