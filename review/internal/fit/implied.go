package fit

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/fit/lexicon"
	"github.com/mcpvet/mcpvet/review/internal/fit/task"
)

// implication is a reason for a demand that the task does not spell out.
type implication int

const (
	stated         implication = iota
	beforeChanging             // to correct a page is also to read it
	toReadEach                 // to review tickets is to read each one
	toCoverAll                 // "on every switch" and "from merged pull requests" need a list
	toMakeNew                  // "on a new branch" needs a branch to be created
	toFindWriting              // to answer from a handbook is to search it
	toReadWriting              // and to read what is found
	toOpenPage                 // a browser has to be sent to a page before it can act there
)

func actionsNamed(names ...string) lexicon.Actions {
	actions := make(lexicon.Actions, len(names))
	for i, name := range names {
		actions[i] = lexicon.Named(name)
	}
	return actions
}

// expand returns a stated demand with those that follow from it.
func (x *Index) expand(d demand) []demand {
	demands := []demand{d}
	kinds, head := d.actions.Kinds(), d.head()
	if d.Added && d.further && kinds&(lexicon.Look|lexicon.Make) == 0 && kinds != 0 && slices.Equal(d.actions, d.request.Actions) {
		// "An invoice with the right tax rate" is one change, for which a value may have to be looked up or added.
		if head < 0 {
			return nil
		}
		return []demand{d.implying(toCoverAll, head, "list"), d.implying(toMakeNew, head, "add")}
	}
	switch writing := d.writing(); {
	case writing >= 0:
		if !d.words[writing].isUsed() && (writing == head || d.asksQuestions()) && !isAny(d.request.Word.Key, "reply", "respond") {
			demands = nil // the task's own words would only match by accident
		}
		demands = append(demands, d.implying(toReadWriting, writing, "read"), d.implying(toFindWriting, writing, "search"))
	case d.request.Word.Key == "manage":
		for _, action := range []string{"list", "create"} { // it leaves deleting to be asked for
			d.actions = actionsNamed(action)
			demands = append(demands, d)
		}
		demands[0].actions = actionsNamed("manage", "update")
	case head < 0 || d.further:
	case d.words[head].Is(lexicon.Folder) && d.request.Verb != "" && d.request.Word.Is(lexicon.Perusing):
		demands = []demand{d.implying(toReadWriting, head, "read")}
	case kinds&(lexicon.Look|lexicon.Create) == 0 && kinds&(lexicon.Change|lexicon.Remove) != 0 && !d.usesScreen() || d.actions.Has("translate"):
		demands = append(demands, d.implying(beforeChanging, head, "read", "list"))
	case d.Many && d.actions.Has("analyse") && !d.actions.Has("calculate"):
		demands = append(demands, d.implying(toCoverAll, head, "list"))
	case d.Many && d.request.Verb != "" && d.request.Word.Is(lexicon.Perusing) && d.words[head].Is(lexicon.Container) && !d.words[head].Is(lexicon.Light):
		demands = append(demands, d.implying(toReadWriting, head, "read"))
	case d.Many && d.request.Verb != "" && (d.request.Word.Is(lexicon.Perusing) || d.Deep && kinds == lexicon.Look):
		demands = append(demands, d.implying(toReadEach, head, "read"))
	}
	for i, word := range d.words {
		switch {
		case word.Is(lexicon.Folder) && word.last && kinds&lexicon.Look != 0:
			demands = append(demands, d.implying(toCoverAll, i, "list"))
		case word.place <= task.Modifier || word.Is(lexicon.Time|lexicon.Light):
		case word.link == task.Every, word.link == task.Source && kinds&(lexicon.Create|lexicon.Make) != 0 && word.Plural:
			demands = append(demands, d.implying(toCoverAll, i, "list"))
		case word.link == task.New && (kinds&lexicon.Changing != 0 || d.request.Word.Key == "write up"),
			word.link == task.About && d.actions.Has("save") && !word.isDefinite():
			demands = append(demands, d.implying(toMakeNew, i, "create"))
		}
	}
	if page := slices.IndexFunc(d.words, func(w placed) bool { return w.Is(lexicon.Page) }); x.browses && page >= 0 {
		demands = append(demands, d.implying(toOpenPage, page, "navigate"))
		if d.actions.Has("crawl") || kinds == lexicon.Look && page != head && d.words[page].link == task.Source {
			demands = append(demands, d.implying(toReadWriting, page, "read"))
		} else if page == head && kinds&lexicon.Look != 0 && !d.actions.Has("navigate") {
			demands = append(demands, d.implying(toReadWriting, page, "read"))
			if !slices.ContainsFunc(d.words, func(w placed) bool { return w.isUsed() && !w.Is(lexicon.Page) }) {
				demands = demands[1:] // any tool of a browser mentions pages
			}
		}
	}
	return demands
}

