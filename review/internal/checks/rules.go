package checks

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/profile"
	"github.com/mcpvet/mcpvet/secretgate"
)

// Rule is one of a team's house rules.
type Rule struct {
	Text inventory.Text
	// Key names its condition, and Values are what the policy gives that.
	Key      string
	Values   []string
	Blocking bool
	// Transports, unless empty, are the only ones to which it applies.
	Transports []string
}

// The conditions that no evidence can meet.
const (
	KeyAsk     = "ask"
	KeyControl = "control"
)

// ruleKey is a key that a rule may have. Those with a judge are conditions, of which a rule has one.
type ruleKey struct {
	// takes lists its values; nil stands for any.
	takes  []string
	single bool
	// hint says what it takes, where a list of its values would not.
	hint  string
	judge func(in *Input, values []string, f *Finding) State
}

func ruleKeys() map[string]ruleKey {
	yes, transports := []string{"true"}, []string{"stdio", "http", "sse"}
	ids := lists.Map(table(), func(c Check) string { return c.ID })
	open := func(*Input, []string, *Finding) State { return Untold }
	return map[string]ruleKey{
		"text":                 {single: true, hint: "a sentence in quotation marks"},
		"blocking":             {takes: []string{"true", "false"}, single: true},
		"when_transport":       {takes: transports},
		"subset_effect":        {takes: lists.Strings(profile.All), judge: judgeEffects},
		"allowed_transports":   {takes: transports, judge: judgeTransport},
		"callers_authenticate": {takes: yes, judge: judgeCallers},
		"pinned":               {takes: yes, judge: judgePin},
		"allowed_hosts":        {judge: judgeHosts, hint: `host names without scheme, port or path, such as "api.example.com" or "*.example.com"`},
		"check":                {takes: ids, judge: judgeChecks, hint: "the id of a check, as docs/checks.md lists them"},
		KeyAsk:                 {takes: yes, judge: open},
		KeyControl:             {takes: yes, judge: open},
	}
}

// ParseRule refuses whatever it does not know, since a misspelt rule would silently be met.
func ParseRule(entries []inventory.RuleEntry) (Rule, error) {
	keys, rule := ruleKeys(), Rule{Blocking: true}
	names := slices.Sorted(maps.Keys(keys))
	conditions := lists.Where(names, func(name string) bool { return keys[name].judge != nil })
	for _, entry := range entries {
		name := entry.Key.Value
		key, known := keys[name]
		if !known {
			return rule, refuse(entry.Key, "unknown key "+inventory.Literal(name), "a rule takes "+text.Join("and", names))
		}
		values, err := key.read(entry)
		switch {
		case err != nil:
			return rule, err
		case name == "text":
			rule.Text = entry.Values[0]
		case name == "blocking":
			rule.Blocking = values[0] == "true"
		case name == "when_transport":
			rule.Transports = values
		case rule.Key != "":
			return rule, refuse(entry.Key, "one rule has both "+rule.Key+" and "+name, "give each a [[rule]] of its own")
		default:
			rule.Key, rule.Values = name, values
		}
	}
	switch {
	case strings.TrimSpace(rule.Text.Value) == "":
		return rule, refuse(entries[0].Key, "the rule has no text", `add text = "…", in the words that the report should give`)
	case rule.Key == "":
		return rule, refuse(rule.Text, "the rule has no condition", "add one of "+text.Join("or", conditions))
	}
	return rule, nil
}

func (k ruleKey) read(entry inventory.RuleEntry) (values []string, err error) {
	name, hint := entry.Key.Value, "it takes "+cmp.Or(k.hint, text.Join("or", k.takes))
	if len(entry.Values) == 0 || k.single && len(entry.Values) > 1 {
		return nil, refuse(entry.Key, name+" has no value that it can take", hint)
	}
	for _, given := range entry.Values {
		value := strings.ToLower(strings.TrimSpace(given.Value))
		isNoHost := name == "allowed_hosts" && strings.ContainsAny(strings.TrimPrefix(value, "*."), "/:*, ")
		if isNoHost || k.takes != nil && !slices.Contains(k.takes, value) {
			return nil, refuse(given, name+" cannot be "+inventory.Literal(given.Value), hint)
		}
		values = append(values, value)
	}
	return values, nil
}

func refuse(at inventory.Text, cause, hint string) error {
	return &secretgate.InputError{File: at.File, Line: at.Line, Cause: cause, Hint: hint}
}
