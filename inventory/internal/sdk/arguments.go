package sdk

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/program"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// Argument is one input. Nested ones follow their parent.
type Argument struct {
	Path, Type, Format                  string
	Name, Description, Default, Pattern program.Text
	Enum                                []program.Text
	Required, Bounded                   bool
}

const (
	maxSchemaDepth = 40
	maxArguments   = 300 // of one tool
	maxNested      = 3
)

// schema collects arguments from JSON Schema, zod and its relatives, Python's types, Go's structs and Go's options.
type schema struct {
	*finder
	all       []*Argument
	isPartial bool
	depth     int
	steps     int
}

// slot is the value that is being described: an argument, or the items of one.
type slot struct {
	*Argument
	arrays string
}

func (s slot) prefix() string {
	if s.Path == "" {
		return ""
	}
	return s.Path + s.arrays + "."
}

func (r *reading) arguments(isPython bool) (all []Argument, isWhole bool) {
	s, top := &schema{finder: r.finder}, slot{Argument: &Argument{}}
	var stated program.Value
	for _, role := range [...]string{"inputSchema", "schema", "arguments"} {
		if len(s.all) == 0 && r.has(role) {
			stated, s.isPartial = r.part(role), false
			s.describe(r.called(stated), top)
		}
	}
	for _, option := range r.options {
		s.option(option, top)
	}
	isUnstated := stated.Node == nil && r.options == nil
	if isUnstated && r.handlers == nil {
		s.isPartial = r.has("spread") || isPython
	}
	for i, handler := range slices.Backward(r.handlers) {
		if isPython && isUnstated && i == len(r.handlers)-1 {
			s.parameters(handler, top)
		} else if len(s.all) == 0 && (isUnstated || s.isPartial) {
			s.lastStruct(handler, top)
		}
	}
	return lists.Map(s.all, func(a *Argument) Argument { return *a }), !s.isPartial
}

// property returns the argument of that name within a slot.
func (s *schema) property(name program.Text, in slot, isRequired bool) slot {
	path := in.prefix() + name.String()
	if at := slices.IndexFunc(s.all, func(a *Argument) bool { return a.Path == path }); at >= 0 {
		return slot{Argument: s.all[at]}
	}
	a := &Argument{Path: path, Name: name, Required: isRequired}
	if !name.IsWhole() || len(s.all) >= maxArguments {
		s.isPartial = s.isPartial || in.Path == ""
	} else {
		s.all = append(s.all, a)
	}
	return slot{Argument: a}
}

func (s *schema) describe(v program.Value, at slot) {
	const maxSteps = 20 * maxArguments
	s.depth++
	s.steps++
	defer func() { s.depth-- }()
	if v.Node == nil || s.depth > maxSchemaDepth || s.steps > maxSteps || strings.Count(at.Path, ".") > maxNested {
		return
	}
	switch v = s.Eval(v); v.Kind {
	case program.Object:
		s.object(v, at)
	case program.Class:
		s.class(v, at)
	case program.Call:
		s.call(v, at)
	case program.Index: // list[str]
		if v.Word() == "Optional" { // it may be None, but must be given
			s.describe(v.Part(1), at)
		} else {
			s.apply(v.Word(), at, v.Parts(1)...)
		}
	case program.List, program.Op:
		for _, item := range v.Parts(0) {
			s.listed(item, at)
		}
	case program.String, program.Template:
		if at.Path == "" {
			parsed := program.ParseValue(s.Text(v))
			s.isPartial = parsed == nil
			s.describe(program.At(parsed), at)
		}
	default:
		if v.IsMember("shape") {
			s.describe(v.Part(0), at)
		} else if !s.applyType(v.Word(), at) && at.Path == "" && !v.IsNull() {
			s.isPartial = true
		}
	}
}

// listed reads one of several alternatives or, for a prompt, one argument that names itself.
func (s *schema) listed(item program.Value, at slot) {
	if name := s.Field(item, "name"); name.Node != nil && at.Path == "" {
		at = s.property(s.Text(name), at, false)
		s.keywords(item, at)
		return
	}
	s.describe(item, at)
}

// object reads a JSON Schema, or a map from names to schemas.
func (s *schema) object(v program.Value, at slot) {
	isSchema := slices.ContainsFunc(s.Entries(v), func(entry program.Entry) bool {
		value := s.Eval(entry.Value)
		switch shapes().Keywords.of(entry.Key) {
		case "type", "description":
			return s.Text(value).IsStated()
		case "properties":
			return value.Is(program.Object) && s.Field(value, "description").Node == nil
		}
		return strings.HasSuffix(entry.Key, "Of") && value.Is(program.List)
	})
	if isSchema {
		s.keywords(v, at)
	} else {
		s.properties(v, at, true)
	}
}