func (d *demand) head() int {
	return slices.IndexFunc(d.words, func(w placed) bool { return w.place == task.Head })
}

func (d *demand) usesScreen() bool {
	return slices.ContainsFunc([]string{"click", "type", "gesture", "select", "connect", "commit", "stage"}, d.actions.Has)
}

// writing finds the handbook, wiki or the like from which the demand is to learn something, or returns -1.
func (d *demand) writing() int {
	if kinds := d.actions.Kinds(); kinds != 0 && kinds&lexicon.Look == 0 {
		return -1
	}
	questions, head := d.asksQuestions(), d.head()
	source := slices.IndexFunc(d.words, func(w placed) bool { return w.link == task.Source && w.Is(lexicon.Writing) })
	if questions && source >= 0 {
		return source
	}
	return slices.IndexFunc(d.words, func(w placed) bool {
		if !w.last || !w.Is(lexicon.Writing) && (!questions || !w.Is(lexicon.Container) || w.Is(lexicon.Light)) {
			return false
		}
		if questions || w.isUsed() {
			return questions
		}
		// In "the specifications of a ship" and "a note on prices", the server's own thing is what is read.
		ofSomething := slices.ContainsFunc(d.words, func(other placed) bool {
			return other.place == task.Near && other.last && other.isUsed() && !other.Is(lexicon.Store)
		})
		return (w.place != task.Head || !ofSomething) && (w.place == task.Head || !d.words[max(head, 0)].isUsed() && !w.Is(lexicon.Container))
	})
}

func (d *demand) asksQuestions() bool {
	return d.request.Word.Key == "answer" || slices.ContainsFunc(d.words, isQuestion)
}

func isQuestion(w placed) bool { return w.Key == "question" || w.Key == "answer" }

// implying makes a demand whose whole object is the noun that ends at one of d's words.
func (d demand) implying(why implication, noun int, actions ...string) demand {
	word := d.words[noun]
	many := why == toCoverAll || why == toFindWriting || why == beforeChanging && d.Many
	d.Part = task.Part{Text: word.noun, Brief: word.noun, Subject: word.noun, Many: many, Deep: why == toReadWriting ||
		why == toReadEach, Fresh: why == toMakeNew}
	d.implied, d.actions, d.verb, d.further = why, actionsNamed(actions...), nil, false
	word.weight, word.place = 1, task.Head
	words := []placed{word}
	for _, modifier := range d.words[:noun] {
		if strings.HasPrefix(word.noun, modifier.noun) && modifier.isUsed() {
			modifier.weight, modifier.place = 0.8*weightOf(&modifier.Term), task.Modifier
			words = append(words, modifier)
		}
	}
	d.words = words
	return d
}

// admits reports whether a capability is of the sort that an implied demand calls for.
func (d *demand) admits(p *profile) bool {
	word := d.words[0]
	isAbout := slices.ContainsFunc(word.links, func(l link) bool {
		// A synonym will do only if the server lacks the word itself.
		return (p.nameHead == l.id || slices.Contains(p.covers, l.id)) && (l.closeness >= lexicon.Derived ||
			l.closeness >= lexicon.Synonym && word.Is(lexicon.Folder) || (l.closeness >= lexicon.Synonym || word.link == task.About) && !word.isUsed())
	})
	reads := p.reads && (!p.changes() || p.switches)
	switch d.implied {
	case toOpenPage:
		return p.navigates
	case toFindWriting:
		return reads && p.lists && (p.searches && p.general ||
			word.at(p.number).name > 0 && (p.searches || !slices.ContainsFunc(p.Arguments, func(a inventory.Argument) bool { return a.Required })))
	case toReadWriting:
		return p.givesText || reads && !p.lists && isAbout
	case toMakeNew:
		return isAbout && slices.Contains(p.actions, d.actions[0]) && !p.onlyReads()
	case toCoverAll:
		return isAbout && reads && p.lists && (!word.Is(lexicon.Folder) || word.link == task.Every || len(p.Arguments) > 0)
	case toReadEach:
		return isAbout && reads && !p.lists
	}
	return isAbout && reads
}
