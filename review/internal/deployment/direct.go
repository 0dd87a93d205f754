package deployment

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
)

// hearDirectStatements applies the first statement of the reviewer or a ticket that says anything.
// A file's counts only where the rest of the material is silent, since it has been read with the rest.
func (p *Place) hearDirectStatements(statements []inventory.Text) {
	id := &p.Identity
	for _, text := range statements {
		byReviewer := text.File == inventory.ReviewerFile
		at := p.blockAt(text.File, text.Line)
		if fillsSilence := !id.documented() && !at.aside && p.isSubjectOf(at.sites); !byReviewer && !fillsSilence {
			continue
		}
		told, none, open := readDirectStatement(text)
		switch {
		case len(told) > 0:
			id.Direct, id.Told = text.Cite(), told
		case none:
			id.Direct, id.None = text.Cite(), text.Cite()
		case !open && byReviewer:
			id.Direct = text.Cite() // a mechanism that has no cue
		default:
			id.Pending = text.Cite()
			continue
		}
		return
	}
}

// NamesMechanism reports whether a statement on authentication names a mechanism, or none.
func NamesMechanism(statement string) bool {
	told, none, _ := readDirectStatement(inventory.Text{Value: statement})
	return len(told) > 0 || none
}

// readDirectStatement reads clause by clause, so that "API key; expiry unknown" names a mechanism.
func readDirectStatement(text inventory.Text) (told Credentials, none, open bool) {
	clauses := strings.FieldsFunc(text.Value, func(r rune) bool { return strings.ContainsRune(";,(\n", r) })
	if len(words.NameWords(text.Value)) == 0 && len(text.Value) < 4 || strings.HasSuffix(text.Value, "?") {
		return nil, false, true
	}
	for i, clause := range clauses {
		cues := cue.In(clause)
		for _, name := range namesIn(clause) {
			if kindOfName(name) != "" {
				cues = append(cues, rolesOf(name)...)
			}
		}
		switch {
		case slices.Contains(cues, cue.Pending):
			if i == 0 || len(words.NameWords(clause)) == 1 {
				return nil, false, true
			}
		case slices.Contains(cues, cue.None) || slices.Contains(cues, cue.BareNone) && i == 0:
			none = true
		default:
			for _, m := range mechanisms {
				if slices.Contains(cues, m.kind) && (m.kind != cue.AnyCredential || len(told) == 0) {
					told.add(m, "", text.Cite())
				}
			}
		}
	}
	return told, none, false
}
