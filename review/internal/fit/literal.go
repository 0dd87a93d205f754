package fit

import (
	"slices"

	"github.com/mcpvet/mcpvet/internal/words"
)

// addLiteralReaders admits a close call that only reads, and is described with a step's own verb and object.
// The reader tends to give a step one tool, and so serves half of "list the shelves and loans".
func (m *matching) addLiteralReaders() {
	for i := range m.tools {
		t, d := &m.tools[i], &m.decisions[i]
		if d.ground == near && !d.mayBeBanned && t.onlyReads() && t.isSpeltOutBy(m.weighed[d.steps[0]].words) && !m.hasLiteralTool(d.steps[0], t.subject()) {
			*d = m.admit(i, d.steps[:1])
		}
	}
}

func (t *tool) isSpeltOutBy(step phrase) bool {
	isLacking := func(word words.Token) bool { return !step.says(word.Lemma) && !isIn(vocabulary().Acts.Read, word) }
	return len(t.verbs().sharedWith(step[:min(len(step), 1)])) > 0 && t.lead.says(t.subject()) && !slices.ContainsFunc(t.name.content(), isLacking)
}

func (m *matching) hasLiteralTool(step int, thing string) bool {
	for i, d := range m.decisions {
		if t := &m.tools[i]; d.serves(step) && t.subject() == thing && t.isSpeltOutBy(m.weighed[step].words) {
			return true
		}
	}
	return false
}