func (s *schema) properties(v program.Value, at slot, isRequired bool) {
	if v = s.Eval(v); !v.Is(program.Object) {
		s.describe(v, at)
		return
	}
	for _, entry := range s.Entries(v) {
		if entry.Key == "" {
			s.describe(entry.Value, at)
		} else {
			s.describe(entry.Value, s.property(program.Text{{Value: entry.Key, At: entry.At}}, at, isRequired))
		}
	}
}

// keywords reads the keys of an object or a call. The list of required names goes last, as it refers to the others.
func (s *schema) keywords(v program.Value, at slot) {
	entries := s.Entries(v)
	for _, isLast := range [...]bool{false, true} {
		for _, entry := range entries {
			if keyword := shapes().Keywords.of(entry.Key); keyword != "" && (keyword == "required") == isLast {
				s.apply(entry.Key, at, entry.Value)
			}
		}
	}
}

// call reads one link of a chain such as z.string().optional(), or a call such as Field(description="…").
func (s *schema) call(v program.Value, at slot) {
	word, callee := v.Word(), s.Eval(v.Part(0))
	receiver := s.Eval(callee.Part(0))
	isChained := callee.Is(program.Member) && (receiver.Is(program.Call|program.Class) || s.Root(receiver).Kind != program.Import)
	if isChained {
		s.describe(receiver, at)
	}
	s.keywords(v, at)
	switch {
	case callee.Is(program.Func), v.Kid(1).Is(program.Pair):
	case callee.Is(program.Class) && len(v.Kids) == 1:
		s.class(callee, at)
	case word == "Field" && v.Kid(1) != nil && v.File.Language == source.Python:
		s.apply("default", at, v.Part(1))
	case s.apply(word, at, v.Parts(1)...), isChained:
	case v.Kid(0).Is(program.Index): // For[T]()
		s.describe(v.Part(0).Part(1), at)
	case v.Kid(1) != nil && word != "make": // zodToJsonSchema(x) and its like
		s.describe(v.Part(1), at)
	default:
		s.isPartial = s.isPartial || at.Path == ""
	}
}

// apply records what one word, with its operands, says of a slot. It reports whether the word is known.
func (s *schema) apply(word string, at slot, operands ...program.Value) bool {
	var first program.Value
	if len(operands) > 0 {
		first = operands[0]
	}
	switch shapes().Keywords.of(word) {
	case "description":
		if at.arrays == "" || at.Description == nil {
			at.Description = s.Text(first)
		}
	case "type":
		if !s.applyType(s.Text(first).String(), at) && at.Path != "" {
			s.describe(first, at)
		}
	case "properties":
		s.properties(first, at, false)
	case "items":
		s.describe(first, slot{at.Argument, at.arrays + "[]"})
	case "required":
		s.require(first, at)
	case "default":
		if text := s.Text(first); text.IsWhole() {
			at.Default = text
		}
		at.Required = at.Required && first.Node == nil
	case "optional":
		s.describe(first, at)
		at.Required = false
	case "enum":
		s.choices(at, operands...)
	case "pattern":
		at.Pattern = s.Text(first)
	case "format":
		at.Format = s.Text(first).String()
	case "bounded":
		at.Bounded = true
	case "either":
		for _, operand := range operands {
			if !operand.Is(program.String) {
				s.describe(operand, at)
			} else if word == "Annotated" {
				at.Description = s.Text(operand)
			}
		}
	case "pick", "omit", "partial":
		s.narrow(word, first, at)
	default:
		return s.applyType(word, at, operands...)
	}
	return true
}

func (s *schema) applyType(word string, at slot, operands ...program.Value) bool {
	name := shapes().Types.of(word)
	if format := shapes().Formats.of(word); format != "" {
		name, at.Format = "string", format
	}
	isOfItems := strings.HasPrefix(at.Type, "array") && at.arrays != ""
	isRefined := at.Type == "" || isOfItems || name == "integer"
	if name != "" && isRefined {
		at.Type = name + at.arrays
	}
	switch {
	case len(operands) == 0:
	case name == "array":
		s.describe(operands[0], slot{at.Argument, at.arrays + "[]"})
	case name == "object" && strings.HasSuffix(strings.ToLower(word), name):
		s.properties(operands[0], at, true)
	}
	return name != ""
}

// require reads Required(), required: true, or a list of names.
func (s *schema) require(v program.Value, at slot) {
	if holds, isKnown := s.Bool(v); isKnown || v.Node == nil {
		at.Required = holds || v.Node == nil
		return
	}
	for _, name := range s.Items(v) {
		path := at.prefix() + s.Text(name).String()
		for _, a := range s.all {
			a.Required = a.Required || a.Path == path
		}
	}
}

