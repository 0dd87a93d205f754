package record

import (
	"bytes"
	"encoding/json"

	"github.com/mcpvet/mcpvet/internal/lists"
)

// entered is what people put into a record. It stays raw, so that a record of
// any format, with kinds of answer that this release does not know, is protected too.
type entered struct {
	head
	Task     string                     `json:"task"`
	Facts    json.RawMessage            `json:"facts"`
	Decision json.RawMessage            `json:"decision"`
	Answers  map[string]json.RawMessage `json:"answers"`
}

func readEntered(content []byte) (e entered, isRecord bool) {
	err := json.Unmarshal(content, &e)
	return e, err == nil && e.isRecord()
}

// Loses names what a person entered in a record and would lose if next took its
// place. It is empty if there is nothing, or old is no record. One draft may replace another.
func Loses(old, next []byte) string {
	before, wasRecord := readEntered(old)
	after, isRecord := readEntered(next)
	if !wasRecord {
		opening := bytes.TrimSpace(old[:min(len(old), 100)])
		if bytes.Contains(opening, []byte(`"mcpvet_version"`)) && bytes.Contains(old, []byte(`"answers": {`)) {
			return "answers"
		}
		return ""
	}
	if before.Decision != nil && !keeps(after.Answers["decision"], before.Decision) {
		return "a decision"
	}
	for kind, answers := range before.Answers {
		if !keeps(after.Answers[kind], answers) {
			return "answers"
		}
	}
	if !isRecord && (before.Task != "" || before.Facts != nil) {
		return "a task or stated facts"
	}
	return ""
}

// keeps reports whether next has the value old or, for lists, each of its items.
func keeps(next, old json.RawMessage) bool { return len(lists.Without(items(old), items(next))) == 0 }

func items(value json.RawMessage) []string {
	var list []json.RawMessage
	if json.Unmarshal(value, &list) != nil {
		list = []json.RawMessage{value}
	}
	return lists.Map(list, func(item json.RawMessage) string {
		var out bytes.Buffer
		_ = json.Compact(&out, item) // only an absent value fails, and stays empty
		return out.String()
	})
}
