package inventory

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/netname"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory/internal/outline"
	"github.com/mcpvet/mcpvet/inventory/internal/prose"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// Limits on one piece of documentation. The longest real READMEs have about a fortieth of this.
const (
	maxProseBytes = 4 << 20
	maxProseLines = 100_000
)

// readDocumentation reads a README, a ticket or a typed list.
func (r *reading) readDocumentation(text Text) {
	first := len(r.Passages)
	blocks := r.addBlocks(text)
	if r.err != nil {
		return
	}
	doc := prose.Document{Whole: text.span(), Blocks: blocks, IsToolList: isListName(text.File)}
	isPublished := isREADME(text.File) || r.file.IsFurther
	doc.IsTyped = !isPublished && (words.HasAny(stem(text.File), "ticket", "request", "intake", "issue") || prose.LooksTyped(doc.Whole, blocks))
	r.readEntries(text, doc, r.Passages[first:])
	if r.isDocumentation = !doc.IsTyped; r.isDocumentation {
		r.recognise("documentation")
		r.readTitle(text, blocks)
	} else {
		r.recognise(formatText)
		r.readFields(r.ticketFields(text, blocks))
	}
	r.readRegistryMarker(text)
	for _, found := range prose.Settings(blocks, func(block int) bool { return r.Passages[first+block].OfCapability }) {
		r.Settings = append(r.Settings, Setting{Kind: settingKind(found), Name: text.part(found.Name), Description: text.part(found.Description),
			Value: text.part(found.Value), Default: text.part(found.Default), Required: found.Required})
	}
	r.readCode(text, blocks)
	r.isIncidental = len(r.formats) == 1 && len(r.lists)+len(r.examples)+len(r.fields) == 0 &&
		!words.HasAny(strings.ToLower(text.Value), "mcp", "model context protocol", "tool", "server")
}

// FurtherPage is what a page that [source.File.IsFurther] marks is read as.
const FurtherPage = "further documentation"

// readFurtherPage keeps a page's prose, its settings and the addresses of a hosted service. Its other
// samples and its lists are as often of a proxy, a client or a custom tool as of the server.
func readFurtherPage(file source.File) *reading {
	page := reading{file: file}
	if page.readDocumentation(wholeFile(file.Document)); page.err != nil {
		return &reading{file: file, skipped: "past the limits for documentation"}
	}
	hosted := lists.Where(page.examples, func(e example) bool {
		host := netname.Host(e.deployments[0].URL.Value)
		return words.HasAny(file.Name(), "remote", "hosted") && netname.IsDomain(host) && !words.HasAny(host, "example", "your", "company")
	})
	return &reading{file: file, formats: []string{FurtherPage}, isDocumentation: true,
		Server: Server{Passages: page.Passages, Settings: page.Settings}, examples: hosted}
}

// readEntries adds the capabilities of a document, and marks their passages, of which each block has one.
func (r *reading) readEntries(text Text, doc prose.Document, passages []Passage) {
	entries, ok := prose.Entries(doc)
	if !ok || len(entries) > maxCapabilities {
		r.tooManyCapabilities(text.File)
		return
	}
	l := list{origin: Documented, definitions: lists.Map(entries, text.definition)}
	if doc.IsTyped {
		l.origin = Declared
	}
	for _, extent := range gather(entries, func(entry prose.Entry) []prose.Extent { return entry.Extents }) {
		for i := extent.First; i <= extent.Last; i++ {
			passages[i].OfCapability = true
		}
	}
	r.addByKind(l)
}

// addBlocks adds a passage for each block of Markdown.
func (r *reading) addBlocks(text Text) []outline.Block {
	if len(text.Value) > maxProseBytes || strings.Count(text.Value, "\n") > maxProseLines {
		r.pastLimit(text.File, 0, "is past the limit for documentation of %d MiB or %d lines", maxProseBytes>>20, maxProseLines)
		return nil
	}
	if line, found := outline.TooDeep(text.Value, tree.MaxDepth); found {
		r.pastLimit(text.File, text.Line+min(line, len(text.breaks)), "nests deeper than the limit of %d levels", tree.MaxDepth)
		return nil
	}
	blocks := outline.Parse(text.Value)
	var headings []string
	for _, block := range blocks {
		if !slices.EqualFunc(headings, block.Above, func(heading string, title outline.Title) bool { return heading == title.Text }) {
			headings = lists.Map(block.Above, func(title outline.Title) string { return title.Text })
		}
		r.Passages = append(r.Passages, Passage{Text: text.part(block.Span), Kind: passageKinds[block.Kind], Headings: headings})
	}
	return blocks
}

var passageKinds = [...]PassageKind{
	outline.Paragraph: Paragraph, outline.Heading: Heading, outline.Row: TableRow,
	outline.Code: Code, outline.HTML: HTML, outline.Comment: Comment,
}

func (r *reading) addPassages(kind PassageKind, texts ...Text) {
	for _, text := range appendStated(nil, texts...) {
		r.Passages = append(r.Passages, Passage{Text: text, Kind: kind})
	}
}

func settingKind(found prose.Setting) SettingKind {
	switch name := found.Name.Text; {
	case found.InQuery:
		return URLParameter
	case found.IsOption:
		return Option
	case strings.HasPrefix(name, "-"):
		return Flag
	case prose.IsVariable(name):
		return Variable
	}
	return Header
}

// readRegistryMarker reads the registry name that PyPI and NuGet packages put in their README.
func (r *reading) readRegistryMarker(text Text) {
	if _, marked, found := text.span().Cut("mcp-name:"); found {
		line, _, _ := marked.TrimLeft("").Cut("\n")
		name, _, _ := line.Cut(" ")
		name, _, _ = name.Cut("-->")
		r.Provenance.RegistryNames = appendStated(r.Provenance.RegistryNames, text.part(name.Trim("`")))
	}
}

// readTitle takes the first heading for a name, and the first sentence under it for a description.
func (r *reading) readTitle(text Text, blocks []outline.Block) {
	at := slices.IndexFunc(blocks, func(block outline.Block) bool { return block.Kind == outline.Heading })
	if at < 0 || blocks[at].Level > 2 {
		return
	}
	if titlesREADME := isREADME(text.File) && blocks[at].Level == 1; !titlesREADME && !strings.Contains(blocks[at].Text, "MCP") {
		return
	}
	id := identity{authority: byHeading, name: text.part(prose.PlainTitle(blocks[at].Words()))}
	for _, block := range blocks[at+1 : min(len(blocks), at+8)] {
		if block.Kind == outline.Paragraph && block.Depth == 0 && !strings.ContainsAny(block.Text[:1], "[!<*_") && strings.Count(block.Text, " ") > 3 {
			id.description = text.part(block.Span)
			break
		}
	}
	r.identities = append(r.identities, id)
}
