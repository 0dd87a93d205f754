package prose

import (
	"slices"
	"strings"
	"unicode"

	"github.com/mcpvet/mcpvet/inventory/internal/outline"
	"github.com/mcpvet/mcpvet/inventory/internal/span"
)

// topic is what a heading or a label says that the text under it lists.
type topic int

const (
	anything topic = iota
	tools
	resources
	prompts
	operations // a word such as "API" or "Commands", which often means tools
	inputs
	aside   // outside a list of tools it lists something else, but it also names groups of tools
	foreign // never this server's tools
)

func (t topic) kind() Kind {
	switch t {
	case resources:
		return Resource
	case prompts:
		return Prompt
	}
	return Tool
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text[:min(len(text), 300)]), func(r rune) bool { return !unicode.IsLetter(r) })
}

func topicOf(title string) topic {
	all := words(title)
	has := func(set wordSet) bool { return set.hasAny(all) }
	isTools := has(toolWords) || strings.Contains(title, "工具") || strings.Contains(title, "ツール")
	switch {
	case has(foreignWords) || has(exampleWords) && has(promptWords) || isTools && has(otherToolWords) && len(all) <= 3:
		return foreign
	case len(all) > 0 && len(all) <= 4 && inputWords.has(all[len(all)-1]):
		return inputs
	case slices.Equal(all, []string{"what", "it", "can", "do"}), isTools && (!has(asideWords) || toolWords.has(all[len(all)-1]) || has(listingWords)):
		return tools
	case has(asideWords) || has(exampleWords) || len(all) <= 2 && has(briefAsideWords):
		return aside
	case namesList(all, promptWords):
		return prompts
	case namesList(all, resourceWords):
		return resources
	case has(operationWords):
		return operations
	}
	return anything
}

// namesList is true for "Available resources" and "Resource templates", but not "Resource limits".
func namesList(title []string, nouns wordSet) bool {
	at := slices.IndexFunc(title, nouns.has)
	return at >= 0 && len(title) <= 4 && (at == len(title)-1 || wordSet(" templates template reference uris list and provided available ").has(title[at+1]))
}

// topicUnder combines the headings above a block. Within a list of tools, a
// heading such as "Configuration" is only the name of a group.
func topicUnder(above []outline.Title, outermost topic) topic {
	current := outermost
	for _, title := range above {
		switch next := topicOf(title.Text); {
		case title.Level == 1 && (next != tools || len(words(title.Text)) > 3) && next != resources && next != prompts:
		case current == foreign && next != tools, next == anything:
		case current == tools && (next == operations || next == aside && !exampleWords.hasAny(words(title.Text)) && !settingWords.hasAny(words(title.Text))):
		case current == tools && (next == resources || next == prompts) && title.Level > 2 && len(words(title.Text)) > 1 && !listingWords.hasAny(words(title.Text)):
		case current == tools && next == foreign && len(words(title.Text)) > 1 && wordSet(" build todo ").hasAny(words(title.Text)):
		case (current == resources || current == prompts) && next == operations:
		default:
			current = next
		}
	}
	return current
}

// introduces reads a line such as "The server has these tools:" as a topic for the list under it.
func introduces(paragraph span.Span) topic {
	line := paragraph.Text[strings.LastIndexByte(paragraph.Text, '\n')+1:]
	plain := strings.Trim(line, "*_ ")
	if !strings.HasSuffix(plain, ":") && (plain == line || len(plain) > 40) {
		return anything
	}
	if at := strings.LastIndex(plain, ". "); at >= 0 {
		plain = plain[at:]
	}
	all := words(plain)
	switch found := topicOf(plain); {
	case len(all) == 0:
		return found
	case found == tools && len(all) <= 4 && !toolWords.has(all[len(all)-1]) && !listingWords.hasAny(all) && !slices.Contains(all, "names"):
		return anything
	case len(all) <= 4 && found != operations && found != aside:
		return found
	case foreignWords.hasAny(all):
		return foreign
	case inputWords.hasAny(all) || settingWords.hasAny(all) && !toolWords.hasAny(all):
		return inputs
	case toolWords.hasAny(all) && listingWords.hasAny(all):
		return tools
	}
	return anything
}

// PlainTitle is a heading without the pictures, badges and emphasis around its words.
func PlainTitle(title span.Span) span.Span {
	for _, decoration := range [...]string{"[![", "![", "<"} {
		if at := strings.Index(title.Text, decoration); at > 0 {
			title = title.Slice(0, at)
		}
	}
	if strings.HasPrefix(title.Text, "<") || strings.HasPrefix(title.Text, "!") {
		return span.Span{}
	}
	title, _, _ = title.Cut("](")
	isOrnament := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != ')' && r != '@' }
	title = title.From(len(title.Text) - len(strings.TrimLeftFunc(title.Text, isOrnament)))
	return title.Slice(0, len(strings.TrimRightFunc(title.Text, isOrnament)))
}
