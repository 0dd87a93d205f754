package conduct

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/inventory/internal/program"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

var identifier = lexicon.Pattern(`^[A-Za-z_]\w{0,99}$`)

func (r *reader) addVariable(name string, at *program.Node) {
	if identifier().MatchString(name) && !isRefused(at) {
		r.add(Variable, name, at)
	}
}

// isRefused reports whether the process ends if a variable is set, as it does for one that was retired.
func isRefused(read *program.Node) bool {
	test, other := read, read.Parent.Kid(1)
	isEmpty := program.At(other).IsNull() || other.Is(program.String) && other.Text == ""
	if read.Parent.IsOp("!=") && isEmpty {
		test = read.Parent
	}
	then := test.Parent.Kid(1)
	return test.IsFirstIn(program.If) && shapes().Exits.Has(then.Last().Word())
}

// addVariables takes a name or a list of names. One that a wrapper or a loop is given is cited where it is written.
func (r *reader) addVariables(at, names *program.Node) {
	if names.Is(program.List) {
		for _, name := range names.Kids {
			r.addVariables(at, name)
		}
		return
	}
	var name program.Text
	r.Each(func() { name = r.Text(program.At(names)) }, func() {
		if place := at; name.IsWhole() {
			if len(r.Chosen()) > 0 {
				place = name[len(name)-1].At
			}
			r.addVariable(name.String(), place)
		}
	})
}

// readEnvironment reads what is taken from process.env or os.environ, or from a parameter that stands for it.
func (r *reader) readEnvironment(n *program.Node) {
	switch {
	case n.IsFirstIn(program.Assign | program.Call): // it is set, or is a method
	case isEnvironment(n):
		r.readWholeEnvironment(n)
	case n.Kid(0).Word() != "env" && n.Kid(0).Word() != "environ" || n.Kid(0).Is(program.Index):
	case n.Kind == program.Index && (isEnvironment(r.Eval(program.At(n.Kid(0))).Node) || isUpper(r.Text(program.At(n.Kid(1))).String())):
		r.addVariables(n, n.Kid(1))
	case n.Kind == program.Member && (isEnvironment(n.Kid(0)) || isUpper(n.Text)):
		r.addVariable(n.Text, n)
	}
}

func isEnvironment(n *program.Node) bool {
	return n.IsMember("environ") || n.IsMember("env") && slices.Contains([]string{"process", "meta", "Bun"}, n.Kid(0).Word())
}

func isUpper(name string) bool { return name == strings.ToUpper(name) }

// readWholeEnvironment reads a pattern that takes it apart, a schema that parses it, or a test for one name.
func (r *reader) readWholeEnvironment(n *program.Node) {
	var keys []program.Entry
	switch by := n.Parent; {
	case by.Is(program.Assign) && by.Kid(0).Is(program.Object):
		keys = r.Entries(program.At(by.Kid(0)))
	case by.IsOp("in"):
		r.addVariables(by, by.Kid(0))
	case by.Is(program.Call):
		schema := r.Eval(program.At(by.Kid(0).Kid(0)))
		keys = slices.Concat(r.Entries(schema.Part(1)), r.Entries(program.At(by.Kid(2))))
	}
	for _, key := range keys {
		if isUpper(key.Key) {
			r.addVariable(key.Key, key.At)
		}
	}
}

// readSettingsClass reads the fields that pydantic fills from the environment, and Go's tags to that end.
func (r *reader) readSettingsClass(class *program.Node) {
	isSettings := class.File.Language == source.Python && slices.ContainsFunc(r.Lineage(program.At(class)), func(v program.Value) bool {
		return v.Kid(0).KidWhere(func(base *program.Node) bool { return base.Word() == "BaseSettings" }) != nil
	})
	for _, field := range class.Kid(1).From(0) {
		name, value := field.Kid(0).Word(), field.Kid(1)
		switch {
		case !field.Is(program.Assign):
		case class.File.Language == source.Go && value != nil:
			for _, key := range shapes().VariableTags.List() {
				tagged, _, _ := strings.Cut(reflect.StructTag(value.Text).Get(key), ",")
				r.addVariable(tagged, field)
			}
		case isSettings && field.IsField() && name != "model_config" && !strings.HasPrefix(name, "_"):
			r.addField(class, field)
		}
	}
}

func (r *reader) addField(class, field *program.Node) {
	value := field.Kid(1)
	switch alias := cmp.Or(option(value, "validation_alias"), option(value, "alias"), option(value, "env")); {
	case alias.Is(program.Call): // AliasChoices
		for _, choice := range alias.From(1) {
			r.addVariables(field, choice)
		}
	case alias != nil:
		r.addVariables(field, alias)
	default:
		settings := program.At(class)
		prefix := cmp.Or(r.Field(r.Field(settings, "model_config"), "env_prefix"), r.Field(r.Field(settings, "Config"), "env_prefix"))
		r.addVariable(strings.ToUpper(r.Text(prefix).String()+field.Kid(0).Word()), field)
	}
}

// readViper reads the keys that viper takes from the environment once it is told to take any.
func (r *reader) readViper() {
	if r.Calls("AutomaticEnv") == nil {
		return
	}
	prefix := ""
	for _, call := range r.Calls("SetEnvPrefix") {
		prefix = r.Text(program.At(call.Kid(1))).String() + "_"
	}
	for _, getter := range []string{"GetString", "GetBool", "GetInt", "GetDuration", "GetStringSlice", "UnmarshalKey"} {
		for _, call := range r.Calls(getter) {
			if strings.HasSuffix(r.moduleOf(program.At(call.Kid(0))), "/viper") {
				name := prefix + r.Text(program.At(call.Kid(1))).String()
				r.addVariable(strings.ToUpper(strings.NewReplacer("-", "_", ".", "_").Replace(name)), call)
			}
		}
	}
}
