package program

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// Text is a string in the parts that it is put together from.
type Text []Part

// Part is a piece of one literal, or a gap.
type Part struct {
	Value string
	// At is the literal or, for a gap, the expression that could not be followed.
	At    *Node
	IsGap bool
}

// Gap is how [Text.String] shows what is computed at run time.
const Gap = "…"

func (t Text) String() string {
	var s strings.Builder
	for _, part := range t {
		s.WriteString(part.Value)
	}
	return s.String()
}

// IsWhole reports whether the text is known from start to end.
func (t Text) IsWhole() bool {
	return len(t) > 0 && !slices.ContainsFunc(t, func(part Part) bool { return part.IsGap })
}

// IsStated reports whether any of the text is written out.
func (t Text) IsStated() bool {
	return slices.ContainsFunc(t, func(part Part) bool { return !part.IsGap && strings.TrimSpace(part.Value) != "" })
}

// Text resolves a string. A setting with a default, as in getenv("PREFIX", "x"), stands for its default.
func (p *Program) Text(v Value) (t Text) {
	if v.Node == nil {
		return nil
	}
	defer p.leave()
	if p.enter() {
		v = p.Eval(v)
		switch {
		case v.Is(String|Number) && p.spend(len(v.Text)/16):
			return Text{{Value: v.Text, At: v.Node}}
		case v.Is(Template), v.IsOp("+"):
			for _, part := range v.Kids {
				t = append(t, p.Text(v.To(part))...)
			}
		case v.IsOp("%") && v.Kid(1).Is(List):
			t = p.formatted(v.Part(0), v.To(v.with(Call, "", nil).add(v.Kid(1).Kids...)), '%')
		case v.IsOp("%"):
			t = p.formatted(v.Part(0), v.To(v.with(Call, "", nil, v.Kid(1))), '%')
		case v.Is(Call):
			t = p.computed(v)
		}
	}
	if t == nil {
		return Text{{Value: Gap, At: v.Node, IsGap: true}}
	}
	return t
}

// computed follows the string functions of the languages and their libraries.
func (p *Program) computed(call Value) Text {
	subject, arguments := call.Part(0).Part(0), call
	if subject.Node == nil || subject.Is(Name) && slices.Contains([]string{"strings", "fmt", "textwrap", "inspect", "String", "heredoc"}, subject.Text) {
		subject, arguments = call.Part(1), call.To(call.with(Call, "", call.From(1)...))
	}
	switch call.Word() {
	case "trim", "trimStart", "trimEnd", "strip", "lstrip", "rstrip", "TrimSpace", "toString", "String", "_", "byte", "list",
		"dedent", "Dedent", "outdent", "stripIndent", "stripIndents", "source", "codeBlock", "cleandoc", "raw", "Doc":
		return p.Text(subject)
	case "getdoc":
		return p.Text(Docstring(p.Eval(subject)))
	case "toLowerCase", "lower", "ToLower":
		return p.changed(subject, strings.ToLower)
	case "toUpperCase", "upper", "ToUpper":
		return p.changed(subject, strings.ToUpper)
	case "replace", "replaceAll", "ReplaceAll":
		old, replacement := p.Text(arguments.Part(1)), p.Text(arguments.Part(2))
		from, to := old.String(), replacement.String()
		if inner := strings.TrimSuffix(strings.TrimPrefix(from, "/"), "/g"); old.IsWhole() && old[0].At.Is(Number) && regexp.QuoteMeta(inner) == inner {
			from = inner
		} else if !old.IsWhole() || old[0].At.Is(Number) || !replacement.IsWhole() || from == "" {
			return append(p.Text(subject), Part{At: call.Node, IsGap: true})
		}
		return p.changed(subject, func(s string) string {
			if !p.spend(strings.Count(s, from) * len(to) / 16) {
				return s
			}
			return strings.ReplaceAll(s, from, to)
		})
	case "format":
		return p.formatted(subject, arguments, '{')
	case "Sprintf":
		return p.formatted(subject, arguments, '%')
	case "join", "Join":
		switch library := p.Root(subject); {
		case library.Is(Import) && library.Text == "path" && call.File.Language == source.Go: // also of URIs
			return p.interleaved(call.To(call.with(List, "", call.From(1)...)), At(call.with(String, "/")))
		case library.Is(Import): // of files
			return nil
		case call.File.Language == source.Python:
			return p.interleaved(arguments.Part(1), subject)
		}
		return p.interleaved(subject, arguments.Part(1))
	}
	return p.fallback(call)
}

var settingKey = lexicon.Pattern(`^[A-Z][A-Z0-9_]+$`)

// fallback returns the default of a setting, or of a text that is looked up by its key.
func (p *Program) fallback(call Value) Text {
	if stated := p.Field(call, "default"); stated.Node != nil {
		return p.Text(stated)
	}
	if call.Word() == "Field" && !call.Kid(1).Is(Pair) {
		return p.Text(call.Part(1))
	}
	if key := p.Eval(call.Part(1)); len(call.Kids) == 3 && key.Is(String) && settingKey().MatchString(key.Text) {
		return p.Text(call.Part(2))
	}
	return nil
}

func (p *Program) changed(subject Value, change func(string) string) Text {
	t := p.Text(subject)
	for i := range t {
		t[i].Value = change(t[i].Value)
	}
	return t
}

func (p *Program) interleaved(list, separator Value) (t Text) {
	for i, item := range p.Items(list) {
		if i > 0 {
			t = append(t, p.Text(separator)...)
		}
		t = append(t, p.Text(item)...)
	}
	return t
}

var placeholder = lexicon.Pattern(`%[sdvq]|\{\w*\}`)

// formatted fills the placeholders of a pattern with the arguments of a call.
func (p *Program) formatted(pattern, call Value, opening byte) (t Text) {
	next := 1
	for _, part := range p.Text(pattern) {
		from := 0
		for _, at := range placeholder().FindAllStringIndex(part.Value, -1) {
			written := part.Value[at[0]:at[1]]
			argument := p.Field(call, strings.Trim(written, "{}"))
			if argument.Node == nil && written[0] == opening {
				argument, next = call.Part(next), next+1
			}
			if argument.Node != nil && p.spend(1) {
				t = append(append(t, Part{Value: part.Value[from:at[0]], At: part.At}), p.Text(argument)...)
				from = at[1]
			}
		}
		part.Value = part.Value[from:]
		t = append(t, part)
	}
	return t
}
