package inventory

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
	"github.com/mcpvet/mcpvet/secretgate"
)

const strayPolicy = "house rules, which apply only when `--policy` names them"

// RuleEntry is one key of a house rule, with its value or the items of its list.
type RuleEntry struct {
	Key    Text
	Values []Text
}

// ReadRules returns the entries of each [[rule]] in a policy, whatever their keys.
// The error is or wraps a [*secretgate.InputError].
func ReadRules(file string, policy secretgate.Text) ([][]RuleEntry, error) {
	refuse := func(line int, cause string) error {
		return &secretgate.InputError{File: file, Line: line, Cause: cause, Hint: `begin each house rule with a line [[rule]], and give it a text = "…"`}
	}
	roots, err := tree.TOML(tree.Source{File: file, Line: 1, Text: strings.ReplaceAll(policy.String(), "\r\n", "\n")})
	if err != nil {
		if words.HasAny(policy.String(), "= “", "=“", "= ‘", "[“") {
			return nil, &secretgate.InputError{File: file, Cause: "has curly quotation marks, which TOML does not take", Hint: `replace them with "`}
		}
		return nil, err
	}
	if len(roots[0].Children) == 0 {
		return nil, refuse(0, "holds no rule")
	}
	var rules [][]RuleEntry
	for _, list := range roots[0].Children {
		if list.Key != "rule" {
			return nil, refuse(list.KeyLine, "unknown key "+Literal(list.Key))
		}
		for _, rule := range list.Items() {
			if !rule.Is(tree.Object) || len(rule.Children) == 0 {
				return nil, refuse(rule.Line, "the rule is empty")
			}
			var entries []RuleEntry
			for _, entry := range rule.Children {
				if entry.Shadowed {
					return nil, refuse(rule.Get(entry.Key).KeyLine, "one rule has "+Literal(entry.Key)+" twice")
				}
				entries = append(entries, RuleEntry{Text{Value: entry.Key, File: file, Line: entry.KeyLine}, textsOf(entry)})
			}
			rules = append(rules, entries)
		}
	}
	return rules, nil
}

func isPolicy(root *tree.Node) bool {
	rules := root.Get("rule")
	isAlone := rules.Is(tree.Array) && len(root.Children) == 1
	return isAlone && (len(rules.Children) == 0 || rules.Children[0].Get("text") != nil)
}
