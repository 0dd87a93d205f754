package prose

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/inventory/internal/outline"
	"github.com/mcpvet/mcpvet/inventory/internal/span"
)

// Setting is a variable, a flag or a header that documentation describes.
type Setting struct {
	Name, Description, Value span.Span
	Required                 bool
}

// Settings finds the settings that open a table row, a list item or a heading, and
// those that code blocks assign or list as help.
func Settings(blocks []outline.Block) []Setting {
	var settings []Setting
	var columns []string
	for i := range blocks {
		switch block := &blocks[i]; {
		case block.IsHeader:
			columns = columnNames(block.Parts)
		case block.Kind == outline.Row:
			settings = append(settings, rowSettings(block.Parts, columns)...)
		case block.Kind == outline.Code:
			settings = append(settings, codeSettings(block)...)
		case block.Kind == outline.Heading || block.OpensItem:
			settings = append(settings, itemSettings(block, blocks[i+1:])...)
		}
	}
	// Examples repeat one assignment many times.
	seen := map[[2]string]bool{}
	return slices.DeleteFunc(settings, func(s Setting) bool {
		key := [2]string{s.Name.Text, s.Value.Text}
		isRepeat := seen[key] && s.Description.IsEmpty()
		seen[key] = true
		return isRepeat
	})
}

func columnNames(cells []span.Span) []string {
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = strings.ToLower(cell.Trim("*`_:?").Text)
	}
	return names
}

// cutSettings splits off the names that text starts with, such as "`-r`, `--read-only`",
// and the value that follows one inside its code span.
func cutSettings(text span.Span) (names []Setting, rest span.Span) {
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
		if !isShortFlag && !isSetting(name.Text, inCode) {
			return names, rest
		}
		var value span.Span
		if rest = after; inCode {
			value, rest, _ = after.Cut("`")
		}
		if !isShortFlag {
			names = append(names, Setting{Name: name, Value: value.Trim(`="'`)})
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
	return strings.Contains(name, "_") || inCode && strings.Contains(" PORT HOST DEBUG TRANSPORT TOKEN READONLY KUBECONFIG PASSWORD ", " "+name+" ") ||
		inCode && strings.HasPrefix(name, "PG")
}

func rowSettings(cells []span.Span, columns []string) []Setting {
	var names []Setting
	var shared Setting
	for i, cell := range cells[:min(len(cells), len(columns))] {
		found, rest := cutSettings(cell)
		switch column := columns[i]; {
		case strings.Contains(column, "default") || column == "value" || column == "example" && shared.Value.IsEmpty():
			shared.Value = cell.Trim("`\"*-—")
		case strings.HasPrefix(column, "required"):
			shared.Required = affirms(cell.Text)
		case len(found) > 0 && (i == 0 || i < 3 && rest.Trim("*`").IsEmpty()):
			names = append(names, found...)
		case isDescriptionColumn(column) || shared.Description.IsEmpty() && strings.Contains(cell.Text, " "):
			shared.Description = cell
		}
	}
	return shared.named(names)
}

func isDescriptionColumn(column string) bool {
	for _, word := range [...]string{"desc", "purpose", "what", "summary", "meaning", "effect", "explanation"} {
		if strings.Contains(column, word) {
			return true
		}
	}
	return false
}

func affirms(cell string) bool {
	cell = strings.ToLower(strings.Trim(cell, " *`_.\ufe0f"))
	return strings.Contains(" yes y true required x ✅ ✓ ✔ ", " "+cell+" ") && cell != ""
}

func firstSpan(a, b span.Span) span.Span {
	if a.IsEmpty() {
		return b
	}
	return a
}

// named gives each of several names what is said of them all.
func (s Setting) named(names []Setting) []Setting {
	names = names[:min(len(names), mostSharing)]
	for i := range names {
		names[i].Description, names[i].Required, names[i].Value = s.Description, s.Required, firstSpan(s.Value, names[i].Value)
	}
	return names
}

func itemSettings(block *outline.Block, following []outline.Block) []Setting {
	names, rest := cutSettings(block.Words())
	if len(names) == 0 {
		return nil
	}
	setting := Setting{Description: rest.TrimLeft("*`" + separators)}
	opening, _, _ := setting.Description.Bracketed()
	setting.Required = strings.EqualFold(firstSpan(opening, closingNote(rest)).Trim("*").Text, "required")
	if setting.Description.IsEmpty() && len(following) > 0 && following[0].Kind == outline.Paragraph &&
		(block.Kind == outline.Heading || following[0].Depth > block.Depth || !following[0].OpensItem) {
		setting.Description = following[0].Span
	}
	return setting.named(names)
}

// codeSettings reads assignments, with the comment beside or above each, and lines of --help.
func codeSettings(block *outline.Block) []Setting {
	var settings []Setting
	var above span.Span
	continued := false
	for _, line := range block.Parts {
		line = line.Trim("")
		statement, comment, _ := line.Cut(" #")
		if strings.HasPrefix(statement.Text, "export ") || strings.HasPrefix(statement.Text, "set ") {
			_, statement, _ = statement.Cut(" ")
		}
		name, value, assigned := statement.Cut("=")
		usage, help, spaced := line.Cut("  ")
		switch {
		case assigned && isSetting(name.Text, true) && IsVariable(name.Text):
			settings = append(settings, Setting{Name: name, Value: firstWord(value), Description: firstSpan(comment.Trim("#"), above)})
		case spaced && !continued && strings.HasPrefix(usage.Text, "-"):
			names, _ := cutSettings(usage)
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
	if strings.HasPrefix(text.Text, `"`) || strings.HasPrefix(text.Text, "'") {
		end, text = text.Text[:1], text.From(1)
	} else if strings.HasPrefix(text.Text, "<") {
		return text.Trim(`\`)
	}
	word, _, _ := text.Cut(end)
	return word
}
