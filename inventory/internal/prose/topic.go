package prose

import (
	"slices"
	"strings"
	"unicode"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/words"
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

func (t topic) is(topics ...topic) bool { return slices.Contains(topics, t) }

func (t topic) kind() Kind {
	switch t {
	case resources:
		return Resource
	case prompts:
		return Prompt
	}
	return Tool
}

func topicOf(title string) topic {
	all, v := titleWords(title), vocabulary()
	saysTools := v.Tool.HasAny(all) || words.HasAny(title, "工具", "ツール")
	isSamplePrompts := v.Example.HasAny(all) && v.Prompt.HasAny(all)
	isOthersTools := saysTools && v.OtherTool.HasAny(all) && len(all) <= 3
	promisesList := v.Tool.Has(lastOf(all)) || v.Listing.HasAny(all)
	listsTools := saysTools && (promisesList || !v.Aside.HasAny(all))
	isBriefAside := len(all) <= 2 && v.BriefAside.HasAny(all)
	switch {
	case v.Foreign.HasAny(all) || isSamplePrompts || isOthersTools:
		return foreign
	case len(all) <= 4 && v.Input.Has(lastOf(all)):
		return inputs
	case listsTools || slices.Equal(all, []string{"what", "it", "can", "do"}):
		return tools
	case v.Aside.HasAny(all) || v.Example.HasAny(all) || isBriefAside:
		return aside
	case namesList(all, v.Prompt):
		return prompts
	case namesList(all, v.Resource):
		return resources
	case v.Operation.HasAny(all):
		return operations
	}
	return anything
}

// namesList is true for "Available resources" and "Resource templates", but not "Resource limits".
func namesList(title []string, nouns lexicon.Set) bool {
	at := slices.IndexFunc(title, nouns.Has)
	endsThere := at == len(title)-1 || vocabulary().AfterKind.Has(title[at+1])
	return at >= 0 && len(title) <= 4 && endsThere
}

// topicUnder combines the headings above a block.
func topicUnder(above []outline.Title, outermost topic) topic {
	current := outermost
	for _, title := range above {
		next := topicOf(title.Text)
		headsList := next.is(resources, prompts) || next == tools && len(titleWords(title.Text)) <= 3
		switch {
		case next == anything, title.Level == 1 && !headsList, current == foreign && next != tools:
		case current == tools && namesGroup(title, next), current.is(resources, prompts) && next == operations:
		default:
			current = next
		}
	}
	return current
}

// namesGroup is true for a heading such as "Configuration" that, within a list of tools, only sorts them.
func namesGroup(title outline.Title, alone topic) bool {
	all, v := titleWords(title.Text), vocabulary()
	switch alone {
	case aside:
		return !v.Example.HasAny(all) && !v.Setting.HasAny(all)
	case resources, prompts:
		return title.Level > 2 && len(all) > 1 && !v.Listing.HasAny(all)
	case foreign:
		return len(all) > 1 && (among("build", all...) || among("todo", all...))
	}
	return alone == operations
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
	all, v := titleWords(plain), vocabulary()
	promisesList := v.Tool.Has(lastOf(all)) || v.Listing.HasAny(all) || among("names", all...)
	isAboutOneTool := strings.Contains(plain, "` tool ") && !among("tools", all...)
	switch found := topicOf(plain); {
	case found == tools && len(all) > 0 && len(all) <= 4 && !promisesList:
		return anything
	case len(all) <= 4 && !found.is(operations, aside):
		return found
	case v.Foreign.HasAny(all):
		return foreign
	case v.Input.HasAny(all), isAboutOneTool, v.Setting.HasAny(all) && !v.Tool.HasAny(all):
		return inputs
	case v.Tool.HasAny(all) && v.Listing.HasAny(all):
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
	if words.HasAnyPrefix(title.Text, "<", "!") {
		return span.Span{}
	}
	title, _, _ = title.Cut("](")
	isOrnament := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != ')' && r != '@' }
	title = title.SkipWhile(isOrnament)
	return title.Slice(0, len(strings.TrimRightFunc(title.Text, isOrnament)))
}
