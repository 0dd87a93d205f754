package profile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
)

// condition is some words and fixed phrases, of which one must be found. A file writes it
// as a [lexicon.List], in which @name stands for all of one of the vocabulary's lists.
type condition map[string]bool

// UnmarshalText implements [encoding.TextUnmarshaler].
func (c *condition) UnmarshalText(text []byte) error {
	var list lexicon.List
	err := list.UnmarshalText(text)
	*c = lists.Set(list)
	return err
}

// expand adds the words of the lists that the conditions name, and makes their phrases known.
func (v *vocabulary) expand(conditions ...condition) error {
	for _, c := range conditions {
		for _, item := range slices.Collect(maps.Keys(c)) {
			switch name, isList := strings.CutPrefix(item, "@"); {
			case isList && v.lists[name] == nil:
				return fmt.Errorf("unknown list %q", name)
			case isList:
				maps.Copy(c, v.lists[name])
			case strings.Contains(item, " "):
				v.entries.Add(item)
			}
		}
	}
	return nil
}

// foundIn reports whether any of the terms meets the condition.
func (c condition) foundIn(ts terms) bool {
	return c != nil && slices.ContainsFunc(ts, func(t term) bool { return c[t.Lemma] || t.Form != words.Base && c[t.Lower] })
}

// allows is true of a condition that is met, or absent.
func (c condition) allows(ts terms) bool { return c == nil || c.foundIn(ts) }
