package fit

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/profile"
	"github.com/mcpvet/mcpvet/review/internal/reader"
)

const (
	// shortlisted is about how many tools the reader reads; on a larger server, sketches pick them.
	shortlisted = 120
	leastPicks  = 8 // for one operation
	mostOfLead  = 300
)

// Index is a server's capabilities, prepared for matching. It is safe to share.
type Index struct {
	tools []tool
	last  atomic.Pointer[Task] // so that an edit of the steps does not read the task again
}

// tool is one capability. The reader reads it at most once, when a task first needs that.
type tool struct {
	*inventory.Capability
	profile.Reading
	name, lead phrase // lead is the description's first sentence
	// unread says why its purpose cannot be told from its description.
	unread         string
	sketch         reader.Sketch
	read, nameless func() *reader.Tool
}

// NewIndex prepares a server. The readings are parallel to its capabilities.
func NewIndex(server *inventory.Server, readings []profile.Reading) *Index {
	x := &Index{tools: make([]tool, len(readings))}
	lists.InParallel(len(x.tools), func(i int) {
		t := &x.tools[i]
		t.Capability, t.Reading = &server.Capabilities[i], readings[i]
		t.name = words.SplitName(t.Name.Value)
		t.readLead()
		named, nameless := t.definition(t.Name.Value), t.definition("")
		t.read, t.nameless = sync.OnceValue(named.Read), sync.OnceValue(nameless.Read)
		if len(x.tools) > shortlisted {
			t.sketch = named.Sketch()
		}
	})
	return x
}

func (t *tool) readLead() {
	description := t.Description.Value
	tokens := words.Split(strings.ToValidUTF8(description[:min(len(description), mostOfLead)], " "))
	switch {
	case len(tokens) == 0:
		t.unread = "no description"
	case !words.IsEnglish(tokens):
		t.unread = cmp.Or(t.Unknown, "not in English")
	}
	for sentence := range words.Sentences(tokens) {
		// A first sentence of one word is a label, such as "[Beta]".
		if t.lead = tokens[:len(t.lead)+len(sentence)]; len(t.lead) > 1 {
			break
		}
	}
}

func (t *tool) definition(name string) *reader.Definition {
	d := &reader.Definition{Name: name, Description: t.Description.Value}
	described := t.described()
	for i, effect := range profile.All {
		d.Effects[i] = slices.Contains(described, effect) || described == nil && slices.Contains(t.Suggested, effect)
	}
	for i := range t.Arguments {
		if a := &t.Arguments[i]; isTopLevel(a) {
			argument := []string{a.Name.Value}
			for _, value := range a.Enum {
				argument = append(argument, value.Value)
			}
			d.Arguments = append(d.Arguments, argument)
		}
	}
	return d
}

// described leaves out the effects that only the code shows: its text tells what a tool is for.
func (t *tool) described() (effects []profile.Effect) {
	for _, claim := range t.Claims {
		if !claim.InCode {
			effects = append(effects, claim.Effect)
		}
	}
	return effects
}

// isBelied is true of a read-only claim that only the code contradicts. That holds the review if the tool is needed, so it is matched as described.
func (t *tool) isBelied() bool {
	return t.changes() && t.Is(profile.ClaimsReadOnly) && slices.Equal(t.described(), []profile.Effect{profile.Reads})
}

func isTopLevel(a *inventory.Argument) bool { return a.Path == a.Name.Value }

func (t *tool) changes() bool {
	return slices.ContainsFunc(t.Claims, func(c profile.Claim) bool { return c.Effect.Changes() })
}

func (t *tool) onlyReads() bool { return len(t.Claims) == 1 && t.Has(profile.Reads) }

func (t *tool) citeLead() []inventory.Citation {
	if t.unread != "" {
		return []inventory.Citation{t.Name.Cite()}
	}
	start, end := t.lead[0].Start, t.lead[len(t.lead)-1].End
	rest, comma := t.Description.Value[end:], strings.LastIndexAny(t.Description.Value[start:end], ",;")
	if isCut := strings.HasPrefix(rest, " "); isCut && comma > (end-start)/3 {
		end = start + comma
	}
	return []inventory.Citation{t.Description.Excerpt(start, end)}
}

// shortlist picks the tools that are worth reading for these operations.
func (x *Index) shortlist(operations []Operation) []int {
	order := make([]int, len(x.tools))
	for i := range order {
		order[i] = i
	}
	if len(order) <= shortlisted {
		return order
	}
	var picked []int
	likeness := make([]float32, len(order))
	for _, operation := range operations {
		sketch := reader.SketchOf(operation.Text)
		for i := range x.tools {
			likeness[i] = sketch.Likeness(x.tools[i].sketch)
		}
		slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(likeness[b], likeness[a]), a-b) })
		picked = append(picked, order[:max(leastPicks, shortlisted/max(len(operations), 2))]...)
	}
	slices.Sort(picked)
	return slices.Compact(picked)
}
