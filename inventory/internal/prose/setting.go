package prose

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory/internal/outline"
	"github.com/mcpvet/mcpvet/inventory/internal/span"
)

// Setting is a variable, a flag, a header or an option that documentation describes.
type Setting struct {
	Name, Description, Value, Default span.Span
	Required                          bool
	// IsOption is true of a plain word, which only its list shows to be a setting. InQuery places it in an address.
	IsOption, InQuery bool
}

// Settings finds the settings that open a table row, a list item or a heading, and those that
// code blocks assign or list as help. A block that isEntry of a capability holds no options.
func Settings(blocks []outline.Block, isEntry func(block int) bool) (settings []Setting) {
	var columns []column
	var list optionList
	seen := map[[2]string]bool{} // examples repeat one assignment many times
	for i := range blocks {
		block := &blocks[i]
		list.follow(block)
		listsOptions := (list.ofOptions || list.inQuery) && !isEntry(i)
		var found []Setting
		switch {
		case block.IsHeader:
			columns = lists.Map(block.Parts, readColumn)
		case block.Kind == outline.Row:
			found = rowSettings(block.Parts, columns, listsOptions)
		case block.Kind == outline.Code:
			found = codeSettings(block)
		case block.Kind == outline.HTML && !isEntry(i):
			found = fieldSettings(block, blocks[i+1:])
		case block.Kind == outline.Heading || block.OpensItem:
			found = itemSettings(block, blocks[i+1:], listsOptions)
		}
		for _, s := range found {
			if key := [2]string{s.Name.Text, s.Value.Text}; !seen[key] || !s.Description.IsEmpty() {
				seen[key], s.InQuery = true, s.IsOption && list.inQuery
				settings = append(settings, s)
			}
		}
	}
	return settings
}

// optionList is what the heading and the words that lead to a list say of its plain words.
type optionList struct{ ofOptions, inQuery bool }

func (l *optionList) follow(block *outline.Block) {
	isLead := block.Kind == outline.Paragraph && block.Depth == 0 || block.IsHeader
	if block.Kind != outline.Heading && !isLead {
		return
	}
	said := titleWords(block.Text)
	if block.Kind == outline.Heading {
		*l = optionList{ofOptions: vocabulary().Option.HasAny(said)}
	}
	phrase := strings.Join(said, " ")
	isOfBackend := words.HasAny(phrase, "dsn", "connection string")
	l.inQuery = l.inQuery || words.HasAny(phrase, "query param", "url param", "query string") && !isOfBackend
}

// cutSettings splits off the names that text starts with, such as "`-r`, `--read-only`",
// and the value that follows one inside its code span. Among options, the first may be any word in code.
func cutSettings(text span.Span, amongOptions bool) (names []Setting, rest span.Span) {
	rest = text
	for {
		opened := rest.TrimLeft("*`,/")
		if len(names) > 0 && strings.HasPrefix(opened.Text, "or ") {
			opened = opened.From(len("or ")).TrimLeft("*`")
		}
		dashes := len(opened.Text) - len(strings.TrimLeft(opened.Text, "-"))
		name, after := cutName(opened.From(dashes))
		name = opened.Slice(0, dashes+len(name.Text))
		inCode := opened.At > text.At && text.Text[opened.At-text.At-1] == '`'
		isShortFlag := dashes == 1 && len(name.Text) == 2
		isPlain := !isShortFlag && !isSetting(name.Text, inCode)
		isOption := isPlain && amongOptions && inCode && len(names) == 0 && IsName(name.Text) && !isFileName(name.Text) && words.HasAnyPrefix(after.Text, "`", "=")
		if isPlain && !isOption {
			return names, rest
		}
		var value span.Span
		if rest = after; inCode {
			value, rest, _ = after.Cut("`")
		}
		if !isShortFlag {
			names = append(names, Setting{Name: name, Value: value.Trim(`="'`), IsOption: isOption})
		}
	}
}

func isSetting(name string, inCode bool) bool {
	switch {
	case strings.HasPrefix(name, "--"):
		return len(name) > 3 && isLetter(name[2])
	case strings.HasPrefix(name, "X-") || name == "Authorization":
		return inCode
	case !IsVariable(name):
		return false
	}
	return inCode || strings.Contains(name, "_")
}

