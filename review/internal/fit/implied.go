package fit

import (
	"slices"

	"github.com/mcpvet/mcpvet/review/internal/fit/lexicon"
	"github.com/mcpvet/mcpvet/review/internal/fit/task"
)

func actionsNamed(names ...string) lexicon.Actions {
	actions := make(lexicon.Actions, len(names))
	for i, name := range names {
		actions[i] = lexicon.Named(name)
	}
	return actions
}

// implications lists the demands that follow from a stated one.
func (d demand) implications() []demand {
	var implied []demand
	kinds := d.actions.Kinds()
	switch {
	case d.further:
	case d.consultsWriting():
		implied = append(implied, d.implying(toFindWriting, "search"), d.implying(toReadWriting, "read"))
	case kinds&lexicon.Look == 0 && kinds&(lexicon.Change|lexicon.Remove) != 0 || d.actions.Has("translate"):
		implied = append(implied, d.implying(beforeChanging, "read", "list"))
	}
	for _, word := range d.words {
		switch {
		case word.every && word.place > task.Modifier && !word.Is(lexicon.Time|lexicon.Light):
			implied = append(implied, d.implying(toCoverAll, "list").about(word))
		case word.fresh && word.place > task.Modifier && kinds&lexicon.Changing != 0:
			implied = append(implied, d.implying(toMakeNew, "create").about(word))
		}
	}
	return implied
}

// consultsWriting reports whether the demand is to learn something from a handbook, a wiki or the like.
func (d demand) consultsWriting() bool {
	if kinds := d.actions.Kinds(); kinds != 0 && kinds&lexicon.Look == 0 || d.actions.Has("list") && d.Many && !d.asksQuestions() {
		return false
	}
	return slices.ContainsFunc(d.words, func(w placed) bool {
		return w.Is(lexicon.Writing) && (w.place == task.Head && !w.Is(lexicon.Container) || d.asksQuestions())
	})
}

func (d demand) asksQuestions() bool {
	return d.request.Word.Key == "answer" || slices.ContainsFunc(d.words, isQuestion)
}

func isQuestion(w placed) bool { return w.Key == "question" || w.Key == "answer" }

func (d demand) implying(why implication, actions ...string) demand {
	d.implied, d.actions, d.verb, d.further, d.Added = why, actionsNamed(actions...), nil, false, false
	if why == toFindWriting || why == toReadWriting {
		at := slices.IndexFunc(d.words, func(w placed) bool { return w.Is(lexicon.Writing) })
		d = d.about(d.words[at])
		d.Many, d.Deep = why == toFindWriting, why == toReadWriting
	}
	return d
}

// about makes one word the whole object of the demand.
func (d demand) about(word placed) demand {
	d.Text, d.Brief, d.Subject = word.noun, word.noun, word.noun
	d.Many, d.Deep, d.Fresh = d.implied == toCoverAll, false, d.implied == toMakeNew
	word.weight, word.place = 1, task.Head
	d.words = []placed{word}
	return d
}