func (s *schema) choices(at slot, operands ...program.Value) {
	for _, operand := range operands {
		for _, item := range s.Items(operand) {
			if item.Is(program.Spread) {
				item = item.Part(0)
			}
			if text := s.Text(item); text.IsWhole() && len(at.Enum) < maxArguments {
				at.Enum, at.Type = append(at.Enum, text), cmp.Or(at.Type, "string")
			}
		}
	}
}

// narrow applies zod's pick, omit and partial to the properties that were read so far.
func (s *schema) narrow(word string, names program.Value, at slot) {
	s.all = slices.DeleteFunc(s.all, func(a *Argument) bool {
		rest, isWithin := strings.CutPrefix(a.Path, at.prefix())
		if !isWithin || word == "partial" {
			a.Required = a.Required && !isWithin
			return false
		}
		name, _, _ := strings.Cut(rest, ".")
		return (s.Field(names, strings.TrimRight(name, "[]")).Node != nil) == (word == "omit")
	})
}

// option reads WithString("name", Required(), …).
func (s *schema) option(v program.Value, in slot) {
	at := s.property(s.Text(v.Part(1)), in, false)
	s.applyType(strings.TrimPrefix(v.Word(), "With"), at)
	for _, modifier := range s.Arguments(v) {
		if evaluated := s.Eval(modifier); evaluated.Is(program.Call) {
			modifier = evaluated
		}
		if modifier.Is(program.Call) {
			s.apply(strings.ReplaceAll(modifier.Word(), "Argument", ""), at, modifier.Parts(1)...)
		}
	}
}

// lastStruct reads the input that a Go handler takes last. A struct without tags is the project's own request.
func (s *schema) lastStruct(handler program.Value, top slot) {
	input := handler.To(handler.Kid(0).Last().Kid(2))
	if input.Is(program.Index) { // CallToolParamsFor[T]
		input = input.Part(1)
	}
	if input = s.Eval(input); handler.File.Language != source.Go || !input.Is(program.Class) {
		return
	}
	fields := input.Kid(1).From(0)
	if s.isPartial = len(fields) > 0 && !slices.ContainsFunc(fields, func(field *program.Node) bool { return field.Kid(1) != nil }); !s.isPartial {
		s.class(input, top)
	}
}

func (s *schema) parameters(handler program.Value, top slot) {
	for _, parameter := range handler.Kid(0).From(0) {
		if !isInjected(parameter) {
			s.field(handler.To(parameter), top)
		}
	}
}

// isInjected knows the parameters that the SDK fills, not the model.
func isInjected(parameter *program.Node) bool {
	isContext := parameter.Kid(2).Contains(func(n *program.Node) bool { return n.Is(program.Name) && strings.HasSuffix(n.Text, "Context") })
	return !parameter.Kid(0).Is(program.Name) || parameter.Kid(0).Text == "ctx" || parameter.Kid(1).Word() == "Depends" || isContext
}

func (s *schema) class(v program.Value, at slot) {
	if v.IsEnum() {
		s.choices(at, v)
		return
	}
	s.applyType("object", at)
	for _, class := range slices.Backward(s.Lineage(v)) {
		for _, field := range class.Kid(1).Kids {
			if field.IsField() && field.Kid(0).Is(program.Name) {
				s.field(class.To(field), at)
			}
		}
	}
}

// field reads a parameter, or a field of a class or a struct.
func (s *schema) field(v program.Value, in slot) {
	name := program.Text{{Value: v.Kid(0).Text, At: v.Kid(0)}}
	if v.File.Language == source.Go {
		s.tagged(v, name, in)
		return
	}
	at, value := s.property(name, in, true), s.Eval(v.Part(1))
	s.describe(v.Part(2), at)
	if value.Is(program.Call) && value.Word() == "Field" {
		s.describe(value, at)
	} else if value.Node != nil {
		s.apply("default", at, value)
	}
}

// tagged reads a field of a Go struct. Libraries take the tag jsonschema as a description, or as a list of keywords.
func (s *schema) tagged(v program.Value, name program.Text, in slot) {
	tag := reflect.StructTag(s.Text(v.Part(1)).String())
	written, flags, _ := strings.Cut(tag.Get("json"), ",")
	if first := name[0].Value[:1]; written == "-" || strings.ToUpper(first) != first {
		return
	}
	name[0].Value = cmp.Or(written, name[0].Value)
	keywords := tag.Get("jsonschema")
	before, description, isList := strings.Cut(keywords, "description=")
	if isList = isList || keywords == "required"; !isList {
		description = keywords
	}
	at := s.property(name, in, !isList && !strings.Contains(flags, "omit") || strings.Contains(before, "required"))
	if description = cmp.Or(description, tag.Get("jsonschema_description"), tag.Get("description")); description != "" {
		at.Description = program.Text{{Value: strings.ReplaceAll(description, `\,`, ","), At: v.Kid(1)}}
	}
	s.describe(v.Part(2), at)
}
