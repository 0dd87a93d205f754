package deployment

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
)

// TakesToolNames needs evidence, because a setting named for tools often takes categories.
func (s *Setting) TakesToolNames(capabilities []inventory.Capability) bool {
	for _, example := range s.examples {
		name, _, _ := strings.Cut(example, ",")
		if slices.ContainsFunc(capabilities, func(c inventory.Capability) bool { return c.Name.Value == name }) {
			return true
		}
	}
	isSaidTo := stated(s.Says(cue.SaidToolNames)) || stated(s.Says(cue.SaidTools)) && !stated(s.Says(cue.SaidGroups))
	return isSaidTo && !s.Is(cue.Toolsets) && !s.isSwitch()
}

// GroupValue is the value of a setting for groups that selects the group of that heading, if the documentation spells one out.
func (f *Facts) GroupValue(s *Setting, heading string) string {
	spelt := strings.Split(strings.Join(s.examples, ","), ",")
	if i := slices.IndexFunc(spelt, func(value string) bool { return groupKey(value) == groupKey(heading) }); i >= 0 {
		return spelt[i]
	}
	return f.groupValues[groupKey(heading)]
}

func groupKey(name string) string { return strings.Join(words.NameWords(strings.ToLower(name)), "") }

// groupValues indexes the words in code that could be the name of a group.
func groupValues(docs Documentation) map[string]string {
	spelt := map[string]string{}
	for _, s := range docs.statements {
		for _, span := range codeSpans(s.String()) {
			if slices.Equal(namesIn(span), []string{span}) && span[0] != '-' && span == strings.ToLower(span) {
				spelt[groupKey(span)] = span
			}
		}
	}
	return spelt
}

// Container names, in the plural, what a setting confines the server to, or is empty.
func (s *Setting) Container() string {
	said := words.SplitName(s.Name)
	slices.Reverse(said) // the product's name comes first
	for _, sentence := range s.sentences() {
		said = words.AppendMarkdown(said, sentence.String())
	}
	for i := range said {
		if noun := said[i].Lemma; slices.Contains(cue.OfDescriptions().Cues(said[i:i+1]), cue.Container) {
			return strings.Replace(noun+"s", "ys", "ies", 1)
		}
	}
	return ""
}
