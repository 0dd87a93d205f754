package prose

import (
	"maps"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory/internal/outline"
	"github.com/mcpvet/mcpvet/inventory/internal/span"
)

// Kind is the protocol's type of a capability.
type Kind string

// The kinds that documentation tells apart. A template is a resource whose URI has a variable.
const (
	Tool     Kind = "tool"
	Resource Kind = "resource"
	Prompt   Kind = "prompt"
)

// Entry is a capability that a document describes.
type Entry struct {
	Kind                                 Kind
	Name, Title, URI, Description, Group span.Span
	// Remarks are further statements that do not adjoin the description.
	Remarks, Scopes []span.Span
	Parameters      []Parameter
	Claims          []Claim
	Extents         []Extent
}

// Claim is a labelled answer, such as "Read-only: true".
type Claim struct {
	Label           string
	Answer, Written span.Span
}

// Extent is a range of blocks, by index.
type Extent struct{ First, Last int }

// company identifies the list, table or line that a name stands in, or its sibling headings.
type company struct{ run, level int }

type candidate struct {
	Entry
	certainty certainty
	company   company
	// isMention is true for a name within a sentence or a line of names.
	isMention bool
}

// Document is a text and what is known of it.
type Document struct {
	Whole  span.Span
	Blocks []outline.Block
	// IsTyped is true for a ticket or a list rather than published documentation.
	// Less formatting is asked of it, and a name that it defines twice stays twice.
	IsTyped bool
	// IsToolList is true when the file's name says that it lists tools.
	IsToolList bool
}

// mostCandidates lies far past the most capabilities that a review holds.
const mostCandidates = 40_000

// mostSharing is how many names can share one description or one row.
const mostSharing = 16

// Entries finds the capabilities of a document. ok is false if it has far too many.
func Entries(doc Document) (entries []Entry, ok bool) {
	s := scanner{Document: doc, hasRecords: doc.IsTyped && hasRecords(doc.Whole)}
	if doc.IsToolList || doc.IsTyped && isPlainList(doc.Whole) {
		s.outermost = tools
	}
	if s.scan(); s.isFull() {
		return nil, false
	}
	return unite(decide(s.found), doc.IsTyped), true
}

// decide keeps the certain candidates, and the likely ones where they are the better part of the evidence.
func decide(found []*candidate) []*candidate {
	toolNames := func(weight certainty) map[string]bool {
		weighed := lists.Where(found, func(c *candidate) bool { return c.certainty == weight && c.Kind == Tool })
		return lists.Set(lists.Map(weighed, func(c *candidate) string { return c.Name.Text }))
	}
	listed, unlisted := toolNames(certain), toolNames(likely)
	maps.DeleteFunc(unlisted, func(name string, _ bool) bool { return listed[name] })
	for _, together := range lists.Group(found, func(c *candidate) company { return c.company }) {
		weights := lists.Map(together, func(c *candidate) certainty { return c.certainty })
		sure := lists.Where(weights, func(weight certainty) bool { return weight >= likely })
		isMostlySure, best := 2*len(sure) >= len(together), slices.Max(weights)
		for _, c := range together {
			if c.certainty == byCompany && isMostlySure {
				c.certainty = best
			} else if c.certainty == likely && !isMostlySure {
				c.certainty = unlikely
			}
		}
	}
	return lists.Where(found, func(c *candidate) bool {
		isBorneOut := len(unlisted) > len(listed) || !c.isMention && listed[c.Name.Text]
		return c.certainty == certain || c.certainty == likely && isBorneOut
	})
}

// unite joins the candidates that share a name, so that a summary and a reference give one entry.
func unite(found []*candidate, keepRepeats bool) []Entry {
	// The fullest statement of each goes first.
	rank := func(c *candidate) int {
		switch {
		case c.Description.IsEmpty() && len(c.Parameters) == 0:
			return 3
		case c.isMention:
			return 2
		}
		return int(certain - c.certainty)
	}
	slices.SortStableFunc(found, func(a, b *candidate) int { return rank(a) - rank(b) })
	var entries []Entry
	position := map[string]int{}
	for _, c := range found {
		key := string(c.Kind) + " " + c.Name.Text
		at, seen := position[key]
		if _, isPrompt := position[string(Prompt)+" "+c.Name.Text]; isPrompt && c.certainty < certain && c.Kind == Tool {
			continue
		}
		describes := !c.isMention && !c.Description.IsEmpty()
		if isRepeat := seen && describes && !entries[at].Description.IsEmpty(); !seen || isRepeat && keepRepeats {
			position[key], entries = len(entries), append(entries, c.Entry)
			continue
		}
		e := &entries[at]
		if e.Description.IsEmpty() {
			e.Description = c.Description
		} else if describes && c.Description.Text != e.Description.Text {
			e.Remarks = append(e.Remarks, c.Description)
		}
		if len(e.Parameters) == 0 {
			e.Parameters = c.Parameters
		}
		e.Claims, e.Scopes, e.Extents = append(e.Claims, c.Claims...), append(e.Scopes, c.Scopes...), append(e.Extents, c.Extents...)
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return a.Name.At - b.Name.At })
	return entries
}

func (h head) entry(kind Kind) Entry {
	e := Entry{Kind: kind, Name: h.name, Title: h.title, Description: h.rest, Parameters: Parameters(h.signature)}
	if h.isURI {
		if e.Kind, e.URI = Resource, h.name; IsName(h.title.Text) {
			e.Name, e.Title = h.title, span.Span{}
		}
	} else if uri := readHead(h.note); uri.isURI && !strings.HasPrefix(uri.name.Text, "http") {
		e.Kind, e.URI = Resource, uri.name
	}
	return e
}
