package prose

import (
	"cmp"
	"strings"

	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory/internal/span"
)

// Parameter is an input that a signature or a list names.
type Parameter struct {
	Name, Description, Default span.Span
	Path, Type                 string
	Required, CatchAll         bool
	Choices                    []span.Span
}

// Parameters reads a list on one line: `path, limit: int = 10, tag?` or "id (required), tag (optional)".
func Parameters(list span.Span) (parameters []Parameter) {
	between := ",;\n|"
	if strings.ContainsAny(list.Text, ":=") {
		between = ",;\n" // the bar may join types or choices
	}
	for _, written := range list.Split(between) {
		if parameter, ok := inlineParameter(written); ok {
			parameters = append(parameters, parameter)
		}
	}
	return parameters
}

func inlineParameter(written span.Span) (Parameter, bool) {
	declared, fallback, hasDefault := written.Cut("=")
	name, detail := cutName(declared.TrimLeft("[{*`\"'"))
	if name.IsEmpty() || name.Text == "self" || name.Text == "ctx" || saysNone(written.Text) {
		return Parameter{}, false
	}
	detail = detail.TrimLeft("`*\"'")
	p := Parameter{Name: name, Path: name.Text, Default: fallback.Trim("\"'`"), Required: true}
	inside, after, hasNote := detail.Bracketed()
	switch {
	case hasNote:
		p.readNote(inside)
		p.Description = after.Trim(separators)
	case strings.HasPrefix(strings.TrimPrefix(detail.Text, "?"), ":") && SchemaType(detail.Trim("?:").Text) != "":
		p.Type = SchemaType(detail.Trim("?:").Text)
	case startsWithSeparator(detail.Text):
		p.Description = detail.Trim(separators)
	case SchemaType(name.Text) != "" && IsName(detail.Text):
		p.Name, p.Path, p.Type = detail, detail.Text, SchemaType(name.Text)
	case SchemaType(detail.Text) != "":
		p.Type = SchemaType(detail.Text)
	case detail.Trim("?:]}.").Text != "" && !strings.HasPrefix(detail.Text, "?") && !strings.HasPrefix(written.Text, "`"):
		return Parameter{}, false // a phrase
	}
	p.CatchAll = strings.HasPrefix(written.Text, "**") && strings.Count(written.Text, "**") == 1
	isOptional := hasDefault || p.CatchAll || written.Text[0] == '[' || strings.HasPrefix(detail.Text, "?") || strings.Contains(detail.Text, "Optional[")
	p.Required = p.Required && !isOptional
	return p, true
}

// readNote reads the words in brackets beside a parameter, such as "string, optional".
// It reports whether any of them gave a type or a need.
func (p *Parameter) readNote(note span.Span) (understood bool) {
	for _, part := range note.Split(",;") {
		part = part.Trim("*_")
		switch word := strings.ToLower(part.Text); {
		case words.HasAnyPrefix(word, "optional", "not required"):
			p.Required = false
			p.Type = cmp.Or(p.Type, SchemaType(word), SchemaType(strings.TrimPrefix(word, "optional")))
		case strings.HasPrefix(word, "required"):
			p.Required = !words.HasAny(word, " if ", " for ", " when ")
		case strings.HasPrefix(word, "default"):
			_, value, _ := part.Cut(" ")
			p.Required, p.Default = false, value.Trim(":=\"'`")
		case SchemaType(word) != "":
			p.Type = cmp.Or(p.Type, SchemaType(word))
			p.Required = p.Required && !strings.HasSuffix(word, "?")
		default:
			continue
		}
		understood = true
	}
	return understood
}

func saysNone(text string) bool {
	text = strings.ToLower(strings.Trim(text, " .()*_`"))
	return text == "n/a" || words.HasAnyPrefix(text+" ", "no ", "none ")
}

// SchemaType translates a type as people and programming languages write it; "" if it is none.
func SchemaType(written string) string {
	written = strings.TrimPrefix(strings.ToLower(strings.Trim(written, " `*_?")), "optional[")
	name, rest := written, ""
	if end := strings.IndexAny(written, "[]<| "); end >= 0 {
		name, rest = written[:end], written[end:]
	}
	joinsTypes := words.HasAnyPrefix(rest, " |", " or ") || strings.HasPrefix(rest, " of ") && strings.Count(rest, " ") <= 2
	if name = vocabulary().Type[name]; name == "" || strings.HasPrefix(rest, " ") && !joinsTypes {
		return ""
	}
	if strings.HasPrefix(rest, "[]") {
		return name + "[]"
	}
	return name
}
