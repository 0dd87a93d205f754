package fit

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
)

// need is a required argument that picks out a thing by its identifier.
type need struct {
	argument, thing string
	// names are the words of its description, which may say where it comes from: "the id from find_page".
	names []string
}

func (t *tool) needs() []need {
	var needs []need
	for i := range t.Arguments {
		a := &t.Arguments[i]
		name := words.SplitName(a.Name.Value)
		last := len(name) - 1
		names := strings.FieldsFunc(a.Description.Value, words.SeparatesNames)
		switch {
		case !a.Required || !isTopLevel(a) || last < 0 || !isIn(vocabulary().Lookups.Identifiers, name[last]):
		case last > 0:
			needs = append(needs, need{a.Name.Value, name[last-1].Lemma, names})
		case name[0].Lemma == "id" && t.subject() != "":
			needs = append(needs, need{a.Name.Value, t.subject(), names})
		}
	}
	return needs
}

// comesFrom reports whether the argument's description names this read-only tool. A name of one word could be any word.
func (n need) comesFrom(t *tool) bool {
	return t.Kind == inventory.Tool && t.unread == "" && t.onlyReads() && len(t.name) > 1 && slices.Contains(n.names, t.Name.Value) && !t.requires(n.thing)
}

func (n need) isGivenBy(t *tool) bool {
	return n.comesFrom(t) || t.name.says(n.thing) && !t.requires(n.thing)
}

// subject is the last word of its name that is no verb of reading: "loan" for list_loans and loans_list.
func (t *tool) subject() string {
	for _, word := range slices.Backward(t.name.content()) {
		if !isIn(vocabulary().Acts.Read, word) && !isIn(vocabulary().Lookups.Listing, word) {
			return word.Lemma
		}
	}
	return ""
}

// lists reports whether it returns things of a kind, without being told which.
func (t *tool) lists(thing string) bool {
	if t.Kind != inventory.Tool || t.unread != "" || !t.name.says(thing) || !t.onlyReads() {
		return false
	}
	isPlural := slices.ContainsFunc(t.name, func(word words.Token) bool { return word.Lemma == thing && word.Form == words.S })
	givesSeveral := isPlural || t.name.has(vocabulary().Lookups.Listing)
	return givesSeveral && t.subject() == thing && !t.requires(thing)
}

func (t *tool) requires(thing string) bool {
	return slices.ContainsFunc(t.needs(), func(n need) bool { return n.thing == thing })
}

// addLookUps finds, for each identifier that a needed tool requires, a read-only tool that can supply it.
func (m *matching) addLookUps() {
	var queue []int
	for i, d := range m.decisions {
		if d.ground.verdict() == Yes {
			queue = append(queue, i)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		needer := queue[0]
		for _, n := range m.tools[needer].needs() {
			source := m.lookUpFor(n, needer)
			if source < 0 {
				continue
			}
			d, t := &m.decisions[source], &m.tools[source]
			// One that needs a further identifier is only worth having if that is to hand.
			strays := slices.ContainsFunc(t.needs(), func(own need) bool { return !m.tools[needer].requires(own.thing) })
			switch certain := n.comesFrom(t) || t.lead.says(n.thing) && !strays; {
			case certain && d.ground != lookUp:
				*d, queue = decision{ground: lookUp, argument: n.argument}, append(queue, source)
			case !certain && d.ground == unrelated:
				*d = decision{ground: possibleLookUp, argument: n.argument}
			}
			if !slices.Contains(d.supports, needer) {
				d.supports = append(d.supports, needer)
			}
		}
	}
}

// lookUpFor returns the plainest tool that lists the thing, or -1 if there is none or a needed tool already gives it.
func (m *matching) lookUpFor(n need, needer int) int {
	source := -1
	for i := range m.tools {
		t, d := &m.tools[i], &m.decisions[i]
		switch {
		case i == needer, d.mayBeBanned, len(d.bans) > 0 && d.ground.verdict() != Yes:
		case d.ground > lookUp && n.isGivenBy(t):
			return -1
		case source >= 0 && n.comesFrom(&m.tools[source]):
		case n.comesFrom(t), t.lists(n.thing) && (source < 0 || len(t.name) < len(m.tools[source].name)):
			source = i
		}
	}
	return source
}