func rowSettings(cells []span.Span, columns []column, amongOptions bool) []Setting {
	var names []Setting
	var shared Setting
	for i, cell := range lists.First(cells, len(columns)) {
		found, rest := cutSettings(cell, amongOptions && i == 0)
		isNameColumn := i == 0 || i < 3 && rest.Trim("*`").IsEmpty()
		switch column := columns[i].name; {
		case strings.Contains(column, "default"):
			shared.Value, shared.Default = cell.Trim("`\"*-—"), cell
		case column == "value" || column == "example" && shared.Value.IsEmpty():
			shared.Value = cell.Trim("`\"*-—")
		case strings.HasPrefix(column, "required"):
			shared.Required = affirms(cell.Text)
		case len(found) > 0 && isNameColumn:
			names = append(names, found...)
		case isDescriptionColumn(column) || shared.Description.IsEmpty() && strings.Contains(cell.Text, " "):
			shared.Description = cell
		}
	}
	return shared.named(names)
}

func isDescriptionColumn(column string) bool { return vocabulary().Column.Description.Within(column) }

func affirms(cell string) bool {
	return vocabulary().Yes.Has(strings.ToLower(strings.Trim(cell, " *`_.\ufe0f")))
}

func firstSpan(a, b span.Span) span.Span {
	if a.IsEmpty() {
		return b
	}
	return a
}

// named gives each of several names what is said of them all.
func (s Setting) named(names []Setting) []Setting {
	names = lists.First(names, mostSharing)
	for i := range names {
		names[i].Description, names[i].Required, names[i].Default = s.Description, s.Required, s.Default
		names[i].Value = firstSpan(s.Value, names[i].Value)
	}
	return names
}

// mostDetails is how many of the items under a setting are searched for its default.
const mostDetails = 6

func itemSettings(block *outline.Block, following []outline.Block, amongOptions bool) []Setting {
	names, rest := cutSettings(block.Words(), amongOptions)
	if len(names) == 0 {
		return nil
	}
	setting := Setting{Description: rest.TrimLeft("*`" + separators)}
	opening, _, _ := setting.Description.Bracketed()
	setting.Required = strings.EqualFold(firstSpan(opening, closingNote(rest)).Trim("*").Text, "required")
	next := nextParagraph(following)
	if isOwn := block.Kind == outline.Heading || next.Depth > block.Depth || !next.OpensItem; isOwn {
		setting.Description = firstSpan(setting.Description, next.Span)
	}
	for _, detail := range lists.First(following, mostDetails) {
		if detail.Depth <= block.Depth {
			break
		}
		if label, value, _ := detail.Cut(":"); labelKey(label.Text) == "default" {
			setting.Default = value.TrimLeft("*")
		}
	}
	return setting.named(names)
}

// nextParagraph is the first of some blocks if that is a paragraph, and else empty.
func nextParagraph(blocks []outline.Block) outline.Block {
	if len(blocks) == 0 || blocks[0].Kind != outline.Paragraph {
		return outline.Block{}
	}
	return blocks[0]
}

// fieldSettings reads an MDX component such as <Field name="--port" default="80">, which its content describes.
func fieldSettings(tag *outline.Block, following []outline.Block) []Setting {
	attribute := func(key string) span.Span {
		_, rest, _ := tag.Cut(" " + key + `="`)
		value, _, _ := rest.Cut(`"`)
		return value
	}
	name := firstSpan(attribute("path"), attribute("name"))
	isOption := !isSetting(name.Text, true)
	description := nextParagraph(following).Span
	if isName := !isOption || IsName(name.Text); !isName || attribute("type").IsEmpty() || description.IsEmpty() {
		return nil
	}
	return []Setting{{Name: name, IsOption: isOption, Default: attribute("default"), Description: description}}
}

// codeSettings reads assignments, with the comment beside or above each, and lines of --help.
func codeSettings(block *outline.Block) (settings []Setting) {
	var above span.Span
	continued := false
	for _, line := range block.Parts {
		line = line.Trim("")
		statement, comment, _ := line.Cut(" #")
		name, value, assigned := statement.Skip("export ", "set ").Cut("=")
		usage, help, spaced := line.Cut("  ")
		switch {
		case assigned && IsVariable(name.Text):
			settings = append(settings, Setting{Name: name, Value: firstWord(value), Description: firstSpan(comment.Trim("#"), above)})
		case spaced && !continued && strings.HasPrefix(usage.Text, "-"):
			names, _ := cutSettings(usage, false)
			settings = append(settings, Setting{Description: help.Trim("#")}.named(names)...)
		}
		if above, continued = (span.Span{}), strings.HasSuffix(line.Text, `\`); strings.HasPrefix(line.Text, "#") {
			above = line.Trim("#")
		}
	}
	return settings
}

func firstWord(text span.Span) span.Span {
	end := " "
	if words.HasAnyPrefix(text.Text, `"`, "'") {
		end, text = text.Text[:1], text.From(1)
	} else if strings.HasPrefix(text.Text, "<") {
		return text.Trim(`\`)
	}
	word, _, _ := text.Cut(end)
	return word
}
